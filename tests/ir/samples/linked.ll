; Sets of modules, divided by `;next`, that must link as llvm-link links them.
;--- a definition replaces declarations
@p = global ptr @f
declare extern_weak hidden void @f(i8)
declare void @unused()
;next
define void @f() unnamed_addr { ret void }
;--- weak gives way to common and strong, and linkonce to weak
@a = weak global i8 1
@b = weak global i8 1
@c = linkonce global i8 1
@d = weak global i8 1
@e = available_externally global i8 1
@use = global [2 x ptr] [ptr @c, ptr @e]
;next
@a = global i8 2
@b = common global i8 0
@c = weak global i8 2
@d = weak global i8 2
@e = global i8 2
;--- common variables take the larger size and alignment
@x = common global i8 0, align 16
;next
@x = common global i64 0, align 8
;--- the first declaration stays, and is written if any is
@w = extern_weak constant i8
@p = global ptr @w
;next
@w = external global i8
@q = global ptr @w
;--- what is local or linkonce goes if it is unused
define internal void @dead() { call void @dead()  ret void }
define linkonce_odr void @spare() { ret void }
@keep = global i8 0
;next
@0 = private constant i8 1
@1 = private constant i8 2
@p = global ptr @1
;--- structures merge if they are alike
%s = type { i8 }
@a = global %s zeroinitializer
;next
%s = type { i8 }
%o = type { %s, %s }
@b = global %s zeroinitializer
@c = global %o zeroinitializer
;--- arrays are appended
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @a, ptr null }]
@list = appending global [2 x i8] c"ab"
define internal void @a() { ret void }
;next
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 2, ptr @b, ptr null }]
@list = appending global [1 x i8] zeroinitializer
define internal void @b() { ret void }
;--- the first comdat wins, with all its members
$f = comdat any
@guard = linkonce_odr global i8 1, comdat($f)
@p = global ptr @f
define linkonce_odr i8 @f() comdat { ret i8 1 }
;next
$f = comdat any
@guard = linkonce_odr global i8 2, comdat($f)
@q = global ptr @guard
define linkonce_odr i8 @f() comdat { ret i8 2 }
;--- the largest comdat wins
$v = comdat largest
@v = global i8 1, comdat
;next
$v = comdat largest
@v = global i64 2, comdat
;--- module flags merge by their behaviour
module asm "# one"
!llvm.module.flags = !{!0, !1, !2, !4, !5}
!0 = !{i32 1, !"same", i32 1}
!1 = !{i32 7, !"max", i32 1}
!2 = !{i32 8, !"min", i32 2}
!4 = !{i32 1, !"forced", i32 1}
!5 = !{i32 8, !"only here", i32 2}
;next
module asm "# two"
!llvm.module.flags = !{!0, !1, !2, !4}
!0 = !{i32 1, !"same", i32 1}
!1 = !{i32 7, !"max", i32 2}
!2 = !{i32 8, !"min", i32 1}
!4 = !{i32 4, !"forced", i32 2}
;--- the flags of clang 14 merge with today's
!llvm.module.flags = !{!0, !1}
!0 = !{i32 7, !"PIC Level", i32 2}
!1 = !{i32 1, !"PIE Level", i32 1}
;next
!llvm.module.flags = !{!0, !1}
!0 = !{i32 8, !"PIC Level", i32 1}
!1 = !{i32 7, !"PIE Level", i32 2}
;--- a class declares each method once
!first = !{!0}
!0 = !DISubprogram(linkageName: "_ZN1C1fEv", scope: !1, spFlags: 0, scopeLine: 1)
!1 = distinct !DICompositeType(tag: DW_TAG_class_type, identifier: "_ZTS1C")
;next
!second = !{!0, !2}
!0 = !DISubprogram(linkageName: "_ZN1C1fEv", scope: !1, spFlags: 0, scopeLine: 2)
!1 = distinct !DICompositeType(tag: DW_TAG_class_type, identifier: "_ZTS1C")
!2 = !DISubprogram(linkageName: "_ZN1C1gEv", scope: !1, spFlags: 0, scopeLine: 2)

; Modules that llvm-as refuses. Each title is the place and the start of our message.
;--- 3:1: the definition of operand 1 does not dominate
define i32 @f(i1 %c) { br i1 %c, label %a, label %b
a: %x = add i32 1, 2  br label %b  b:
ret i32 %x }
;--- 2:1: the definition of operand 2 does not dominate
define void @f() {
%x = add i32 1, %x  ret void }
;--- 3:4: the definition of operand 1 does not dominate
define void @f(i1 %c) { br i1 %c, label %a, label %b
a: %x = add i32 1, 2  br label %b
b: %p = phi i32 [%x, %0], [%x, %a]  ret void }
;--- 2:4: a phi needs exactly one entry
define void @f(i1 %c) { br i1 %c, label %b, label %b
b: %p = phi i32 [1, %0]  ret void }
;--- 2:4: a phi has different values
define void @f(i1 %c) { br i1 %c, label %b, label %b
b: %p = phi i32 [1, %0], [2, %0]  ret void }
;--- 2:1: phis must come first
define void @f() { br label %b  b: fence acquire
%p = phi i32 [1, %0]  ret void }
;--- 1:23: nothing may branch to the entry block
define void @f() { e: br label %e }
;--- 1:29: use of undefined block '%none'
define void @f() { br label %none }
;--- 1:33: '%x' has type 'i64' but is used as 'i32'
define i32 @f(i64 %x) { ret i32 %x }
;--- 1:32: '%y' has type 'i1' but is used as 'i8'
define void @f() { %x = add i8 %y, 1  %y = add i1 0, 0  ret void }
;--- 1:25: redefinition of '%x'
define void @f(i8 %x) { %x = add i8 1, 1  ret void }
;--- 1:25: numbers must rise
define void @f(i8 %0) { %1 = add i8 1, 1  ret void }
;--- 1:19: the function returns 'i32'
define i32 @f() { ret void }
;--- 1:37: expected an instruction
define void @f() { %x = add i8 1, 1 }
;--- 1:18: this function's '{' is never closed
define void @f() { ret void ; }
;--- 1:20: invalid operands for 'fadd'
define void @f() { %x = fadd i8 1, 1  ret void }
;--- 1:20: 'zext' cannot convert 'i8' to 'i8'
define void @f() { %x = zext i8 1 to i8  ret void }
;--- 1:26: invalid index into '{ i8 }'
define void @f(ptr %p) { %x = getelementptr {i8}, ptr %p, i32 0, i32 1  ret void }
;--- 1:20: invalid operands for 'shufflevector'
define void @f() { %x = shufflevector <1 x i8> undef, <1 x i8> undef, <1 x i32> <i32 2>  ret void }
;--- 1:20: the case -1 is repeated
define void @f() { switch i8 0, label %b [i8 255, label %b  i8 -1, label %b]  b: ret void }
;--- 2:20: '%t' has no size
%t = type opaque
define void @f() { %x = alloca %t  ret void }
;--- 1:26: this operation cannot be 'release'
define void @f(ptr %p) { %x = load atomic i8, ptr %p release, align 1  ret void }
;--- 1:26: the call needs 1 arguments
define void @f(ptr %p) { call void (i8, ...) %p()  ret void }
;--- 1:20: a 'musttail' call must be followed
define void @f() { musttail call void @f()  unreachable }
;--- 1:20: the output constraints do not match
define void @f() { call void asm "", "=r,=r"()  ret void }
;--- 1:12: this is not the signature of 'llvm.smax'
declare i8 @llvm.smax.i8(i8, i16)
define void @f() { call i8 @llvm.smax.i8(i8 0, i16 0)  ret void }
;--- 1:12: this is not the signature of 'llvm.bswap'
declare i8 @llvm.bswap.i8(i8)
define void @f() { call i8 @llvm.bswap.i8(i8 1)  ret void }
;--- 1:25: argument 2 must be a literal
define void @f(i1 %c) { call i8 @llvm.abs.i8(i8 1, i1 %c)  ret void }
;--- 2:1: '@llvm.trap' has no address
declare void @llvm.trap()
@p = global ptr @llvm.trap
;--- 1:14: 'zeroext' does not apply to 'ptr'
declare void @f(ptr zeroext)
;--- 1:21: 'noinline' does not apply to parameters
declare void @f(ptr noinline)
;--- 1:19: expected an attribute
attributes #0 = { nounwinds }
;--- 1:19: expected a value of type 'float'
@x = global float 0.1
;--- 1:22: '[2 x i8]' has 2 members
@x = global [2 x i8] [i8 1]
;--- 1:25: an alignment must be a power of two
@x = global i8 0, align 3
;--- 1:17: use of undefined value '@y'
@x = global ptr @y
;--- 2:1: redefinition of '@x'
@x = global i8 0
@x = global i8 0
;--- 1:1: a 'common' variable must be zero
@x = common global i8 1
;--- 1:1: aliases form a cycle
@x = alias i8, ptr @y
@y = alias i8, ptr @x
;--- 1:1: '%t' contains itself
%t = type { [1 x %t] }
;--- 1:34: the entry block has no address
@p = global ptr blockaddress(@f, %e)
define void @f() { e: ret void }
;--- 1:21: malformed item 'i32:24'
target datalayout = "e-i32:24"
;--- 1:8: use of undefined metadata '!1'
!0 = !{!1}
;--- 1:35: use of undefined metadata '!7'
define void @f() { ret void, !dbg !7 }
;--- 1:19: DIBasicType has no field 'colour'
!0 = !DIBasicType(colour: 1)
;--- 1:17: DILocation needs the field 'scope'
!0 = !DILocation(line: 1)
;--- 1:29: expected a named constant
!0 = !DIBasicType(encoding: DW_TAG_member)
;--- 1:43: this '!tbaa' is malformed
define void @f(ptr %p) { load i8, ptr %p, !tbaa !0  ret void }
!0 = !{!1, !1, i64 4}  !1 = !{!"char", !2, i64 0}  !2 = !{!"root"}
;--- 1:43: this '!tbaa' is malformed
define void @f(ptr %p) { load i8, ptr %p, !tbaa !0  ret void }
!0 = !{!"root"}
;--- 1:43: this '!tbaa' is malformed
define void @f(ptr %p) { load i8, ptr %p, !tbaa !0  ret void }
!0 = !{!1, !1, i64 0}  !1 = !{!"int", !2, i64 0}  !2 = !{!"char", !3, i32 0}  !3 = !{!"root"}
;--- 2:1: a module flag needs a behaviour
!llvm.module.flags = !{!0}
!0 = !{i32 9, !"name", i32 1}
;--- 2:1: this must come before every definition
@x = global i8 0
target triple = "x86_64"
;--- 1:31: a range must end after it starts
@x = global ptr getelementptr inrange(8, 0) (i8, ptr @x, i64 1)
;--- 1:18: invalid value for "target-features"
define void @f() "target-features"="+sse,sse2" { ret void }
;--- 2:1: an entry of '!llvm.errno.tbaa' must be an access tag
!llvm.errno.tbaa = !{!0}
!0 = !{!"int", !1, i64 0}  !1 = !{!"root"}

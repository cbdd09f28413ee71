; One of everything that the reader accepts and that LLVM 22 accepts too.
source_filename = "every\22thing.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

module asm ".globl marker"

%pair = type { i32, ptr }
%"two words" = type <{ i8, %pair, [2 x <4 x float>] }>
%hidden = type opaque
%empty = type {}

$shared = comdat any
$largest = comdat largest

@0 = private unnamed_addr constant [4 x i8] c"a\00\\\FF", align 1
@"odd name" = internal global %"two words" <{ i8 -1, %pair { i32 7, ptr @0 }, [2 x <4 x float>] [<4 x float> splat (float 1.5), <4 x float> <float 0x7FF8000000000000, float -0.0, float undef, float poison>] }>
@outside = external global %hidden
@maybe = extern_weak hidden global i32
@tentative = common dso_local global [3 x %empty] zeroinitializer, align 16
@shared = linkonce_odr protected local_unnamed_addr global i128 -170141183460469231731687303715884105728, comdat
@largest = weak global i1 true, section "mine", comdat, code_model "large", no_sanitize_address
@local = thread_local(initialexec) global i64 18446744073709551615, !note !1
@general = thread_local externally_initialized global half 0xH3C00
@far = addrspace(256) global bfloat 0xR3F80
@floats = constant { x86_fp80, fp128, ppc_fp128, double } { x86_fp80 0xK3FFF8000000000000001, fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000001, double 1.000000e-300 }
@distance = constant i32 trunc (i64 sub (i64 ptrtoint (ptr getelementptr inbounds (%pair, ptr @0, i64 1, i32 1) to i64), i64 ptrtoint (ptr dso_local_equivalent @flow to i64)) to i32)
@near = global ptr addrspacecast (ptr addrspace(256) @far to ptr)
@labels = constant [2 x ptr] [ptr blockaddress(@flow, %left), ptr blockaddress(@flow, %4)]
@llvm.used = appending global [1 x ptr] [ptr @distance], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 101, ptr @start, ptr null }]

@other = weak alias i32, ptr @distance
@inner = alias i8, getelementptr (i8, ptr @floats, i64 16)
@chosen = ifunc void (), ptr @choose

declare i32 @printf(ptr noundef captures(none) readonly, ...) #1
declare extern_weak fastcc signext i8 @narrow(i16 zeroext, i32 inreg range(i32 -1, 9)) "key"="{ ; }"
declare void @by_memory(ptr dead_on_unwind noalias writable sret(%pair) align 8 initializes((0, 4), (8, 16)), ptr byval(%"two words") align 16)
declare noalias nonnull dereferenceable(8) ptr @allocate(i64, i64 allocalign) allockind("alloc,aligned") allocsize(0) memory(read, argmem: readwrite)
declare void @llvm.assume(i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1 immarg)
declare void @llvm.lifetime.start.p0(ptr)
declare { i32, i1 } @llvm.sadd.with.overflow.i32(i32, i32)
declare float @llvm.vector.reduce.fadd.v4f32(float, <4 x float>)
declare void @llvm.experimental.noalias.scope.decl(metadata)
declare ptr @llvm.threadlocal.address.p0(ptr)

define internal void @start() section ".text.startup" comdat($shared) align 32 {
  ret void
}

define internal ptr @choose() { ret ptr @start }

define i32 @flow(i32 %0, ptr %target, i1 %1) #0 {
  br i1 %1, label %left, label %"the right", !prof !2
left:
  %3 = phi i32 [ %0, %2 ], [ %next, %4 ], [ 0, %"the right" ], [ 0, %"the right" ]
  indirectbr ptr %target, [label %4, label %end]
4:                                                ; a } in a comment
  %next = add nuw nsw i32 %3, 1
  br label %left, !llvm.loop !3
"the right":
  switch i32 %0, label %end [
    i32 1, label %left
    i32 -2, label %left
  ]
dead:
  %early = add i32 %late, 1
  %late = add i32 %early, 1
  unreachable
end:
  callbr void asm sideeffect "", "r,!i,~{memory}"(i32 %0) to label %out [label %trap]
trap:
  unreachable
out:
  ret i32 %0
}

define <4 x float> @arithmetic(i32 %a, double nofpclass(nan inf) %x, <4 x float> %v, ptr %p) {
entry:
  %b = udiv exact i32 %a, 3
  %c = or disjoint i32 %b, -8
  %d = icmp samesign ult i32 %c, %a
  %e = zext nneg i32 %c to i77
  %f = trunc nuw i77 %e to i8
  %g = select i1 %d, i8 %f, i8 undef
  %h = freeze i8 %g
  %y = fneg fast double %x
  %z = frem nnan nsz double %y, 2.5e+10
  %unordered = fcmp ninf uno double %z, 0x7FF0000000000000
  %w = fptrunc double %z to float
  %i = fptosi float %w to i64
  %q = inttoptr i64 %i to ptr
  %bits = bitcast <4 x float> %v to i128
  %lane = extractelement <4 x float> %v, i64 %i
  %with = insertelement <4 x float> %v, float %lane, i32 0
  %mixed = shufflevector <4 x float> %with, <4 x float> poison, <4 x i32> <i32 0, i32 7, i32 poison, i32 2>
  %many = getelementptr nusw nuw %pair, ptr %q, <2 x i64> <i64 0, i64 1>, i32 1
  %sum = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %a, i32 %b)
  %carry = extractvalue { i32, i1 } %sum, 1
  %nest = insertvalue { i8, [2 x i1] } zeroinitializer, i1 %carry, 1, 1
  %total = call reassoc float @llvm.vector.reduce.fadd.v4f32(float -0.0, <4 x float> %mixed)
  %arg = va_arg ptr %p, i32
  ret <4 x float> %mixed
}

define void @memory(ptr %p, i64 %n) nounwind uwtable(sync) alignstack(32) {
  %slot = alloca %pair, align 8
  %array = alloca i8, i64 %n
  call void @llvm.lifetime.start.p0(ptr %slot)
  %a = load volatile i32, ptr %p, align 4, !range !5, !tbaa !6
  %b = load atomic ptr, ptr %p syncscope("singlethread") acquire, align 8, !nonnull !{}
  store i32 %a, ptr %b, !alias.scope !9
  store atomic volatile i32 %a, ptr %p seq_cst, align 4
  %c = cmpxchg weak volatile ptr %p, i32 %a, i32 0 acq_rel monotonic, align 4
  %d = atomicrmw fadd ptr %p, float 1.0 release
  fence seq_cst
  %own = call ptr @llvm.threadlocal.address.p0(ptr @local)
  call void @llvm.experimental.noalias.scope.decl(metadata !9)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16), "nonnull"(ptr %b) ]
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %slot, ptr %p, i64 16, i1 false)
  call void @by_memory(ptr sret(%pair) %slot, ptr byval(%"two words") align 16 @"odd name")
  %e = notail call fastcc signext i8 @narrow(i16 zeroext 1, i32 inreg 2) #1
  %f = tail call i32 (ptr, ...) @printf(ptr @0, double 1.0, ptr @outside)
  %g = call { i32, i32 } asm inteldialect "", "=r,=&r,=*m,0"(ptr elementtype(i32) %p, i32 %f)
  call void %b()
  ret void
}

define i32 @forward(ptr %format, ...) {
  %count = musttail call i32 (ptr, ...) @printf(ptr %format, ...)
  ret i32 %count
}

define i32 @traced(i32 %n) !dbg !20 {
  %slot = alloca i32, align 4, !DIAssignID !32
    #dbg_assign(i32 %n, !24, !DIExpression(), !32, ptr %slot, !DIExpression(), !26)
    #dbg_declare(ptr %slot, !31, !DIExpression(DW_OP_deref, DW_OP_plus_uconst, 4), !26)
    #dbg_value(!DIArgList(i32 %n, i32 %twice), !24, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !26)
    #dbg_label(!25, !26)
  %twice = shl i32 %n, 1, !dbg !DILocation(line: 4, scope: !27)
  ret i32 %twice, !dbg !26
}

attributes #0 = { noinline optnone "frame-pointer"="all" "flag" }
attributes #1 = { cold }

!llvm.module.flags = !{!0, !12}
!llvm.dbg.cu = !{!13}
!notes = !{!1, !1}

!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = !{!"a \22note\22", null, ptr @maybe, double 0.5, !{i1 false}}
!2 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!3 = distinct !{!3, !4}
!4 = !{!"llvm.loop.mustprogress"}
!5 = !{i32 0, i32 10}
!6 = !{!7, !7, i64 0}
!7 = !{!"int", !8, i64 0}
!8 = !{!"root"}
!9 = !{!10}
!10 = !{!10, !11}
!11 = distinct !{!11, !"domain"}
!12 = !{i32 7, !"PIE Level", i32 2}
!13 = distinct !DICompileUnit(language: DW_LANG_C11, file: !14, producer: "a hand", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, enums: !{!15}, macros: !{!28}, splitDebugInlining: false, nameTableKind: None)
!14 = !DIFile(filename: "everything.c", directory: "/", checksumkind: CSK_MD5, checksum: "00112233445566778899aabbccddeeff")
!15 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "sign", file: !14, line: 1, baseType: !16, size: 32, elements: !{!17, !18})
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = !DIEnumerator(name: "minus", value: -1)
!18 = !DIEnumerator(value: 340282366920938463463374607431768211455, name: "huge", isUnsigned: true)
!19 = !DICompositeType(tag: DW_TAG_array_type, baseType: !16, size: 18446744073709551615, flags: DIFlagVector | DIFlagPublic, elements: !{!DISubrange(count: -1, lowerBound: 0)})
!20 = distinct !DISubprogram(name: "traced", scope: !14, file: !14, line: 2, type: !21, scopeLine: 2, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !13, retainedNodes: !{!24, !25})
!21 = !DISubroutineType(cc: DW_CC_LLVM_Win64, types: !{null, !19, !22})
!22 = !DICompositeType(tag: DW_TAG_structure_type, name: "link", size: 64, elements: !{!23})
!23 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !22, baseType: !30, size: 64, offset: 0)
!24 = !DILocalVariable(name: "n", arg: 1, scope: !20, file: !14, line: 2, type: !16)
!25 = !DILabel(scope: !20, name: "again", file: !14, line: 3)
!26 = !DILocation(line: 0, column: 7, scope: !20)
!27 = distinct !DILexicalBlock(scope: !20, file: !14, line: 3, column: 1)
!28 = !DIMacroFile(file: !14, nodes: !{!29})
!29 = !DIMacro(type: DW_MACINFO_define, line: 1, name: "ONE", value: "1")
!30 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !22, size: 64, dwarfAddressSpace: 0)
!31 = !DILocalVariable(name: "copy", scope: !20, file: !14, line: 2, type: !16, flags: DIFlagArtificial)
!32 = distinct !DIAssignID()

; What the combiner may not look through, drop, or turn into a call.
; RUN: CHECK -O0
; RUN: CHECK -O2

; CHECK-LABEL: signal_fence:
; CHECK-COUNT-2: {{movl|subl}} (%r
define i32 @signal_fence(ptr %flag) {
  %before = load i32, ptr %flag
  fence syncscope("singlethread") seq_cst
  %after = load i32, ptr %flag
  %change = sub i32 %before, %after
  ret i32 %change
}

; CHECK-LABEL: input_is_computed:
; CHECK: divl
define void @input_is_computed(i32 %a, i32 %b) {
  %quotient = udiv i32 %a, %b
  call void asm sideeffect "", "r"(i32 %quotient)
  ret void
}

; CHECK-LABEL: in_line:
; CHECK-NOT: call
; CHECK: retq
define void @in_line(ptr %to, ptr %from, i8 %byte) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %to, ptr %from, i64 1000, i1 false)
  call void @llvm.memset.inline.p0.i64(ptr %from, i8 %byte, i64 1000, i1 false)
  ret void
}

; CHECK-LABEL: wide_rotation:
; CHECK-NOT: call
; CHECK: retq
define i96 @wide_rotation(i96 %x) {
  %rotated = call i96 @llvm.fshl.i96(i96 %x, i96 %x, i96 101)
  ret i96 %rotated
}

; CHECK-LABEL: large_exponent:
; CHECK: $2147483647
define double @large_exponent(double %x, i64 %exponent) {
  %scaled = call double @llvm.ldexp.f64.i64(double %x, i64 %exponent)
  ret double %scaled
}

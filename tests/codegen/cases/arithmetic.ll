; What the combiner makes of arithmetic.
; RUN: CHECK -O2

; CHECK-LABEL: tenth:
; CHECK-NOT: div
; CHECK: mul
; CHECK-NOT: div
; CHECK: retq
define i32 @tenth(i32 %x) {
  %y = udiv i32 %x, 10
  ret i32 %y
}

; CHECK-LABEL: times_nine:
; CHECK: leaq (%rdi,%rdi,8), %rax
define i64 @times_nine(i64 %x) {
  %y = mul i64 %x, 9
  ret i64 %y
}

; CHECK-LABEL: extended_once:
; CHECK: movzbl (%rdi), %eax
; CHECK-NEXT: retq
define i64 @extended_once(ptr %p) {
  %byte = load i8, ptr %p
  %word = zext i8 %byte to i32
  %low = and i32 %word, 255
  %wide = zext i32 %low to i64
  ret i64 %wide
}

; CHECK-LABEL: smaller:
; CHECK: cmov
define i32 @smaller(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  %least = select i1 %less, i32 %a, i32 %b
  ret i32 %least
}

; CHECK-LABEL: carried:
; CHECK: adcq
define i128 @carried(i128 %a, i128 %b) {
  %sum = add i128 %a, %b
  ret i128 %sum
}

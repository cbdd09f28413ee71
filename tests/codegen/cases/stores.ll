; Merging stores and splitting them read one table, so neither undoes the other.
; RUN: CHECK -O2

; CHECK-LABEL: merged:
; CHECK: movl $67305985, (%rdi)
; CHECK-NEXT: retq
define void @merged(ptr %p) {
  store i16 513, ptr %p
  %next = getelementptr i8, ptr %p, i64 2
  store i16 1027, ptr %next
  ret void
}

; CHECK-LABEL: split:
; CHECK-DAG: movq $1, (%rdi)
; CHECK-DAG: movq $0, 8(%rdi)
define void @split(ptr %p) {
  store i128 1, ptr %p
  ret void
}

; CHECK-LABEL: each_seen:
; CHECK: movb $1, (%rdi)
; CHECK-NEXT: movb $2, 1(%rdi)
define void @each_seen(ptr %p) {
  store volatile i8 1, ptr %p
  %next = getelementptr i8, ptr %p, i64 1
  store volatile i8 2, ptr %next
  ret void
}

; CHECK-LABEL: small_copy:
; CHECK-NOT: memcpy
; CHECK: retq
define void @small_copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %from, i64 24, i1 false)
  ret void
}

declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

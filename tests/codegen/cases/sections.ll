; Sections that the program names or keeps, and symbols that a shared library exports.
; RUN: CHECK -O2

; CHECK-LABEL: address:
; CHECK: exported@GOTPCREL
define dso_local ptr @address() {
  ret ptr @exported
}

; CHECK: .section .data.exported,"awR"
@exported = dso_local global i32 1
@llvm.used = appending global [1 x ptr] [ptr @exported], section "llvm.metadata"

; CHECK: .section .note.mine,"a",@note
@note = constant i32 1, section ".note.mine"
; CHECK: .section .bssx,"aw",@progbits
@not_bss = global i32 0, section ".bssx"
; CHECK: .section .sbss,"aw",@nobits
@small = global i32 0, section ".sbss"
; CHECK: .section zeros,"aw",@nobits
@by_pragma = global i32 0 #0

; CHECK: .type second_name,@gnu_indirect_function
@chosen = ifunc void (), ptr @address
@second_name = alias void (), ptr @chosen

attributes #0 = { "bss-section"="zeros" "data-section"="others" }
!llvm.module.flags = !{!0}
!0 = !{i32 8, !"PIC Level", i32 2}

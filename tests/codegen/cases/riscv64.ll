; RUN: CHECK -O2 -mtriple=riscv64-linux-gnu

@counter = internal global i32 0
@shared = external global i32

; An i32 is kept with its sign, so only an argument that may lack it needs extending.
; CHECK-LABEL: less:
; CHECK: addiw [[B:[a-z0-9]+]], a1, 0
; CHECK-NEXT: sltu a0, a0, [[B]]
; CHECK-NEXT: ret
define i64 @less(i32 signext %a, i32 %b) {
  %flag = icmp ult i32 %a, %b
  %wide = zext i1 %flag to i64
  ret i64 %wide
}

; CHECK-LABEL: scaled:
; CHECK: slli [[T:[a-z0-9]+]], a0, 32
; CHECK-NEXT: srli a0, [[T]], 29
; CHECK-NEXT: ret
define i64 @scaled(i32 signext %index) {
  %wide = zext i32 %index to i64
  %bytes = shl i64 %wide, 3
  ret i64 %bytes
}

; CHECK-LABEL: globals:
; CHECK: auipc t6, %pcrel_hi(counter)
; CHECK-NEXT: sw zero, %pcrel_lo(1b)(t6)
; CHECK-NEXT: auipc a0, %got_pcrel_hi(shared)
; CHECK-NEXT: ld a0, %pcrel_lo(1b)(a0)
define ptr @globals() {
  store i32 0, ptr @counter
  ret ptr @shared
}

; CHECK-LABEL: far_field:
; CHECK: lui t6, 1
; CHECK-NEXT: add t6, a0, t6
; CHECK-NEXT: ld a0, 904(t6)
define i64 @far_field(ptr %record) {
  %field = getelementptr i8, ptr %record, i64 5000
  %value = load i64, ptr %field
  ret i64 %value
}

; An emulator shows neither a missing fence nor a misaligned access.
; CHECK-LABEL: ordered:
; CHECK: fence rw, rw
; CHECK-NEXT: lw
; CHECK-NEXT: fence r, rw
; CHECK-NEXT: fence rw, w
; CHECK-NEXT: sw
; CHECK-NEXT: fence rw, rw
; CHECK-NEXT: amoadd.w {{[a-z]}}
; CHECK-NEXT: amoor.w.aqrl
; CHECK-NEXT: fence.tso
define void @ordered(ptr %p) {
  %value = load atomic i32, ptr %p seq_cst, align 4
  store atomic i32 %value, ptr %p seq_cst, align 4
  %a = atomicrmw add ptr %p, i32 %value monotonic
  %b = atomicrmw or ptr %p, i32 %value acquire
  fence acq_rel
  ret void
}

; CHECK-LABEL: misaligned:
; CHECK-DAG: lwu {{.*}}, 0(a0)
; CHECK-DAG: lwu {{.*}}, 4(a0)
; CHECK: fmv.d.x fa0,
define double @misaligned(ptr %p) {
  %value = load double, ptr %p, align 4
  ret double %value
}

; A half travels as a NaN of single precision, and the runtime converts it.
; CHECK-LABEL: half:
; CHECK: lui [[ONES:[a-z0-9]+]], 1048560
; CHECK: or [[BOXED:[a-z0-9]+]], {{.*}}[[ONES]]
; CHECK: fmv.w.x fa0, [[BOXED]]
; CHECK: call __extendhfsf2
; CHECK: ld ra,
; CHECK-NEXT: .cfi_restore 1
; CHECK-NEXT: addi sp, sp, 16
define float @half(ptr %p) {
  %value = load half, ptr %p
  %single = fpext half %value to float
  ret float %single
}

; Switches, tail calls and the order of blocks.
; RUN: CHECK -O2

declare void @act(i32)
declare void @abort() cold noreturn

; CHECK-LABEL: dense:
; CHECK: jmpq *%r
define i32 @dense(i32 %x, i32 %y) {
  switch i32 %x, label %other [ i32 1, label %a  i32 2, label %b  i32 3, label %c  i32 5, label %d ]
a:
  ret i32 7
b:
  ret i32 %y
c:
  ret i32 11
d:
  ret i32 2
other:
  ret i32 0
}

; CHECK-LABEL: is_blank:
; CHECK: btq
define i1 @is_blank(i32 %c) {
  switch i32 %c, label %no [ i32 9, label %yes  i32 13, label %yes  i32 32, label %yes ]
yes:
  ret i1 true
no:
  ret i1 false
}

; CHECK-LABEL: hands_over:
; CHECK-NOT: push
; CHECK: jmp act
define void @hands_over() {
  tail call void @act(i32 1)
  ret void
}

; CHECK-LABEL: checked:
; CHECK: retq
; CHECK: callq abort
define i32 @checked(i32 %x) {
  %bad = icmp ugt i32 %x, 100
  br i1 %bad, label %fail, label %fine
fail:
  call void @abort()
  unreachable
fine:
  ret i32 %x
}

; CHECK-LABEL: both:
; CHECK-NOT: set
; CHECK: retq
define i32 @both(i32 %a, i32 %b) {
  %first = icmp sgt i32 %a, 3
  %second = icmp ult i32 %b, 9
  %all = select i1 %first, i1 %second, i1 false
  br i1 %all, label %yes, label %no
yes:
  ret i32 %a
no:
  ret i32 %b
}

; The loop is aligned, and has one branch and no copies.
; CHECK-LABEL: sum:
; CHECK: .p2align
; CHECK-NEXT: [[LOOP:\.L.*]]:
; CHECK-NEXT: addq (%rdi,%{{.*}},8),
; CHECK-NEXT: addq $1,
; CHECK-NEXT: cmpq
; CHECK-NEXT: jne [[LOOP]]
define i64 @sum(ptr %numbers, i64 %count) {
entry:
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %total = phi i64 [ 0, %entry ], [ %more, %loop ]
  %at = getelementptr i64, ptr %numbers, i64 %index
  %number = load i64, ptr %at
  %more = add i64 %total, %number
  %next = add i64 %index, 1
  %done = icmp eq i64 %next, %count
  br i1 %done, label %exit, label %loop
exit:
  ret i64 %more
}

; Addresses, loads, immediates and comparisons become parts of other instructions.
; RUN: CHECK -O2

; CHECK-LABEL: element:
; CHECK: movl 12(%rdi,%rsi,4), %eax
; CHECK-NEXT: retq
define i32 @element(ptr %base, i64 %index) {
  %row = getelementptr i32, ptr %base, i64 %index
  %at = getelementptr i8, ptr %row, i64 12
  %value = load i32, ptr %at
  ret i32 %value
}

; CHECK-LABEL: count:
; CHECK: addq $5, 8(%rdi)
; CHECK-NEXT: retq
define void @count(ptr %counters) {
  %at = getelementptr i64, ptr %counters, i64 1
  %old = load i64, ptr %at
  %new = add i64 %old, 5
  store i64 %new, ptr %at
  ret void
}

; The load must not move past the store, which may write the same place.
; CHECK-LABEL: kept_apart:
; CHECK: movl (%rdi),
; CHECK: movl $0, (%rsi)
define i32 @kept_apart(ptr %a, ptr %b, i32 %mask) {
  %value = load i32, ptr %a
  store i32 0, ptr %b
  %masked = and i32 %value, %mask
  ret i32 %masked
}

; CHECK-LABEL: flag_set:
; CHECK: test{{[bl]}} $4, (%rdi)
; CHECK-NEXT: j{{e|ne}}
define void @flag_set(ptr %flags) {
  %all = load i32, ptr %flags
  %one = and i32 %all, 4
  %clear = icmp eq i32 %one, 0
  br i1 %clear, label %done, label %act
act:
  store i32 0, ptr %flags
  br label %done
done:
  ret void
}

; CHECK-LABEL: shifted:
; CHECK-NOT: %cl
; CHECK: shrq $7,
define i64 @shifted(i64 %x) {
  %y = lshr i64 %x, 7
  ret i64 %y
}

; The address is worked out in another block than the load.
; CHECK-LABEL: sunk:
; CHECK-NOT: lea
; CHECK: movq 24(%rdi), %rax
define i64 @sunk(ptr %record, i1 %wanted) {
  %field = getelementptr i8, ptr %record, i64 24
  br i1 %wanted, label %read, label %skip
read:
  %value = load i64, ptr %field
  ret i64 %value
skip:
  ret i64 0
}

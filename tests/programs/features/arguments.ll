; Ways of passing arguments that clang does not ask for on every target.

@format = private constant [48 x i8] c"%ld %ld %ld %ld | %ld %ld | %ld | %d %ld %g %d\0A\00"
@pair = internal global [2 x i64] [i64 5, i64 6], align 64

declare i32 @printf(ptr, ...)

define i256 @wide(i64, i64, i64, i64, i64, i64, i64, i64, i256 %a, <4 x i64> %b) {
  %bits = bitcast <4 x i64> %b to i256
  %sum = add i256 %a, %bits
  ret i256 %sum
}

; Gives the sum of the copy's first member and of how far it is misaligned, and then changes it.
define i64 @copied(ptr byval([2 x i64]) align 64 %copy) {
  %first = load i64, ptr %copy
  store volatile i64 0, ptr %copy
  %address = ptrtoint ptr %copy to i64
  %excess = urem i64 %address, 64
  %sum = add i64 %first, %excess
  ret i64 %sum
}

define { i32, i128, double, i8 } @listed(i32 %fixed, ...) {
  %list = alloca [3 x i64]
  call void @llvm.va_start(ptr %list)
  %b = va_arg ptr %list, i128
  %c = va_arg ptr %list, double
  %d = va_arg ptr %list, i8
  %r0 = insertvalue { i32, i128, double, i8 } poison, i32 %fixed, 0
  %r1 = insertvalue { i32, i128, double, i8 } %r0, i128 %b, 1
  %r2 = insertvalue { i32, i128, double, i8 } %r1, double %c, 2
  %r3 = insertvalue { i32, i128, double, i8 } %r2, i8 %d, 3
  ret { i32, i128, double, i8 } %r3
}

define i32 @main() {
  %sum = call i256 @wide(i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0,
                         i256 u0x20000000000000001, <4 x i64> <i64 0, i64 0, i64 3, i64 4>)
  %lanes = bitcast i256 %sum to <4 x i64>
  %w0 = extractelement <4 x i64> %lanes, i32 0
  %w1 = extractelement <4 x i64> %lanes, i32 1
  %w2 = extractelement <4 x i64> %lanes, i32 2
  %w3 = extractelement <4 x i64> %lanes, i32 3

  %seen = call i64 @copied(ptr byval([2 x i64]) align 64 @pair)
  %first = load i64, ptr @pair
  %second = load i64, ptr getelementptr (i64, ptr @pair, i64 1)

  %r = call { i32, i128, double, i8 } (i32, ...) @listed(i32 7, i128 u0x80000000000000000, double 9.5, i8 10)
  %a = extractvalue { i32, i128, double, i8 } %r, 0
  %b = extractvalue { i32, i128, double, i8 } %r, 1
  %c = extractvalue { i32, i128, double, i8 } %r, 2
  %d = extractvalue { i32, i128, double, i8 } %r, 3
  %high = lshr i128 %b, 64
  %b64 = trunc i128 %high to i64
  %d32 = zext i8 %d to i32
  call i32 (ptr, ...) @printf(ptr @format, i64 %w0, i64 %w1, i64 %w2, i64 %w3, i64 %first, i64 %second,
                              i64 %seen, i32 %a, i64 %b64, double %c, i32 %d32)
  ret i32 0
}

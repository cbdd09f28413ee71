// RV64GC.
//
// A register that holds an i32 always has copies of its sign in the upper 32 bits. So i32 and i64
// share their comparisons and logic, widening with the sign is free, and narrowing is not.

include "dag/operators.td"

def : PointerType<i64>;

include "riscv64/registers.td"
include "riscv64/formats.td"
include "riscv64/integer.td"
include "riscv64/memory.td"
include "riscv64/control.td"
include "riscv64/float.td"
include "riscv64/atomic.td"

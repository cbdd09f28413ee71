// x86-64 with SSE2, in AT&T syntax.

include "dag/operators.td"

def : PointerType<i64>;

include "x86_64/registers.td"
include "x86_64/formats.td"
include "x86_64/moves.td"
include "x86_64/integer.td"
include "x86_64/float.td"
include "x86_64/vector.td"
include "x86_64/compare.td"
include "x86_64/control.td"
include "x86_64/atomic.td"
include "x86_64/x87.td"

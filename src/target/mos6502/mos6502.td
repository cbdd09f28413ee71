// The MOS 6502, in the syntax of ca65.

include "dag/operators.td"

def : PointerType<i16>;

include "mos6502/registers.td"
include "mos6502/pseudo.td"
include "mos6502/instructions.td"

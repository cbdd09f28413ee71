// The pseudo-instructions, and the rules that select them.
//
// Each works on integers of any number of bytes, so that carries stay inside it. The rules here
// select the one-byte forms, and the legaliser makes the longer ones. Before registers are allocated,
// an operand may become a constant or a byte of memory: see `Byte`.

class Computes : Pseudo<(outs Byte:$result), (ins variable_ops)>;
class Does : Pseudo<(outs), (ins variable_ops)>;

//-- Arithmetic ------------------------------------------------------------------------------------

// result, value
def MOVE : Computes;
def : Pat<(i8 imm:$number), (MOVE imm:$number)>;

// low, high, the low half of an address
def ADDRESS : Computes;

// results.., a.., b..; or for a shift: results.., value.., count
foreach op = [add, sub, mul, sdiv, udiv, srem, urem, and, or, xor, shl, srl, sra] in {
  defvar name = !toupper(op.Opcode);
  def name : Computes;
  def : Pat<(op Byte:$a, Byte:$b), (!cast<Instruction>(name) Byte:$a, Byte:$b)>;
}

//-- Comparisons -----------------------------------------------------------------------------------

// result, condition, a.., b..
def SET : Computes;
def : Pat<(i8 (setcc Byte:$a, Byte:$b, condition:$cc)), (SET condition:$cc, Byte:$a, Byte:$b)>;

// results.., condition, a.., b.., if_true.., if_false..
def SELECT : Computes;
def : Pat<(select_cc Byte:$a, Byte:$b, Byte:$yes, Byte:$no, condition:$cc),
          (SELECT condition:$cc, Byte:$a, Byte:$b, Byte:$yes, Byte:$no)>;

// condition, a.., b.., taken, otherwise
def BRANCH : Does;
def : Pat<(br_cc Byte:$a, Byte:$b, condition:$cc, bb:$taken, bb:$otherwise),
          (BRANCH condition:$cc, Byte:$a, Byte:$b, bb:$taken, bb:$otherwise)>;

// index, table
def SWITCH : Does;
def : Pat<(br_table Byte:$index, table:$table), (SWITCH Byte:$index, table:$table)>;

//-- Memory ----------------------------------------------------------------------------------------

// No register holds an address, so these take its two halves.
def load_byte : SDNode<"LoadByte", IntBinary, Reads>;
def store_byte : SDNode<"StoreByte", Signature<0, 3>, Writes>;

def volatile_load : PatFrag<(ops node:$low, node:$high), (load_byte node:$low, node:$high), "volatile">;
def volatile_store : PatFrag<(ops node:$value, node:$low, node:$high),
                             (store_byte node:$value, node:$low, node:$high), "volatile">;

// result or value, low, high; and later: result or value, the byte of memory
multiclass Accesses<SDPatternOperator reads, SDPatternOperator writes> {
  let mayLoad = true in
  def LOAD # NAME : Computes;
  def : Pat<(reads Byte:$low, Byte:$high), (!cast<Instruction>("LOAD" # NAME) Byte:$low, Byte:$high)>;

  let mayStore = true in
  def STORE # NAME : Does;
  def : Pat<(writes Byte:$value, Byte:$low, Byte:$high),
            (!cast<Instruction>("STORE" # NAME) Byte:$value, Byte:$low, Byte:$high)>;
}
defm "" : Accesses<load_byte, store_byte>;
defm _VOLATILE : Accesses<volatile_load, volatile_store>;

def FENCE : Pseudo<(outs), (ins), [(fence)]>;

//-- Calls and the stack ---------------------------------------------------------------------------

// The callee, as a symbol or as two halves, and then the arguments and results.
let Clobbers = Pairs in
def CALL : Does;
def TAIL_CALL : Does;
def RETURN : Does;

def TRAP : Pseudo<(outs), (ins), [(trap)]>;
def : Pat<(debugtrap), (TRAP)>;

// low, high, the two halves of a size
def ALLOCA : Computes;
// low, high
def READ_SP : Computes;
def WRITE_SP : Does;

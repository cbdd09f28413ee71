// Operands, and the parts of an encoding.

//-- Operands --------------------------------------------------------------------------------------

foreach type = [i8, i16, i32, i64] in
  def imm # type.Size : MachineOperand<type, "immediate">;

class MemoryOperand<ValueType type> : MachineOperand<type, "address"> {
  let MIOperandInfo = (ops GR64:$base, imm8:$scale, GR64:$index, imm32:$displacement);
}
def mem : MemoryOperand<i64>;
def mem32 : MemoryOperand<i32>; // For a 32-bit sum.
def addr : ComplexPattern<i64, 4, "address">;

def cc : MachineOperand<OtherVT, "condition">;
def callee : MachineOperand<i64, "callee">;

// What the instructions for one size of integer differ in.
class Width<ValueType type, string suffix> {
  ValueType Type = type;
  int Bits = type.Size;
  string Suffix = suffix;
  RegisterClass Reg = !cast<RegisterClass>("GR" # Bits);
  RegisterClass A = !cast<RegisterClass>("A" # Bits);
  RegisterClass C = !cast<RegisterClass>("C" # Bits);
  RegisterClass D = !cast<RegisterClass>("D" # Bits);
  Operand Imm = !cast<Operand>("imm" # Bits);
  // The constants that `Imm` can hold.
  ImmLeaf Constant = ImmLeaf<type, "signed 32">;
  // A shift count, less any masking that the instruction does anyway.
  ComplexPattern Count = ComplexPattern<type, 1, "count">;
  // The low bit of most opcodes.
  int Wide = !ne(Bits, 8);
}

def Byte : Width<i8, "b">;
def Word : Width<i16, "w">;
def Long : Width<i32, "l">;
def Quad : Width<i64, "q">;
defvar Widths = [Byte, Word, Long, Quad];

//-- Encodings -------------------------------------------------------------------------------------

// An opcode above 0xFF is several bytes. `reg` and `rm` name the operands in those fields of the ModRM
// byte. An operand called `imm` follows it, and one called `cc` is added to the opcode.
class X86<int opcode, string reg, string rm, dag results, dag operands, string text,
          list<dag> pattern = []> : MachineInstruction<results, operands, text, pattern> {
  int Prefix = 0;
  bit Lock = false;
  bit RexW = false;
  int Digit = -1; // The opcode's extension in the `reg` field.
  int ImmBytes = 0;
  // Shorter opcodes: for an immediate that fits a byte, for an immediate of 1, and where `rm` is
  // the accumulator.
  int ByteForm = 0;
  int OneForm = 0;
  int AccumulatorForm = 0;
  string InOpcode = "cc"; // The operand that is added to the opcode.

  let EncodingValues = [opcode, Prefix, Lock, RexW, Digit, ImmBytes, ByteForm, OneForm,
                        AccumulatorForm];
  let EncodingOperands = [reg, rm, "imm", InOpcode];
}

// An instruction without ModRM or immediate.
class Bare<int opcode, dag results, dag operands, string text, list<dag> pattern = []>
    : X86<opcode, "", "", results, operands, text, pattern>;

// These come after `X86` in a def's list of classes.
class Sized<Width w> {
  int Prefix = !if(!eq(w.Bits, 16), 0x66, 0);
  bit RexW = !eq(w.Bits, 64);
}
class Prefixed<int prefix> { int Prefix = prefix; }
class Slash<int digit> { int Digit = digit; }
class Immediate<Width w> { int ImmBytes = !if(!eq(w.Bits, 64), 4, !div(w.Bits, 8)); }
class Tied { string Constraints = "$a = $dst"; }
class Commutable<bit commutes = true> { bit isCommutable = commutes; }

// The instruction `name` at the width `w`, in the form `form`.
class Named<string name, Width w, string form> {
  Instruction It = !cast<Instruction>(name # w.Bits # form);
}

// Operands, and the parts of an encoding.

//-- Operands --------------------------------------------------------------------------------------

// A number, which may come from a constant of either width.
class Number<string style> : MachineOperand<i64, style>, unknown_class;
def imm12 : Number<"signed 12">;
def imm20 : Number<"upper 20">;
def imm64 : Number<"signed 64">;
def count5 : Number<"unsigned 5">;
def count6 : Number<"unsigned 6">;

def cc : MachineOperand<OtherVT, "condition">;
def callee : MachineOperand<i64, "callee">;
// A symbol that is reached by its distance from the instruction.
def relative : MachineOperand<i64, "relative">;
def mem : MachineOperand<i64, "address"> {
  let MIOperandInfo = (ops GPR:$base, imm12:$offset);
}

// What the rules for one size of integer differ in.
class Width<ValueType type> {
  ValueType Type = type;
  // The constants that fit an instruction.
  ImmLeaf Small = ImmLeaf<type, "signed 12">;
  // The constants that it can be shifted by.
  ImmLeaf Distance = ImmLeaf<type, "unsigned " # !logtwo(type.Size)>;
  // Any value, with 0 as the register `zero`.
  ComplexPattern Source = ComplexPattern<type, 1, "source", [], [], 0>;
  // A shift count, less any masking that the instruction does anyway.
  ComplexPattern Count = ComplexPattern<type, 1, "count", [], [], 0>;
}
def Word : Width<i32>;
def Double : Width<i64>;
defvar Widths = [Word, Double];

// Like `Word.Source`, for instructions that ignore the upper 32 bits: it looks through `trunc`.
def low : ComplexPattern<i32, 1, "low word", [], [], 0>;

//-- Fields ----------------------------------------------------------------------------------------

// How an instruction holds a number from `least` to `greatest`. Each run is `[high, low, at]`: those
// bits of the number go to bit `at` and up. Bits below the lowest run must be zero.
class Immediate<int least, int greatest, list<list<int>> runs, bit allowsZero = true> {
  list<int> Values = !listconcat([least, greatest, !cast<int>(allowsZero), !size(runs)],
                                 !listflatten(runs));
}

def NoImmediate : Immediate<0, 0, []>;
def TypeI : Immediate<-2048, 2047, [[11, 0, 20]]>;
def TypeS : Immediate<-2048, 2047, [[11, 5, 25], [4, 0, 7]]>;
def TypeU : Immediate<-524288, 524287, [[19, 0, 12]]>;
def TypeB : Immediate<-4096, 4094, [[12, 12, 31], [10, 5, 25], [4, 1, 8], [11, 11, 7]]>;
def TypeJ : Immediate<-1048576, 1048574, [[20, 20, 31], [10, 1, 21], [11, 11, 20], [19, 12, 12]]>;

class SixBits<int least, int greatest, bit allowsZero>
    : Immediate<least, greatest, [[5, 5, 12], [4, 0, 2]], allowsZero>;

// How a compressed instruction holds a register: `allowed` has a bit for each that it can, and
// `width` bits of its number go to bit `at`. Two registers in one place must be the same.
class Field<int allowed, int at = 0, int width = 0> {
  list<int> Values = [allowed, at, width];
}
def Ignored : Field<0xFFFFFFFF>;
class Only<MachineRegister reg> : Field<!shl(1, reg.Encoding)>;
class Any<int at> : Field<0xFFFFFFFF, at, 5>;
class NotZero<int at> : Field<0xFFFFFFFE, at, 5>;
class Popular<int at> : Field<0xFF00, at, 3>; // Registers 8 to 15.

// A form of 16 bits, which the assembler takes if the operands fit it.
class Short<int opcode, Field rd, Field rs1, Field rs2, Immediate imm = NoImmediate> {
  list<int> Values = !listconcat([opcode], rd.Values, rs1.Values, rs2.Values, imm.Values);
}

//-- Encodings -------------------------------------------------------------------------------------

// `opcode` has the bits that are fixed. Operands go to the fields that they are named after; one
// called `address` is `rs1` and `imm`. The first of `shorts` that fits is used instead.
class RV<int opcode, dag results, dag operands, string text, Immediate imm = NoImmediate,
         list<Short> shorts = []> : MachineInstruction<results, operands, text> {
  let EncodingValues = !listconcat([opcode], imm.Values,
                                   !listflatten(!foreach(short, shorts, short.Values)));
  let EncodingOperands = ["rd", "rs1", "rs2", "rs3", "imm", "address"];
}

// The fixed bits, from the fields of the specification's tables.
class Op<int major, int funct3 = 0, int funct7 = 0, int rd = 0, int rs1 = 0, int rs2 = 0> {
  int Bits = !or(major, !shl(rd, 7), !shl(funct3, 12), !shl(rs1, 15), !shl(rs2, 20),
                 !shl(funct7, 25));
}

// `auipc` of the symbol `$imm`, then the instruction `text`, which adds the low bits to that.
// The sum passes through `$rd` if `throughResult`, and otherwise through `t6`.
class Relative<int opcode, dag results, dag operands, string text, bit throughResult>
    : RV<!if(throughResult, opcode, Op<opcode, rs1 = T6.Encoding>.Bits), results, operands,
         "1: auipc\t" # !if(throughResult, "$rd", "t6") # ", $imm\n\t" # text> {
  let EncodingOperands = ["rd", !if(throughResult, "rd", ""), "rs2", "", "imm", ""];
}

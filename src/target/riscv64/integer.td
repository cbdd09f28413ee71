// Integer arithmetic, logic, constants, conversions and comparisons.

//-- Instructions ----------------------------------------------------------------------------------

class Binary<string mnemonic, int major, int funct3, int funct7, list<Short> shorts = []>
    : RV<Op<major, funct3, funct7>.Bits, (outs GPR:$rd), (ins GPR:$rs1, GPR:$rs2),
         mnemonic # "\t$rd, $rs1, $rs2", NoImmediate, shorts>;

class WithNumber<string mnemonic, int major, int funct3, Number kind, list<Short> shorts = [],
                 int funct7 = 0>
    : RV<Op<major, funct3, funct7>.Bits, (outs GPR:$rd), (ins GPR:$rs1, kind:$imm),
         mnemonic # "\t$rd, $rs1, $imm", TypeI, shorts>;

class InPlace<int opcode> : Short<opcode, Popular<7>, Popular<7>, Popular<2>>;
class EitherWay<int opcode> {
  list<Short> Forms = [InPlace<opcode>, Short<opcode, Popular<7>, Popular<2>, Popular<7>>];
}
class ShortShift<int opcode, Field reg> : Short<opcode, reg, reg, Ignored, SixBits<0, 63, false>>;

def ShortLi : Short<0x4001, NotZero<7>, Only<ZERO>, Ignored, SixBits<-32, 31, true>>;
def ShortMove : Short<0x8002, NotZero<7>, NotZero<2>, Ignored>;
def ShortAddi : Short<0x0001, NotZero<7>, NotZero<7>, Ignored, SixBits<-32, 31, false>>;
def ShortNop : Short<0x0001, Only<ZERO>, Only<ZERO>, Ignored>;
def ShortStackAddress
    : Short<0x0000, Popular<2>, Only<SP>, Ignored,
            Immediate<0, 1020, [[5, 4, 11], [9, 6, 7], [2, 2, 6], [3, 3, 5]], false>>;
def ShortStackChange
    : Short<0x6101, Only<SP>, Only<SP>, Ignored,
            Immediate<-512, 496, [[9, 9, 12], [4, 4, 6], [6, 6, 5], [8, 7, 3], [5, 5, 2]], false>>;
defvar ShortSums = [ShortStackAddress, ShortAddi, ShortLi, ShortMove, ShortStackChange, ShortNop];

def ADD : Binary<"add", 0x33, 0, 0x00, [Short<0x8002, NotZero<7>, Only<ZERO>, NotZero<2>>,
                                        Short<0x8002, NotZero<7>, NotZero<2>, Only<ZERO>>,
                                        Short<0x9002, NotZero<7>, NotZero<7>, NotZero<2>>,
                                        Short<0x9002, NotZero<7>, NotZero<2>, NotZero<7>>]>;
def SUB : Binary<"sub", 0x33, 0, 0x20, [InPlace<0x8C01>]>;
def SLL : Binary<"sll", 0x33, 1, 0x00>;
def SLT : Binary<"slt", 0x33, 2, 0x00>;
def SLTU : Binary<"sltu", 0x33, 3, 0x00>;
def XOR : Binary<"xor", 0x33, 4, 0x00, EitherWay<0x8C21>.Forms>;
def SRL : Binary<"srl", 0x33, 5, 0x00>;
def SRA : Binary<"sra", 0x33, 5, 0x20>;
def OR : Binary<"or", 0x33, 6, 0x00, EitherWay<0x8C41>.Forms>;
def AND : Binary<"and", 0x33, 7, 0x00, EitherWay<0x8C61>.Forms>;

def ADDW : Binary<"addw", 0x3B, 0, 0x00, EitherWay<0x9C21>.Forms>;
def SUBW : Binary<"subw", 0x3B, 0, 0x20, [InPlace<0x9C01>]>;
def SLLW : Binary<"sllw", 0x3B, 1, 0x00>;
def SRLW : Binary<"srlw", 0x3B, 5, 0x00>;
def SRAW : Binary<"sraw", 0x3B, 5, 0x20>;

// In the order of `funct3`.
defvar Multiplying = ["mul", "mulh", "", "mulhu", "div", "divu", "rem", "remu"];
foreach funct3 = [0, 1, 3, 4, 5, 6, 7] in
  def !toupper(Multiplying[funct3]) : Binary<Multiplying[funct3], 0x33, funct3, 1>;
foreach funct3 = [0, 4, 5, 6, 7] in
  def !toupper(Multiplying[funct3]) # "W" : Binary<Multiplying[funct3] # "w", 0x3B, funct3, 1>;

def ADDI : WithNumber<"addi", 0x13, 0, imm12, ShortSums>;
def SLTI : WithNumber<"slti", 0x13, 2, imm12>;
def SLTIU : WithNumber<"sltiu", 0x13, 3, imm12>;
def XORI : WithNumber<"xori", 0x13, 4, imm12>;
def ORI : WithNumber<"ori", 0x13, 6, imm12>;
def ANDI : WithNumber<"andi", 0x13, 7, imm12,
                      [Short<0x8801, Popular<7>, Popular<7>, Ignored, SixBits<-32, 31, true>>]>;
def SLLI : WithNumber<"slli", 0x13, 1, count6, [ShortShift<0x0002, NotZero<7>>]>;
def SRLI : WithNumber<"srli", 0x13, 5, count6, [ShortShift<0x8001, Popular<7>>]>;
def SRAI : WithNumber<"srai", 0x13, 5, count6, [ShortShift<0x8401, Popular<7>>], 0x20>;

def ADDIW : WithNumber<"addiw", 0x1B, 0, imm12,
                       [Short<0x2001, NotZero<7>, NotZero<7>, Ignored, SixBits<-32, 31, true>>,
                        ShortLi]>;
def SLLIW : WithNumber<"slliw", 0x1B, 1, count5>;
def SRLIW : WithNumber<"srliw", 0x1B, 5, count5>;
def SRAIW : WithNumber<"sraiw", 0x1B, 5, count5, [], 0x20>;

def MV : RV<0x13, (outs GPR:$rd), (ins GPR:$rs1), "mv\t$rd, $rs1", TypeI, ShortSums>;
def LI : RV<0x13, (outs GPR:$rd), (ins imm12:$imm), "li\t$rd, $imm", TypeI, ShortSums>;
def LUI : RV<0x37, (outs GPR:$rd), (ins imm20:$imm), "lui\t$rd, $imm", TypeU,
             [Short<0x6001, Field<0xFFFFFFFA, 7, 5>, Ignored, Ignored, SixBits<-32, 31, false>>]>;

//-- Arithmetic ------------------------------------------------------------------------------------

// Becomes a few instructions, or a load.
def CONSTANT : Pseudo<(outs GPR:$rd), (ins imm64:$imm)>;

class Inst<string name> { Instruction It = !cast<Instruction>(name); }

foreach rule = [["add", "ADD"], ["sub", "SUB"], ["mul", "MUL"], ["sdiv", "DIV"], ["udiv", "DIVU"],
                ["srem", "REM"], ["urem", "REMU"]] in {
  defvar op = !cast<SDNode>(rule[0]);
  def : Pat<(op Double.Source:$a, i64:$b), (Inst<rule[1]>.It Double.Source:$a, $b)>;
  def : Pat<(op low:$a, low:$b), (Inst<rule[1] # "W">.It low:$a, low:$b)>;
}
def : Pat<(mulhis i64:$a, i64:$b), (MULH $a, $b)>;
def : Pat<(mulhiu i64:$a, i64:$b), (MULHU $a, $b)>;

def : Pat<(add Double.Source:$a, Double.Small:$imm), (ADDI Double.Source:$a, imm:$imm)>;
def : Pat<(add low:$a, Word.Small:$imm), (ADDIW low:$a, imm:$imm)>;

foreach name = ["SLL", "SRL", "SRA"] in {
  defvar op = !cast<SDNode>(!if(!eq(name, "SLL"), "shl", !tolower(name)));
  def : Pat<(op i64:$a, Double.Count:$n), (Inst<name>.It $a, Double.Count:$n)>;
  def : Pat<(op low:$a, Word.Count:$n), (Inst<name # "W">.It low:$a, Word.Count:$n)>;
  def : Pat<(op i64:$a, Double.Distance:$n), (Inst<name # "I">.It $a, imm:$n)>;
  def : Pat<(op low:$a, Word.Distance:$n), (Inst<name # "IW">.It low:$a, imm:$n)>;
}

// Shifts of all 64 bits have compressed forms.
def plus32 : SDNodeXForm<imm, "plus 32">;
def : Pat<(sra (shl low:$a, Word.Distance:$up), Word.Distance:$down),
          (SRAI (SLLI low:$a, (i64 (plus32 imm:$up))), (i64 (plus32 imm:$down)))>;

def leading_zeros : SDNodeXForm<imm, "leading zeros">;

foreach w = Widths in {
  def : Pat<(w.Type imm:$imm), (CONSTANT imm:$imm)>;
  foreach name = ["AND", "OR", "XOR"] in {
    defvar op = !cast<SDNode>(!tolower(name));
    def : Pat<(op w.Type:$a, w.Type:$b), (Inst<name>.It $a, $b)>;
    def : Pat<(op w.Type:$a, w.Small:$imm), (Inst<name # "I">.It $a, imm:$imm)>;
  }
  defvar value = !if(!eq(w, Word), low, w.Source);
  defvar low_bits = ImmLeaf<w.Type, "long mask">;
  defvar few_bits = ImmLeaf<w.Type, "unsigned 11">;
  def : Pat<(and value:$a, few_bits:$imm), (ANDI value:$a, imm:$imm)>;
  def : Pat<(and value:$a, low_bits:$mask),
            (SRLI (SLLI value:$a, (i64 (leading_zeros imm:$mask))), (i64 (leading_zeros imm:$mask)))>;
}

//-- Conversions -----------------------------------------------------------------------------------

def : Pat<(i64 (sext i32:$a)), (same_register $a)>;
def : Pat<(i64 (anyext i32:$a)), (same_register $a)>;

def not_negative : PatLeaf<(i32 GPR:$a), "not negative">;
def from32 : SDNodeXForm<imm, "from 32">;
def below32 : ImmLeaf<i64, "unsigned 5">;
def : Pat<(i64 (zext low:$a)), (SRLI (SLLI low:$a, (i64 32)), (i64 32))>;
def : Pat<(shl (i64 (zext low:$a)), below32:$n), (SRLI (SLLI low:$a, (i64 32)), (i64 (from32 imm:$n)))>;
let AddedComplexity = 3 in {
  def : Pat<(i64 (zext not_negative:$a)), (same_register $a)>;
  def : Pat<(shl (i64 (zext not_negative:$a)), below32:$n), (SLLI $a, imm:$n)>;
}

def fits_word : PatLeaf<(i64 GPR:$a), "fits a word">;
def : Pat<(i32 (trunc i64:$a)), (ADDIW $a, (i64 0))>;
let AddedComplexity = 20 in
def : Pat<(i32 (trunc fits_word:$a)), (same_register $a)>;
def : Pat<(i32 (trunc (add i64:$a, i64:$b))), (ADDW $a, $b)>;
def : Pat<(i32 (trunc (add i64:$a, Double.Small:$imm))), (ADDIW $a, imm:$imm)>;
def : Pat<(i32 (trunc (sub i64:$a, i64:$b))), (SUBW $a, $b)>;
def : Pat<(i32 (trunc (srl i64:$a, 32))), (SRAI $a, (i64 32))>;

//-- Comparisons -----------------------------------------------------------------------------------

def is_zero : OutPatFrag<(ops node:$value), (SLTIU node:$value, (i64 1))>;
def is_not_zero : OutPatFrag<(ops node:$value), (SLTU (i64 ZERO), node:$value)>;
def opposite : OutPatFrag<(ops node:$flag), (XORI node:$flag, (i64 1))>;

foreach w = Widths in
  foreach flag = [i32, i64] in {
    defvar a = (w.Type w.Source:$a);
    defvar b = (w.Type w.Source:$b);
    defvar small = (w.Type w.Small:$imm);
    foreach test = [(is_zero IF_EQ), (is_not_zero IF_NE)] in {
      defvar finish = !getdagop<OutPatFrag>(test);
      defvar holds = !getdagarg<CondCode>(test, 0);
      def : Pat<(flag (setcc a, b, holds)), (finish (XOR w.Source:$a, w.Source:$b))>;
      def : Pat<(flag (setcc a, small, holds)), (finish (XORI w.Source:$a, imm:$imm))>;
      def : Pat<(flag (setcc a, 0, holds)), (finish w.Source:$a)>;
    }
    foreach sign = ["S", "U"] in {
      defvar less = !if(!eq(sign, "S"), SLT, SLTU);
      defvar below = (Inst<!if(!eq(sign, "S"), "SLTI", "SLTIU")>.It w.Source:$a, imm:$imm);
      defvar forwards = (less w.Source:$a, w.Source:$b);
      defvar backwards = (less w.Source:$b, w.Source:$a);
      defvar is = !foreach(name, ["LT", "GE", "GT", "LE"], !cast<CondCode>("IF_" # sign # name));
      def : Pat<(flag (setcc a, b, is[0])), forwards>;
      def : Pat<(flag (setcc a, b, is[1])), (opposite forwards)>;
      def : Pat<(flag (setcc a, b, is[2])), backwards>;
      def : Pat<(flag (setcc a, b, is[3])), (opposite backwards)>;
      def : Pat<(flag (setcc a, small, is[0])), below>;
      def : Pat<(flag (setcc a, small, is[1])), (opposite below)>;
    }
  }

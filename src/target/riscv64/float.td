// Floating point: the F and D extensions.

// Rounding modes, which go in `funct3`. A conversion that is exact has the first.
defvar ToNearest = 0;
defvar TowardsZero = 1;
defvar Dynamic = 7;

def read_frm : SDNode<"ReadFrm", Signature<1, 0>, Acts>;
def FRRM : RV<Op<0x73, 2, rs2 = 2>.Bits, (outs GPR:$rd), (ins), "frrm\t$rd">;
def : Pat<(i32 (read_frm)), (FRRM)>;

class Precision<ValueType type, string letter, int format> {
  ValueType Type = type;
  string Letter = letter;
  string Suffix = !toupper("_" # letter);
  int Format = format;
}
def SinglePrecision : Precision<f32, "s", 0>;
def DoublePrecision : Precision<f64, "d", 1>;

class FloatOp<Precision p, int funct5, int funct3, int rs2 = 0>
    : Op<0x53, funct3, !or(!shl(funct5, 2), p.Format), rs2 = rs2>;

class FloatUnaryOp<string mnemonic, Op op, RegisterClass to, RegisterClass from, string mode = "">
    : RV<op.Bits, (outs to:$rd), (ins from:$rs1), mnemonic # "\t$rd, $rs1" # mode>;

class FloatBinaryOp<string stem, Precision p, int funct5, int funct3, RegisterClass to = FPR>
    : RV<FloatOp<p, funct5, funct3>.Bits, (outs to:$rd), (ins FPR:$rs1, FPR:$rs2),
         stem # "." # p.Letter # "\t$rd, $rs1, $rs2">;

class Fused<string stem, Precision p, int major>
    : RV<Op<major, Dynamic, p.Format>.Bits, (outs FPR:$rd), (ins FPR:$rs1, FPR:$rs2, FPR:$rs3),
         stem # "." # p.Letter # "\t$rd, $rs1, $rs2, $rs3">;

// The rules for the condition `holds`, where `flag` is 1 if it does, and for its inverse.
multiclass Tests<ValueType type, CondCode holds, CondCode fails, dag flag> {
  foreach result = [i32, i64] in {
    def : Pat<(result (setcc type:$a, type:$b, holds)), flag>;
    def : Pat<(result (setcc type:$a, type:$b, fails)), (opposite flag)>;
  }
  def : Pat<(br_cc type:$a, type:$b, holds, bb:$yes, bb:$no), (BRANCH_IF flag, bb:$yes, bb:$no)>;
  def : Pat<(br_cc type:$a, type:$b, fails, bb:$yes, bb:$no), (BRANCH_IF flag, bb:$no, bb:$yes)>;
  foreach chosen = [i32, i64, f32, f64] in {
    defvar select = !if(chosen.isFP, SELECT_IF_FPR, SELECT_IF_GPR);
    def : Pat<(select_cc type:$a, type:$b, chosen:$yes, chosen:$no, holds), (select $no, $yes, flag)>;
    def : Pat<(select_cc type:$a, type:$b, chosen:$yes, chosen:$no, fails), (select $yes, $no, flag)>;
  }
}

foreach p = [SinglePrecision, DoublePrecision] in {
  defvar type = p.Type;

  foreach funct5 = 0...3 in {
    defvar stem = ["fadd", "fsub", "fmul", "fdiv"][funct5];
    defvar name = !toupper(stem) # p.Suffix;
    def name : FloatBinaryOp<stem, p, funct5, Dynamic>;
    def : Pat<(!cast<SDNode>(stem) type:$a, type:$b), (Inst<name>.It $a, $b)>;
  }
  def FSQRT # p.Suffix : FloatUnaryOp<"fsqrt." # p.Letter, FloatOp<p, 0x0B, Dynamic>, FPR, FPR>;
  def : Pat<(fsqrt type:$a), (Inst<"FSQRT" # p.Suffix>.It $a)>;

  def FSGNJ # p.Suffix : FloatBinaryOp<"fsgnj", p, 0x04, 0>;
  def FSGNJN # p.Suffix : FloatBinaryOp<"fsgnjn", p, 0x04, 1>;
  def FSGNJX # p.Suffix : FloatBinaryOp<"fsgnjx", p, 0x04, 2>;
  def : Pat<(fcopysign type:$a, type:$b), (Inst<"FSGNJ" # p.Suffix>.It $a, $b)>;
  def : Pat<(fneg type:$a), (Inst<"FSGNJN" # p.Suffix>.It $a, $a)>;
  def : Pat<(fabs type:$a), (Inst<"FSGNJX" # p.Suffix>.It $a, $a)>;

  def FMADD # p.Suffix : Fused<"fmadd", p, 0x43>;
  def FMSUB # p.Suffix : Fused<"fmsub", p, 0x47>;
  def FNMSUB # p.Suffix : Fused<"fnmsub", p, 0x4B>;
  def : Pat<(fma type:$a, type:$b, type:$c), (Inst<"FMADD" # p.Suffix>.It $a, $b, $c)>;
  def : Pat<(fma type:$a, type:$b, (fneg type:$c)), (Inst<"FMSUB" # p.Suffix>.It $a, $b, $c)>;
  def : Pat<(fma (fneg type:$a), type:$b, type:$c), (Inst<"FNMSUB" # p.Suffix>.It $a, $b, $c)>;

  // In the order of `rs2`.
  foreach kind = 0...3 in {
    defvar letters = ["w", "wu", "l", "lu"][kind];
    defvar integer = !if(!lt(kind, 2), i32, i64);
    defvar sign = ["si", "ui"][!and(kind, 1)];
    defvar isExact = !lt(integer.Size, type.Size);
    defvar to = "FCVT_" # !toupper(letters) # p.Suffix;
    defvar from = "FCVT" # p.Suffix # "_" # !toupper(letters);
    def to : FloatUnaryOp<"fcvt." # letters # "." # p.Letter, FloatOp<p, 0x18, TowardsZero, kind>,
                          GPR, FPR, ", rtz">;
    def from : FloatUnaryOp<"fcvt." # p.Letter # "." # letters,
                            FloatOp<p, 0x1A, !if(isExact, ToNearest, Dynamic), kind>, FPR, GPR>;
    def : Pat<(integer (!cast<SDNode>("fpto" # sign) type:$a)), (Inst<to>.It $a)>;
    def : Pat<(type (!cast<SDNode>(sign # "tofp") integer:$a)), (Inst<from>.It $a)>;
  }

  defvar size = !if(!eq(type, f32), "w", "d");
  defvar integer = !if(!eq(type, f32), i32, i64);
  def TO_BITS # p.Suffix : FloatUnaryOp<"fmv.x." # size, FloatOp<p, 0x1C, 0>, GPR, FPR>;
  def FROM_BITS # p.Suffix : FloatUnaryOp<"fmv." # size # ".x", FloatOp<p, 0x1E, 0>, FPR, GPR>;
  def : Pat<(integer (bitcast type:$a)), (Inst<"TO_BITS" # p.Suffix>.It $a)>;
  def : Pat<(type (bitcast integer:$a)), (Inst<"FROM_BITS" # p.Suffix>.It $a)>;
  // Lowering leaves no other constant.
  def : Pat<(type fpimm), (Inst<"FROM_BITS" # p.Suffix>.It (i64 ZERO))>;

  def FLE # p.Suffix : FloatBinaryOp<"fle", p, 0x14, 0, GPR>;
  def FLT # p.Suffix : FloatBinaryOp<"flt", p, 0x14, 1, GPR>;
  def FEQ # p.Suffix : FloatBinaryOp<"feq", p, 0x14, 2, GPR>;
  defvar at_most = Inst<"FLE" # p.Suffix>.It;
  defvar less = Inst<"FLT" # p.Suffix>.It;
  defvar equal = Inst<"FEQ" # p.Suffix>.It;
  defm : Tests<type, IF_FOEQ, IF_FUNE, (equal $a, $b)>;
  defm : Tests<type, IF_FOLT, IF_FUGE, (less $a, $b)>;
  defm : Tests<type, IF_FOLE, IF_FUGT, (at_most $a, $b)>;
  defm : Tests<type, IF_FOGT, IF_FULE, (less $b, $a)>;
  defm : Tests<type, IF_FOGE, IF_FULT, (at_most $b, $a)>;
  defm : Tests<type, IF_FONE, IF_FUEQ, (OR (less $a, $b), (less $b, $a))>;
  defm : Tests<type, IF_FORD, IF_FUNO, (AND (equal $a, $a), (equal $b, $b))>;
}

def FCVT_S_D : FloatUnaryOp<"fcvt.s.d", FloatOp<SinglePrecision, 0x08, Dynamic, 1>, FPR, FPR>;
def FCVT_D_S : FloatUnaryOp<"fcvt.d.s", FloatOp<DoublePrecision, 0x08, ToNearest>, FPR, FPR>;
def : Pat<(f32 (fpround f64:$a)), (FCVT_S_D $a)>;
def : Pat<(f64 (fpextend f32:$a)), (FCVT_D_S $a)>;

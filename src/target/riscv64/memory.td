// Loads, stores and addresses.

def addr : ComplexPattern<i64, 2, "address", [], [], 0>;
// A symbol plus a constant, if nothing else needs the symbol's address.
def near : ComplexPattern<i64, 1, "near", [add], [], 8>;
// The same, if nothing else needs the sum either.
def only_near : ComplexPattern<i64, 1, "only near", [], [], 8>;
// A slot plus a constant.
def in_frame : ComplexPattern<i64, 2, "in frame", [add, slot], [], 8>;

//-- Instructions ----------------------------------------------------------------------------------

def WordOffset : Immediate<0, 124, [[5, 3, 10], [2, 2, 6], [6, 6, 5]]>;
def DoubleOffset : Immediate<0, 248, [[5, 3, 10], [7, 6, 5]]>;

class ShortLoads<int opcode, Field result, Immediate offset, Immediate stackOffset> {
  list<Short> Forms = [Short<opcode, Popular<2>, Popular<7>, Ignored, offset>,
                       Short<!or(opcode, 2), result, Only<SP>, Ignored, stackOffset>];
}
class DoubleLoads<int opcode, Field result>
    : ShortLoads<opcode, result, DoubleOffset, Immediate<0, 504, [[5, 5, 12], [4, 3, 5], [8, 6, 2]]>>;
def WordLoads
    : ShortLoads<0x4000, NotZero<7>, WordOffset, Immediate<0, 252, [[5, 5, 12], [4, 2, 4], [7, 6, 2]]>>;

class ShortStores<int opcode, Immediate offset, Immediate stackOffset> {
  list<Short> Forms = [Short<opcode, Ignored, Popular<7>, Popular<2>, offset>,
                       Short<!or(opcode, 2), Ignored, Only<SP>, Any<2>, stackOffset>];
}
class DoubleStores<int opcode>
    : ShortStores<opcode, DoubleOffset, Immediate<0, 504, [[5, 3, 10], [8, 6, 7]]>>;
def WordStores : ShortStores<0xC000, WordOffset, Immediate<0, 252, [[5, 2, 9], [7, 6, 7]]>>;

// Each has a second form, which reaches a symbol.
multiclass Load<int major, int funct3, RegisterClass bank, list<Short> shorts = []> {
  defvar start = !tolower(NAME) # "\t$rd, ";
  defvar isGeneral = !eq(bank, GPR);
  let mayLoad = true in {
    def "" : RV<Op<major, funct3>.Bits, (outs bank:$rd), (ins mem:$address), start # "$address",
                TypeI, shorts>;
    def _NEAR : Relative<Op<major, funct3>.Bits, (outs bank:$rd), (ins relative:$imm),
                         start # "%pcrel_lo(1b)" # !if(isGeneral, "($rd)", "(t6)"), isGeneral>;
  }
}

multiclass Store<int major, int funct3, RegisterClass bank, list<Short> shorts = []> {
  defvar start = !tolower(NAME) # "\t$rs2, ";
  let mayStore = true in {
    def "" : RV<Op<major, funct3>.Bits, (outs), (ins bank:$rs2, mem:$address), start # "$address",
                TypeS, shorts>;
    def _NEAR : Relative<Op<major, funct3>.Bits, (outs), (ins bank:$rs2, relative:$imm),
                         start # "%pcrel_lo(1b)(t6)", false>;
  }
}

defm LB : Load<0x03, 0, GPR>;
defm LH : Load<0x03, 1, GPR>;
defm LW : Load<0x03, 2, GPR, WordLoads.Forms>;
defm LD : Load<0x03, 3, GPR, DoubleLoads<0x6000, NotZero<7>>.Forms>;
defm LBU : Load<0x03, 4, GPR>;
defm LHU : Load<0x03, 5, GPR>;
defm LWU : Load<0x03, 6, GPR>;
defm FLW : Load<0x07, 2, FPR>;
defm FLD : Load<0x07, 3, FPR, DoubleLoads<0x2000, Any<7>>.Forms>;

defm SB : Store<0x23, 0, GPR>;
defm SH : Store<0x23, 1, GPR>;
defm SW : Store<0x23, 2, GPR, WordStores.Forms>;
defm SD : Store<0x23, 3, GPR, DoubleStores<0xE000>.Forms>;
defm FSW : Store<0x27, 2, FPR>;
defm FSD : Store<0x27, 3, FPR, DoubleStores<0xA000>.Forms>;

def ADDRESS : Relative<0x13, (outs GPR:$rd), (ins relative:$imm), "addi\t$rd, $rd, %pcrel_lo(1b)",
                       true>;
// Becomes `addi`, or more in a large frame.
def FRAME_ADDRESS : Pseudo<(outs GPR:$rd), (ins mem:$address)>;

//-- Rules -----------------------------------------------------------------------------------------

def : Pat<(i64 symbol:$s), (ADDRESS symbol:$s)>;
def : Pat<(i64 near:$s), (ADDRESS near:$s)>;
def : Pat<(i64 in_frame:$place), (FRAME_ADDRESS in_frame:$place)>;
def : Pat<(thread_pointer), (MV (i64 TP))>;
let AddedComplexity = 1 in
def : Pat<(add i64:$a, (thread_pointer)), (ADD $a, (i64 TP))>;

multiclass Loads<ValueType type, SDPatternOperator op, string name> {
  def : Pat<(type (op addr:$a)), (Inst<name>.It addr:$a)>;
  def : Pat<(type (op only_near:$a)), (Inst<name # "_NEAR">.It only_near:$a)>;
}

multiclass Stores<ComplexPattern value, SDPatternOperator op, string name> {
  def : Pat<(op value:$v, addr:$a), (Inst<name>.It value:$v, addr:$a)>;
  def : Pat<(op value:$v, only_near:$a), (Inst<name # "_NEAR">.It value:$v, only_near:$a)>;
}

defm : Loads<i32, load, "LW">;
defm : Loads<i64, load, "LD">;
defm : Loads<i64, sextload32, "LW">;
defm : Loads<i64, zextload32, "LWU">;
defm : Stores<low, store, "SW">;
defm : Stores<Double.Source, store, "SD">;
defm : Stores<Double.Source, truncstore32, "SW">;

foreach size = [8, 16] in {
  defvar letter = !if(!eq(size, 8), "B", "H");
  defvar unsigned = !cast<PatFrag>("zextload" # size);
  foreach type = [i32, i64] in {
    defm : Loads<type, !cast<PatFrag>("sextload" # size), "L" # letter>;
    defm : Loads<type, unsigned, "L" # letter # "U">;
  }
  // What is left of a narrow load that is compared with its sign.
  defvar unused = !sub(32, size);
  def : Pat<(i32 (sra (shl (unsigned addr:$a), unused), unused)), (Inst<"L" # letter>.It addr:$a)>;
  foreach value = [low, Double.Source] in
    defm : Stores<value, !cast<PatFrag>("truncstore" # size), "S" # letter>;
}

foreach type = [f32, f64] in {
  defvar letter = !if(!eq(type, f32), "W", "D");
  defm : Loads<type, load, "FL" # letter>;
  def : Pat<(store type:$v, addr:$a), (Inst<"FS" # letter>.It $v, addr:$a)>;
  def : Pat<(store type:$v, only_near:$a), (Inst<"FS" # letter # "_NEAR">.It $v, only_near:$a)>;
}

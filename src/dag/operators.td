// The operators of the selection DAG, for targets' patterns. `Op` says what each one means.

include "machine/machine.td"

class Signature<int results, int operands, list<SDTypeConstraint> constraints = []>
    : SDTypeProfile<results, operands, constraints>;

defvar Commutes = [SDNPCommutative];
defvar Reads = [SDNPHasChain, SDNPMayLoad];
defvar Writes = [SDNPHasChain, SDNPMayStore];
defvar Acts = [SDNPHasChain];

//-- Leaves ----------------------------------------------------------------------------------------

def Address : Signature<1, 0, [SDTCisPtrTy<0>]>;
def symbol : SDNode<"Symbol", Address>;
def slot : SDNode<"Slot", Address>;
def thread_pointer : SDNode<"ThreadPointer", Address>;
def table : SDNode<"Table", Signature<1, 0, [SDTCisVT<0, OtherVT>]>>;

// In the order of `Condition`.
foreach name = ["EQ", "NE", "SLT", "SLE", "SGT", "SGE", "ULT", "ULE", "UGT", "UGE",
                "FOEQ", "FONE", "FOLT", "FOLE", "FOGT", "FOGE", "FORD",
                "FUEQ", "FUNE", "FULT", "FULE", "FUGT", "FUGE", "FUNO"] in
  def "IF_" # name : CondCode;
// Any of them.
def condition : SDNode<"Condition", Signature<1, 0, [SDTCisVT<0, OtherVT>]>>;

//-- Arithmetic ------------------------------------------------------------------------------------

def IntUnary : Signature<1, 1, [SDTCisInt<0>, SDTCisSameAs<0, 1>]>;
def IntBinary : Signature<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>;
def IntTernary
    : Signature<1, 3, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>;
def FloatUnary : Signature<1, 1, [SDTCisFP<0>, SDTCisSameAs<0, 1>]>;
def FloatBinary : Signature<1, 2, [SDTCisFP<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>;

// Defines `add` for "Add", and so on.
multiclass Operators<list<string> names, Signature signature, list<SDNodeProperty> properties = []> {
  foreach name = names in
    def NAME # !tolower(name) : SDNode<name, signature, properties>;
}

defm "" : Operators<["Add", "Mul", "MulHiS", "MulHiU", "And", "Or", "Xor", "SMin", "SMax", "UMin",
                     "UMax", "SAddSat", "UAddSat", "UAverage"], IntBinary, Commutes>;
defm "" : Operators<["Sub", "SDiv", "UDiv", "SRem", "URem", "Shl", "Srl", "Sra", "Rotl", "Rotr",
                     "SSubSat", "USubSat"], IntBinary>;
defm "" : Operators<["Fshl", "Fshr"], IntTernary>;
defm "" : Operators<["Ctlz", "Cttz", "CtlzNonZero", "CttzNonZero", "Ctpop", "Bswap", "Abs"],
                    IntUnary>;
defm "" : Operators<["FAdd", "FMul"], FloatBinary, Commutes>;
defm "" : Operators<["FSub", "FDiv", "FCopySign"], FloatBinary>;
defm "" : Operators<["FNeg", "FAbs", "FSqrt"], FloatUnary>;
def fma
    : SDNode<"Fma", Signature<1, 3, [SDTCisFP<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisSameAs<0, 3>]>>;

def not : PatFrag<(ops node:$value), (xor node:$value, -1)>;
def neg : PatFrag<(ops node:$value), (sub 0, node:$value)>;

//-- Conversions -----------------------------------------------------------------------------------

def IntWiden : Signature<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<1, 0>]>;
def sext : SDNode<"SignExtend", IntWiden>;
def zext : SDNode<"ZeroExtend", IntWiden>;
def anyext : SDNode<"AnyExtend", IntWiden>;
def trunc
    : SDNode<"Truncate", Signature<1, 1, [SDTCisInt<0>, SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>]>>;
defm "" : Operators<["Bitcast"], Signature<1, 1, [SDTCisSameSizeAs<0, 1>]>>;
defm "" : Operators<["FpExtend", "FpRound"], Signature<1, 1, [SDTCisFP<0>, SDTCisFP<1>]>>;
defm "" : Operators<["FpToSi", "FpToUi"], Signature<1, 1, [SDTCisInt<0>, SDTCisFP<1>]>>;
defm "" : Operators<["SiToFp", "UiToFp"], Signature<1, 1, [SDTCisFP<0>, SDTCisInt<1>]>>;

//-- Comparisons and control -----------------------------------------------------------------------

// (setcc a, b, condition)
def setcc : SDNode<"SetCC", Signature<1, 3, [SDTCisInt<0>, SDTCisSameAs<1, 2>, SDTCisVT<3, OtherVT>]>>;
// (select_cc a, b, if_true, if_false, condition)
def select_cc : SDNode<"SelectCC", Signature<1, 5, [SDTCisSameAs<1, 2>, SDTCisSameAs<0, 3>,
                                                    SDTCisSameAs<0, 4>, SDTCisVT<5, OtherVT>]>>;
// (br_cc a, b, condition, taken, otherwise)
def br_cc : SDNode<"BrCC", Signature<0, 5, [SDTCisSameAs<0, 1>, SDTCisVT<2, OtherVT>,
                                            SDTCisVT<3, OtherVT>, SDTCisVT<4, OtherVT>]>, Acts>;
// (br_table address, table)
def br_table : SDNode<"BrTable", Signature<0, 2, [SDTCisInt<0>, SDTCisVT<1, OtherVT>]>, Acts>;
defm "" : Operators<["Trap", "DebugTrap", "Fence"], Signature<0, 0>, Acts>;

//-- Memory ----------------------------------------------------------------------------------------

def LoadsAny : Signature<1, 1, [SDTCisPtrTy<1>]>;
def LoadsInt : Signature<1, 1, [SDTCisInt<0>, SDTCisPtrTy<1>]>;
// (store value, address)
def StoresAny : Signature<0, 2, [SDTCisPtrTy<1>]>;
def StoresInt : Signature<0, 2, [SDTCisInt<0>, SDTCisPtrTy<1>]>;

defm "" : Operators<["Load"], LoadsAny, Reads>;
defm "" : Operators<["ZextLoad", "SextLoad", "AtomicLoad"], LoadsInt, Reads>;
defm "" : Operators<["Store"], StoresAny, Writes>;
defm "" : Operators<["TruncStore", "AtomicStore"], StoresInt, Writes>;

// (atomic_rmw value, address, operation), where the operation is one of those below.
def atomic_rmw : SDNode<"AtomicRmw", Signature<1, 3, [SDTCisInt<0>, SDTCisSameAs<0, 1>,
                                                      SDTCisPtrTy<2>, SDTCisVT<3, i32>]>, Acts>;
// In the order of `Update`.
defvar Exchange = 0;
defvar FetchAdd = 1;
defvar FetchAnd = 2;
defvar FetchOr = 3;
defvar FetchXor = 4;
defvar FetchNand = 5;
defvar FetchSMin = 6;
defvar FetchSMax = 7;
defvar FetchUMin = 8;
defvar FetchUMax = 9;
defvar FetchFAdd = 10;
// (atomic_cmpxchg expected, new, address)
def atomic_cmpxchg : SDNode<"AtomicCmpXchg", Signature<1, 3, [SDTCisInt<0>, SDTCisSameAs<0, 1>,
                                                              SDTCisSameAs<0, 2>, SDTCisPtrTy<3>]>, Acts>;

// The same, where memory holds `width` bits.
foreach width = [8, 16, 32] in {
  defvar test = "accesses " # width;
  def zextload#width : PatFrag<(ops node:$address), (zextload node:$address), test>;
  def sextload#width : PatFrag<(ops node:$address), (sextload node:$address), test>;
  def truncstore#width
      : PatFrag<(ops node:$value, node:$address), (truncstore node:$value, node:$address), test>;
}

//-- The stack -------------------------------------------------------------------------------------

def dynamic_alloca : SDNode<"DynamicAlloca", Signature<1, 1, [SDTCisPtrTy<0>, SDTCisPtrTy<1>]>, Acts>;
def stack_save : SDNode<"StackSave", Address, Acts>;
def stack_restore : SDNode<"StackRestore", Signature<0, 1, [SDTCisPtrTy<0>]>, Acts>;
def stack_guard : SDNode<"StackGuard", Address, Acts>;
def check_guard : SDNode<"CheckGuard", Signature<0, 2, [SDTCisPtrTy<0>, SDTCisPtrTy<1>]>, Acts>;

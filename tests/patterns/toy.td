// A small machine on our own prelude. Tests add their patterns to it.

def : PointerType<i32>;

def Binary : SDTypeProfile<1, 2, [SDTCisInt<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>;
def add : SDNode<"add", Binary, [SDNPCommutative, SDNPAssociative]>;
def mul : SDNode<"mul", Binary, [SDNPCommutative]>;
def sub : SDNode<"sub", Binary>;
def neg : SDNode<"neg", SDTypeProfile<1, 1, [SDTCisSameAs<0, 1>]>>;
def sext : SDNode<"sext", SDTypeProfile<1, 1, [SDTCisInt<0>, SDTCisOpSmallerThanOp<1, 0>]>>;
def shl : SDNode<"shl", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisInt<2>]>>;
def load : SDNode<"load", SDTypeProfile<1, 1, [SDTCisPtrTy<1>]>, [SDNPHasChain, SDNPMayLoad]>;
def store : SDNode<"store", SDTypeProfile<0, 2, [SDTCisPtrTy<1>]>, [SDNPHasChain, SDNPMayStore]>;
def branch : SDNode<"branch", SDTypeProfile<0, 4, [SDTCisSameAs<1, 2>]>, [SDNPHasChain]>;
def equal : CondCode;
def less : CondCode;

foreach number = 0...3 in
  def R#number : Register<"r"#number>;
def COUNT : Register<"count">;
def GPR : RegisterClass<[i32], (sequence "R%u", 0, 3)>;
def Byte : RegisterClass<[i8], (add COUNT)>;

def number : Operand<i32>;
def label : Operand<OtherVT>;
def memory : Operand<iPTR> {
  let MIOperandInfo = (ops GPR, number);
}
def address : ComplexPattern<iPTR, 2, "base_and_offset">;
def small : ImmLeaf<i32, "is_small">;

class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}
def ONE : Inst<(outs GPR:$d), (ins GPR:$a)>;
def TWO : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b)>;
def ANY : Inst<(outs unknown:$d), (ins variable_ops)>;

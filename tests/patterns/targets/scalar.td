// Fragments, transforms, complex patterns, default operands, fixed registers and variants.

include "base.td"

def FLAGS : Reg<"flags">;
def COUNT : Reg<"count">;
def low : SubRegIndex<32>;
let SubRegIndices = [low], SubRegs = [R0] in
def X0 : Reg<"x0">;

def GPR : Class<[i32], (sequence "R%u", 0, 7)>;
def Even : Class<[i32], (decimate (rotl GPR, 2), 2)>;
def Wide : Class<[i64], (add X0)>;
def Byte : Class<[i8], (add COUNT)>;
def Status : Class<[i32], (add FLAGS)>;
def FPR : Class<[f32, f64], (sequence "F%u", 7, 0)>;

def address : ComplexPattern<iPTR, 2, "selectAddress">;
def sum : ComplexPattern<i32, 2, "selectSum", [add, or, frameindex], [], 11>;
def shifted : ComplexPattern<i32, 2, "selectShifted">;
def memory : Operand<iPTR> {
  let MIOperandInfo = (ops GPR, i32imm);
}
def always : OperandWithDefaultOps<i32, (ops (i32 14))>;
def guard : PredicateOperand<OtherVT, (ops i32imm, Status), (ops (i32 0), (i32 zero_reg))>;
def target : Operand<OtherVT>;

def negate : SDNodeXForm<imm, [{ return negate(N); }]>;
def small : Operand<i32>, ImmLeaf<i32, [{ return isInt<8>(Imm); }]>;
def negative : PatLeaf<(i32 imm), [{ return isNegative(N); }], negate>;
def clean : PatLeaf<(i32 GPR:$value), [{ return isClean(N); }]>;
def disjoint : PatFrag<(ops node:$a, node:$b), (or $a, $b), [{ return isDisjoint(N); }]>;
def plus : PatFrags<(ops node:$a, node:$b), [(add $a, $b), (disjoint $a, $b)]>;
def square : PatFrag<(ops node:$x), (mul $x, $x)>;
let PredicateCodeUsesOperands = true in
def fused : PatFrag<(ops node:$x, node:$y, node:$z), (add (shl $x, $y), $z), [{ return fits(); }]>;

def compare : SDNode<"Small::CMP", SDTypeProfile<1, 2, [SDTCisVT<0, i32>, SDTCisSameAs<1, 2>]>>;
def divide : SDNode<"Small::DIV", SDTypeProfile<2, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>,
                                                        SDTCisSameAs<0, 3>, SDTCisInt<0>]>>;

multiclass Binary<SDPatternOperator op, SDPatternOperator folded = op> {
  def rr : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, guard:$g), [(set GPR:$d, (op GPR:$a, GPR:$b))]>;
  def ri : Inst<(outs GPR:$d), (ins GPR:$a, small:$b), [(set i32:$d, (op i32:$a, small:$b))]>;
  def rm : Inst<(outs GPR:$d), (ins GPR:$a, memory:$m),
                [(set GPR:$d, (folded GPR:$a, (load address:$m)))]>;
  def mr : Inst<(outs), (ins memory:$m, GPR:$a),
                [(store (folded (load address:$m), GPR:$a), address:$m)]>;
}
defm ADD : Binary<plus>;
defm SUB : Binary<sub>;
defm AND : Binary<and>;
defm XOR : Binary<xor, null_frag>;

def CONST : Inst<(outs GPR:$d), (ins i32imm:$v), [(set GPR:$d, imm:$v)]>;
let AddedComplexity = 4 in
def ZERO : Inst<(outs GPR:$d), (ins), [(set GPR:$d, 0)]>;
def LEA : Inst<(outs GPR:$d), (ins memory:$m), [(set GPR:$d, sum:$m)]>;
def LOAD : Inst<(outs GPR:$d), (ins memory:$m), [(set GPR:$d, (load address:$m))]>;
def LOADB : Inst<(outs GPR:$d), (ins memory:$m), [(set GPR:$d, (zextloadi8 address:$m))]>;
def STOREB : Inst<(outs), (ins GPR:$v, memory:$m), [(truncstorei8 GPR:$v, address:$m)]>;
def EXTEND : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (sext_inreg GPR:$a, i8))]>;
def SHIFT : Inst<(outs GPR:$d), (ins GPR:$a), [(set GPR:$d, (shl GPR:$a, COUNT))]>;
let Defs = [FLAGS] in
def CMP : Inst<(outs), (ins GPR:$a, GPR:$b), [(set FLAGS, (compare GPR:$a, GPR:$b))]>;
def DIV : Inst<(outs GPR:$r, GPR:$q), (ins GPR:$a, GPR:$b),
               [(set GPR:$q, GPR:$r, (divide GPR:$a, GPR:$b))]>;
def BEQ : Inst<(outs), (ins GPR:$a, GPR:$b, target:$to),
               [(brcond (i32 (seteq GPR:$a, GPR:$b)), bb:$to)]>;
def THREE : Inst<(outs GPR:$d), (ins GPR:$a, always:$skipped, GPR:$b, GPR:$c, always:$when)>;
def FUSED : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c),
                 [(set GPR:$d, (fused GPR:$a, GPR:$b, GPR:$c))]>;
def WIDEN : Inst<(outs FPR:$d), (ins FPR:$a), [(set f64:$d, (fpextend f32:$a))]>;

def twice : OutPatFrag<(ops node:$x), (ADDrr $x, $x)>;

def : Pat<(add GPR:$a, negative:$b), (SUBri $a, negative:$b)>;
def : Pat<(sub GPR:$a, imm:$b), (ADDri $a, (negate imm:$b))>;
def : Pat<(shl GPR:$a, (i32 2)), (twice (twice $a))>;
def : Pat<(square GPR:$a), (THREE $a, $a, (ZERO), 3)>;
def : Pat<(and clean:$a, 255), (i32 GPR:$a)>;
def : Pat<(fused GPR:$a, (i32 imm:$b), GPR:$c), (THREE $a, (CONST imm:$b), $c)>;
def : Pat<(xor (shifted GPR:$a, i32imm:$b), -1), (ADDri $a, $b)>;
def : Pat<(add (add (mul GPR:$a, GPR:$b), (ctpop GPR:$c)), small:$d),
          (ADDri (THREE $a, $b, $c), small:$d)>;
let Predicates = [Fast] in {
  def : Pat<(or (and GPR:$a, GPR:$m), (and GPR:$b, (not GPR:$m))), (THREE $a, $b, $m)>;
  def : Pat<(add GPR:$a, (mul GPR:$b, GPR:$c)), (THREE $a, $b, $c)>;
  def : Pat<(add (mul GPR:$b, GPR:$c), GPR:$a), (THREE $b, $c, $a)>;
}
// Repeats: the first is dropped, and the second is not, since the other loads come between.
def : Pat<(sub i32:$x, i32:$y), (SUBrr $x, $y)>;
def : Pat<(i32 (load address:$again)), (LOAD address:$again)>;
def : Pat<(i32 (trunc Wide:$a)), (EXTRACT_SUBREG $a, low)>;
def : Pat<(i64 (anyext GPR:$a)), (INSERT_SUBREG (IMPLICIT_DEF), $a, low)>;
def : Pat<(i64 (zext GPR:$a)), (REG_SEQUENCE Wide, (ANDrr $a, $a), low)>;
def : Pat<(f32 (bitconvert GPR:$a)), (COPY_TO_REGCLASS $a, FPR)>;
def : Pat<(i32 (load (add GPR:$base, 4))), (LOAD GPR:$base, 4)>;
def : Pat<(ctlz GPR:$a), (THREE $a, R1, undef_tied_input)>;

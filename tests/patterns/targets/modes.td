// Types that depend on the hardware mode.

include "base.td"

def Is64 : Predicate<"is64()">;
def Is16 : Predicate<"is16()">;
def Large : HwMode<[Is64]>;
def Tiny : HwMode<[Is16]>;

def Word : ValueTypeByHwMode<[DefaultMode, Large, Tiny], [i32, i64, i16]>;
def Real : ValueTypeByHwMode<[DefaultMode, Large], [f32, f64]>;

def GPR : Class<[Word], (sequence "R%u", 0, 7)>;
def FPR : Class<[Real], (sequence "F%u", 0, 7)>;
def offset : Operand<Word>, ImmLeaf<Word, [{ return isInt<12>(Imm); }]>;

def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, offset:$b), [(set GPR:$d, (add GPR:$a, offset:$b))]>;
def FNEG : Inst<(outs FPR:$d), (ins FPR:$a), [(set FPR:$d, (fneg FPR:$a))]>;
def ROUND : Inst<(outs GPR:$d), (ins FPR:$a), [(set GPR:$d, (fp_to_sint FPR:$a))]>;
def LOAD : Inst<(outs GPR:$d), (ins GPR:$p), [(set GPR:$d, (load GPR:$p))]>;

def : Pat<(sext_inreg GPR:$a, i32), (ADDI $a, 0)>;
def : Pat<(sext_inreg GPR:$a, i16), (ADDI $a, 1)>;
def : Pat<(i64 (shl GPR:$a, (i64 1))), (ADD $a, $a)>;
def : Pat<(add GPR:$a, (load GPR:$p)), (ADD $a, (LOAD $p))>;

// Each kind of type constraint, intrinsics, and casts that convert nothing.

include "base.td"

def Q0 : Reg<"q0">;
def S0 : Reg<"s0">;
def GPR : Class<[i32, i64], (sequence "R%u", 0, 7)>;
def FPR : Class<[f32], (trunc (sequence "F%u", 0, 7), 4)>;
def Half : Class<[v2i32, v4i16, v2f32], (shl (sequence "F%u", 0, 7), 4)>;
def Full : Class<[v8i16, v4i32, v2i64, v4f32], (add Q0)>;
def Scalable : Class<[nxv4i32, nxv2i64], (add S0)>;

class Node<string name, int operands, list<SDTypeConstraint> constraints>
    : SDNode<"Small::"#name, SDTypeProfile<1, operands, constraints>>;

def lane : Node<"LANE", 1, [SDTCisEltOfVec<0, 1>]>;
def upper : Node<"UPPER", 1, [SDTCisSubVecOfVec<0, 1>]>;
def narrow : Node<"NARROW", 1, [SDTCisInt<1>, SDTCisOpSmallerThanOp<0, 1>, SDTCisSameSizeAs<0, 1>]>;
def convert : Node<"CONVERT", 1, [SDTCisFP<0>, SDTCisInt<1>, SDTCisSameNumEltsAs<0, 1>]>;
def mask : Node<"MASK", 1, [SDTCVecEltisVT<0, i16>, SDTCisVec<1>, SDTCisSameSizeAs<0, 1>]>;

let TargetPrefix = "small" in {
  def int_small_blend : Intrinsic<[llvm_anyvector_ty], [LLVMMatchType<0>, LLVMMatchType<0>],
                                  [IntrNoMem, Commutative]>;
  def int_small_gather : Intrinsic<[llvm_v4i32_ty], [llvm_ptr_ty], [IntrReadMem]>;
  def int_small_flush : Intrinsic<[], [llvm_anyint_ty]>;
}

def UNARY : Inst<(outs Full:$d), (ins Full:$a)>;
def BINARY : Inst<(outs Full:$d), (ins Full:$a, Full:$b)>;
def LOAD : Inst<(outs Full:$d), (ins GPR:$p), [(set v4i32:$d, (load i64:$p))]>;
def LANE : Inst<(outs FPR:$d), (ins Full:$a), [(set FPR:$d, (lane Full:$a))]>;
def UPPER : Inst<(outs Half:$d), (ins Full:$a), [(set Half:$d, (upper v8i16:$a))]>;
def GATHER : Inst<(outs Full:$d), (ins GPR:$p), [(set Full:$d, (int_small_gather i64:$p))]>;
def FLUSH : Inst<(outs), (ins GPR:$a), [(int_small_flush i32:$a)]>;
def CLEAR : Inst<(outs Scalable:$d), (ins), [(set nxv4i32:$d, immAllZerosV)]>;

def : Pat<(v4i32 (narrow Full:$a)), (UNARY $a)>;
def : Pat<(v4f32 (convert Full:$a)), (UNARY $a)>;
def : Pat<(mask v2i64:$a), (UNARY (UNARY (UNARY $a)))>;
def : Pat<(v2i64 immAllOnesV), (UNARY (v2i64 (IMPLICIT_DEF)))>;

foreach type = [v8i16, v4i32, v2i64] in {
  def : Pat<(type (and type:$a, (vnot type:$b))), (BINARY $a, $b)>;
  def : Pat<(type (add type:$a, (bitconvert (v4i32 (load i64:$p))))), (BINARY $a, (LOAD $p))>;
  def : Pat<(type (int_small_blend type:$a, (type (abs type:$b)))), (BINARY $a, $b)>;
  def : Pat<(v4f32 (bitconvert (type Full:$a))), (v4f32 Full:$a)>;
}
def : Pat<(any_fma v4f32:$a, (fneg v4f32:$b), v4f32:$c), (BINARY (BINARY $a, $b), $c)>;

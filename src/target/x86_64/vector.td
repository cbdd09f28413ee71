// Vectors of 128 bits, in SSE2. `vector/mod.rs` says how the rest is brought down to these.

defvar IntVectors = [v16i8, v8i16, v4i32, v2i64];

//-- Operators -------------------------------------------------------------------------------------

def VectorLeaf : Signature<1, 0, [SDTCisVec<0>]>;
// The last operand is a constant, or a count in the low half of a vector.
def VectorAndNumber : Signature<1, 2, [SDTCisVec<0>, SDTCisSameAs<0, 1>, SDTCisInt<2>]>;
def VectorsAndNumber
    : Signature<1, 3, [SDTCisVec<0>, SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>, SDTCisVT<3, i8>]>;

def extract_element : SDNode<"ExtractElement", Signature<1, 2, [SDTCisEltOfVec<0, 1>, SDTCisPtrTy<2>]>>;
def insert_element : SDNode<"InsertElement", Signature<1, 3, [SDTCisSameAs<0, 1>, SDTCisEltOfVec<2, 1>,
                                                              SDTCisPtrTy<3>]>>;
def lane_signs : SDNode<"LaneSigns", Signature<1, 1, [SDTCisVT<0, i32>, SDTCisVec<1>]>>;

defm "" : Operators<["AllZeros"], VectorLeaf>;
// A scalar in the first lane. The others are zero if it is an integer.
defm "" : Operators<["FirstLane"], Signature<1, 1, [SDTCisEltOfVec<1, 0>]>>;
// Each does what its instruction below does. The type is that of the lanes that it reads.
defm "" : Operators<["AndNot", "UnpackLow", "UnpackHigh", "PackSigned", "PackUnsigned", "MoveLow"],
                    IntBinary>;
defm "" : Operators<["MultiplyEven", "MultiplyPairs", "SumDifferences"], IntBinary, Commutes>;
defm "" : Operators<["LanesLeft", "LanesRight", "LanesRightSigned", "BytesLeft", "BytesRight",
                     "PickLongs", "PickLowWords", "PickHighWords"], VectorAndNumber>;
defm "" : Operators<["PickFromBoth"], VectorsAndNumber>;

// Only loads that are aligned can be part of another instruction.
def aligned_load : PatFrag<(ops node:$address), (load node:$address), "aligned">;

//-- Moves -----------------------------------------------------------------------------------------

def : Pat<(v2i64 (allzeros)), (ZERO_SSE)>;

foreach type = Vectors in {
  def : Pat<(type (load addr:$m)), (MOVUPSrm addr:$m)>;
  def : Pat<(store type:$a, addr:$m), (MOVUPSmr addr:$m, $a)>;
  foreach from = !filter(other, Vectors, !ne(other, type)) in
    def : Pat<(type (bitcast from:$a)), (AsSse<type> $a)>;
}

foreach p = Precisions in {
  defvar w = p.Integer;
  defvar floats = !if(!eq(p, Single), v4f32, v2f64);
  defvar ints = !if(!eq(p, Single), v4i32, v2i64);
  defvar S = "MOVS" # p.Name;
  def : Pat<(floats (firstlane p.Reg:$a)), (AsSse<floats> $a)>;
  def : Pat<(p.Type (extract_element floats:$a, 0)), (AsSse<p.Type, p.Reg> $a)>;

  def : Pat<(ints (firstlane w.Reg:$a)), (AsSse<ints> (Named<"MOV", w, "toSSE">.It $a))>;
  def : Pat<(ints (firstlane (w.Type (load addr:$m)))),
            (AsSse<ints> (!cast<Instruction>(S # "rm") addr:$m))>;
  def : Pat<(w.Type (extract_element ints:$a, 0)),
            (Named<"MOV", w, "fromSSE">.It (AsSse<p.Type, p.Reg> $a))>;
  def : Pat<(store (w.Type (extract_element ints:$a, 0)), addr:$m),
            (!cast<Instruction>(S # "mr") addr:$m, (AsSse<p.Type, p.Reg> $a))>;
}

let Prefix = 0x66, ImmBytes = 1 in {
  def PEXTRW : X86<0x0FC5, "dst", "a", (outs GR32:$dst), (ins VR128:$a, imm64:$imm),
                   "pextrw\t$imm, $a, $dst">;
  def PINSRW : X86<0x0FC4, "dst", "b", (outs VR128:$dst), (ins VR128:$a, GR32:$b, imm64:$imm),
                   "pinsrw\t$imm, $b, $dst">, Tied;
}

defvar word_lane = (i16 (extract_element v8i16:$a, imm:$imm));
def : Pat<word_lane, (As<Word> (PEXTRW $a, imm:$imm))>;
def : Pat<(i32 (zext word_lane)), (PEXTRW $a, imm:$imm)>;
def : Pat<(v8i16 (insert_element v8i16:$a, GR16:$b, imm:$imm)), (PINSRW $a, (As<Long> $b), imm:$imm)>;

class SignMask<int opcode, string mnemonic, ValueType type, int prefix>
    : X86<opcode, "dst", "a", (outs GR32:$dst), (ins VR128:$a), mnemonic # "\t$a, $dst",
          [(set GR32:$dst, (lane_signs (type VR128:$a)))]>, Prefixed<prefix>;

def PMOVMSKB : SignMask<0x0FD7, "pmovmskb", v16i8, 0x66>;
def MOVMSKPS : SignMask<0x0F50, "movmskps", v4i32, 0>;
def MOVMSKPD : SignMask<0x0F50, "movmskpd", v2i64, 0x66>;

//-- Operations on two vectors ---------------------------------------------------------------------

// The instructions called `mnemonic` in capitals, with `rr` and `rm`.
multiclass PackedForms<int opcode, string mnemonic, int prefix, bit commutes> {
  defvar text = mnemonic # "\t$b, $dst";
  def NAME # !toupper(mnemonic) # rr
      : X86<opcode, "dst", "b", (outs VR128:$dst), (ins VR128:$a, VR128:$b), text>,
        Prefixed<prefix>, Tied, Commutable<commutes>;
  let mayLoad = true in
  def NAME # !toupper(mnemonic) # rm
      : X86<opcode, "dst", "b", (outs VR128:$dst), (ins VR128:$a, mem:$b), text>, Prefixed<prefix>, Tied;
}

// Those, for `op` on each of `types`.
multiclass Packed<int opcode, string mnemonic, SDPatternOperator op, list<ValueType> types,
                  bit commutes = false, int prefix = 0x66> {
  defm NAME : PackedForms<opcode, mnemonic, prefix, commutes>;
  foreach type = types in {
    def : Pat<(type (op type:$a, type:$b)), (!cast<Instruction>(!toupper(mnemonic) # "rr") $a, $b)>;
    def : Pat<(type (op type:$a, (type (aligned_load addr:$b)))),
              (!cast<Instruction>(!toupper(mnemonic) # "rm") $a, addr:$b)>;
  }
}

def lanes_equal : PatFrag<(ops node:$a, node:$b), (setcc node:$a, node:$b, IF_EQ)>;
def lanes_greater : PatFrag<(ops node:$a, node:$b), (setcc node:$a, node:$b, IF_SGT)>;

defm "" : Packed<0x0FDB, "pand", and, IntVectors, true>;
defm "" : Packed<0x0FDF, "pandn", andnot, IntVectors>;
defm "" : Packed<0x0FEB, "por", or, IntVectors, true>;
defm "" : Packed<0x0FEF, "pxor", xor, IntVectors, true>;

foreach size = 0...3 in {
  defvar type = [IntVectors[size]];
  defvar suffix = ["b", "w", "d", "q"][size];
  defvar pair = ["bw", "wd", "dq", "qdq"][size];
  defm "" : Packed<[0x0FFC, 0x0FFD, 0x0FFE, 0x0FD4][size], "padd" # suffix, add, type, true>;
  defm "" : Packed<!add(0x0FF8, size), "psub" # suffix, sub, type>;
  defm "" : Packed<[0x0F60, 0x0F61, 0x0F62, 0x0F6C][size], "punpckl" # pair, unpacklow, type>;
  defm "" : Packed<[0x0F68, 0x0F69, 0x0F6A, 0x0F6D][size], "punpckh" # pair, unpackhigh, type>;
  if !lt(size, 3) then {
    defm "" : Packed<!add(0x0F74, size), "pcmpeq" # suffix, lanes_equal, type, true>;
    defm "" : Packed<!add(0x0F64, size), "pcmpgt" # suffix, lanes_greater, type>;
  }
  if !lt(size, 2) then {
    defm "" : Packed<!add(0x0FEC, size), "padds" # suffix, saddsat, type, true>;
    defm "" : Packed<!add(0x0FDC, size), "paddus" # suffix, uaddsat, type, true>;
    defm "" : Packed<!add(0x0FE8, size), "psubs" # suffix, ssubsat, type>;
    defm "" : Packed<!add(0x0FD8, size), "psubus" # suffix, usubsat, type>;
    defm "" : Packed<[0x0FE0, 0x0FE3][size], "pavg" # suffix, uaverage, type, true>;
  }
}

defm "" : Packed<0x0FDA, "pminub", umin, [v16i8], true>;
defm "" : Packed<0x0FDE, "pmaxub", umax, [v16i8], true>;
defm "" : Packed<0x0FEA, "pminsw", smin, [v8i16], true>;
defm "" : Packed<0x0FEE, "pmaxsw", smax, [v8i16], true>;
defm "" : Packed<0x0FD5, "pmullw", mul, [v8i16], true>;
defm "" : Packed<0x0FE5, "pmulhw", mulhis, [v8i16], true>;
defm "" : Packed<0x0FE4, "pmulhuw", mulhiu, [v8i16], true>;
defm "" : Packed<0x0FF4, "pmuludq", multiplyeven, [v4i32], true>;
defm "" : Packed<0x0FF5, "pmaddwd", multiplypairs, [v8i16], true>;
defm "" : Packed<0x0FF6, "psadbw", sumdifferences, [v16i8], true>;
defm "" : Packed<0x0F63, "packsswb", packsigned, [v8i16]>;
defm "" : Packed<0x0F6B, "packssdw", packsigned, [v4i32]>;
defm "" : Packed<0x0F67, "packuswb", packunsigned, [v8i16]>;

def MOVE_LOW : X86<0x0F10, "dst", "b", (outs VR128:$dst), (ins VR128:$a, VR128:$b), "movss\t$b, $dst",
                   [(set VR128:$dst, (v4i32 (movelow VR128:$a, VR128:$b)))]>, Prefixed<0xF3>, Tied;

//-- Shifts and shuffles ---------------------------------------------------------------------------

class ShiftByNumber<int opcode, int digit, string mnemonic, SDNode op, ValueType type>
    : X86<opcode, "", "dst", (outs VR128:$dst), (ins VR128:$a, imm8:$imm), mnemonic # "\t$imm, $dst",
          [(set VR128:$dst, (type (op VR128:$a, (i8 imm:$imm))))]>,
      Prefixed<0x66>, Slash<digit>, Immediate<Byte>, Tied;

multiclass PackedShift<int opcode, int digit, string stem, SDNode op, list<int> sizes> {
  foreach size = sizes in {
    defvar mnemonic = stem # ["b", "w", "d", "q"][size];
    defvar type = IntVectors[size];
    def NAME # !toupper(mnemonic) # ri : ShiftByNumber<!add(0x0F70, size), digit, mnemonic, op, type>;
    def NAME # !toupper(mnemonic) # rr
        : X86<!add(opcode, size), "dst", "b", (outs VR128:$dst), (ins VR128:$a, VR128:$b),
              mnemonic # "\t$b, $dst", [(set VR128:$dst, (type (op VR128:$a, (v2i64 VR128:$b))))]>,
          Prefixed<0x66>, Tied;
  }
}

defm "" : PackedShift<0x0FF0, 6, "psll", lanesleft, [1, 2, 3]>;
defm "" : PackedShift<0x0FD0, 2, "psrl", lanesright, [1, 2, 3]>;
defm "" : PackedShift<0x0FE0, 4, "psra", lanesrightsigned, [1, 2]>;
def PSLLDQ : ShiftByNumber<0x0F73, 7, "pslldq", bytesleft, v16i8>;
def PSRLDQ : ShiftByNumber<0x0F73, 3, "psrldq", bytesright, v16i8>;

class Pick<int prefix, string mnemonic, SDNode op, ValueType type>
    : X86<0x0F70, "dst", "a", (outs VR128:$dst), (ins VR128:$a, imm8:$imm), mnemonic # "\t$imm, $a, $dst",
          [(set VR128:$dst, (type (op VR128:$a, (i8 imm:$imm))))]>, Prefixed<prefix>, Immediate<Byte>;

def PSHUFD : Pick<0x66, "pshufd", picklongs, v4i32>;
def PSHUFLW : Pick<0xF2, "pshuflw", picklowwords, v8i16>;
def PSHUFHW : Pick<0xF3, "pshufhw", pickhighwords, v8i16>;
def SHUFPS : X86<0x0FC6, "dst", "b", (outs VR128:$dst), (ins VR128:$a, VR128:$b, imm8:$imm),
                 "shufps\t$imm, $b, $dst",
                 [(set VR128:$dst, (v4i32 (pickfromboth VR128:$a, VR128:$b, imm:$imm)))]>,
             Immediate<Byte>, Tied;

//-- Floats ----------------------------------------------------------------------------------------

class PackedUnary<int opcode, int prefix, string mnemonic, SDNode op, ValueType from, ValueType to>
    : X86<opcode, "dst", "a", (outs VR128:$dst), (ins VR128:$a), mnemonic # "\t$a, $dst",
          [(set VR128:$dst, (to (op (from VR128:$a))))]>, Prefixed<prefix>;

def packed_condition : SDNodeXForm<condition, "packed condition">;

foreach p = Precisions in {
  defvar type = !if(!eq(p, Single), v4f32, v2f64);
  defvar mask = !if(!eq(p, Single), v4i32, v2i64);
  defvar s = "p" # p.Suffix;
  defm "" : Packed<0x0F58, "add" # s, fadd, [type], true, p.PackedPrefix>;
  defm "" : Packed<0x0F59, "mul" # s, fmul, [type], true, p.PackedPrefix>;
  defm "" : Packed<0x0F5C, "sub" # s, fsub, [type], false, p.PackedPrefix>;
  defm "" : Packed<0x0F5D, "min" # s, floatlesser, [type], false, p.PackedPrefix>;
  defm "" : Packed<0x0F5E, "div" # s, fdiv, [type], false, p.PackedPrefix>;
  defm "" : Packed<0x0F5F, "max" # s, floatgreater, [type], false, p.PackedPrefix>;
  def SQRTP # p.Name : PackedUnary<0x0F51, p.PackedPrefix, "sqrt" # s, fsqrt, type, type>;

  def CMPP # p.Name : X86<0x0FC2, "dst", "b", (outs VR128:$dst), (ins VR128:$a, VR128:$b, imm8:$imm),
                          "cmp" # s # "\t$imm, $b, $dst">, Prefixed<p.PackedPrefix>, Immediate<Byte>, Tied;
  def : Pat<(mask (setcc type:$a, type:$b, condition:$cc)),
            (!cast<Instruction>("CMPP" # p.Name) $a, $b, (i8 (packed_condition condition:$cc)))>;
}

def CVTDQ2PS : PackedUnary<0x0F5B, 0, "cvtdq2ps", sitofp, v4i32, v4f32>;
def CVTDQ2PD : PackedUnary<0x0FE6, 0xF3, "cvtdq2pd", sitofp, v4i32, v2f64>;
def CVTTPS2DQ : PackedUnary<0x0F5B, 0xF3, "cvttps2dq", fptosi, v4f32, v4i32>;
def CVTTPD2DQ : PackedUnary<0x0FE6, 0x66, "cvttpd2dq", fptosi, v2f64, v4i32>;
def CVTPS2PD : PackedUnary<0x0F5A, 0, "cvtps2pd", fpextend, v4f32, v2f64>;
def CVTPD2PS : PackedUnary<0x0F5A, 0x66, "cvtpd2ps", fpround, v2f64, v4f32>;

// `long double`. Its values travel as integers, and visit the x87 stack for one operation at a time:
// these operators are all ordered by their chain, and leave that stack as they found it.

// `name` is both the operator and, in capitals, the instruction that does it.
multiclass X87Memory<string name, int opcode, int digit> {
  def NAME # !tolower(name) : SDNode<name, Signature<0, 1, [SDTCisPtrTy<0>]>, Acts>;
  def NAME # !toupper(name) : X86<opcode, "", "m", (outs), (ins mem:$m), !tolower(name) # "\t$m",
                                  [(!cast<SDNode>(!tolower(name)) addr:$m)]>, Slash<digit>;
}

multiclass X87Stack<string name, int opcode, string text> {
  def NAME # !tolower(name) : SDNode<name, Signature<0, 0>, Acts>;
  def NAME # !toupper(name) : Bare<opcode, (outs), (ins), text, [(!cast<SDNode>(!tolower(name)))]>;
}

defm "" : X87Memory<"Flds", 0xD9, 0>;
defm "" : X87Memory<"Fldl", 0xDD, 0>;
defm "" : X87Memory<"Fldt", 0xDB, 5>;
defm "" : X87Memory<"Fildll", 0xDF, 5>;
defm "" : X87Memory<"Fstps", 0xD9, 3>;
defm "" : X87Memory<"Fstpl", 0xDD, 3>;
defm "" : X87Memory<"Fstpt", 0xDB, 7>;
defm "" : X87Memory<"Fnstcw", 0xD9, 7>;

// Each pops its right operand and replaces its left. AT&T syntax calls two of them reversed.
defm "" : X87Stack<"Faddp", 0xDEC1, "faddp\t%st, %st(1)">;
defm "" : X87Stack<"Fmulp", 0xDEC9, "fmulp\t%st, %st(1)">;
defm "" : X87Stack<"Fsubp", 0xDEE9, "fsubrp\t%st, %st(1)">;
defm "" : X87Stack<"Fdivp", 0xDEF9, "fdivrp\t%st, %st(1)">;
defm "" : X87Stack<"Froot", 0xD9FA, "fsqrt">;

// Pops two values, and says whether the top one and the other meet a condition of x86.
def fcompare : SDNode<"Fcompare", Signature<1, 1, [SDTCisVT<0, i8>, SDTCisVT<1, i32>]>, Acts>;
def FUCOMIP : Bare<0xDFE9, (outs FLAGS:$flags), (ins), "fucomip\t%st(1), %st">;
def FDROP : Bare<0xDDD8, (outs FLAGS:$kept), (ins FLAGS:$flags), "fstp\t%st(0)">;
def : Pat<(fcompare imm:$cc), (SET (OtherVT (low32 imm:$cc)), (FDROP (FUCOMIP)))>;

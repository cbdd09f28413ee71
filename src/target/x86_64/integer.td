// Integer arithmetic.

// The eight operations that share one layout, where `digit` picks the operation.
class ArithmeticImmediate<int digit, Width w> : Sized<w>, Slash<digit>, Immediate<w> {
  int ByteForm = !if(w.Wide, 0x83, 0);
  int AccumulatorForm = !or(!shl(digit, 3), 4, w.Wide);
}

multiclass Arithmetic<int digit, string mnemonic, SDNode op, bit commutes> {
  foreach w = Widths in {
    defvar opcode = !or(!shl(digit, 3), w.Wide);
    defvar name = mnemonic # w.Suffix # "\t";
    def NAME # w.Bits # rr
        : X86<opcode, "b", "dst", (outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b), name # "$b, $dst",
              [(set w.Reg:$dst, (op w.Reg:$a, w.Reg:$b))]>, Sized<w>, Tied, Commutable<commutes>;
    def NAME # w.Bits # rm
        : X86<!or(opcode, 2), "dst", "m", (outs w.Reg:$dst), (ins w.Reg:$a, mem:$m),
              name # "$m, $dst", [(set w.Reg:$dst, (op w.Reg:$a, (load addr:$m)))]>, Sized<w>, Tied;
    def NAME # w.Bits # ri
        : X86<!or(0x80, w.Wide), "", "dst", (outs w.Reg:$dst), (ins w.Reg:$a, w.Imm:$imm),
              name # "$imm, $dst", [(set w.Reg:$dst, (op w.Reg:$a, w.Constant:$imm))]>,
          ArithmeticImmediate<digit, w>, Tied;
    def NAME # w.Bits # mr
        : X86<opcode, "b", "m", (outs), (ins mem:$m, w.Reg:$b), name # "$b, $m",
              [(store (op (load addr:$m), w.Reg:$b), addr:$m)]>, Sized<w>;
    def NAME # w.Bits # mi
        : X86<!or(0x80, w.Wide), "", "m", (outs), (ins mem:$m, w.Imm:$imm), name # "$imm, $m",
              [(store (op (load addr:$m), w.Constant:$imm), addr:$m)]>,
          ArithmeticImmediate<digit, w>;
  }
}

defm ADD : Arithmetic<0, "add", add, true>;
defm OR : Arithmetic<1, "or", or, true>;
defm AND : Arithmetic<4, "and", and, true>;
defm SUB : Arithmetic<5, "sub", sub, false>;
defm XOR : Arithmetic<6, "xor", xor, true>;

def : Pat<(and GR64:$a, unsigned32:$imm),
          (As<Quad> (AND32ri (As<Long> $a), (i32 (low32 imm:$imm))))>;

multiclass Unary<int digit, string mnemonic, PatFrag op> {
  foreach w = Widths in {
    defvar name = mnemonic # w.Suffix # "\t";
    def NAME # w.Bits # r
        : X86<!or(0xF6, w.Wide), "", "dst", (outs w.Reg:$dst), (ins w.Reg:$a), name # "$dst",
              [(set w.Reg:$dst, (op w.Reg:$a))]>, Sized<w>, Slash<digit>, Tied;
    def NAME # w.Bits # m
        : X86<!or(0xF6, w.Wide), "", "m", (outs), (ins mem:$m), name # "$m",
              [(store (w.Type (op (load addr:$m))), addr:$m)]>, Sized<w>, Slash<digit>;
  }
}

defm NOT : Unary<2, "not", not>;
defm NEG : Unary<3, "neg", neg>;

//-- Shifts ----------------------------------------------------------------------------------------

multiclass Shift<int digit, string mnemonic, SDNode op> {
  foreach w = Widths in {
    defvar name = mnemonic # w.Suffix # "\t";
    let AddedComplexity = 3, ImmBytes = 1, OneForm = !or(0xD0, w.Wide) in
    def NAME # w.Bits # ri
        : X86<!or(0xC0, w.Wide), "", "dst", (outs w.Reg:$dst), (ins w.Reg:$a, w.Imm:$imm),
              name # "$imm, $dst", [(set w.Reg:$dst, (op w.Reg:$a, imm:$imm))]>,
          Sized<w>, Slash<digit>, Tied;
    def NAME # w.Bits # rc
        : X86<!or(0xD2, w.Wide), "", "dst", (outs w.Reg:$dst), (ins w.Reg:$a, w.C:$n),
              name # "%cl, $dst", [(set w.Reg:$dst, (op w.Reg:$a, w.Count:$n))]>,
          Sized<w>, Slash<digit>, Tied;
  }
}

defm ROL : Shift<0, "rol", rotl>;
defm ROR : Shift<1, "ror", rotr>;
defm SHL : Shift<4, "shl", shl>;
defm SHR : Shift<5, "shr", srl>;
defm SAR : Shift<7, "sar", sra>;

// Shifts `a`, filling it from `b`.
multiclass DoubleShift<int opcode, string mnemonic, Width w, dag constant, dag variable> {
  defvar name = mnemonic # w.Suffix # "\t";
  let AddedComplexity = 3, ImmBytes = 1 in
  def ri : X86<opcode, "b", "dst", (outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b, w.Imm:$imm),
               name # "$imm, $b, $dst", [(set w.Reg:$dst, constant)]>, Sized<w>, Tied;
  def rc : X86<!or(opcode, 1), "b", "dst", (outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b, w.C:$n),
               name # "%cl, $b, $dst", [(set w.Reg:$dst, variable)]>, Sized<w>, Tied;
}

foreach w = [Long, Quad] in {
  defm SHLD # w.Bits : DoubleShift<0x0FA4, "shld", w, (fshl w.Reg:$a, w.Reg:$b, imm:$imm),
                                   (fshl w.Reg:$a, w.Reg:$b, w.Count:$n)>;
  defm SHRD # w.Bits : DoubleShift<0x0FAC, "shrd", w, (fshr w.Reg:$b, w.Reg:$a, imm:$imm),
                                   (fshr w.Reg:$b, w.Reg:$a, w.Count:$n)>;
}

//-- Multiplication, division and bits -------------------------------------------------------------

// One half of what an instruction leaves in the A and D registers.
class Half<int digit, string mnemonic, Width w, bit high, dag operands, list<dag> pattern = []>
    : X86<0xF7, "", "b", !if(high, (outs w.D:$dst), (outs w.A:$dst)), operands,
          mnemonic # w.Suffix # "\t$b", pattern>, Sized<w>, Slash<digit> {
  let Clobbers = [!if(high, RAX, RDX)];
}

foreach w = [Long, Quad] in {
  defvar imul = "imul" # w.Suffix # "\t";
  def IMUL # w.Bits # rr
      : X86<0x0FAF, "dst", "b", (outs w.Reg:$dst), (ins w.Reg:$a, w.Reg:$b), imul # "$b, $dst",
            [(set w.Reg:$dst, (mul w.Reg:$a, w.Reg:$b))]>, Sized<w>, Tied, Commutable;
  def IMUL # w.Bits # rm
      : X86<0x0FAF, "dst", "m", (outs w.Reg:$dst), (ins w.Reg:$a, mem:$m), imul # "$m, $dst",
            [(set w.Reg:$dst, (mul w.Reg:$a, (load addr:$m)))]>, Sized<w>, Tied;
  let ByteForm = 0x6B in
  def IMUL # w.Bits # ri
      : X86<0x69, "dst", "a", (outs w.Reg:$dst), (ins w.Reg:$a, w.Imm:$imm),
            imul # "$imm, $a, $dst", [(set w.Reg:$dst, (mul w.Reg:$a, w.Constant:$imm))]>,
        Sized<w>, Immediate<w>;

  def MUL # w.Bits # high : Half<4, "mul", w, true, (ins w.A:$a, w.Reg:$b),
                                 [(set w.D:$dst, (mulhiu w.A:$a, w.Reg:$b))]>, Commutable;
  def IMUL # w.Bits # high : Half<5, "imul", w, true, (ins w.A:$a, w.Reg:$b),
                                  [(set w.D:$dst, (mulhis w.A:$a, w.Reg:$b))]>, Commutable;

  def SIGN # w.Bits : Bare<0x99, (outs w.D:$dst), (ins w.A:$a), !if(!eq(w, Long), "cltd", "cqto")>,
                      Sized<w>;
  foreach part = ["div", "rem"] in {
    defvar operands = (ins w.A:$low, w.D:$high, w.Reg:$b);
    def DIV # w.Bits # part : Half<6, "div", w, !eq(part, "rem"), operands>;
    def IDIV # w.Bits # part : Half<7, "idiv", w, !eq(part, "rem"), operands>;
    def : Pat<(!cast<SDNode>("u" # part) w.Reg:$a, w.Reg:$b),
              (Named<"DIV", w, part>.It $a, (As<w> (ZERO)), $b)>;
    def : Pat<(!cast<SDNode>("s" # part) w.Reg:$a, w.Reg:$b),
              (Named<"IDIV", w, part>.It $a, (Named<"SIGN", w, "">.It $a), $b)>;
  }

  let InOpcode = "dst" in
  def BSWAP # w.Bits : X86<0x0FC8, "", "", (outs w.Reg:$dst), (ins w.Reg:$a),
                           "bswap" # w.Suffix # "\t$dst", [(set w.Reg:$dst, (bswap w.Reg:$a))]>,
                       Sized<w>, Tied;
  // Older processors run this as `bsf`, which gives the same for all but zero.
  def TZCNT # w.Bits : X86<0x0FBC, "dst", "a", (outs w.Reg:$dst), (ins w.Reg:$a),
                           "tzcnt" # w.Suffix # "\t$a, $dst",
                           [(set w.Reg:$dst, (cttznonzero w.Reg:$a))]>, Sized<w>, Prefixed<0xF3>;
  def BSR # w.Bits : X86<0x0FBD, "dst", "a", (outs w.Reg:$dst), (ins w.Reg:$a),
                         "bsr" # w.Suffix # "\t$a, $dst">, Sized<w>;
  defvar top = !sub(w.Bits, 1);
  def : Pat<(ctlznonzero w.Reg:$a), (Named<"XOR", w, "ri">.It (Named<"BSR", w, "">.It $a), top)>;
  def : Pat<(xor (ctlznonzero w.Reg:$a), top), (Named<"BSR", w, "">.It $a)>;
}

def : Pat<(bswap GR16:$a), (ROL16ri $a, 8)>;

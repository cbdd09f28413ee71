// Comparisons, and the instructions that read their flags. Each rule selects one of each.

//-- Readers ---------------------------------------------------------------------------------------

// Becomes one or two conditional jumps and, unless it falls through, a plain one.
def BRANCH : Pseudo<(outs), (ins cc:$cc, label:$taken, label:$otherwise, FLAGS:$flags)>;

def SET : X86<0x0F90, "", "dst", (outs GR8:$dst), (ins cc:$cc, FLAGS:$flags), "set$cc\t$dst">,
          Slash<0>;

foreach w = [Long, Quad] in
  def CMOV # w.Bits : X86<0x0F40, "dst", "b", (outs w.Reg:$dst),
                          (ins w.Reg:$a, w.Reg:$b, cc:$cc, FLAGS:$flags),
                          "cmov${cc}" # w.Suffix # "\t$b, $dst">, Sized<w>, Tied;

// Becomes a jump over a move.
def CMOV_SSE : Pseudo<(outs VR128:$dst), (ins VR128:$a, VR128:$b, cc:$cc, FLAGS:$flags)>, Tied;

// The rules for a comparison whose operands match `left` and `right`, and that `flags` does.
// `test` is the leaf that its condition must match, and `encode` makes that a condition of x86.
multiclass Readers<dag left, dag right, dag flags, SDPatternOperator test = condition,
                   SDNodeXForm encode = SDNodeXForm<condition, "condition">> {
  defvar when = (encode test:$cc);
  def : Pat<(br_cc left, right, test:$cc, bb:$taken, bb:$otherwise),
            (BRANCH when, bb:$taken, bb:$otherwise, flags)>;

  def : Pat<(i8 (setcc left, right, test:$cc)), (SET when, flags)>;
  foreach w = [Word, Long, Quad] in
    def : Pat<(w.Type (setcc left, right, test:$cc)), (As<w> (MOVZX8to32rr (SET when, flags)))>;

  foreach w = Widths in {
    defvar moved = !if(!eq(w, Quad), Quad, Long);
    def : Pat<(select_cc left, right, w.Reg:$yes, w.Reg:$no, test:$cc),
              (As<w> (Named<"CMOV", moved, "">.It (As<moved> $no), (As<moved> $yes), when, flags))>;
  }
  foreach p = Precisions in
    def : Pat<(select_cc left, right, p.Reg:$yes, p.Reg:$no, test:$cc),
              (AsSse<p.Type, p.Reg>
                  (v4f32 (CMOV_SSE (AsSse<v4f32> $no), (AsSse<v4f32> $yes), when, flags)))>;
  foreach type = Vectors in
    def : Pat<(select_cc left, right, type:$yes, type:$no, test:$cc),
              (CMOV_SSE $no, $yes, when, flags)>;
}

//-- Writers ---------------------------------------------------------------------------------------

class Compare<int opcode, string reg, string rm, dag operands, string mnemonic>
    : X86<opcode, reg, rm, (outs FLAGS:$flags), operands,
          mnemonic # "\t$" # !getdagname(operands, 1) # ", $a"> {
  let mayLoad = !or(!isa<MemoryOperand>(!getdagarg<DAGOperand>(operands, 0)),
                    !isa<MemoryOperand>(!getdagarg<DAGOperand>(operands, 1)));
}

def equality : PatLeaf<(condition), "equality">;
// After `bt`, the carry flag holds the bit.
def bit_condition : SDNodeXForm<condition, "bit condition">;

foreach w = Widths in {
  defvar cmp = "cmp" # w.Suffix;
  def CMP # w.Bits # rr : Compare<!or(0x38, w.Wide), "b", "a", (ins w.Reg:$a, w.Reg:$b), cmp>, Sized<w>;
  def CMP # w.Bits # mr : Compare<!or(0x38, w.Wide), "b", "a", (ins mem:$a, w.Reg:$b), cmp>, Sized<w>;
  def CMP # w.Bits # rm : Compare<!or(0x3A, w.Wide), "a", "b", (ins w.Reg:$a, mem:$b), cmp>, Sized<w>;
  def CMP # w.Bits # ri : Compare<!or(0x80, w.Wide), "", "a", (ins w.Reg:$a, w.Imm:$imm), cmp>,
                          ArithmeticImmediate<7, w>;
  def CMP # w.Bits # mi : Compare<!or(0x80, w.Wide), "", "a", (ins mem:$a, w.Imm:$imm), cmp>,
                          ArithmeticImmediate<7, w>;

  defvar test = "test" # w.Suffix;
  def TEST # w.Bits # rr : Compare<!or(0x84, w.Wide), "b", "a", (ins w.Reg:$a, w.Reg:$b), test>, Sized<w>;
  let AccumulatorForm = !or(0xA8, w.Wide) in
  def TEST # w.Bits # ri : Compare<!or(0xF6, w.Wide), "", "a", (ins w.Reg:$a, w.Imm:$imm), test>,
                           Sized<w>, Slash<0>, Immediate<w>;
  def TEST # w.Bits # mi : Compare<!or(0xF6, w.Wide), "", "a", (ins mem:$a, w.Imm:$imm), test>,
                           Sized<w>, Slash<0>, Immediate<w>;

  defvar a = (w.Type w.Reg:$a);
  defvar b = (w.Type w.Reg:$b);
  defvar loaded = (w.Type (load addr:$m));
  defvar constant = (w.Type w.Constant:$imm);
  defvar zero = (w.Type 0);
  defm : Readers<a, b, (Named<"CMP", w, "rr">.It $a, $b)>;
  defm : Readers<loaded, b, (Named<"CMP", w, "mr">.It addr:$m, $b)>;
  defm : Readers<a, loaded, (Named<"CMP", w, "rm">.It $a, addr:$m)>;
  defm : Readers<a, constant, (Named<"CMP", w, "ri">.It $a, imm:$imm)>;
  defm : Readers<loaded, constant, (Named<"CMP", w, "mi">.It addr:$m, imm:$imm)>;
  // `test` sets the flags that comparing its result with zero would.
  defm : Readers<a, zero, (Named<"TEST", w, "rr">.It $a, $a)>;
  defm : Readers<(and a, b), zero, (Named<"TEST", w, "rr">.It $a, $b)>;
  defm : Readers<(and a, constant), zero, (Named<"TEST", w, "ri">.It $a, imm:$imm)>;
  defm : Readers<(and loaded, constant), zero, (Named<"TEST", w, "mi">.It addr:$m, imm:$imm)>;

  if !ge(w.Bits, 32) then {
    def BT # w.Bits : Compare<0x0FA3, "b", "a", (ins w.Reg:$a, w.Reg:$b), "bt" # w.Suffix>, Sized<w>;
    foreach bit_ = [(and (srl a, w.Count:$n), 1), (and (shl 1, w.Count:$n), a)] in
      defm : Readers<bit_, zero, (Named<"BT", w, "">.It $a, w.Count:$n), equality, bit_condition>;

    // The carry or borrow between the halves of a wider integer.
    foreach carrying = [[2, 0], [3, 1]] in {
      defvar subtracts = carrying[1];
      defvar name = !if(subtracts, "SBB", "ADC");
      defvar op = !if(subtracts, sub, add);
      def name # w.Bits
          : X86<!or(!shl(carrying[0], 3), 1), "b", "dst", (outs w.Reg:$dst),
                (ins w.Reg:$a, w.Reg:$b, FLAGS:$flags), !tolower(name) # w.Suffix # "\t$b, $dst">,
            Sized<w>, Tied;
      let AddedComplexity = 8 in
      def : Pat<(op (op a, b), (setcc w.Reg:$x, w.Reg:$y, IF_ULT)),
                (Named<name, w, "">.It $a, $b, (Named<"CMP", w, "rr">.It $x, $y))>;
    }
  }
}

foreach p = Precisions in {
  defvar name = "UCOMIS" # p.Name;
  def name # rr : Compare<0x0F2E, "a", "b", (ins p.Reg:$a, p.Reg:$b), !tolower(name)>,
                  Prefixed<p.PackedPrefix>;
  def name # rm : Compare<0x0F2E, "a", "b", (ins p.Reg:$a, mem:$b), !tolower(name)>,
                  Prefixed<p.PackedPrefix>;
  defvar a = (p.Type p.Reg:$a);
  defm : Readers<a, (p.Type p.Reg:$b), (!cast<Instruction>(name # "rr") $a, $b)>;
  defm : Readers<a, (p.Type (load addr:$m)), (!cast<Instruction>(name # "rm") $a, addr:$m)>;
}

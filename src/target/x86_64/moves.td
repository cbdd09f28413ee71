// Moving integers: constants, loads, stores, extension and addresses.

foreach w = Widths in {
  defvar mov = "mov" # w.Suffix # "\t";
  let mayLoad = true in
  def MOV # w.Bits # rm
      : X86<!or(0x8A, w.Wide), "dst", "m", (outs w.Reg:$dst), (ins mem:$m), mov # "$m, $dst">,
        Sized<w>;
  def MOV # w.Bits # mr
      : X86<!or(0x88, w.Wide), "a", "m", (outs), (ins mem:$m, w.Reg:$a), mov # "$a, $m",
            [(store w.Reg:$a, addr:$m)]>, Sized<w>;
  def MOV # w.Bits # mi
      : X86<!or(0xC6, w.Wide), "", "m", (outs), (ins mem:$m, w.Imm:$imm), mov # "$imm, $m",
            [(store w.Constant:$imm, addr:$m)]>, Sized<w>, Slash<0>, Immediate<w>;
}

foreach w = [Long, Quad] in {
  def MOV # w.Bits # rr
      : X86<0x89, "a", "dst", (outs w.Reg:$dst), (ins w.Reg:$a), "mov" # w.Suffix # "\t$a, $dst">,
        Sized<w>;
  def : Pat<(w.Type (load addr:$m)), (Named<"MOV", w, "rm">.It addr:$m)>;
}

// The same bits, seen at another width.
class As<Width w> : OutPatFrag<(ops node:$value), (w.Type (COPY_TO_REGCLASS node:$value, w.Reg))>;

foreach narrow = Widths in
  foreach wide = !filter(w, Widths, !gt(w.Bits, narrow.Bits)) in {
    def : Pat<(narrow.Type (trunc wide.Reg:$a)), (As<narrow> $a)>;
    def : Pat<(wide.Type (anyext narrow.Reg:$a)), (As<wide> $a)>;
    def : Pat<(!cast<PatFrag>("truncstore" # narrow.Bits) wide.Reg:$a, addr:$m),
              (Named<"MOV", narrow, "mr">.It addr:$m, (As<narrow> $a))>;
  }

//-- Constants -------------------------------------------------------------------------------------

// Becomes `xor`, which the allocator would take for a use of its own result.
def ZERO : Pseudo<(outs GR32:$dst), (ins)>;

let InOpcode = "dst" in {
  def MOV32ri : X86<0xB8, "", "", (outs GR32:$dst), (ins imm32:$imm), "movl\t$imm, $dst">,
                Immediate<Long>;
  let ImmBytes = 8 in
  def MOV64ri : X86<0xB8, "", "", (outs GR64:$dst), (ins imm64:$imm), "movabsq\t$imm, $dst",
                    [(set GR64:$dst, imm:$imm)]>, Sized<Quad>;
}
def MOV64ri32 : X86<0xC7, "", "dst", (outs GR64:$dst), (ins imm64:$imm), "movq\t$imm, $dst",
                    [(set GR64:$dst, Quad.Constant:$imm)]>, Sized<Quad>, Slash<0>, Immediate<Quad>;

def low32 : SDNodeXForm<imm, "low 32">;
def unsigned32 : ImmLeaf<i64, "unsigned 32">;

foreach w = Widths in {
  let AddedComplexity = 2 in
  def : Pat<(w.Type 0), (As<w> (ZERO))>;
  if !ne(w, Quad) then
    def : Pat<(w.Type imm:$imm), (As<w> (MOV32ri (i32 (low32 imm:$imm))))>;
}
let AddedComplexity = 1 in
def : Pat<(i64 unsigned32:$imm), (As<Quad> (MOV32ri (i32 (low32 imm:$imm))))>;

//-- Extension -------------------------------------------------------------------------------------

multiclass Extend<int opcode, string mnemonic, Width from, Width to> {
  defvar text = mnemonic # from.Suffix # to.Suffix # "\t$a, $dst";
  def rr : X86<opcode, "dst", "a", (outs to.Reg:$dst), (ins from.Reg:$a), text>, Sized<to>;
  let mayLoad = true in
  def rm : X86<opcode, "dst", "a", (outs to.Reg:$dst), (ins mem:$a), text>, Sized<to>;
}

defm MOVZX8to32 : Extend<0x0FB6, "movz", Byte, Long>;
defm MOVZX16to32 : Extend<0x0FB7, "movz", Word, Long>;
defm MOVSX8to32 : Extend<0x0FBE, "movs", Byte, Long>;
defm MOVSX16to32 : Extend<0x0FBF, "movs", Word, Long>;
defm MOVSX8to64 : Extend<0x0FBE, "movs", Byte, Quad>;
defm MOVSX16to64 : Extend<0x0FBF, "movs", Word, Quad>;
defm MOVSX32to64 : Extend<0x63, "movs", Long, Quad>;

foreach from = [Byte, Word, Long] in
  foreach to = !filter(w, Widths, !gt(w.Bits, from.Bits)) in {
    // Writing 32 bits clears the other 32, and is quicker than writing 16.
    defvar zero = !if(!eq(from, Long), "MOV32", "MOVZX" # from.Bits # "to32");
    defvar sign = "MOVSX" # from.Bits # !if(!eq(to, Quad), "to64", "to32");
    foreach kind = [["z", zero], ["s", sign]] in {
      def : Pat<(to.Type (!cast<SDNode>(kind[0] # "ext") from.Reg:$a)),
                (As<to> (!cast<Instruction>(kind[1] # "rr") $a))>;
      def : Pat<(to.Type (!cast<PatFrag>(kind[0] # "extload" # from.Bits) addr:$m)),
                (As<to> (!cast<Instruction>(kind[1] # "rm") addr:$m))>;
    }
    let AddedComplexity = 2 in
    def : Pat<(and to.Reg:$a, !sub(!shl(1, from.Bits), 1)),
              (As<to> (!cast<Instruction>(zero # "rr") (As<from> $a)))>;
    defvar unused = !sub(to.Bits, from.Bits);
    def : Pat<(sra (shl to.Reg:$a, unused), unused),
              (As<to> (!cast<Instruction>(sign # "rr") (As<from> $a)))>;
  }

// Narrow loads write the whole register, so that they do not wait for its old value.
def : Pat<(i8 (load addr:$m)), (As<Byte> (MOVZX8to32rm addr:$m))>;
def : Pat<(i16 (load addr:$m)), (As<Word> (MOVZX16to32rm addr:$m))>;

// A value whose instruction writes exactly 32 bits.
def written32 : PatLeaf<(i32 GR32:$a), "written32">;
def : Pat<(i64 (zext written32:$a)), (As<Quad> $a)>;

//-- Addresses -------------------------------------------------------------------------------------

// `lea` does all additions of registers and constants, since it can write to any register. It
// becomes `add` where the allocator chose the register of an operand.
def sum64 : ComplexPattern<i64, 4, "sum", [add, shl, mul, symbol, slot], [], 8>;
def sum32 : ComplexPattern<i32, 4, "sum", [add, shl, mul], [], 8>;

def LEA64 : X86<0x8D, "dst", "m", (outs GR64:$dst), (ins mem:$m), "leaq\t$m, $dst",
                [(set GR64:$dst, sum64:$m)]>, Sized<Quad>;
def LEA32 : X86<0x8D, "dst", "m", (outs GR32:$dst), (ins mem32:$m), "leal\t$m, $dst",
                [(set GR32:$dst, sum32:$m)]>;

//-- Thread-local storage --------------------------------------------------------------------------

def MOV64rfs : X86<0x8B, "dst", "m", (outs GR64:$dst), (ins mem:$m), "movq\t%fs:$m, $dst">,
               Sized<Quad>, Prefixed<0x64>;

// The word at an offset in the thread's control block.
def THREAD_WORD : Pseudo<(outs GR64:$dst), (ins imm32:$offset)>;
def : Pat<(thread_pointer), (THREAD_WORD 0)>;
def : Pat<(stack_guard), (THREAD_WORD 40)>;

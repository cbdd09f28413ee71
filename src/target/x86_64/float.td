// Scalar floating point, in SSE registers.

// What the instructions for one size of float differ in.
class Precision<ValueType type, string suffix, int scalarPrefix, int packedPrefix> {
  ValueType Type = type;
  string Suffix = suffix;
  string Name = !toupper(suffix);
  int ScalarPrefix = scalarPrefix;
  int PackedPrefix = packedPrefix;
  RegisterClass Reg = !cast<RegisterClass>("FR" # type.Size);
  Width Integer = !if(!eq(type, f32), Long, Quad); // Of the same size.
}

def Single : Precision<f32, "s", 0xF3, 0>;
def Double : Precision<f64, "d", 0xF2, 0x66>;
defvar Precisions = [Single, Double];

// Becomes `xorps`.
def ZERO_SSE : Pseudo<(outs VR128:$dst), (ins)>;

// The same bits, seen as another type in an SSE register.
class AsSse<ValueType type, RegisterClass registers = VR128>
    : OutPatFrag<(ops node:$value), (type (COPY_TO_REGCLASS node:$value, registers))>;

def MOVAPSrr : X86<0x0F28, "dst", "a", (outs VR128:$dst), (ins VR128:$a), "movaps\t$a, $dst">;
def MOVUPSrm : X86<0x0F10, "dst", "m", (outs VR128:$dst), (ins mem:$m), "movups\t$m, $dst">;
def MOVUPSmr : X86<0x0F11, "a", "m", (outs), (ins mem:$m, VR128:$a), "movups\t$a, $m">;

multiclass Bitwise<int opcode, string mnemonic, bit commutes> {
  def rr : X86<opcode, "dst", "b", (outs VR128:$dst), (ins VR128:$a, VR128:$b),
               mnemonic # "\t$b, $dst">, Tied, Commutable<commutes>;
}

defm ANDPS : Bitwise<0x0F54, "andps", true>;
defm ANDNPS : Bitwise<0x0F55, "andnps", false>;
defm ORPS : Bitwise<0x0F56, "orps", true>;
defm XORPS : Bitwise<0x0F57, "xorps", true>;

// Operations on the bits of floats, and those of `minss` and `maxss`: `a < b ? a : b` and its like.
defm "" : Operators<["FloatAnd", "FloatOr", "FloatXor"], FloatBinary, Commutes>;
defm "" : Operators<["FloatLesser", "FloatGreater"], FloatBinary>;

multiclass ScalarArithmetic<int opcode, string mnemonic, SDNode op, bit commutes = false> {
  foreach p = Precisions in {
    defvar text = mnemonic # "s" # p.Suffix # "\t$b, $dst";
    def NAME # S # p.Name # rr
        : X86<opcode, "dst", "b", (outs p.Reg:$dst), (ins p.Reg:$a, p.Reg:$b), text,
              [(set p.Reg:$dst, (op p.Reg:$a, p.Reg:$b))]>,
          Prefixed<p.ScalarPrefix>, Tied, Commutable<commutes>;
    def NAME # S # p.Name # rm
        : X86<opcode, "dst", "b", (outs p.Reg:$dst), (ins p.Reg:$a, mem:$b), text,
              [(set p.Reg:$dst, (op p.Reg:$a, (load addr:$b)))]>, Prefixed<p.ScalarPrefix>, Tied;
  }
}

defm ADD : ScalarArithmetic<0x0F58, "add", fadd, true>;
defm MUL : ScalarArithmetic<0x0F59, "mul", fmul, true>;
defm SUB : ScalarArithmetic<0x0F5C, "sub", fsub>;
defm MIN : ScalarArithmetic<0x0F5D, "min", floatlesser>;
defm DIV : ScalarArithmetic<0x0F5E, "div", fdiv>;
defm MAX : ScalarArithmetic<0x0F5F, "max", floatgreater>;

// An instruction that writes only the low lane waits for the others. So it writes over its operand.
class InPlace<int opcode, string mnemonic, Precision from, Precision to, SDNode op>
    : X86<opcode, "dst", "a", (outs to.Reg:$dst), (ins from.Reg:$a), mnemonic # "\t$a, $dst",
          [(set to.Reg:$dst, (op from.Reg:$a))]>, Prefixed<from.ScalarPrefix>, Tied;

def CVTSS2SD : InPlace<0x0F5A, "cvtss2sd", Single, Double, fpextend>;
def CVTSD2SS : InPlace<0x0F5A, "cvtsd2ss", Double, Single, fpround>;

foreach p = Precisions in {
  defvar s = "s" # p.Suffix;
  defvar S = "S" # p.Name;
  defvar zero = (AsSse<p.Type, p.Reg> (v4f32 (ZERO_SSE)));

  // Every other constant is loaded.
  def : Pat<(p.Type fpimm), zero>;
  def MOV # S # rm : X86<0x0F10, "dst", "m", (outs p.Reg:$dst), (ins mem:$m), "mov" # s # "\t$m, $dst",
                         [(set p.Reg:$dst, (load addr:$m))]>, Prefixed<p.ScalarPrefix>;
  def MOV # S # mr : X86<0x0F11, "a", "m", (outs), (ins mem:$m, p.Reg:$a), "mov" # s # "\t$a, $m",
                         [(store p.Reg:$a, addr:$m)]>, Prefixed<p.ScalarPrefix>;
  def SQRT # S : InPlace<0x0F51, "sqrt" # s, p, p, fsqrt>;

  foreach op = ["And", "Or", "Xor"] in
    def : Pat<(!cast<SDNode>("float" # !tolower(op)) p.Reg:$a, p.Reg:$b),
              (AsSse<p.Type, p.Reg> (v4f32 (!cast<Instruction>(!toupper(op) # "PSrr")
                                               (AsSse<v4f32> $a), (AsSse<v4f32> $b))))>;

  defvar same = p.Integer;
  defvar mov = !if(!eq(p, Single), "movd", "movq") # "\t$a, $dst";
  def MOV # same.Bits # toSSE : X86<0x0F6E, "dst", "a", (outs p.Reg:$dst), (ins same.Reg:$a), mov,
                                    [(set p.Reg:$dst, (bitcast same.Reg:$a))]>,
                                Sized<same>, Prefixed<0x66>;
  def MOV # same.Bits # fromSSE : X86<0x0F7E, "a", "dst", (outs same.Reg:$dst), (ins p.Reg:$a), mov,
                                      [(set same.Reg:$dst, (bitcast p.Reg:$a))]>,
                                  Sized<same>, Prefixed<0x66>;

  foreach w = [Long, Quad] in {
    def CVTT # S # "2SI" # w.Bits
        : X86<0x0F2C, "dst", "a", (outs w.Reg:$dst), (ins p.Reg:$a), "cvtt" # s # "2si\t$a, $dst",
              [(set w.Reg:$dst, (fptosi p.Reg:$a))]>, Sized<w>, Prefixed<p.ScalarPrefix>;
    def CVTSI2 # S # w.Bits
        : X86<0x0F2A, "dst", "b", (outs p.Reg:$dst), (ins p.Reg:$a, w.Reg:$b),
              "cvtsi2" # s # "\t$b, $dst">, Sized<w>, Prefixed<p.ScalarPrefix>, Tied;
    def : Pat<(p.Type (sitofp w.Reg:$b)), (Named<"CVTSI2" # S, w, "">.It zero, $b)>;
  }
}

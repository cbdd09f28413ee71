// Atomic memory operations. Lowering has made loads and stores ordinary ones between fences.

//-- Fences ----------------------------------------------------------------------------------------

class Fence<int opcode, string text, string test> : RV<opcode, (outs), (ins), text> {
  let Pattern = [(PatFrag<(ops), (fence), test>)];
}
def FENCE : Fence<0x0330000F, "fence\trw, rw", "sequential">;
def FENCE_ACQUIRE : Fence<0x0230000F, "fence\tr, rw", "only acquires">;
def FENCE_RELEASE : Fence<0x0310000F, "fence\trw, w", "only releases">;
def FENCE_BOTH : Fence<0x8330000F, "fence.tso", "">;

//-- Updates ---------------------------------------------------------------------------------------

// The bits `aq` and `rl`, in `funct7`.
defvar Releases = 1;
defvar Ordered = 3;

class Atomic<string mnemonic, int funct3, int funct5, int order>
    : RV<Op<0x2F, funct3, !or(!shl(funct5, 2), order)>.Bits, (outs GPR:$rd), (ins GPR:$rs2, GPR:$rs1),
         mnemonic # "\t$rd, $rs2, ($rs1)"> {
  let mayLoad = true;
  let mayStore = true;
}

class Amo<string stem, int funct5, int update> {
  string Stem = stem;
  int Funct5 = funct5;
  int Update = update;
}
defvar Amos = [Amo<"swap", 0x01, Exchange>, Amo<"add", 0x00, FetchAdd>, Amo<"and", 0x0C, FetchAnd>,
               Amo<"or", 0x08, FetchOr>, Amo<"xor", 0x04, FetchXor>, Amo<"min", 0x10, FetchSMin>,
               Amo<"max", 0x14, FetchSMax>, Amo<"minu", 0x18, FetchUMin>, Amo<"maxu", 0x1C, FetchUMax>];

def relaxed_rmw : PatFrag<(ops node:$value, node:$address, node:$update),
                          (atomic_rmw node:$value, node:$address, node:$update), "relaxed">;

foreach w = Widths in {
  defvar type = w.Type;
  defvar size = !if(!eq(w, Word), ".w", ".d");
  defvar suffix = !if(!eq(w, Word), "_W", "_D");
  defvar funct3 = !if(!eq(w, Word), 2, 3);

  foreach amo = Amos in {
    defvar name = "AMO" # !toupper(amo.Stem) # suffix;
    def name : Atomic<"amo" # amo.Stem # size # ".aqrl", funct3, amo.Funct5, Ordered>;
    def name # _RELAXED : Atomic<"amo" # amo.Stem # size, funct3, amo.Funct5, 0>;
    def : Pat<(atomic_rmw type:$v, i64:$a, amo.Update), (Inst<name>.It $v, $a)>;
    def : Pat<(relaxed_rmw type:$v, i64:$a, amo.Update), (Inst<name # "_RELAXED">.It $v, $a)>;
  }

  def LR # suffix : RV<Op<0x2F, funct3, !or(0x08, Ordered)>.Bits, (outs GPR:$rd), (ins GPR:$rs1),
                       "lr" # size # ".aqrl\t$rd, ($rs1)">;
  def SC # suffix : Atomic<"sc" # size # ".rl", funct3, 0x03, Releases>;

  // These become loops around `lr` and `sc`. They change only the bits of `mask`, or all bits if
  // that is the register `zero`.
  let EarlyResults = ["rd"] in {
    def EXCHANGE_IF # suffix
        : Pseudo<(outs GPR:$rd), (ins GPR:$expected, GPR:$new, GPR:$address, GPR:$mask)>;
    // To be compared, values have the bits of `bias` flipped, and are then unsigned.
    let Temporaries = [GPR] in
    def UPDATE # suffix
        : Pseudo<(outs GPR:$rd), (ins GPR:$value, GPR:$address, GPR:$mask, GPR:$bias, imm64:$update)>;
    let Temporaries = [GPR, FPR, FPR] in
    def FLOAT_UPDATE # suffix : Pseudo<(outs GPR:$rd), (ins GPR:$value, GPR:$address)>;
  }
  def : Pat<(atomic_cmpxchg type:$old, type:$new, i64:$a),
            (Inst<"EXCHANGE_IF" # suffix>.It $old, $new, $a, (i64 ZERO))>;
  def : Pat<(atomic_rmw type:$v, i64:$a, FetchNand),
            (Inst<"UPDATE" # suffix>.It $v, $a, (i64 ZERO), (i64 ZERO), (i64 FetchNand))>;
  def : Pat<(atomic_rmw type:$v, i64:$a, FetchFAdd), (Inst<"FLOAT_UPDATE" # suffix>.It $v, $a)>;
}

// The same on a part of a word.
def masked_cmpxchg : SDNode<"MaskedCmpXchg", Signature<1, 4>, Acts>;
def masked_rmw : SDNode<"MaskedRmw", Signature<1, 5>, Acts>;
def : Pat<(i32 (masked_cmpxchg i32:$old, i32:$new, i64:$a, i32:$mask)),
          (EXCHANGE_IF_W $old, $new, $a, $mask)>;
def : Pat<(i32 (masked_rmw i32:$v, i64:$a, i32:$mask, Word.Source:$bias, (i32 imm:$update))),
          (UPDATE_W $v, $a, $mask, Word.Source:$bias, imm:$update)>;

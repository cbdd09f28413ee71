// Jumps, choices, calls and the stack.

//-- Jumps -----------------------------------------------------------------------------------------

def ShortBranchDistance
    : Immediate<-256, 254, [[8, 8, 12], [4, 3, 10], [7, 6, 5], [2, 1, 3], [5, 5, 2]]>;
def ShortJumpDistance
    : Immediate<-2048, 2046, [[11, 11, 12], [4, 4, 11], [9, 8, 9], [10, 10, 8], [6, 6, 7], [7, 7, 6],
                              [3, 1, 3], [5, 5, 2]]>;

// Beyond its reach, the assembler makes one the opposite branch over a `j`.
class Branch<int funct3, list<int> short = []>
    : RV<Op<0x63, funct3>.Bits, (outs), (ins GPR:$rs1, GPR:$rs2, label:$imm),
         !tolower(NAME) # "\t$rs1, $rs2, $imm", TypeB,
         !listflatten(!foreach(opcode, short,
                               [Short<opcode, Ignored, Popular<7>, Only<ZERO>, ShortBranchDistance>,
                                Short<opcode, Ignored, Only<ZERO>, Popular<7>, ShortBranchDistance>]))>;

def BEQ : Branch<0, [0xC001]>;
def BNE : Branch<1, [0xE001]>;
def BLT : Branch<4>;
def BGE : Branch<5>;
def BLTU : Branch<6>;
def BGEU : Branch<7>;

def J : RV<0x6F, (outs), (ins label:$imm), "j\t$imm", TypeJ,
           [Short<0xA001, Ignored, Ignored, Ignored, ShortJumpDistance>]>;
// `auipc` and `jr`.
def FAR_JUMP : RV<Op<0x67, rs1 = T6.Encoding>.Bits, (outs), (ins label:$imm), "jump\t$imm, t6", TypeI>;

defvar ShortJump = [Short<0x8002, Ignored, NotZero<7>, Ignored>];
def JR : RV<0x67, (outs), (ins GPR:$rs1, jump_table:$table), "jr\t$rs1", TypeI, ShortJump>;
def : Pat<(br_table i64:$a, table:$table), (JR $a, table:$table)>;

def UNIMP : RV<0xC0001073, (outs), (ins), "unimp", NoImmediate, [Short<0, Ignored, Ignored, Ignored>]>;
def EBREAK
    : RV<0x00100073, (outs), (ins), "ebreak", NoImmediate, [Short<0x9002, Ignored, Ignored, Ignored>]>;
def : Pat<(trap), (UNIMP)>;
def : Pat<(debugtrap), (EBREAK)>;

//-- Choices ---------------------------------------------------------------------------------------

// Becomes a branch and, unless it falls through, a jump.
def BRANCH : Pseudo<(outs), (ins GPR:$a, GPR:$b, cc:$cc, label:$taken, label:$otherwise)>;
// The same, for a flag that is not zero.
def BRANCH_IF : Pseudo<(outs), (ins GPR:$flag, label:$taken, label:$otherwise)>;

// These become a branch over a move.
let Constraints = "$no = $rd" in
foreach bank = [GPR, FPR] in {
  def SELECT_ # bank : Pseudo<(outs bank:$rd), (ins bank:$no, bank:$yes, GPR:$a, GPR:$b, cc:$cc)>;
  def SELECT_IF_ # bank : Pseudo<(outs bank:$rd), (ins bank:$no, bank:$yes, GPR:$flag)>;
}

def inverse : SDNodeXForm<condition, "inverse">;

foreach w = Widths in {
  defvar side = w.Source;
  def : Pat<(br_cc side:$a, side:$b, condition:$cc, bb:$taken, bb:$otherwise),
            (BRANCH side:$a, side:$b, condition:$cc, bb:$taken, bb:$otherwise)>;
  foreach type = [i32, i64, f32, f64] in {
    defvar select = !if(type.isFP, SELECT_FPR, SELECT_GPR);
    def : Pat<(select_cc side:$a, side:$b, type:$yes, type:$no, condition:$cc),
              (select $no, $yes, side:$a, side:$b, condition:$cc)>;
  }
  // A constant is best made in the register that may be overwritten.
  foreach type = [i32, i64] in
    def : Pat<(select_cc side:$a, side:$b, imm:$yes, type:$no, condition:$cc),
              (SELECT_GPR $yes, $no, side:$a, side:$b, (inverse condition:$cc))>;
}

//-- Calls -----------------------------------------------------------------------------------------

// Each of these two is `auipc` and `jalr`.
def CALL : RV<Op<0x67, rd = RA.Encoding, rs1 = RA.Encoding>.Bits, (outs),
              (ins callee:$imm, variable_ops), "call\t$imm">;
def TAIL_CALL : RV<Op<0x67, rs1 = T1.Encoding>.Bits, (outs), (ins callee:$imm, variable_ops),
                   "tail\t$imm">;
def CALL_REGISTER : RV<Op<0x67, rd = RA.Encoding>.Bits, (outs), (ins GPR:$rs1, variable_ops),
                       "jalr\t$rs1", TypeI, [Short<0x9002, Ignored, NotZero<7>, Ignored>]>;
def TAIL_CALL_REGISTER : RV<0x67, (outs), (ins GPR:$rs1, variable_ops), "jr\t$rs1", TypeI, ShortJump>;
def RET : RV<Op<0x67, rs1 = RA.Encoding>.Bits, (outs), (ins variable_ops), "ret", TypeI, ShortJump>;

//-- The stack -------------------------------------------------------------------------------------

def ALLOCA : Pseudo<(outs GPR:$rd), (ins GPR:$size), [(set GPR:$rd, (dynamic_alloca GPR:$size))]>;
def READ_SP : Pseudo<(outs GPR:$rd), (ins), [(set GPR:$rd, (stack_save))]>;
def WRITE_SP : Pseudo<(outs), (ins GPR:$a), [(stack_restore GPR:$a)]>;
def CHECK_GUARD : Pseudo<(outs), (ins GPR:$a, GPR:$b), [(check_guard GPR:$a, GPR:$b)]>;

def frame_pointer : SDNode<"FramePointer", Address>;
def : Pat<(frame_pointer), (MV (i64 S0))>;

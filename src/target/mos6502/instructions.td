// The instructions of the processor, with what each reads and writes. Their first two operands are
// an `Arg`, which gives the addressing mode. Those that leave a function then list the cells they read.

// As `Parts` has them.
defvar A = 1;
defvar X = 2;
defvar Y = 4;
defvar Carry = 8;
defvar SignAndZero = 16;
defvar Overflow = 32;
defvar Argument = 64; // Of a shift without one: A.
defvar World = 128;   // Anything else, so that the instruction must stay.

class Mos<string mnemonic, list<int> reads, list<int> writes>
    : MachineInstruction<(outs), (ins variable_ops), mnemonic> {
  let EncodingValues = !foreach(parts, [reads, writes], !foldl(0, parts, all, part, !or(all, part)));
}

def LDA : Mos<"lda", [Argument], [A, SignAndZero]>;
def LDX : Mos<"ldx", [Argument], [X, SignAndZero]>;
def LDY : Mos<"ldy", [Argument], [Y, SignAndZero]>;
def STA : Mos<"sta", [A], [Argument]>;
def STX : Mos<"stx", [X], [Argument]>;
def STY : Mos<"sty", [Y], [Argument]>;
def LDA_VOLATILE : Mos<"lda", [Argument], [A, SignAndZero, World]>;
def STA_VOLATILE : Mos<"sta", [A], [Argument, World]>;

def TAX : Mos<"tax", [A], [X, SignAndZero]>;
def TAY : Mos<"tay", [A], [Y, SignAndZero]>;
def TXA : Mos<"txa", [X], [A, SignAndZero]>;
def TYA : Mos<"tya", [Y], [A, SignAndZero]>;
def TSX : Mos<"tsx", [World], [X, SignAndZero]>;
def DEX : Mos<"dex", [X], [X, SignAndZero]>;

foreach name = ["adc", "sbc"] in
  def !toupper(name) : Mos<name, [A, Argument, Carry], [A, Carry, SignAndZero, Overflow]>;
def AND_A : Mos<"and", [A, Argument], [A, SignAndZero]>;
def ORA : Mos<"ora", [A, Argument], [A, SignAndZero]>;
def EOR : Mos<"eor", [A, Argument], [A, SignAndZero]>;
def CMP : Mos<"cmp", [A, Argument], [Carry, SignAndZero]>;
def CPX : Mos<"cpx", [X, Argument], [Carry, SignAndZero]>;
def CPY : Mos<"cpy", [Y, Argument], [Carry, SignAndZero]>;

foreach name = ["inc", "dec"] in
  def !toupper(name) : Mos<name, [Argument], [Argument, SignAndZero]>;
foreach name = ["asl", "lsr"] in
  def !toupper(name) : Mos<name, [Argument], [Argument, Carry, SignAndZero]>;
foreach name = ["rol", "ror"] in
  def !toupper(name) : Mos<name, [Argument, Carry], [Argument, Carry, SignAndZero]>;

def CLC : Mos<"clc", [], [Carry]>;
def SEC : Mos<"sec", [], [Carry]>;

def PHA : Mos<"pha", [A], [World]>;
def PLA : Mos<"pla", [], [A, SignAndZero, World]>;
def PHP : Mos<"php", [Carry, SignAndZero, Overflow], [World]>;
def PLP : Mos<"plp", [], [Carry, SignAndZero, Overflow, World]>;

foreach name = ["beq", "bne", "bmi", "bpl"] in
  def !toupper(name) : Mos<name, [SignAndZero], [World]>;
foreach name = ["bcc", "bcs"] in
  def !toupper(name) : Mos<name, [Carry], [World]>;
foreach name = ["bvc", "bvs"] in
  def !toupper(name) : Mos<name, [Overflow], [World]>;

def JMP : Mos<"jmp", [], [World]>;
def RTS : Mos<"rts", [], [World]>;

defvar Everything = [A, X, Y, Carry, SignAndZero, Overflow, World];
def JSR : Mos<"jsr", [], Everything>;
// Calls that are still to be guarded: see `polish/calls.rs`.
def JSR_DEEP : Mos<"jsr", [], Everything>;
def JSR_REENTERING : Mos<"jsr", [], Everything>;
// A call of one of the runtime's helpers, which writes no cells but the scratch ones.
def JSR_HELPER : Mos<"jsr", [], Everything>;
def JSR_HELPER_WITH_X : Mos<"jsr", [X], Everything>;

// What a target says of its registers and instructions, beyond what patterns need.

include "pattern/prelude.td"

//-- Registers -------------------------------------------------------------------------------------

// Registers that can hold each other's values. A target has at most three banks.
class RegisterBank<int index, int spillBytes> {
  int Index = index;
  int SpillBytes = spillBytes;
}

class MachineRegister<string spelling, RegisterBank bank, int encoding, int dwarf>
    : Register<spelling> {
  RegisterBank Bank = bank;
  int Encoding = encoding; // Below 64, and unique in the bank.
  int DwarfNumber = dwarf;
}

// A view of some registers of one bank. An operand of a class with one member is fixed to it.
// A class without members stands for state such as flags, which the allocator never sees: its
// writer must be the last operand of its reader in one rule's result, so that nothing parts them.
class MachineRegisterClass<list<ValueType> types, dag members> : RegisterClass<types, members> {
  // What to call the register with each encoding, where that is not its own name.
  list<string> Spellings = [];
}

//-- Instructions ----------------------------------------------------------------------------------

// `style` tells the target's printer how to write the operand.
class MachineOperand<ValueType type, string style> : Operand<type> {
  string Style = style;
}

// In `text`, `$name` or `${name}` is an operand. Instructions without text are pseudo-instructions,
// which the target expands after register allocation.
class MachineInstruction<dag results, dag operands, string text, list<dag> pattern = []>
    : Instruction {
  let OutOperandList = results;
  let InOperandList = operands;
  let AsmString = text;
  let Pattern = pattern;

  // Registers that it overwrites, besides its results.
  list<MachineRegister> Clobbers = [];
  // Scratch registers, apart from all operands. They follow the operands.
  list<MachineRegisterClass> Temporaries = [];
  // Results that are written before the last operand is read.
  list<string> EarlyResults = [];
  // Whether the first two operands may change places.
  bit isCommutable = false;

  // For the target's encoder: numbers, and operands by name. A name that is no operand's is absent.
  list<int> EncodingValues = [];
  list<string> EncodingOperands = [];
}

class Pseudo<dag results, dag operands, list<dag> pattern = []>
    : MachineInstruction<results, operands, "", pattern>;

def label : MachineOperand<OtherVT, "label">;
def jump_table : MachineOperand<OtherVT, "table">;

// The instructions that all targets have: see `Opcode`.
foreach name = ["COPY", "ARGUMENTS", "JUMP", "UNREACHABLE", "INLINE_ASM", "LABEL", "UNWIND"] in
  def name : Pseudo<(outs), (ins variable_ops)>;

// What the small targets share. They are written against LLVM's own `Target.td`.

include "llvm/Target/Target.td"

def SmallInstrInfo : InstrInfo;
def Small : Target {
  let InstructionSet = SmallInstrInfo;
}

class Reg<string spelling> : Register<spelling> {
  let Namespace = "Small";
}
class Class<list<ValueType> types, dag members> : RegisterClass<"Small", types, 32, members> {
  let Size = 128;
}

class Inst<dag outputs, dag inputs, list<dag> pattern = []> : Instruction {
  let Namespace = "Small";
  let OutOperandList = outputs;
  let InOperandList = inputs;
  let Pattern = pattern;
}

foreach number = 0...7 in {
  def R#number : Reg<"r"#number>;
  def F#number : Reg<"f"#number>;
}

def Fast : Predicate<"fast()">;

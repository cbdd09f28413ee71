// Registers, under their names in the ABI.

def General : RegisterBank<0, 8>;
def Floating : RegisterBank<1, 8>;

class Numbered<string stem, int first, int last> {
  list<string> Names = !foreach(n, !range(first, !add(last, 1)), stem # n);
}

defvar GeneralNames = !listconcat(
    ["zero", "ra", "sp", "gp", "tp", "t0", "t1", "t2", "s0", "s1"],
    Numbered<"a", 0, 7>.Names, Numbered<"s", 2, 11>.Names, Numbered<"t", 3, 6>.Names);
defvar FloatNames = !listconcat(
    Numbered<"ft", 0, 7>.Names, ["fs0", "fs1"],
    Numbered<"fa", 0, 7>.Names, Numbered<"fs", 2, 11>.Names, Numbered<"ft", 8, 11>.Names);

foreach n = 0...31 in {
  def !toupper(GeneralNames[n]) : MachineRegister<GeneralNames[n], General, n, n>;
  def !toupper(FloatNames[n]) : MachineRegister<FloatNames[n], Floating, n, !add(32, n)>;
}

class Members<list<string> names> {
  dag All = !dag(ops, !foreach(name, names, !cast<Register>(!toupper(name))), ?);
}

def GPR : MachineRegisterClass<[i64, i32], Members<GeneralNames>.All>;
def FPR : MachineRegisterClass<[f64, f32], Members<FloatNames>.All>;

// The same bits, as another type.
def same_register : OutPatFrag<(ops node:$value), (COPY_TO_REGCLASS node:$value, GPR)>;

// Registers. A general register is one register whatever its width: classes choose the spelling.

def General : RegisterBank<0, 8>;
def Sse : RegisterBank<1, 16>;

defvar Legacy = ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"];
defvar LegacyDwarf = [0, 2, 1, 3, 7, 6, 4, 5];

foreach n = 0...7 in {
  defvar name = Legacy[n];
  def R # !toupper(name) : MachineRegister<"%r" # name, General, n, LegacyDwarf[n]>;
}
foreach n = 8...15 in
  def R#n : MachineRegister<"%r" # n, General, n, n>;
foreach n = 0...15 in
  def XMM#n : MachineRegister<"%xmm" # n, Sse, n, !add(17, n)>;

class GeneralClass<ValueType type, dag members> : MachineRegisterClass<[type], members> {
  defvar legacy = !cond(
      !eq(type, i8): ["al", "cl", "dl", "bl", "spl", "bpl", "sil", "dil"],
      !eq(type, i16): Legacy,
      !eq(type, i32): !foreach(name, Legacy, "e" # name),
      true: !foreach(name, Legacy, "r" # name));
  defvar suffix = !cond(!eq(type, i8): "b", !eq(type, i16): "w", !eq(type, i32): "d", true: "");
  let Spellings = !foreach(name, !listconcat(legacy, !foreach(n, !range(8, 16), "r" # n # suffix)),
                           "%" # name);
}

foreach type = [i8, i16, i32, i64] in {
  def GR # type.Size
      : GeneralClass<type, (ops RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, (sequence "R%u", 8, 15))>;
  def A # type.Size : GeneralClass<type, (ops RAX)>;
  def C # type.Size : GeneralClass<type, (ops RCX)>;
  def D # type.Size : GeneralClass<type, (ops RDX)>;
}

defvar Vectors = [v16i8, v8i16, v4i32, v2i64, v4f32, v2f64];

def FR32 : MachineRegisterClass<[f32], (sequence "XMM%u", 0, 15)>;
def FR64 : MachineRegisterClass<[f64], (sequence "XMM%u", 0, 15)>;
def VR128 : MachineRegisterClass<Vectors, (sequence "XMM%u", 0, 15)>;

def FLAGS : MachineRegisterClass<[i32], (ops)>;

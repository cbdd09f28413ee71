// The registers are bytes of memory. A, X and Y appear only when pseudo-instructions expand.

def Bytes : RegisterBank<0, 1>;

// In the zero page. Calls overwrite them, and the first 16 pass arguments and results.
foreach n = 0...23 in
  def R#n : MachineRegister<"r" # n, Bytes, n, n>;

// In the zero page, in pairs. They are never chosen freely: a pair holds an address that is pinned to it.
foreach n = 0...15 in
  def P#n : MachineRegister<"p" # n, Bytes, !add(24, n), !add(24, n)>;

// Each function has its own, so they are saved only around calls that may lead back to it.
foreach n = 0...23 in
  def S#n : MachineRegister<"s" # n, Bytes, !add(40, n), !add(40, n)>;

defvar Pairs = !foreach(n, !range(16), !cast<MachineRegister>("P" # n));

def Byte : MachineRegisterClass<[i8], (ops (sequence "R%u", 0, 23), (sequence "P%u", 0, 15),
                                           (sequence "S%u", 0, 23))>;

// Atomic memory operations.

def MFENCE : Bare<0x0FAEF0, (outs), (ins), "mfence", [(fence)]>;

def sequential_store : PatFrag<(ops node:$value, node:$address),
                               (atomicstore node:$value, node:$address), "sequential">;

foreach w = Widths in {
  def XCHG # w.Bits : X86<!or(0x86, w.Wide), "dst", "m", (outs w.Reg:$dst), (ins w.Reg:$a, mem:$m),
                          "xchg" # w.Suffix # "\t$dst, $m",
                          [(set w.Reg:$dst, (atomic_rmw w.Reg:$a, addr:$m, Exchange))]>, Sized<w>, Tied;
  let Lock = true in {
    def XADD # w.Bits
        : X86<!or(0x0FC0, w.Wide), "dst", "m", (outs w.Reg:$dst), (ins w.Reg:$a, mem:$m),
              "lock xadd" # w.Suffix # "\t$dst, $m",
              [(set w.Reg:$dst, (atomic_rmw w.Reg:$a, addr:$m, FetchAdd))]>, Sized<w>, Tied;
    def CMPXCHG # w.Bits
        : X86<!or(0x0FB0, w.Wide), "b", "m", (outs w.A:$dst), (ins w.A:$a, w.Reg:$b, mem:$m),
              "lock cmpxchg" # w.Suffix # "\t$b, $m",
              [(set w.A:$dst, (atomic_cmpxchg w.A:$a, w.Reg:$b, addr:$m))]>, Sized<w>;
  }

  def : Pat<(w.Type (atomicload addr:$m)), (Named<"MOV", w, "rm">.It addr:$m)>;
  def : Pat<(atomicstore w.Reg:$a, addr:$m), (Named<"MOV", w, "mr">.It addr:$m, $a)>;
  // Becomes `xchg`, on a copy of the value.
  let Temporaries = [!cast<MachineRegisterClass>(w.Reg)] in
  def STORE_SEQUENTIAL # w.Bits
      : Pseudo<(outs), (ins w.Reg:$a, mem:$m), [(sequential_store w.Reg:$a, addr:$m)]>;
  // Any other update becomes a loop around `cmpxchg`.
  let Temporaries = [GR64, VR128, VR128], EarlyResults = ["dst"] in
  def UPDATE # w.Bits : Pseudo<(outs w.A:$dst), (ins w.Reg:$a, mem:$m, imm32:$update),
                               [(set w.A:$dst, (atomic_rmw w.Reg:$a, addr:$m, imm:$update))]>;
}

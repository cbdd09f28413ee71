// Jumps, calls and the stack.

// The assembler gives a jump `ByteForm` and a one-byte distance where that is enough.
let ImmBytes = 4 in {
  let ByteForm = 0xEB in
  def JMP : X86<0xE9, "", "", (outs), (ins label:$imm), "jmp\t$imm">;
  let ByteForm = 0x70 in
  def JCC : X86<0x0F80, "", "", (outs), (ins label:$imm, cc:$cc), "j$cc\t$imm">;
  def CALL : X86<0xE8, "", "", (outs), (ins callee:$imm, variable_ops), "callq\t$imm">;
  def TAIL_CALL : X86<0xE9, "", "", (outs), (ins callee:$imm, variable_ops), "jmp\t$imm">;
}

def CALLr : X86<0xFF, "", "a", (outs), (ins GR64:$a, variable_ops), "callq\t*$a">, Slash<2>;
def TAIL_CALLr : X86<0xFF, "", "a", (outs), (ins GR64:$a, variable_ops), "jmpq\t*$a">, Slash<4>;
def JMPr : X86<0xFF, "", "a", (outs), (ins GR64:$a, jump_table:$table), "jmpq\t*$a",
               [(br_table GR64:$a, table:$table)]>, Slash<4>;
def RET : Bare<0xC3, (outs), (ins variable_ops), "retq">;

def UD2 : Bare<0x0F0B, (outs), (ins), "ud2", [(trap)]>;
def INT3 : Bare<0xCC, (outs), (ins), "int3", [(debugtrap)]>;

//-- The stack -------------------------------------------------------------------------------------

let InOpcode = "a" in {
  def PUSH : Bare<0x50, (outs), (ins GR64:$a), "pushq\t$a">;
  def POP : Bare<0x58, (outs GR64:$a), (ins), "popq\t$a">;
}

// These need the frame's layout, or name registers that are not allocated.
def ALLOCA : Pseudo<(outs GR64:$dst), (ins GR64:$size),
                    [(set GR64:$dst, (dynamic_alloca GR64:$size))]>;
def READ_SP : Pseudo<(outs GR64:$dst), (ins), [(set GR64:$dst, (stack_save))]>;
def WRITE_SP : Pseudo<(outs), (ins GR64:$a), [(stack_restore GR64:$a)]>;
def frame_pointer : SDNode<"FramePointer", Address>;
def READ_FP : Pseudo<(outs GR64:$dst), (ins), [(set GR64:$dst, (frame_pointer))]>;

def CHECK_GUARD : Pseudo<(outs), (ins FLAGS:$flags)>;
def : Pat<(check_guard GR64:$a, GR64:$b), (CHECK_GUARD (CMP64rr $a, $b))>;

//-- Thread-local storage --------------------------------------------------------------------------

// The call of `__tls_get_addr`, padded to the exact bytes that linkers know how to rewrite.
def tls_call : SDNode<"TlsCall", Signature<1, 1, [SDTCisPtrTy<0>, SDTCisPtrTy<1>]>>;
let Clobbers = !listconcat([RCX, RDX, RSI, RDI, R8, R9, R10, R11],
                           !foreach(n, !range(16), !cast<MachineRegister>("XMM" # n))) in
def TLS_CALL : Pseudo<(outs A64:$dst), (ins mem:$m), [(set A64:$dst, (tls_call addr:$m))]>;

def DATA16 : Bare<0x66, (outs), (ins), ".byte\t0x66">;
def REX64 : Bare<0x48, (outs), (ins), ".byte\t0x48">;

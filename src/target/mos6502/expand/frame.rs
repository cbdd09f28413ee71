//! Frames. A static one lies at a fixed address. Any other is on cc65's stack, which `sp` points at,
//! and so are the arguments of calls that do not fit in registers.

use super::Out;
use crate::machine::{Expander, Opcode, Slot};
use crate::target::mos6502::abi::STACK_ALIGN;
use crate::target::mos6502::arg::{Arg, Mode};
use crate::target::mos6502::byte::{Address, Base, Byte};
use crate::target::mos6502::program::Program;
use crate::target::mos6502::td::*;
use crate::target::mos6502::zero_page::POINTER;

/// A frame that grows is reached through `fp`, and keeps the caller's `fp` in its link slot.
pub(in crate::target::mos6502) fn prologue(program: &Program, out: &mut Expander) {
    let mut out = Out(out, program);
    out.move_stack(out.reserved_bytes().wrapping_neg());
    let Some(link) = out.link() else { return };
    for half in 0..2 {
        let [sp, fp] = ["sp", "fp"].map(|name| out.runtime(name, half.into()));
        out.emit(LDA, fp);
        out.on_frame(STA, link.wrapping_add(half));
        out.emit(LDA, sp);
        out.emit(STA, fp);
    }
}

impl Out<'_, '_, '_> {
    pub(super) fn epilogue(&mut self) {
        if let Some(link) = self.link() {
            for half in 0..2 {
                let [sp, fp] = ["sp", "fp"].map(|name| self.runtime(name, half));
                self.emit(LDA, fp);
                self.emit(STA, sp);
            }
            for half in 0..2 {
                self.on_frame(LDA, link.wrapping_add(half));
                let fp = self.runtime("fp", half.into());
                self.emit(STA, fp);
            }
        }
        self.move_stack(self.reserved_bytes());
    }

    pub(super) fn has_static_frame(&self) -> bool {
        self.1.has_static_frame(self.0.function)
    }

    /// The bytes that the prologue takes from the stack.
    fn reserved_bytes(&self) -> u16 {
        let frame = self.0.frame();
        let bytes =
            if self.has_static_frame() { frame.bytes(Slot::OUTGOING) } else { frame.slot_bytes };
        bytes.next_multiple_of(STACK_ALIGN) as u16
    }

    /// The offset of the link slot, in a frame that grows.
    fn link(&self) -> Option<u16> {
        self.0.frame().link.map(|link| self.0.frame().offset(link) as u16)
    }

    fn on_frame(&mut self, opcode: Opcode, offset: u16) {
        let arg = self.reach_stack("sp", offset);
        self.emit(opcode, arg);
    }

    fn move_stack(&mut self, bytes: u16) {
        let [low, high] = [0, 1].map(|half| self.runtime("sp", half));
        if bytes == 0 {
            return;
        }
        self.implied(CLC);
        self.emit(LDA, low);
        self.emit(ADC, Arg::number(bytes as u8));
        self.emit(STA, low);
        match (bytes >> 8) as u8 {
            0 => self.skip_if(BCC, |out| out.emit(INC, high)),
            0xFF => self.skip_if(BCS, |out| out.emit(DEC, high)),
            pages => {
                self.emit(LDA, high);
                self.emit(ADC, Arg::number(pages));
                self.emit(STA, high);
            }
        }
    }

    /// The pointer that `address` counts from and its distance from that, if it is on the stack.
    pub(super) fn on_stack(&self, address: Address) -> Option<(&'static str, u16)> {
        let frame = self.0.frame();
        let start = match address.base {
            Base::Slot(Slot::OUTGOING) => return Some(("sp", address.offset.cast_unsigned())),
            Base::Slot(Slot::INCOMING) => self.reserved_bytes(),
            Base::Slot(slot) if !self.has_static_frame() => frame.offset(slot) as u16,
            _ => return None,
        };
        Some((
            if frame.is_dynamic { "fp" } else { "sp" },
            start.wrapping_add_signed(address.offset),
        ))
    }

    /// Reaches a byte of the stack, and leaves A and the carry as they were.
    pub(super) fn reach_stack(&mut self, pointer: &str, offset: u16) -> Arg {
        let [low, high] = [0, 1].map(|half| self.runtime(pointer, half));
        let [within, pages] = offset.to_le_bytes();
        if pages == 0 {
            self.emit(LDY, Arg::number(within));
            return Arg(Mode::Stack, low.1);
        }
        [PHP, PHA, CLC].into_iter().for_each(|opcode| self.implied(opcode));
        self.emit(LDA, high);
        self.emit(ADC, Arg::number(pages));
        self.emit(STA, Arg::cell(POINTER + 1));
        self.emit(LDA, low);
        self.emit(STA, Arg::cell(POINTER));
        [PLA, PLP].into_iter().for_each(|opcode| self.implied(opcode));
        self.emit(LDY, Arg::number(within));
        Arg::through(Mode::Indirect, POINTER)
    }

    pub(super) fn take_address(&mut self, results: [Byte; 2], address: Address) {
        let Some((pointer, offset)) = self.on_stack(address) else {
            self.copy(results[0], Byte::Low(address));
            return self.copy(results[1], Byte::High(address));
        };
        self.implied(CLC);
        for ((result, number), half) in results.into_iter().zip(offset.to_le_bytes()).zip(0..) {
            let pointer = self.runtime(pointer, half);
            self.emit(LDA, pointer);
            if offset != 0 {
                self.emit(ADC, Arg::number(number));
            }
            self.on(STA, result);
        }
    }

    /// Expands `ALLOCA`, `READ_SP` or `WRITE_SP`.
    pub(super) fn on_stack_pointer(&mut self, opcode: Opcode, bytes: &[Byte]) {
        let sp = [0, 1].map(|half| self.runtime("sp", half));
        match (opcode, bytes) {
            (WRITE_SP, _) => self.fill(sp, bytes),
            (READ_SP, _) => self.settle(bytes, sp),
            _ => {
                self.implied(SEC);
                for (half, &size) in sp.into_iter().zip(&bytes[2..]) {
                    self.emit(LDA, half);
                    self.on(SBC, size);
                    self.emit(STA, half);
                }
                let arguments = self.0.frame().bytes(Slot::OUTGOING) as i16;
                let room = Address::of(Base::Slot(Slot::OUTGOING)).plus(arguments);
                self.take_address([bytes[0], bytes[1]], room);
            }
        }
    }
}

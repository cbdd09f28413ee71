//! Does each pseudo-instruction by way of A, X and Y, none of which holds anything between two.

mod arithmetic;
mod compare;
mod frame;

pub(super) use frame::prologue;

use super::arg::{Arg, Mode};
use super::byte::{Address, Base, Byte, Test};
use super::program::Program;
use super::td::*;
use super::zero_page::{self, Cell, LEFT, POINTER, SPILLS};
use crate::machine::{Access, Expander, Inst, Label, Opcode, Operand, Operands, Symbol, SymbolRef};

pub(super) fn expand(program: &Program, inst: &Inst, out: &mut Expander) {
    let (opcode, bytes, mut out) = (inst.opcode(), Byte::read(&inst.operands()), Out(out, program));
    if let Some((results, test, rest)) = Test::parse(opcode, &bytes) {
        return out.compare(results, test, rest);
    }
    match (opcode, &bytes[..]) {
        (COPY | MOVE | LOAD, &[to, from]) | (STORE, &[from, to]) => out.copy(to, from),
        (LOAD_VOLATILE, &[to, from]) => {
            out.on(LDA_VOLATILE, from);
            out.on(STA, to);
        }
        (STORE_VOLATILE, &[from, to]) => {
            out.on(LDA, from);
            out.on(STA_VOLATILE, to);
        }
        (ADDRESS, &[low, high, Byte::Low(address)]) => out.take_address([low, high], address),
        (JUMP, &[Byte::Other(target)]) => out.emit(JMP, Arg(Mode::Absolute, target)),
        (SWITCH, &[index, Byte::Other(Operand::Table(table))]) => out.switch(index, table),
        (CALL | TAIL_CALL, _) => out.call(opcode, &bytes),
        (RETURN, _) => {
            out.epilogue();
            out.emit_reading(RTS, Arg::IMPLIED, cells(&bytes));
        }
        (TRAP, _) => {
            let abort = out.runtime("abort", 0);
            out.emit(JSR, abort);
        }
        (FENCE, _) => {}
        (ALLOCA | READ_SP | WRITE_SP, _) => out.on_stack_pointer(opcode, &bytes),
        _ => out.compute(opcode, &bytes),
    }
}

/// The cells of the registers among `bytes`.
fn cells(bytes: &[Byte]) -> impl Iterator<Item = Cell> {
    bytes.iter().flat_map(|byte| byte.registers()).map(cell)
}

fn cell(register: Operand) -> Cell {
    zero_page::cell_of(register.reg())
}

/// Writes the processor's instructions.
struct Out<'o, 'a, 'd>(&'o mut Expander<'a, 'd>, &'o Program<'o>);

impl Out<'_, '_, '_> {
    fn emit(&mut self, opcode: Opcode, arg: Arg) {
        self.0.emit(opcode, &arg.operands());
    }

    fn implied(&mut self, opcode: Opcode) {
        self.emit(opcode, Arg::IMPLIED);
    }

    /// Emits an instruction that goes to code which reads `cells`.
    fn emit_reading(&mut self, opcode: Opcode, arg: Arg, cells: impl Iterator<Item = Cell>) {
        let cells = cells.map(|cell| Operand::Imm(cell.into()));
        self.0.emit(opcode, &arg.operands().into_iter().chain(cells).collect::<Operands>());
    }

    /// Does `opcode` on `byte`. Reaching that may change X, Y and the sign and zero flags.
    fn on(&mut self, opcode: Opcode, byte: Byte) {
        let arg = self.reach(byte);
        self.emit(opcode, arg);
    }

    /// Jumps over what `emit` writes, if the branch `opcode` is taken.
    fn skip_if(&mut self, opcode: Opcode, emit: impl FnOnce(&mut Self)) {
        let end = self.label();
        self.emit(opcode, Arg::label(end));
        emit(self);
        self.0.bind(end);
    }

    fn label(&mut self) -> Label {
        self.0.function.new_label()
    }

    fn runtime(&mut self, name: &str, offset: i32) -> Arg {
        Arg::external(self.0.function, name, offset)
    }

    fn copy(&mut self, to: Byte, from: Byte) {
        self.on(LDA, from);
        self.on(STA, to);
    }

    fn reach(&mut self, byte: Byte) -> Arg {
        match byte {
            Byte::Register(reg) => Arg::cell(cell(reg)),
            Byte::Number(number) => Arg::number(number),
            Byte::Low(address) => Arg(Mode::Low, self.fixed(address)),
            Byte::High(address) => Arg(Mode::High, self.fixed(address)),
            Byte::Memory(address) => self.reach_memory(address),
            Byte::Other(Operand::Slot(spill)) if self.has_static_frame() => {
                Arg::cell(SPILLS + spill.index() as Cell)
            }
            Byte::Other(Operand::Slot(spill)) => self.reach_memory(Address::of(Base::Slot(spill))),
            Byte::Other(other) => unreachable!("{other:?} is not a byte"),
        }
    }

    fn reach_memory(&mut self, address: Address) -> Arg {
        if let Some((pointer, offset)) = self.on_stack(address) {
            return self.reach_stack(pointer, offset);
        }
        let index = address.index.map(|index| Arg::cell(cell(index)));
        let Base::Pointer(low, high) = address.base else {
            index.inspect(|&index| self.emit(LDX, index));
            return Arg(index.map_or(Mode::Absolute, |_| Mode::Indexed), self.fixed(address));
        };
        let (mut low, high) = (cell(low), cell(high));
        if high != low + 1 || high >= POINTER {
            self.set_pointer([low, high].map(Arg::cell));
            low = POINTER;
        }
        self.emit(LDY, index.unwrap_or(Arg::number(address.offset as u8)));
        Arg::through(Mode::Indirect, low)
    }

    /// Sets the scratch pointer, by way of Y.
    fn set_pointer(&mut self, halves: [Arg; 2]) {
        for (half, cell) in halves.into_iter().zip(POINTER..) {
            self.emit(LDY, half);
            self.emit(STY, Arg::cell(cell));
        }
    }

    /// An address that the linker decides.
    fn fixed(&mut self, Address { base, offset, .. }: Address) -> Operand {
        let symbol =
            |symbol: Symbol| SymbolRef { symbol, offset: offset.into(), access: Access::Direct };
        match base {
            Base::Zero => Operand::Imm(offset.cast_unsigned().into()),
            Base::Symbol(name) => Operand::Symbol(symbol(name)),
            Base::Slot(slot) => {
                let start = self.0.frame().offset(slot) as i32;
                self.runtime("slots", start + i32::from(offset)).1
            }
            Base::Pointer(..) => unreachable!("a pointer is not fixed"),
        }
    }

    /// Where to write each of `results`, while `sources` are read byte by byte, from the top if
    /// `downwards`: in its own register, unless that is still to be read.
    fn places(results: &[Byte], sources: &[&[Byte]], downwards: bool) -> Vec<Arg> {
        let place = |(index, result): (usize, Cell)| {
            let later = if downwards { 0..index } else { index + 1..results.len() };
            let is_read = |source: &&[Byte]| cells(&source[later.clone()]).any(|it| it == result);
            Arg::cell(if sources.iter().any(is_read) { LEFT + index as Cell } else { result })
        };
        cells(results).enumerate().map(place).collect()
    }

    /// Moves each of `results` from its place to its register.
    fn settle(&mut self, results: &[Byte], places: impl IntoIterator<Item = Arg>) {
        for (result, place) in cells(results).map(Arg::cell).zip(places) {
            if place != result {
                self.emit(LDA, place);
                self.emit(STA, result);
            }
        }
    }

    /// Copies each of `sources` to its place.
    fn fill(&mut self, places: impl IntoIterator<Item = Arg>, sources: &[Byte]) {
        for (place, &source) in places.into_iter().zip(sources) {
            self.on(LDA, source);
            self.emit(STA, place);
        }
    }

    /// A table has the low bytes of its targets, and then their high bytes.
    fn switch(&mut self, index: Byte, table: u32) {
        let entries = self.0.function.jump_tables[table as usize].targets.len() as i32;
        self.on(LDX, index);
        for (offset, cell) in [0, entries].into_iter().zip(POINTER..) {
            let Arg(_, half) = self.runtime(&format!("@table{table}"), offset);
            self.emit(LDA, Arg(Mode::Indexed, half));
            self.emit(STA, Arg::cell(cell));
        }
        let [mode, vector] = Arg::through(Mode::Vector, POINTER).operands();
        self.0.emit(JMP, &[mode, vector, Operand::Table(table)]);
    }

    fn call(&mut self, opcode: Opcode, bytes: &[Byte]) {
        let (Self(_, program), caller) = (&*self, self.0.function.global);
        let reenters = match bytes[0] {
            Byte::Other(Operand::Symbol(SymbolRef { symbol: Symbol::Global(callee), .. })) => {
                program.calls.may_reenter(caller, Some(callee))
            }
            Byte::Other(_) => false,
            _ => program.calls.may_reenter(caller, None),
        };
        let jump = match opcode {
            TAIL_CALL => JMP,
            _ if reenters => JSR_REENTERING,
            _ if program.calls_deep(caller) => JSR_DEEP,
            _ => JSR,
        };
        if opcode == TAIL_CALL {
            self.epilogue();
        }
        if let Byte::Other(callee) = bytes[0] {
            return self.emit_reading(jump, Arg(Mode::Absolute, callee), cells(bytes));
        }
        self.fill((POINTER..).map(Arg::cell), &bytes[..2]);
        let callee = self.runtime("call_pointer", 0);
        self.emit_reading(jump, callee, cells(&bytes[2..]).chain([POINTER, POINTER + 1]));
    }
}

//! The assembly of a function.

use std::fmt::{self, Display};

use cranelift_entity::EntityRef;
use rustc_hash::FxHashMap;

use super::{cell_name, displaced, name, slots_name};
use crate::machine::description::Syntax;
use crate::machine::output::{Symbols, Text};
use crate::machine::{Function, Label, Opcode, Operand, Symbol};
use crate::target::mos6502::arg::{Arg, Mode};
use crate::target::mos6502::listing::{self, Line};
use crate::target::mos6502::program::{Needs, Program};
use crate::target::mos6502::td::LABEL;
use crate::target::mos6502::zero_page::{Cell, NAMES, PRIVATE};

/// The size of a branch, and of one that goes round a jump because its target is out of reach.
const NEAR_BYTES: i64 = 2;
const FAR_BYTES: i64 = 5;

pub(in crate::target::mos6502) fn function_text(
    program: &Program,
    symbols: Symbols,
    function: &Function,
) -> Text {
    let lines = listing::read(function);
    let ranks = rank_cells(function, &lines);
    let is_own = |name: &&String| *name == "slots" || name.starts_with('@');
    program.needs[function.global.index()].get_or_init(|| Needs {
        cells: ranks.len() as u64,
        slot_bytes: function.frame.slot_bytes.next_multiple_of(2),
        is_static: program.has_static_frame(function),
        runtime: function.externals().iter().filter(|name| !is_own(name)).cloned().collect(),
    });
    Text { lines: Listing { symbols, function, lines, ranks }.to_string(), debug: None }
}

/// Numbers the private cells from the most used on, so that those get the zero page.
fn rank_cells(function: &Function, lines: &[Line]) -> FxHashMap<Cell, u64> {
    let mut loop_ends = vec![0; function.label_count()];
    for (position, line) in lines.iter().enumerate() {
        line.target().inspect(|label| loop_ends[label.index()] = position);
    }
    let (mut open_loops, mut weights) = (Vec::new(), FxHashMap::<Cell, u64>::default());
    for (position, line) in lines.iter().enumerate() {
        open_loops.extend(line.label().map(|label| loop_ends[label.index()]));
        while open_loops.pop_if(|end| *end < position).is_some() {}
        if let Some(cell) = line.arg.as_cell().filter(|&cell| cell >= PRIVATE) {
            *weights.entry(cell).or_default() += 1 << (3 * open_loops.len().min(8));
        }
    }
    let mut cells = Vec::from_iter(weights);
    cells.sort_unstable_by_key(|&(cell, weight)| (std::cmp::Reverse(weight), cell));
    cells.into_iter().map(|(cell, _)| cell).zip(0..).collect()
}

struct Listing<'a> {
    symbols: Symbols<'a>,
    function: &'a Function<'a>,
    lines: Vec<Line>,
    ranks: FxHashMap<Cell, u64>,
}

impl Display for Listing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\n{}:", name(self.symbols, self.function.global))?;
        for (line, size) in self.lines.iter().zip(self.sizes()) {
            let (mnemonic, arg) = (self.mnemonic(line.opcode), self.arg(line.arg));
            match line.opposite() {
                Some(opposite) if size == FAR_BYTES => {
                    writeln!(f, "\t{}\t*+{FAR_BYTES}\n\tjmp\t{arg}", self.mnemonic(opposite))?;
                }
                _ if line.opcode == LABEL => writeln!(f, "{arg}:")?,
                _ if line.arg == Arg::IMPLIED => writeln!(f, "\t{mnemonic}")?,
                _ => writeln!(f, "\t{mnemonic}\t{arg}")?,
            }
        }
        for table in self.lines.iter().filter_map(Line::table) {
            writeln!(f, "@table{table}:")?;
            for directive in [".lobytes", ".hibytes"] {
                for row in self.function.jump_tables[table].targets.chunks(12) {
                    let row: Vec<_> = row.iter().map(|&it| label_name(it).to_string()).collect();
                    writeln!(f, "\t{directive}\t{}", row.join(", "))?;
                }
            }
        }
        Ok(())
    }
}

impl Listing<'_> {
    /// The most bytes that each line may take. Branches start far, and shrink once they are sure to
    /// reach, which may bring others within reach.
    fn sizes(&self) -> Vec<i64> {
        let most_bytes = |line: &Line| match line.arg.0 {
            _ if line.opcode == LABEL => 0,
            _ if line.opposite().is_some() => FAR_BYTES,
            Mode::Implied => 1,
            Mode::Absolute | Mode::Indexed | Mode::Vector => 3,
            _ => 2 + i64::from(line.arg.as_cell() >= Some(PRIVATE)),
        };
        let mut sizes: Vec<_> = self.lines.iter().map(most_bytes).collect();
        let mut labels = vec![0; self.function.label_count()];
        for _ in 0..3 {
            let starts =
                sizes.iter().scan(0, |end, size| Some(std::mem::replace(end, *end + size)));
            let starts: Vec<_> = self.lines.iter().zip(starts).collect();
            for &(line, start) in &starts {
                line.label().inspect(|label| labels[label.index()] = start);
            }
            for ((line, start), size) in starts.into_iter().zip(&mut sizes) {
                let reaches =
                    |label: Label| i8::try_from(labels[label.index()] - start - NEAR_BYTES).is_ok();
                if *size == FAR_BYTES && line.target().is_some_and(reaches) {
                    *size = NEAR_BYTES;
                }
            }
        }
        sizes
    }

    fn mnemonic(&self, opcode: Opcode) -> &str {
        match &self.function.description[opcode].syntax[..] {
            [Syntax::Text(text)] => text,
            _ => "",
        }
    }

    fn arg(&self, Arg(mode, value): Arg) -> impl Display {
        let address = self.address(value);
        fmt::from_fn(move |f| match (mode, value) {
            (Mode::Implied, _) => Ok(()),
            (Mode::Number, _) => write!(f, "#{}", value.imm()),
            (Mode::Low, _) => write!(f, "#<({address})"),
            (Mode::High, _) => write!(f, "#>({address})"),
            (Mode::Absolute, _) => address.fmt(f),
            // In the zero page's own mode, the sum would stay in that page.
            (Mode::Indexed, _) => write!(f, "a:{address},x"),
            (Mode::Stack, _) => write!(f, "({address}),y"),
            (Mode::Cell, _) => self.cell(value).fmt(f),
            (Mode::Indirect, _) => write!(f, "({}),y", self.cell(value)),
            (Mode::Vector, _) => write!(f, "({})", self.cell(value)),
        })
    }

    fn cell(&self, value: Operand) -> impl Display {
        let cell = value.imm() as Cell;
        fmt::from_fn(move |f| match NAMES.iter().rfind(|&&(_, first)| first <= cell) {
            Some(&(name, first)) if cell < PRIVATE => displaced(name, (cell - first).into()).fmt(f),
            _ => cell_name(self.function.global, self.ranks[&cell]).fmt(f),
        })
    }

    fn address(&self, value: Operand) -> impl Display {
        fmt::from_fn(move |f| match value {
            Operand::Label(label) => label_name(label).fmt(f),
            Operand::Symbol(it) => displaced(self.symbol(it.symbol), it.offset.into()).fmt(f),
            number => write!(f, "${:04X}", number.imm()),
        })
    }

    fn symbol(&self, symbol: Symbol) -> impl Display {
        fmt::from_fn(move |f| match symbol {
            Symbol::Global(id) => name(self.symbols, id).fmt(f),
            Symbol::External(index) => match self.function.externals()[index as usize].as_str() {
                "slots" => slots_name(self.function.global).fmt(f),
                name => f.write_str(name),
            },
            Symbol::Data => unreachable!("lowering refuses a function's own constants"),
        })
    }
}

fn label_name(label: Label) -> impl Display {
    fmt::from_fn(move |f| write!(f, "@L{}", label.index()))
}

//! Tree patterns: from TableGen records to a decision table that picks instructions.
//!
//! [`Patterns::new`] reads the `Pattern` field of each instruction and each `Pat` record. It expands
//! fragments, infers types, adds the variants that commutative and associative operators allow,
//! splits patterns by hardware mode and puts them in order. [`Patterns::table`] compiles them into
//! a [`Table`], which a [`Matcher`] runs on any graph that implements [`Subject`].
//!
//! The same code reads LLVM's target descriptions and those written on [`PRELUDE`].
//!
//! ```
//! use unknot::diagnostic::{Diagnostic, Source};
//! use unknot::pattern::{PRELUDE, Patterns};
//! use unknot::tablegen::Evaluator;
//!
//! let description = r#"
//!     def add : SDNode<"Add", SDTypeProfile<1, 2, [SDTCisSameAs<0, 1>, SDTCisSameAs<0, 2>]>>;
//!     def R0 : Register<"r0">;
//!     def GPR : RegisterClass<[i32], (add R0)>;
//!     def INC : Instruction {
//!         let OutOperandList = (outs GPR:$dst);
//!         let InOperandList = (ins GPR:$src);
//!         let Pattern = [(set GPR:$dst, (add GPR:$src, 1))];
//!     }
//! "#;
//! let records = Evaluator::new().evaluate(Source::new("tiny.td", [PRELUDE, description].concat()))?;
//! let table = Patterns::new(&records)?.table()?;
//! assert_eq!(table.rules[0].source, "(add:{ *:[i32] } GPR:{ *:[i32] }:$src, 1:{ *:[i32] })");
//! # Ok::<(), Diagnostic>(())
//! ```

mod compile;
mod definition;
mod effects;
mod fragment;
mod infer;
mod limits;
mod order;
mod print;
mod read;
pub mod table;
mod target;
mod tree;
mod types;
mod variants;

use std::fmt::{Display, Write};
use std::io;

use indexmap::IndexSet;

pub use table::{Match, Matcher, Subject, Table};

use crate::diagnostic::{Diagnostic, Message};
use crate::tablegen::{FromValue, Record, Records, ToField};
use compile::Lowered;
use definition::{Defaults, Definition};
use effects::InstructionEffects;
use order::Candidate;
use print::Shown;
use read::Reader;
use table::{FileId, RuleId};
use target::Target;

/// The TableGen classes that our own targets write their patterns with.
pub const PRELUDE: &str = include_str!("prelude.td");

type Result<T> = std::result::Result<T, Diagnostic>;

/// Every pattern of a target, as trees on the thread's heap.
pub struct Patterns<'r> {
    target: Target<'r>,
    definitions: Vec<Definition<'r>>,
    defaults: Defaults,
    effects: InstructionEffects,
    /// Best first.
    candidates: Vec<Candidate>,
    warnings: Vec<Message>,
}

impl<'r> Patterns<'r> {
    /// Reads and checks the patterns among `records`.
    pub fn new(records: &'r Records) -> Result<Self> {
        let target = Target::new(records)?;
        let mut reader = Reader::new(&target);
        for fragment in in_listing_order(records, "PatFrags") {
            // Those of results need to know the instructions, and are read when first used.
            if !fragment.is_a("OutPatFrag") {
                reader.learn_fragment(fragment)?;
            }
        }
        let mut definitions = reader.definitions()?;
        let defaults = reader.defaults()?;

        let warnings = definitions.iter_mut().filter_map(|it| it.prune(&target)).collect();
        let effects = InstructionEffects::infer(&target, &definitions)?;
        let candidates = order::candidates(&target, &definitions)?;
        Ok(Self { target, definitions, defaults, effects, candidates, warnings })
    }

    /// What was found doubtful, though not wrong.
    pub fn warnings(&self) -> &[Message] {
        &self.warnings
    }

    /// The patterns in the order in which they are tried, which is that of [`Table::rules`].
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Pattern<'_, 'r>> {
        self.candidates.iter().map(|candidate| self.view(candidate))
    }

    /// Compiles the patterns into a decision table.
    pub fn table(&self) -> Result<Table> {
        let mut table = Lowered::new(self)?.into_table();
        let mut files = IndexSet::new();
        for (rule, pattern) in table.rules.iter_mut().zip(self.iter()) {
            let (file, line) = pattern.def().file_and_line();
            rule.source = pattern.source().to_string();
            (rule.file, rule.line) = (FileId::new(files.insert_full(file).0), line as u32);
        }
        table.files = files.into_iter().map(String::from).collect();
        Ok(table)
    }

    /// Does the work of `llvm-tblgen -gen-dag-isel`: builds the decision table, and lists its rules.
    pub fn listing(&self) -> Result<Listing<'_, 'r>> {
        let lowered = Lowered::new(self)?;
        let rules = lowered.listed(self);
        Ok(Listing { patterns: self, rules, table: lowered.into_table() })
    }

    fn view<'a>(&'a self, candidate: &'a Candidate) -> Pattern<'a, 'r> {
        let definition = &self.definitions[candidate.definition];
        Pattern { target: &self.target, definition, candidate }
    }
}

/// One tree to match, with what to select for it.
#[derive(Clone, Copy)]
pub struct Pattern<'a, 'r> {
    target: &'a Target<'r>,
    definition: &'a Definition<'r>,
    candidate: &'a Candidate,
}

impl<'a, 'r> Pattern<'a, 'r> {
    /// The instruction or `Pat` that it comes from.
    pub fn def(self) -> Record<'r> {
        self.definition.def
    }

    /// The tree that it matches, with its types.
    pub fn source(self) -> impl Display {
        self.show(&self.candidate.source)
    }

    /// The instructions that it selects, with their types.
    pub fn result(self) -> impl Display {
        self.show(&self.definition.result)
    }

    /// How much of a graph it covers, plus its `AddedComplexity`. Higher ones are tried first.
    pub fn complexity(self) -> i64 {
        self.candidate.complexity
    }

    fn show(self, tree: &'a tree::Tree) -> Shown<'a, 'r> {
        Shown { target: self.target, tree, mode: Some(self.candidate.mode) }
    }

    fn write_lines(self, out: &mut String) -> std::fmt::Result {
        out.push_str("// Src: ");
        self.show(&self.candidate.source).write(out)?;
        write!(out, " - Complexity = {}\n// Dst: ", self.complexity())?;
        self.show(&self.definition.result).write(out)?;
        writeln!(out)
    }
}

/// The patterns of a decision table, ready to print.
pub struct Listing<'a, 'r> {
    patterns: &'a Patterns<'r>,
    rules: Vec<RuleId>,
    table: Table,
}

impl Listing<'_, '_> {
    /// How many states the decision table has.
    pub fn states(&self) -> usize {
        self.table.automaton.states.len()
    }

    /// Writes the `// Src:` and `// Dst:` lines that `llvm-tblgen -gen-dag-isel` has for each
    /// pattern. `out` needs no buffer.
    pub fn write(&self, mut out: impl io::Write) -> io::Result<()> {
        const CHUNK: usize = 1 << 16;
        let mut text = String::new();
        for rule in &self.rules {
            let candidate = &self.patterns.candidates[rule.index()];
            self.patterns.view(candidate).write_lines(&mut text).map_err(io::Error::other)?;
            if text.len() >= CHUNK {
                out.write_all(text.as_bytes())?;
                text.clear();
            }
        }
        out.write_all(text.as_bytes())
    }
}

/// The value of a field that may be absent or unset.
fn optional<'r, 'n, T: FromValue<'r>>(def: Record<'r>, field: impl ToField<'n>) -> Option<T> {
    def.value(field)?.to()
}

fn in_definition_order<'r>(records: &'r Records, class: &str) -> Vec<Record<'r>> {
    let mut defs: Vec<_> = records.derived_defs(class).collect();
    defs.sort_unstable_by_key(|def| def.id());
    defs
}

/// The defs of a class by name, with runs of digits compared as numbers. LLVM reads them in this
/// order, which decides who keeps a variant that two patterns share.
fn in_listing_order<'r>(records: &'r Records, class: &str) -> Vec<Record<'r>> {
    let mut defs: Vec<_> = records.derived_defs(class).map(|def| (def.name(), def)).collect();
    defs.sort_by(|(a, _), (b, _)| {
        let common = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
        let digits = |name: &str| name.bytes().skip(common).take_while(u8::is_ascii_digit).count();
        let in_number = common > 0 && a.as_bytes()[common - 1].is_ascii_digit();
        let lengths = (digits(a), digits(b));
        let by_length = in_number || lengths.0 > 0 && lengths.1 > 0;
        (if by_length { lengths.0 } else { 0 }, a).cmp(&(if by_length { lengths.1 } else { 0 }, b))
    });
    defs.into_iter().map(|(_, def)| def).collect()
}

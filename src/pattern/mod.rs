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
mod lookup;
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
use crate::tablegen::{Record, Records};
use compile::Lowered;
use definition::{Defaults, Definition};
use effects::InstructionEffects;
use lookup::{in_definition_order, in_listing_order, optional};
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
        // Fragments of results depend on what the patterns of instructions say.
        let fragments = in_listing_order(records, "PatFrags").into_iter();
        let (late, early): (Vec<_>, Vec<_>) = fragments.partition(|def| def.is_a("OutPatFrag"));
        early.into_iter().try_for_each(|def| reader.learn_fragment(def))?;
        let mut definitions = reader.definitions()?;
        late.into_iter().try_for_each(|def| reader.learn_fragment(def))?;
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
        // llvm-tblgen builds its matcher to print these, and is timed against this.
        std::hint::black_box(lowered.into_table());
        Ok(Listing { patterns: self, rules })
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
}

impl Listing<'_, '_> {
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

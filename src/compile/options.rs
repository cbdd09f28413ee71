//! How to compile.

use std::num::NonZeroUsize;

use super::{RelocationModel, Stage};
use crate::Heap;
use crate::dag::Rules;
use crate::diagnostic::Diagnostic;
use crate::machine::Function;
use crate::target::Target;

/// How much to optimise. The levels above `O0` are alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum OptLevel {
    /// Leaves out the optional stages, and uses the fast register allocator.
    O0,
    /// As `O2`.
    O1,
    /// Runs every stage.
    #[default]
    O2,
    /// As `O2`.
    O3,
}

/// What to write.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileType {
    /// Assembly.
    #[default]
    Assembly,
    /// An object file.
    Object,
}

/// A pass of your own over each function's machine instructions.
#[derive(Clone, Copy)]
pub struct MachinePass<'a> {
    /// What errors call it.
    pub name: &'static str,
    /// The stage that it follows, from [`Stage::Schedule`] to [`Stage::Expand`].
    pub after: Stage,
    /// What it does.
    pub run: &'a (dyn Fn(&mut Function) + Sync),
}

impl MachinePass<'_> {
    /// Refuses a pass that would never run.
    pub(super) fn check(&self) -> Result<(), Diagnostic> {
        let Self { name, after, .. } = *self;
        match (Stage::Schedule as usize..=Stage::Expand as usize).contains(&(after as usize)) {
            true => Ok(()),
            false => {
                Err(Diagnostic::new(None, format!("the pass `{name}` cannot follow `{after}`")))
            }
        }
    }
}

/// How to compile. Start from the default.
#[derive(Clone)]
pub struct Options<'a> {
    /// How much to optimise.
    pub level: OptLevel,
    /// The target, in place of the one that the module's triple names.
    pub target: Option<&'a dyn Target>,
    /// What to write.
    pub file_type: FileType,
    /// Where the code may be loaded.
    pub relocation_model: RelocationModel,
    /// Whether each function gets a section of its own, so that a linker can drop it.
    pub function_sections: bool,
    /// Whether each variable does.
    pub data_sections: bool,
    /// Whether every function keeps a frame pointer, whatever its attributes say.
    pub keep_frame_pointer: bool,
    /// The most threads to use. The default is one for each core.
    pub jobs: Option<NonZeroUsize>,
    /// Makes each worker's heap, and so chooses the collector.
    pub heap: &'a (dyn Fn() -> Heap + Sync),
    /// The combiner's rules, in place of the [standard](Rules::standard) ones.
    pub rules: Option<&'a Rules>,
    /// Passes to run between the stages.
    pub passes: &'a [MachinePass<'a>],
    /// The stages after which to add the function or block to [`Output::dumps`](super::Output::dumps).
    pub print_after: Vec<Stage>,
    /// The names of the functions to do that for. All, if there are none.
    pub print_functions: Vec<String>,
    /// Whether to print them as drawings, in Graphviz's DOT language.
    pub print_dot: bool,
    /// Whether to check machine instructions after each stage, and the allocation of registers.
    pub verify: bool,
    /// Whether to fill [`Output::heaps`](super::Output::heaps).
    pub measure: bool,
    /// Whether to fill [`Output::stage_times`](super::Output::stage_times).
    pub time_stages: bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self {
            level: OptLevel::default(),
            target: None,
            file_type: FileType::default(),
            relocation_model: RelocationModel::default(),
            function_sections: false,
            data_sections: false,
            keep_frame_pointer: false,
            jobs: None,
            heap: &Heap::new,
            rules: None,
            passes: &[],
            print_after: Vec::new(),
            print_functions: Vec::new(),
            print_dot: false,
            verify: false,
            measure: false,
            time_stages: false,
        }
    }
}

//! The targets: each is a `.td` description and a little Rust.
//!
//! The build evaluates each description and stores the result in the program, so that starting up
//! costs next to nothing.

mod call_graph;
mod demands;
mod mos6502;
mod riscv64;
mod x86_64;

use crate::dag::Lowering;
use crate::diagnostic::{Diagnostic, Source};
use crate::ir::{DataLayout, Module};
use crate::machine::output::{Contents, RelocationModel, Symbols, Text, write_assembly};
use crate::machine::{Description, Function};
use crate::tablegen::Evaluator;
pub use call_graph::{CallGraph, Calls};
pub(crate) use demands::check_demands;
pub use demands::satisfies_feature;

/// A processor with its ABI.
pub trait Target: Lowering {
    /// The data layout for modules that give none.
    fn data_layout(&self) -> DataLayout;

    /// The name and text of each of its `.td` files, the main one first.
    fn sources(&self) -> &[(&str, &str)];

    /// Whether it can write object files, besides assembly.
    fn writes_objects(&self) -> bool {
        true
    }

    /// The relocation model to use where `wanted` is asked for.
    fn relocation_model(&self, wanted: RelocationModel) -> RelocationModel {
        wanted
    }

    /// Looks at a whole module before any function is compiled. It may refuse the module, or give a
    /// target that has learnt from it, to compile it with.
    fn for_module<'a>(
        &'a self,
        _module: &'a Module,
    ) -> Result<Option<Box<dyn Target + 'a>>, Diagnostic> {
        Ok(None)
    }

    /// The assembly of an expanded function.
    fn function_text(&self, symbols: Symbols, function: &Function) -> Text;

    /// The assembly of a module, given that of its functions.
    fn module_text(
        &self,
        symbols: Symbols,
        contents: &Contents,
        functions: Vec<Text>,
    ) -> Result<String, Diagnostic> {
        write_assembly(self.dwarf(), symbols, contents, functions)
    }

    /// Makes its description again from its `.td` files. The patterns are nodes on the thread's heap.
    fn load_description(&self) -> Result<Description, Diagnostic> {
        let mut sources = self.sources().iter().map(|&(name, text)| Source::new(name, text));
        let main =
            sources.next().ok_or_else(|| Diagnostic::new(None, "the target has no description"))?;
        Description::load(sources.fold(Evaluator::new(), Evaluator::file), main)
    }
}

/// The triple for modules that give none.
pub const DEFAULT_TRIPLE: &str = "x86_64-unknown-linux-gnu";

/// The triple that `module` gives, or else [`DEFAULT_TRIPLE`].
pub fn triple_of(module: &Module) -> &str {
    module.triple().filter(|triple| !triple.is_empty()).unwrap_or(DEFAULT_TRIPLE)
}

/// The built-in target for `triple`, such as `x86_64-linux-gnu`. The error lists those that exist.
pub fn for_triple(triple: &str) -> Result<&'static dyn Target, String> {
    let targets = [x86_64::for_triple, riscv64::for_triple, mos6502::for_triple];
    targets.into_iter().find_map(|target| target(triple)).ok_or_else(|| {
        format!("the target `{triple}` is not supported; there are x86_64-linux-gnu, riscv64-linux-gnu and mos6502")
    })
}

/// The architecture of `triple`, if its system is Linux with the usual ABI, or is not given.
fn linux_architecture(triple: &str) -> Option<&str> {
    let (architecture, system) = triple.split_once('-').unwrap_or((triple, "linux"));
    (system.split('-').any(|part| part == "linux") && !system.ends_with("x32"))
        .then_some(architecture)
}

/// Declares what the build made of the description in the folder `$name`: the module `td`, with a
/// constant for each instruction and register.
macro_rules! description {
    ($name:literal) => {
        #[allow(dead_code, non_upper_case_globals, reason = "the names are the description's")]
        mod td {
            use crate::machine::{Description, Opcode, PhysReg};

            include!(concat!(env!("OUT_DIR"), "/", $name, ".rs"));

            pub fn description() -> Description {
                let bytes = include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".bin"));
                postcard::from_bytes(bytes).expect("the build wrote it")
            }
        }
    };
}
use description;

/// Declares a constant for each of a target's own operators, and `NAMES`, which lists them.
macro_rules! operators {
    ($($constant:ident = $name:literal,)*) => {
        pub const NAMES: &[&str] = &[$($name),*];

        #[allow(non_camel_case_types, clippy::upper_case_acronyms, reason = "named after the constants")]
        enum Position {
            $($constant,)*
        }

        $(pub const $constant: crate::dag::Op = crate::dag::Op::Target(Position::$constant as u8);)*
    };
}
use operators;

#[cfg(doctest)]
#[doc = include_str!("../../docs/adding-a-target.md")]
struct Manual;

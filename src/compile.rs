//! Compiles a module of LLVM IR to an object file or to assembly.
//!
//! ```
//! use unknot::compile::{Options, compile};
//! use unknot::diagnostic::Source;
//! use unknot::ir::Module;
//!
//! let text = "define i32 @twice(i32 %x) {\n  %y = add i32 %x, %x\n  ret i32 %y\n}";
//! let output = compile(&mut Module::parse(Source::new("twice.ll", text))?, &Options::default())?;
//! assert!(String::from_utf8_lossy(&output.bytes).contains("leal\t(%rdi,%rdi,1), %eax"));
//! # Ok::<(), unknot::diagnostic::Diagnostic>(())
//! ```
//!
//! Functions are read, compiled and released one at a time, on worker threads that each have a heap.
//! [`Stage::ALL`] lists what is done to each.

mod log;
mod options;
mod pipeline;
mod stage;
mod workers;

use std::time::Duration;

use crate::diagnostic::Diagnostic;
use crate::ir::Module;
pub use crate::machine::output::RelocationModel;
use crate::machine::output::{Contents, Symbols, write_elf};
use crate::target::{self, Target};
use crate::{History, Stats};
use log::Emitted;
pub use options::{FileType, MachinePass, OptLevel, Options};
pub use stage::{Stage, UnknownStage};

/// What [`compile`] makes.
#[derive(Debug, Default)]
pub struct Output {
    /// The object file or the assembly.
    pub bytes: Vec<u8>,
    /// What [`Options::print_after`] asked for, function by function.
    pub dumps: String,
    /// Reports of hardening that was left out, and of combiner rules that undid each other. The
    /// code is right all the same.
    pub warnings: Vec<String>,
    /// The statistics of each worker's heap after its last collection, if [`Options::measure`] is set.
    pub heaps: Vec<(Stats, History)>,
    /// The time that all workers spent in each of [`Stage::ALL`], if [`Options::time_stages`] is set.
    pub stage_times: [Duration; Stage::ALL.len()],
}

/// Compiles `module`, which gets the target's data layout if it has none. The bytes do not depend on
/// the collector or on the number of threads; nor does the error, which is that of the first function
/// that has one.
pub fn compile(module: &mut Module, options: &Options) -> Result<Output, Diagnostic> {
    options.passes.iter().try_for_each(MachinePass::check)?;
    let target = choose_target(module, options)?;
    let warnings = target::check_demands(module)?;
    let specialised = target.for_module(module)?;
    let target = specialised.as_deref().unwrap_or(target);
    let Options { function_sections, data_sections, relocation_model, .. } = *options;
    let symbols = Symbols::new(module, target.relocation_model(relocation_model))?;
    let retained = &symbols.find_retained();
    let symbols = Symbols { function_sections, data_sections, retained, ..symbols };
    let contents = Contents::new(symbols)?;

    let mut output = Output { warnings, ..Output::default() };
    let (mut code, mut texts) = (Vec::new(), Vec::new());
    for (id, function) in workers::compile_functions(target, symbols, options, &mut output)? {
        output.dumps.push_str(&function.dumps);
        output.warnings.extend(function.warnings);
        match function.emitted {
            Emitted::Nothing => {}
            Emitted::Code(bytes) => code.push((id, bytes)),
            Emitted::Text(text) => texts.push(text),
        }
    }
    output.bytes = match options.file_type {
        FileType::Assembly => target.module_text(symbols, &contents, texts)?.into_bytes(),
        FileType::Object => write_elf(target, symbols, &contents, code)?,
    };
    Ok(output)
}

/// The target that the options or else the module name, once its data layout is seen to fit.
fn choose_target<'a>(
    module: &mut Module,
    options: &Options<'a>,
) -> Result<&'a dyn Target, Diagnostic> {
    // Problems with the module as a whole point at the line that says so, or else at the first.
    let refuse = |module: &Module, line: &str, message: String| {
        module.error(module.source().text().find(line).unwrap_or(0), message)
    };
    let target = match options.target {
        Some(target) => target,
        None => target::for_triple(target::triple_of(module))
            .map_err(|message| refuse(module, "target triple", message))?,
    };
    if module.data_layout().text().is_empty() {
        module.set_data_layout(target.data_layout());
    }
    let (layout, bits) = (module.data_layout(), target.legality().pointer().bits());
    if layout.is_big_endian() || layout.pointer_bits(0) != bits {
        let message =
            format!("this target needs IR that was made for little-endian {bits}-bit pointers");
        return Err(refuse(module, "target datalayout", message));
    }
    if options.file_type == FileType::Object && !target.writes_objects() {
        let message = "this target writes only assembly; leave out `-filetype=obj`";
        return Err(refuse(module, "target triple", message.into()));
    }
    Ok(target)
}

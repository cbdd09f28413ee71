//! `unknot llc`.

mod accepted;
mod target;

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use unknot::compile::{self, FileType, Options, Output, RelocationModel, Stage};

use crate::Result;
use crate::files::{self, STANDARD_STREAM};
use crate::session::HeapArguments;
use accepted::AcceptedArguments;
pub use target::TargetArguments;

/// Compile LLVM IR to assembly or an object file, as llc does
#[derive(clap::Args)]
pub struct Arguments {
    /// The module to compile
    #[arg(value_name = "IN.ll", default_value = STANDARD_STREAM)]
    input: PathBuf,

    /// Where to write [default: IN.s or IN.o]
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,

    #[command(flatten)]
    target: TargetArguments,

    /// What to write
    #[arg(long, value_name = "TYPE", default_value = "asm")]
    filetype: Product,

    /// Where the code may be loaded
    #[arg(long, value_name = "MODEL", default_value = "pic", value_parser = ["pic", "static"])]
    relocation_model: String,

    /// Give each function a section of its own, so that the linker can drop it
    #[arg(long)]
    function_sections: bool,

    /// The same for each variable
    #[arg(long)]
    data_sections: bool,

    /// Which functions keep a frame pointer, besides those whose attributes ask for one
    #[arg(long, value_name = "WHICH", default_value = "none")]
    #[arg(value_parser = ["all", "non-leaf", "none"])]
    frame_pointer: String,

    /// The most threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    #[command(flatten)]
    inside: InsideArguments,

    #[command(flatten)]
    heap: HeapArguments,

    #[command(flatten)]
    _accepted: AcceptedArguments,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Product {
    Asm,
    Obj,
    Null,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Looking inside")]
struct InsideArguments {
    #[arg(long, value_name = "STAGE", value_delimiter = ',', help = format!(
        "Print each function on standard error after these stages: {}",
        Stage::ALL.map(Stage::name).join(", ")
    ))]
    print_after: Vec<Stage>,

    /// The same, after every stage
    #[arg(long)]
    print_after_all: bool,

    /// Print only these functions
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    filter_print_funcs: Vec<String>,

    /// Print them as drawings, in Graphviz's DOT language
    #[arg(long)]
    print_dot: bool,

    /// Check the machine instructions after each stage
    #[arg(long)]
    verify_machineinstrs: bool,

    /// Print the time spent in each stage on standard error
    #[arg(long)]
    time_passes: bool,
}

impl Arguments {
    pub fn run(&self) -> Result {
        self.heap.run(|session| {
            let mut module = files::read_module(&self.input)?;
            let inside = &self.inside;
            let stages = if inside.print_after_all { &Stage::ALL } else { &inside.print_after[..] };
            let options = Options {
                file_type: match self.filetype {
                    Product::Obj => FileType::Object,
                    Product::Asm | Product::Null => FileType::Assembly,
                },
                relocation_model: match &*self.relocation_model {
                    "static" => RelocationModel::Static,
                    _ => RelocationModel::Pic,
                },
                function_sections: self.function_sections,
                data_sections: self.data_sections,
                keep_frame_pointer: self.frame_pointer != "none",
                jobs: self.jobs,
                heap: &|| self.heap.heap(),
                print_after: stages.into(),
                print_functions: inside.filter_print_funcs.clone(),
                print_dot: inside.print_dot,
                verify: inside.verify_machineinstrs,
                measure: session.statistics.is_some(),
                time_stages: inside.time_passes,
                ..self.target.options(&module)?
            };
            let output = compile::compile(&mut module, &options)?;

            inside.report(&output);
            for name in &inside.filter_print_funcs {
                if module.global_named(name).is_none() {
                    files::tell(format_args!("warning: there is no function `{name}` to print"));
                }
            }
            if let Some(statistics) = &mut session.statistics {
                output.heaps.iter().for_each(|(stats, history)| statistics.add(stats, history));
            }
            if self.filetype != Product::Null {
                session.outputs.write(&self.output_path(), |out| out.write_all(&output.bytes))?;
            }
            session.discard(module);
            Ok(())
        })
    }

    fn output_path(&self) -> PathBuf {
        let extension = if self.filetype == Product::Obj { "o" } else { "s" };
        self.output.clone().unwrap_or_else(|| match self.input.extension() {
            _ if self.input.as_os_str() == STANDARD_STREAM => self.input.clone(),
            Some(old) if old == "ll" || old == "bc" => self.input.with_extension(extension),
            _ => self.input.with_added_extension(extension),
        })
    }
}

impl InsideArguments {
    /// Prints the dumps, warnings and times of a compilation.
    fn report(&self, output: &Output) {
        if !output.dumps.is_empty() {
            files::tell(output.dumps.trim_end());
        }
        for warning in &output.warnings {
            files::tell(format_args!("warning: {warning}"));
        }
        if self.time_passes {
            for (stage, time) in Stage::ALL.iter().zip(output.stage_times) {
                files::tell(format_args!("{stage:<10}{:>9.2} ms", time.as_secs_f64() * 1e3));
            }
        }
    }
}

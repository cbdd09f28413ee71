//! `unknot llc`.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use unknot::compile::{self, FileType, OptLevel, Options, RelocationModel, Stage};
use unknot::target;

use crate::Result;
use crate::files::{self, STANDARD_STREAM};
use crate::session::HeapArguments;

/// Compile LLVM IR to assembly or an object file, as llc does
#[derive(clap::Args)]
pub struct Arguments {
    /// The module to compile
    #[arg(value_name = "IN.ll", default_value = STANDARD_STREAM)]
    input: PathBuf,

    /// Where to write [default: IN.s or IN.o]
    #[arg(short, value_name = "OUT")]
    output: Option<PathBuf>,

    /// How much to optimise. The levels above 0 are alike
    #[arg(short = 'O', value_name = "LEVEL", default_value_t = 2)]
    #[arg(value_parser = clap::value_parser!(u8).range(0..=3))]
    level: u8,

    /// The target, in place of the module's own
    #[arg(long, value_name = "TRIPLE")]
    mtriple: Option<String>,

    /// What to write
    #[arg(long, value_name = "TYPE", default_value = "asm", value_parser = ["asm", "obj"])]
    filetype: String,

    /// Where the code may be loaded
    #[arg(long, value_name = "MODEL", default_value = "pic", value_parser = ["pic", "static"])]
    relocation_model: String,

    /// The most threads to use [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Print each function on standard error after these stages: read, build, combine, legalize,
    /// recombine, select, schedule, regalloc, tidy, layout, expand, emit
    #[arg(long, value_name = "STAGE", value_delimiter = ',', help_heading = "Looking inside")]
    print_after: Vec<Stage>,

    /// The same, after every stage
    #[arg(long, help_heading = "Looking inside")]
    print_after_all: bool,

    /// Print only these functions
    #[arg(long, value_name = "NAME", value_delimiter = ',', help_heading = "Looking inside")]
    filter_print_funcs: Vec<String>,

    /// Print DAGs in Graphviz's DOT language
    #[arg(long, help_heading = "Looking inside")]
    print_dot: bool,

    /// Check the machine instructions after each stage
    #[arg(long, help_heading = "Looking inside")]
    verify_machineinstrs: bool,

    /// Print the time spent in each stage on standard error
    #[arg(long, help_heading = "Looking inside")]
    time_passes: bool,

    #[command(flatten)]
    heap: HeapArguments,
}

impl Arguments {
    pub fn run(&self) -> Result {
        self.heap.run(|session| {
            let target = self.mtriple.as_deref().map(target::for_triple).transpose();
            let is_object = self.filetype == "obj";
            let options = Options {
                level: [OptLevel::O0, OptLevel::O1, OptLevel::O2, OptLevel::O3]
                    [usize::from(self.level)],
                target: target.map_err(|message| format!("error: {message}"))?,
                file_type: if is_object { FileType::Object } else { FileType::Assembly },
                relocation_model: match &*self.relocation_model {
                    "static" => RelocationModel::Static,
                    _ => RelocationModel::Pic,
                },
                jobs: self.jobs,
                heap: &|| self.heap.heap(),
                print_after: if self.print_after_all {
                    Stage::ALL.into()
                } else {
                    self.print_after.clone()
                },
                print_functions: self.filter_print_funcs.clone(),
                print_dot: self.print_dot,
                verify: self.verify_machineinstrs,
                measure: session.statistics.is_some(),
                time_stages: self.time_passes,
                ..Options::default()
            };
            let mut module = files::read_module(&self.input)?;
            let output = compile::compile(&mut module, &options)?;

            if !output.dumps.is_empty() {
                files::tell(output.dumps.trim_end());
            }
            output
                .warnings
                .iter()
                .for_each(|warning| files::tell(format_args!("warning: {warning}")));
            for (stage, time) in
                Stage::ALL.iter().zip(output.stage_times).filter(|_| self.time_passes)
            {
                files::tell(format_args!("{stage:<10}{:>9.2} ms", time.as_secs_f64() * 1e3));
            }
            if let Some(statistics) = &mut session.statistics {
                output.heaps.iter().for_each(|(stats, history)| statistics.add(stats, history));
            }
            session
                .outputs
                .write(&self.output_path(is_object), |out| out.write_all(&output.bytes))?;
            session.discard(module);
            Ok(())
        })
    }

    fn output_path(&self, is_object: bool) -> PathBuf {
        let extension = if is_object { "o" } else { "s" };
        self.output.clone().unwrap_or_else(|| match self.input.extension() {
            _ if self.input.as_os_str() == STANDARD_STREAM => self.input.clone(),
            Some(old) if old == "ll" || old == "bc" => self.input.with_extension(extension),
            _ => self.input.with_added_extension(extension),
        })
    }
}

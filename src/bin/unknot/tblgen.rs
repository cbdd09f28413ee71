//! `unknot tblgen`.

use std::collections::BTreeSet;
use std::io::Write;
use std::path::PathBuf;

use unknot::pattern::Patterns;
use unknot::tablegen::{Evaluator, Records};

use crate::Result;
use crate::files::{self, STANDARD_STREAM};
use crate::session::HeapArguments;

/// Evaluate a TableGen file, as llvm-tblgen does
#[derive(clap::Args)]
pub struct Arguments {
    /// The file to evaluate
    #[arg(value_name = "IN.td", default_value = STANDARD_STREAM)]
    input: PathBuf,

    /// Where to write
    #[arg(short, value_name = "OUT", default_value = STANDARD_STREAM)]
    output: PathBuf,

    /// Write a rule for make that lists the included files
    #[arg(short = 'd', value_name = "FILE", requires = "output")]
    dependencies: Option<PathBuf>,

    #[command(flatten)]
    preprocessor: PreprocessorArguments,

    /// Print every class and record (the default)
    #[arg(long, group = "action")]
    print_records: bool,

    /// Print every record as JSON
    #[arg(long, group = "action")]
    dump_json: bool,

    /// Build the instruction matcher, and print each pattern as -gen-dag-isel does in its comments
    #[arg(long, group = "action")]
    print_patterns: bool,

    /// Evaluate the file and print nothing
    #[arg(long, group = "action")]
    null_backend: bool,

    /// Accepted for llvm-tblgen's sake: there is no such warning
    #[arg(long)]
    no_warn_on_unused_template_args: bool,

    #[command(flatten)]
    heap: HeapArguments,
}

#[derive(clap::Args)]
pub struct PreprocessorArguments {
    /// Look for included TableGen files in this directory
    #[arg(short = 'I', value_name = "DIR")]
    include_dirs: Vec<PathBuf>,

    /// Define a TableGen preprocessor macro
    #[arg(short = 'D', value_name = "NAME")]
    macros: Vec<String>,
}

impl PreprocessorArguments {
    pub fn evaluator(&self) -> Evaluator {
        let evaluator = self.include_dirs.iter().fold(Evaluator::new(), Evaluator::include_dir);
        self.macros.iter().fold(evaluator, Evaluator::define)
    }
}

impl Arguments {
    pub fn run(&self) -> Result {
        self.heap.run(|session| {
            let records =
                self.preprocessor.evaluator().evaluate(files::read_source(&self.input)?)?;
            records.dumps().iter().for_each(|note| files::remark("note", note));
            if self.print_patterns {
                let patterns = Patterns::new(&records)?;
                patterns.warnings().iter().for_each(|warning| files::remark("warning", warning));
                let listing = patterns.listing()?;
                session.outputs.write(&self.output, |out| listing.write(out))?;
                session.discard(listing);
                session.discard(patterns);
            } else if self.dump_json {
                session.outputs.write(&self.output, |out| records.write_json(out))?;
            } else if self.null_backend {
                session.outputs.write(&self.output, |_| Ok(()))?;
            } else {
                session.outputs.write(&self.output, |out| records.write_text(out))?;
            }
            if let Some(path) = &self.dependencies {
                session.outputs.write(path, |out| writeln!(out, "{}", self.rule(&records)))?;
            }
            session.discard(records);
            Ok(())
        })
    }

    /// A rule for make, saying that the output depends on each included file.
    fn rule(&self, records: &Records) -> String {
        let escape = |name: &str| name.replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$");
        let included: BTreeSet<_> = records.sources().skip(1).map(|file| file.name()).collect();
        let included: String = included.iter().map(|name| format!(" {}", escape(name))).collect();
        format!("{}:{included}", escape(&self.output.to_string_lossy()))
    }
}

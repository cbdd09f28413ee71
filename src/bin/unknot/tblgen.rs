//! `unknot tblgen`.

use std::path::PathBuf;

use unknot::pattern::Patterns;
use unknot::tablegen::Evaluator;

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
            } else {
                session.outputs.write(&self.output, |out| records.write_text(out))?;
            }
            session.discard(records);
            Ok(())
        })
    }
}

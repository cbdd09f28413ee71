//! `unknot link`.

use std::collections::HashMap;
use std::path::PathBuf;
use std::str::FromStr;

use rayon::prelude::*;
use unknot::ir::Linker;

use crate::Result;
use crate::files::{self, STANDARD_STREAM};
use crate::session::HeapArguments;

/// Join modules of LLVM IR into one, as llvm-link -S does
#[derive(clap::Args)]
pub struct Arguments {
    /// The modules to join
    #[arg(value_name = "IN.ll", required = true)]
    inputs: Vec<PathBuf>,

    /// Where to write
    #[arg(short, value_name = "OUT.ll", default_value = STANDARD_STREAM)]
    output: PathBuf,

    /// Bring in one function from a module, with the metadata that it reaches
    #[arg(long = "import", value_name = "FUNCTION:FILE")]
    imports: Vec<Import>,

    /// Remove debug information
    #[arg(long)]
    strip_debug: bool,

    /// Accepted for llvm-link's sake: the output is always text
    #[arg(short = 'S')]
    text: bool,

    #[command(flatten)]
    heap: HeapArguments,
}

#[derive(Clone)]
struct Import {
    function: String,
    file: PathBuf,
}

impl FromStr for Import {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let (function, file) = text.split_once(':').ok_or("expected FUNCTION:FILE")?;
        Ok(Self { function: function.into(), file: file.into() })
    }
}

impl Arguments {
    pub fn run(&self) -> Result {
        self.heap.run(|session| {
            // Each file that is only imported from is read once, after the whole modules.
            let mut paths: Vec<_> = self.inputs.iter().collect();
            let identity = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
            let mut known: HashMap<_, _> =
                paths.iter().map(|path| identity(path)).zip(0..).collect();
            let mut place = |file| {
                *known.entry(identity(file)).or_insert_with(|| {
                    paths.push(file);
                    paths.len() - 1
                })
            };
            let places: Vec<_> = self.imports.iter().map(|import| place(&import.file)).collect();
            let read: Vec<_> = paths.par_iter().map(files::read_module).collect();
            let modules = read.into_iter().collect::<Result<Vec<_>>>()?;

            let mut linker = Linker::new();
            modules[..self.inputs.len()].iter().for_each(|module| linker.add(module));
            for (import, place) in self.imports.iter().zip(places) {
                linker.import(&modules[place], &import.function)?;
            }
            let mut linked = linker.finish()?;
            linked.warnings().iter().for_each(|warning| files::remark("warning", warning));
            if self.strip_debug {
                linked.strip_debug();
            }
            session.outputs.write(&self.output, |out| linked.write(out))?;
            session.discard(linked);
            session.discard(modules);
            Ok(())
        })
    }
}

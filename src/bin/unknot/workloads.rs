//! The work on which `unknot compare` measures the collectors.

use std::path::Path;

use unknot::compare::Comparison;
#[cfg(feature = "ir")]
use unknot::ir::{Linker, Module};
#[cfg(feature = "tablegen")]
use unknot::{pattern::Patterns, tablegen::Evaluator};

use crate::{Result, files};

/// Adds building the patterns of the target description at `path`.
#[cfg(feature = "tablegen")]
pub fn patterns<'a>(to: Comparison<'a>, path: &'a Path, evaluator: Evaluator) -> Comparison<'a> {
    to.workload(format!("Building the patterns of {}", path.display()), move |trial| {
        let records = evaluator.evaluate(files::read_source(path)?)?;
        // Records are not nodes, so the time to evaluate them says nothing about a collector.
        trial.restart_clock();
        let mut text = Vec::new();
        Patterns::new(&records)?.listing()?.write(&mut text)?;
        Ok(text)
    })
}

/// The IR to work on.
#[cfg(feature = "ir")]
pub enum Modules<'a> {
    /// What clang makes of the C files in `sample/`.
    Sample,
    Files(Vec<&'a Path>),
}

#[cfg(feature = "ir")]
impl Modules<'_> {
    const SAMPLE: [(&'static str, &'static str); 2] = [
        ("main.ll", include_str!("sample/main.ll")),
        ("routes.ll", include_str!("sample/routes.ll")),
    ];

    /// The sample is small, so a run does it often enough for collections to start unasked.
    const SAMPLE_REPEATS: usize = 20;

    fn name(&self) -> String {
        match self {
            Self::Sample => format!("the sample {} times", Self::SAMPLE_REPEATS),
            Self::Files(paths) => {
                paths.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>().join(", ")
            }
        }
    }

    /// Does `work` as often as one run should, and returns the last result.
    fn repeat<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        let times = if matches!(self, Self::Sample) { Self::SAMPLE_REPEATS } else { 1 };
        (1..times).try_fold(work()?, |_, _| work())
    }

    fn read(&self) -> Result<Vec<Module>> {
        let parse = |&(name, text): &(&str, &str)| Ok(Module::from_bytes(name, text.into())?);
        match self {
            Self::Sample => Self::SAMPLE.iter().map(parse).collect(),
            Self::Files(paths) => paths.iter().map(files::read_module).collect(),
        }
    }

    fn link(&self) -> Result<String> {
        let modules = self.read()?;
        let mut linker = Linker::new();
        modules.iter().for_each(|module| linker.add(module));
        Ok(linker.finish()?.to_string())
    }
}

/// Adds linking `modules`.
#[cfg(feature = "ir")]
pub fn modules<'a>(to: Comparison<'a>, modules: Modules<'a>) -> Comparison<'a> {
    let name = format!("Linking {}", modules.name());
    to.workload(name, move |_| modules.repeat(|| modules.link()))
}

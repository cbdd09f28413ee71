//! The work on which `unknot compare` measures the collectors.

use std::path::Path;

use unknot::compare::Comparison;
#[cfg(feature = "ir")]
use unknot::ir::{Linker, Module};
#[cfg(feature = "tablegen")]
use unknot::{pattern::Patterns, tablegen::Evaluator};

#[cfg(feature = "backend")]
use crate::llc::TargetArguments;
use crate::{Result, files};

/// Adds building the patterns of the target description at `path`.
#[cfg(feature = "tablegen")]
pub fn building<'a>(to: Comparison<'a>, path: &'a Path, evaluator: Evaluator) -> Comparison<'a> {
    to.workload(format!("Building the patterns of {}", path.display()), move |trial| {
        let records = evaluator.evaluate(files::read_source(path)?)?;
        // Records are not nodes, so the time to evaluate them says nothing about a collector.
        trial.restart_clock();
        let mut text = Vec::new();
        Patterns::new(&records)?.listing()?.write(&mut text)?;
        Ok(text)
    })
}

/// Adds compiling each of `modules` to assembly.
#[cfg(feature = "backend")]
pub fn compiling<'a>(
    to: Comparison<'a>,
    modules: Modules<'a>,
    target: &'a TargetArguments,
) -> Comparison<'a> {
    use unknot::compile::{Options, compile};

    let compile_one = |mut module: Module| -> Result<_> {
        // The one worker is this thread, so every node is made in the heap that is measured.
        let (jobs, heap) = (Some(std::num::NonZero::<usize>::MIN), &unknot::Heap::current);
        let options = Options { jobs, heap, ..target.options(&module)? };
        Ok(compile(&mut module, &options)?.bytes)
    };
    to.workload(format!("Compiling {modules}"), move |_| {
        let compile_all = || modules.read().map(|module| compile_one(module?)).collect();
        Ok(modules.repeat::<Vec<_>>(compile_all)?.concat())
    })
}

/// Adds making the description of the first module's target again from its `.td` files.
#[cfg(feature = "backend")]
pub fn loading<'a>(
    to: Comparison<'a>,
    modules: Modules<'a>,
    target: &'a TargetArguments,
) -> Comparison<'a> {
    to.workload("Loading the target's patterns", move |trial| {
        let target = target.target(&modules.read().next().expect("there is always a module")?)?;
        trial.restart_clock();
        Ok(postcard::to_vec(&target.load_description()?)?)
    })
}

/// Adds linking `modules`: each alone if they cannot be joined, as when two define `main`.
#[cfg(feature = "ir")]
pub fn linking<'a>(to: Comparison<'a>, modules: Modules<'a>) -> Comparison<'a> {
    fn link(modules: &[Module]) -> Result<String> {
        let mut linker = Linker::new();
        modules.iter().for_each(|module| linker.add(module));
        Ok(linker.finish()?.to_string())
    }

    to.workload(format!("Linking {modules}"), move |_| {
        modules.repeat(|| {
            let modules = modules.read().collect::<Result<Vec<_>>>()?;
            link(&modules).or_else(|_| modules.chunks(1).map(link).collect())
        })
    })
}

/// The IR to work on. Displays as its name.
#[cfg(feature = "ir")]
#[derive(Clone)]
pub enum Modules<'a> {
    /// What clang makes of the C files in `sample/`.
    Sample,
    Files(Vec<&'a Path>),
}

#[cfg(feature = "ir")]
impl<'a> Modules<'a> {
    const SAMPLE: [(&'static str, &'static str); 2] = [
        ("main.ll", include_str!("sample/main.ll")),
        ("routes.ll", include_str!("sample/routes.ll")),
    ];

    /// The sample is small, so a run does it often enough for collections to start unasked.
    const SAMPLE_REPEATS: usize = 20;

    /// The files at `paths`, or the sample if there are none.
    pub fn new(paths: Vec<&'a Path>) -> Self {
        if paths.is_empty() { Self::Sample } else { Self::Files(paths) }
    }

    /// Does `work` as often as one run should, and returns the last result.
    fn repeat<T>(&self, mut work: impl FnMut() -> Result<T>) -> Result<T> {
        let times = if matches!(self, Self::Sample) { Self::SAMPLE_REPEATS } else { 1 };
        (1..times).try_fold(work()?, |_, _| work())
    }

    fn read(&self) -> Box<dyn Iterator<Item = Result<Module>> + '_> {
        let parse = |&(name, text): &(&str, &str)| Ok(Module::from_bytes(name, text.into())?);
        match self {
            Self::Sample => Box::new(Self::SAMPLE.iter().map(parse)),
            Self::Files(paths) => Box::new(paths.iter().map(files::read_module)),
        }
    }
}

#[cfg(feature = "ir")]
impl std::fmt::Display for Modules<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self::Files(paths) = self else {
            return write!(f, "the sample {} times", Self::SAMPLE_REPEATS);
        };
        f.write_str(&paths.iter().map(|it| it.to_string_lossy()).collect::<Vec<_>>().join(", "))
    }
}

//! A stale analysis: what a hand-kept cache gets wrong, and what the manager does instead.
//!
//! `Cost` of a function is built on `Length` of the function that it calls. A pass then shortens the
//! callee and, knowing nothing of that link, says that it preserved `Cost`. LLVM's cached
//! analyses went stale in this way, by pointing into others that had been invalidated.

use std::collections::HashMap;

use unknot::analysis::{Analysis, Context, Error, Manager, Pipeline, Preserved, Unit, Whole};

type Body = Vec<&'static str>;
type Module = HashMap<&'static str, Body>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Function(&'static str);

impl Unit<Module> for Function {
    type Outer = Whole;
    type Data = Body;

    fn outer(&self) -> Whole {
        Whole
    }

    fn data<'a>(&'a self, module: &'a Module) -> &'a Body {
        &module[self.0]
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Length;

impl Analysis<Module> for Length {
    type Unit = Function;
    type Output = usize;

    fn run(&self, function: &Function, cx: &mut Context<Module>) -> Result<usize, Error> {
        Ok(cx.read(function).len())
    }
}

/// A function's length once its callees are inlined.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Cost;

impl Analysis<Module> for Cost {
    type Unit = Function;
    type Output = usize;

    fn run(&self, function: &Function, cx: &mut Context<Module>) -> Result<usize, Error> {
        let body = cx.read(function);
        let cost_of = |line: &&'static str| match line.strip_prefix("call ") {
            Some(callee) => cx.get(Length, &Function(callee)).copied(),
            None => Ok(1),
        };
        body.iter().map(cost_of).sum()
    }
}

fn main() -> Result<(), Error> {
    let (main, helper) = (Function("main"), Function("helper"));
    let mut module = Module::from([
        ("main", vec!["call helper", "ret"]),
        ("helper", vec!["nop", "nop", "add", "ret"]),
    ]);
    let mut manager = Manager::new();
    manager.start_log();
    let handle = manager.handle(&module, Cost, &main)?;
    let copied = manager[handle];

    let mut drop_nops =
        Pipeline::new().pass("drop-nops", |module: &mut Module, f: &Function, _| {
            module.entry(f.0).or_default().retain(|&line| line != "nop");
            Ok(Preserved::only::<Cost>())
        });
    drop_nops.run(&mut module, &helper, &mut manager)?;

    println!("A cache that believed the pass says that main costs {copied}.");
    println!("The manager says {}.", manager.get(&module, Cost, &main)?);
    println!("The old handle gives: {}.", manager.resolve(handle).unwrap_err());
    println!("\n{}", manager.take_log());

    // A claim that is simply false cannot be seen through, but checking mode catches it.
    manager.set_checking(true);
    let mut pad = Pipeline::new().pass("pad", |module: &mut Module, f: &Function, _| {
        module.entry(f.0).or_default().insert(0, "nop");
        Ok(Preserved::only::<Length>())
    });
    println!("In checking mode: {}.", pad.run(&mut module, &helper, &mut manager).unwrap_err());
    Ok(())
}

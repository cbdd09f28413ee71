use unknot::analysis::{Error, Manager, Pipeline, Preserved, Whole};

use crate::ir::*;

fn functions(module: &Module, _: &Whole, _: &mut Manager<Module>) -> Result<Vec<Function>, Error> {
    Ok(module.units())
}

fn unroll(module: &mut Module, unit: &Loop, _: &mut Manager<Module>) -> Result<Preserved, Error> {
    module.body(&unit.0).loops[unit.1] *= 2;
    Ok(Preserved::only::<Callee>())
}

fn on_each_loop(loops: Pipeline<Module, Loop>) -> Pipeline<Module> {
    let function = Pipeline::new().for_each(|_, &f, _| Ok(vec![Loop(f, 0), Loop(f, 1)]), loops);
    Pipeline::new().for_each(functions, function)
}

#[test]
fn a_stale_safe_result_is_computed_once_and_refreshed_at_the_end() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(3), Manager::new());
    manager.set_checking(true);
    let mut seen = Vec::new();
    let look = Pipeline::new().pass("look", |module, unit: &Loop, manager| {
        seen.push(*manager.get(module, Budget, &unit.0)?);
        Ok(Preserved::all())
    });
    on_each_loop(look.pass("unroll", unroll)).run(&mut module, &Whole, &mut manager)?;
    assert_eq!(seen, [9; 6]);
    assert_eq!(*manager.get(&module, Budget, &Function(0))?, 18);
    Ok(())
}

#[test]
fn checking_names_the_pass_that_lied() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(2), Manager::new());
    manager.set_checking(true);
    manager.get(&module, Callee, &Function(1))?;
    let loops = Pipeline::new().pass("unroll", unroll).pass("outline", |module, unit, _| {
        module.body(&unit.0).callee = Some(7);
        Ok(Preserved::only::<Callee>())
    });
    assert_eq!(
        on_each_loop(loops).run(&mut module, &Whole, &mut manager).unwrap_err().to_string(),
        "pass `outline` claimed to preserve Callee of Function(1), but changed it"
    );
    assert_eq!(*manager.get(&module, Callee, &Function(1))?, Some(7));
    Ok(())
}

#[test]
fn a_pass_that_fails_preserves_nothing() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(1), Manager::new());
    manager.get(&module, Total, &Whole)?;
    let mut pipeline = Pipeline::<_, _, Box<dyn std::error::Error>>::default()
        .pass("give up", |_, _, _| Err("halfway".into()));
    assert!(pipeline.run(&mut module, &Function(0), &mut manager).is_err());
    assert_eq!(manager.stats().results, 0);
    Ok(())
}

#[test]
fn clearing_the_cache_does_not_end_a_pipeline() -> Result<(), Error> {
    let mut module = Module::new(2);
    let clear = Pipeline::new().pass("clear", |_, _, manager| {
        manager.clear();
        Ok(Preserved::all())
    });
    on_each_loop(clear.pass("unroll", unroll)).run(&mut module, &Whole, &mut Manager::new())?;
    assert_eq!(module.body(&Function(1)).loops, [2, 4]);
    Ok(())
}

#[test]
fn the_parts_of_a_split_component_get_their_turn() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(2), Manager::new());
    module.body(&Function(0)).callee = Some(1);
    manager.get(&module, Callee, &Function(0))?;
    let components = |module: &Module, _: &Whole, manager: &mut Manager<Module>| {
        let size = if manager.get(module, Callee, &Function(0))?.is_some() { 2 } else { 1 };
        Ok(module.units().chunks(size).map(|members| Component(members.to_vec())).collect())
    };
    let mut visited = Vec::new();
    let inner = Pipeline::new()
        .pass("split", |module: &mut Module, unit: &Component, manager| {
            if module.body(&unit.0[0]).callee.take().is_some() {
                manager.remove(unit, &Preserved::none());
            }
            Ok(Preserved::none())
        })
        .pass("visit", |_, unit, _| {
            visited.push(unit.0.clone());
            Ok(Preserved::all())
        });
    Pipeline::new().for_each(components, inner).run(&mut module, &Whole, &mut manager)?;
    assert_eq!(visited, [[Function(0)], [Function(1)]]);
    Ok(())
}

#[test]
fn the_log_says_what_came_from_what_and_why_it_went() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(1), Manager::new());
    let first = Loop(Function(0), 0);
    manager.get(&module, Trips, &first)?;
    manager.start_log();
    manager.get(&module, Size, &Function(0))?;
    let mut pipeline = Pipeline::new().pass("\"unroll\"", |module, unit, manager| {
        Ok(unroll(module, unit, manager)?.and::<Size>())
    });
    pipeline.run(&mut module, &first, &mut manager)?;
    let log = manager.take_log();
    assert_eq!(
        log.to_string().replace("Function(0)", "f"),
        "computed Trips of Loop(f, 1)\n\
         computed Size of f from Trips of Loop(f, 0), Trips of Loop(f, 1)\n\
         dropped Trips of Loop(f, 0): pass `\"unroll\"` changed Loop(f, 0)\n\
         dropped Size of f: it was computed from Trips of Loop(f, 0)\n"
    );
    let dot = log.to_dot();
    assert!(dot.contains("n2 -> n0") && dot.contains(r#"\ndropped: pass `\"unroll\"`"#), "{dot}");
    Ok(())
}

#[test]
fn a_pass_that_panics_preserves_nothing() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(1), Manager::new());
    manager.get(&module, Total, &Whole)?;
    let mut pipeline = Pipeline::new().pass("give up", |_, _, _| panic!("halfway"));
    let run =
        std::panic::AssertUnwindSafe(|| pipeline.run(&mut module, &Function(0), &mut manager));
    assert!(std::panic::catch_unwind(run).is_err());
    assert_eq!(manager.stats().results, 0);
    Ok(())
}

#[test]
fn a_unit_that_takes_the_name_of_a_removed_one_gets_its_turn() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(1), Manager::new());
    let (mut has_split, mut seen) = (false, Vec::new());
    let split = Pipeline::new().pass("split", |_, unit: &Loop, manager| {
        if !std::mem::replace(&mut has_split, true) {
            manager.remove(unit, &Preserved::none());
        }
        Ok(Preserved::all())
    });
    let look = split.pass("look", |_, unit, _| {
        seen.push(unit.1);
        Ok(Preserved::all())
    });
    on_each_loop(look).run(&mut module, &Whole, &mut manager)?;
    assert_eq!(seen, [1, 0]);
    Ok(())
}

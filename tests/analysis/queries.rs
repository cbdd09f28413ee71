use std::panic::{AssertUnwindSafe, catch_unwind};

use unknot::analysis::{Analysis, Context, Error, Manager, Preserved, Whole};

use crate::ir::*;

const F: Function = Function(0);

#[test]
fn a_result_is_computed_once_for_each_configuration() -> Result<(), Error> {
    let (module, mut manager) = (Module::new(1), Manager::new());
    assert_eq!(manager.cached(Scaled(2), &F), None);
    assert_eq!(*manager.get(&module, Scaled(2), &F)?, 6);
    let computed = manager.stats().computed;
    assert_eq!(*manager.get(&module, Scaled(3), &F)?, 9);
    assert_eq!(*manager.get(&module, Scaled(2), &F)?, 6);
    assert_eq!(manager.cached(Scaled(3), &F), Some(&9));
    assert_eq!(manager.stats().computed, computed + 1);
    Ok(())
}

#[test]
fn a_cycle_names_its_path_and_leaves_the_manager_usable() {
    let (mut module, mut manager) = (Module::new(3), Manager::new());
    for (caller, callee) in [(0, 1), (1, 2), (2, 1)] {
        module.body(&Function(caller)).callee = Some(callee);
    }
    assert_eq!(
        manager.get(&module, Inlined, &F).unwrap_err().to_string(),
        "analyses depend on each other: \
         Inlined of Function(1) -> Inlined of Function(2) -> Inlined of Function(1)"
    );
    module.body(&Function(2)).callee = None;
    manager.invalidate(&module, &Function(2), &Preserved::none());
    assert_eq!(manager.get(&module, Inlined, &F), Ok(&9));
}

#[test]
fn an_ignored_failure_still_fails_the_query() {
    analysis!(Stubborn: Function => bool, |f, cx| cx.get(Stubborn, f).is_ok());
    let outcome = Manager::new().get(&Module::new(1), Stubborn, &F).copied();
    assert!(matches!(outcome, Err(Error::Cycle { .. })));
}

#[test]
fn a_panic_leaves_no_half_computed_result() {
    analysis!(Inverse: Function => u64, |f, cx| 6 / *cx.get(Size, f)?);
    let (mut module, mut manager) = (Module::default(), Manager::new());
    catch_unwind(AssertUnwindSafe(|| manager.get(&module, Inverse, &F).copied())).unwrap_err();
    module = Module::new(1);
    manager.invalidate(&module, &Whole, &Preserved::none());
    assert_eq!(manager.get(&module, Inverse, &F), Ok(&2));
}

#[test]
fn deep_queries_are_refused_but_long_chains_work_bottom_up() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(20_000), Manager::new());
    for (&f, body) in &mut module.functions {
        body.callee = f.checked_sub(1);
    }
    let top = Function(19_999);
    assert!(matches!(manager.get(&module, Inlined, &top), Err(Error::TooDeep { limit: 500, .. })));
    for function in module.units() {
        manager.get(&module, Inlined, &function)?;
    }
    assert_eq!(manager.cached(Inlined, &top), Some(&60_000));
    manager.invalidate(&module, &F, &Preserved::none());
    assert_eq!(manager.cached(Inlined, &top), None);
    Ok(())
}

#[test]
fn a_handle_is_checked() -> Result<(), Error> {
    let (module, mut manager) = (Module::new(1), Manager::new());
    let size = manager.handle(&module, Size, &F)?;
    assert_eq!(manager[size], 3);
    assert!(matches!(Manager::<Module>::new().resolve(size), Err(Error::ForeignHandle { .. })));
    manager.invalidate(&module, &F, &Preserved::none());
    manager.get(&module, Size, &F)?;
    assert_eq!(manager.resolve(size), Err(Error::StaleHandle { analysis: "analysis::ir::Size" }));
    Ok(())
}

#[test]
fn the_ir_may_borrow() -> Result<(), Error> {
    struct View<'a>(&'a [u8]);

    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    struct Length;

    impl<'a> Analysis<View<'a>> for Length {
        type Unit = Whole;
        type Output = usize;

        fn run(&self, unit: &Whole, cx: &mut Context<View<'a>>) -> Result<usize, Error> {
            Ok(cx.read(unit).0.len())
        }
    }

    let bytes = Vec::from(*b"four");
    let mut manager = Manager::new();
    for length in 0..4 {
        assert_eq!(*manager.get(&View(&bytes[..length]), Length, &Whole)?, length);
        manager.clear();
    }
    assert_eq!(manager.stats().peak_results, 1);
    Ok(())
}

use unknot::analysis::{Analysis, Context, Error, Handle, Manager, Preserved, Whole};

use crate::ir::*;

const F: Function = Function(0);
const G: Function = Function(1);

#[test]
fn a_preserved_result_goes_with_its_sources() -> Result<(), Error> {
    let (module, mut manager) = (Module::new(2), Manager::new());
    manager.get(&module, Total, &Whole)?;
    manager.get(&module, Callee, &F)?;
    manager.invalidate(&module, &F, &Preserved::only::<Size>().and::<Total>().and::<Callee>());
    assert_eq!(manager.cached(Size, &F), None);
    assert_eq!(manager.cached(Total, &Whole), None);
    assert_eq!(manager.cached(Callee, &F), Some(&None));
    assert_eq!(manager.cached(Size, &G), Some(&3));
    Ok(())
}

#[test]
fn a_change_reaches_inwards_and_outwards_but_not_sideways() -> Result<(), Error> {
    let (module, mut manager) = (Module::new(2), Manager::new());
    manager.get(&module, Total, &Whole)?;
    manager.get(&module, Estimate, &Whole)?;
    manager.invalidate(&module, &Loop(F, 0), &Preserved::none());
    assert_eq!(manager.cached(Estimate, &Whole), None);
    assert_eq!(manager.cached(Trips, &Loop(F, 1)), Some(&2));
    manager.invalidate(&module, &Whole, &Preserved::only::<Trips>());
    assert_eq!(manager.stats().results, 3);
    manager.invalidate(&module, &Whole, &Preserved::none());
    assert_eq!(manager.stats().results, 0);
    Ok(())
}

#[test]
fn a_component_changes_with_its_members_and_is_removed_without_them() -> Result<(), Error> {
    let (module, mut manager) = (Module::new(3), Manager::new());
    let component = Component(vec![F, G]);
    manager.get(&module, Total, &Whole)?;
    manager.get(&module, ComponentSize, &component)?;
    manager.invalidate(&module, &Function(2), &Preserved::none());
    assert_eq!(manager.cached(ComponentSize, &component), Some(&6));
    manager.remove(&component, &Preserved::all());
    assert_eq!(manager.cached(ComponentSize, &component), None);
    assert_eq!(manager.cached(Size, &G), Some(&3));
    manager.invalidate(&module, &component, &Preserved::none());
    assert_eq!(manager.cached(Size, &G), None);
    Ok(())
}

#[test]
fn a_new_unit_inherits_nothing_even_from_stale_results() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(2), Manager::new());
    manager.within(&Whole, |manager| {
        manager.get(&module, Size, &G)?;
        manager.get(&module, Estimate, &Whole)?;
        manager.invalidate(&module, &F, &Preserved::none());
        manager.remove(&G, &Preserved::only::<Size>().and::<Trips>());
        assert_eq!(manager.stats().results, 0);
        module.body(&G).loops = [10, 20];
        assert_eq!(*manager.get(&module, Size, &G)?, 30);
        Ok(())
    })
}

#[test]
fn a_result_updates_in_place() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(2), Manager::new());
    let before = manager.handle(&module, Sizes, &Whole)?;
    manager.edit(Sizes, &Whole, |sizes| sizes.reserve(1000));
    module.body(&G).loops[0] = 5;
    manager.invalidate(&module, &G, &Preserved::none());
    assert_eq!(manager.cached(Sizes, &Whole), None);
    assert!(manager.resolve(before).is_err());
    let sizes = manager.get(&module, Sizes, &Whole)?;
    assert_eq!(sizes, &[3, 7]);
    assert!(sizes.capacity() >= 1000);
    Ok(())
}

#[test]
fn an_update_depends_on_what_it_reads_through_a_kept_handle() -> Result<(), Error> {
    type Kept = (Handle<u64>, u64);
    analysis!(
        SizeOfG: Function => Kept, |_f, cx| {
            let handle = cx.handle(Size, &G)?;
            (handle, cx[handle])
        },
        const UPDATES_IN_PLACE: bool = true;,
        fn update(&self, kept: &mut Kept, _: &Function, cx: &mut Context<Module>) -> Result<(), Error> {
            kept.1 = cx[kept.0];
            Ok(())
        }
    );
    let (module, mut manager) = (Module::new(2), Manager::new());
    manager.get(&module, SizeOfG, &F)?;
    manager.invalidate(&module, &F, &Preserved::none());
    manager.get(&module, SizeOfG, &F)?;
    manager.invalidate(&module, &G, &Preserved::none());
    assert_eq!(manager.cached(SizeOfG, &F), None);
    Ok(())
}

#[test]
fn an_edit_invalidates_dependents() -> Result<(), Error> {
    let (mut module, mut manager) = (Module::new(1), Manager::new());
    manager.get(&module, Size, &F)?;
    module.body(&F).loops[0] = 5;
    manager.edit(Trips, &Loop(F, 0), |trips| *trips = 5);
    assert_eq!(*manager.get(&module, Size, &F)?, 7);
    assert_eq!(manager.stats().computed, 4);
    Ok(())
}

#[test]
fn eviction_frees_results_and_the_peak_remains() -> Result<(), Error> {
    let (module, mut manager) = (Module::new(2), Manager::new());
    manager.get(&module, Sizes, &Whole)?;
    manager.evict(Trips, &Loop(F, 0));
    assert_eq!(manager.stats().results, 4);
    manager.evict_unit(&G);
    let stats = manager.stats();
    assert_eq!((stats.results, stats.bytes), (3, 24));
    assert_eq!((stats.peak_results, stats.peak_bytes), (7, 6 * 8 + size_of::<Vec<u64>>() + 512));
    Ok(())
}

/// Would take 10^9 steps if each invalidation looked at the preserved results.
#[test]
fn invalidation_passes_over_preserved_results() -> Result<(), Error> {
    let (module, mut manager) = (Module::new(30_000), Manager::new());
    for function in module.units() {
        manager.get(&module, Callee, &function)?;
    }
    for function in module.units() {
        manager.get(&module, CalleeTrips, &function)?;
        manager.invalidate(&module, &Whole, &Preserved::only::<Callee>());
    }
    assert_eq!((manager.stats().results, manager.stats().peak_results), (30_000, 30_001));
    Ok(())
}

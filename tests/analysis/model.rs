//! After any edits and queries, each cached answer equals that of a new manager.

use std::fmt::Debug;

use quickcheck::{Arbitrary, Gen, QuickCheck};
use unknot::analysis::{Analysis, Manager, Preserved, Whole};

use crate::ir::*;

const FUNCTIONS: u32 = 4;

#[derive(Clone, Debug)]
enum Step {
    Query(u8, Loop),
    /// Changes a loop, and reports it at one of four levels.
    SetTrips(Loop, u8, u8),
    SetCallee(Function, Option<Function>),
    Delete(Function),
    /// Deletes a function, and gives its number to another.
    Replace(Function),
    Split(Function),
    Evict(Function),
    Pass(Vec<Step>),
}

impl Arbitrary for Step {
    fn arbitrary(g: &mut Gen) -> Self {
        let [f, other] = [(); 2].map(|()| Function(u32::arbitrary(g) % FUNCTIONS));
        let unit = Loop(f, usize::from(bool::arbitrary(g)));
        match u8::arbitrary(g) % 24 {
            0..4 => Step::SetTrips(unit, u8::arbitrary(g), u8::arbitrary(g) % 4),
            4..6 => Step::SetCallee(f, bool::arbitrary(g).then_some(other)),
            6 => Step::Delete(f),
            7 => Step::Replace(f),
            8 => Step::Split(f),
            9 => Step::Evict(f),
            10 => Step::Pass((0..8).map(|_| Step::arbitrary(g)).collect()),
            _ => Step::Query(u8::arbitrary(g) % 12, unit),
        }
    }
}

fn component_of(function: Function) -> Component {
    Component(vec![Function(function.0 & !1), Function(function.0 | 1)])
}

struct Model {
    module: Module,
    manager: Manager<Module>,
    open_passes: usize,
}

impl Model {
    fn apply(&mut self, step: &Step) {
        let Self { module, manager, .. } = self;
        match *step {
            Step::Query(analysis, unit) => self.compare(analysis, unit, true),
            Step::SetTrips(unit @ Loop(f, index), trips, level) => {
                let Some(body) = module.functions.get_mut(&f.0) else { return };
                body.loops[index] = trips.into();
                // All but the first are changed, but only by way of other results.
                let kept = Preserved::only::<Callee>().and::<Size>().and::<Total>().and::<Scaled>();
                match level {
                    0 => manager.invalidate(module, &unit, &kept),
                    1 => manager.invalidate(module, &f, &kept),
                    2 => manager.invalidate(module, &component_of(f), &kept),
                    _ => manager.invalidate(module, &Whole, &kept),
                }
            }
            Step::SetCallee(f, callee) => {
                let Some(body) = module.functions.get_mut(&f.0) else { return };
                body.callee = callee.map(|callee| callee.0);
                let kept = Preserved::only::<Trips>().and::<Size>().and::<Inlined>();
                manager.invalidate(module, &f, &kept);
            }
            Step::Delete(f) => {
                module.functions.remove(&f.0);
                manager.remove(&f, &Preserved::none());
            }
            Step::Replace(f) => {
                module.functions.insert(f.0, Body { loops: [7, 9], callee: None });
                manager.remove(&f, &Preserved::only::<Trips>().and::<Callee>());
            }
            Step::Split(f) => manager.remove(&component_of(f), &Preserved::all()),
            Step::Evict(f) => manager.evict_unit(&f),
            Step::Pass(ref steps) => {
                let (module, open_passes) = (std::mem::take(module), self.open_passes + 1);
                self.module = manager.within(&Whole, |manager| {
                    let mut inner = Model { module, manager: std::mem::take(manager), open_passes };
                    inner.run(steps);
                    *manager = inner.manager;
                    inner.module
                });
            }
        }
    }

    fn run(&mut self, steps: &[Step]) {
        for step in steps {
            self.apply(step);
            for (analysis, unit) in (0..12).flat_map(|a| (0..FUNCTIONS * 2).map(move |u| (a, u))) {
                self.compare(analysis, Loop(Function(unit / 2), unit as usize % 2), false);
            }
        }
    }

    fn compare(&mut self, analysis: u8, unit: Loop, compute: bool) {
        let f = unit.0;
        match analysis {
            0 => self.compare_one(Trips, &unit, compute),
            1 => self.compare_one(Callee, &f, compute),
            2 => self.compare_one(Size, &f, compute),
            3 => self.compare_one(CalleeTrips, &f, compute),
            4 => self.compare_one(Inlined, &f, compute),
            5 => self.compare_one(ComponentSize, &component_of(f), compute),
            6 => self.compare_one(Total, &Whole, compute),
            7 => self.compare_one(Rest, &unit, compute),
            8 => self.compare_one(Sizes, &Whole, compute),
            9 => self.compare_one(Scaled(unit.1 as u64 + 2), &f, compute),
            // The last two may be stale, but only during a pass.
            _ if self.open_passes > 0 => drop(self.manager.get(&self.module, Budget, &f)),
            10 => self.compare_one(Estimate, &Whole, compute),
            _ => self.compare_one(Budget, &f, compute),
        }
    }

    fn compare_one<A>(&mut self, analysis: A, unit: &A::Unit, compute: bool)
    where
        A: Analysis<Module, Output: Debug>,
    {
        let answer = if compute {
            self.manager.get(&self.module, analysis.clone(), unit)
        } else {
            let Some(cached) = self.manager.cached(analysis.clone(), unit) else { return };
            Ok(cached)
        };
        let name = format!("{analysis:?} of {unit:?}");
        assert_eq!(answer, Manager::new().get(&self.module, analysis, unit), "{name}");
    }
}

#[test]
fn cached_answers_equal_fresh_ones() {
    fn property(steps: Vec<Step>) {
        let (module, manager) = (Module::new(FUNCTIONS), Manager::new());
        let mut model = Model { module, manager, open_passes: 0 };
        model.run(&steps);
        model.manager.clear();
        assert_eq!((model.manager.stats().results, model.manager.stats().bytes), (0, 0));
    }
    let generator = Gen::from_size_and_seed(80, 1);
    QuickCheck::new().rng(generator).tests(200).quickcheck(property as fn(Vec<Step>));
}

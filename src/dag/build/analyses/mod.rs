//! What is known of a function before any of it is built. It all comes from the analysis manager.

mod frequency;
mod liveness;
mod loops;
mod order;

use std::rc::Rc;

use crate::analysis::{Analysis, Context, Error, Manager, Whole};
use crate::dag::Lowering;
use crate::ir::{Block, Body, Flow, Module};
pub(super) use frequency::Profile;
pub(super) use liveness::{Home, Plan};

/// What the analyses of a function read.
pub(super) struct FunctionIr<'a> {
    pub module: &'a Module,
    pub body: &'a Body,
    pub params: usize,
    pub target: &'a dyn Lowering,
}

/// The results that building needs.
pub(super) struct Analyses {
    pub order: Rc<[Block]>,
    pub profile: Rc<Profile>,
    pub plan: Rc<Plan>,
}

impl Analyses {
    pub fn of(ir: &FunctionIr, optimize: bool) -> Self {
        let mut manager = Manager::new();
        let mut all = || -> Result<Self, Error> {
            Ok(Self {
                order: manager.get(ir, order::BlockOrder, &Whole)?.clone(),
                profile: manager.get(ir, frequency::Frequencies, &Whole)?.clone(),
                plan: manager.get(ir, liveness::Liveness { repeats: optimize }, &Whole)?.clone(),
            })
        };
        all().expect("none of them depends on itself")
    }
}

/// Gives the dominator tree, which the verifier has had to find already.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Dominators;

impl<'a> Analysis<FunctionIr<'a>> for Dominators {
    type Unit = Whole;
    type Output = Flow;

    fn run(&self, unit: &Whole, cx: &mut Context<FunctionIr<'a>>) -> Result<Flow, Error> {
        Ok(cx.read(unit).body.flow().clone())
    }
}

//! Replacing the variables of an expression, and computing what that makes computable.

use super::{Engine, Stage};
use crate::tablegen::error::Result;
use crate::tablegen::limits;
use crate::tablegen::store::{BitVals, Needs, Op, RecordId, Sym, Ty, Val, Vals};
use smallvec::SmallVec;
use std::mem;
use std::ops::Range;

/// How far a variable's own value has been resolved. That is put off until the variable is used.
#[derive(Clone, Copy)]
enum Progress {
    Waiting,
    Underway,
    Done(Val),
}

#[derive(Clone, Copy)]
struct Binding {
    name: Sym,
    value: Val,
    progress: Progress,
}

/// Values for variables. They may refer to each other, as defaults of template arguments do.
#[derive(Default)]
pub struct Bindings {
    /// A later binding hides an earlier one.
    list: SmallVec<Binding, 8>,
    /// What the bindings can supply.
    supplies: Needs,
}

impl Clone for Bindings {
    /// Copies the list at once, where the derived method would go through it one by one.
    fn clone(&self) -> Self {
        Self { list: self.list[..].into(), supplies: self.supplies }
    }
}

enum Variables {
    Bound(Bindings),
    /// The fields of a def that is being finished.
    Fields {
        def: RecordId,
        progress: Vec<Progress>,
        /// The anonymous name that the def was written under, and the one that it gets.
        renaming: (Val, Val),
    },
}

/// The part of a pass that changes inside some expressions.
#[derive(Clone, Copy)]
struct Mode {
    /// Marks the nodes whose memo holds for this mode of this pass.
    stamp: u32,
    stage: Stage,
    /// A bit that would become `?` stays a reference, which is how encodings name their operands.
    keeps_references: bool,
    /// Where the variables that are hidden now start in [`Pass::hidden`].
    hidden_from: usize,
}

/// One substitution, applied to any number of expressions.
pub struct Pass {
    variables: Variables,
    supplies: Needs,
    mode: Mode,
    outermost: Mode,
    /// The variables bound by enclosing operators.
    hidden: SmallVec<Sym, 4>,
    /// How often a variable was met inside its own value. Such results are not memoised.
    cycles: u32,
}

impl Pass {
    fn new(variables: Variables, supplies: Needs, stamp: u32, stage: Stage) -> Self {
        let keeps_references = matches!(variables, Variables::Fields { .. });
        let mode = Mode { stamp, stage, keeps_references, hidden_from: 0 };
        Self { variables, supplies, mode, outermost: mode, hidden: SmallVec::new(), cycles: 0 }
    }

    fn progress(&mut self, index: usize) -> &mut Progress {
        match &mut self.variables {
            Variables::Bound(bindings) => &mut bindings.list[index].progress,
            Variables::Fields { progress, .. } => &mut progress[index],
        }
    }
}

/// A node that is being resolved.
struct Expression {
    val: Val,
    op: Op,
    ty: Ty,
    /// Positions in the store's pool, which may move while they are resolved.
    operands: Range<usize>,
}

/// The last operand of `!foreach`, `!filter` or `!foldl`, as a function of the variables.
pub struct Lambda {
    body: Val,
    pass: Pass,
}

impl Engine {
    /// Binds `variable` to `value`.
    pub(super) fn bind(&self, bindings: &mut Bindings, variable: Val, value: Val) {
        let name = self.store.variable_name(variable).expect("only variables are bound");
        bindings.supplies |= self.store.needs(variable);
        // Variables go by name, so a loop's variable also replaces a field of its name.
        if self.store.operands(variable, Op::LoopVar).is_some()
            && self.field_variables.contains(&name)
        {
            bindings.supplies |= Needs::FIELDS;
        }
        bindings.list.push(Binding { name, value, progress: Progress::Waiting });
    }

    fn fresh_stamp(&mut self) -> u32 {
        self.stamp += 1;
        if self.stamp > limits::SUBSTITUTIONS {
            self.store.exceed(limits::SUBSTITUTIONS as usize, "substitutions");
        }
        self.stamp
    }

    pub(super) fn substitution(&mut self, bindings: Bindings, stage: Stage) -> Pass {
        let supplies = if stage == Stage::Final { Needs::ANYTHING } else { bindings.supplies };
        Pass::new(Variables::Bound(bindings), supplies, self.fresh_stamp(), stage)
    }

    /// The last pass over `def`, which gives its fields to each other.
    pub(super) fn final_pass(&mut self, def: RecordId, renaming: (Val, Val)) -> Pass {
        let progress = vec![Progress::Waiting; self.store[def].values.len()];
        let variables = Variables::Fields { def, progress, renaming };
        Pass::new(variables, Needs::ANYTHING, self.fresh_stamp(), Stage::Final)
    }

    /// Prepares to evaluate `body` for many values of `variables`.
    pub(super) fn lambda(&mut self, variables: &[Val], body: Val, stage: Stage) -> Lambda {
        let mut bindings = Bindings::default();
        variables.iter().for_each(|&variable| self.bind(&mut bindings, variable, variable));
        Lambda { body, pass: self.substitution(bindings, stage.min(Stage::Record)) }
    }

    pub(super) fn apply(
        &mut self,
        Lambda { body, pass }: &mut Lambda,
        values: &[Val],
    ) -> Result<Val> {
        if let Variables::Bound(bindings) = &mut pass.variables {
            for (binding, &value) in bindings.list.iter_mut().zip(values) {
                (binding.value, binding.progress) = (value, Progress::Done(value));
            }
        }
        pass.outermost.stamp = self.fresh_stamp();
        pass.mode = pass.outermost;
        self.store.check_limits()?;
        self.resolve(*body, pass)
    }

    #[inline]
    pub(super) fn resolve(&mut self, val: Val, pass: &mut Pass) -> Result<Val> {
        let Some(index) = val.as_node().filter(|_| val.is_open()) else { return Ok(val) };
        match &self.store.nodes[index] {
            node if !node.needs.meets(pass.supplies) => Ok(val),
            node if node.memo.0 == pass.mode.stamp => Ok(node.memo.1),
            _ => self.resolve_anew(val, index, pass),
        }
    }

    fn resolve_anew(&mut self, val: Val, index: usize, pass: &mut Pass) -> Result<Val> {
        let (node, cycles) = (&self.store.nodes[index], pass.cycles);
        let node = Expression { val, op: node.op, ty: node.ty, operands: node.operands() };
        let result = self.nested(|engine| engine.resolve_node(node, pass))?;
        if pass.cycles == cycles {
            self.store.nodes[index].memo = (pass.mode.stamp, result);
        }
        Ok(result)
    }

    #[inline]
    fn resolve_node(&mut self, node: Expression, pass: &mut Pass) -> Result<Val> {
        match node.op {
            op if op.is_variable() => self.resolve_variable(node, pass),
            Op::AnonymousName => Ok(self.resolve_anonymous_name(node.val, pass)),
            Op::Bits => self.resolve_bits(node, pass),
            Op::List | Op::Dag | Op::Cond => self.resolve_sequence(node, pass),
            Op::Call => self.resolve_call(node, pass),
            Op::Foreach | Op::Filter | Op::Foldl => self.resolve_binder(node, pass),
            _ => self.resolve_operator(node, pass),
        }
    }

    /// Resolves an operator of up to three operands.
    #[inline]
    fn resolve_operator(&mut self, node: Expression, pass: &mut Pass) -> Result<Val> {
        let Expression { val, op, ty, operands: Range { start, end } } = node;
        let first = self.resolve(self.store.pool[start], pass)?;
        match op {
            // The branch that is not taken is not evaluated, which lets recursion end.
            Op::If if let Some(condition) = self.store.to_int(first) => {
                return self.resolve(
                    self.store.pool[if condition != 0 { start + 1 } else { start + 2 }],
                    pass,
                );
            }
            Op::And | Op::Or if let Some(result) = self.store.decides(op, first) => {
                return Ok(self.store.int(result));
            }
            _ => {}
        }
        let operands = &mut [first; 3][..end - start];
        let changed = self.resolve_operands(start + 1, &mut operands[1..], pass)?
            || first != self.store.pool[start];
        let stage = pass.mode.stage;
        if changed || (stage == Stage::Final && matches!(op, Op::Cast | Op::Exists | Op::Instances))
        {
            self.build(op, ty, operands, stage)
        } else {
            Ok(val)
        }
    }

    #[inline(never)]
    fn resolve_sequence(&mut self, node: Expression, pass: &mut Pass) -> Result<Val> {
        let mut operands = Vals::from(&self.store.pool[node.operands.clone()]);
        if self.resolve_operands(node.operands.start, &mut operands, pass)? {
            self.build(node.op, node.ty, &operands, pass.mode.stage)
        } else {
            Ok(node.val)
        }
    }

    /// Resolves the operands from `start` in the pool into `resolved`, and says whether any changed.
    #[inline(always)]
    fn resolve_operands(
        &mut self,
        start: usize,
        resolved: &mut [Val],
        pass: &mut Pass,
    ) -> Result<bool> {
        let mut changed = false;
        for (new, position) in resolved.iter_mut().zip(start..) {
            let old = self.store.pool[position];
            *new = self.resolve(old, pass)?;
            changed |= *new != old;
        }
        Ok(changed)
    }

    fn resolve_variable(&mut self, node: Expression, pass: &mut Pass) -> Result<Val> {
        let (variable, name) = (node.val, self.store.pool[node.operands.start]);
        let Some(name) =
            name.as_text().filter(|name| !pass.hidden[pass.mode.hidden_from..].contains(name))
        else {
            return Ok(variable);
        };
        let found = match &pass.variables {
            Variables::Bound(Bindings { list, .. }) => {
                list.iter().rposition(|binding| binding.name == name).map(|at| (at, list[at].value))
            }
            &Variables::Fields { def, .. } => {
                let record = &self.store[def];
                let slot = self.store.layout(record.layout).slot(name);
                slot.map(|slot| (slot, record.values[slot]))
                    .filter(|&(_, value)| value != Val::UNSET)
            }
        };
        let Some((index, value)) = found else { return Ok(variable) };
        let progress = *pass.progress(index);
        match progress {
            Progress::Done(value) => Ok(value),
            Progress::Waiting if !self.store.needs(value).meets(pass.supplies) => Ok(value),
            Progress::Waiting => {
                *pass.progress(index) = Progress::Underway;
                let outermost = Mode { hidden_from: pass.hidden.len(), ..pass.outermost };
                let mode = mem::replace(&mut pass.mode, outermost);
                let value = self.resolve(value, pass)?;
                pass.mode = mode;
                *pass.progress(index) = Progress::Done(value);
                Ok(value)
            }
            Progress::Underway => {
                pass.cycles += 1;
                Ok(variable)
            }
        }
    }

    fn resolve_anonymous_name(&mut self, name: Val, pass: &Pass) -> Val {
        match pass.variables {
            Variables::Fields { renaming: (old, new), .. } if name == old => new,
            _ if pass.outermost.stage == Stage::Final => self.spell_anonymous_name(name),
            _ => name,
        }
    }

    #[inline(never)]
    fn resolve_bits(&mut self, node: Expression, pass: &mut Pass) -> Result<Val> {
        let mut bits = BitVals::from(&self.store.pool[node.operands]);
        let mut changed = false;
        // Neighbouring bits mostly come from one value.
        let mut source = (Val::UNSET, Val::UNSET);
        for bit in bits.iter_mut().filter(|bit| bit.is_open()) {
            let (old, index) = self.store.as_bit_of(*bit).unwrap_or((*bit, 0));
            if source.0 != old {
                source = (old, self.resolve(old, pass)?);
            }
            if source.1 != old {
                let new = self.store.bit_of(source.1, index);
                if new != *bit && !(new == Val::UNSET && pass.mode.keeps_references) {
                    *bit = new;
                    changed = true;
                }
            }
        }
        Ok(if changed { self.store.bits(&bits) } else { node.val })
    }

    /// Runs `step` in an inner mode of the pass, with `variables` hidden.
    fn inside<T>(
        &mut self,
        pass: &mut Pass,
        stage: Stage,
        variables: &[Val],
        step: impl FnOnce(&mut Self, &mut Pass) -> Result<T>,
    ) -> Result<T> {
        let hides = variables.iter().any(|&hidden| self.store.needs(hidden).meets(pass.supplies));
        if !hides && stage == pass.mode.stage && !pass.mode.keeps_references {
            return step(self, pass);
        }
        let (outer, hidden) = (pass.mode, pass.hidden.len());
        pass.hidden.extend(variables.iter().filter_map(|&hidden| self.store.variable_name(hidden)));
        pass.mode = Mode { stamp: self.fresh_stamp(), stage, keeps_references: false, ..outer };
        let result = step(self, pass);
        pass.mode = outer;
        pass.hidden.truncate(hidden);
        result
    }

    #[inline(never)]
    fn resolve_call(&mut self, node: Expression, pass: &mut Pass) -> Result<Val> {
        let mut operands = Vals::from(&self.store.pool[node.operands.clone()]);
        let stage = pass.mode.stage.min(Stage::Record);
        let changed = self.inside(pass, stage, &[], |engine, pass| {
            engine.resolve_operands(node.operands.start, &mut operands, pass)
        })?;
        if !changed {
            return Ok(node.val);
        }
        self.call(node.ty, &operands, |engine| engine.calls[&node.val].loc)
    }

    /// Resolves an operator that binds variables in its last operand.
    #[inline(never)]
    fn resolve_binder(&mut self, node: Expression, pass: &mut Pass) -> Result<Val> {
        let old = Vals::from(&self.store.pool[node.operands]);
        let (variables, inputs) = if node.op == Op::Foldl { (2..4, 0..2) } else { (0..1, 1..2) };
        let (mut new, body) = (old.clone(), old.len() - 1);
        for input in &mut new[inputs] {
            *input = self.resolve(*input, pass)?;
        }
        let stage = pass.mode.stage;
        new[body] = self
            .inside(pass, stage, &old[variables], |engine, pass| engine.resolve(old[body], pass))?;
        if new == old { Ok(node.val) } else { self.build(node.op, node.ty, &new, stage) }
    }
}

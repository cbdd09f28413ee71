//! The operators on lists and dags.

use super::fold::{Folded, Identity, expect_type, known};
use super::resolve::Lambda;
use super::{Engine, Stage};
use crate::tablegen::error::{Result, bail};
use crate::tablegen::limits;
use crate::tablegen::store::{DagParts, Op, Store, Ty, Val, Vals};
use rustc_hash::FxHashSet;

impl Engine {
    #[inline(never)]
    pub(super) fn fold_collection(
        &mut self,
        op: Op,
        ty: Ty,
        operands: &[Val],
        stage: Stage,
    ) -> Folded {
        use Op::*;
        let store = &mut self.store;
        Ok(Some(match (op, operands) {
            (Size, &[operand]) => store.int(known!(size(store, operand)) as i64),
            (Empty, &[operand]) => Val::flag(known!(size(store, operand)) == 0),
            (Foreach, &[variable, dag, body]) if store.as_dag(dag).is_some() => {
                let mut lambda = self.lambda(&[variable], body, stage);
                self.map_dag(dag, &mut lambda)?
            }
            (Foreach, &[variable, list, body]) => {
                let mut elements = Vals::from(known!(store.as_list(list)));
                let mut lambda = self.lambda(&[variable], body, stage);
                for element in &mut elements {
                    *element = self.apply(&mut lambda, &[*element])?;
                }
                self.store.list(known!(ty.element()), &elements)
            }
            (Filter, &[variable, list, test]) => {
                let elements = Vals::from(known!(store.as_list(list)));
                let (mut kept, mut lambda) = (Vals::new(), self.lambda(&[variable], test, stage));
                for &element in &elements {
                    let verdict = self.apply(&mut lambda, &[element])?;
                    if known!(self.store.to_int(verdict)) != 0 {
                        kept.push(element);
                    }
                }
                self.store.list(known!(ty.element()), &kept)
            }
            (Foldl, &[start, list, total, variable, body]) => {
                let elements = Vals::from(known!(store.as_list(list)));
                let mut lambda = self.lambda(&[total, variable], body, stage);
                elements.iter().try_fold(start, |so_far, &element| {
                    self.apply(&mut lambda, &[so_far, element])
                })?
            }
            (ListSplat, &[element, count]) => {
                let (ty, count) = (known!(store.type_of(element)), known!(store.as_int(count)));
                if count < 0 {
                    bail!("!listsplat cannot make {count} elements");
                }
                store.list(ty, &vec![element; checked_length(count.into())?])
            }
            (Range, &[start, end, step]) => {
                let (start, end) = (known!(store.as_int(start)), known!(store.as_int(end)));
                range(store, start, end.into(), known!(store.as_int(step)))?
            }
            (Span, &[first, last]) => {
                let (first, last) = (known!(store.as_int(first)), known!(store.as_int(last)));
                let step = if first <= last { 1 } else { -1 };
                range(store, first, i128::from(last) + i128::from(step), step)?
            }
            (MakeDag, &[operator, values, names]) => {
                known!(make_dag(store, operator, values, names))
            }
            (
                Head | Tail | Element | Slice | ListConcat | ListRemove | ListFlatten,
                &[list, ref rest @ ..],
            ) => {
                return fold_list(store, op, list, rest);
            }
            (_, &[dag, ref rest @ ..]) => return fold_dag(store, op, ty, dag, rest),
            _ => return Ok(None),
        }))
    }

    /// Applies `lambda` to the operator and each leaf of `dag`.
    fn map_dag(&mut self, dag: Val, lambda: &mut Lambda) -> Result<Val> {
        let Some(DagParts { args, operator, name }) = self.store.as_dag(dag) else {
            return self.apply(lambda, &[dag]);
        };
        let mut args = Vals::from(args.as_flattened());
        let operator = self.apply(lambda, &[operator])?;
        for value in args.iter_mut().step_by(2) {
            *value = self.nested(|engine| engine.map_dag(*value, lambda))?;
        }
        Ok(self.store.dag(operator, name, args))
    }
}

fn size(store: &Store, val: Val) -> Option<usize> {
    (store.as_list(val).map(<[Val]>::len))
        .or_else(|| store.as_str(val).map(str::len))
        .or_else(|| store.as_dag(val).map(|dag| dag.args.len()))
}

fn checked_length(length: i128) -> Result<usize> {
    if length > limits::LENGTH as i128 {
        bail!("over the limit of {} elements in a value", limits::LENGTH);
    }
    Ok(length.max(0) as usize)
}

/// The list from `start` up or down to just before `end`.
fn range(store: &mut Store, start: i64, end: i128, step: i64) -> Result<Val> {
    if step == 0 {
        bail!("the step of !range cannot be 0");
    }
    let (distance, stride) = (end - i128::from(start), i128::from(step));
    let length = checked_length((distance + stride - stride.signum()) / stride)? as i64;
    let element = |index: i64| store.int(start.wrapping_add(index.wrapping_mul(step)));
    let elements: Vals = (0..length).map(element).collect();
    Ok(store.list(Ty::INT, &elements))
}

/// The operators whose first operand is a list.
fn fold_list(store: &mut Store, op: Op, list: Val, rest: &[Val]) -> Folded {
    let elements = known!(store.as_list(list));
    let mut ty = known!(store.type_of(list).and_then(Ty::element));
    // An index out of range is no error yet: it may be in a branch that is never taken.
    let element = |&index: &Val| elements.get(usize::try_from(store.as_int(index)?).ok()?).copied();
    let result: Vals = match (op, rest) {
        (Op::Head | Op::Tail, _) if elements.is_empty() => return Ok(None),
        (Op::Head, _) => return Ok(Some(elements[0])),
        (Op::Tail, _) => Vals::from(&elements[1..]),
        (Op::Element, [index]) => return Ok(element(index)),
        (Op::Slice, &[indices]) => {
            known!(known!(store.as_list(indices)).iter().map(element).collect())
        }
        (Op::ListConcat, &[more]) => match known!(store.as_list(more)) {
            [] => return Ok(Some(list)),
            more => {
                let mut joined = Vals::with_capacity(elements.len() + more.len());
                joined.extend(elements);
                joined.extend(more);
                joined
            }
        },
        (Op::ListRemove, &[unwanted]) => {
            let identity = |&val: &Val| Identity::of(store, val);
            let unwanted: FxHashSet<_> =
                known!(store.as_list(unwanted)).iter().filter_map(identity).collect();
            let stays = |val: &Val| identity(val).is_none_or(|own| !unwanted.contains(&own));
            elements.iter().copied().filter(stays).collect()
        }
        (Op::ListFlatten, _) => {
            let Some(inner) = ty.element() else { return Ok(Some(list)) };
            ty = inner;
            let mut flat = Vals::new();
            for &part in elements {
                flat.extend(known!(store.as_list(part)));
                checked_length(flat.len() as i128)?;
            }
            flat
        }
        _ => return Ok(None),
    };
    Ok(Some(store.list(ty, &result)))
}

fn make_dag(store: &mut Store, operator: Val, values: Val, names: Val) -> Option<Val> {
    let length = store.as_list(values).or(store.as_list(names))?.len();
    let mut args = Vals::from_iter(std::iter::repeat_n(Val::UNSET, 2 * length));
    for (column, list) in [values, names].into_iter().enumerate() {
        if list != Val::UNSET {
            let list = store.as_list(list).filter(|list| list.len() == length)?;
            args.iter_mut().skip(column).step_by(2).zip(list).for_each(|(arg, &val)| *arg = val);
        }
    }
    let names_are_known = args.iter().skip(1).step_by(2).all(|name| !name.is_open());
    names_are_known.then(|| store.dag(operator, Val::UNSET, args))
}

/// The operators whose first operand is a dag.
fn fold_dag(store: &mut Store, op: Op, ty: Ty, val: Val, rest: &[Val]) -> Folded {
    let dag = known!(store.as_dag(val));
    Ok(Some(match (op, rest) {
        (Op::GetDagOp, _) => expect_type(store, dag.operator, ty)?,
        (Op::GetDagOpName, _) => dag.name,
        (Op::GetDagArg, &[key]) => {
            let value = dag.args[known!(argument(store, op, dag, key)?)][0];
            let fits = store.type_of(value).is_some_and(|own| store.is_convertible(own, ty));
            if fits { value } else { Val::UNSET }
        }
        (Op::GetDagName, &[key]) => dag.args[known!(argument(store, op, dag, key)?)][1],
        _ => return edit_dag(store, op, val, rest),
    }))
}

/// The operators that make one dag from another.
fn edit_dag(store: &mut Store, op: Op, val: Val, rest: &[Val]) -> Folded {
    let dag = known!(store.as_dag(val));
    let DagParts { mut operator, mut name, .. } = dag;
    let mut args = Vals::from(dag.args.as_flattened());
    match (op, rest) {
        (Op::SetDagOp, &[new]) if new.as_def().is_some() => (operator, name) = (new, Val::UNSET),
        (Op::SetDagOpName, &[new]) if new.as_text().is_some() => name = new,
        (Op::SetDagArg, &[key, new]) => args[2 * known!(argument(store, op, dag, key)?)] = new,
        (Op::SetDagName, &[key, new]) if !new.is_open() => {
            args[2 * known!(argument(store, op, dag, key)?) + 1] = new;
        }
        (Op::Con, &[other]) => {
            let more = known!(store.as_dag(other));
            let either = |first, second| if first == Val::UNSET { second } else { first };
            if [operator, more.operator].iter().any(|&op| op != Val::UNSET && op.as_def().is_none())
            {
                return Ok(None);
            }
            if either(operator, more.operator) != either(more.operator, operator) {
                bail!(
                    "!con needs one operator, but has {} and {}",
                    store.brief(val),
                    store.brief(other)
                );
            }
            (operator, name) = (either(operator, more.operator), either(name, more.name));
            args.extend(more.args.as_flattened());
        }
        _ => return Ok(None),
    }
    Ok(Some(store.dag(operator, name, args)))
}

/// The position of the argument that an index or a name picks.
fn argument(store: &Store, op: Op, dag: DagParts<'_>, key: Val) -> Result<Option<usize>> {
    let position = match (store.as_int(key), key.as_text()) {
        (Some(index), _) => usize::try_from(index).ok().filter(|&index| index < dag.args.len()),
        (_, Some(name)) => dag.args.iter().position(|arg| arg[1].as_text() == Some(name)),
        _ => return Ok(None),
    };
    if position.is_none() {
        let (op, key, count) = (op.name(), store.brief(key), dag.args.len());
        bail!("!{op} finds no argument {key} among the {count} of this dag");
    }
    Ok(position)
}

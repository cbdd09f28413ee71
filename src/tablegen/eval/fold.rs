//! Computing operators: those on numbers and records here, the rest in neighbouring files.
//!
//! Each gives `None` while its operands are not known well enough.

use super::{Engine, Stage};
use crate::tablegen::error::{Result, bail};
use crate::tablegen::store::{Op, RecordId, Store, Sym, Ty, Val};
use std::cmp::Ordering;
use std::mem;

/// An operator's result, if it can be computed yet.
pub type Folded = Result<Option<Val>>;

/// Unwraps an `Option`, or returns that the operator cannot be computed yet.
macro_rules! known {
    ($option:expr) => {
        match $option {
            Some(value) => value,
            None => return Ok(None),
        }
    };
}
pub(super) use known;

impl Engine {
    /// The result of an operator, or else an expression for it.
    pub fn build(&mut self, op: Op, ty: Ty, operands: &[Val], stage: Stage) -> Result<Val> {
        let result = match self.fold(op, ty, operands, stage)? {
            Some(result) => result,
            None => self.store.intern(op, ty, operands),
        };
        self.store.check_limits()?;
        Ok(result)
    }

    #[inline]
    fn fold(&mut self, op: Op, ty: Ty, operands: &[Val], stage: Stage) -> Folded {
        use Op::*;
        let store = &mut self.store;
        Ok(Some(match (op, operands) {
            (List | Dag, _) => return Ok(None),
            (Add | Sub | Mul | Div | And | Or | Xor | Shl | Sra | Srl, &[left, right]) => {
                let (left, right) = (known!(store.to_int(left)), known!(store.to_int(right)));
                store.int(arithmetic(op, left, right)?)
            }
            (Not, &[operand]) => Val::flag(known!(store.to_int(operand)) == 0),
            (LogTwo, &[operand]) => match known!(store.to_int(operand)) {
                value @ ..=0 => bail!("!logtwo is undefined for {value}"),
                value => store.int(value.ilog2().into()),
            },
            (Eq, &[left, right]) => Val::bit(known!(equal(store, left, right))),
            (Ne, &[left, right]) => Val::bit(!known!(equal(store, left, right))),
            (Lt, &[left, right]) => Val::bit(known!(compare(store, left, right)).is_lt()),
            (Le, &[left, right]) => Val::bit(known!(compare(store, left, right)).is_le()),
            (Gt, &[left, right]) => Val::bit(known!(compare(store, left, right)).is_gt()),
            (Ge, &[left, right]) => Val::bit(known!(compare(store, left, right)).is_ge()),
            (If, &[condition, then, otherwise]) => {
                if known!(store.to_int(condition)) != 0 {
                    then
                } else {
                    otherwise
                }
            }
            (Cond, _) => return cond(store, ty, operands),
            (Initialized, &[operand]) if operand.is_open() => return Ok(None),
            (Initialized, &[operand]) => Val::flag(operand != Val::UNSET),
            (BitOf, &[operand, index]) => {
                store.bit_of(operand, known!(store.as_int(index)) as usize)
            }
            (IsA, &[operand]) => Val::flag(known!(is_a(store, operand, ty))),
            (Cast, &[operand]) => return self.cast(operand, ty, stage),
            (Access, &[record, name]) => return self.access(record, known!(name.as_text()), ty),
            (Exists, &[name]) => match self.find_def(known!(name.as_text()), stage) {
                Some(def) => Val::flag(known!(is_a(&self.store, Val::def(def), ty))),
                None if stage == Stage::Final => Val::flag(false),
                None => return Ok(None),
            },
            (Subst, &[target, replacement, within]) if within.as_text().is_none() => {
                let all =
                    |test: &dyn Fn(Val) -> bool| operands.iter().all(|&operand| test(operand));
                if !all(&|val| val.as_def().is_some())
                    && !all(&|val| store.variable_name(val).is_some())
                {
                    return Ok(None);
                }
                if within == target { replacement } else { within }
            }
            (
                StrConcat | Subst | Substr | Find | Interleave | ToLower | ToUpper | Repr | Match
                | Instances,
                _,
            ) => return self.fold_text(op, ty, operands, stage),
            _ => return self.fold_collection(op, ty, operands, stage),
        }))
    }

    /// The def called `name`. One that is being finished can see itself.
    fn find_def(&self, name: Sym, stage: Stage) -> Option<RecordId> {
        let is_itself = |&def: &RecordId| stage == Stage::Final && self.store[def].name == name;
        self.store.def(name).or_else(|| self.finishing.filter(is_itself))
    }

    fn cast(&mut self, operand: Val, ty: Ty, stage: Stage) -> Folded {
        if ty == Ty::STRING {
            if let Some(def) = operand.as_def() {
                return Ok(Some(Val::string(self.store[def].name)));
            } else if let Some(value) = self.store.to_int(operand) {
                return Ok(Some(self.store.string(&value.to_string())));
            }
        } else if let Some(name) = operand.as_text().filter(|_| ty.is_record()) {
            return match self.find_def(name, stage) {
                Some(def) => expect_type(&self.store, Val::def(def), ty).map(Some),
                None if stage == Stage::Final => {
                    bail!("there is no def called '{}'", &self.store.strings[name])
                }
                None => Ok(None),
            };
        }
        Ok(self.store.convert(operand, ty))
    }

    fn access(&mut self, record: Val, name: Sym, ty: Ty) -> Folded {
        let store = &mut self.store;
        if let Some(def) = record.as_def() {
            if self.finishing == Some(def) {
                let (def, name) = (store.name_of(def), &store.strings[name]);
                bail!("'{def}' cannot read its own field as '{def}.{name}'");
            }
            if let Some((_, value)) = store.field(def, name).filter(|field| !field.1.is_open()) {
                return Ok(Some(value));
            }
        }
        let ty = store.field_type(record, name).unwrap_or(ty);
        Ok(Some(store.intern(Op::Access, ty, &[record, Val::string(name)])))
    }
}

fn arithmetic(op: Op, left: i64, right: i64) -> Result<i64> {
    Ok(match op {
        Op::Add => left.wrapping_add(right),
        Op::Sub => left.wrapping_sub(right),
        Op::Mul => left.wrapping_mul(right),
        Op::Div if right == 0 => bail!("division by zero"),
        Op::Div if (left, right) == (i64::MIN, -1) => bail!("{left} divided by -1 overflows"),
        Op::Div => left / right,
        Op::And => left & right,
        Op::Or => left | right,
        Op::Xor => left ^ right,
        _ if !(0..64).contains(&right) => bail!("!{} cannot shift by {right}", op.name()),
        Op::Shl => left << right,
        Op::Sra => left >> right,
        _ => (left as u64 >> right) as i64,
    })
}

/// What `!eq` compares.
#[derive(PartialEq, Eq, Hash)]
pub enum Identity {
    Number(i64),
    Text(Sym),
    Def(RecordId),
}

impl Identity {
    #[inline]
    pub fn of(store: &Store, val: Val) -> Option<Self> {
        (val.as_text().map(Self::Text))
            .or_else(|| val.as_def().map(Self::Def))
            .or_else(|| store.to_int(val).map(Self::Number))
    }
}

fn equal(store: &Store, left: Val, right: Val) -> Option<bool> {
    let (left, right) = (Identity::of(store, left)?, Identity::of(store, right)?);
    (mem::discriminant(&left) == mem::discriminant(&right)).then_some(left == right)
}

fn compare(store: &Store, left: Val, right: Val) -> Option<Ordering> {
    match (store.as_str(left), store.as_str(right)) {
        (Some(left), Some(right)) => Some(left.cmp(right)),
        _ => Some(store.to_int(left)?.cmp(&store.to_int(right)?)),
    }
}

fn cond(store: &mut Store, ty: Ty, operands: &[Val]) -> Folded {
    for &[condition, value] in operands.as_chunks().0 {
        if known!(store.to_int(condition)) != 0 {
            return match store.convert(value, ty).or_else(|| store.coerce(value, ty)) {
                Some(value) => Ok(Some(value)),
                None => expect_type(store, value, ty).map(Some),
            };
        }
    }
    bail!("no condition of this !cond is true")
}

fn is_a(store: &Store, operand: Val, ty: Ty) -> Option<bool> {
    let own = store.type_of(operand)?;
    if store.is_convertible(own, ty) {
        return Some(true);
    }
    // A def of one class may also be of any other.
    let may_turn_out_so = ty.is_record() && own.is_record() && operand.is_open();
    (!may_turn_out_so).then_some(false)
}

/// Passes `val` on if it is `?` or of type `ty`.
pub fn expect_type(store: &Store, val: Val, ty: Ty) -> Result<Val> {
    if store.type_of(val).is_some_and(|own| !store.is_subtype(own, ty)) {
        bail!("expected a value of type '{}', found {}", store.show_type(ty), store.describe(val));
    }
    Ok(val)
}

//! The members of register classes, which descriptions write as set expressions.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::pattern::limits::MAX_DEPTH;
use crate::pattern::{Result, in_definition_order};
use crate::tablegen::{Dag, Record, RecordId, Records, Value};

/// A register: a def, or one of those that a `RegisterTuples` def stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Member {
    Def(RecordId),
    Tuple(RecordId, u32),
}

type Members = IndexSet<Member, FxBuildHasher>;

/// A register class, with those of its members that are defs.
pub(in crate::pattern) struct Class<'r> {
    pub def: Record<'r>,
    pub members: Vec<RecordId>,
}

/// Every register class, in order of definition.
pub(super) fn classes(records: &Records) -> Result<Vec<Class<'_>>> {
    let mut sets = Sets::default();
    let classes = in_definition_order(records, "RegisterClass").into_iter().map(|def| {
        let members = sets.evaluate(def, Value::Def(def), 0)?;
        let members = members.iter().filter_map(|&member| match member {
            Member::Def(id) => Some(id),
            Member::Tuple(..) => None,
        });
        Ok(Class { def, members: members.collect() })
    });
    classes.collect()
}

/// Evaluates set expressions, each once.
#[derive(Default)]
struct Sets<'r> {
    known: FxHashMap<Value<'r>, Rc<[Member]>>,
}

impl<'r> Sets<'r> {
    /// The registers that `value` stands for in the definition of `owner`. They may repeat.
    fn evaluate(
        &mut self,
        owner: Record<'r>,
        value: Value<'r>,
        depth: usize,
    ) -> Result<Rc<[Member]>> {
        if let Some(known) = self.known.get(&value) {
            return Ok(known.clone());
        }
        let members: Rc<[Member]> = match value {
            Value::Def(def) if def.is_a("RegisterClass") => {
                self.union(def, [def.get("MemberList")?], depth)?.into_iter().collect()
            }
            Value::Def(def) if def.is_a("RegisterTuples") => {
                let parts = def.list("SubRegs")?.iter();
                let lengths = parts.map(|part| Ok(self.union(def, [part], depth)?.len() as u32));
                let count = lengths.collect::<Result<Vec<_>>>()?.into_iter().min().unwrap_or(0);
                (0..count).map(|index| Member::Tuple(def.id(), index)).collect()
            }
            Value::Def(def) if def.is_a("Register") => Rc::new([Member::Def(def.id())]),
            Value::List(list) => self.union(owner, list.iter(), depth)?.into_iter().collect(),
            Value::Dag(dag) => self.apply(owner, dag, depth)?.into(),
            _ => return Err(owner.error(format!("`{value}` is not a set of registers"))),
        };
        self.known.insert(value, members.clone());
        Ok(members)
    }

    fn union(
        &mut self,
        owner: Record<'r>,
        values: impl IntoIterator<Item = Value<'r>>,
        depth: usize,
    ) -> Result<Members> {
        if depth > MAX_DEPTH {
            let problem = format!("contains itself, or nests more than {MAX_DEPTH} deep");
            return Err(owner.error(format!("the set of registers `{owner}` {problem}")));
        }
        let mut members = Members::default();
        for value in values {
            members.extend(self.evaluate(owner, value, depth + 1)?.iter().copied());
        }
        Ok(members)
    }

    /// Evaluates one operator.
    fn apply(&mut self, owner: Record<'r>, dag: Dag<'r>, depth: usize) -> Result<Vec<Member>> {
        let malformed = || owner.error(format!("`{dag}` is not a set of registers"));
        let operator = dag.operator().as_def().ok_or_else(malformed)?.name();
        let arguments: Vec<Value<'r>> = dag.args().map(|argument| argument.value).collect();
        let mut union = |values: &[Value<'r>]| self.union(owner, values.iter().copied(), depth);
        Ok(match (operator, &arguments[..]) {
            ("add" | "ops", all) => union(all)?.into_iter().collect(),
            ("sub", [from, rest @ ..]) => {
                union(&[*from])?.difference(&union(rest)?).copied().collect()
            }
            ("and", &[a, b]) => union(&[a])?.intersection(&union(&[b])?).copied().collect(),
            ("interleave", all) => {
                let sets = all.iter().map(|&set| union(&[set])).collect::<Result<Vec<_>>>()?;
                let longest = sets.iter().map(Members::len).max().unwrap_or(0);
                let rank = |index| sets.iter().filter_map(move |set| set.get_index(index));
                (0..longest).flat_map(rank).copied().collect()
            }
            ("sequence", [Value::String(format), numbers @ ..]) => {
                let defs = sequence(format, numbers).ok_or_else(malformed)?.map(|name| {
                    let def = owner.records().def(&name).map(Value::Def);
                    def.ok_or_else(|| owner.error(format!("`{dag}` needs a def named `{name}`")))
                });
                union(&defs.collect::<Result<Vec<_>>>()?)?.into_iter().collect()
            }
            (_, &[set, Value::Int(amount)]) => {
                let members = union(&[set])?.into_iter().collect();
                rearrange(operator, members, amount).ok_or_else(malformed)?
            }
            _ => return Err(malformed()),
        })
    }
}

/// The names that `(sequence format, from, to[, stride])` stands for.
fn sequence(format: &str, numbers: &[Value<'_>]) -> Option<impl Iterator<Item = String>> {
    let numbers: Vec<u32> = numbers.iter().map(|number| number.to()).collect::<Option<_>>()?;
    let (from, to, stride) = match numbers[..] {
        [from, to] => (from, to, 1),
        [from, to, stride] if stride > 0 => (from, to, stride),
        _ => return None,
    };
    let (prefix, rest) = format.split_once('%')?;
    let suffix = rest.strip_prefix(['u', 'd', 'i'])?;
    let offsets = (0..=from.abs_diff(to)).step_by(stride as usize);
    let numbers = offsets.map(move |offset| if from <= to { from + offset } else { from - offset });
    Some(numbers.map(move |number| format!("{prefix}{number}{suffix}")))
}

/// Applies an operator that takes a set and a number.
fn rearrange(operator: &str, mut members: Vec<Member>, amount: i64) -> Option<Vec<Member>> {
    let turn = amount.checked_rem_euclid(members.len() as i64).unwrap_or(0) as usize;
    match (operator, usize::try_from(amount)) {
        ("rotl", _) => members.rotate_left(turn),
        ("rotr", _) => members.rotate_right(turn),
        ("shl", Ok(count)) => members = members.into_iter().skip(count).collect(),
        ("trunc", Ok(count)) => members.truncate(count),
        ("decimate", Ok(stride @ 1..)) => members = members.into_iter().step_by(stride).collect(),
        _ => return None,
    }
    Some(members)
}

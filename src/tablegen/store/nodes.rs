//! Compound values and expressions, each stored once.

use super::{Kind, Op, Store, Sym, Ty, Val};
use crate::tablegen::limits;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;
use std::ops::{BitOr, BitOrAssign, Range};

/// Operands under construction.
pub type Vals = SmallVec<Val, 16>;

/// A summary of what an expression waits for. A substitution skips those that it cannot affect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Needs(u32);

impl Needs {
    pub const NOTHING: Self = Self(0);
    pub const ANYTHING: Self = Self(!0);
    /// The defs that exist when the record is finished.
    pub const LATER_DEFS: Self = Self(1);
    pub const VARIABLES: Self = Self(!Self::LATER_DEFS.0);
    pub const FIELDS: Self = Self(2);
    const CLASS_PARAMS: Self = Self(4);
    const MULTICLASS_PARAMS: Self = Self(8);
    const FINAL_NAME: Self = Self(16);

    /// Loop variables share the remaining bits.
    fn loop_variable(name: Sym) -> Self {
        Self(32 << (name.0 % 27))
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Needs {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Needs {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy)]
pub struct Node {
    pub op: Op,
    height: u16,
    /// How many parts it has when written out.
    size: u32,
    pub ty: Ty,
    pub needs: Needs,
    start: u32,
    len: u32,
    /// The last evaluation pass to visit this node, and what it made of it.
    pub memo: (u32, Val),
}

impl Node {
    /// Where the operands lie in the store's pool.
    #[inline]
    pub fn operands(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The operands of a dag node.
#[derive(Clone, Copy)]
pub struct DagParts<'a> {
    /// Each argument's value and name.
    pub args: &'a [[Val; 2]],
    pub operator: Val,
    pub name: Val,
}

impl<'a> DagParts<'a> {
    pub fn new(operands: &'a [Val]) -> Self {
        let (&[operator, name], args) =
            operands.as_chunks().0.split_last().expect("a dag has an operator");
        Self { args, operator, name }
    }
}

impl Store {
    /// The node with these parts, as it stands: nothing is computed.
    pub fn intern(&mut self, op: Op, ty: Ty, operands: &[Val]) -> Val {
        let next = self.nodes.len() as u32;
        let matches = |entry: u32| {
            let node = &self.nodes[entry as usize];
            node.op == op && node.ty == ty && &self.pool[node.operands()] == operands
        };
        let entry = self.node_index.intern((op, ty, operands), matches, next);
        if entry == next {
            self.push_node(op, ty, operands);
        }
        Val::node(entry, !op.is_container() || operands.iter().any(|operand| operand.is_open()))
    }

    fn push_node(&mut self, op: Op, ty: Ty, operands: &[Val]) {
        let (mut needs, mut height) = (self.own_needs(op, operands), 0);
        let mut size = operands.len() as u32;
        for node in operands.iter().filter_map(|&operand| self.node(operand)) {
            size = size.saturating_add(node.size);
            needs |= node.needs;
            height = height.max(node.height.saturating_add(1));
        }
        if height > limits::VALUE_HEIGHT {
            self.exceed(limits::VALUE_HEIGHT.into(), "levels of nesting in a value");
        } else if operands.len() > limits::LENGTH {
            self.exceed(limits::LENGTH, "elements in a value");
        } else if size > limits::VALUE_SIZE {
            self.exceed(limits::VALUE_SIZE as usize, "parts in a value");
        } else if self.pool.len().max(self.nodes.len()) > limits::TABLE {
            self.exceed(limits::TABLE, "elements in all values");
        }
        let (start, len) = (self.pool.len() as u32, operands.len() as u32);
        self.pool.extend_from_slice(operands);
        self.nodes.push(Node { op, height, size, ty, needs, start, len, memo: (0, Val::UNSET) });
    }

    fn own_needs(&mut self, op: Op, operands: &[Val]) -> Needs {
        match (op, operands.first().and_then(|first| first.as_text())) {
            (Op::FieldVar, _) => Needs::FIELDS,
            (Op::LoopVar, Some(name)) => Needs::loop_variable(name),
            (Op::ClassParam, _) => Needs::CLASS_PARAMS,
            (Op::MulticlassParam, _) => Needs::MULTICLASS_PARAMS,
            (Op::AnonymousName, _) => Needs::FINAL_NAME,
            (Op::Cast, Some(_)) | (Op::Exists | Op::Instances, _) => Needs::LATER_DEFS,
            // Whichever pass comes next cuts this short.
            (Op::And | Op::Or, _) if self.decides(op, operands[0]).is_some() => Needs::ANYTHING,
            _ => Needs::NOTHING,
        }
    }

    /// The result of `!and` or `!or`, if its first operand alone decides it.
    pub fn decides(&mut self, op: Op, first: Val) -> Option<i64> {
        let absorbing = if op == Op::And { 0 } else { -1 };
        (self.to_int(first) == Some(absorbing) && self.release.short_circuits())
            .then_some(absorbing)
    }

    #[inline]
    pub fn node(&self, val: Val) -> Option<&Node> {
        val.as_node().map(|index| &self.nodes[index])
    }

    /// A node's kind and operands.
    #[inline]
    pub fn parts(&self, val: Val) -> Option<(Op, &[Val])> {
        self.node(val).map(|node| (node.op, &self.pool[node.operands()]))
    }

    /// The operands, if `val` is an `op` node.
    #[inline]
    pub fn operands(&self, val: Val, op: Op) -> Option<&[Val]> {
        self.node(val).filter(|node| node.op == op).map(|node| &self.pool[node.operands()])
    }

    #[inline]
    pub fn needs(&self, val: Val) -> Needs {
        if val.is_open() {
            self.node(val).map_or(Needs::NOTHING, |n| n.needs)
        } else {
            Needs::NOTHING
        }
    }

    #[inline]
    pub fn int(&mut self, value: i64) -> Val {
        Val::small_int(value).unwrap_or_else(|| {
            if self.large_ints.len() > limits::TABLE {
                self.exceed(limits::TABLE, "large integers");
            }
            Val::large_int(self.large_ints.insert_full(value).0)
        })
    }

    /// The value of an `int`.
    #[inline]
    pub fn as_int(&self, val: Val) -> Option<i64> {
        match val.kind() {
            Kind::SmallInt(value) => Some(value.into()),
            Kind::LargeInt(index) => Some(self.large_ints[index]),
            _ => None,
        }
    }

    pub fn string(&mut self, text: &str) -> Val {
        Val::string(self.strings.intern(text))
    }

    pub fn as_str(&self, val: Val) -> Option<&str> {
        val.as_text().map(|sym| &self.strings[sym])
    }

    pub fn list(&mut self, element: Ty, elements: &[Val]) -> Val {
        self.intern(Op::List, element.list(), elements)
    }

    pub fn as_list(&self, val: Val) -> Option<&[Val]> {
        self.operands(val, Op::List)
    }

    /// The dag whose arguments' values and names alternate in `args`.
    pub fn dag(&mut self, operator: Val, name: Val, mut args: Vals) -> Val {
        args.extend([operator, name]);
        self.intern(Op::Dag, Ty::DAG, &args)
    }

    pub fn as_dag(&self, val: Val) -> Option<DagParts<'_>> {
        self.operands(val, Op::Dag).map(DagParts::new)
    }

    pub fn variable(&mut self, op: Op, name: Sym, ty: Ty) -> Val {
        self.intern(op, ty, &[Val::string(name)])
    }

    /// The name, if `val` is a variable.
    pub fn variable_name(&self, val: Val) -> Option<Sym> {
        self.parts(val).filter(|(op, _)| op.is_variable())?.1[0].as_text()
    }

    /// Whether `variable` occurs in `val`.
    pub fn mentions(&self, val: Val, variable: Val) -> bool {
        let (mut pending, mut seen) = (Vals::from([val]), FxHashSet::default());
        while let Some(val) = pending.pop() {
            if val == variable {
                return true;
            } else if self.needs(val).meets(self.needs(variable)) && seen.insert(val) {
                pending.extend(self.parts(val).map_or(&[][..], |(_, operands)| operands));
            }
        }
        false
    }
}

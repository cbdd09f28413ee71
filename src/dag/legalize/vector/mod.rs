//! Vectors: as [pieces](crate::dag::vector) where the target can do the operation on those, and
//! otherwise lane by lane.

mod bitcast;
mod convert;
mod expand;
mod lanes;
mod memory;
mod order;

pub(super) use order::Postponed;

use crate::dag::vector::Pieces;
use crate::dag::{Action, Condition, Dag, Op, Replacement, Value, ValueType, Values};

impl Dag<'_> {
    /// Rewrites an operation whose result or operands are vectors, which the target cannot do as
    /// it is.
    pub fn split_vectors(&self, node: &Value) -> Replacement {
        use Op::*;
        let whole = match node.op() {
            Load => return memory::load(self, node),
            Store => return memory::store(self, node).into(),
            _ if node.has_chain() => return super::refuse(self, node),
            BuildVector => Some(lanes::build(self, node)),
            ExtractElement => Some(lanes::extract(self, node)),
            InsertElement => Some(lanes::insert(self, node)),
            Shuffle => Some(lanes::shuffle(self, node)),
            Bitcast => Some(bitcast::bitcast(self, node.ty(), &node.operand(0))),
            SignExtend | ZeroExtend | AnyExtend | Truncate => convert::resize(self, node),
            FpExtend | FpRound | FpToSi | FpToUi | SiToFp | UiToFp => convert::convert(self, node),
            _ if self.legality.holds_all(node) => expand::expand(self, node),
            _ => by_pieces(self, node),
        };
        whole.unwrap_or_else(|| by_lanes(self, node)).into()
    }
}

/// Whether the target has a way of its own to do `op` on `ty`.
fn has_own_way(dag: &Dag, op: Op, ty: ValueType) -> bool {
    matches!(dag.legality.action(op, ty), Action::Legal | Action::Custom)
}

/// Does `node` on each piece, unless that would be done lane by lane anyway. So a lane that is to
/// spare is never divided by, nor passed to a function.
fn by_pieces(dag: &Dag, node: &Value) -> Option<Value> {
    use Op::*;
    let (op, ty) = (node.op(), node.ty());
    let is_possible = match op {
        SelectCC | SetCC | VSelect | And | Or | Xor | SMin | SMax | UMin | UMax => true,
        _ if ty.is_mask() => false,
        _ => expand::is_expanded_whole(op) || has_own_way(dag, op, dag.legality.vector_piece(ty)?),
    };
    is_possible.then_some(())?;
    let scalars = if op == SelectCC { 2 } else { 0 };
    let vectors: Values = node.operands().skip(scalars).collect();
    let operands = same_width(dag, &vectors, op == VSelect)?;
    let piece = operands.last()?.ty();
    let on_piece = |index: usize| {
        let vectors = operands.iter().map(|operand| operand.values[index].clone());
        let operands: Values = node.operands().take(scalars).chain(vectors).collect();
        dag.like(node, if op == SetCC { piece.to_int() } else { piece }, &operands)
    };
    let values = (0..operands[0].values.len()).map(on_piece).collect();
    Some(Pieces { lanes: ty.lanes(), values }.join(dag, ty))
}

/// The pieces of `vectors`, with each mask brought to the width of the other vectors, or else of the
/// narrowest mask that is not constant. The first counts as a mask if `first_chooses`.
fn same_width(dag: &Dag, vectors: &[Value], first_chooses: bool) -> Option<Vec<Pieces>> {
    let all: Vec<_> = vectors.iter().map(Pieces::of).collect::<Option<_>>()?;
    let deciding = &all[usize::from(first_chooses)..];
    let narrowest = deciding.iter().min_by_key(|it| (it.is_constant(), it.ty().lane_bits()))?;
    let bits = narrowest.ty().lane_bits();
    Some(all.into_iter().map(|pieces| pieces.resize(dag, Op::AnyExtend, bits)).collect())
}

fn by_lanes(dag: &Dag, node: &Value) -> Value {
    let lane_ty = node.ty().lane();
    let make = |index| {
        let scalar = |operand: Value| match operand.ty().is_vector() {
            true => lanes::lane(dag, &operand, index),
            false => operand,
        };
        let operands: Values = node.operands().map(scalar).collect();
        match (node.op(), &operands[..]) {
            (Op::VSelect, [mask, yes, no]) => {
                dag.select(&dag.compare_with(mask, Condition::Ne, 0), yes, no)
            }
            (Op::SetCC, _) => dag.sext(lane_ty, &dag.like(node, ValueType::I1, &operands)),
            _ => dag.like(node, lane_ty, &operands),
        }
    };
    lanes::assemble(dag, node.ty(), &(0..node.ty().lanes()).map(make).collect::<Values>())
}

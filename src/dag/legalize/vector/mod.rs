//! Vectors: as pieces that the target has where it can do the operation, and otherwise lane by lane.

mod order;

pub(super) use order::Postponed;

use crate::dag::{
    Action, Condition, Dag, Memory, Op, Payload, Replacement, Value, ValueType, Values,
};

impl Dag<'_> {
    /// Rewrites an operation whose result or operands are vectors, which the target cannot do as
    /// it is.
    pub fn split_vectors(&self, node: &Value) -> Replacement {
        match node.op() {
            Op::Load => return self.load_vector(node),
            Op::Store => self.store_vector(node),
            Op::BuildVector => self.build_pieces(node),
            Op::ExtractElement => self.extract_lane(node),
            Op::InsertElement => self.insert_lane(node),
            Op::Shuffle => self.shuffle_lanes(node),
            Op::SelectCC => super::select_parts(self, node),
            Op::Bitcast => self.bitcast_vector(node),
            _ if node.has_chain() => return super::refuse(self, node),
            _ => self.by_pieces(node).unwrap_or_else(|| self.by_lanes(node)),
        }
        .into()
    }

    fn by_pieces(&self, node: &Value) -> Option<Value> {
        let ty = node.ty();
        let (piece, count) = (!self.legality.holds(ty)).then(|| self.legality.parts(ty))?;
        let is_alike = node.operands().all(|operand| operand.ty() == ty);
        let is_direct =
            matches!(self.legality.action(node.op(), piece), Action::Legal | Action::Custom);
        (piece.is_vector() && is_alike && is_direct).then(|| {
            let part = |index| {
                self.like(
                    node,
                    piece,
                    &node.operands().map(|it| self.part(&it, index)).collect::<Values>(),
                )
            };
            self.gather(Op::Join, ty, &(0..count).map(part).collect::<Values>())
        })
    }

    fn by_lanes(&self, node: &Value) -> Value {
        let lane_ty = node.ty().lane();
        self.build_vector(node.ty(), |index| {
            let lane = |operand: Value| {
                if operand.ty().is_vector() { self.lane(&operand, index) } else { operand }
            };
            let operands: Values = node.operands().map(lane).collect();
            match (node.op(), &operands[..]) {
                (Op::VSelect, [mask, yes, no]) => {
                    self.select(&self.compare_with(mask, Condition::Ne, 0), yes, no)
                }
                (Op::SetCC, _) => self.sext(lane_ty, &self.like(node, ValueType::I1, &operands)),
                _ => self.like(node, lane_ty, &operands),
            }
        })
    }

    fn build_pieces(&self, node: &Value) -> Value {
        let (ty, lanes): (_, Values) = (node.ty(), node.operands().collect());
        if self.legality.holds(ty) {
            let address = self.temporary(ty.bytes());
            let chain = self.store_all(self.entry(), &lanes, &address, self.on_stack(ty));
            return self.load(&chain, &address, self.on_stack(ty));
        }
        let (piece, _) = self.legality.parts(ty);
        let build = |lanes: &[Value]| {
            let lane =
                |index| lanes.get(index as usize).cloned().unwrap_or_else(|| self.undef(ty.lane()));
            if piece.is_vector() { self.build_vector(piece, lane) } else { lane(0) }
        };
        self.gather(
            Op::Join,
            ty,
            &lanes.chunks(piece.lanes() as usize).map(build).collect::<Values>(),
        )
    }

    fn lanes(&self, vector: &Value) -> Values {
        (0..vector.ty().lanes()).map(|index| self.lane(vector, index)).collect()
    }

    fn extract_lane(&self, node: &Value) -> Value {
        let (vector, index) = (node.operand(0), node.operand(1));
        match constant_index(&index) {
            Some(index) if index >= vector.ty().lanes() => self.undef(node.ty()),
            Some(index) if vector.op() == Op::Join => {
                let lanes = vector.operand_type(0).lanes();
                let piece = vector.operand((index / lanes) as usize);
                if piece.ty().is_vector() { self.lane(&piece, index % lanes) } else { piece }
            }
            Some(index) => {
                let (address, chain) = self.spill(&self.entry(), &vector);
                let offset = index * node.ty().bytes();
                self.load(&chain, &self.offset(&address, offset.into()), self.on_stack(node.ty()))
            }
            None => (0..).zip(self.lanes(&vector)).fold(
                self.undef(node.ty()),
                |other, (position, lane)| {
                    self.select(&self.compare_with(&index, Condition::Eq, position), &lane, &other)
                },
            ),
        }
    }

    fn insert_lane(&self, node: &Value) -> Value {
        let [vector, new, index] = [0, 1, 2].map(|index| node.operand(index));
        self.build_vector(node.ty(), |position| {
            let here = self.compare_with(&index, Condition::Eq, position.into());
            self.select(&here, &new, &self.lane(&vector, position))
        })
    }

    fn shuffle_lanes(&self, node: &Value) -> Value {
        let (mask, lanes) = (self.mask(node).unwrap_or_default(), node.operand_type(0).lanes());
        self.build_vector(node.ty(), |position| match mask[position as usize] {
            Some(from) => self.lane(&node.operand((from / lanes) as usize), from % lanes),
            None => self.undef(node.ty().lane()),
        })
    }

    fn bitcast_vector(&self, node: &Value) -> Value {
        let (ty, from) = (node.ty(), node.operand(0));
        let whole = match from.ty().is_vector() {
            true => self.concatenate_bits(ValueType::int(ty.bits()), &self.lanes(&from)),
            false => from,
        };
        let lane = |index| self.extract_bits(ty.lane(), &whole, index * ty.lane_bits());
        if ty.is_vector() { self.build_vector(ty, lane) } else { lane(0) }
    }

    /// The types of the accesses that cover a vector whose lanes are whole bytes.
    fn vector_accesses(&self, ty: ValueType) -> impl Iterator<Item = ValueType> {
        let (piece, _) = self.legality.parts(ty);
        let (whole, rest) = (ty.lanes() / piece.lanes(), ty.lanes() % piece.lanes());
        std::iter::repeat_n(piece, whole as usize)
            .chain(std::iter::repeat_n(ty.lane(), rest as usize))
    }

    fn load_vector(&self, node: &Value) -> Replacement {
        let (ty, address) = (node.ty(), node.operand(0));
        let Payload::Memory(memory) = node.payload() else { unreachable!("a load touches memory") };
        if ty.lane_bits() % 8 != 0 {
            let chain =
                self.load(&node.chain(), &address, memory.part(ValueType::int(ty.bits()), 0));
            return Replacement { value: self.bitcast(ty, &chain), chain };
        }
        let mut offset = 0;
        let load = |part: ValueType| {
            let (address, memory) =
                (self.offset(&address, offset as i64), memory.part(part, offset));
            offset += u64::from(part.bytes());
            self.load(&node.chain(), &address, memory)
        };
        let loads: Values = self.vector_accesses(ty).map(load).collect();
        let (piece, _) = self.legality.parts(ty);
        let (whole, rest) = loads.split_at(loads.partition_point(|load| load.ty() == piece));
        let last = (!rest.is_empty()).then(|| {
            self.build_vector(piece, |index| {
                rest.get(index as usize).cloned().unwrap_or_else(|| self.undef(ty.lane()))
            })
        });
        let parts: Values = whole.iter().cloned().chain(last).collect();
        Replacement { value: self.gather(Op::Join, ty, &parts), chain: self.merge(&loads) }
    }

    fn store_vector(&self, node: &Value) -> Value {
        let (vector, address) = (node.operand(0), node.operand(1));
        let Payload::Memory(memory) = node.payload() else {
            unreachable!("a store touches memory")
        };
        let ty = vector.ty();
        if ty.lane_bits() % 8 != 0 {
            let bits = self.bitcast(ValueType::int(ty.bits()), &vector);
            return self.store_all(node.chain(), &[bits], &address, memory);
        }
        let mut done = 0;
        let take = |part: ValueType| {
            let first = done;
            done += part.lanes();
            if part.is_vector() {
                self.part(&vector, first / part.lanes())
            } else {
                self.lane(&vector, first)
            }
        };
        self.store_all(
            node.chain(),
            &self.vector_accesses(ty).map(take).collect::<Values>(),
            &address,
            memory,
        )
    }

    /// Stores `values` one after another, within `memory`.
    fn store_all(
        &self,
        mut chain: Value,
        values: &[Value],
        address: &Value,
        memory: Memory,
    ) -> Value {
        let mut offset = 0;
        for value in values {
            chain = self.store(
                &chain,
                value,
                &self.offset(address, offset as i64),
                memory.part(value.ty(), offset),
            );
            offset += u64::from(value.ty().bytes());
        }
        chain
    }
}

/// The value of an index that is a constant, or a join of constants.
fn constant_index(index: &Value) -> Option<u32> {
    let limbs = super::limbs::limbs(index);
    let number = limbs.iter().rev().try_fold(0_u128, |high, limb| {
        Some(high << limb.ty().bits() | u128::from(limb.number()? as u64 & limb.ty().mask()))
    });
    number.map(|number| number.try_into().unwrap_or(u32::MAX))
}

//! Running a DAG.

use std::collections::HashMap;

use unknot::dag::{Action, Dag, Memory, Op, Payload, Value, ValueType};
use unknot::machine::Slot;

use super::meaning::{self, Datum};
use super::sse;

/// What stands for bits that are undefined.
const JUNK: u8 = 0xB7;

/// What `slot` holds after everything that `end` needs has happened, if it starts as `bytes`.
pub fn run(dag: &Dag, end: &Value, slot: Slot, bytes: &[u8]) -> Result<Vec<u8>, String> {
    let mut machine = Machine { dag, results: HashMap::new(), regions: Vec::new() };
    machine.address_of(Some(slot));
    machine.regions[0].bytes = bytes.to_vec();
    let mut pending = vec![end.chain()];
    while let Some(node) = pending.last().cloned() {
        if let Some(input) = node.inputs().find(|input| !machine.results.contains_key(&input.id()))
        {
            pending.push(input);
            continue;
        }
        let result = machine.step(&node).map_err(|fault| format!("{node:?} {fault}"))?;
        machine.results.insert(node.id(), result);
        pending.pop();
    }
    Ok(machine.regions.swap_remove(0).bytes)
}

/// The first node that the table has no way to select.
pub fn first_illegal(dag: &Dag) -> Option<Value> {
    let table = dag.legality;
    (0..dag.next_id()).filter_map(|id| dag.get(id)).find(|node| {
        let action = table.action(node.op(), table.key(node));
        !table.holds_all(node) || !matches!(action, Action::Legal | Action::Custom)
    })
}

struct Machine<'a, 'd> {
    dag: &'a Dag<'d>,
    results: HashMap<usize, Datum>,
    regions: Vec<Region>,
}

/// A stack slot, or else the function's constants.
struct Region {
    slot: Option<Slot>,
    start: usize,
    bytes: Vec<u8>,
}

impl Machine<'_, '_> {
    fn step(&mut self, node: &Value) -> Result<Datum, String> {
        let (op, ty) = (node.op(), node.ty());
        let operands: Vec<_> = node.operands().map(|it| self.results[&it.id()].clone()).collect();
        let nothing = Datum { ty, lanes: Vec::new() };
        let lanes = match (op, node.payload(), &operands[..]) {
            (Op::Entry | Op::Merge, ..) => return Ok(nothing),
            (Op::Slot, Payload::Slot(slot), _) => vec![Some(self.address_of(Some(slot)))],
            (Op::Symbol, Payload::Symbol(data), _) => {
                vec![Some(self.address_of(None) + data.offset as u128)]
            }
            (Op::Store | Op::TruncStore, Payload::Memory(memory), [value, address]) => {
                let stored = Datum::new(memory.ty, value.lanes.iter().copied());
                self.reach(address, memory)?.copy_from_slice(&stored.bytes());
                return Ok(nothing);
            }
            (Op::Load | Op::ZextLoad | Op::SextLoad, Payload::Memory(memory), [address]) => {
                let loaded = Datum::from_bytes(memory.ty, self.reach(address, memory)?);
                let extend = if op == Op::SextLoad { Op::SignExtend } else { Op::ZeroExtend };
                meaning::apply(extend, ty, Payload::None, &[loaded])
            }
            (Op::Shuffle, _, [a, b]) => {
                meaning::shuffle(a, b, &self.dag.mask(node).unwrap_or_default())
            }
            (Op::Target(own), ..) => {
                sse::apply(self.dag.target.operator_names()[usize::from(own)], ty, &operands)
            }
            (_, payload, _) => meaning::apply(op, ty, payload, &operands),
        };
        let stand_in = match op {
            Op::UDiv | Op::SDiv | Op::URem | Op::SRem if lanes.contains(&None) => {
                return Err("traps".into());
            }
            // As on x86-64, whose lowering counts on it.
            Op::FpToSi if ty == ValueType::V4I32 => 1 << 31,
            _ => u128::from_le_bytes([JUNK; 16]).rotate_left(node.id() as u32),
        };
        Ok(Datum::new(ty, lanes.into_iter().map(|lane| lane.unwrap_or(stand_in))))
    }

    fn address_of(&mut self, slot: Option<Slot>) -> u128 {
        if let Some(region) = self.regions.iter().find(|region| region.slot == slot) {
            return region.start as u128;
        }
        let function = self.dag.function();
        let bytes = match slot {
            Some(slot) => vec![JUNK; function.frame.bytes(slot) as usize],
            None => function.data().to_vec(),
        };
        let end = self.regions.last().map_or(0, |last| last.start + last.bytes.len());
        let start = end.next_multiple_of(16) + 16;
        self.regions.push(Region { slot, start, bytes });
        start as u128
    }

    /// The bytes that an access touches, which must lie in one region and be aligned as it claims.
    fn reach(&mut self, address: &Datum, memory: Memory) -> Result<&mut [u8], String> {
        let address = address.lanes[0] as usize;
        if !address.is_multiple_of(memory.align() as usize) {
            return Err("is not aligned".into());
        }
        let bytes = self.regions.iter_mut().find_map(|region| {
            region
                .bytes
                .get_mut(address.checked_sub(region.start)?..)?
                .get_mut(..memory.ty.bytes() as usize)
        });
        bytes.ok_or_else(|| "is out of bounds".into())
    }
}

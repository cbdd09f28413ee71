//! Moves the instructions that make constants out of innermost loops, while registers are to spare.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Block, Function, Inst, Isa, Operand, PhysReg, Role, VReg};
use crate::Node;
use crate::graph::list;

/// The least share of a loop's rounds in which a block must run for its constants to move.
const MIN_SHARE: f32 = 0.5;

/// Does that to a function in SSA form, in which each loop's blocks are together.
pub fn hoist_constants(isa: &dyn Isa, function: &Function) {
    for (before, inside) in innermost_loops(function) {
        let blocks = &function.blocks[inside];
        let least = MIN_SHARE * blocks[0].placement.get().frequency;
        let often = blocks.iter().filter(|block| block.placement.get().frequency >= least);
        let constants: Vec<_> = often
            .flat_map(|block| block.insts().iter())
            .filter_map(|inst| Some((constant_made_by(isa, &inst)?, inst)))
            .collect();
        let Some(branch) = function.blocks[before].last().filter(|_| !constants.is_empty()) else {
            continue;
        };
        let mut spare = spare_registers(isa, blocks);
        for (register, inst) in constants {
            let spare = &mut spare[usize::from(register.bank())];
            if *spare > 0 {
                *spare -= 1;
                list::insert_before(&branch, list::unlink(&inst, "hoist"));
            }
        }
    }
}

/// The register that `inst` writes, if it reads none and the target says that it is a constant.
fn constant_made_by(isa: &dyn Isa, inst: &Inst) -> Option<VReg> {
    let operands = inst.operands();
    let [Operand::Virtual { reg, role: Role::Def, fixed: None }, rest @ ..] = &operands[..] else {
        return None;
    };
    let is_register = |operand: &Operand| matches!(operand, Operand::Virtual { .. });
    (!rest.iter().any(is_register) && isa.makes_constant(inst.opcode(), rest)).then_some(*reg)
}

/// The positions of the blocks of each loop that holds no other, and that only one earlier block
/// leads into; and the position of that block.
fn innermost_loops(function: &Function) -> Vec<(usize, RangeInclusive<usize>)> {
    let positions = function.block_positions();
    let mut edges = Vec::new();
    for (from, block) in function.blocks.iter().enumerate() {
        edges.extend(block.successors().iter().map(|to| (positions[to.label().index()], from)));
    }
    if edges.iter().all(|(to, from)| from < to) {
        return Vec::new();
    }
    edges.sort_unstable();
    // Each block's edges in, from the earliest block first.
    let entries: Vec<_> = edges.chunk_by(|a, b| a.0 == b.0).collect();
    let as_header = |index: usize| {
        let &[(first, before), (_, earliest), ..] = entries[index] else { return None };
        let &(_, last) = entries[index].last()?;
        let mut inside = entries[index + 1..].iter().take_while(|edges| edges[0].0 <= last);
        let goes_forward = |&(to, from): &(usize, usize)| (first..to).contains(&from);
        let is_simple = (before + 1..=earliest).contains(&first)
            && inside.all(|edges| edges.iter().all(goes_forward));
        is_simple.then_some((before, first..=last))
    };
    (0..entries.len()).filter_map(as_header).collect()
}

/// About how many registers of each bank a loop leaves unused, of those that need no saving.
fn spare_registers(isa: &dyn Isa, blocks: &[Node<Block>]) -> [i32; PhysReg::BANKS] {
    // The first and last instructions that name each register, unless it is live throughout.
    let (mut spans, mut position) = (FxHashMap::<VReg, Option<[usize; 2]>>::default(), 0);
    for block in blocks {
        spans.extend(block.params().iter().map(|&param| (param, Some([position; 2]))));
        for inst in block.insts().iter() {
            for operand in inst.operands().iter() {
                match *operand {
                    Operand::Virtual { reg, role, .. } => {
                        let new = (role != Role::Use).then_some([position; 2]);
                        let span = spans.entry(reg).or_insert(new);
                        *span = span.map(|[first, _]| [first, position]);
                    }
                    Operand::CallClobbers => return Default::default(),
                    _ => {}
                }
            }
            position += 1;
        }
    }
    let mut changes = vec![[0; PhysReg::BANKS]; position + 1];
    for (reg, span) in spans {
        let [first, last] = span.unwrap_or([0, position]);
        changes[first][usize::from(reg.bank())] += 1;
        changes[last][usize::from(reg.bank())] -= 1;
    }
    std::array::from_fn(|bank| {
        let in_bank = |reg: &&PhysReg| usize::from(reg.bank()) == bank;
        let (_, most) = changes.iter().fold((0, 0), |(live, most), change| {
            (live + change[bank], i32::max(most, live + change[bank]))
        });
        isa.register_use().caller_saved.iter().filter(in_bank).count() as i32 - most
    })
}

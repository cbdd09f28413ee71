//! Copies short blocks over the jumps that lead to them.

use crate::graph::list;
use crate::machine::{Block, Function, Inst, Operand};

/// The most instructions in a computed jump's block that is copied. Each copy of the jump is
/// predicted apart, which is why interpreters are written with `goto *`.
const MAX_DISPATCH: usize = 16;
/// The most places that such a jump may go to. Every copy lists them all.
const MAX_SUCCESSORS: usize = 512;
/// The most instructions in a returning block that is copied, where there is no frame to take down.
const MAX_RETURN: usize = 2;

pub(super) fn duplicate_tails(function: &mut Function) {
    let is_frameless = function.frame.saved.is_empty() && !function.frame.has_calls;
    let mut has_changed = false;
    for (position, block) in function.blocks.iter().enumerate() {
        let Some(jump) = block.last().filter(|_| !block.is_cold()) else { continue };
        let next = function.blocks.get(position + 1).map(|next| next.label());
        let Some(target) = jump.jump_target().filter(|&target| Some(target) != next) else {
            continue;
        };
        let tail = function.block(target);
        if is_worth_copying(tail, is_frameless) {
            for inst in tail.insts() {
                list::insert_before(
                    &jump,
                    Inst::new(inst.opcode(), &inst.operands(), inst.origin()),
                );
            }
            list::erase(&jump, "layout");
            block.set_successors(tail.successors().iter().cloned());
            has_changed = true;
        }
    }
    if has_changed {
        function.remove_unreachable_blocks();
    }
}

fn is_worth_copying(tail: &Block, is_frameless: bool) -> bool {
    let is_table = |operand: &Operand| matches!(operand, Operand::Table(_));
    let most = match tail.successors().len() {
        0 if is_frameless => MAX_RETURN,
        ..=MAX_SUCCESSORS if tail.last().is_some_and(|end| end.operands().iter().any(is_table)) => {
            MAX_DISPATCH
        }
        _ => return false,
    };
    tail.insts().iter().nth(most).is_none()
}

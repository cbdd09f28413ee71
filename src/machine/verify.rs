//! Checks a function between passes.

use super::description::OperandInfo;
use super::{Block, Function, Inst, InstText, Opcode, Operand, Role};

/// How far a function has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// Registers are virtual.
    Virtual,
    /// Registers are the processor's.
    Allocated,
    /// Every instruction can be written.
    Expanded,
}

/// Says what is wrong with `function`, if it is not in `form`.
pub fn verify(function: &Function, form: Form) -> Result<(), String> {
    let mut is_placed = vec![false; function.label_count()];
    function.blocks.iter().for_each(|block| is_placed[block.label().index()] = true);
    for block in &function.blocks {
        let label = block.label();
        if let Some(lost) = block.successors().iter().find(|it| !is_placed[it.label().index()]) {
            return Err(format!("{label} leads to {}, which is not in the function", lost.label()));
        }
        if block.insts().detached_count() != 0 {
            return Err(format!("an instruction of {label} was unlinked, and is still held"));
        }
        if form != Form::Expanded {
            check_edges(function, block).map_err(|fault| format!("{label} {fault}"))?;
        }
        for inst in block.insts() {
            check_inst(function, &inst, form).map_err(|fault| {
                let (description, opcode) = (function.description, inst.opcode());
                let operands = &inst.operands();
                format!("`{}` in {label} {fault}", InstText { description, opcode, operands })
            })?;
        }
    }
    Ok(())
}

fn check_edges(function: &Function, block: &Block) -> Result<(), &'static str> {
    let terminator = block.last().ok_or("is empty")?;
    let mut named = Vec::new();
    function.for_each_target(&terminator, |label| named.push(label));
    named.sort_unstable();
    named.dedup();
    if !block.successors().iter().map(|next| next.label()).eq(named) {
        return Err("has other successors than its last instruction names");
    }
    let passed =
        if terminator.opcode() == Opcode::JUMP { terminator.operands().len() - 1 } else { 0 };
    if block.successors().iter().any(|next| next.params().len() != passed) {
        return Err("does not pass one argument for each parameter of its successor");
    }
    Ok(())
}

fn check_inst(function: &Function, inst: &Inst, form: Form) -> Result<(), &'static str> {
    let described = &function.description[inst.opcode()];
    let operands = inst.operands();
    let is_marker = matches!(inst.opcode(), Opcode::LABEL | Opcode::UNWIND);
    if form == Form::Expanded && described.is_pseudo() && !is_marker {
        return Err("is a pseudo-instruction that was not expanded");
    }
    let wanted = described.operands.len();
    if operands.len() < wanted || (operands.len() > wanted && !described.is_variadic) {
        return Err("has the wrong number of operands");
    }
    for operand in operands.iter() {
        match operand {
            Operand::Virtual { .. } if form != Form::Virtual => return Err("was not allocated"),
            Operand::Slot(_) if form == Form::Expanded => return Err("still names a stack slot"),
            _ => {}
        }
    }
    for (&operand, info) in operands.iter().zip(&described.operands) {
        if inst.opcode() != Opcode::IMPLICIT_DEF && !fits_class(function, operand, info) {
            return Err("has a register of the wrong class");
        }
        if let (Role::TiedDef(with), Operand::Reg(_)) = (info.role, operand)
            && operands[usize::from(with)] != operand
        {
            return Err("does not write the register that it is tied to");
        }
    }
    Ok(())
}

fn fits_class(function: &Function, operand: Operand, info: &OperandInfo) -> bool {
    let members = |class: u16| &function.description.classes[usize::from(class)].members;
    match operand {
        Operand::Virtual { reg, .. } => info.bank == Some(reg.bank()),
        Operand::Reg(reg) => info.class.is_some_and(|class| members(class).contains(&reg)),
        // A part of an address may be absent, or a slot.
        Operand::None | Operand::Slot(_) => info.role == Role::Use || info.bank.is_none(),
        _ => info.class.is_none(),
    }
}

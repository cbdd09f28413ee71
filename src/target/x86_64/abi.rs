//! The System V calling convention, for arguments as the IR has them: the front end has already
//! classified C's structures.

use super::td::*;
use crate::dag::{
    Assignment, Condition, Dag, Legality, Memory, Op, Parameter, Piece, Place, Replacement,
    SavedRegister, Value, ValueType,
};
use crate::machine::{Frame, PhysReg, Slot};

pub(super) const CALLEE_SAVED: &[PhysReg] = &[RBX, RBP, R12, R13, R14, R15];
pub(super) const CALLER_SAVED: &[PhysReg] = &[
    RAX, RCX, RDX, RSI, RDI, R8, R9, R10, R11, XMM0, XMM1, XMM2, XMM3, XMM4, XMM5, XMM6, XMM7,
    XMM8, XMM9, XMM10, XMM11, XMM12, XMM13, XMM14, XMM15,
];

/// For each bank.
const ARGUMENT_REGISTERS: [&[PhysReg]; 2] =
    [&[RDI, RSI, RDX, RCX, R8, R9], &[XMM0, XMM1, XMM2, XMM3, XMM4, XMM5, XMM6, XMM7]];
const RESULT_REGISTERS: [&[PhysReg]; 2] = [&[RAX, RDX, RCX], &[XMM0, XMM1, XMM2, XMM3]];

/// The type and number of the pieces that a value travels in, and their bank.
fn pieces(legality: &Legality, parameter: &Parameter) -> (ValueType, usize, usize) {
    let (ty, count) = match parameter.ty {
        ValueType::F16 => (ValueType::F32, 1),
        ValueType::F128 => (ValueType::V2I64, 1),
        ty if ty.is_scalar_int() && ty.bits() < 32 && parameter.extension != Op::AnyExtend => {
            (ValueType::I32, 1)
        }
        ty if ty.is_vector() => super::vector::registers_for(ty).unwrap_or_else(|| {
            let (piece, each, _) = pieces(legality, &Parameter::new(ty.lane()));
            (piece, each as u32 * ty.lanes())
        }),
        ty => legality.registers(ty),
    };
    (ty, count as usize, legality.bank(ty).unwrap_or(0).into())
}

pub(super) fn assign_arguments(
    legality: &Legality,
    arguments: &[Parameter],
    is_variadic: bool,
) -> Assignment {
    let mut assignment = Assignment::default();
    let mut free = ARGUMENT_REGISTERS;
    for (parameter, argument) in arguments.iter().enumerate() {
        let (ty, count, bank) = pieces(legality, argument);
        let mut reserve = |bytes: u64, align: u64| {
            let offset = assignment.stack_bytes.next_multiple_of(align.max(8));
            assignment.stack_bytes = offset + bytes.next_multiple_of(8);
            assignment.stack_align = assignment.stack_align.max(align);
            Piece { parameter, ty, place: Place::Stack(offset) }
        };
        if let Some((bytes, align)) = argument.copied {
            let piece = reserve(bytes.max(1), align);
            assignment.pieces.push(piece);
            continue;
        }
        // An `i128` is never parted between registers and the stack.
        let stays_whole = argument.ty == ValueType::I128 && free[bank].len() < count;
        let on_stack = stays_whole || argument.ty == ValueType::F80;
        for index in 0..count {
            let piece = match if on_stack { None } else { free[bank].split_off_first() } {
                Some(&reg) => Piece { parameter, ty, place: Place::Register(reg) },
                None => reserve(
                    ty.bytes().into(),
                    if on_stack && index == 0 { 16 } else { ty.bytes().into() },
                ),
            };
            assignment.pieces.push(piece);
        }
    }
    assignment.hint =
        is_variadic.then(|| (RAX, (ARGUMENT_REGISTERS[1].len() - free[1].len()) as i64));
    assignment
}

pub(super) fn assign_results(legality: &Legality, results: &[Parameter]) -> Option<Assignment> {
    let mut assignment = Assignment::default();
    let (mut free, mut x87_free) = (RESULT_REGISTERS, 2_u8);
    for (parameter, result) in results.iter().enumerate() {
        if result.ty == ValueType::F80 {
            x87_free = x87_free.checked_sub(1)?;
            assignment.pieces.push(Piece { parameter, ty: result.ty, place: Place::Special });
            continue;
        }
        let (ty, count, bank) = pieces(legality, result);
        let registers = free[bank].split_off(..count)?;
        assignment.pieces.extend(registers.iter().map(|&reg| Piece {
            parameter,
            ty,
            place: Place::Register(reg),
        }));
    }
    Some(assignment)
}

/// A `va_list` holds the offset of the next general register in the save area, that of the next
/// SSE register, the address of the next argument on the stack, and the address of the save area.
pub(super) const VA_LIST_BYTES: u64 = 24;
const NEXT_ON_STACK: i64 = 8;
const SAVE_AREA: i64 = 16;

/// For each bank: the type that its registers are saved as, and where in the save area they start.
const SAVED_AS: [(ValueType, i64); 2] = [(ValueType::I64, 0), (ValueType::V2I64, 48)];
const SAVE_AREA_BYTES: u64 = 176;

/// The offset in the save area of the argument register of `bank` at `position`.
fn saved_at(bank: usize, position: usize) -> i64 {
    SAVED_AS[bank].1 + position as i64 * i64::from(SAVED_AS[bank].0.bytes())
}

pub(super) fn variadic_registers(fixed: &Assignment, frame: &mut Frame) -> Vec<SavedRegister> {
    let area = frame.new_slot(SAVE_AREA_BYTES, 16);
    frame.register_save_area = Some(area);
    let of_bank = |bank: usize| {
        let spare =
            ARGUMENT_REGISTERS[bank].iter().enumerate().skip(fixed.registers_in(bank as u8));
        spare.map(move |(position, &reg)| SavedRegister {
            reg,
            ty: SAVED_AS[bank].0,
            place: (area, saved_at(bank, position)),
        })
    };
    of_bank(0).chain(of_bank(1)).collect()
}

pub(super) fn va_start(dag: &Dag, node: &Value) -> Value {
    let fixed = dag.parameters.borrow();
    let area = dag
        .function()
        .frame
        .register_save_area
        .expect("a function that starts a list saves its registers");
    let next_register =
        |bank| dag.constant(ValueType::I32, saved_at(bank, fixed.registers_in(bank as u8)));
    let on_stack = dag.offset(&dag.slot(Slot::INCOMING), fixed.stack_bytes as i64);
    let fields = [
        (0, next_register(0)),
        (4, next_register(1)),
        (NEXT_ON_STACK, on_stack),
        (SAVE_AREA, dag.slot(area)),
    ];
    fields.into_iter().fold(node.chain(), |chain, (offset, value)| {
        dag.store(
            &chain,
            &value,
            &dag.offset(&node.operand(0), offset),
            Memory::aligned(value.ty()),
        )
    })
}

/// Takes the next argument from the save area if it has room for it, and otherwise from the stack.
pub(super) fn va_arg(dag: &Dag, node: &Value) -> Replacement {
    let (ty, list, chain, pointer) = (node.ty(), node.operand(0), node.chain(), dag.pointer());
    let (_, count, bank) = pieces(dag.legality, &Parameter::new(ty));
    let field = |offset, ty| (dag.offset(&list, offset), Memory::aligned(ty));
    let fields = [
        field(4 * bank as i64, ValueType::I32),
        field(NEXT_ON_STACK, pointer),
        field(SAVE_AREA, pointer),
    ];
    let loads = fields.each_ref().map(|(address, memory)| dag.load(&chain, address, *memory));
    let [offset, next, area] = &loads;

    let last = if ty == ValueType::F80 {
        -1
    } else {
        saved_at(bank, ARGUMENT_REGISTERS[bank].len()) - saved_at(bank, count) + saved_at(bank, 0)
    };
    let in_registers = dag.compare_with(offset, Condition::Sle, last);
    let bytes = i64::from(ty.bytes().next_multiple_of(8));
    let on_stack = if bytes > 8 { dag.round_up(next, 16) } else { next.clone() };
    let address = dag.select(
        &in_registers,
        &dag.binary(Op::Add, area, &dag.zext(pointer, offset)),
        &on_stack,
    );
    let updated = [
        dag.select(
            &in_registers,
            &dag.offset(offset, saved_at(bank, count) - saved_at(bank, 0)),
            offset,
        ),
        dag.select(&in_registers, next, &dag.offset(&on_stack, bytes)),
    ];
    let chain =
        updated.iter().zip(&fields).fold(dag.merge(&loads), |chain, (value, (address, memory))| {
            dag.store(&chain, value, address, *memory)
        });
    dag.load(&chain, &address, Memory::new(ty, 4)).into()
}

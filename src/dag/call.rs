//! Calls, returns, and the other machine instructions that name their own registers.

use smallvec::SmallVec;

use super::{Dag, Memory, Op, Payload, Value, ValueType, Values, vector};
use crate::machine::{
    Access, Label, Opcode, Operand, Operands, PhysReg, Role, Slot, SymbolRef, VReg,
};

/// An argument or a result. Structures and arrays are taken apart into several.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parameter {
    /// Its type.
    pub ty: ValueType,
    /// How an integer fills a wider place: `SignExtend`, `ZeroExtend` or `AnyExtend`.
    pub extension: Op,
    /// The size and alignment of the memory that is passed in its place, for `byval`.
    pub copied: Option<(u64, u64)>,
    /// Whether it comes after the `...` of the callee.
    pub is_variadic: bool,
}

impl Parameter {
    /// A fixed parameter with no attributes.
    pub fn new(ty: ValueType) -> Self {
        Self { ty, extension: Op::AnyExtend, copied: None, is_variadic: false }
    }
}

/// Where a piece of a parameter travels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    /// In a register.
    Register(PhysReg),
    /// At this offset among the arguments on the stack.
    Stack(u64),
    /// Somewhere that only the target knows how to reach. Only for a whole result.
    Special,
}

/// Some of the bits of a parameter. Its pieces have one type, and the least significant is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    /// The position of the parameter.
    pub parameter: usize,
    /// The type that the bits travel as.
    pub ty: ValueType,
    /// Where they travel.
    pub place: Place,
}

/// Where the arguments or the results of a call travel.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Assignment {
    /// The pieces of each parameter in turn.
    pub pieces: SmallVec<Piece, 8>,
    /// The parameters whose one piece is the address of a copy that the caller makes.
    pub by_address: SmallVec<usize, 2>,
    /// The bytes of stack that they take.
    pub stack_bytes: u64,
    /// The alignment that those need, where it is more than the stack's own.
    pub stack_align: u64,
    /// A number that the caller puts in a register, as in x86-64's count of vector arguments.
    pub hint: Option<(PhysReg, i64)>,
}

impl Assignment {
    /// How many registers of `bank` it takes.
    pub fn registers_in(&self, bank: u8) -> usize {
        let registers = self.pieces.iter().filter_map(|piece| piece.place.register());
        registers.filter(|reg| reg.bank() == bank).count()
    }

    /// The pieces of each parameter.
    pub fn by_parameter(&self) -> impl DoubleEndedIterator<Item = &[Piece]> {
        self.pieces.chunk_by(|a, b| a.parameter == b.parameter)
    }
}

/// What a call calls.
#[derive(Clone, Debug)]
pub enum Callee {
    /// A symbol.
    Symbol(SymbolRef),
    /// An address.
    Address(Value),
}

/// A call to be made.
pub struct Call<'a> {
    /// What it calls.
    pub callee: Callee,
    /// The arguments. That of a `byval` is the address of the memory to copy.
    pub arguments: &'a [Value],
    /// What is known of each.
    pub parameters: &'a [Parameter],
    /// Where they go.
    pub assignment: &'a Assignment,
}

/// A machine instruction that needs no selecting. Each register that it reads is a placeholder
/// for the next operand of its node.
#[derive(Clone, Debug)]
pub(super) struct Template {
    pub opcode: Opcode,
    pub operands: Operands,
}

/// Builds a [`Template`] and the operands of its node.
pub(super) struct TemplateBuilder {
    template: Template,
    inputs: Values,
}

impl TemplateBuilder {
    pub fn new(opcode: Opcode) -> Self {
        Self { template: Template { opcode, operands: Operands::new() }, inputs: Values::new() }
    }

    /// Adds an operand, and gives its position.
    pub fn push(&mut self, operand: Operand) -> usize {
        self.template.operands.push(operand);
        self.template.operands.len() - 1
    }

    /// Adds a read of `value`, and gives its position.
    pub fn read(&mut self, value: Value, fixed: Option<PhysReg>) -> usize {
        self.inputs.push(value);
        self.push(Operand::Virtual { reg: VReg::PLACEHOLDER, role: Role::Use, fixed })
    }

    /// Makes the node, whose operator is `Machine` or `MachineEnd`.
    pub fn finish(self, dag: &Dag, op: Op, chain: &Value) -> Value {
        let payload = Payload::Index(dag.add_template(self.template));
        let inputs: SmallVec<_, 8> = self.inputs.iter().collect();
        dag.chained(op, ValueType::NONE, payload, chain, &inputs)
    }
}

impl Dag<'_> {
    /// Ends the block by going to `target`, whose parameters become `arguments`.
    pub fn jump(&self, chain: &Value, target: Label, arguments: &[Value]) -> Value {
        let mut jump = TemplateBuilder::new(Opcode::JUMP);
        jump.push(Operand::Label(target));
        arguments.iter().for_each(|argument| _ = jump.read(argument.clone(), None));
        jump.finish(self, Op::MachineEnd, chain)
    }

    /// Makes a call. Gives its results, which travel as `returned` says, and the chain after it.
    pub fn call(
        &self,
        chain: &Value,
        call: Call,
        results: &[Parameter],
        returned: &Assignment,
    ) -> (Values, Value) {
        let Assignment { stack_bytes, stack_align, .. } = *call.assignment;
        self.function().frame.note_call(stack_bytes, stack_align.max(self.target.stack_align()));
        let opcodes = self.target.call_opcodes();
        let mut inst = start_call(call.callee.clone(), opcodes.direct, opcodes.indirect, None);
        let chain = match call.assignment.by_address[..] {
            [] => self.pass_arguments(chain, &call, Slot::OUTGOING, &mut inst),
            _ => self.pass_with_copies(chain, call, &mut inst),
        };
        let registers = self.define_pieces(returned, &mut inst);
        inst.push(Operand::CallClobbers);
        let made = inst.finish(self, Op::Machine, &chain);
        let (values, chain, _) = self.receive(&made, results, returned, &registers);
        (values, chain)
    }

    /// Ends the block with a call that returns to this function's caller.
    pub fn tail_call(&self, chain: &Value, call: Call) {
        let opcodes = self.target.call_opcodes();
        let register = Some(opcodes.tail_register);
        let mut inst =
            start_call(call.callee.clone(), opcodes.tail_direct, opcodes.tail_indirect, register);
        let chain = self.pass_arguments(chain, &call, Slot::INCOMING, &mut inst);
        inst.finish(self, Op::MachineEnd, &chain);
    }

    /// Ends the block by returning `values`.
    pub fn ret(
        &self,
        chain: &Value,
        values: &[Value],
        results: &[Parameter],
        assignment: &Assignment,
    ) {
        let mut inst = TemplateBuilder::new(self.target.call_opcodes().ret);
        let mut chain = chain.clone();
        for pieces in assignment.by_parameter().rev() {
            let index = pieces[0].parameter;
            if pieces[0].place == Place::Special {
                chain = self.target.send_special(self, &chain, &values[index]);
            } else {
                chain = self.send(
                    &chain,
                    &values[index],
                    &results[index],
                    pieces,
                    Slot::INCOMING,
                    &mut inst,
                );
            }
        }
        inst.finish(self, Op::MachineEnd, &chain);
    }

    /// Calls a function of the runtime after `chain`. Gives its result, if `result` is a type, and
    /// the chain after it.
    pub fn call_external(
        &self,
        chain: &Value,
        name: &str,
        result: ValueType,
        arguments: &[&Value],
        extension: Op,
    ) -> (Option<Value>, Value) {
        let describe = |ty| Parameter { extension, ..Parameter::new(ty) };
        let parameters: SmallVec<_, 4> = arguments.iter().map(|it| describe(it.ty())).collect();
        let results: SmallVec<_, 1> = if result == ValueType::NONE {
            SmallVec::new()
        } else {
            SmallVec::from([describe(result)])
        };
        let Some(returned) = self.target.assign_results(&results) else {
            self.refuse(format!("this target has no `{name}`"));
            return (Some(self.undef(result)), chain.clone());
        };
        let symbol = self.function().external(name);
        let call = Call {
            callee: Callee::Symbol(SymbolRef::new(symbol, Access::Call)),
            arguments: &arguments.iter().copied().cloned().collect::<Values>(),
            parameters: &parameters,
            assignment: &self.target.assign_arguments(&parameters, false),
        };
        let (mut values, chain) = self.call(chain, call, &results, &returned);
        (values.pop(), chain)
    }

    /// The result of a function of the runtime that has no effects. Its integers are signed.
    pub fn call_pure(&self, name: &str, result: ValueType, arguments: &[&Value]) -> Value {
        let (value, _) = self.call_external(&self.entry(), name, result, arguments, Op::SignExtend);
        value.unwrap_or_else(|| self.undef(result))
    }

    /// Copies each argument that goes by address, and passes the address in its place.
    fn pass_with_copies(&self, chain: &Value, call: Call, inst: &mut TemplateBuilder) -> Value {
        let (mut arguments, mut parameters) = (call.arguments.to_vec(), call.parameters.to_vec());
        let mut chain = chain.clone();
        for &index in &call.assignment.by_address {
            (arguments[index], chain) = match parameters[index].copied {
                None => self.spill(&chain, &arguments[index]),
                Some((bytes, align)) => {
                    let copy = self.aligned_temporary(bytes, align);
                    let bytes = self.constant(self.pointer(), bytes as i64);
                    let memory = Memory::new(ValueType::NONE, align);
                    let from = &arguments[index];
                    (copy.clone(), self.copy_memory(&chain, &copy, from, &bytes, memory, false))
                }
            };
            parameters[index] = Parameter::new(self.pointer());
        }
        let call = Call { arguments: &arguments, parameters: &parameters, ..call };
        self.pass_arguments(&chain, &call, Slot::OUTGOING, inst)
    }

    /// The address of `bytes` new bytes of the frame, however far they must be aligned.
    fn aligned_temporary(&self, bytes: u64, align: u64) -> Value {
        let usual = align.min(self.target.stack_align());
        let slot = self.function().frame.new_slot(bytes + align - usual, usual);
        if align == usual { self.slot(slot) } else { self.round_up(&self.slot(slot), align) }
    }

    fn pass_arguments(
        &self,
        chain: &Value,
        call: &Call,
        area: Slot,
        inst: &mut TemplateBuilder,
    ) -> Value {
        let mut chain = chain.clone();
        // Copies come first, since they may be calls themselves.
        for piece in &call.assignment.pieces {
            if let (Some((bytes, align)), Place::Stack(offset)) =
                (call.parameters[piece.parameter].copied, piece.place)
            {
                let (to, from) = (
                    self.offset(&self.slot(area), offset as i64),
                    &call.arguments[piece.parameter],
                );
                let bytes = self.constant(self.pointer(), bytes as i64);
                chain = self.copy_memory(
                    &chain,
                    &to,
                    from,
                    &bytes,
                    Memory::new(ValueType::NONE, align),
                    false,
                );
            }
        }
        for pieces in call.assignment.by_parameter() {
            let index = pieces[0].parameter;
            if call.parameters[index].copied.is_none() {
                chain = self.send(
                    &chain,
                    &call.arguments[index],
                    &call.parameters[index],
                    pieces,
                    area,
                    inst,
                );
            }
        }
        if let Some((reg, number)) = call.assignment.hint {
            inst.read(self.constant(self.legality.word(), number), Some(reg));
        }
        chain
    }

    /// Has `inst` read the pieces of `value` that go in registers, and stores the others in `area`.
    fn send(
        &self,
        chain: &Value,
        value: &Value,
        parameter: &Parameter,
        pieces: &[Piece],
        area: Slot,
        inst: &mut TemplateBuilder,
    ) -> Value {
        let ty = pieces[0].ty;
        let mut parts = Values::new();
        if let Some(carrier) = vector::carrier(value.ty(), pieces) {
            parts = self.load_carrier(carrier, value, ty);
        } else if self.travels_as_it_is_held(value.ty(), pieces) {
            self.split(value, &mut parts);
        } else {
            let bits = self.bitcast(ValueType::int(value.ty().bits()), value);
            let whole = self.resize(
                parameter.extension,
                ValueType::int(ty.bits() * pieces.len() as u32),
                &bits,
            );
            // In the place of a wider float, a float has ones above it, which make that a NaN.
            let whole = match value.ty().is_float() && ty.is_float() && !ty.is_vector() {
                true => self.with_number(Op::Or, &whole, !bits.ty().mask() as i64),
                false => whole,
            };
            parts.extend(
                (0..pieces.len() as u32)
                    .map(|index| self.extract_bits(ty, &whole, index * ty.bits())),
            );
        }
        parts.into_iter().zip(pieces).fold(chain.clone(), |chain, (part, piece)| {
            match piece.place {
                Place::Stack(offset) => {
                    let address = self.offset(&self.slot(area), offset as i64);
                    self.store(&chain, &part, &address, self.on_stack(ty).part(ty, offset))
                }
                place => {
                    inst.read(part, place.register());
                    chain
                }
            }
        })
    }

    /// Whether `pieces` are just the registers that hold a `ty`, with no bits to extend into.
    fn travels_as_it_is_held(&self, ty: ValueType, pieces: &[Piece]) -> bool {
        let count = pieces.len() as u32;
        self.legality.registers(ty) == (pieces[0].ty, count)
            && (!ty.is_scalar_int() || ty.bits() == pieces[0].ty.bits() * count)
    }

    /// Has `inst` write a new virtual register for each piece that travels in a register.
    pub(super) fn define_pieces(
        &self,
        assignment: &Assignment,
        inst: &mut TemplateBuilder,
    ) -> SmallVec<VReg, 8> {
        let places = assignment.pieces.iter().filter_map(|piece| piece.place.register());
        let define = |place: PhysReg| {
            let reg = self.function().new_register(place.bank());
            inst.push(Operand::write_in(reg, place));
            reg
        };
        places.map(define).collect()
    }

    /// The value of `reg`, which the instruction `writer` writes.
    pub(super) fn written_by(&self, writer: &Value, ty: ValueType, reg: VReg) -> Value {
        self.chained(Op::Register, ty, Payload::Register(reg), writer, &[])
    }

    /// Puts together the parameters that `writer` left in `registers` and on the stack. Gives them,
    /// the chain after that, and the loads from the stack.
    pub(super) fn receive(
        &self,
        writer: &Value,
        parameters: &[Parameter],
        assignment: &Assignment,
        registers: &[VReg],
    ) -> (Values, Value, Values) {
        let (mut values, mut chain, mut loads) = (Values::new(), writer.clone(), Values::new());
        let mut registers = registers.iter();
        let incoming = |offset| self.offset(&self.slot(Slot::INCOMING), offset as i64);
        for pieces in assignment.by_parameter() {
            let Parameter { ty, copied, .. } = match pieces[0].parameter {
                index if assignment.by_address.contains(&index) => Parameter::new(self.pointer()),
                index => parameters[index],
            };
            let mut parts = pieces.iter().map(|piece| match piece.place {
                Place::Stack(offset) if copied.is_some() => incoming(offset),
                Place::Stack(offset) => {
                    let memory = self.on_stack(piece.ty).part(piece.ty, offset);
                    let load = self.load(writer, &incoming(offset), memory);
                    loads.push(load.clone());
                    load
                }
                Place::Register(_) => self.written_by(
                    writer,
                    piece.ty,
                    *registers.next().expect("one for each piece"),
                ),
                Place::Special => {
                    let received = self.target.receive_special(self, &chain, ty);
                    chain = received.chain;
                    received.value
                }
            });
            values.push(if let Some(carrier) = vector::carrier(ty, pieces) {
                self.unload_carrier(carrier, ty, &parts.collect::<Values>())
            } else if pieces[0].ty != ty && self.travels_as_it_is_held(ty, pieces) {
                self.join(ty, &mut |_| parts.next().expect("one for each register"))
            } else {
                match &parts.collect::<Values>()[..] {
                    [only] if only.ty() == ty => only.clone(),
                    [only] => self.extract_bits(ty, only, 0),
                    several => self.concatenate_bits(ty, several),
                }
            });
        }
        for &index in assignment.by_address.iter().filter(|&&it| parameters[it].copied.is_none()) {
            values[index] = self.load(writer, &values[index], self.on_stack(parameters[index].ty));
            loads.push(values[index].clone());
        }
        (values, chain, loads)
    }
}

impl Place {
    fn register(self) -> Option<PhysReg> {
        match self {
            Self::Register(reg) => Some(reg),
            _ => None,
        }
    }
}

fn start_call(
    callee: Callee,
    direct: Opcode,
    indirect: Opcode,
    register: Option<PhysReg>,
) -> TemplateBuilder {
    let mut inst =
        TemplateBuilder::new(if let Callee::Symbol(_) = callee { direct } else { indirect });
    match callee {
        Callee::Symbol(symbol) => inst.push(Operand::Symbol(symbol)),
        Callee::Address(address) => inst.read(address, register),
    };
    inst
}

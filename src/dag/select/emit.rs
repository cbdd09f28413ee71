//! Makes the instructions of one unit.

use std::ops::Range;

use super::Facts;
use super::subject::{Matched, Vocabulary};
use crate::Node;
use crate::dag::{Dag, Op, Output, Payload, Value, Values};
use crate::machine::{Inst, Opcode, Operand, Operands, Role, VReg};
use crate::pattern::table::{Emit, Match};

pub(super) struct Emitter<'a, 'd> {
    pub dag: &'a Dag<'d>,
    pub vocabulary: &'a Vocabulary,
    pub facts: &'a mut [Facts],
    pub insts: &'a mut Vec<Node<Inst>>,
    pub needs: &'a mut Vec<u32>,
    pub aliases: &'a mut Vec<Option<VReg>>,
    /// The node that the unit is for.
    pub root: &'a Value,
    pub unit: u32,
    /// The numbers of the block's parameters.
    pub params: Range<usize>,
}

impl Emitter<'_, '_> {
    pub fn emit_match(&mut self, matched: &Match<Matched, Output>) {
        for chained in matched.chains() {
            self.facts[chained.node.id()].unit = Some(self.unit);
        }
        for chained in matched.chains() {
            self.follow(chained.node.chain());
        }
        let wanted = self.facts[self.root.id()].register;
        if let (Operand::Virtual { reg, .. }, Some(wanted)) =
            (self.emit(matched, &matched.rule.result, wanted), wanted)
        {
            self.alias(wanted, reg);
        }
    }

    /// Emits a node of a kind that all targets treat alike, and refuses any other.
    pub fn emit_without_rule(&mut self) {
        let (dag, root) = (self.dag, self.root);
        if root.has_chain() {
            self.follow(root.chain());
        }
        match (root.op(), root.payload(), self.facts[root.id()].register) {
            (Op::Register, ..) => {}
            (Op::Export, Payload::Register(exported), _) => {
                let value = self.read(&root.operand(0));
                self.alias(exported, value);
            }
            (Op::Undef, _, Some(reg)) => {
                let result = Operand::Virtual { reg, role: Role::Def, fixed: None };
                self.insts.push(Inst::new(Opcode::IMPLICIT_DEF, &[result], root.origin()));
            }
            (Op::Machine | Op::MachineEnd, Payload::Index(position), _) => {
                let template = dag.template(position);
                let inst = Inst::new(template.opcode, &template.operands, root.origin());
                let mut inputs = root.operands();
                for operand in inst.operands_mut().iter_mut() {
                    if let Operand::Virtual { reg, .. } = operand
                        && *reg == VReg::PLACEHOLDER
                    {
                        *reg = self.read(&inputs.next().expect("one for each placeholder"));
                    }
                }
                self.insts.push(inst);
            }
            _ => {
                dag.set_origin(root.origin());
                dag.refuse(format!("no rule of this target selects `{}`", dag.describe(root)));
            }
        }
    }

    /// Emits a part of a rule's result. An instruction writes `wanted`, if that is given.
    fn emit(
        &mut self,
        matched: &Match<Matched, Output>,
        part: &Emit,
        wanted: Option<VReg>,
    ) -> Operand {
        let description = self.dag.target.description();
        match part {
            Emit::Value(slot) => Operand::read(self.read(&matched.value(*slot).node)),
            Emit::Immediate(slot) => matched.value(*slot).immediate(),
            Emit::Output(slot) => match matched.output(*slot) {
                Output::Value(value) => Operand::read(self.read(value)),
                Output::Operand(operand) => *operand,
            },
            Emit::Literal(number, _) => Operand::Imm(*number),
            Emit::Register(id) => Operand::Reg(description.registers[id.index()].reg),
            Emit::NoRegister | Emit::RegisterClass(_) | Emit::Subregister(_) => Operand::None,
            Emit::Transform(id, inner) => {
                self.vocabulary.transforms[id.index()](self.emit(matched, inner, None))
            }
            Emit::Instruction { instruction, operands, .. } => {
                match Opcode::new(instruction.index()) {
                    Opcode::COPY_TO_REGCLASS => self.emit(matched, &operands[0], wanted),
                    opcode => self.emit_instruction(matched, opcode, operands, wanted),
                }
            }
        }
    }

    fn emit_instruction(
        &mut self,
        matched: &Match<Matched, Output>,
        opcode: Opcode,
        inputs: &[Emit],
        mut wanted: Option<VReg>,
    ) -> Operand {
        let dag = self.dag;
        let described = &dag.target.description()[opcode];
        let swaps = match inputs {
            [Emit::Value(a), Emit::Value(b), ..] if described.is_commutable => {
                self.lifetime(&matched.value(*a).node) > self.lifetime(&matched.value(*b).node)
            }
            _ => false,
        };
        let results = usize::from(described.results);
        let mut operands = Operands::new();
        for result in &described.operands[..results] {
            let reg = result
                .bank
                .map(|bank| wanted.take().unwrap_or_else(|| dag.function().new_register(bank)));
            operands.push(reg.map_or(Operand::None, Operand::read));
        }
        let first_result = operands.first().copied().unwrap_or(Operand::None);
        for input in inputs {
            operands.push(self.emit(matched, input, None));
        }
        if swaps {
            operands.swap(results, results + 1);
        }
        dag.function().constrain(opcode, &mut operands);
        self.insts.push(Inst::new(opcode, &operands, self.root.origin()));
        first_result
    }

    /// A guess at how long `value` lives after this unit. An instruction that overwrites an operand
    /// should overwrite the one that dies; best of all a parameter, which the result may replace.
    fn lifetime(&self, value: &Value) -> u8 {
        match (self.facts[value.id()].register, value.payload()) {
            (Some(_), _) => 3,
            (_, Payload::Register(reg)) if self.params.contains(&reg.index()) => 0,
            (_, Payload::Register(_)) if !value.has_chain() => 2,
            _ => 1,
        }
    }

    /// The register that will hold `value`, which this unit must therefore follow.
    fn read(&mut self, value: &Value) -> VReg {
        self.needs.push(value.id() as u32);
        *self.facts[value.id()].register.get_or_insert_with(|| {
            match (value.op(), value.payload()) {
                (Op::Register, Payload::Register(reg)) => reg,
                _ => self.dag.new_register(value.ty()),
            }
        })
    }

    /// Has this unit follow the effects and loads that `chain` stands for.
    fn follow(&mut self, chain: Value) {
        let mut pending = Values::from([chain]);
        while let Some(chain) = pending.pop() {
            if self.facts[chain.id()].followed_by.replace(self.unit) == Some(self.unit) {
                continue;
            }
            match chain.op() {
                Op::Entry => {}
                Op::Merge => pending.extend(chain.inputs().rev()),
                _ => {
                    self.needs.push(chain.id() as u32);
                    // A load that nothing reads gets no unit, and then cannot stand for its chain.
                    if !chain.is_effect() {
                        pending.push(chain.chain());
                    }
                }
            }
        }
    }

    fn alias(&mut self, reg: VReg, replacement: VReg) {
        if reg != replacement {
            super::schedule::set_alias(self.aliases, reg, replacement);
        }
    }
}

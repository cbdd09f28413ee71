//! Lowers a result tree to what a selector emits.

use super::source::Lowering;
use crate::pattern::table::{
    Emit, InstructionId, OutputSlot, RegisterClassId, SubregisterId, TypeId,
};
use crate::pattern::target::{Binding, Instruction, Place, Role};
use crate::pattern::tree::{Head, Name, Tree};
use crate::pattern::types::Types;
use crate::pattern::{Result, optional};
use crate::tablegen::RecordId;

impl Lowering<'_, '_> {
    /// Lowers a whole result, once its source has been.
    pub fn emit_root(&mut self, tree: &Tree) -> Result<Emit> {
        self.emit_one(tree, Place { is_register: true, ..Place::ANY })
    }

    fn emit_one(&mut self, tree: &Tree, place: Place) -> Result<Emit> {
        let mut operands = Vec::new();
        self.emit(tree, place, &mut operands)?;
        operands.into_iter().next().ok_or_else(|| self.refuse(tree, "yields no operand"))
    }

    /// Appends the operands that `tree` stands for in `place`.
    fn emit(&mut self, tree: &Tree, place: Place, operands: &mut Vec<Emit>) -> Result<()> {
        if let Some(name) = tree.name {
            return self.emit_named(tree, name, place, operands);
        }
        let records = self.target.records;
        let emitted = match (tree.head, self.target.role_of(tree)) {
            (Head::Integer(value), _) => {
                Emit::Literal(value, self.type_id(tree, tree.types[0].get())?)
            }
            (Head::Applied(def), Some(Role::Instruction(instruction))) => {
                let operands = self.emit_operands(tree, instruction)?;
                self.instruction(def, tree, operands)?
            }
            (Head::Applied(def), Some(Role::Transform)) => {
                let operand = self.emit_one(&tree.children()[0], Place::ANY)?;
                Emit::Transform(self.lists.transform(records.record(def)), Box::new(operand))
            }
            (Head::Leaf(def), Some(Role::Register(_))) => Emit::Register(self.lists.register(def)),
            (Head::Leaf(def), Some(Role::RegisterClass(_) | Role::RegisterOperand(_))) => {
                let def = records.record(def);
                let class = optional(def, "RegClass").unwrap_or(def);
                if !class.is_a("RegisterClass") {
                    return Err(self.refuse(tree, "is not one register class"));
                }
                Emit::RegisterClass(RegisterClassId::new(self.lists.place(class.id())))
            }
            (Head::Leaf(def), Some(Role::Subregister)) => {
                Emit::Subregister(SubregisterId::new(self.lists.place(def)))
            }
            (_, Some(Role::NoRegister)) => Emit::NoRegister,
            (_, Some(Role::Undefined)) => {
                self.instruction(self.builtin("IMPLICIT_DEF", tree)?.id(), tree, Vec::new())?
            }
            _ => return Err(self.refuse(tree, "needs a name to be in a result")),
        };
        operands.push(emitted);
        Ok(())
    }

    fn emit_named(
        &self,
        tree: &Tree,
        name: Name,
        place: Place,
        operands: &mut Vec<Emit>,
    ) -> Result<()> {
        if let Some(&(_, first, end)) = self.outputs.iter().find(|it| it.0 == name) {
            let outputs = first..first + self.target.width(tree);
            if outputs.end > end {
                return Err(
                    self.refuse(tree, "takes more operands than its complex pattern yields")
                );
            }
            operands.extend(outputs.map(|index| Emit::Output(OutputSlot::new(index))));
            return Ok(());
        }
        let matched = self.named.iter().find(|it| it.0 == name);
        let (_, matched) = matched.ok_or_else(|| self.refuse(tree, "is never matched"))?;
        let is_register = place.is_register || self.target.is_class(tree);
        let is_atom = self.target.operator(matched.tree).is_some_and(|it| it.operands == Some(0));
        let emit = if is_atom && !is_register { Emit::Immediate } else { Emit::Value };
        operands.push(emit(matched.slot));
        Ok(())
    }

    fn emit_operands(&mut self, tree: &Tree, instruction: &Instruction) -> Result<Vec<Emit>> {
        let (target, defaults) = (self.target, &self.patterns.defaults);
        let mut operands =
            Vec::with_capacity(instruction.formals.len() - instruction.written.get());
        let mut failure = None;
        let mut emit = |tree: &Tree, place| {
            if let Err(error) = self.emit(tree, place, &mut operands) {
                failure.get_or_insert(error);
            }
        };
        let bound = target.bind(instruction, tree.children(), |binding| match binding {
            Binding::Given(child, place) => emit(child, place),
            Binding::Default(def) => defaults[&def].iter().for_each(|tree| emit(tree, Place::ANY)),
        });
        bound.expect("inference has checked the operands");
        failure.map_or(Ok(operands), Err)
    }

    /// The instruction `def`, with the types of `tree`.
    fn instruction(&self, def: RecordId, tree: &Tree, operands: Vec<Emit>) -> Result<Emit> {
        let types = tree.types.iter().map(|types| self.type_id(tree, types.get()));
        Ok(Emit::Instruction {
            instruction: InstructionId::new(self.lists.place(def)),
            types: types.collect::<Result<_>>()?,
            operands: operands.into(),
        })
    }

    fn type_id(&self, tree: &Tree, types: Types) -> Result<TypeId> {
        let index = self.type_of(types).map(TypeId::new);
        index.ok_or_else(|| self.refuse(tree, "has no known type; add a cast"))
    }
}

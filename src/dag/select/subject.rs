//! Answers the decision table's questions about the DAG.

use super::Facts;
use crate::dag::{
    ComplexPattern, Condition, Dag, Lowering, Op, Output, Payload, Predicate, Transform, Value,
    ValueType,
};
use crate::ir::AtomicOrdering;
use crate::machine::{Label, Operand, Origin};
use crate::pattern::table::{ComplexId, CondCodeId, OperatorId, PredicateId, Subject, TypeId};

/// A node; or a part of its payload, which patterns see as one more operand.
#[derive(Clone, Debug)]
pub(super) struct Matched {
    pub node: Value,
    attribute: Option<u8>,
}

/// A part of a payload.
#[derive(Clone, Copy)]
enum Attribute {
    Condition(Condition),
    Block(Label),
    Table(u32),
    Number(i64),
}

impl Matched {
    pub fn node(node: Value) -> Self {
        Self { node, attribute: None }
    }

    #[inline]
    fn attribute(&self) -> Option<Attribute> {
        Some(match (self.attribute?, self.node.payload()) {
            (0, Payload::Condition(condition) | Payload::Branch(condition, ..)) => {
                Attribute::Condition(condition)
            }
            (1, Payload::Branch(_, block, _)) | (2, Payload::Branch(_, _, block)) => {
                Attribute::Block(block)
            }
            (0, Payload::Index(table)) => Attribute::Table(table),
            (0, Payload::Memory(memory)) => Attribute::Number(memory.update? as i64),
            (0, Payload::Number(number)) => Attribute::Number(number),
            _ => return None,
        })
    }

    /// The operand that it is, when it is written into an instruction.
    pub fn immediate(&self) -> Operand {
        match (self.attribute(), self.node.payload()) {
            (Some(Attribute::Condition(condition)), _) => Operand::Imm(condition as i64),
            (Some(Attribute::Block(label)), _) => Operand::Label(label),
            (Some(Attribute::Table(table)), _) => Operand::Table(table),
            (Some(Attribute::Number(number)), _) | (_, Payload::Number(number)) => {
                Operand::Imm(number)
            }
            (_, Payload::Symbol(symbol)) => Operand::Symbol(symbol),
            (_, Payload::Slot(slot)) => Operand::Slot(slot),
            _ => Operand::None,
        }
    }
}

/// The code of a predicate.
#[derive(Clone, Copy)]
enum Test {
    /// A constant fits in this many bits, with its sign.
    Signed(u32),
    /// A constant fits in this many bits, and is not negative.
    Unsigned(u32),
    /// Memory holds this many bits.
    Accesses(u32),
    Function(Predicate),
}

impl Test {
    fn parse(code: &str, target: &dyn Lowering) -> Option<Self> {
        let number = |word: &str| {
            code.strip_prefix(word)?.trim().parse().ok().filter(|bits| (1..64).contains(bits))
        };
        let known = match code {
            "equality" => {
                Some((|node| node.condition().is_some_and(Condition::is_equality)) as Predicate)
            }
            "sequential" => Some(
                (|node| node.memory().is_some_and(|it| it.ordering == Some(AtomicOrdering::SeqCst)))
                    as Predicate,
            ),
            _ => target.predicate(code),
        };
        let sized = || {
            number("signed")
                .map(Self::Signed)
                .or(number("unsigned").map(Self::Unsigned))
                .or(number("accesses").map(Self::Accesses))
        };
        known.map(Self::Function).or_else(sized)
    }

    fn holds(self, node: &Value) -> bool {
        match self {
            Self::Signed(bits) => {
                node.number().is_some_and(|number| matches!(number >> (bits - 1), 0 | -1))
            }
            Self::Unsigned(bits) => node.number().is_some_and(|number| number >> bits == 0),
            Self::Accesses(bits) => node.memory().is_some_and(|memory| memory.ty.bits() == bits),
            Self::Function(test) => test(node),
        }
    }
}

/// What the names in a target's table mean.
pub(super) struct Vocabulary {
    /// By [`Op::index`].
    operators: Vec<Option<OperatorId>>,
    condition: Option<OperatorId>,
    block: Option<OperatorId>,
    table: Option<OperatorId>,
    /// By [`ValueType::index`].
    types: Vec<Option<TypeId>>,
    predicates: Vec<Test>,
    complex_patterns: Vec<ComplexPattern>,
    pub transforms: Vec<Transform>,
}

impl Vocabulary {
    pub fn new(target: &dyn Lowering) -> Result<Self, String> {
        let table = &target.description().table;
        let operator = |name: &str| {
            table.operators.iter().position(|known| known == name).map(OperatorId::new)
        };
        let names =
            Op::SHARED.iter().map(|&(_, name)| name).chain(target.operator_names().iter().copied());
        let ty = |ty: ValueType| {
            let name = ty.to_string();
            table.value_types.iter().position(|known| *known == name).map(TypeId::new)
        };
        let unknown = |code: &str| {
            format!("the target's description names `{code}`, which the target does not have")
        };
        let predicates = table
            .predicates
            .iter()
            .map(|it| Test::parse(&it.code, target).ok_or_else(|| unknown(&it.code)));
        let complex = table
            .complex_patterns
            .iter()
            .map(|it| target.complex_pattern(&it.function).ok_or_else(|| unknown(&it.function)));
        let transforms = table
            .transforms
            .iter()
            .map(|it| target.transform(&it.code).ok_or_else(|| unknown(&it.code)));
        Ok(Self {
            operators: names.map(operator).collect(),
            condition: operator("Condition"),
            block: operator("BasicBlock"),
            table: operator("Table"),
            types: ValueType::NAMED.into_iter().map(ty).chain([None]).collect(),
            predicates: predicates.collect::<Result<_, _>>()?,
            complex_patterns: complex.collect::<Result<_, _>>()?,
            transforms: transforms.collect::<Result<_, _>>()?,
        })
    }
}

pub(super) struct Questions<'a, 'd> {
    pub dag: &'a Dag<'d>,
    pub vocabulary: &'a Vocabulary,
    pub facts: &'a [Facts],
    pub barriers: &'a [Origin],
}

impl Subject for Questions<'_, '_> {
    type Value = Matched;
    type Output = Output;

    #[inline]
    fn operator(&self, value: &Matched) -> Option<OperatorId> {
        match value.attribute() {
            None => self.vocabulary.operators[value.node.op().index()],
            Some(Attribute::Condition(_)) => self.vocabulary.condition,
            Some(Attribute::Block(_)) => self.vocabulary.block,
            Some(Attribute::Table(_)) => self.vocabulary.table,
            Some(Attribute::Number(_)) => self.vocabulary.operators[Op::Constant.index()],
        }
    }

    #[inline]
    fn value_type(&self, value: &Matched) -> Option<TypeId> {
        let ty = match value.attribute() {
            None => value.node.ty(),
            Some(Attribute::Number(_)) => ValueType::I32,
            Some(_) => ValueType::NONE,
        };
        self.vocabulary.types[ty.index()]
    }

    #[inline]
    fn operand(&self, value: &Matched, index: usize) -> Option<Matched> {
        match index.checked_sub(value.node.operand_count()) {
            None => Some(Matched::node(value.node.operand(index))),
            Some(attribute) => {
                Some(Matched { node: value.node.clone(), attribute: Some(attribute as u8) })
                    .filter(|it| it.attribute().is_some())
            }
        }
    }

    #[inline]
    fn integer(&self, value: &Matched) -> Option<i64> {
        match value.attribute() {
            Some(Attribute::Number(number)) => Some(number),
            _ => value.node.number(),
        }
    }

    fn cond_code(&self, value: &Matched) -> Option<CondCodeId> {
        value
            .attribute
            .and(value.node.condition())
            .map(|condition| CondCodeId::new(condition as usize))
    }

    fn same(&self, a: &Matched, b: &Matched) -> bool {
        a.node == b.node && a.attribute == b.attribute
    }

    fn predicate(&mut self, predicate: PredicateId, value: &Matched) -> bool {
        self.vocabulary.predicates[predicate.index()].holds(&value.node)
    }

    fn complex(
        &mut self,
        pattern: ComplexId,
        value: &Matched,
        _: &Matched,
        outputs: &mut Vec<Output>,
    ) -> bool {
        self.vocabulary.complex_patterns[pattern.index()](self.dag, &value.node, outputs)
    }

    fn can_fold(&mut self, inner: &Matched, _: &Matched, root: &Matched, has_chain: bool) -> bool {
        let (inner, root) = (&inner.node, &root.node);
        // An address may read a node that has one use without computing it, and so more than once.
        if !inner.has_one_use() || self.facts[inner.id()].register.is_some() {
            return false;
        }
        if !has_chain || inner.memory().is_some_and(|memory| memory.is_invariant) {
            return true;
        }
        // The root moves up to where the load is, so no effect may lie between them in the source.
        let depth = self.facts[inner.id()].depth;
        !inner.is_effect()
            && depth == self.facts[root.id()].depth
            && self.barriers.get(depth as usize).is_none_or(|&effect| root.origin() <= effect)
    }
}

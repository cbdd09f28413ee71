//! A small machine, and expression trees to select its instructions for.

use unknot::diagnostic::{Diagnostic, Source};
use unknot::pattern::table::{
    ComplexId, CondCodeId, Emit, FeatureId, OperatorId, PredicateId, TypeId,
};
use unknot::pattern::{Match, Matcher, PRELUDE, Patterns, Subject, Table};
use unknot::tablegen::{Evaluator, Records};

/// The toy machine with `text` added, which is line 2 onward of `test.td`.
pub fn records(text: &str) -> Result<Records, Diagnostic> {
    let machine = Source::new("toy.td", [PRELUDE, include_str!("toy.td")].concat());
    let main = Source::new("test.td", format!("include \"toy.td\"\n{text}"));
    Evaluator::new().file(machine).evaluate(main)
}

pub fn table(text: &str) -> Result<Table, Diagnostic> {
    Patterns::new(&records(text)?)?.table()
}

/// A node of a program. Variables, blocks and condition codes are operators without operands.
#[derive(Clone, Debug, PartialEq)]
pub struct Expression {
    pub operator: &'static str,
    pub value_type: &'static str,
    pub constant: Option<i64>,
    pub operands: Vec<Expression>,
    /// Whether something else uses it too.
    pub is_shared: bool,
}

pub fn node(operator: &'static str, operands: impl Into<Vec<Expression>>) -> Expression {
    let operands = operands.into();
    Expression { operator, value_type: "i32", constant: None, operands, is_shared: false }
}

pub fn leaf(name: &'static str) -> Expression {
    node(name, [])
}

pub fn constant(value: i64) -> Expression {
    Expression { constant: Some(value), ..leaf("Constant") }
}

impl Expression {
    pub fn of_type(self, value_type: &'static str) -> Self {
        Self { value_type, ..self }
    }

    pub fn shared(self) -> Self {
        Self { is_shared: true, ..self }
    }

    /// Its value if it is a constant, and otherwise its operator.
    pub fn label(&self) -> String {
        self.constant.map_or(self.operator.into(), |value| value.to_string())
    }
}

/// Answers a table's questions about expressions. Of its features, only `"present"` is.
pub struct Toy<'a>(pub &'a Table);

fn position(list: &[String], name: &str) -> Option<usize> {
    list.iter().position(|entry| entry == name)
}

impl<'a> Subject for Toy<'a> {
    type Value = &'a Expression;
    type Output = String;

    fn operator(&self, value: &Self::Value) -> Option<OperatorId> {
        position(&self.0.operators, value.operator).map(OperatorId::new)
    }

    fn value_type(&self, value: &Self::Value) -> Option<TypeId> {
        position(&self.0.value_types, value.value_type).map(TypeId::new)
    }

    fn operand(&self, value: &Self::Value, index: usize) -> Option<Self::Value> {
        value.operands.get(index)
    }

    fn integer(&self, value: &Self::Value) -> Option<i64> {
        value.constant
    }

    fn cond_code(&self, value: &Self::Value) -> Option<CondCodeId> {
        position(&self.0.cond_codes, value.operator).map(CondCodeId::new)
    }

    fn same(&self, a: &Self::Value, b: &Self::Value) -> bool {
        a == b
    }

    fn predicate(&mut self, predicate: PredicateId, value: &Self::Value) -> bool {
        assert_eq!(self.0.predicates[predicate.index()].code, "is_small");
        value.constant.expect("only constants are tested").abs() < 128
    }

    fn predicate_with_operands(
        &mut self,
        predicate: PredicateId,
        _: &Self::Value,
        operands: impl Iterator<Item = Self::Value>,
    ) -> bool {
        let labels: Vec<_> = operands.map(|operand| operand.label()).collect();
        self.0.predicates[predicate.index()].code == labels.join(" ")
    }

    fn complex(
        &mut self,
        _: ComplexId,
        value: &Self::Value,
        user: &Self::Value,
        outputs: &mut Vec<String>,
    ) -> bool {
        match &value.operands[..] {
            [base, offset] if offset.constant.is_some() => {
                outputs.extend([base.label(), offset.label()]);
            }
            _ if std::ptr::eq(*value, *user) => return false,
            _ => outputs.extend([value.label(), "0".into()]),
        }
        true
    }

    fn can_fold(
        &mut self,
        inner: &Self::Value,
        _: &Self::Value,
        _: &Self::Value,
        chain: bool,
    ) -> bool {
        !(chain && inner.is_shared)
    }

    fn feature(&self, feature: FeatureId) -> bool {
        self.0.features[feature.index()].code == "present"
    }
}

/// What `table` selects for `root`, as text: the result, then any chains and fixed registers.
pub fn select(table: &Table, root: &Expression) -> Option<String> {
    let mut matcher = Matcher::default();
    let found = matcher.find(table, &mut Toy(table), root)?;
    let chains = found.chains().map(|node| format!(" after {}", node.label()));
    let inputs = found.rule.register_inputs.iter().map(|&(register, slot)| {
        format!(" with {}={}", table.registers[register.index()], found.value(slot).label())
    });
    Some(
        [show(table, &found, &found.rule.result)].into_iter().chain(chains).chain(inputs).collect(),
    )
}

fn show(table: &Table, found: &Match<'_, &Expression, String>, emit: &Emit) -> String {
    match emit {
        Emit::Value(slot) => format!("%{}", found.value(*slot).label()),
        Emit::Immediate(slot) => format!("#{}", found.value(*slot).label()),
        Emit::Output(slot) => format!("@{}", found.output(*slot)),
        Emit::Literal(value, ty) => format!("{value}:{}", table.value_types[ty.index()]),
        Emit::Register(register) => table.registers[register.index()].clone(),
        Emit::RegisterClass(class) => table.register_classes[class.index()].name.clone(),
        Emit::NoRegister | Emit::Subregister(_) => unreachable!("the toy machine has neither"),
        Emit::Transform(transform, operand) => {
            format!("{}[{}]", table.transforms[transform.index()].code, show(table, found, operand))
        }
        Emit::Instruction { instruction, operands, .. } => {
            let operands: Vec<_> = operands.iter().map(|it| show(table, found, it)).collect();
            format!("{}({})", table.instructions[instruction.index()].name, operands.join(", "))
        }
    }
}

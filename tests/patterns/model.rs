//! Random patterns and programs: the table must choose what trying each pattern in turn does.

use quickcheck::{Arbitrary, Gen, QuickCheck};
use unknot::pattern::Matcher;

use crate::support::Trial;
use crate::toy::{self, Expression, Toy, constant, leaf, node};

pub fn trials() -> Vec<Trial> {
    vec![Trial::test("model::the table agrees with trying each pattern", || {
        let mut check = QuickCheck::new().rng(Gen::from_size_and_seed(16, 4)).tests(150);
        check.quickcheck(agrees as fn(Case) -> bool);
        Ok(())
    })]
}

const NAMES: [&str; 3] = ["a", "b", "c"];
const NUMBERS: [i64; 4] = [0, 1, 2, 5000];

#[derive(Clone, Debug)]
enum Shape {
    Variable(&'static str),
    Number(i64),
    Small,
    Operator(&'static str, Vec<Shape>),
}

#[derive(Clone, Debug)]
struct Case {
    /// Best first.
    patterns: Vec<Shape>,
    programs: Vec<Expression>,
}

fn pick<T: Copy>(random: &mut Gen, options: &[T]) -> T {
    *random.choose(options).expect("there are options")
}

impl Shape {
    /// As in a selector's graphs, a constant is never the left operand of `mul`.
    fn operator(random: &mut Gen, depth: u32) -> Self {
        let operator = pick(random, &["mul", "sub", "neg"]);
        let mut operands = vec![Self::any(random, depth, operator != "mul")];
        operands.extend((operator != "neg").then(|| Self::any(random, depth, true)));
        Self::Operator(operator, operands)
    }

    fn any(random: &mut Gen, depth: u32, may_be_constant: bool) -> Self {
        match pick(random, &[0, 1, 2, 3, 4, 5]) {
            0 if may_be_constant => Self::Number(pick(random, &NUMBERS)),
            1 if may_be_constant => Self::Small,
            2 | 3 if depth > 0 => Self::operator(random, depth - 1),
            _ => Self::Variable(pick(random, &NAMES)),
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Variable(name) => format!("GPR:${name}"),
            Self::Number(value) => value.to_string(),
            Self::Small => "small".into(),
            Self::Operator(operator, operands) => {
                format!(
                    "({operator} {})",
                    operands.iter().map(Self::text).collect::<Vec<_>>().join(", ")
                )
            }
        }
    }

    /// A program of about this shape, with some operands exchanged.
    fn program(&self, random: &mut Gen) -> Expression {
        match self {
            Self::Variable(_) => leaf(pick(random, &["x", "y"])),
            Self::Number(_) | Self::Small => constant(pick(random, &NUMBERS)),
            Self::Operator(operator, operands) => {
                let mut operands: Vec<_> = operands.iter().map(|it| it.program(random)).collect();
                if operands.iter().all(|it| it.constant.is_none()) && bool::arbitrary(random) {
                    operands.reverse();
                }
                node(operator, operands)
            }
        }
    }
}

/// Whether each shape matches its program, with each variable standing for one value throughout.
fn fit<'a>(goals: &[(&Shape, &'a Expression)], bound: &[(&str, &'a Expression)]) -> bool {
    let Some((&(shape, program), rest)) = goals.split_first() else { return true };
    match shape {
        Shape::Variable(name) => {
            bound.iter().all(|&(other, value)| other != *name || value == program)
                && fit(rest, &[bound, &[(name, program)]].concat())
        }
        Shape::Number(value) => program.constant == Some(*value) && fit(rest, bound),
        Shape::Small => program.constant.is_some_and(|value| value < 128) && fit(rest, bound),
        Shape::Operator(operator, shapes) => {
            let attempt = |operands: Vec<&'a Expression>| {
                let goals = shapes.iter().zip(operands).chain(rest.iter().copied());
                fit(&goals.collect::<Vec<_>>(), bound)
            };
            program.operator == *operator
                && (attempt(program.operands.iter().collect())
                    || *operator == "mul" && attempt(program.operands.iter().rev().collect()))
        }
    }
}

impl Arbitrary for Case {
    fn arbitrary(random: &mut Gen) -> Self {
        let patterns: Vec<_> = (0..16).map(|_| Shape::operator(random, 2)).collect();
        let programs = patterns.iter().cycle().take(64).map(|it| it.program(random)).collect();
        Self { patterns, programs }
    }
}

fn agrees(case: Case) -> bool {
    let line = |(rank, shape): (usize, &Shape)| {
        let source = shape.text();
        let names = NAMES.iter().map(|name| format!("${name}")).filter(|it| source.contains(it));
        let operands = names.collect::<Vec<_>>().join(", ");
        // A list of features of its own keeps its variants from yielding to later patterns.
        format!(
            "let AddedComplexity = -{rank}00, Predicates = [Predicate<\"present\">, F{rank}] in \
             def : Pat<(i32 {source}), (ANY {operands})>;\n"
        )
    };
    let features = "foreach rank = 0...15 in def F#rank : Predicate<\"\">;\n".to_owned();
    let text = case.patterns.iter().enumerate().map(line).fold(features, |text, it| text + &it);
    let table = toy::table(&text).unwrap_or_else(|error| panic!("{error}"));
    let mut matcher = Matcher::default();
    case.programs.iter().all(|program| {
        let found = matcher.find(&table, &mut Toy(&table), program);
        let expected = case.patterns.iter().position(|shape| fit(&[(shape, program)], &[]));
        found.map(|it| it.rule.line as usize - 3) == expected
    })
}

//! Properties of generated input.

use std::fs;

use quickcheck::{Arbitrary, Gen};

use crate::support::tool::LLVM_TBLGEN;
use crate::support::{Result, Run, Trial, expect_same_text, trial};
use crate::{cases, evaluate, printed};

pub fn trials() -> Vec<Trial> {
    vec![
        trial("generated::programs_match_the_reference", &[LLVM_TBLGEN], || {
            check(60, matches_reference as fn(_) -> _)
        }),
        Trial::test("generated::damage_gets_a_placed_error", || {
            check(1500, is_handled as fn(_) -> _)
        }),
    ]
}

fn check(count: u64, property: impl quickcheck::Testable) -> Result {
    crate::support::check_property(count, Gen::from_size_and_seed(100, 4), property)
}

/// For each type, the ways to write a value of it: first the leaves, then those in which `%` and a
/// type's letter stand for another value. `^` is a fresh variable.
const GRAMMAR: [(char, &[&str], &[&str]); 5] = [
    (
        'I',
        &["n", "N", "0", "3", "-7", "0x7fffffffff"],
        &[
            "!add(%I, %I, %I)",
            "!mul(%I, %I)",
            "!and(%I, %I)",
            "!or(%I, %I)",
            "!sra(%I, 2)",
            "!size(%L)",
            "!size(%S)",
            "!size(%D)",
            "!if(%B, %I, %I)",
            "!cond(%B: %I, true: %I)",
            "Box<%I, %S>.Sum",
            "Box<n = %I>.Sum",
            "!foldl(%I, %L, ^t, ^, !sub(^, ^t))",
            "!head(!listconcat(%L, [%I]))",
            "!find(%S, %S)",
        ],
    ),
    (
        'B',
        &["flag", "Nibble{2}", "true", "false"],
        &[
            "!eq(%I, %I)",
            "!lt(%S, %S)",
            "!ge(%I, %I)",
            "!not(%B)",
            "!empty(%L)",
            "!initialized(%I)",
            "!match(%S, \"a.\")",
        ],
    ),
    (
        'S',
        &["s", "Text", "\"\"", "\"ab\"", "[{c}]"],
        &[
            "!strconcat(%S, %S)",
            "!cast<string>(%I)",
            "!subst(\"a\", %S, %S)",
            "!toupper(%S)",
            "!substr(%S, 0, 2)",
            "!interleave(%L, %S)",
            "!if(%B, %S, %S)",
            "!repr(%D)",
        ],
    ),
    (
        'L',
        &["l", "[]<int>", "[1, N]"],
        &[
            "[%I, %I]",
            "!listconcat(%L, %L)",
            "!foreach(^, %L, !xor(^, %I))",
            "!filter(^, %L, !gt(^, %I))",
            "!range(%L)",
            "!listsplat(%I, 2)",
            "!if(%B, %L, %L)",
            "!listflatten([%L, %L])",
        ],
    ),
    (
        'D',
        &["(op)", "(op n:$a, $b)"],
        &["(op %I, %D:$d)", "!con(%D, %D)", "!dag(op, %L, ?)", "!if(%B, %D, %D)"],
    ),
];

fn expression(generator: &mut Gen, letter: char, depth: usize) -> String {
    let (_, leaves, compounds) =
        GRAMMAR.iter().find(|rule| rule.0 == letter).expect("it is in the grammar");
    let forms = if depth == 0 || u8::arbitrary(generator) < 50 { leaves } else { compounds };
    let form = generator.choose(forms).expect("there are some").replace('^', &format!("v{depth}"));
    let mut pieces = form.split('%');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        text += &expression(generator, char::from(piece.as_bytes()[0]), depth - 1);
        text += &piece[1..];
    }
    text
}

/// A class of random fields, whose variables become known in several orders.
#[derive(Clone, Debug)]
struct Program(String);

impl Arbitrary for Program {
    fn arbitrary(generator: &mut Gen) -> Self {
        let types = [('I', "int"), ('B', "bit"), ('S', "string"), ('L', "list<int>"), ('D', "dag")];
        let fields = types.iter().cycle().take(15).enumerate();
        let fields: String = fields
            .map(|(index, &(letter, ty))| {
                format!("{ty} f{index} = {};\n", expression(generator, letter, 3))
            })
            .collect();
        Self(format!(
            "deftype Numbers = list<int>;
            def op;
            class Box<int n, string s = \"x\"> {{ int Sum = !add(n, !size(s)); }}
            class Random<int n, string s, Numbers l, bit flag> {{
              int N = 2; string Text = s; bits<4> Nibble = 5;
              {fields}
            }}
            def direct : Random<1, \"abc\", [4, 0], 1>;
            multiclass Staged<int n, Numbers l> {{
              foreach i = l in def _#i : Random<n, NAME, [i, n], !eq(i, 0)> {{ let N = i; }}
            }}
            let Nibble = 0 in defm staged : Staged<-1, [0, 9]>;"
        ))
    }
}

fn matches_reference(Program(text): Program) -> Result {
    expect_same_text(&LLVM_TBLGEN.command().run_on(&text)?.text(), &printed(&text)?)
}

/// One of our cases, with a word replaced by another of its words, or by nothing.
#[derive(Clone, Debug)]
struct Damaged(String);

impl Arbitrary for Damaged {
    fn arbitrary(generator: &mut Gen) -> Self {
        let files = cases::files();
        let text = fs::read_to_string(generator.choose(&files).expect("there are some"))
            .expect("it is text");
        let words =
            text.as_bytes().chunk_by(|a, b| [a, b].iter().all(|byte| byte.is_ascii_alphanumeric()));
        let mut words: Vec<_> = words.collect();
        let spare: [&[u8]; _] = [generator.choose(&words).expect("there are some"), b"?", b""];
        let position = usize::arbitrary(generator) % words.len();
        words[position] = generator.choose(&spare).expect("there are some");
        Self(String::from_utf8_lossy(&words.concat()).into())
    }
}

fn is_handled(Damaged(text): Damaged) -> bool {
    match evaluate(&text) {
        Ok(records) => records.write_json(std::io::sink()).is_ok(),
        Err(diagnostic) => diagnostic.error().location.is_some(),
    }
}

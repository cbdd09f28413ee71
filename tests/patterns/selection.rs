//! What tables select, what they list, and what building them leaves on the heap.

use unknot::compare::CollectorKind;
use unknot::pattern::Patterns;
use unknot::pattern::table::Effects;

use crate::support::{Result, Trial};
use crate::toy::{self, Expression, constant, leaf, node};

const MACHINE: &str = r#"def negate : SDNodeXForm<imm, "negate">;
def sum : ComplexPattern<i32, 2, "base_and_offset", [add, sub]>;
def always : OperandWithDefaultOps<i8, (ops (i8 14))>;
def Present : Predicate<"present">;
def Absent : Predicate<"absent">;
def chosen : PatFrag<(ops node:$x, node:$y), (mul (neg $x), $y), "b a"> {
  bit PredicateCodeUsesOperands = true;
}

def CONST : Inst<(outs GPR:$d), (ins number:$v), [(set GPR:$d, imm:$v)]>;
def ZERO : Inst<(outs GPR:$d), (ins), [(set GPR:$d, 0)]>;
def ADD : Inst<(outs GPR:$d), (ins GPR:$a, GPR:$b), [(set GPR:$d, (add GPR:$a, GPR:$b))]>;
let AddedComplexity = 3 in
def ADDI : Inst<(outs GPR:$d), (ins GPR:$a, number:$b), [(set GPR:$d, (add GPR:$a, small:$b))]>;
def ADDM : Inst<(outs GPR:$d), (ins GPR:$a, memory:$m),
                [(set GPR:$d, (add GPR:$a, (load address:$m)))]>;
def BUMP : Inst<(outs), (ins memory:$m), [(store (add (i32 (load address:$m)), 1), address:$m)]>;
def LEA : Inst<(outs GPR:$d), (ins memory:$m), [(set GPR:$d, sum:$m)]>;
def SHL : Inst<(outs GPR:$d), (ins GPR:$a, always:$when), [(set GPR:$d, (shl GPR:$a, COUNT))]>;
def BEQ : Inst<(outs), (ins GPR:$a, GPR:$b, label:$to), [(branch equal, GPR:$a, GPR:$b, bb:$to)]>;

let AddedComplexity = 3 in
def : Pat<(sub GPR:$a, small:$b), (ADDI $a, (negate imm:$b))>;
def : Pat<(mul GPR:$a, imm:$b), (TWO $a, imm:$b)>;
def : Pat<(mul Byte:$a, 255), (i8 (COPY_TO_REGCLASS $a, Byte))>;
def : Pat<(mul GPR:$a, GPR:$a), (SHL (TWO $a, R1), 2)>;
def : Pat<(chosen GPR:$a, GPR:$b), (TWO $a, $b)>;
let Predicates = [Absent] in def : Pat<(neg GPR:$a), (ONE $a)>;
let Predicates = [Present] in def : Pat<(neg GPR:$a), (TWO (ZERO), $a)>;
"#;

pub fn trials() -> Vec<Trial> {
    vec![
        Trial::test("selection::each kind of rule", each_kind_of_rule),
        Trial::test("selection::what the table lists", lists),
        Trial::test("selection::a pattern that cannot match is a warning", warning),
        Trial::test("selection::every collector frees every node", collectors),
    ]
}

fn each_kind_of_rule() -> Result {
    let table = toy::table(MACHINE)?;
    let [a, b, p] = ["a", "b", "p"].map(|name| move || leaf(name));
    let load = || node("load", [node("add", [p(), constant(8)])]);
    let byte = |value: Expression| value.of_type("i8");
    let bump = |to| node("store", [node("add", [node("load", [p()]), constant(1)]), to]);
    let branch = |test| node("branch", [leaf(test), a(), b(), leaf("BasicBlock")]);
    let cases = [
        (constant(7), Some("CONST(#7)")),
        (constant(0), Some("ZERO()")),
        (byte(constant(7)), None),
        (node("add", [a(), b()]), Some("ADD(%a, %b)")),
        (node("add", [a(), constant(5)]), Some("ADDI(%a, #5)")),
        (node("add", [a(), constant(500)]), Some("LEA(@a, @500)")),
        (node("sub", [a(), constant(500)]), Some("LEA(@a, @500)")),
        (node("sub", [a(), constant(5)]), Some("ADDI(%a, negate[#5])")),
        (node("add", [a(), load()]), Some("ADDM(%a, @p, @8) after load")),
        (node("add", [load(), a()]), Some("ADDM(%a, @p, @8) after load")),
        (node("add", [load().shared(), a()]), Some("ADD(%load, %a)")),
        (bump(p()), Some("BUMP(@p, @0) after store after load")),
        (bump(a()), None),
        (node("shl", [a(), byte(b())]), Some("SHL(%a, 14:i8) with COUNT=b")),
        (node("shl", [a(), b()]), None),
        (branch("equal"), Some("BEQ(%a, %b, #BasicBlock) after branch")),
        (branch("less"), None),
        (node("mul", [a(), constant(3)]), Some("TWO(%a, %3)")),
        (byte(node("mul", [byte(a()), byte(constant(-1))])), Some("COPY_TO_REGCLASS(%a, Byte)")),
        (node("mul", [a(), a()]), Some("SHL(TWO(%a, R1), 2:i8)")),
        (node("mul", [a(), node("neg", [b()])]), Some("TWO(%b, %a)")),
        (node("mul", [b(), node("neg", [a()])]), None),
        (node("neg", [a()]), Some("TWO(ZERO(), %a)")),
        (node("unheard of", [a()]), None),
    ];
    for (program, expected) in cases {
        assert_eq!(toy::select(&table, &program).as_deref(), expected, "for {program:?}");
    }
    Ok(())
}

fn lists() -> Result {
    let table = toy::table(MACHINE)?;
    let effects = |name| table.instructions.iter().find(|it| it.name == name).map(|it| it.effects);
    let none = Effects::default();
    assert_eq!(effects("ADD"), Some(none));
    assert_eq!(effects("BUMP"), Some(Effects { may_load: true, may_store: true, ..none }));
    assert_eq!(effects("ANY"), Some(Effects { has_side_effects: true, ..none }));

    let members = table.register_classes[0].members.iter();
    assert!(members.map(|it| &table.registers[it.index()]).eq(["R0", "R1", "R2", "R3"]));
    assert!(table.predicates.iter().all(|it| it.on_immediate == (it.name == "small")));

    let zero = table.rules.iter().find(|rule| rule.source == "0:{ *:[i32] }").ok_or("no rule")?;
    assert_eq!((&*table.files[zero.file.index()], zero.line), ("test.td", 12));
    Ok(())
}

fn warning() -> Result {
    let cases = [
        ("def : Pat<(add 1, GPR:$a), (ONE $a)>;", "must come last"),
        ("def : Pat<(neg GPR:$a), (ANY (ANY $a))>;", "nothing gives `(ANY:{} "),
    ];
    for (text, reason) in cases {
        let records = toy::records(text)?;
        let patterns = Patterns::new(&records)?;
        assert_eq!(patterns.iter().len(), 0);
        assert!(matches!(patterns.warnings(), [only] if only.text.contains(reason)));
    }
    Ok(())
}

fn collectors() -> Result {
    let expected = toy::table(MACHINE)?;
    for kind in CollectorKind::ALL {
        let heap = kind.heap();
        assert_eq!(heap.enter(|| toy::table(MACHINE))?, expected);
        // Fragments with predicates own themselves, so counting alone cannot have freed them.
        assert!(heap.stats().live_nodes + heap.stats().freed_by_collection as usize > 0);
        heap.collect();
        assert_eq!(heap.stats().live_nodes, 0, "under {}", kind.name());
    }
    Ok(())
}

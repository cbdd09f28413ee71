//! Reading records from Rust.

use std::io;

use unknot::diagnostic::Source;
use unknot::tablegen::{Bit, DagArg, Evaluator, Record, Records, TypeKind, Value};

use crate::evaluate;
use crate::support::{Result, Trial};

const TARGET: &str = r#"def ins;
class Named<string name> { string Name = name; }
class Instruction<string name, bits<2> opcode> : Named<name> {
  bits<2> rd;
  field bits<5> Inst = {opcode, ?, rd};
  bits<64> Flags = -1;
  int Size = 300;
  list<list<int>> Latencies = [[1], [2, 3]];
  dag Operands = (ins:$all 1:$a, $b);
  Instruction Inverse = ?;
}
multiclass Pair { def _b : Instruction<"b", 2>;
  def _a : Instruction<"a", 1>; }
defm op : Pair;
def : Named<[{code}]>;"#;

type Test = fn(&Records) -> Result;

pub fn trials() -> Vec<Trial> {
    let tests: [(_, Test); _] = [
        ("classes_and_defs", classes_and_defs),
        ("typed_fields", typed_fields),
        ("mismatches", mismatches),
        ("bits_and_dags", bits_and_dags),
        ("places", places),
        ("write_errors", write_errors),
    ];
    let trial = |(name, test): (_, Test)| {
        Trial::test(format!("api::{name}"), move || test(&evaluate(TARGET)?))
    };
    tests.into_iter().map(trial).chain([Trial::test("api::settings", settings)]).collect()
}

fn names<'a>(records: impl Iterator<Item = Record<'a>>) -> Vec<&'a str> {
    records.map(Record::name).collect()
}

fn op_a(records: &Records) -> Record<'_> {
    records.def("op_a").expect("the target defines it")
}

fn classes_and_defs(records: &Records) -> Result {
    assert_eq!(names(records.classes()), ["Instruction", "Named"]);
    assert_eq!(names(records.derived_defs("Named")), ["anonymous_0", "op_a", "op_b"]);
    assert_eq!(records.derived_defs("Absent").count(), 0);
    assert!(records.def("Named").is_none() && records.class("ins").is_none());

    let def = op_a(records);
    assert_eq!(names(def.superclasses()), ["Named", "Instruction"]);
    assert_eq!(names(def.direct_superclasses()), ["Instruction"]);
    assert!(def.is_a(records.class_key("Named")) && !def.is_a("ins") && !def.is_class());
    assert_eq!(names(records.defs().filter(|def| def.is_anonymous())), ["anonymous_0"]);
    // Records can be shared between threads.
    assert_eq!(
        std::thread::scope(|scope| scope.spawn(|| records.record(def.id())).join().ok()),
        Some(def)
    );
    Ok(())
}

fn typed_fields(records: &Records) -> Result {
    let def = op_a(records);
    assert_eq!(def.string(records.field_key("Name"))?, "a");
    assert_eq!(def.get::<u16>("Size")?, 300);
    assert_eq!(def.get::<u64>("Flags")?, u64::MAX);
    assert_eq!(def.get::<Vec<Vec<u8>>>("Latencies")?, [vec![1], vec![2, 3]]);
    assert_eq!(def.get::<Option<Record>>("Inverse")?, None);

    let declared: Vec<_> =
        def.fields().map(|field| format!("{} {}", field.ty, field.name)).collect();
    assert_eq!(declared[..3], ["string Name", "bits<2> rd", "bits<5> Inst"]);
    let class = records.class("Instruction").ok_or("no class")?;
    assert_eq!(
        Vec::from_iter(class.template_arguments().map(|field| field.name)),
        ["name", "opcode"]
    );
    assert_eq!(def.field("Inverse").map(|field| field.ty.kind()), Some(TypeKind::Class(class)));
    assert!(
        matches!(class.value("Name"), Some(Value::Expression(name)) if name.to_string() == "Instruction:name")
    );
    Ok(())
}

fn mismatches(records: &Records) -> Result {
    let def = op_a(records);
    let errors = [def.int("Absent").err(), def.get::<u8>("Size").err(), def.def("Inverse").err()];
    assert_eq!(
        errors.into_iter().flatten().map(|error| error.error().text.clone()).collect::<Vec<_>>(),
        [
            "'op_a' has no field 'Absent'",
            "the field 'Size' of 'op_a' should be a number from 0 to 255, but is 300",
            "the field 'Inverse' of 'op_a' should be a def, but is ?",
        ]
    );
    Ok(())
}

fn bits_and_dags(records: &Records) -> Result {
    let (encoding, operands) = (op_a(records).bits("Inst")?, op_a(records).dag("Operands")?);
    let rd = |index| Bit::Field { name: "rd", index };
    assert_eq!(
        Vec::from_iter(encoding.iter()),
        [rd(0), rd(1), Bit::Unset, Bit::Known(true), Bit::Known(false)]
    );
    assert_eq!(encoding.to_int(), None);

    assert_eq!((operands.operator().as_def(), operands.name()), (records.def("ins"), Some("all")));
    let expected = [(Value::Int(1), "a"), (Value::Unset, "b")];
    assert_eq!(
        Vec::from_iter(operands.args()),
        expected.map(|(value, name)| DagArg { value, name: Some(name) })
    );
    assert_eq!(records.def("op_b").ok_or("no def")?.dag("Operands")?, operands);
    Ok(())
}

fn places(records: &Records) -> Result {
    let def = op_a(records);
    assert_eq!(def.file_and_line(), ("in.td", 13));
    assert_eq!(
        Vec::from_iter(def.locations().iter().map(|at| (at.line, at.column))),
        [(13, 7), (14, 11)]
    );
    let text = def.error("unsupported").to_string();
    assert!(
        text.starts_with("in.td:13:7: error: unsupported") && text.contains("in.td:14:11: note"),
        "{text}"
    );
    Ok(())
}

fn write_errors(records: &Records) -> Result {
    for outcome in [records.write_text(&mut [0; 10][..]), records.write_json(&mut [0; 10][..])] {
        assert_eq!(outcome.map_err(|error| error.kind()), Err(io::ErrorKind::WriteZero));
    }
    Ok(())
}

fn settings() -> Result {
    let (first, second) = (tempfile::tempdir()?, tempfile::tempdir()?);
    for (folder, file, text) in [
        (&first, "a.td", "def first;"),
        (&second, "a.td", "def second;"),
        (&second, "b.td", "def disk;"),
    ] {
        std::fs::write(folder.path().join(file), text)?;
    }
    let records = Evaluator::new()
        .include_dir(first.path())
        .include_dir(second.path())
        .file(Source::new("b.td", "#ifdef ON\ndef memory;\n#endif\ndump \"read\";"))
        .define("ON")
        .evaluate(Source::new("in.td", "include \"a.td\" include \"b.td\""))?;
    assert_eq!(names(records.defs()), ["first", "memory"]);
    assert_eq!((records.sources().count(), records.dumps()[0].text.as_str()), (3, "read"));
    Ok(())
}

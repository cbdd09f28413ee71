//! Generated tests of the calling convention, with gcc compiling one side of each call.

use std::fs;
use std::path::{Path, PathBuf};

use quickcheck::{Arbitrary, Gen};

use crate::build::{Build, Form};
use crate::support::platform::Platform;
use crate::support::{Result, Run, Trial, cache, trial};
use crate::{OUR_LEVELS, exhaustive};

const FUNCTIONS_PER_TEST: usize = 40;

const PRELUDE: &str = r#"#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
typedef float floats __attribute__((vector_size(16)));
extern volatile int zero;
#define CHECK(c) if (!(c)) { printf("%s:%d: %s\n", __FILE__, __LINE__, #c); exit(1); }
"#;

pub fn trials(platform: &'static Platform) -> Vec<Trial> {
    let mut trials = Vec::new();
    for seed in 0..if exhaustive() { 50 } else { 3 } {
        for ours in ["caller", "callee"] {
            let name = format!("{}/calls/{seed:02}/our-{ours}", platform.name);
            trials.push(trial(name, &platform.tools(&[]), move || agrees(platform, seed, ours)));
        }
    }
    trials
}

fn agrees(platform: &'static Platform, seed: u64, ours: &str) -> Result {
    let sides = Generator::new(seed).program();
    let directory = Path::new("calls").join(platform.name).join(cache::fingerprint(&sides));
    let save = |(name, text): &(&str, String)| {
        cache::entry(directory.join(name).with_extension("c"), |path| Ok(fs::write(path, text)?))
    };
    let [first, second] = &sides;
    let (our_side, their_side) = if first.0 == ours { (first, second) } else { (second, first) };
    let (our_source, their_source) = (save(our_side)?, save(their_side)?);

    let their_object = cache::entry(their_source.with_extension("gcc.o"), |object| {
        let mut gcc = platform.gcc.command();
        gcc.args(["-c", "-O1", "-w"]).arg(&their_source).arg("-o").arg(object).run().map(drop)
    })?;
    for clang_level in ["O0", "O2"] {
        let name = our_source.with_extension(format!("{clang_level}.ll"));
        let module: PathBuf = cache::entry(name, |module| {
            platform.frontend(clang_level).command(&our_source, module).run().map(drop)
        })?;
        let (modules, objects) = ([module], [their_object.clone()]);
        for level in OUR_LEVELS {
            Build { platform, level, form: Form::Object }.check(
                &modules,
                &objects,
                Some("agreed\n"),
            )?;
        }
    }
    Ok(())
}

/// A C type.
#[derive(Clone)]
struct Type {
    name: String,
    /// Its scalars: what to put after a variable's name to reach each, and that scalar's type.
    parts: Vec<(String, &'static str)>,
}

/// Types that a variadic call passes unchanged.
const WIDE_SCALARS: [&str; 7] =
    ["int", "unsigned", "long", "char *", "double", "double", "long double"];

const OTHER_SCALARS: [&str; 8] = [
    "_Bool",
    "signed char",
    "unsigned char",
    "short",
    "unsigned short",
    "float",
    "float",
    "__int128",
];

/// A variable with a known value, as C text.
struct Variable {
    declaration: String,
    /// Statements that give it its value.
    set: String,
    /// Statements that check that it has it.
    check: String,
}

struct Generator {
    random: Gen,
    definitions: String,
    records: usize,
}

impl Generator {
    fn new(seed: u64) -> Self {
        Self { random: Gen::from_size_and_seed(100, seed), definitions: PRELUDE.into(), records: 0 }
    }

    fn below(&mut self, limit: usize) -> usize {
        usize::from(u16::arbitrary(&mut self.random)) % limit
    }

    fn one_of(&mut self, names: &[&'static str]) -> Type {
        let name = names[self.below(names.len())];
        Type { name: name.into(), parts: vec![(String::new(), name)] }
    }

    /// A type with records nested at most `depth` deep.
    fn any_type(&mut self, depth: usize) -> Type {
        match self.below(if depth == 0 { 20 } else { 30 }) {
            0 => {
                let parts = (0..4).map(|lane| (format!("[{lane}]"), "float")).collect();
                Type { name: "floats".into(), parts }
            }
            1 => self.one_of(&["_Complex float", "_Complex double", "_Complex long double"]),
            2..11 => self.one_of(&WIDE_SCALARS),
            11..20 => self.one_of(&OTHER_SCALARS),
            _ => self.record(depth - 1),
        }
    }

    fn record(&mut self, depth: usize) -> Type {
        let is_union = self.below(6) == 0;
        let (mut fields, mut parts) = (String::new(), Vec::new());
        for field in 0..=self.below(3) {
            let inner = self.any_type(depth);
            let (bounds, indices) = match self.below(12) {
                length @ 1..=3 => {
                    (format!("[{length}]"), (0..length).map(|i| format!("[{i}]")).collect())
                }
                _ => (String::new(), vec![String::new()]),
            };
            fields += &format!(" {} f{field}{bounds};", inner.name);
            if is_union {
                parts.clear();
            }
            for index in indices {
                let reach = |(path, ty): &(String, _)| (format!(".f{field}{index}{path}"), *ty);
                parts.extend(inner.parts.iter().map(reach));
            }
        }
        self.records += 1;
        let name = format!("{} r{}", if is_union { "union" } else { "struct" }, self.records);
        self.definitions += &format!("{name} {{{fields} }};\n");
        Type { name, parts }
    }

    /// A record without `__int128`, which gcc's `va_arg` may load as if it were aligned.
    fn variadic_record(&mut self) -> Type {
        loop {
            let known = self.definitions.len();
            let record = self.record(1);
            if !self.definitions[known..].contains("__int128") {
                return record;
            }
        }
    }

    fn variable(&mut self, name: &str, ty: &Type) -> Variable {
        let (mut set, mut check) = (String::new(), String::new());
        for (path, scalar) in &ty.parts {
            let bits = self.below(1 << 16).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            // Reading `zero` keeps the value from being a constant, so it must survive the call.
            let value = match *scalar {
                "_Bool" => format!("{} + zero", bits & 1),
                "__int128" => format!("(__int128)({bits}u + zero) * 0x123456789abcdef"),
                "float" | "double" | "long double" => format!("{}.25 + zero", bits as i16),
                complex if complex.starts_with("_Complex") => {
                    format!("{}.5 + zero + {}.0i", bits as i16, bits >> 56)
                }
                _ => format!("{bits}ul + zero"),
            };
            set += &format!("  {name}{path} = ({scalar})({value});\n");
            check += &format!("  CHECK({name}{path} == ({scalar})({value}));\n");
        }
        Variable { declaration: format!("{} {name}", ty.name), set, check }
    }

    /// The function `name`, and a function that calls it and checks its result.
    fn function(&mut self, name: &str) -> (String, String) {
        let fixed = 1 + self.below(14);
        let variadic = if self.below(4) == 0 { 1 + self.below(12) } else { 0 };
        let result_type = self.any_type(2);
        let result = self.variable("result", &result_type);
        let (mut parameters, mut arguments) = (Vec::new(), Vec::new());
        let [mut callee, mut before, mut after] = [const { String::new() }; 3];
        for index in 0..fixed + variadic {
            let ty = match variadic > 0 && index + 1 >= fixed {
                true if self.below(3) == 0 => self.variadic_record(),
                true => self.one_of(&WIDE_SCALARS),
                false => self.any_type(2),
            };
            let argument = format!("a{index}");
            let Variable { declaration, set, check } = self.variable(&argument, &ty);
            if index == fixed {
                parameters.push("...".into());
                callee += &format!("  va_list rest;\n  va_start(rest, a{});\n", fixed - 1);
            }
            if index < fixed {
                parameters.push(declaration.clone());
            } else {
                callee += &format!("  {declaration} = va_arg(rest, {});\n", ty.name);
            }
            // The callee may overwrite its arguments without the caller's copies changing.
            callee += &format!("{check}  *(volatile char *)&{argument} ^= 1;\n");
            before += &format!("  {declaration};\n{set}");
            after += &check;
            arguments.push(argument);
        }
        let signature = format!("{} {name}({})", result_type.name, parameters.join(", "));
        let Variable { declaration, set, check } = result;
        let call = format!("  {declaration} = {name}({});\n", arguments.join(", "));
        (
            format!("{signature} {{\n{callee}  {declaration};\n{set}  return result;\n}}\n"),
            format!("{signature};\nvoid call_{name}(void) {{\n{before}{call}{check}{after}}}\n"),
        )
    }

    /// The name and text of each of a program's two files.
    fn program(mut self) -> [(&'static str, String); 2] {
        let [mut callees, mut callers, mut calls] = [const { String::new() }; 3];
        for index in 0..FUNCTIONS_PER_TEST {
            let (callee, caller) = self.function(&format!("f{index}"));
            callees += &callee;
            callers += &caller;
            calls += &format!("  call_f{index}();\n");
        }
        let main =
            format!("volatile int zero;\nint main(void) {{\n{calls}  puts(\"agreed\");\n}}\n");
        let types = self.definitions;
        [("caller", format!("{types}{callers}{main}")), ("callee", format!("{types}{callees}"))]
    }
}

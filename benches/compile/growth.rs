//! Modules that grow in one direction, to show that compile time grows no faster.

/// Large enough that starting the process is a small part of the time.
pub const SIZE: usize = 5_000;

/// Writes a module with the given number of repeated pieces.
type Generator = fn(usize) -> String;

pub const SHAPES: [(&str, Generator); 4] = [
    ("one block", one_block),
    ("many blocks", many_blocks),
    ("one switch", one_switch),
    ("many functions", many_functions),
];

/// Joins `piece(i, i + 1)` for each `i` below `size`.
fn repeat(size: usize, piece: impl Fn(usize, usize) -> String) -> String {
    (0..size).map(|index| piece(index, index + 1)).collect()
}

fn one_block(size: usize) -> String {
    let body = repeat(size, |i, next| {
        format!(
            "  %at{i} = getelementptr i64, ptr %from, i64 {i}
  %loaded{i} = load i64, ptr %at{i}
  %product{i} = mul i64 %v{i}, %loaded{i}
  %v{next} = xor i64 %product{i}, %v{earlier}
  %to{i} = getelementptr i64, ptr %to, i64 {i}
  store i64 %v{next}, ptr %to{i}
",
            earlier = i.saturating_sub(20),
        )
    });
    format!("define i64 @f(ptr %from, ptr %to, i64 %v0) {{\n{body}  ret i64 %v{size}\n}}\n")
}

fn many_blocks(size: usize) -> String {
    let body = repeat(size, |i, next| {
        format!(
            "  %small{i} = icmp ult i64 %v{i}, {next}
  br i1 %small{i}, label %call{i}, label %b{next}
call{i}:
  %result{i} = call i64 @g(i64 %v{i}, i64 %v0)
  %again{i} = icmp eq i64 %result{i}, 0
  br i1 %again{i}, label %call{i}, label %b{next}
b{next}:
  %v{next} = phi i64 [ %v{i}, %b{i} ], [ %result{i}, %call{i} ]
"
        )
    });
    format!(
        "declare i64 @g(i64, i64)\ndefine i64 @f(i64 %v0) {{\nb0:\n{body}  ret i64 %v{size}\n}}\n"
    )
}

fn one_switch(size: usize) -> String {
    // Dense runs of a hundred cases, far apart, so that both tables and comparisons are needed.
    let cases = repeat(size, |i, _| format!("    i64 {}, label %case{i}\n", i + i / 100 * 10_000));
    let blocks = repeat(size, |i, next| {
        format!("case{i}:\n  %v{i} = mul i64 %y, {next}\n  br label %end\n")
    });
    let incoming = repeat(size, |i, _| format!(", [ %v{i}, %case{i} ]"));
    format!(
        "define i64 @f(i64 %x, i64 %y) {{
entry:
  switch i64 %x, label %end [
{cases}  ]
{blocks}end:
  %result = phi i64 [ 0, %entry ]{incoming}
  ret i64 %result
}}
"
    )
}

fn many_functions(size: usize) -> String {
    let functions = repeat(size, |i, next| {
        format!(
            "define i64 @f{i}(i64 %x) {{
  %result = call i64 @f{next}(i64 %x)
  %sum = add i64 %result, %x
  ret i64 %sum
}}
"
        )
    });
    format!("{functions}declare i64 @f{size}(i64)\n")
}

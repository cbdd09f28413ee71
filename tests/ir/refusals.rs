//! What is refused, and how.

use std::time::Duration;

use unknot::ir::{MAX_NESTING, Module};

use crate::support::{Result, Run, Trial, tool, trial};
use crate::{case_trials, cases, check, link, plain_trials, sample};

pub fn trials() -> Vec<Trial> {
    let mut trials = plain_trials![
        unsupported_input_gets_advice,
        nesting_is_limited,
        garbled_text_is_refused_or_printed_faithfully,
    ];
    trials.extend(case_trials("refused", "refused.ll", &[], is_refused_as_titled));
    trials.push(trial("refused::by_llvm_too", &[tool::LLVM_AS], llvm_refuses_each_case));
    trials.push(trial(
        "refused::whenever_llvm_refuses",
        &[tool::LLVM_AS],
        llvm_accepts_what_we_accept,
    ));
    trials
}

fn refusal(text: &str) -> Result<String> {
    link(&[text]).err().map(|error| error.to_string()).ok_or_else(|| "it was accepted".into())
}

fn is_refused_as_titled(title: &str, text: &str) -> Result {
    let message = refusal(text)?.replacen(" error:", "", 1);
    if message.starts_with(&format!("0.ll:{title}")) { Ok(()) } else { Err(message.into()) }
}

fn llvm_accepts(text: &str) -> Result<bool> {
    let mut command = tool::LLVM_AS.command();
    command.arg("-disable-output").env("LLVM_DISABLE_SYMBOLIZATION", "1");
    Ok(command.outcome_with(text.as_bytes(), Duration::from_secs(60))?.status.success())
}

fn llvm_refuses_each_case() -> Result {
    for (title, text) in cases("refused.ll") {
        assert!(!llvm_accepts(&text)?, "llvm-as accepts {title}");
    }
    Ok(())
}

fn unsupported_input_gets_advice() -> Result {
    let throwing = "declare i32 @p(...)  define void @f() personality ptr @p { ret void }";
    assert!(refusal(throwing)?.contains("-fno-exceptions"));
    assert!(refusal("define void @f() { resume i8 0 }")?.contains("-fno-exceptions"));
    let bitcode = Module::from_bytes("a.bc", b"BC\xC0\xDE\x35\x14".into());
    assert!(bitcode.is_err_and(|error| error.to_string().contains("llvm-dis")));
    Ok(())
}

fn nesting_is_limited() -> Result {
    let shapes: [fn(usize) -> String; 5] = [
        |depth| format!("@x = external global {}i8{}", "[1 x ".repeat(depth), "]".repeat(depth)),
        |depth| format!("@x = external global {}{}", "{".repeat(depth), "}".repeat(depth)),
        |depth| format!("!n = !{{!0}} !0 = {}{}", "!{".repeat(depth), "}".repeat(depth)),
        |depth| {
            format!(
                "@x = global {}ptr @x{}",
                "ptr getelementptr (i8, ".repeat(depth),
                ", i8 1)".repeat(depth)
            )
        },
        |depth| {
            let types = (0..depth).map(|level| format!("%t{level} = type {{ %t{} }}\n", level + 1));
            format!("{}%t{depth} = type {{}}  @x = global %t0 undef", types.collect::<String>())
        },
    ];
    for shape in shapes {
        link(&[&shape(MAX_NESTING as usize - 1)])?;
        assert!(refusal(&shape(50_000))?.contains("deeper than 256 levels"));
    }
    Ok(())
}

/// `text` with one of its words dropped or replaced by another, or cut off there.
fn garble(text: &str, (way, place, other): (u8, u16, u16)) -> String {
    let mut words: Vec<&str> = text.split_inclusive([' ', '\n', '(']).collect();
    let [place, other] = [place, other].map(|number| usize::from(number) % words.len());
    let is_alike = |word: &&str| word.bytes().next() == words[place].bytes().next();
    match way % 8 {
        0 => words.truncate(place),
        1 => words[place] = "",
        2 => words[place] = words[other],
        _ => words[place] = words[other..].iter().copied().find(is_alike).unwrap_or(""),
    }
    words.concat()
}

fn everything() -> String {
    std::fs::read_to_string(sample("everything.ll")).expect("the sample exists")
}

fn garbled_text_is_refused_or_printed_faithfully() -> Result {
    fn property(change: (u8, u16, u16)) -> bool {
        match link(&[&garble(&everything(), change)]) {
            Ok(printed) => link(&[&printed]).is_ok_and(|again| {
                again.lines().count() == printed.lines().count()
                    && link(&[&again]).is_ok_and(|third| third == again)
            }),
            Err(error) => error.error().location.is_some(),
        }
    }
    check(500, property as fn(_) -> _)
}

fn llvm_accepts_what_we_accept() -> Result {
    fn property(change: (u8, u16, u16)) -> bool {
        let text = garble(&everything(), change);
        link(&[&text]).is_err() || llvm_accepts(&text).is_ok_and(|accepts| accepts)
    }
    check(500, property as fn(_) -> _)
}

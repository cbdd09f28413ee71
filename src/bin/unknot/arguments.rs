//! Lets every flag take one dash or two, as LLVM's tools do.

use std::ffi::OsString;

/// Gives each flag the dashes that clap expects: one for a single letter, two for a word.
pub fn normalise(arguments: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.into_iter().collect();
    for argument in arguments.iter_mut().skip(1).take_while(|argument| *argument != "--") {
        let Some(flag) = argument.to_str().and_then(|text| text.strip_prefix('-')) else {
            continue;
        };
        let flag = flag.strip_prefix('-').unwrap_or(flag);
        *argument = format!("{}{flag}", if is_letter(flag) { "-" } else { "--" }).into();
    }
    arguments
}

/// Whether `flag` is a single letter, perhaps with its value attached as in `O2` or `Iinclude`.
fn is_letter(flag: &str) -> bool {
    matches!(flag.as_bytes(), [] | [_] | [_, b'=' | b'0'..=b'9', ..] | [b'O' | b'I' | b'D', ..])
}

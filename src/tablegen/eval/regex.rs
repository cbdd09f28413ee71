//! The regular expressions of `!match` and `!instances`, which are POSIX extended ones.

use crate::tablegen::error::{Error, Result};
use regex_lite::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

/// The regular expressions that have been compiled.
#[derive(Default)]
pub struct Regexes(FxHashMap<String, Regex>);

impl Regexes {
    pub fn compile(&mut self, pattern: &str) -> Result<&Regex> {
        if !self.0.contains_key(pattern) {
            let invalid =
                |error| Error::new(format!("invalid regular expression '{pattern}': {error}"));
            let regex = RegexBuilder::new(&from_posix(pattern)).dot_matches_new_line(true).build();
            self.0.insert(pattern.into(), regex.map_err(invalid)?);
        }
        Ok(&self.0[pattern])
    }
}

/// Respells what the two syntaxes read differently: in POSIX `\d` is the letter, and between
/// brackets nothing is an escape or an operator.
fn from_posix(pattern: &str) -> String {
    let (mut result, mut rest, mut in_brackets) = (String::new(), pattern, false);
    while let Some(next) = rest.chars().next() {
        let verbatim = match (in_brackets, rest.as_bytes()) {
            (false, [b'\\', escaped, ..])
                if escaped.is_ascii_alphabetic() || b"<>".contains(escaped) =>
            {
                rest = &rest[1..];
                1
            }
            (false, [b'\\', escaped, ..]) if escaped.is_ascii() => 2,
            (false, [b'{', after @ ..]) if !after.first().is_some_and(u8::is_ascii_digit) => {
                result.push('\\');
                1
            }
            (false, [b'[', after @ ..]) => {
                in_brackets = true;
                // A bracket that comes first is a member.
                match after {
                    [b'^', b']', ..] => 3,
                    [b']', ..] => 2,
                    _ => 1,
                }
            }
            (true, [b'[', b':', ..]) if let Some(end) = rest.find(":]") => end + 2,
            (true, [b'\\' | b'[' | b'&' | b'~', ..]) => {
                result.push('\\');
                1
            }
            _ => {
                in_brackets &= next != ']';
                next.len_utf8()
            }
        };
        result += &rest[..verbatim];
        rest = &rest[verbatim..];
    }
    result
}

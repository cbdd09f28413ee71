//! Takes from `runtime.s` the routines that a module needs.

use std::collections::BTreeMap;

const SOURCE: &str = include_str!("runtime.s");

/// The functions of C's library that the runtime has. None calls back, or has a frame.
pub(in crate::target::mos6502) const LEAVES: &[&str] =
    &["abort", "bcmp", "exit", "memcmp", "memcpy", "memmove", "memset", "putchar", "strlen"];

/// The routines that have been asked for, by name.
#[derive(Default)]
pub(super) struct Runtime(BTreeMap<String, String>);

impl Runtime {
    /// Adds the routine called `name`, and those that it uses. Says whether there is one.
    pub fn add(&mut self, name: &str) -> bool {
        if self.0.contains_key(name) {
            return true;
        }
        let Some(text) = routine(name) else { return false };
        self.0.insert(name.into(), text.clone());
        for word in
            text.lines().filter_map(|line| line.split(';').next()?.split_whitespace().last())
        {
            self.add(word);
        }
        true
    }

    /// Whether some routine needs the tables of squares.
    pub fn multiplies(&self) -> bool {
        self.0.keys().any(|name| name.starts_with("multiply_"))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(name, text)| format!("\n.proc {name}\n{text}\n.endproc\n")).collect()
    }
}

/// The text under the heading `name`, or else under one that has `{n}` for the width it ends with.
pub(super) fn routine(name: &str) -> Option<String> {
    let under = |heading: &str| {
        let mut sections = SOURCE.split("\n;;; ").filter_map(|section| section.split_once('\n'));
        sections.find(|(it, _)| it.trim_end() == heading).map(|(_, text)| text.trim_end())
    };
    under(name).map(String::from).or_else(|| {
        let (stem, width) = name.rsplit_once('_')?;
        let narrower = width.parse::<u8>().ok()?.checked_sub(1)?;
        let text = under(&format!("{stem}_{{n}}"))?.replace("{n}", width);
        Some(
            text.replace("{n-1}", &narrower.to_string())
                .replace("{far}", if narrower < 8 { "b" } else { "j" }),
        )
    })
}

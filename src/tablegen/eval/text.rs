//! The operators on strings.

use super::fold::{Folded, known};
use super::{Engine, Stage};
use crate::tablegen::error::{Result, bail};
use crate::tablegen::limits;
use crate::tablegen::store::{Op, Store, Ty, Val};
use regex_lite::Regex;
use std::cmp::Ordering;

impl Engine {
    #[inline(never)]
    pub(super) fn fold_text(&mut self, op: Op, ty: Ty, operands: &[Val], stage: Stage) -> Folded {
        let store = &mut self.store;
        Ok(Some(match (op, operands) {
            (Op::StrConcat, &[left, right]) => {
                let (first, second) = (known!(left.as_text()), known!(right.as_text()));
                check_length(store.strings[first].len() + store.strings[second].len())?;
                Val::text(store.strings.concat(first, second), left.is_code() || right.is_code())
            }
            (Op::Subst, &[target, replacement, string]) => {
                let (target, replacement) =
                    (known!(store.as_str(target)), known!(store.as_str(replacement)));
                let within = known!(store.as_str(string));
                if target.is_empty() {
                    bail!("!subst cannot replace the empty string");
                } else if !within.contains(target) {
                    return Ok(string.as_text().map(Val::string));
                }
                check_length(within.matches(target).count().saturating_mul(replacement.len()))?;
                store.string(&within.replace(target, replacement))
            }
            (Op::Substr, &[string, start, length]) => {
                let text = known!(store.as_str(string));
                let (start, length) = (known!(store.as_int(start)), known!(store.as_int(length)));
                let start = position(op, text, start)?;
                if length < 0 {
                    bail!("!substr cannot take {length} characters");
                }
                let end = start + length.min((text.len() - start) as i64) as usize;
                let Some(part) = text.get(start..end).map(String::from) else {
                    bail!("!substr counts bytes, and {start}..{end} would split a character");
                };
                Val::text(store.strings.intern(&part), string.is_code())
            }
            (Op::Find, &[string, target, start]) => {
                let (text, target) = (known!(store.as_str(string)), known!(store.as_str(target)));
                let start = position(op, text, known!(store.as_int(start)))?;
                let found = memchr::memmem::find(&text.as_bytes()[start..], target.as_bytes());
                store.int(found.map_or(-1, |offset| (start + offset) as i64))
            }
            (Op::Interleave, &[list, separator]) => return interleave(store, list, separator),
            (Op::ToLower, &[text]) => {
                store.string(&known!(store.as_str(text)).to_ascii_lowercase())
            }
            (Op::ToUpper, &[text]) => {
                store.string(&known!(store.as_str(text)).to_ascii_uppercase())
            }
            (Op::Repr, &[val]) if !val.is_open() => {
                let text = store.repr(val, limits::LENGTH + 1);
                check_length(text.len())?;
                store.string(&text)
            }
            (Op::Match, &[text, pattern]) => {
                let (text, pattern) = (known!(store.as_str(text)), known!(store.as_str(pattern)));
                Val::bit(self.regexes.compile(pattern)?.is_match(text))
            }
            (Op::Instances, &[pattern]) if stage != Stage::Record => {
                let regex = self.regexes.compile(known!(store.as_str(pattern)))?;
                instances(store, known!(ty.element()), regex)
            }
            _ => return Ok(None),
        }))
    }
}

fn check_length(bytes: usize) -> Result<()> {
    if bytes > limits::LENGTH {
        bail!("over the limit of {} bytes in a string", limits::LENGTH);
    }
    Ok(())
}

fn position(op: Op, text: &str, position: i64) -> Result<usize> {
    match usize::try_from(position) {
        Ok(position) if position <= text.len() => Ok(position),
        _ => bail!("!{} starts at {position}, outside 0...{}", op.name(), text.len()),
    }
}

fn interleave(store: &mut Store, list: Val, separator: Val) -> Folded {
    let (elements, separator) = (known!(store.as_list(list)), known!(store.as_str(separator)));
    let mut text = String::new();
    for (index, &element) in elements.iter().enumerate() {
        if index > 0 {
            text += separator;
        }
        match store.as_str(element) {
            Some(string) => text += string,
            None => text += &known!(store.to_int(element)).to_string(),
        }
        check_length(text.len())?;
    }
    let is_code = elements.iter().skip(1).any(|element| element.is_code());
    Ok(Some(Val::text(store.strings.intern(&text), is_code)))
}

/// The finished defs of type `ty` whose names match.
fn instances(store: &mut Store, ty: Ty, regex: &Regex) -> Val {
    let mut defs: Vec<_> = store
        .record_ids()
        .filter(|&id| store.classes_of(ty).iter().all(|&class| store.inherits(id, class)))
        .filter(|&id| store.def(store[id].name) == Some(id) && regex.is_match(store.name_of(id)))
        .collect();
    defs.sort_by(|&left, &right| natural_order(store.name_of(left), store.name_of(right)));
    store.list(ty, &defs.into_iter().map(Val::def).collect::<Vec<_>>())
}

/// Orders names by their bytes, except that a longer run of digits follows a shorter one.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    fn pieces(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
        runs.map(|run| (if run[0].is_ascii_digit() { b'0' } else { run[0] }, run.len(), run))
    }
    pieces(left).cmp(pieces(right))
}

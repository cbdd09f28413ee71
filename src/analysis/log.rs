//! A record of what was computed, from what, and why it was dropped.

use std::collections::BTreeMap;
use std::fmt;

use crate::graph::dot::{Dot, Style};

/// What a manager did after [`Manager::start_log`](super::Manager::start_log). It displays as one
/// line for each event.
#[derive(Debug, Default)]
pub struct Log {
    /// The names of results, by their numbers.
    names: BTreeMap<usize, String>,
    reasons: Vec<String>,
    events: Vec<Event>,
}

#[derive(Debug)]
enum Event {
    Computed { result: usize, sources: Vec<usize>, updated: bool },
    Invalidated { result: usize, fate: Fate, cause: Cause },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fate {
    Dropped,
    Outdated,
    Stale,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Cause {
    /// An index into the log's reasons.
    Stated(usize),
    /// The number of an invalidated result that this one was computed from.
    Source(usize),
}

impl Log {
    /// Draws each result with an edge to those that it was computed from. Invalidated results are
    /// dashed, and say why.
    pub fn to_dot(&self) -> String {
        let mut dot = Dot::new("analyses");
        let mut fates = BTreeMap::<usize, String>::new();
        for event in &self.events {
            match *event {
                Event::Computed { result, ref sources, .. } => {
                    sources.iter().for_each(|&source| dot.edge(result, source, "", Style::Plain));
                }
                Event::Invalidated { result, fate, cause } => {
                    *fates.entry(result).or_default() += &format!("\n{fate}: {}", self.why(cause));
                }
            }
        }
        for (&result, name) in &self.names {
            match fates.get(&result) {
                Some(fate) => dot.node(result, format_args!("{name}{fate}"), Style::Dashed),
                None => dot.node(result, name, Style::Plain),
            }
        }
        dot.finish()
    }

    pub(super) fn already_cached(&mut self, result: usize, name: String) {
        self.names.insert(result, name);
    }

    pub(super) fn computed(
        &mut self,
        result: usize,
        name: String,
        mut sources: Vec<usize>,
        updated: bool,
    ) {
        sources.sort_unstable();
        sources.dedup();
        self.names.insert(result, name);
        self.events.push(Event::Computed { result, sources, updated });
    }

    pub(super) fn add_reason(&mut self, reason: String) -> usize {
        self.reasons.push(reason);
        self.reasons.len() - 1
    }

    pub(super) fn invalidated(&mut self, result: usize, fate: Fate, cause: Cause) {
        self.events.push(Event::Invalidated { result, fate, cause });
    }

    fn why(&self, cause: Cause) -> String {
        match cause {
            Cause::Stated(reason) => self.reasons[reason].clone(),
            Cause::Source(source) => format!("it was computed from {}", self.names[&source]),
        }
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for event in &self.events {
            match event {
                Event::Computed { result, sources, updated } => {
                    let verb = if *updated { "updated" } else { "computed" };
                    write!(f, "{verb} {}", self.names[result])?;
                    for (position, source) in sources.iter().enumerate() {
                        let separator = if position == 0 { " from" } else { "," };
                        write!(f, "{separator} {}", self.names[source])?;
                    }
                    writeln!(f)?;
                }
                Event::Invalidated { result, fate, cause } => {
                    writeln!(f, "{fate} {}: {}", self.names[result], self.why(*cause))?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Fate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Fate::Dropped => "dropped",
            Fate::Outdated => "outdated",
            Fate::Stale => "kept stale",
        })
    }
}

//! What a run of the rewriter did.

use std::fmt;

/// The outcome of [`Rewriter::run`](super::Rewriter::run).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use = "it says whether rules fought"]
#[non_exhaustive]
pub struct Report {
    /// How many replacements were made.
    pub rewrites: usize,
    /// Each place where rules had to be stopped. The graph still means what it did.
    pub fights: Vec<Fight>,
}

impl Report {
    /// Whether every [required](super::Rules::require) rule was applied wherever it could be.
    pub fn is_complete(&self) -> bool {
        self.fights.iter().all(|fight| !fight.stopped_required)
    }
}

/// Rules that would not have ended by themselves.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fight {
    /// How the fight was noticed.
    pub symptom: Symptom,
    /// The rules' names, in the order in which they were added.
    pub rules: Vec<&'static str>,
    /// The last few nodes that they rewrote, each as its number and label.
    pub nodes: Vec<String>,
    /// Whether all of the rules were required ones, so that these had to be stopped.
    pub stopped_required: bool,
}

/// How a [`Fight`] was noticed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// A rule met the same expression again as a result of its own work. The rules were stopped at
    /// that place only.
    Repeat,
    /// The budget ran out. The rules were stopped everywhere, and the others carried on.
    Budget,
}

impl fmt::Display for Fight {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let what = match self.symptom {
            Symptom::Repeat => "went round in a circle",
            Symptom::Budget => "used up the budget",
        };
        write!(f, "rewriting by `{}` {what} at {}", self.rules.join("`, `"), self.nodes.join(", "))
    }
}

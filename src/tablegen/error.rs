//! Errors on their way up: raised where the fault is noticed, placed where its context is known.

use super::store::{Loc, Site, Sources};
use crate::diagnostic::Diagnostic;

pub type Result<T> = std::result::Result<T, Error>;

/// Returns an [`Error`] that has no place yet.
macro_rules! bail {
    ($($format:tt)*) => {
        return Err($crate::tablegen::error::Error::new(format!($($format)*)))
    };
}
pub(super) use bail;

#[derive(Debug)]
pub struct Error(Box<Details>);

#[derive(Debug)]
struct Details {
    message: String,
    place: Option<Loc>,
    /// The places that led here, from the inside out.
    notes: Vec<(Loc, String)>,
}

impl Error {
    /// How many notes are shown at each end of a long chain.
    const CHAIN_ENDS: usize = 8;

    #[cold]
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: message.into(), place: None, notes: Vec::new() }))
    }

    /// Places the error at `loc`, unless it has a place.
    #[cold]
    pub fn at(mut self, loc: Loc) -> Self {
        self.0.place.get_or_insert(loc);
        self
    }

    #[cold]
    pub fn note(mut self, loc: Loc, text: impl Into<String>) -> Self {
        self.0.notes.push((loc, text.into()));
        self
    }

    /// Says that the error arose while evaluating what was written at `loc`.
    #[cold]
    pub fn via(self, loc: Loc) -> Self {
        match self.0.place {
            None => self.at(loc),
            Some(place) if place == loc && self.0.notes.is_empty() => self,
            Some(_) if self.0.notes.last().is_some_and(|note| note.0 == loc) => self,
            Some(_) => self.note(loc, "instantiated from here"),
        }
    }

    /// Says that the error arose in the record that came from `site`.
    #[cold]
    pub fn within(self, site: Site, sources: &Sources) -> Self {
        sources.chain(site).iter().fold(self, |error, link| error.via(link.loc))
    }

    /// Turns places into lines and columns, and adds the chains of includes.
    pub fn into_diagnostic(self, sources: &Sources) -> Diagnostic {
        let Details { message, place, mut notes } = *self.0;
        if let Some(end) = notes.len().checked_sub(Self::CHAIN_ENDS)
            && end > Self::CHAIN_ENDS
        {
            notes.drain(Self::CHAIN_ENDS + 1..end);
            notes[Self::CHAIN_ENDS].1 += &format!(", and {} more", end - Self::CHAIN_ENDS - 1);
        }
        let mut includes = Vec::new();
        for loc in place.into_iter().chain(notes.iter().map(|note| note.0)) {
            for include in sources.includes_of(loc).take(2 * Self::CHAIN_ENDS) {
                if !includes.contains(&include) {
                    includes.push(include);
                }
            }
        }
        notes.extend(includes.into_iter().map(|loc| (loc, "included from here".into())));
        let error = Diagnostic::new(place.map(|loc| sources.locate(loc)), message);
        let add = |error: Diagnostic, (loc, text)| error.with_note(Some(sources.locate(loc)), text);
        notes.into_iter().fold(error, add)
    }
}

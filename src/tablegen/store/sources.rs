//! The files that were read, and compact places in them.

use crate::diagnostic::{Location, Source};
use crate::tablegen::limits;
use smallvec::SmallVec;
use std::iter;
use std::ops::Range;

/// A byte of input. Each inclusion of a file has its own range, so a place knows its includes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loc(u32);

impl Loc {
    pub fn plus(self, bytes: usize) -> Self {
        Self(self.0 + bytes as u32)
    }
}

/// Where a record was written, with the `defm`s that instantiated it.
#[derive(Clone, Copy, Debug)]
pub struct Site(u32);

/// One place of a [`Site`].
#[derive(Clone, Copy)]
pub struct Link {
    pub loc: Loc,
    /// Whether llvm-tblgen lists it. It omits a `defm` that made the record by way of a loop, and
    /// a multiclass that only inherited it.
    pub is_listed: bool,
    inner: Option<Site>,
}

struct Inclusion {
    start: Loc,
    file: usize,
    included_at: Option<Loc>,
}

#[derive(Default)]
pub struct Sources {
    files: Vec<Source>,
    /// For each file, where its lines start.
    line_starts: Vec<Vec<u32>>,
    inclusions: Vec<Inclusion>,
    end: Loc,
    links: Vec<Link>,
}

impl Sources {
    /// Keeps a file, and returns its index.
    pub fn add(&mut self, file: Source) -> usize {
        let breaks = memchr::memchr_iter(b'\n', file.text().as_bytes());
        self.line_starts.push(iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect());
        self.files.push(file);
        self.files.len() - 1
    }

    pub fn files(&self) -> &[Source] {
        &self.files
    }

    /// Gives places to another reading of `file`, if they suffice, and returns the first.
    pub fn include(&mut self, file: usize, included_at: Option<Loc>) -> Option<Loc> {
        let start = self.end;
        let end = start.0 as usize + self.files[file].text().len() + 1;
        self.end = (end <= limits::TEXT_BYTES).then_some(Loc(end as u32))?;
        self.inclusions.push(Inclusion { start, file, included_at });
        Some(start)
    }

    fn inclusion(&self, loc: Loc) -> &Inclusion {
        &self.inclusions[self.inclusions.partition_point(|inclusion| inclusion.start <= loc) - 1]
    }

    /// The index of the file that holds `loc`, and the offset in it.
    pub fn position(&self, loc: Loc) -> (usize, usize) {
        let inclusion = self.inclusion(loc);
        (inclusion.file, (loc.0 - inclusion.start.0) as usize)
    }

    /// The file, the number of the line, and the part of the file from that line's start to `loc`.
    fn line(&self, loc: Loc) -> (&Source, usize, Range<usize>) {
        let (file, offset) = self.position(loc);
        let starts = &self.line_starts[file];
        let number = starts.partition_point(|&start| start as usize <= offset);
        (&self.files[file], number, starts[number - 1] as usize..offset)
    }

    pub fn file_and_line(&self, loc: Loc) -> (&str, usize) {
        let (file, number, _) = self.line(loc);
        (file.name(), number)
    }

    pub fn locate(&self, loc: Loc) -> Location {
        let (file, line, head) = self.line(loc);
        let text = file.text()[head.start..].lines().next().unwrap_or_default();
        Location { line, ..Source::new(file.name(), text).locate(head.len()) }
    }

    /// The `include`s that led to `loc`, from the inside out.
    pub fn includes_of(&self, loc: Loc) -> impl Iterator<Item = Loc> {
        iter::successors(Some(loc), |&loc| self.inclusion(loc).included_at).skip(1)
    }

    /// The site of a record written at `loc`.
    pub fn site(&mut self, loc: Loc) -> Site {
        self.link(Link { loc, is_listed: true, inner: None })
    }

    /// The site of what the `defm` at `loc` makes of the record from `inner`.
    pub fn instantiated(&mut self, inner: Site, loc: Loc, is_listed: bool) -> Site {
        self.link(Link { loc, is_listed, inner: Some(inner) })
    }

    fn link(&mut self, link: Link) -> Site {
        self.links.push(link);
        Site(self.links.len() as u32 - 1)
    }

    /// The places of `site`, from the inside out.
    pub fn chain(&self, site: Site) -> SmallVec<Link, 8> {
        let link = |site: Site| self.links[site.0 as usize];
        let mut chain: SmallVec<_, _> =
            iter::successors(Some(link(site)), |outer| outer.inner.map(link)).collect();
        chain.reverse();
        chain
    }
}

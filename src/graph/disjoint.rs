//! Union-find.

/// The numbers from 0, in sets that can be joined. The least member of a set stands for it.
#[derive(Default)]
pub(crate) struct DisjointSets(Vec<u32>);

impl DisjointSets {
    /// How many numbers it has.
    pub fn len(&self) -> u32 {
        self.0.len() as u32
    }

    /// Adds numbers, each in a set of its own, until it has `len`.
    pub fn grow(&mut self, len: usize) {
        self.0.extend(self.len()..len as u32);
    }

    /// The member that stands for the set of `member`.
    pub fn root(&mut self, mut member: u32) -> u32 {
        while let parent = self.0[member as usize]
            && parent != member
        {
            self.0[member as usize] = self.0[parent as usize];
            member = parent;
        }
        member
    }

    /// Makes one set of those of `a` and `b`.
    pub fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a), self.root(b));
        self.0[a.max(b) as usize] = a.min(b);
    }
}

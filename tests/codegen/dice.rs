//! The random choices that generated tests make.

use std::hash::{DefaultHasher, Hasher};

/// A seeded source of evenly spread choices.
pub struct Dice(DefaultHasher);

impl Dice {
    pub fn new(seed: u64) -> Self {
        let mut state = DefaultHasher::new();
        state.write_u64(seed);
        Self(state)
    }

    pub fn bits(&mut self) -> u64 {
        self.0.write_u8(0);
        self.0.finish()
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        (self.bits() % u64::from(limit)) as u32
    }

    pub fn one_in(&mut self, chances: u32) -> bool {
        self.below(chances) == 0
    }

    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len() as u32) as usize].clone()
    }

    /// A number for an integer of `width` bits: often a small one, or one beside a power of two.
    pub fn number(&mut self, width: u32) -> i64 {
        let number = match self.below(4) {
            0 => i64::from(self.below(12)) - 2,
            1 => self.bits() as i64,
            _ => (self.pick(&[1, 1, -1_i64]) << self.below(width.min(64)))
                .wrapping_add(self.pick(&[0, 0, -1, 1])),
        };
        let unused = 64 - width.min(64);
        number << unused >> unused
    }

    /// A shuffle's mask of `length` positions below `limit`: often a pattern that programs use.
    pub fn mask(&mut self, length: u32, limit: u32) -> Vec<u32> {
        let (start, stride, half) = (self.below(limit), self.below(5), limit / 2);
        let run = 1 << self.below(3);
        let starts: Vec<_> = (0..length).map(|_| self.below(limit) / run * run).collect();
        let form = self.below(8);
        let mut position = |index: u32| match form {
            0 => start + index * stride,
            1 => start % 2 + index * 2,
            2 => start + limit * length - index,
            3 => index / 2 + index % 2 * half + start % 2 * half / 2,
            4 => index + self.below(2) * half,
            5 => self.below(half),
            _ => starts[(index / run) as usize] + index % run,
        };
        (0..length).map(|index| position(index) % limit).collect()
    }
}

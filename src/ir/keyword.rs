//! Enumerations whose variants are keywords of the IR, and sets of them.

use std::fmt;
use std::marker::PhantomData;

/// An enumeration whose variants are spelled as keywords.
pub trait Keyword: Copy + 'static {
    /// Every variant, in order of declaration.
    const ALL: &'static [Self];

    /// How the variant is spelled.
    fn keyword(self) -> &'static str;

    /// The variant spelled `word`.
    fn from_keyword(word: &[u8]) -> Option<Self>;

    /// The variant's position in [`ALL`](Self::ALL).
    fn index(self) -> usize;
}

/// Declares an enumeration that implements [`Keyword`] and displays as its keywords.
macro_rules! keywords {
    ($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$variant_meta:meta])* $variant:ident = $word:literal),* $(,)?
    }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        $vis enum $name {
            $(#[doc = concat!("`", $word, "`")] $(#[$variant_meta])* $variant),*
        }

        impl $crate::ir::Keyword for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];

            #[inline]
            fn keyword(self) -> &'static str {
                const WORDS: &[&str] = &[$($word),*];
                WORDS[self as usize]
            }

            #[inline]
            #[allow(non_upper_case_globals)]
            fn from_keyword(word: &[u8]) -> Option<Self> {
                // Byte patterns compile to a decision tree; string patterns would not.
                struct Spelling;
                impl Spelling {
                    $(const $variant: &'static [u8] = $word.as_bytes();)*
                }
                match word {
                    $(Spelling::$variant => Some(Self::$variant),)*
                    _ => None,
                }
            }

            fn index(self) -> usize {
                self as usize
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($crate::ir::Keyword::keyword(*self))
            }
        }
    };
}
pub(crate) use keywords;

/// A set of keywords, from an enumeration of at most `32 * WORDS`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct KeywordSet<K, const WORDS: usize>([u32; WORDS], PhantomData<K>);

impl<K: Keyword, const WORDS: usize> KeywordSet<K, WORDS> {
    /// The set with no members.
    pub const EMPTY: Self = {
        assert!(K::ALL.len() <= 32 * WORDS);
        Self([0; WORDS], PhantomData)
    };

    /// Whether `member` is in the set.
    pub fn contains(self, member: K) -> bool {
        self.0[member.index() / 32] >> (member.index() % 32) & 1 != 0
    }

    /// Adds `member`.
    pub fn insert(&mut self, member: K) {
        self.0[member.index() / 32] |= 1 << (member.index() % 32);
    }

    /// The members of either set.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]), PhantomData)
    }

    /// Whether the set has no members.
    pub fn is_empty(self) -> bool {
        self.0 == [0; WORDS]
    }

    /// The members, in order of declaration.
    pub fn iter(self) -> impl Iterator<Item = K> {
        let (mut words, mut word) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let bit = words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(K::ALL[32 * word + bit])
        })
    }
}

impl<K: Keyword, const WORDS: usize> Default for KeywordSet<K, WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<K: Keyword, const WORDS: usize> FromIterator<K> for KeywordSet<K, WORDS> {
    fn from_iter<I: IntoIterator<Item = K>>(members: I) -> Self {
        let mut set = Self::EMPTY;
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl<K: Keyword, const WORDS: usize> fmt::Debug for KeywordSet<K, WORDS> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(K::keyword)).finish()
    }
}

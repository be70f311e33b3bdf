//! Sets of squares, one bit each, in as many words as the level needs.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Index, IndexMut, Sub, SubAssign};

use crate::grid::Direction;

/// A square's number in a `Numbering`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(pub u16);

impl Spot {
    /// Never floor. It stands for every wall in tables of neighbours.
    pub const WALL: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A value for each spot.
#[derive(Clone, Debug)]
pub struct SpotMap<T>(Vec<T>);

impl<T: Clone> SpotMap<T> {
    pub fn new(spots: usize, value: T) -> Self {
        Self(vec![value; spots])
    }

    pub fn fill(&mut self, value: T) {
        self.0.fill(value);
    }
}

impl SpotMap<u16> {
    /// A stable sort by the spots' values. Here it is compiled once, and not for each size of level.
    pub fn sort(&self, spots: &mut [Spot]) {
        spots.sort_by_key(|&spot| self[spot]);
    }
}

impl<T> Index<Spot> for SpotMap<T> {
    type Output = T;

    fn index(&self, spot: Spot) -> &T {
        &self.0[spot.index()]
    }
}

impl<T> IndexMut<Spot> for SpotMap<T> {
    fn index_mut(&mut self, spot: Spot) -> &mut T {
        &mut self.0[spot.index()]
    }
}

#[derive(Clone, Copy, Debug, Eq)]
pub struct Bits<const N: usize>([u64; N]);

impl<const N: usize> Bits<N> {
    pub const EMPTY: Self = Self([0; N]);

    /// Whether a shift may exceed a word. Smaller boards are spared the cost of allowing it.
    pub const WIDE: bool = N > 16;

    pub fn only(spot: Spot) -> Self {
        Self::EMPTY.with(spot)
    }

    pub fn has(&self, spot: Spot) -> bool {
        self.0[spot.index() / 64] >> (spot.0 % 64) & 1 != 0
    }

    pub fn insert(&mut self, spot: Spot) {
        self.0[spot.index() / 64] |= 1 << (spot.0 % 64);
    }

    pub fn with(mut self, spot: Spot) -> Self {
        self.insert(spot);
        self
    }

    pub fn without(mut self, spot: Spot) -> Self {
        self.0[spot.index() / 64] &= !(1 << (spot.0 % 64));
        self
    }

    /// The set with one member somewhere else.
    #[inline(always)]
    pub fn moved(self, from: Spot, to: Spot) -> Self {
        self.without(from).with(to)
    }

    pub fn is_empty(&self) -> bool {
        self.digest() == 0
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn len(&self) -> usize {
        self.count() as usize
    }

    pub fn first(self) -> Option<Spot> {
        self.into_iter().next()
    }

    /// The words laid over one another. A subset's digest is a subset of the whole set's.
    pub fn digest(&self) -> u64 {
        self.0.iter().fold(0, |all, word| all | word)
    }

    /// A well-mixed hash. Equal fingerprints suggest equal sets, and prove nothing.
    pub fn fingerprint(&self, seed: u64) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
        let fold = |value: u64| {
            let product = u128::from(value) * u128::from(GOLDEN_RATIO);
            product as u64 ^ (product >> 64) as u64
        };
        let start = seed ^ GOLDEN_RATIO;
        fold(self.0.iter().fold(start, |hash, word| fold(hash ^ word)))
    }

    /// Every member moved one square, on rows `stride` apart.
    #[inline(always)]
    pub fn shifted(self, direction: Direction, stride: u32) -> Self {
        match direction {
            Direction::Up => self.lowered(stride),
            Direction::Left => self.lowered(1),
            Direction::Right => self.raised(1),
            Direction::Down => self.raised(stride),
        }
    }

    /// Each member's number raised by `by`.
    #[inline(always)]
    pub fn raised(self, by: u32) -> Self {
        let mut moved = Self::EMPTY;
        for word in 0..N {
            moved.0[word] = self.raised_word(word, by);
        }
        moved
    }

    /// Each member's number lowered by `by`.
    #[inline(always)]
    pub fn lowered(self, by: u32) -> Self {
        let mut moved = Self::EMPTY;
        for word in 0..N {
            moved.0[word] = self.lowered_word(word, by);
        }
        moved
    }

    #[inline(always)]
    fn raised_word(&self, word: usize, by: u32) -> u64 {
        let source = word.wrapping_sub(Self::whole_words(by));
        let pair = self.pair(source.wrapping_sub(1));
        (pair << (by % 64) >> 64) as u64
    }

    #[inline(always)]
    fn lowered_word(&self, word: usize, by: u32) -> u64 {
        (self.pair(word + Self::whole_words(by)) >> (by % 64)) as u64
    }

    #[inline(always)]
    fn whole_words(by: u32) -> usize {
        if Self::WIDE { by as usize / 64 } else { 0 }
    }

    /// Two neighbouring words as one number, with zeros beyond either end.
    #[inline(always)]
    fn pair(&self, low: usize) -> u128 {
        let word = |index: usize| u128::from(self.0.get(index).copied().unwrap_or(0));
        word(low.wrapping_add(1)) << 64 | word(low)
    }

    /// Everything in `open` that can be walked to from here, on rows `stride` apart.
    pub fn flood(mut self, open: Self, stride: u32) -> Self {
        self &= open;
        while self.spread(open, stride) {}
        self
    }

    /// One pass of a flood. Tells whether the set grew.
    #[inline(always)]
    pub fn spread(&mut self, open: Self, stride: u32) -> bool {
        let mut grew = 0;
        let mut grow = |set: &mut Self, word: usize| {
            let (old, open) = (set.0[word], open.0[word]);
            let vertical = set.raised_word(word, stride) | set.lowered_word(word, stride);
            let across = set.raised_word(word, 1) | set.lowered_word(word, 1);
            let seeds = (old | vertical | across) & open;
            // A carry runs along a row of open squares in one addition, but only rightwards.
            let new = (seeds | seeds >> 1 | (open.wrapping_add(seeds) ^ open)) & open;
            grew |= new ^ old;
            set.0[word] = new;
        };
        // Working in place, down and then up, lets one pass cross many words.
        for word in 0..N {
            grow(self, word);
        }
        for word in (0..N).rev() {
            grow(self, word);
        }
        grew != 0
    }
}

/// Spelt out because the derived comparison calls `memcmp`, which costs more than a few words do.
impl<const N: usize> PartialEq for Bits<N> {
    fn eq(&self, other: &Self) -> bool {
        (0..N).fold(0, |all, word| all | (self.0[word] ^ other.0[word])) == 0
    }
}

impl<const N: usize> Hash for Bits<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.fingerprint(0));
    }
}

macro_rules! set_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $Assign for Bits<N> {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                for word in 0..N {
                    let ($a, $b) = (self.0[word], other.0[word]);
                    self.0[word] = $word;
                }
            }
        }

        impl<const N: usize> $Op for Bits<N> {
            type Output = Self;

            #[inline(always)]
            fn $op(mut self, other: Self) -> Self {
                self.$assign(other);
                self
            }
        }
    };
}

set_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
set_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl<const N: usize> FromIterator<Spot> for Bits<N> {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut set = Self::EMPTY;
        spots.into_iter().for_each(|spot| set.insert(spot));
        set
    }
}

impl<const N: usize> IntoIterator for Bits<N> {
    type Item = Spot;
    type IntoIter = Members<N>;

    fn into_iter(self) -> Members<N> {
        Members {
            set: self,
            word: 0,
            left: self.0[0],
        }
    }
}

/// A set's spots, in rising order.
pub struct Members<const N: usize> {
    set: Bits<N>,
    word: usize,
    left: u64,
}

impl<const N: usize> Iterator for Members<N> {
    type Item = Spot;

    fn next(&mut self) -> Option<Spot> {
        while self.left == 0 {
            self.word += 1;
            self.left = *self.set.0.get(self.word)?;
        }
        let bit = self.left.trailing_zeros() as usize;
        self.left &= self.left - 1;
        Some(Spot((self.word * 64 + bit) as u16))
    }
}

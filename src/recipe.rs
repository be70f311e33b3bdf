//! What a generated level is made from. The same recipe gives the same level on any machine.

use std::fmt;
use std::str::FromStr;

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// From 1 to 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Difficulty(u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a difficulty is a whole number from 1 to 10")]
pub struct BadDifficulty;

impl Difficulty {
    const HARDEST: u8 = 10;

    pub fn new(number: u8) -> Option<Self> {
        (1..=Self::HARDEST)
            .contains(&number)
            .then_some(Self(number))
    }

    /// The nearest difficulty that exists.
    pub fn nearest(number: usize) -> Self {
        Self(number.clamp(1, Self::HARDEST.into()) as u8)
    }

    pub fn get(self) -> u8 {
        self.0
    }
}

impl FromStr for Difficulty {
    type Err = BadDifficulty;

    fn from_str(text: &str) -> Result<Self, BadDifficulty> {
        text.parse().ok().and_then(Self::new).ok_or(BadDifficulty)
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    pub difficulty: Difficulty,
    pub seed: u64,
}

impl Recipe {
    /// With the nearest difficulty that exists.
    pub fn of(difficulty: usize, seed: u64) -> Self {
        let difficulty = Difficulty::nearest(difficulty);
        Self { difficulty, seed }
    }

    /// The level that follows this one, in Endless mode and in a generated file.
    pub fn next(self) -> Self {
        let seed = self.seed.wrapping_add(1);
        Self { seed, ..self }
    }

    pub fn previous(self) -> Self {
        let seed = self.seed.wrapping_sub(1);
        Self { seed, ..self }
    }

    /// Each difficulty has its own stream, so that one seed's levels are unrelated.
    pub fn dice(self) -> Dice {
        Dice(Pcg32::new(self.seed, self.difficulty.0.into()))
    }
}

/// Random choices that depend on nothing but the seed: not on word size, nor on a library's version.
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
    }

    /// A number from 0 up to, but not including, `bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    pub fn choose<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N)]
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        choices.get(self.below(choices.len())).copied()
    }
}

//! Which of two solutions is shorter.

/// What to count first. The other breaks ties.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Metric {
    Moves,
    Pushes,
}

/// A solution's length, as one number that orders solutions by a metric.
pub type Cost = u64;

impl Metric {
    #[inline]
    pub fn cost(self, moves: u32, pushes: u32) -> Cost {
        let (first, second) = match self {
            Self::Moves => (moves, pushes),
            Self::Pushes => (pushes, moves),
        };
        Cost::from(first) << 32 | Cost::from(second)
    }

    /// The same, for counts that come from lists.
    pub fn cost_of(self, moves: usize, pushes: usize) -> Cost {
        self.cost(moves as u32, pushes as u32)
    }

    pub fn other(self) -> Self {
        match self {
            Self::Moves => Self::Pushes,
            Self::Pushes => Self::Moves,
        }
    }
}

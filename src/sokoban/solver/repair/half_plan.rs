//! The pushes from the start, or the pulls from the finish, that a repair has settled on so far.

use crate::grid::Direction;
use crate::sokoban::bitboard::{Bits, Floor, MacroMove, Mode, Spot, State};

/// One push or pull of the box on `from`, by a player on that side of it.
#[derive(Clone, Copy)]
pub struct BoxStep {
    pub from: Spot,
    pub side: Direction,
}

impl BoxStep {
    #[inline]
    pub fn trip<const N: usize>(self, floor: &Floor<N>, mode: Mode) -> MacroMove {
        let to = floor.next(self.from, mode.heading(self.side));
        let (from, player) = (self.from, floor.next(to, self.side));
        MacroMove { from, to, player }
    }
}

#[derive(Clone)]
pub struct HalfPlan<const N: usize> {
    pub mode: Mode,
    /// Where the player stands before the first step.
    pub root: Spot,
    pub steps: Vec<BoxStep>,
    pub end: State<N>,
}

impl<const N: usize> HalfPlan<N> {
    pub fn empty(floor: &Floor<N>, mode: Mode, root: Spot) -> Self {
        Self {
            mode,
            root,
            steps: Vec::new(),
            end: floor.state(floor.targets(mode.reversed()), root),
        }
    }

    /// Makes each step that can be made when its turn comes, and returns the others.
    pub fn extend(&mut self, floor: &Floor<N>, mut steps: Vec<BoxStep>) -> Vec<BoxStep> {
        steps.retain(|&step| {
            let MacroMove { from, to, player } = step.trip(floor, self.mode);
            let is_free = |spot| floor.squares.has(spot) && !self.end.boxes.has(spot);
            let is_possible = self.end.boxes.has(from)
                && self.end.reach.has(floor.next(from, step.side))
                && is_free(to)
                && (self.mode == Mode::Push || is_free(player));
            if is_possible {
                self.end = floor.state_after(&self.end, from, to, player);
                self.steps.push(step);
            }
            !is_possible
        });
        steps
    }

    /// Its steps, less those from the `first` on that touch the area.
    pub fn steps_outside(&self, floor: &Floor<N>, area: Bits<N>, first: usize) -> Vec<BoxStep> {
        let (kept, later) = self.steps.split_at(first);
        let is_outside =
            |step: &&BoxStep| !area.has(step.from) && !area.has(step.trip(floor, self.mode).to);
        kept.iter()
            .chain(later.iter().filter(is_outside))
            .copied()
            .collect()
    }

    /// The pushes that it stands for, in the order of play.
    pub fn pushes(&self, floor: &Floor<N>) -> Vec<MacroMove> {
        let trips = self.steps.iter().map(|step| step.trip(floor, self.mode));
        let unpull = |pull: MacroMove| MacroMove {
            from: pull.to,
            to: pull.from,
            player: pull.to,
        };
        match self.mode {
            Mode::Push => trips.collect(),
            Mode::Pull => trips.rev().map(unpull).collect(),
        }
    }
}

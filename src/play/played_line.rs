//! The player's way from the start to a position. Walking changes nothing, so the positions along
//! it are numbered by the pushes that led to them.

use super::plans::Fingerprint;
use super::{Game, LinePoint, Trip};
use crate::grid::Square;

/// Trouble is nearly always with one of the pieces that were moved last.
const MOST_SUSPECTS: usize = 8;

pub struct PlayedLine<G: Game> {
    pub level: G,
    played: Vec<G::Played>,
    /// The index in `played` of each push.
    pushes: Vec<usize>,
    end: G::Position,
}

impl<G: Game> PlayedLine<G> {
    /// The moves must be legal from the start.
    pub fn new(level: &G, moves: &[G::Move]) -> Self {
        let mut end = level.start();
        let played = level.replay(&mut end, moves).expect("legal moves");
        let pushes = (0..played.len())
            .filter(|&index| G::is_push(played[index]))
            .collect();
        Self {
            level: level.clone(),
            played,
            pushes,
            end,
        }
    }

    pub fn end(&self) -> &G::Position {
        &self.end
    }

    pub fn pushes(&self) -> usize {
        self.pushes.len()
    }

    pub fn moves(&self) -> Vec<G::Move> {
        self.played.iter().copied().map(G::action).collect()
    }

    /// The point after this many pushes and the walk that followed.
    pub fn before_next_push(&self, pushes: usize) -> LinePoint {
        let moves = *self.pushes.get(pushes).unwrap_or(&self.played.len());
        LinePoint { moves, pushes }
    }

    /// The move that leads on from a point, which must not be the end.
    pub fn played_at(&self, point: LinePoint) -> G::Played {
        self.played[point.moves]
    }

    /// The point straight after this many pushes.
    pub fn after_push(&self, pushes: usize) -> LinePoint {
        let moves = self.pushes[..pushes].last().map_or(0, |index| index + 1);
        LinePoint { moves, pushes }
    }

    pub fn position_at(&self, point: LinePoint) -> G::Position {
        let mut position = self.end.clone();
        for &played in self.played[point.moves..].iter().rev() {
            self.level.undo(&mut position, played);
        }
        position
    }

    /// The position after this many pushes and the walk that followed.
    pub fn position(&self, pushes: usize) -> G::Position {
        self.position_at(self.before_next_push(pushes))
    }

    /// Shows `visit` the position before each push, the latest first, with the pushes that led to
    /// it. Returns the first of those counts for which it says true.
    pub fn find_back(
        &self,
        mut visit: impl FnMut(usize, &G::Position, Fingerprint) -> bool,
    ) -> Option<usize> {
        let mut position = self.end.clone();
        let (mut fingerprint, mut pushes) = (Fingerprint::of::<G>(&position), self.pushes());
        self.played.iter().rev().find_map(|&played| {
            fingerprint.toggle::<G>(&position, played);
            self.level.undo(&mut position, played);
            pushes -= usize::from(G::is_push(played));
            (G::is_push(played) && visit(pushes, &position, fingerprint)).then_some(pushes)
        })
    }

    /// The pushes from `first` up to but not including `last`, counted from 0, as far as one piece makes them.
    pub fn trip(&self, first: usize, last: usize) -> Trip {
        let played = &self.played[self.pushes[first]..self.after_push(last).moves];
        let moves = Vec::from_iter(played.iter().copied().map(G::action));
        self.level.trip(&self.position(first), &moves)
    }

    /// The pieces most likely to be in trouble after this many pushes: the one that is pushed
    /// next, and then those that were pushed last.
    pub fn suspects(&self, pushes: usize) -> Vec<Square> {
        let next = (pushes < self.pushes()).then(|| self.trip(pushes, pushes + 1).piece);
        let (mut position, mut suspects) = (self.position(pushes), Vec::from_iter(next));
        // Where each piece that has been met stood at the point reached so far.
        let mut met = Vec::new();
        for &played in self.played[..self.before_next_push(pushes).moves]
            .iter()
            .rev()
        {
            for shift in G::shifts(&position, played) {
                let Some(to) = shift.to else { continue };
                match met.iter_mut().find(|at| **at == to) {
                    Some(at) => *at = shift.from,
                    None => {
                        met.push(shift.from);
                        suspects.push(to);
                    }
                }
            }
            if suspects.len() >= MOST_SUSPECTS {
                break;
            }
            self.level.undo(&mut position, played);
        }
        suspects
    }
}

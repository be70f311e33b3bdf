//! Known solutions, indexed so that any position along one finds the rest of it without a search.
//!
//! A position always gets the known solution with the fewest pushes left. After that solution's
//! first push there is therefore one with fewer still, which is why following hints never cycles.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Game;
use crate::grid::Square;
use crate::search::Solution;

pub struct Plans<G: Game> {
    /// By fingerprint, best first.
    entries: FxHashMap<Fingerprint, Vec<PlanSuffix<G>>>,
}

/// The rest of a solution, from just before one of its pushes.
struct PlanSuffix<G: Game> {
    moves: Arc<[G::Move]>,
    offset: usize,
    player_square: G::PlayerSquare,
    pushes: usize,
    trips: usize,
    optimal: bool,
}

impl<G: Game> Plans<G> {
    pub fn new() -> Self {
        let entries = FxHashMap::default();
        Self { entries }
    }

    /// Ignores moves that do not win.
    pub fn learn(&mut self, level: &G, from: &G::Position, solution: &Solution<G::Move>) {
        let mut position = from.clone();
        let mut fingerprint = Fingerprint::of::<G>(&position);
        let (mut pushes, mut last_moved) = (Vec::new(), None);
        for (offset, &action) in solution.moves.iter().enumerate() {
            let player_square = G::player_square(&position);
            let Ok(played) = level.apply(&mut position, action) else {
                return;
            };
            if G::is_push(played) {
                let shift = G::shifts(&position, played)[0];
                let starts_trip = std::mem::replace(&mut last_moved, shift.to) != Some(shift.from);
                pushes.push((fingerprint, offset, player_square, starts_trip));
                fingerprint.toggle::<G>(&position, played);
            }
            if level.is_won(&position) {
                let moves = Arc::from(&solution.moves[..=offset]);
                return self.index(&moves, &pushes, solution.optimal);
            }
        }
    }

    fn index(
        &mut self,
        moves: &Arc<[G::Move]>,
        pushes: &[(Fingerprint, usize, G::PlayerSquare, bool)],
        optimal: bool,
    ) {
        let mut later_trips = 0;
        for (&(fingerprint, offset, player_square, starts_trip), pushes) in
            pushes.iter().rev().zip(1..)
        {
            let entries = self.entries.entry(fingerprint).or_default();
            let rank = |entry: &PlanSuffix<G>| (entry.pushes, !entry.optimal, entry.trips);
            let entry = PlanSuffix {
                moves: Arc::clone(moves),
                offset,
                player_square,
                pushes,
                trips: later_trips + 1,
                optimal,
            };
            later_trips += usize::from(starts_trip);
            // Among equals the older stays first, so that advice does not change its mind.
            let place = entries.partition_point(|other| rank(other) <= rank(&entry));
            // Polishing learns the same solution over and over, and one that is no better is no use.
            if !entries[..place]
                .iter()
                .any(|other| other.player_square == player_square)
            {
                entries.insert(place, entry);
            }
        }
    }

    /// The pushes of the best known way to win, and whether they are proved the fewest.
    pub fn pushes_left(
        &self,
        level: &G,
        position: &G::Position,
        fingerprint: Fingerprint,
    ) -> Option<(usize, bool)> {
        let mut entries = self.entries.get(&fingerprint)?.iter();
        let entry =
            entries.find(|entry| level.approach(position, entry.player_square).is_some())?;
        Some((entry.pushes, entry.optimal))
    }

    /// The best known way to win. It is replayed first, so a shared fingerprint does no harm.
    pub fn find(
        &self,
        level: &G,
        position: &G::Position,
        fingerprint: Fingerprint,
    ) -> Option<Solution<G::Move>> {
        self.entries.get(&fingerprint)?.iter().find_map(|entry| {
            let mut moves = level.approach(position, entry.player_square)?;
            moves.extend_from_slice(&entry.moves[entry.offset..]);
            let mut end = position.clone();
            level.replay(&mut end, &moves).ok()?;
            let optimal = entry.optimal;
            level.is_won(&end).then_some(Solution { moves, optimal })
        })
    }
}

/// A hash of where the pieces are, which can follow a move without looking at the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of<G: Game>(position: &G::Position) -> Self {
        Self(G::pieces(position).fold(0, |hash, piece| hash ^ scramble(piece)))
    }

    /// Follows a move, or its undoing.
    pub fn toggle<G: Game>(&mut self, after: &G::Position, played: G::Played) {
        for shift in G::shifts(after, played) {
            self.0 ^= scramble(shift.from) ^ shift.to.map_or(0, scramble);
        }
    }
}

fn scramble(square: Square) -> u64 {
    let mut hasher = DefaultHasher::new();
    square.hash(&mut hasher);
    hasher.finish()
}

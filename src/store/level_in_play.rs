//! Opening a level in play from the store, and saving what it returns.

use std::time::Instant;

use super::achievements::today;
use super::progress::Progress;
use crate::collection::{Entry, LevelId, MoveList, Notation};
use crate::play::{Game, LevelInPlay, PlayMode, Situation, ToSave};

/// Where a known solution comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SolutionSource {
    Record,
    AssistedRecord,
    File,
}

impl Progress {
    pub fn situation(&self, id: LevelId) -> Situation {
        Situation {
            now: Instant::now(),
            today: today(),
            standing: self.standing(id),
        }
    }

    /// The entry's level as the player left it.
    pub fn open_level<G: Game + Notation>(
        &self,
        level: &G,
        entry: &Entry,
        mode: PlayMode,
    ) -> LevelInPlay<G> {
        let (id, history) = (level.id(), self.game_with_snapshots(level, entry));
        let situation = self.situation(id);
        LevelInPlay::new(history, mode, &situation)
            .with_par(entry.par)
            .with_clock(self.clock(id))
            .with_reverse(
                |reverse| self.game_with_snapshots(reverse, entry),
                &situation,
            )
    }

    /// `id` is the level's.
    pub fn save_level<G: Game + Notation>(
        &self,
        id: LevelId,
        level: &LevelInPlay<G>,
        to_save: Vec<ToSave>,
    ) {
        for item in to_save {
            match item {
                ToSave::Lines => self.save_game(level.history()),
                ToSave::ReverseLines => {
                    if let Some(side) = level.reverse() {
                        self.save_game(side.history());
                    }
                }
                ToSave::Clock(clock) => _ = self.cache.edit(id, |saved| *saved = clock),
                ToSave::Plan(solution) => self.save_plan(id, solution),
                ToSave::Win(completion) => self.record_completion(id, &completion),
                ToSave::Daily(log) => self.add_daily(G::GAME, log),
                ToSave::Endless(log) => self.add_endless(G::GAME, log),
            }
        }
    }

    /// The level's records, and then the solutions in its file. Each wins.
    pub fn known_solutions<G: Game + Notation>(
        &self,
        level: &G,
        entry: &Entry,
    ) -> Vec<(SolutionSource, Vec<G::Move>)> {
        let record = self.record(level.id());
        let own = record.wins().filter_map(|(win, assisted)| {
            let source = match assisted {
                true => SolutionSource::AssistedRecord,
                false => SolutionSource::Record,
            };
            let played = level.read_win(&win.solution)?;
            Some((source, played.into_iter().map(G::action).collect()))
        });
        let filed = entry
            .solutions(level)
            .map(|moves| (SolutionSource::File, moves));
        own.chain(filed).collect()
    }

    /// The unaided record with the fewest pushes, or else the assisted one, or else the file's.
    pub fn solution_to_review<G: Game + Notation>(
        &self,
        level: &G,
        entry: &Entry,
    ) -> Option<Vec<G::Move>> {
        let pushes = |moves: &[_]| level.winning_part(moves).map(|played| G::pushes(&played));
        let known = self.known_solutions(level, entry).into_iter();
        let best = known.min_by_key(|(source, moves)| (*source, pushes(moves), moves.len()));
        best.map(|(_, moves)| moves)
    }

    /// The known solutions, and any that the coach itself was slow to find.
    pub fn solutions_for_coach<G: Game + Notation>(
        &self,
        level: &G,
        entry: &Entry,
    ) -> Vec<Vec<G::Move>> {
        let known = self
            .known_solutions(level, entry)
            .into_iter()
            .map(|(_, moves)| moves);
        let plan = self
            .plan(level.id())
            .and_then(|plan| G::read_moves(&plan).ok());
        known.chain(plan).collect()
    }

    /// The player's shortest winning line, if the level's file has no solution.
    pub fn solution_for_file<G: Game + Notation>(
        &self,
        level: &G,
        entry: &Entry,
    ) -> Option<MoveList> {
        if entry.solutions(level).next().is_some() {
            return None;
        }
        let (played, is_assisted) = self.game(level)?.shortest_win()?;
        Some(MoveList::new(G::write_moves(&played), is_assisted))
    }
}

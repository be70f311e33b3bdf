//! What is kept of a level in play: its lines, its clock, the way round that it lies, and a plan.

use serde::{Deserialize, Serialize};

use super::progress::Progress;
use super::saved::{FileName, Saved};
use super::saved_game::SavedGame;
use crate::collection::{Entry, LevelId, Notation};
use crate::grid::Orientation;
use crate::play::achievement::SavedClock;
use crate::play::{Game, History, PlayLine, Timeline};

impl Saved for Option<SavedClock> {
    const KIND: &str = "attempts";
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedView {
    orientation: Orientation,
}

impl Saved for SavedView {
    const KIND: &str = "views";
}

/// A win that the coach was slow to find. It is no record, and solves nothing.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedPlan {
    solution: Option<String>,
}

impl Saved for SavedPlan {
    const KIND: &str = "plans";
}

impl Progress {
    /// A game that does not fit its level is set aside, and its legal lines are saved anew.
    fn timeline<P: Notation>(&self, level: &P) -> Timeline<P::Move> {
        let (cache, file) = (&self.cache, FileName::of::<SavedGame>(level.id()));
        let saved = cache.get::<SavedGame>(file.level).timeline(level);
        saved.unwrap_or_else(|legal| {
            _ = (cache.disk.path(file)).and_then(|path| cache.disk.set_aside(&path));
            cache.forget(file);
            cache.put(file.level, SavedGame::new::<P>(legal.clone()));
            legal
        })
    }

    /// The game in progress on a level, with any other window's lines that have come to light.
    pub fn game<G: Game + Notation>(&self, level: &G) -> Option<History<G>> {
        let (writer, file) = (&self.cache.writer, FileName::of::<SavedGame>(level.id()));
        let is_shared = writer.shared_files().contains(&file);
        if is_shared && writer.flush(false) {
            self.cache.forget(file);
        }
        let timeline = Some(self.timeline(level)).filter(Timeline::is_begun)?;
        Some(History::resume(level.clone(), timeline))
    }

    /// The level's game, with the snapshots in its file as further lines. Those may be anyone's
    /// moves, so they count as help.
    pub fn game_with_snapshots<G: Game + Notation>(&self, level: &G, entry: &Entry) -> History<G> {
        let saved = self.game(level);
        let mut history = saved.unwrap_or_else(|| History::new(level.clone()));
        history.add_lines(entry.snapshots(level).map(|(moves, name)| PlayLine {
            name,
            ..PlayLine::new(moves, false)
        }));
        history
    }

    /// Saves what has changed in this history since it was opened or last saved, and so keeps what
    /// another history of the level has saved. It is cheap enough to call after every move.
    pub fn save_game<G: Game + Notation>(&self, history: &History<G>) {
        if let Some([base, new]) = history.take_change() {
            let merged = self.timeline(history.level()).merged(&base, &new);
            let game = match merged.is_begun() {
                true => SavedGame::new::<G>(merged),
                false => SavedGame::new::<G>(Timeline::default()),
            };
            self.cache.put(history.level().id(), game);
        }
    }

    /// Whether a level has been played since it was last won.
    pub fn is_under_way(&self, id: LevelId) -> bool {
        self.cache.get::<SavedGame>(id).is_under_way()
    }

    pub fn clock(&self, id: LevelId) -> Option<SavedClock> {
        *self.cache.get(id)
    }

    pub fn orientation(&self, id: LevelId) -> Orientation {
        self.cache.get::<SavedView>(id).orientation
    }

    pub fn set_orientation(&self, id: LevelId, orientation: Orientation) {
        self.cache.put(id, SavedView { orientation });
    }

    /// Moves from the start, in the game's notation. Replay them before trusting them.
    pub fn plan(&self, id: LevelId) -> Option<String> {
        self.cache.get::<SavedPlan>(id).solution.clone()
    }

    pub fn save_plan(&self, id: LevelId, solution: String) {
        let solution = Some(solution);
        self.cache.edit(id, |saved| *saved = SavedPlan { solution });
    }
}

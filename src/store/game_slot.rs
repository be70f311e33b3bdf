//! One level's game in progress, which another window may be playing too.
//!
//! A window replaces only the attempts that it has itself read or written. Any others in the file
//! are another window's, and stay there ahead of this one's.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::disk::Disk;
use super::saved_game::{Attempt, SavedGame};
use super::writer::{Urgency, WriteJob, Writer};
use crate::collection::{LevelId, Notation};
use crate::play::{Game, History};

const NEWS: &str = "Another window has played this level too, and its moves are kept. To reach \
    them, open the level again and undo past the start.";

pub struct GameSlot {
    /// The game as this window has it.
    own: Option<SavedGame>,
    /// Shared with the writer.
    file: Arc<Mutex<InFile>>,
}

/// What the file held when this window last read or wrote it.
struct InFile {
    own: Vec<Attempt>,
    others: Vec<Attempt>,
}

fn lock(file: &Mutex<InFile>) -> MutexGuard<'_, InFile> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

fn attempts(game: Option<&SavedGame>) -> Vec<Attempt> {
    game.map(SavedGame::attempts).unwrap_or_default()
}

/// Leaves out the attempts that undo reaches in any case.
fn beyond(mut others: Vec<Attempt>, own: &[Attempt]) -> Vec<Attempt> {
    others.retain(|other| !own.iter().any(|own| other.is_start_of(own)));
    others
}

impl GameSlot {
    pub fn new(read: Option<SavedGame>) -> Self {
        let (own, others) = (attempts(read.as_ref()), Vec::new());
        Self {
            own: read,
            file: Arc::new(Mutex::new(InFile { own, others })),
        }
    }

    /// The game to open, with any other window's attempts that have come to light.
    pub fn game(&self) -> Option<SavedGame> {
        let others = lock(&self.file).others.clone();
        let own = self.own.as_ref();
        SavedGame::after(own, &beyond(others, &attempts(own)))
    }

    /// Takes up the game, and gives the job that saves it, unless nothing has changed.
    pub fn change(&mut self, game: Option<SavedGame>, name: String) -> Option<WriteJob> {
        if self.own == game {
            return None;
        }
        self.own.clone_from(&game);
        let file = Arc::clone(&self.file);
        Some(WriteJob::new(
            name,
            Urgency::Replaceable,
            move |disk, name| {
                let (own, mut others) = (attempts(game.as_ref()), Vec::new());
                disk.update(name, |found: Option<SavedGame>| {
                    let mut kept = attempts(found.as_ref());
                    let count = kept.len();
                    kept.retain(|it| !lock(&file).own.iter().any(|own| it.is_same(own)));
                    others = beyond(kept, &own);
                    match game {
                        None if count > 0 && others.len() == count => found,
                        _ => SavedGame::after(game.as_ref(), &others),
                    }
                })?;
                let is_news = !others.is_empty() && lock(&file).others.is_empty();
                *lock(&file) = InFile { own, others };
                if is_news {
                    (disk.notify)(NEWS.to_owned());
                }
                Ok(())
            },
        ))
    }
}

/// The games that have been read or played so far.
#[derive(Default)]
pub struct Games(RefCell<HashMap<LevelId, GameSlot>>);

impl Games {
    fn with<T>(&self, disk: &Disk, id: LevelId, work: impl FnOnce(&mut GameSlot) -> T) -> T {
        let read = || GameSlot::new(disk.read(&format!("games/{id}.json")));
        work(self.0.borrow_mut().entry(id).or_insert_with(read))
    }

    pub fn load<G: Game + Notation>(&self, disk: &Disk, level: &G) -> Option<History<G>> {
        let id = level.id();
        self.with(disk, id, |slot| {
            let game = slot.game()?.resume(level);
            if game.is_none() {
                *slot = GameSlot::new(None);
                let path = disk.folder().map(|it| it.join(format!("games/{id}.json")));
                _ = path.and_then(|path| disk.set_aside(&path));
            }
            game
        })
    }

    pub fn save<G: Game + Notation>(&self, disk: &Disk, writer: &Writer, history: &History<G>) {
        let id = history.level().id();
        let is_begun = history.is_assisted() || !history.timeline().events.is_empty();
        let saved = is_begun.then(|| SavedGame::new(history));
        let name = format!("games/{id}.json");
        if let Some(job) = self.with(disk, id, |slot| slot.change(saved, name)) {
            writer.send(job);
        }
    }
}

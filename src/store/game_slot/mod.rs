//! The games in progress, each of which another window may be playing too.
//!
//! A window replaces only the lines that it has itself read or written. Any others in the file are
//! another window's, and stay there beside this one's. A key press only copies the timeline; the
//! writer's thread puts it into words.

mod orientation;

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::collections::{HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Progress;
use super::disk::Disk;
use super::saved_game::SavedGame;
use super::writer::{Urgency, WriteJob, Writer};
use crate::collection::{Entry, LevelId, Notation};
use crate::grid::Orientation;
use crate::play::{Game, History, LineTree, MAX_LINES, PlayLine, Timeline};

const FOLDER: &str = "games";
const NEWS: &str = "Another window has played this level too, and its moves are kept. They will be \
    among the level's lines when you next open it.";

fn file_name(id: LevelId) -> String {
    format!("{FOLDER}/{id}.json")
}

/// The games that have been read or played so far.
#[derive(Default)]
pub struct Games {
    /// Each is the `GameSlot` of its level's kind of move.
    slots: RefCell<HashMap<LevelId, Box<dyn Any + Send>>>,
    under_way: RefCell<HashMap<LevelId, bool>>,
    /// The levels that had a file when one was first asked about.
    filed: OnceCell<HashSet<LevelId>>,
    orientations: RefCell<HashMap<LevelId, Orientation>>,
}

struct GameSlot<Move> {
    /// The game as this window has it.
    own: Timeline<Move>,
    /// Shared with the writer.
    file: Arc<Mutex<InFile<Move>>>,
}

/// What the file held when this window last read or wrote it.
struct InFile<Move> {
    text: Option<SavedGame>,
    own: LineTree<Move>,
    others: Vec<PlayLine<Move>>,
}

fn lock<Move>(file: &Mutex<InFile<Move>>) -> MutexGuard<'_, InFile<Move>> {
    file.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The game with another window's lines, but for those whose moves it makes in any case.
fn merged<Move: Copy + Ord>(own: &Timeline<Move>, others: &[PlayLine<Move>]) -> Timeline<Move> {
    let mut game = own.clone();
    for other in others {
        let is_as_good = |line: &Arc<PlayLine<Move>>| line.own >= other.own && other.name.is_none();
        if !own.tree.through(&other.moves).iter().any(is_as_good) {
            game.tree.add(other.clone());
        }
    }
    game
}

impl<Move: Copy + Ord> GameSlot<Move> {
    fn read<P: Notation<Move = Move>>(disk: &Disk, level: &P) -> Self {
        let name = file_name(level.id());
        let mut text: Option<SavedGame> = disk.read(&name);
        let game = text.as_ref().and_then(|saved| saved.read(level));
        if text.take_if(|_| game.is_none()).is_some() {
            _ = disk
                .folder()
                .and_then(|folder| disk.set_aside(&folder.join(name)));
        }
        let own = game.unwrap_or_else(|| Timeline::before(LineTree::default()));
        let file = InFile {
            text,
            own: own.tree.clone(),
            others: Vec::new(),
        };
        let file = Arc::new(Mutex::new(file));
        Self { own, file }
    }
}

impl<Move: Copy + Ord> InFile<Move> {
    /// Whether this window put the line in the file, or read it there, just as it is.
    fn knows(&self, line: &PlayLine<Move>) -> bool {
        let same = self.own.through(&line.moves).first();
        same.is_some_and(|it| it.moves == line.moves && it.name == line.name && it.own >= line.own)
    }
}

/// Saves this window's game, and keeps whatever else is in the file by now.
fn write<P: Notation>(
    disk: &Disk,
    level: &P,
    own: &Timeline<P::Move>,
    file: &Mutex<InFile<P::Move>>,
) -> io::Result<()> {
    let (mut text, mut others, mut is_shared) = (None, Vec::new(), false);
    disk.update(&file_name(level.id()), |found: Option<SavedGame>| {
        let file = lock(file);
        others.clone_from(&file.others);
        if found != file.text {
            let found = found.and_then(|saved| saved.read(level));
            let lines = found.iter().flat_map(|game| game.tree.lines());
            others = lines
                .filter(|it| !file.knows(it))
                .map(|it| (**it).clone())
                .collect();
        }
        drop(file);
        let game = merged(own, &others);
        is_shared = game != *own;
        text = game.is_begun().then(|| SavedGame::new::<P>(&game));
        text.clone()
    })?;
    // Lines that this window has since taken up are its own to change or delete.
    others.retain(|other| merged(own, std::slice::from_ref(other)) != *own);
    let mut file = lock(file);
    if is_shared && file.others.is_empty() {
        (disk.notify)(NEWS.to_owned());
    }
    let own = own.tree.clone();
    *file = InFile { text, own, others };
    Ok(())
}

impl Games {
    fn with<P: Notation, T>(
        &self,
        disk: &Disk,
        level: &P,
        work: impl FnOnce(&mut GameSlot<P::Move>) -> T,
    ) -> T {
        let mut slots = self.slots.borrow_mut();
        let slot = slots
            .entry(level.id())
            .or_insert_with(|| Box::new(GameSlot::read(disk, level)));
        work(
            slot.downcast_mut()
                .expect("levels of two games never share an identity"),
        )
    }

    /// The game to open, with any other window's lines that have come to light.
    pub fn load<G: Game + Notation>(&self, disk: &Disk, level: &G) -> Option<History<G>> {
        let game = self.with(disk, level, |slot| {
            merged(&slot.own, &lock(&slot.file).others)
        });
        game.is_begun()
            .then(|| History::resume(level.clone(), game))
    }

    pub fn save<G: Game + Notation>(&self, disk: &Disk, writer: &Writer, history: &History<G>) {
        let (level, id) = (history.level().clone(), history.level().id());
        let game = match history.is_won() {
            // A level that has been won opens afresh, with its lines.
            true => Timeline::before(history.timeline().tree.clone()),
            false => history.timeline().clone(),
        };
        self.under_way.borrow_mut().insert(id, game.is_under_way());
        self.with(disk, history.level(), |slot| {
            if slot.own != game {
                slot.own.clone_from(&game);
                let file = Arc::clone(&slot.file);
                let write = move |disk: &Disk, _: &str| write(disk, &level, &game, &file);
                writer.send(WriteJob::new(file_name(id), Urgency::Replaceable, write));
            }
        });
    }
}

impl Progress {
    /// The level's game, with the snapshots in its file as further lines. Those may be anyone's
    /// moves, so they count as help.
    pub fn game_with_snapshots<G: Game + Notation>(&self, level: &G, entry: &Entry) -> History<G> {
        let saved = self.game(level);
        let mut history = saved.unwrap_or_else(|| History::new(level.clone()));
        let snapshots = entry.snapshots(level).take(MAX_LINES);
        history.add_lines(snapshots.map(|(moves, name)| PlayLine {
            name,
            ..PlayLine::new(moves, false)
        }));
        history
    }

    /// Whether a level has been played since it was last won. This is quick to ask of every level
    /// in a library, since only those that have a game are read.
    pub fn is_under_way(&self, id: LevelId) -> bool {
        let list = || {
            let files = self.disk.folder().and_then(|it| it.join(FOLDER).read_dir());
            let id = |name: String| LevelId::try_from(name.strip_suffix(".json")?.to_owned()).ok();
            let files = files.into_iter().flatten().flatten();
            files
                .filter_map(|file| id(file.file_name().into_string().ok()?))
                .collect()
        };
        let read = || {
            self.games.filed.get_or_init(list).contains(&id)
                && (self.disk.read(&file_name(id)).as_ref()).is_some_and(SavedGame::is_under_way)
        };
        *self
            .games
            .under_way
            .borrow_mut()
            .entry(id)
            .or_insert_with(read)
    }
}

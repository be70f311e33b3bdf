//! `export`: a collection with its own solutions and the player's best, as a `.sok` file.

use std::collections::HashMap;

use anyhow::Result;
use clap::Args;

use super::report::{self, OutputFormat, Report, Status};
use super::selection::Selection;
use crate::collection::{AnyLevel, Entry, MoveList, Notation, with_level};
use crate::play::achievement::{Record, Win};
use crate::play::{Game, History, PlayLine};
use crate::sokoban::reverse::Reverse;
use crate::store::Progress;
use crate::text::count;

/// Print the levels with their solutions and your best, as a .sok file
#[derive(Args)]
#[command(after_help = "Example:\n  flingoban export levels.sok > my-solutions.sok")]
pub struct ExportArgs {
    #[command(flatten)]
    selection: Selection,
    /// Also write your other lines of play, the unfinished ones under a Snapshot heading
    #[arg(long)]
    snapshots: bool,
}

impl ExportArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(OutputFormat::Text)?;
        let progress = Progress::open(report::warn);
        let mut report = Report::new(OutputFormat::Text);
        report.print(chosen.collection.heading())?;
        let (mut solved, mut lines, mut status) = (0, 0, Status::Done);
        for of in chosen.iter() {
            let (mut lists, mut dropped) = (Vec::new(), 0);
            match of.entry.level() {
                Ok(level) => with_level!(level, |it| {
                    let record = progress.record(it.id());
                    let own = replayed(it, &record);
                    dropped = record.wins().count() - own.len();
                    lists = joined(it, in_file(it, of.entry, &record), own);
                    let solutions = lists.len();
                    if self.snapshots {
                        lists = joined(it, lists, all_lines(level, of.entry, &progress));
                    }
                    if !progress.is_solved(it.id()) && record.wins().next().is_some() {
                        // It has only been watched, so an import must not count it as solved.
                        for list in lists.iter_mut().filter(|it| level.is_won_by(&it.text)) {
                            list.watched |= list.assisted;
                        }
                    }
                    solved += usize::from(solutions > 0);
                    lines += lists.len() - solutions;
                }),
                Err(broken) => {
                    report.warn(broken);
                    lists.clone_from(&of.entry.move_lists);
                    status = Status::Failed;
                }
            }
            if dropped > 0 {
                let lists = count(dropped, ["saved solution", "saved solutions"]);
                report.warn(format_args!(
                    "level {}: left out {lists} whose moves do not win",
                    of.number
                ));
                status = Status::Failed;
            }
            let entry = of.entry.with_solutions(lists);
            report.print(format_args!("{entry}\n"))?;
        }
        report.finish()?;
        let levels = count(chosen.indices.len(), ["level", "levels"]);
        let lines = match self.snapshots {
            true => format!(", and {}", count(lines, ["snapshot", "snapshots"])),
            false => String::new(),
        };
        report::note(format_args!(
            "Exported {levels}, {solved} with solutions{lines}"
        ));
        Ok(status)
    }
}

/// Those wins of a record that do win. Its file may have been damaged or edited.
fn replayed<P: Notation>(level: &P, record: &Record) -> Vec<MoveList> {
    let replay = |(win, assisted): (&Win, bool)| {
        let text = P::write_moves(&level.read_win(&win.solution)?);
        Some(MoveList::new(text, assisted))
    };
    record.wins().filter_map(replay).collect()
}

/// The solutions that the file has. A player who had help may have watched any of them, so then
/// each one that an import would make an unaided record is marked as assisted.
fn in_file<P: Notation>(level: &P, entry: &Entry, record: &Record) -> Vec<MoveList> {
    let keep = |list: &MoveList| {
        let win = Win::new::<P>(&level.read_win(&list.text)?);
        let had_help = record.wins().any(|(_, assisted)| assisted);
        Some(MoveList {
            assisted: list.assisted || (had_help && record.would_gain(&win, false)),
            ..list.clone()
        })
    };
    entry.move_lists.iter().filter_map(keep).collect()
}

/// Both sets of lists, without those of `more` that repeat a win in `lists` with no less help. The
/// win takes the name of its repeat, unless it has a heading already: then both are kept.
fn joined<P: Notation>(level: &P, mut lists: Vec<MoveList>, more: Vec<MoveList>) -> Vec<MoveList> {
    let win = |list: &MoveList| Some(P::write_moves(&level.read_win(&list.text)?));
    let mut places = HashMap::<_, Vec<_>>::new();
    for (moves, place) in lists.iter().map(win).zip(0..) {
        places.entry(moves).or_default().push(place);
    }
    for list in more {
        let same = win(&list).and_then(|moves| places.get(&Some(moves)));
        let stands_for_it = |&&place: &&usize| {
            let known: &MoveList = &lists[place];
            let takes_name = list.name.is_none() || known.heading.is_none();
            (list.assisted || !known.assisted) && (takes_name || known.name == list.name)
        };
        match same.into_iter().flatten().find(stands_for_it) {
            Some(&place) => lists[place].name = list.name.or(lists[place].name.take()),
            None => lists.push(list),
        }
    }
    lists
}

/// The file's move lists that are no line of play, then every line, forwards and in reverse.
fn all_lines(level: &AnyLevel, entry: &Entry, progress: &Progress) -> Vec<MoveList> {
    let mut all = match level {
        AnyLevel::Fling(board) => lines(&progress.game_with_snapshots(board, entry)),
        AnyLevel::Sokoban(level) => {
            let forward = progress.game_with_snapshots(level, entry);
            let backward = progress.game_with_snapshots(&Reverse::new(level), entry);
            [lines(&forward), lines(&backward)].concat()
        }
    };
    let moves = |list: &MoveList| list.text.replace('*', "").to_ascii_lowercase();
    let places: HashMap<_, _> = all.iter().map(moves).zip(0..).collect();
    let mut others = Vec::new();
    for list in &entry.move_lists {
        match places
            .get(&moves(list))
            .map(|&place: &usize| &mut all[place])
        {
            Some(line) => (line.heading, line.notes) = (list.heading.clone(), list.notes.clone()),
            None if level.is_won_by(&list.text) => {}
            None => others.push(list.clone()),
        }
    }
    [others, all].concat()
}

/// The line that was played last comes last, since that is the one that a file opens with.
fn lines<G: Game + Notation>(game: &History<G>) -> Vec<MoveList> {
    let (level, mut lines) = (game.level(), game.timeline().tree.lines().to_vec());
    lines.sort_by_key(|line| (line.visited, line.number));
    let write = |line: &PlayLine<G::Move>| {
        let played = level.replay(&mut level.start(), &line.moves).ok()?;
        Some(MoveList {
            name: line.name.clone(),
            ..MoveList::new(G::write_moves(&played), line.is_assisted())
        })
    };
    lines.iter().filter_map(|line| write(line)).collect()
}

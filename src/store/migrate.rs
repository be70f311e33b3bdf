//! Reads a file of any earlier version as one of the present version. No other file knows of the
//! older formats, which `docs/progress.md` describes.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::game_text::steps;
use super::saved::FileName;
use super::saved_game::SavedGame;
use crate::collection::{GameKind, Notation};
use crate::fling::Board;
use crate::play::achievement::Record;
use crate::play::{Attempt, PlayLine, Timeline};

/// Raise it only when an older release would lose something by rewriting a file.
pub const VERSION: u64 = 3;

/// No longer written. It reads as a journal entry, and so is removed once it has been merged.
pub const ARCADE: FileName = FileName {
    kind: "arcade",
    level: None,
};

/// `None` if the file is damaged, or from a newer version. `folder` is the data folder that it is in.
pub fn read<T: DeserializeOwned>(kind: &str, mut json: Value, folder: &Path) -> Option<T> {
    let version = json.as_object_mut()?.remove("version")?.as_u64()?;
    let json = match (version, kind) {
        (1, "games") => lines_of_events(&json)?,
        (1 | 2, _) => from_version_2(kind, json, folder)?,
        (VERSION, _) => json,
        _ => return None,
    };
    serde_json::from_value(json).ok()
}

fn from_version_2(kind: &str, mut old: Value, folder: &Path) -> Option<Value> {
    match kind {
        "records" => return with_game(serde_json::from_value(old).ok()?),
        "pending" => return journal_entry(&old),
        "arcade" => {
            let boards = old["high_score"].as_u64()?;
            let runs = json!({"runs": [], "arcade_most_boards": boards});
            return Some(json!({"kind": "best-runs", "new": runs}));
        }
        "drafts" => {
            let earlier = old["earlier"].as_array().into_iter().flatten().rev();
            let boards = [&old].into_iter().chain(earlier).map(|it| &it["board"]);
            return Some(json!({"boards": Vec::from_iter(boards)}));
        }
        "unfinished-runs" => old["runs"].as_array_mut()?.reverse(),
        // A puzzle's mode was known only by its collection's title.
        "continue" if old["origin"] == "text" => match old["collection"].as_str()? {
            "Daily" => old["origin"] = json!("daily"),
            "Endless" => old["origin"] = json!("endless"),
            _ => {}
        },
        _ => {}
    }
    for path in paths_in(&mut old) {
        // The data folder may have moved, so a path into it is known by the file being here.
        if let Some((_, rest)) = split_at_levels(path).filter(|it| folder.join(&it.1).exists()) {
            *path = rest;
        }
    }
    Some(old)
}

/// A record did not name its game, but the two write their moves differently.
fn with_game(mut record: Record) -> Option<Value> {
    let game = |moves: &str| match Board::read_moves(moves) {
        Ok(flings) if !flings.is_empty() => GameKind::Fling,
        _ => GameKind::Sokoban,
    };
    record.game = record.bests().map(|it| game(&it.by_moves.solution));
    serde_json::to_value(record).ok()
}

/// There was one form for a win, and another for each other kind of addition.
fn journal_entry(old: &Value) -> Option<Value> {
    let Some(addition) = old["addition"].as_object() else {
        let mut record = Record::default();
        let win = serde_json::from_value(old["win"].clone()).ok()?;
        record.add(&win, old["assisted"].as_bool()?);
        return Some(json!({"kind": "records", "level": old["level"], "new": with_game(record)?}));
    };
    let (kind, new) = addition.iter().next()?;
    Some(match kind.as_str() {
        "award" => json!({"kind": "awards", "level": new[0], "new": new[1]}),
        "run" => json!({"kind": "best-runs", "new": new}),
        _ => json!({"kind": kind, "new": new}),
    })
}

/// The paths of level files in `continue.json`, `places.json` or `recent.json`.
fn paths_in(json: &mut Value) -> Vec<&mut String> {
    let holds_paths = |key: &str| ["origin", "file", "files", "places"].contains(&key);
    match json {
        Value::String(path) => vec![path],
        Value::Array(items) => items.iter_mut().flat_map(paths_in).collect(),
        Value::Object(fields) => {
            let fields = fields.iter_mut().filter(|(key, _)| holds_paths(key));
            fields.flat_map(|(_, value)| paths_in(value)).collect()
        }
        _ => Vec::new(),
    }
}

/// A file in `levels/` was saved by its absolute path, perhaps on another system. This gives the
/// data folder with its last separator, and the rest as it is saved now.
fn split_at_levels(path: &str) -> Option<(String, String)> {
    let slashed = path.replace('\\', "/");
    let (_, rest) = slashed.rsplit_once("/flingoban/")?;
    let folder = &path[..path.len() - rest.len()];
    (Path::new(rest).starts_with("levels")).then(|| (folder.to_owned(), rest.to_owned()))
}

/// Where a data folder has been, going by the absolute paths that are saved in it.
pub fn former_folders(folder: &Path) -> HashSet<String> {
    let read = |name| serde_json::from_slice(&fs::read(folder.join(name)).ok()?).ok();
    let names = ["continue.json", "places.json", "recent.json"];
    let mut saved = Value::Array(names.into_iter().filter_map(read).collect());
    let paths = paths_in(&mut saved).into_iter();
    paths
        .filter_map(|path| Some(split_at_levels(path)?.0))
        .collect()
}

/// The absolute path that a file inside the data folder had in one of the [`former_folders`].
pub fn former_path(folder: &str, saved: &Path) -> PathBuf {
    let separator = &folder[folder.len() - 1..];
    (folder.to_owned() + &saved.to_string_lossy().replace('/', separator)).into()
}

/// Version 1 saved a game as one list of moves and restarts, such as `r|u,l,l|restart|d`. Each
/// attempt becomes a line.
fn lines_of_events(old: &Value) -> Option<Value> {
    let number = |name: &str| old[name].as_u64().map(|it| it as usize);
    let (events, done) = (old["events"].as_str()?, number("done")?);
    let assisted_before = match old["assisted"].as_bool()? {
        true => usize::MAX,
        false => number("assisted_before").unwrap_or(0),
    };
    let attempts = events.split("restart");
    let attempts = Vec::from_iter(attempts.map(|it| format!("|{}", it.trim_matches('|'))));
    let mut timeline = Timeline::default();
    timeline.attempts.clear();
    // The index of the attempt's first event.
    let mut first = 0;
    for (index, text) in attempts.iter().enumerate() {
        let (moves, continues): (Vec<_>, _) = steps(text.trim_end_matches('|')).unzip();
        let (length, assisted) = (moves.len(), first < assisted_before);
        let line = PlayLine {
            continues,
            visited: index + 1,
            ..PlayLine::new(moves, !assisted)
        };
        timeline.attempts.push(Attempt {
            line: (length > 0).then(|| timeline.tree.add(line)),
            restarted_at: length,
            assisted,
        });
        if first <= done {
            (timeline.attempt, timeline.done) = (index, done - first);
        }
        first += length + 1;
    }
    timeline.attempts.last_mut()?.restarted_at = 0;
    // An undo may have left no trace, so a game that is under way gets no credit for having none.
    timeline.retraced = !events.is_empty();
    serde_json::to_value(SavedGame::of_words(&timeline)).ok()
}

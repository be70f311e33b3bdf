//! Moves that come without their board: in a paste, or in `NAME.sol` beside `NAME.sok`.

use std::path::{Path, PathBuf};

use super::annotations::{Annotations, NotePlace};
use super::keys::{is_heading, key};
use super::macros::Macros;
use super::runs::runs;
use super::wrapping::Wrapping;
use super::{MoveList, files, notes};
use crate::grid::Direction;
use crate::sokoban::lurd::is_move_line;
use crate::text::Lines;

/// The names that the solutions of a level file may have, in its folder or archive.
pub fn file_names(file: &Path) -> impl Iterator<Item = String> + use<> {
    let stem = files::stem(file);
    let has_none = (file.extension()).is_some_and(|it| it.eq_ignore_ascii_case("sol"));
    let extensions = ["sol", "SOL"].into_iter().filter(move |_| !has_none);
    extensions.map(move |extension| format!("{stem}.{extension}"))
}

/// The file that has the solutions of the level file at this path, if there is one.
pub fn solutions_beside(path: &Path) -> Option<PathBuf> {
    let mut paths = file_names(path).map(|name| path.with_file_name(name));
    paths.find(|path| path.is_file())
}

/// The move lists for each of so many levels. A single level takes them all, and several take one
/// each.
pub fn in_file(text: &str, levels: usize) -> Result<Vec<Vec<MoveList>>, String> {
    let lists = move_lists(text);
    let lines = Lines::new(text, 1).filter(|line| is_move_line(line.text));
    match lists.len() {
        0 => Err("it has no moves, such as `ullDR`".into()),
        _ if levels == 1 => Ok(vec![lists]),
        count if count == levels => Ok(lists.into_iter().map(|list| vec![list]).collect()),
        _ if lines.clone().count() == levels => Ok(lines
            .map(|it| vec![MoveList::new(it.text, false)])
            .collect()),
        count => Err(format!(
            "its move lists and the levels differ in number: {count} against {levels}"
        )),
    }
}

/// The moves in a text that has no board, as they are copied with their heading or their wrapping.
/// There are none if a line looks like mistyped moves, since only a part would be played.
pub fn in_paste(text: &str) -> Option<String> {
    let bare = Wrapping::take_off(text);
    let text = bare.as_ref().map_or(text, |(bare, _)| bare);
    let lines = notes::visible(Lines::new(text, 1)).map(|line| line.text);
    let written = lines.filter(|line| !line.is_empty());
    let mut words = written.clone().filter(|line| !is_move_line(line));
    if runs(text).next().is_some() || words.clone().any(is_mistyped) {
        None
    } else if words.clone().next().is_none() {
        Some(Vec::from_iter(written).join("\n")).filter(|moves| !moves.is_empty())
    } else if words.any(|line| is_heading(line) || key(line).is_some()) {
        Some(move_lists(text).into_iter().next()?.text)
    } else {
        None
    }
}

/// Whether three quarters of a line that is no list of moves are the letters of moves.
fn is_mistyped(line: &str) -> bool {
    let moves = line.chars().filter_map(Direction::from_letter).count();
    key(line).is_none() && 4 * moves >= 3 * line.trim().len()
}

fn move_lists(text: &str) -> Vec<MoveList> {
    let (mut said, lines) = (Annotations::default(), notes::visible(Lines::new(text, 1)));
    said.read(lines, NotePlace::Below, &mut Macros::default());
    said.move_lists
}

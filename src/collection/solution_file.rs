//! `NAME.sol`, which holds the moves for the levels of `NAME.sok` beside it.

use super::annotations::{Annotations, Side};
use super::macros::Macros;
use super::{AnyLevel, Entry, MoveList, notes};
use crate::fling;
use crate::sokoban::lurd;
use crate::text::Lines;

/// The names that the solutions of a level file may have, in its folder or archive.
pub fn names(stem: &str) -> [String; 2] {
    ["sol", "SOL"].map(|extension| format!("{stem}.{extension}"))
}

/// The move lists for each entry. A single level takes them all, and several take one each.
pub fn read(text: &str, entries: &[Entry]) -> Result<Vec<Vec<MoveList>>, String> {
    let unaided = |text: &str| MoveList::new(text, false);
    if let [only] = entries
        && let Ok(AnyLevel::Fling(_)) = only.level()
        && let Ok(flings @ [_, ..]) = fling::notation::parse(text).as_deref()
    {
        return Ok(vec![vec![unaided(&fling::notation::write(flings))]]);
    }
    let mut said = Annotations::default();
    said.read(
        notes::visible(Lines::new(text, 1)),
        Side::Below,
        &mut Macros::default(),
    );
    let lines = Lines::new(text, 1).filter(|line| lurd::is_move_line(line.text));
    match (said.move_lists.len(), entries.len()) {
        (0, _) => Err("it has no moves, such as `ullDR`".into()),
        (_, 1) => Ok(vec![said.move_lists]),
        (lists, levels) if lists == levels => {
            Ok(said.move_lists.into_iter().map(|list| vec![list]).collect())
        }
        (_, levels) if lines.clone().count() == levels => {
            Ok(lines.map(|line| vec![unaided(line.text)]).collect())
        }
        (lists, levels) => Err(format!(
            "its move lists and the levels differ in number: {lists} against {levels}"
        )),
    }
}

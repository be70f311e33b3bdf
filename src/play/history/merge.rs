//! Joining two timelines of one level, as two windows or two computers leave them.
//!
//! No moves are lost: a line goes only if one side deleted it and the other left it alone, or if
//! another line makes all its moves.

use std::sync::Arc;

use super::timeline::Timeline;
use super::tree::{LineTree, PlayLine};

/// Joins the names of a line that the two sides have named differently.
const BETWEEN_NAMES: &str = " / ";

impl<Move: Copy + Ord> Timeline<Move> {
    /// This timeline, with the change that turned `base` into `new`. The player's place is the one
    /// in `new`, unless that side brings only finished lines to a game that is under way.
    pub fn merged(&self, base: &Self, new: &Self) -> Self {
        if self == base {
            return new.clone();
        }
        if !base.is_begun() && !new.is_under_way() && self.is_under_way() {
            return new.merged(base, self);
        }
        let (mut merged, mut others) = (new.clone(), self.tree.clone());
        for old in base.tree.lines() {
            let is_unchanged = |it: &PlayLine<_>| it.moves == old.moves && it.name == old.name;
            match (successor(&merged.tree, old), successor(&others, old)) {
                (Some(own), Some(other)) => merged.join(old, &own, &other, &mut others),
                (None, Some(other)) if is_unchanged(&other) => others.remove(other.number),
                (Some(own), None) if own == *old && new.current().line != Some(own.number) => {
                    merged.tree.remove(own.number);
                }
                _ => {}
            }
        }
        merged.drop_stray_attempts();
        for other in others.lines() {
            merged.adopt(other, other.visited > self.last_win);
        }
        merged
    }

    /// Joins what the two sides have made of one line. If they have taken it different ways, the
    /// other side's stays among `others`.
    fn join(
        &mut self,
        old: &PlayLine<Move>,
        own: &PlayLine<Move>,
        other: &PlayLine<Move>,
        others: &mut LineTree<Move>,
    ) {
        if other == old {
            return others.remove(other.number);
        }
        let name = match own.name == old.name {
            true => &other.name,
            false => &own.name,
        };
        let is_longer =
            other.moves.starts_with(&own.moves) && self.tree.find(&other.moves).is_none();
        let mut joined = PlayLine {
            number: own.number,
            name: name.clone(),
            visited: own.visited,
            ..(if is_longer { other } else { own }).clone()
        };
        if joined.moves.starts_with(&other.moves) {
            // A hint lowers the count, so a side that has left it alone has no say.
            joined.own = match (own.own == old.own, other.own == old.own) {
                (true, _) => other.own,
                (false, true) => own.own,
                (false, false) => own.own.max(other.own),
            };
            joined.take_verdicts(own);
            joined.take_verdicts(other);
            others.remove(other.number);
        } else if let Some(other) = others.get_mut(other.number) {
            other.name.clone_from(name);
        }
        self.tree.remove(own.number);
        self.tree.add(joined);
    }

    /// Takes in a line that only the other side has played, unless a line here makes its moves.
    fn adopt(&mut self, other: &PlayLine<Move>, is_under_way: bool) {
        let mut line = other.clone();
        if let Some(same) = self.tree.find(&line.moves) {
            let (number, name) = (same.number, joined_names(&same.name, &line.name));
            self.tree.get_mut(number).expect("it was found").name = name;
        } else if line.name.is_none()
            && (self.tree.through(&line.moves).iter()).any(|it| it.own >= line.own)
        {
            return;
        }
        // Each side has counted its visits apart.
        line.visited = match is_under_way {
            true => line.visited.max(self.last_win + 1),
            false => line.visited.min(self.last_win),
        };
        self.tree.add(line);
    }
}

/// What has become of a line: the same moves, or more of them under the same number.
fn successor<Move: Copy + Ord>(
    tree: &LineTree<Move>,
    old: &PlayLine<Move>,
) -> Option<Arc<PlayLine<Move>>> {
    let grown = || (tree.through(&old.moves).iter()).find(|it| it.number == old.number);
    tree.find(&old.moves).or_else(grown).cloned()
}

fn joined_names(own: &Option<String>, other: &Option<String>) -> Option<String> {
    let Some((own, other)) = own.as_ref().zip(other.as_ref()) else {
        return own.clone().or_else(|| other.clone());
    };
    let is_new = |&name: &&str| !own.split(BETWEEN_NAMES).any(|it| it == name);
    let new = other.split(BETWEEN_NAMES).filter(is_new);
    Some(Vec::from_iter([own.as_str()].into_iter().chain(new)).join(BETWEEN_NAMES))
}

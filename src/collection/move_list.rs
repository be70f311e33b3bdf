//! One list of moves in a file, and what its heading says of it.

use super::keys::{KEY_ENDS, Keyword, content, is_markup};
use super::notes;
use crate::fling;

const ASSISTED: &str = "(assisted)";
const WATCHED: &str = "(watched)";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MoveList {
    pub text: String,
    /// Headed as made with the solver's help.
    pub assisted: bool,
    /// Headed as a solution that the player only watched. It is also `assisted`.
    pub watched: bool,
    /// The name of a line of play.
    pub name: Option<String>,
    /// Its heading without the marks of help, if that says more than `Solution` or `Snapshot`.
    pub heading: Option<String>,
    /// The text below it.
    pub notes: String,
}

/// How a move list stands in a text file.
#[derive(Clone, Copy, Debug)]
pub struct ListStart {
    pub line: usize,
    /// Whether its heading calls it an unfinished game.
    pub is_snapshot: bool,
}

impl MoveList {
    pub fn new(text: impl Into<String>, assisted: bool) -> Self {
        Self {
            text: text.into(),
            assisted,
            ..Self::default()
        }
    }

    pub(super) fn headed(heading: &str, moves: &str) -> Self {
        let has = |mark| heading.to_ascii_lowercase().contains(mark);
        let words = unmarked(heading);
        Self {
            watched: has(WATCHED),
            name: Self::name_in(heading),
            heading: notes::words(&words).filter(|it| Keyword::named(it) != Some(Keyword::Moves)),
            ..Self::new(moves.trim_start(), has(ASSISTED) || has(WATCHED))
        }
    }

    /// The name in a heading such as `Snapshot "Left"`, `Snapshot - Left` or `Solution "Left"`.
    pub(super) fn name_in(heading: &str) -> Option<String> {
        let heading = unmarked(heading);
        let (word, rest) = heading.split_once(' ')?;
        let rest = rest.trim_matches([' ', '-', ':']);
        let quoted = rest.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
        let name = quoted.or(rest.contains(char::is_alphabetic).then_some(rest))?;
        let is = |kind| word.trim_end_matches(':').eq_ignore_ascii_case(kind);
        notes::words(name).filter(|_| is("snapshot") || is("solution") && quoted.is_some())
    }

    /// Adds the next line of a list that wraps. A line break parts flings, as a comma does.
    pub(super) fn continue_with(&mut self, line: &str) {
        if fling::notation::parse(line).is_ok() {
            self.text.push(',');
        }
        self.text += line.trim_start();
    }

    /// What its heading says of help, after a space.
    pub(super) fn mark(&self) -> String {
        match (self.watched, self.assisted) {
            (true, _) => format!(" {ASSISTED} {WATCHED}"),
            (false, true) => format!(" {ASSISTED}"),
            (false, false) => String::new(),
        }
    }
}

fn unmarked(heading: &str) -> String {
    let is_edge = |symbol| KEY_ENDS.contains(&symbol) || (is_markup(symbol) && symbol != '"');
    let parts = content(heading).split(ASSISTED);
    let parts = parts.flat_map(|part| part.split(WATCHED)).map(str::trim);
    let words = Vec::from_iter(parts.filter(|part| !part.is_empty())).join(" ");
    words.trim_matches(is_edge).to_owned()
}

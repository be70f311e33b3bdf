//! A game as version 1 saved it: one list of moves and restarts. Each attempt becomes a line.

use serde::{Deserialize, Serialize};

use super::steps;
use crate::collection::Notation;
use crate::play::{AttemptState, LineTree, PlayLine, Timeline};

const RESTART: &str = "restart";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedEvents {
    /// With `|` between undo steps and `,` within one: `r|u,l,l|restart|d`.
    events: String,
    /// How many of the events have happened. The rest can be redone.
    done: usize,
    assisted: bool,
    /// How many events at the start had help, though the attempt under way has had none.
    assisted_before: Option<usize>,
}

impl SavedEvents {
    pub fn has_moves(&self) -> bool {
        !self.events.is_empty()
    }

    pub fn read<P: Notation>(&self, level: &P) -> Option<Timeline<P::Move>> {
        let mut timeline = Timeline::before(LineTree::default());
        timeline.attempts.clear();
        // The index of the attempt's first event.
        let mut first = 0;
        for (index, events) in self.events.split(RESTART).enumerate() {
            let assisted = self.assisted || self.assisted_before.is_some_and(|end| first < end);
            let text = format!("|{}", events.trim_matches('|'));
            let steps = steps(text.trim_end_matches('|'));
            let steps = steps.map(|(word, continues)| Some((P::read_move(word)?, continues)));
            let (moves, continues): (Vec<_>, _) = steps.collect::<Option<_>>()?;
            level.replay(&mut level.start(), &moves).ok()?;
            let length = moves.len();
            let line = PlayLine {
                continues,
                visited: index + 1,
                ..PlayLine::new(moves, !assisted)
            };
            timeline.attempts.push(AttemptState {
                line: (length > 0).then(|| timeline.tree.add(line)),
                restarted_at: length,
                assisted,
            });
            if first <= self.done {
                (timeline.attempt, timeline.done) = (index, self.done - first);
            }
            first += length + 1;
        }
        timeline.attempts.last_mut()?.restarted_at = 0;
        // An undo may have left no trace, so a game that is under way gets no credit for having none.
        timeline.retraced = self.has_moves();
        Some(timeline)
    }
}

//! A game in progress as it is saved: its whole timeline in one string.

use serde::{Deserialize, Serialize};

use crate::collection::Notation;
use crate::play::{Game, Help, History, Timeline, TimelineEvent};

const RESTART: &str = "restart";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SavedGame {
    /// Moves and restarts, with `|` between undo steps and `,` within one: `r|u,l,l|restart|d`.
    events: String,
    /// How many of the events have happened. The rest can be redone.
    done: usize,
    assisted: bool,
    /// How many events at the start had help, though the attempt under way has had none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    assisted_before: Option<usize>,
}

impl SavedGame {
    pub fn new<G: Game + Notation>(history: &History<G>) -> Self {
        let timeline = history.timeline();
        let mut events = String::with_capacity(2 * timeline.events.len());
        for &event in &timeline.events {
            if !events.is_empty() {
                events.push(if matches!(event, TimelineEvent::Continue(_)) {
                    ','
                } else {
                    '|'
                });
            }
            match event {
                TimelineEvent::Move(action) | TimelineEvent::Continue(action) => {
                    G::write_move(action, &mut events)
                }
                TimelineEvent::Restart => events.push_str(RESTART),
            }
        }
        Self {
            events,
            done: timeline.done,
            assisted: history.is_assisted(),
            assisted_before: match timeline.help {
                Help::Before(events) => Some(events),
                Help::None | Help::Given => None,
            },
        }
    }

    /// `None` if it is not a game of this level.
    pub fn resume<G: Game + Notation>(&self, level: &G) -> Option<History<G>> {
        let mut events = Vec::new();
        for step in self.events.split_terminator('|') {
            for (index, word) in step.split(',').enumerate() {
                let action = || G::read_moves(word).ok()?.first().copied();
                events.push(match index {
                    _ if word == RESTART => TimelineEvent::Restart,
                    0 => TimelineEvent::Move(action()?),
                    _ => TimelineEvent::Continue(action()?),
                });
            }
        }
        let done = self.done;
        let help = match self.assisted {
            true => Help::Given,
            false => self.assisted_before.map_or(Help::None, Help::Before),
        };
        History::resume(level.clone(), Timeline { events, done, help })
    }
}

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

/// The moves from the start of a level up to a restart, or to the end of what can be redone.
#[derive(Clone, Debug)]
pub struct Attempt {
    events: String,
    assisted: bool,
}

impl Attempt {
    fn moves(&self) -> impl Iterator<Item = &str> {
        self.events.split(['|', ','])
    }

    /// Whether the other makes the same moves, and perhaps more.
    pub fn is_start_of(&self, other: &Self) -> bool {
        let mut others = other.moves();
        self.moves().all(|action| others.next() == Some(action))
    }

    pub fn is_same(&self, other: &Self) -> bool {
        self.moves().eq(other.moves())
    }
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

    pub fn attempts(&self) -> Vec<Attempt> {
        let (mut attempts, mut start) = (Vec::new(), 0);
        for events in self.events.split(RESTART) {
            let attempt = Attempt {
                events: events.trim_matches('|').to_owned(),
                assisted: self.assisted || self.assisted_before.is_some_and(|end| start < end),
            };
            if !attempt.events.is_empty() {
                start += attempt.moves().count();
                attempts.push(attempt);
            }
            start += 1;
        }
        attempts
    }

    /// The game with these attempts before it, each ended by a restart that can be undone. With no
    /// game, the last of them is the one under way.
    pub fn after(game: Option<&Self>, earlier: &[Attempt]) -> Option<Self> {
        // Help is marked from the start of a timeline, so the attempts that had some go first.
        let mut earlier = Vec::from_iter(earlier);
        earlier.sort_by_key(|attempt| !attempt.assisted);
        let mut game = game.cloned().or_else(|| {
            earlier.pop().map(|last| Self {
                events: last.events.clone(),
                done: last.moves().count(),
                assisted: last.assisted,
                assisted_before: None,
            })
        })?;
        for attempt in earlier.into_iter().rev() {
            let added = attempt.moves().count() + 1;
            let events = format!("{}|{RESTART}|{}", attempt.events, game.events);
            game.events = events.trim_end_matches('|').to_owned();
            game.done += added;
            let is_marked = attempt.assisted && !game.assisted;
            let marked = game.assisted_before.or(is_marked.then_some(0));
            game.assisted_before = marked.map(|events| events + added);
        }
        Some(game)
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

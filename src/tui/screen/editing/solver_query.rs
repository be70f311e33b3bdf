//! Asking the solver about a level: first whether it can be won, and then in how few pushes.

use crate::search::{Aim, GaveUp, Outcome};
use crate::text::count;
use crate::tui::background_search::BackgroundSearch;
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::keymap::{Action, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;

enum SolverAnswer<Move> {
    Unknown,
    Unsolvable,
    Solved {
        moves: Vec<Move>,
        pushes: usize,
        fewest: bool,
    },
}

/// Dropping it cancels the search.
pub struct SolverQuery<G: Playable> {
    level: G,
    verdict: SolverAnswer<G::Move>,
    search: BackgroundSearch<Outcome<G::Move>>,
    is_out_of_memory: bool,
}

fn search<G: Playable>(
    level: &G,
    aim: Aim,
    context: &Context,
) -> BackgroundSearch<Outcome<G::Move>> {
    let mut search = level.search(&level.start(), aim);
    let is_unfinished = |outcome: &_| match outcome {
        Outcome::Solved(solution) => !solution.optimal,
        Outcome::Unsolvable => false,
        Outcome::Unknown(why) => *why != GaveUp::OutOfMemory,
    };
    BackgroundSearch::start(move |budget| search.run(budget), is_unfinished, context)
}

impl<G: Playable> SolverQuery<G> {
    pub fn start(level: G, context: &Context) -> Self {
        Self {
            verdict: SolverAnswer::Unknown,
            search: search(&level, Aim::Quick, context),
            is_out_of_memory: false,
            level,
        }
    }

    pub fn solution(&self) -> Option<&[G::Move]> {
        match &self.verdict {
            SolverAnswer::Solved { moves, .. } => Some(moves),
            _ => None,
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.search.is_running()
    }

    pub fn can_think_longer(&self) -> bool {
        self.search.can_think_longer()
    }

    pub fn think_longer(&mut self, context: &Context) {
        self.search.think_longer(context);
    }

    /// Ends the search, and keeps what it has found.
    pub fn stop(&self) {
        self.search.hurry();
    }

    pub fn update(&mut self, context: &Context) {
        match self.search.take_answer() {
            None => {}
            Some(Outcome::Unknown(why)) => self.is_out_of_memory = why == GaveUp::OutOfMemory,
            Some(Outcome::Unsolvable) => self.verdict = SolverAnswer::Unsolvable,
            // Like every solution, it is replayed before anyone sees it.
            Some(Outcome::Solved(solution)) => {
                let Some(played) = self.level.winning_part(&solution.moves) else {
                    return;
                };
                if !solution.optimal && self.solution().is_none() {
                    self.search = search(&self.level, Aim::FewestPushes, context);
                }
                self.verdict = SolverAnswer::Solved {
                    moves: solution.moves,
                    pushes: G::pushes(&played),
                    fewest: solution.optimal,
                };
            }
        }
    }

    pub fn note(&self, keymap: &Keymap) -> Note {
        let (ink, mut text) = match self.verdict {
            SolverAnswer::Unknown if self.is_thinking() => (Ink::Hint, String::new()),
            SolverAnswer::Unknown => (Ink::Accent, "No answer yet. ".to_owned()),
            SolverAnswer::Unsolvable => {
                (Ink::Danger, "It cannot be won: that is proved.".to_owned())
            }
            SolverAnswer::Solved { .. } if !G::SOLUTIONS_VARY => {
                (Ink::Good, "It can be won. ".to_owned())
            }
            SolverAnswer::Solved { pushes, fewest, .. } => {
                let pushes = count(pushes, G::PUSH_NOUNS);
                let proof = if fewest {
                    "and no fewer"
                } else {
                    "or perhaps fewer"
                };
                (Ink::Good, format!("It can be won in {pushes}, {proof}. "))
            }
        };
        let key = |action| keymap.label(action);
        text += &match self.search.progress() {
            Some(progress) => progress,
            _ if self.is_out_of_memory => "The solver ran out of memory.".to_owned(),
            _ if self.can_think_longer() => {
                format!("Press {} to think longer.", key(Action::ThinkLonger))
            }
            _ if self.solution().is_some() => format!("Press {} to see how.", key(Action::Replay)),
            _ => String::new(),
        };
        Note::new(ink, text)
    }
}

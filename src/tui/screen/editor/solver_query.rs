//! Asking the solver about a level: first whether it can be won, and then in how few pushes.

use std::thread;
use std::time::Instant;

use crate::search::{Aim, GaveUp, Outcome, Search};
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Keymap};
use crate::tui::theme::Ink;
use crate::tui::widget::{Note, count};

/// Each request to think longer gets this many times the last one's time.
const PATIENCE_GROWTH: f64 = 3.0;

/// A search, and what its last run found.
type Run<Move> = (Boxed<Move>, Outcome<Move>);
type Boxed<Move> = Box<dyn Search<Move>>;

enum Verdict<Move> {
    Nothing,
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
    finding: Verdict<G::Move>,
    job: Option<Job<Run<G::Move>>>,
    /// A search that gave up, and why. One that ran out of time can go on.
    unfinished: Option<(Boxed<G::Move>, GaveUp)>,
    seconds: f64,
}

impl<G: Playable> SolverQuery<G> {
    pub fn start(level: G, context: &Context) -> Self {
        let mut query = Self {
            finding: Verdict::Nothing,
            job: None,
            unfinished: None,
            seconds: context.settings.hint_seconds,
            level,
        };
        query.begin(Aim::Quick, context);
        query
    }

    fn begin(&mut self, aim: Aim, context: &Context) {
        self.run(self.level.search(&self.level.start(), aim), context);
    }

    fn run(&mut self, mut search: Boxed<G::Move>, context: &Context) {
        self.job = Some(context.spawn(self.seconds, move |budget| {
            let outcome = search.run(budget);
            (search, outcome)
        }));
    }

    pub fn solution(&self) -> Option<&[G::Move]> {
        match &self.finding {
            Verdict::Solved { moves, .. } => Some(moves),
            _ => None,
        }
    }

    pub fn is_thinking(&self) -> bool {
        self.job.is_some()
    }

    pub fn can_think_longer(&self) -> bool {
        matches!(self.unfinished, Some((_, why)) if why != GaveUp::OutOfMemory)
    }

    pub fn think_longer(&mut self, context: &Context) {
        if self.can_think_longer()
            && let Some((search, _)) = self.unfinished.take()
        {
            self.seconds *= PATIENCE_GROWTH;
            self.run(search, context);
        }
    }

    /// Ends the search, and keeps what it has found.
    pub fn stop(&self) {
        self.job.iter().for_each(Job::hurry);
    }

    pub fn update(&mut self, context: &mut Context) {
        let (search, outcome) = match Job::finish(&mut self.job) {
            None => return,
            Some(Ok(run)) => run,
            Some(Err(crash)) => return context.notices.warn(crash.to_string()),
        };
        let is_first = self.solution().is_none();
        match outcome {
            Outcome::Unknown(why) => return self.unfinished = Some((search, why)),
            Outcome::Unsolvable => self.finding = Verdict::Unsolvable,
            // Like every solution, it is replayed before anyone sees it.
            Outcome::Solved(solution) => {
                if let Some(played) = self.level.winning_part(&solution.moves) {
                    let fewest = solution.optimal || !G::SOLUTIONS_VARY;
                    self.finding = Verdict::Solved {
                        moves: solution.moves,
                        pushes: G::pushes(&played),
                        fewest,
                    };
                    match (fewest, is_first) {
                        (true, _) => {}
                        (false, true) => self.begin(Aim::FewestPushes, context),
                        // The proof was cut short, and this is the best that it had.
                        (false, false) => {
                            return self.unfinished = Some((search, GaveUp::OutOfTime));
                        }
                    }
                }
            }
        }
        free(search);
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.job.as_ref().map(Job::next_frame)
    }

    pub fn note(&self, keymap: &Keymap) -> Note {
        let (ink, mut text) = match self.finding {
            Verdict::Nothing if self.is_thinking() => (Ink::Hint, String::new()),
            Verdict::Nothing => (Ink::Accent, "No answer yet. ".to_owned()),
            Verdict::Unsolvable => (Ink::Danger, "It cannot be won: that is proved.".to_owned()),
            Verdict::Solved { pushes, fewest, .. } => {
                let pushes = count(pushes, G::PUSH_NOUNS);
                let proof = match (G::SOLUTIONS_VARY, fewest) {
                    (false, _) => "",
                    (true, true) => ", and no fewer",
                    (true, false) => ", or perhaps fewer",
                };
                (Ink::Good, format!("It can be won in {pushes}{proof}. "))
            }
        };
        let key = |action| keymap.label(action);
        text += &match (&self.job, &self.unfinished) {
            (Some(job), _) => job.progress("Thinking"),
            (_, Some((_, GaveUp::OutOfMemory))) => "The solver ran out of memory.".to_owned(),
            (_, Some(_)) => format!("Press {} to think longer.", key(Action::ThinkLonger)),
            _ if self.solution().is_some() => format!("Press {} to see how.", key(Action::Replay)),
            _ => String::new(),
        };
        Note::new(ink, text)
    }
}

impl<G: Playable> Drop for SolverQuery<G> {
    fn drop(&mut self) {
        if let Some((search, _)) = self.unfinished.take() {
            free(search);
        }
    }
}

/// Freeing a large search takes long enough to be felt.
fn free<Move: 'static>(search: Boxed<Move>) {
    thread::spawn(move || drop(search));
}

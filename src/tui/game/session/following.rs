//! Carrying out the coach's advice: one hint, or the whole solution.

use std::time::{Duration, Instant};

use super::Session;
use crate::play::Hint;
use crate::play::achievement::ChangeCause;
use crate::tui::context::Context;
use crate::tui::game::Playable;

/// The rest between two trips of a solution that is playing itself.
const BEAT: Duration = Duration::from_millis(250);

/// What is to be done with the coach's advice without another key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Following {
    No,
    /// Enter came before the answer did.
    Once,
    /// The whole solution, with the next trip no sooner than this.
    Throughout(Instant),
    Paused,
}

impl<G: Playable> Session<G> {
    /// Carries out the hint, if the player has asked for that and its time has come.
    pub(super) fn follow(&mut self, context: &Context) {
        let throughout = match self.following {
            Following::Once => false,
            Following::Throughout(at) if at <= Instant::now() && !self.is_moving() => true,
            _ => return,
        };
        if !self.coach_view.is_active() {
            self.coach_view.ask_for_move(&self.view.history, context);
            self.hint_arrived();
        }
        let Some(hint) = self.coach_view.hint() else {
            return;
        };
        self.following = Following::No;
        if let Hint::Solvable(advice) = hint {
            let trip = advice.next().to_vec();
            let cause = if throughout {
                ChangeCause::Solution
            } else {
                ChangeCause::Move
            };
            self.refusal = self.play(&trip, cause, context).err();
            if throughout && !self.history().is_won() {
                self.following = Following::Throughout(self.view.rests_at() + BEAT);
            }
        } else if let Some(keep) = hint.rewind().filter(|_| !throughout) {
            self.travel(|history| history.rewind(keep.moves));
        }
    }
}

//! Asking the coach, and carrying out its advice: one hint, or the whole solution.

use std::time::{Duration, Instant};

use super::{Controls, Following};
use crate::play::{Hint, PlayCommand, Side};
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::game::hand::Hand;

/// The rest between two trips of a solution that is playing itself.
const REST: Duration = Duration::from_millis(250);

impl<G: Playable> Controls<G> {
    pub(super) fn ask(&mut self, side: &Side<G>, context: &Context) {
        self.coach_view.ask(side.history(), context);
        self.hint_arrived(side);
    }

    /// Gives the fullest hint at once.
    pub fn show_next_move(&mut self, side: &Side<G>, context: &Context) {
        self.coach_view.ask_for_move(side.history(), context);
        self.ask(side, context);
    }

    fn hint_arrived(&mut self, side: &Side<G>) {
        let Some(hint) = self.coach_view.hint() else {
            return;
        };
        if let Some(piece) = self.coach_view.shown_piece() {
            self.hand.release(side.history(), Some(piece));
        }
        self.send(PlayCommand::SeeHint(Box::new(hint.clone())));
    }

    pub fn update(&mut self, side: &Side<G>, context: &Context) {
        if self.coach_view.update(side.history(), context) {
            self.hint_arrived(side);
            // An early Enter stands for "play it". It must not wipe out bad news unread.
            if !matches!(self.coach_view.hint(), Some(Hint::Solvable(_))) {
                self.following = Following::No;
            }
        }
        self.follow(side, context);
    }

    /// Carries out the hint, if the player has asked for that and its time has come.
    pub(super) fn follow(&mut self, side: &Side<G>, context: &Context) {
        let is_watching = match self.following {
            Following::Once => false,
            Following::Throughout(at) if at <= Instant::now() && !self.is_moving() => true,
            _ => return,
        };
        if !self.has_hint() {
            self.coach_view.ask_for_move(side.history(), context);
            self.hint_arrived(side);
        }
        let command = match self.coach_view.hint() {
            None => return,
            Some(Hint::Solvable(advice)) if is_watching => {
                return self.send(PlayCommand::Watch(advice.next().to_vec()));
            }
            Some(Hint::Solvable(advice)) => Some(PlayCommand::Play(advice.next().to_vec())),
            Some(_) if is_watching => None,
            Some(hint) => hint.rewind().map(|keep| PlayCommand::GoTo(keep.moves)),
        };
        self.following = Following::No;
        self.queue.extend(command);
    }

    /// Sets the time of the next trip, after one of a solution that is playing itself.
    pub(super) fn rest_between_trips(&mut self, side: &Side<G>) {
        if let Following::Throughout(_) = self.following {
            self.following = match side.history().is_won() {
                true => Following::No,
                false => Following::Throughout(self.view.rests_at() + REST),
            };
        }
    }
}

//! A loss on the screen: the board just after the move that lost, with its reason marked. It has a
//! history of its own, so playing out an attempt changes nothing in the game.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::marks::{self, Marks};
use super::{BoardView, Playable};
use crate::explanation::{Cause, Explanation};
use crate::grid::{Orientation, Square};
use crate::play::{Coach, History, Loss};
use crate::tui::board::{Mark, Tone};
use crate::tui::context::Context;
use crate::tui::widget::Hud;
use crate::wording;

/// An attempt is there to be followed, so it runs slower than play.
const ATTEMPT_SPEED: f32 = 0.35;

pub struct LossView<G: Playable> {
    loss: Loss<G::Move>,
    history: History<G>,
    view: BoardView<G>,
    /// The pieces that have no part in the loss or the attempt.
    bystanders: Vec<Square>,
    /// The plain trouble that the attempt ends in, if any.
    stuck: Option<Explanation>,
}

impl<G: Playable> LossView<G> {
    /// `moves` lead from the start to the loss, or beyond it.
    pub fn new(coach: &Coach<G>, moves: &[G::Move], loss: Loss<G::Move>) -> Self {
        let history = History::after(coach.level(), &moves[..loss.lost.moves]);
        let Explanation { pieces, cause, .. } = &loss.explanation;
        let dims = G::MOVES_ARE_STEPS && !matches!(cause, Cause::Search | Cause::NoWayBack);
        let bystanders = G::pieces(history.position())
            .filter(|it| dims && !pieces.contains(it))
            .collect();
        let mut end = history.position().clone();
        _ = coach.level().replay(&mut end, &loss.attempt.moves);
        Self {
            stuck: coach.warning(&end),
            view: BoardView::new(coach.level()),
            history,
            bystanders,
            loss,
        }
    }

    pub fn has_attempt(&self) -> bool {
        !self.loss.attempt.moves.is_empty()
    }

    pub fn is_playing_out(&self) -> bool {
        self.view.has_ghosts
    }

    /// Plays the attempt from its start, or goes back to the loss if it is on show.
    pub fn toggle_attempt(&mut self, context: &Context) {
        self.view.settle();
        self.history.rewind(self.loss.lost.moves);
        self.view.has_ghosts = !self.view.has_ghosts && self.has_attempt();
        if self.view.has_ghosts {
            _ = self.history.play_all(&self.loss.attempt.moves);
            if context.settings.animations {
                self.view
                    .animate(&self.history, self.loss.lost.moves, ATTEMPT_SPEED);
            }
        }
    }

    /// What to say of the attempt, while it is on show.
    pub fn attempt_note(&self) -> Option<String> {
        self.is_playing_out().then(|| match self.view.is_moving() {
            true => "Playing it out with ghosts. Your game is not changed.".into(),
            false => wording::attempt_end(self.loss.attempt.fewest_left, self.stuck.as_ref()),
        })
    }

    pub fn update(&mut self) {
        self.view.update();
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.view.wake_at()
    }

    fn marks(&self) -> Marks {
        let Loss {
            explanation,
            losing_push,
            ..
        } = &self.loss;
        let mut marks = match &self.loss.needed {
            Some(clue) => marks::clue(&clue.fact),
            None => marks::trouble(explanation),
        };
        let mut dimmed = self.bystanders.clone();
        if self.is_playing_out() {
            marks.retain(|it| it.1.lasts());
            let stuck = self.stuck.iter().flat_map(|stuck| &stuck.pieces);
            marks.splice(0..0, stuck.map(|&at| (at, Mark::Piece(Tone::Loss))));
            let standing = Vec::from_iter(G::pieces(self.history.position()));
            dimmed.retain(|at| standing.contains(at));
        } else if let Some(push) = losing_push.as_ref().filter(|_| self.loss.is_exact()) {
            marks.extend(marks::just_made(push));
        }
        dimmed
            .into_iter()
            .map(|at| (at, Mark::Dim))
            .chain(marks)
            .collect()
    }

    pub fn draw(
        &mut self,
        hud: Hud,
        orientation: Orientation,
        area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) {
        self.view.orient(orientation);
        let marks = self.marks();
        let pointer = marks
            .iter()
            .rfind(|it| matches!(it.1, Mark::Piece(Tone::Loss) | Mark::Cross))
            .map(|it| it.0);
        self.view
            .draw(&self.history, hud, (marks, pointer), area, buffer, context);
    }
}

//! A loss on the screen: the board at the move that lost, with its reason marked.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Playable;
use super::ghost_play::{GhostPlay, MarkedBoard};
use super::marks::{self, Marks};
use crate::explanation::{Cause, Explanation};
use crate::grid::{Orientation, Square};
use crate::play::{Coach, Loss};
use crate::tui::board::{Mark, Tone};
use crate::tui::context::Context;
use crate::tui::widget::Hud;
use crate::wording;

pub struct LossView<G: Playable> {
    loss: Loss<G::Move>,
    board: GhostPlay<G>,
    /// The pieces that have no part in the loss or the attempt.
    bystanders: Vec<Square>,
}

impl<G: Playable> LossView<G> {
    /// `moves` lead from the start to the loss, or beyond it.
    pub fn new(coach: &Coach<G>, moves: &[G::Move], loss: Loss<G::Move>) -> Self {
        let start = loss.lost.moves - usize::from(loss.is_shown_before());
        let played_out = [&moves[start..loss.lost.moves], &loss.attempt.moves].concat();
        let board = GhostPlay::new(coach.level(), &moves[..start], &played_out);
        let Explanation { pieces, cause, .. } = &loss.explanation;
        let dims = G::IS_MAZE && !matches!(cause, Cause::Search | Cause::NoWayBack);
        let bystanders = G::pieces(board.position())
            .filter(|it| dims && !pieces.contains(it) && loss.starred() != Some(*it))
            .collect();
        Self {
            board,
            bystanders,
            loss,
        }
    }

    pub fn has_attempt(&self) -> bool {
        self.board.has_moves()
    }

    pub fn is_playing_out(&self) -> bool {
        self.board.is_playing_out()
    }

    /// Plays the attempt from its start, or goes back to the loss if it is on show.
    pub fn toggle_attempt(&mut self, context: &Context) {
        self.board.toggle(context);
    }

    /// What the losing move's marks mean, unless the reason has said so, or there are none.
    pub fn legend(&self) -> Option<String> {
        let is_move = |it: &(Square, Mark)| matches!(it.1, Mark::Arrow(_, Tone::Loss));
        let is_due = !self.loss.is_shown_before() && self.marks().iter().any(is_move);
        is_due.then(|| format!("The arrow shows your {}.", G::PUSH_NOUNS[0]))
    }

    /// What to say of the attempt, while it is on show.
    pub fn attempt_note(&self) -> Option<String> {
        let fewest_left = self.loss.attempt.fewest_left;
        self.board.note(wording::attempt_end(
            fewest_left,
            self.loss.dead_end.as_ref(),
        ))
    }

    fn marks(&self) -> Marks {
        let standing = Vec::from_iter(G::pieces(self.board.position()));
        let (mut marks, mut dimmed) = (marks::loss(&self.loss, &standing), self.bystanders.clone());
        if self.is_playing_out() {
            marks.retain(|it| it.1.lasts());
            let stuck = self.loss.dead_end.iter().flat_map(|stuck| &stuck.pieces);
            marks.splice(0..0, stuck.map(|&at| (at, Mark::Piece(Tone::Loss))));
            dimmed.retain(|at| standing.contains(at));
        }
        let dimmed = dimmed.into_iter().map(|at| (at, Mark::Dim));
        dimmed.chain(marks).collect()
    }

    pub fn draw(
        &mut self,
        hud: Hud,
        orientation: Orientation,
        area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) {
        let (board, marks) = self.marked_board();
        board.draw(hud, marks, orientation, area, buffer, context);
    }

    pub(super) fn marked_board(&mut self) -> MarkedBoard<'_, G> {
        let marks = self.marks();
        let is_at_fault =
            |it: &&(Square, Mark)| matches!(it.1, Mark::Piece(Tone::Loss) | Mark::Cross);
        let pointer = marks.iter().rfind(is_at_fault).map(|it| it.0);
        (&mut self.board, (marks, pointer))
    }
}

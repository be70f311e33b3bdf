//! A board on which moves can be played out on ghosts. It has a history of its own, so that changes
//! nothing in the game.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::marks::Marks;
use super::{BoardView, Playable};
use crate::grid::{Orientation, Square};
use crate::play::History;
use crate::tui::context::Context;
use crate::tui::widget::Hud;

/// The moves are there to be followed, so they run slower than play.
const SPEED: f32 = 0.35;

/// A board with its marks, and the square that they point at.
pub type MarkedBoard<'a, G> = (&'a mut GhostPlay<G>, (Marks, Option<Square>));

pub struct GhostPlay<G: Playable> {
    history: History<G>,
    view: BoardView<G>,
    /// How many moves lead to the board that the ghosts start from.
    start: usize,
    moves: Vec<G::Move>,
}

impl<G: Playable> GhostPlay<G> {
    /// It shows the board after `lead_in`, until `moves` are played out from there.
    pub fn new(level: &G, lead_in: &[G::Move], moves: &[G::Move]) -> Self {
        Self {
            history: History::after(level, lead_in),
            view: BoardView::new(level),
            start: lead_in.len(),
            moves: moves.to_vec(),
        }
    }

    pub fn position(&self) -> &G::Position {
        self.history.position()
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    pub fn is_playing_out(&self) -> bool {
        self.view.has_ghosts
    }

    /// Plays the moves from the first, or takes them back if they are on show.
    pub fn toggle(&mut self, context: &Context) {
        self.view.settle();
        self.history.rewind(self.start);
        self.view.has_ghosts = !self.view.has_ghosts && self.has_moves();
        if self.view.has_ghosts {
            _ = self.history.play_all(&self.moves);
            if context.settings.animations {
                self.view.animate(&self.history, self.start, SPEED);
            }
        }
    }

    /// What to say while the moves are on show, given what to say once they are over.
    pub fn note(&self, ending: String) -> Option<String> {
        self.is_playing_out().then(|| match self.view.is_moving() {
            true => "Playing it out with ghosts. Your game is not changed.".into(),
            false => ending,
        })
    }

    pub fn draw(
        &mut self,
        hud: Hud,
        marks: (Marks, Option<Square>),
        orientation: Orientation,
        area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) {
        self.view.orient(orientation);
        self.view
            .draw(&self.history, hud, marks, area, buffer, context);
    }
}

//! What the controls show: the marks on the board, and what there is to say.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Controls, Following, Tool};
use crate::explanation::Explanation;
use crate::grid::Square;
use crate::play::Side;
use crate::tui::board::{Mark, Tone};
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::game::hand::Hand;
use crate::tui::game::marks::{self, Marks};
use crate::tui::keymap::Action;
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note, capitalized};
use crate::wording;

impl<G: Playable> Controls<G> {
    /// Draws the board, with what the controls have to say ahead of the hud's own notes.
    pub fn draw(
        &mut self,
        side: &Side<G>,
        mut hud: Hud,
        area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) {
        if let Following::Throughout(next_trip) = self.following
            && !self.coach_view.is_thinking()
        {
            context.alarm.set(next_trip);
        }
        let history = side.history();
        match &mut self.tool {
            Some(Tool::Lines(list)) => return list.draw(&hud.path, side, area, buffer, context),
            Some(Tool::Jump(jump)) => {
                (hud.notes, hud.banner) = (vec![jump.note(history)], None);
                return self
                    .view
                    .draw(history, hud, Default::default(), area, buffer, context);
            }
            None => {}
        }
        hud.notes.splice(0..0, self.notes(side, context));
        if let Some((board, marks)) = self.coach_view.own_board() {
            return board.draw(hud, marks, self.view.orientation(), area, buffer, context);
        }
        let (shaded, coach) = (&mut self.view.dead_squares, side.coach());
        if !context.settings.dead_squares {
            *shaded = None;
        } else if shaded.is_none() {
            *shaded = coach.level().dead_squares(coach.inspector());
        }
        let marks = self.marks(side, context);
        self.view.draw(history, hud, marks, area, buffer, context);
    }

    fn shown_warning<'a>(&self, side: &'a Side<G>, context: &Context) -> Option<&'a Explanation> {
        let is_shown = context.settings.warnings && !self.coach_view.is_active();
        is_shown.then(|| side.warning())?
    }

    /// The marks, and the square that they point at.
    fn marks(&self, side: &Side<G>, context: &Context) -> (Marks, Option<Square>) {
        let history = side.history();
        let mut marks = self.coach_view.marks(history);
        let mut pointer = self.coach_view.hint().and(marks.first()).map(|it| it.0);
        marks.extend(&self.screen_marks);
        marks.extend(
            self.shown_warning(side, context)
                .map_or_else(Vec::new, marks::trouble),
        );
        if !history.is_won() && !self.is_solving() {
            for (at, mark) in self.hand.marks(history) {
                let is_cursor = mark == Mark::Cursor;
                if is_cursor || mark == Mark::Piece(Tone::Hand) {
                    pointer = Some(at);
                }
                if !(is_cursor && marks.contains(&(at, Mark::Piece(Tone::Hint)))) {
                    marks.push((at, mark));
                }
            }
        }
        (marks, pointer)
    }

    fn notes(&self, side: &Side<G>, context: &Context) -> Vec<Note> {
        let (history, keymap) = (side.history(), &context.keymap);
        let solving = match self.following {
            Following::Throughout(_) => Some("Playing the solution. Move to take over."),
            Following::Paused => Some("Paused. Move to take over."),
            Following::No | Following::Once => None,
        };
        let advise = |trouble: &Explanation| {
            let [undo, hint] = [Action::Undo, Action::Hint].map(|it| keymap.label(it));
            let (reason, push) = (wording::reason(trouble), G::PUSH_NOUNS[0]);
            if history.played().is_empty() {
                return format!("This level cannot be solved at all: {reason}.");
            }
            format!(
                "This can no longer be won: {reason}. Press {undo} to undo, or {hint} to find the losing {push}."
            )
        };
        let warning = self
            .shown_warning(side, context)
            .filter(|_| !self.is_moving());
        let notes = [
            (self.refusal.as_deref()).map(|why| Note::new(Ink::Accent, capitalized(why) + ".")),
            self.coach_view
                .note(history, self.view.orientation(), keymap),
            solving.map(|text| Note::new(Ink::Hint, text)),
            self.hand.legend().map(|text| Note::new(Ink::Wall, text)),
            warning.map(|it| Note::new(Ink::Danger, advise(it))),
        ];
        notes.into_iter().flatten().collect()
    }
}

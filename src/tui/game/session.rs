//! A level in play, on the screen. It passes the player's commands to the level, what must be saved
//! to the store, and what happened back to the controls.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::controls::Controls;
use super::marks::Marks;
use super::{BoardView, Playable};
use crate::collection::{Entry, LevelId, MoveList, Notation};
use crate::play::{
    Change, Game, History, LevelInPlay, PlayCommand, PlayMode, Response, Side, Situation,
};
use crate::sokoban::reverse::Reverse;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::keymap::{Action, Command};
use crate::tui::widget::{Hud, TextField};

pub struct Session<G: Playable> {
    level: LevelInPlay<G>,
    id: LevelId,
    forward: Controls<G>,
    /// They last while the reverse side is being played.
    reverse: Option<Controls<Reverse>>,
}

/// Runs the same code on the controls and the side that are being played, whichever those are.
/// The first argument is `&` or `&mut`.
macro_rules! on_side {
    (($($borrow:tt)+) $session:expr, |$controls:ident, $side:pat_param| $body:expr) => {
        match ($($borrow)+ $session.reverse, $session.level.reverse()) {
            (Some($controls), Some($side)) => $body,
            _ => {
                let ($controls, $side) = ($($borrow)+ $session.forward, $session.level.forward());
                $body
            }
        }
    };
}

impl<G: Playable> Session<G> {
    /// The entry's level, as the player left it.
    pub fn open(level: &G, entry: &Entry, mode: PlayMode, context: &Context) -> Self {
        let view = BoardView::as_saved(level, context);
        Self::of(context.progress.open_level(level, entry, mode), view)
    }

    /// A level that is in no collection.
    pub fn new(history: History<G>, mode: PlayMode, context: &Context) -> Self {
        let view = BoardView::new(history.level());
        let situation = context.progress.situation(history.level().id());
        Self::of(LevelInPlay::new(history, mode, &situation), view)
    }

    fn of(level: LevelInPlay<G>, view: BoardView<G>) -> Self {
        Self {
            id: level.history().level().id(),
            forward: Controls::new(level.forward(), view),
            reverse: None,

            level,
        }
    }

    pub fn id(&self) -> LevelId {
        self.id
    }

    pub fn level(&self) -> &LevelInPlay<G> {
        &self.level
    }

    /// The forward history.
    pub fn history(&self) -> &History<G> {
        self.level.history()
    }

    /// Whether the picture is still catching up with the history.
    pub fn is_moving(&self) -> bool {
        on_side!((&) self, |controls, _| controls.is_moving())
    }

    /// Whether a hint is on show or on its way.
    pub fn has_hint(&self) -> bool {
        on_side!((&) self, |controls, _| controls.has_hint())
    }

    /// Whether there is something for Esc to cancel.
    pub fn is_busy(&self) -> bool {
        on_side!((&) self, |controls, _| controls.is_busy())
    }

    pub fn field(&mut self) -> Option<&mut TextField> {
        on_side!((&mut) self, |controls, _| controls.field())
    }

    /// Whether it is worth offering to turn the board, which it is only before the first move.
    pub fn is_worth_turning(&mut self) -> bool {
        on_side!((&mut) self, |controls, side| side.history().played().is_empty() && controls.view().is_worth_turning())
    }

    pub fn guide(&self) -> &'static str {
        on_side!((&) self, |controls, _| controls.guide())
    }

    pub fn commands(&self) -> Vec<Command> {
        on_side!((&) self, |controls, side| controls.commands(side))
    }

    pub fn tool_commands(&self) -> Vec<Command> {
        on_side!((&) self, |controls, _| controls.tool_commands())
    }

    /// Those of the tool that is open, which take the place of all others.
    pub fn open_tool_commands(&self) -> Option<Vec<Command>> {
        on_side!((&) self, |controls, side| controls.open_tool_commands(side))
    }

    /// The moves that are on the board, unless there are none.
    pub fn move_list(&self) -> Option<MoveList> {
        fn of<G: Game + Notation>(history: &History<G>) -> Option<MoveList> {
            let played = Some(history.played()).filter(|it| !it.is_empty())?;
            Some(MoveList::new(G::write_moves(played), history.is_assisted()))
        }
        on_side!((&) self, |_controls, side| of(side.history()))
    }

    pub fn draw(&mut self, hud: Hud, area: Rect, buffer: &mut Buffer, context: &Context) {
        on_side!((&mut) self, |controls, side| controls.draw(side, hud, area, buffer, context));
    }

    /// Marks the forward board, in place of what was last marked in this way.
    pub fn mark(&mut self, marks: Marks) {
        self.forward.screen_marks = marks;
    }

    pub fn act(&mut self, action: Action, context: &mut Context) {
        on_side!((&mut) self, |controls, side| controls.act(action, side, context));
        self.resume(context);
        self.carry_out(context);
    }

    pub fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) {
        on_side!((&mut) self, |controls, side| controls.mouse(mouse, side, context));
        self.resume(context);
        self.carry_out(context);
    }

    /// Returns whether the text was used, as moves are.
    pub fn paste(&mut self, text: &str, context: &Context) -> bool {
        let is_used = on_side!((&mut) self, |controls, _| controls.paste(text));
        self.carry_out(context);
        is_used
    }

    pub fn update(&mut self, context: &Context) {
        on_side!((&mut) self, |controls, side| controls.update(side, context));
        self.carry_out(context);
    }

    /// Gives the fullest hint at once.
    pub fn show_next_move(&mut self, context: &Context) {
        self.forward.show_next_move(self.level.forward(), context);
        self.carry_out(context);
    }

    /// Carries out a command on the forward side.
    pub fn run(&mut self, command: PlayCommand<G>, context: &Context) {
        self.forward.interrupt();
        self.forward.send(command);
        self.carry_out(context);
    }

    /// Goes into reverse mode, or comes out of it.
    pub fn turn(&mut self, context: &Context) {
        self.change_side(LevelInPlay::turn, context);
    }

    /// Joins the lines that meet.
    pub fn join(&mut self, context: &Context) {
        self.change_side(LevelInPlay::join, context);
    }

    fn change_side(
        &mut self,
        ask: fn(&mut LevelInPlay<G>, &Situation) -> Response,
        context: &Context,
    ) {
        let change = self.ask(ask, context);
        self.forward.interrupt();
        self.forward.reset(self.level.forward());
        self.forward.show(change, self.level.forward(), context);
        let controls = |side: &Side<_>| Controls::new(side, BoardView::new(side.history().level()));
        self.reverse = self.level.played_reverse().map(controls);
        self.orient_as_saved(context);
    }

    /// Takes up a turn of the board that was made on another screen.
    pub fn orient_as_saved(&mut self, context: &Context) {
        on_side!((&mut) self, |controls, _| controls.view().orient_as_saved(context));
    }

    /// The player is here. The clock runs unless the list of lines is covering the board.
    pub fn resume(&mut self, context: &Context) {
        match self.forward.is_listing_lines() {
            true => self.pause(context),
            false => self.level.resume(Instant::now()),
        }
    }

    pub fn pause(&mut self, context: &Context) {
        let to_save = self.level.pause(Instant::now());
        context.progress.save_level(self.id, &self.level, to_save);
    }

    fn carry_out(&mut self, context: &Context) {
        while let Some(command) = self.forward.next_command() {
            let change = self.ask(|level, situation| level.run(command, situation), context);
            self.forward.show(change, self.level.forward(), context);
        }
        while let Some(command) = self.reverse.as_mut().and_then(Controls::next_command) {
            let change = self.ask(
                |level, situation| level.run_reverse(command, situation),
                context,
            );
            if let (Some(controls), Some(side)) = (&mut self.reverse, self.level.reverse()) {
                controls.show(change, side, context);
            }
        }
    }

    fn ask(
        &mut self,
        ask: impl FnOnce(&mut LevelInPlay<G>, &Situation) -> Response,
        context: &Context,
    ) -> Change {
        let Response { change, to_save } =
            ask(&mut self.level, &context.progress.situation(self.id));
        context.progress.save_level(self.id, &self.level, to_save);
        change
    }
}

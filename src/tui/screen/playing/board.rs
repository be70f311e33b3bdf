//! What forward play and reverse mode share: a session, with the tools for its lines and its view,
//! and moves going in and out as text.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::lines::LinesScreen;
use super::save_form::save_form;
use crate::collection::{Entry, MoveList};
use crate::play::History;
use crate::tui::context::Context;
use crate::tui::game::{BoardView, Handback, JumpPrompt, Playable, Session, view_keys};
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note};

/// A copy of a game for another screen to change, and the way to give it back.
pub type Loan<G> = (History<G>, Handback<G>);

pub struct PlayBoard<G: Playable> {
    pub session: Session<G>,
    jump: Option<JumpPrompt>,
    handback: Handback<G>,
}

impl<G: Playable> PlayBoard<G> {
    pub fn open(level: &G, entry: &Entry, context: &Context) -> Self {
        let history = context.progress.game_with_snapshots(level, entry);
        let mut session = Session::on(BoardView::as_saved(history, context));
        session.is_lesson = entry.lesson.is_some();
        Self {
            session,
            jump: None,
            handback: Handback::new(),
        }
    }

    pub fn history(&self) -> &History<G> {
        self.session.history()
    }

    pub fn lend(&self) -> Loan<G> {
        (self.history().clone(), self.handback.clone())
    }

    /// Takes up whatever another screen has done to the game or to its view.
    pub fn take_back(&mut self, context: &Context) {
        self.session.view().orient_as_saved(context);
        self.session.take_back(&self.handback, context);
    }

    /// The board's commands, between the screen's most and least important.
    pub fn commands(&self, first: Vec<Command>, later: Vec<Command>) -> Vec<Command> {
        if self.is_typing() {
            return JumpPrompt::commands();
        }
        let mut commands = [first, self.session.commands()].concat();
        commands.extend([
            Command::extra([Action::Lines], "lines of play"),
            Command::extra([Action::Solve], "play the solution"),
        ]);
        commands.extend(
            G::MOVES_ARE_STEPS.then(|| Command::extra([Action::DeadSquares], "shade dead squares")),
        );
        commands.extend(later);
        commands.push(JumpPrompt::command::<G>());
        commands.extend(view_keys::commands());
        commands.extend([
            Command::extra([Action::CopyLevel, Action::CopyMoves], "copy level, moves"),
            Command::extra([Action::Save], "save both to a file"),
        ]);
        commands
    }

    pub fn is_typing(&self) -> bool {
        self.jump.is_some()
    }

    pub fn intercept(&mut self, key: Key) -> bool {
        self.jump.as_mut().is_some_and(|jump| jump.edit(key))
    }

    pub fn act(&mut self, action: Action, cursor: &LevelCursor, context: &mut Context) -> Flow {
        if let Some(jump) = self.jump.take() {
            if let Some(moves) = jump.answer(action, self.history(), context) {
                self.session.travel(|history| history.go_to(moves));
            }
            return Flow::Stay;
        }
        let history = self.session.history();
        match action {
            Action::Lines => {
                let (history, handback) = self.lend();
                return LinesScreen::open(
                    &cursor.title(),
                    history,
                    self.session.coach(),
                    handback,
                    context,
                );
            }
            Action::Jump if history.line().is_none() => {
                context.notices.refuse("There are no moves to jump to yet.")
            }
            Action::Jump => self.jump = Some(JumpPrompt::default()),
            Action::Save => {
                return Flow::Push(Route::Form(save_form(
                    &self.entry_with_moves(cursor.entry()),
                    G::GAME,
                )));
            }
            Action::CopyLevel => context.copy(
                cursor.entry().with_solutions(Vec::new()).to_string(),
                "level",
            ),
            Action::CopyMoves if history.played().is_empty() => {
                context.notices.refuse("There are no moves to copy yet.");
            }
            Action::CopyMoves => context.copy(G::write_moves(history.played()), "moves"),
            Action::DeadSquares => {
                context.settings.dead_squares ^= true;
                context.save_setting("dead_squares");
            }
            _ if view_keys::act(action, self.session.view(), context) => {}
            _ => self.session.act(action, context),
        }
        Flow::Stay
    }

    /// The level, with the moves so far as its only move list.
    fn entry_with_moves(&self, entry: &Entry) -> Entry {
        let history = self.history();
        let moves = MoveList::new(G::write_moves(history.played()), history.is_assisted());
        entry.with_solutions(Vec::from_iter(
            (!history.played().is_empty()).then_some(moves),
        ))
    }

    /// Makes pasted moves, or opens whatever else was pasted.
    pub fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        self.jump = None;
        match G::read_moves(&text) {
            Ok(moves) if !moves.is_empty() => {
                if let Err(refusal) = self.paste_moves(&moves, context) {
                    context.notices.refuse(refusal);
                }
                Flow::Stay
            }
            _ => Flow::Push(Route::Pasted(text)),
        }
    }

    /// From the start if they win from there, and otherwise from here.
    fn paste_moves(&mut self, moves: &[G::Move], context: &Context) -> Result<(), String> {
        let (level, here) = (self.history().level(), self.history().position());
        let replay = |from: &G::Position| level.replay(&mut from.clone(), moves);
        let (is_won, start) = (self.history().is_won(), level.start());
        let from_start = level.winning_part(moves).is_some()
            || replay(&start).is_ok() && (is_won || replay(here).is_err());
        if is_won && !from_start {
            return Err("The pasted moves do not fit this level.".into());
        }
        if let Err(illegal) = replay(if from_start { &start } else { here }) {
            let (number, why) = (illegal.number, illegal.refusal);
            return Err(format!(
                "Pasted move {number} is illegal: {why}. None was made."
            ));
        }
        if from_start {
            self.session.travel(History::restart);
        }
        self.session.play_given(moves, context);
        Ok(())
    }

    pub fn draw(&mut self, mut hud: Hud, area: Rect, buffer: &mut Buffer, context: &Context) {
        if let Some(jump) = &self.jump {
            let note = jump.note(self.history());
            let hud = Hud {
                notes: vec![note],
                banner: None,
                ..hud
            };
            return self
                .session
                .view()
                .draw(hud, Default::default(), area, buffer, context);
        }
        if self.history().played().is_empty() && self.session.view().is_worth_turning() {
            let key = context.keymap.label(Action::FitView);
            hud.notes.push(Note::new(
                Ink::Wall,
                format!("Turned, this board would be larger. Press {key}."),
            ));
        }
        self.session.draw(hud, area, buffer, context);
    }
}

//! Playing one level of a collection.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::claim::ClaimQuestion;
use super::next_level::NextLevel;
use super::save_form::save_form;
use super::status::{self, Figures};
use super::win::Victory;
use crate::collection::{AnyLevel, Notation};
use crate::grid::Direction;
use crate::play::{PlayCommand, PlayMode};
use crate::sokoban::reverse::Reverse;
use crate::store::Bookmark;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::game::Session;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::{GameRoute, Route, Routed};
use crate::tui::screen::shared::level_cursor::{LevelCursor, is_untitled};
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note, TextField};

pub struct LevelScreen<G: Routed> {
    cursor: LevelCursor,
    session: Session<G>,
    next_level: NextLevel,
    /// These two are about the position at this revision of the level.
    revision: Option<usize>,
    victory: Option<Victory<G>>,
    claim: Option<ClaimQuestion>,
    /// Whether the coach of the side in play has been given the known solutions.
    is_coach_told: bool,
    /// As they were when the board was last at rest.
    figures: Figures,
    /// Whether the editor has put another board in this one's place.
    is_replaced: bool,
}

impl<G: Routed> LevelScreen<G> {
    pub fn new(level: &G, cursor: LevelCursor, context: &Context) -> Self {
        let mode = PlayMode::of(&cursor.collection, cursor.index());
        Self {
            session: Session::open(level, cursor.entry(), mode, context),
            next_level: NextLevel::new(&cursor, context),
            revision: None,
            victory: None,
            claim: None,
            is_coach_told: false,
            figures: Vec::new(),
            is_replaced: false,

            cursor,
        }
    }

    pub fn take_over(&mut self, solution: Vec<G::Move>, moves: usize, context: &Context) {
        self.session
            .run(PlayCommand::TakeOver { solution, moves }, context);
    }

    fn title(&self) -> String {
        let (entry, index) = (self.cursor.entry(), self.cursor.index());
        match (index + 1, self.cursor.collection.entries.len()) {
            (_, 1) => self.cursor.title(),
            (number, levels) if is_untitled(entry, index) => format!("Level {number} of {levels}"),
            (number, levels) => format!("{number}/{levels}  {}", entry.title),
        }
    }

    /// Whether the two sides meet, and Enter is free to join them.
    fn offers_join(&self) -> bool {
        self.session.level().meeting().is_some() && !self.session.is_busy()
    }

    /// Reviews the win on the board, or else the record.
    fn review(&self, context: &mut Context) -> Flow {
        let history = self.session.history();
        let known = context
            .progress
            .solution_to_review(history.level(), self.cursor.entry());
        let (moves, lines) = match known {
            _ if history.is_won() => (history.moves(), history.lines_tried()),
            Some(record) => (record, Vec::new()),
            None => {
                context.notices.refuse("There is no win to review yet.");
                return Flow::Stay;
            }
        };
        Flow::Push(G::route(GameRoute::Review {
            title: self.cursor.title(),
            coach: self.session.level().forward().coach().clone(),
            moves,
            lines,
        }))
    }

    /// The commands that only the forward side has.
    fn forward_commands(&self) -> Vec<Command> {
        let reverse = self.session.level().reverse();
        let mut commands =
            Vec::from_iter(reverse.map(|_| Command::extra([Action::Reverse], "reverse mode")));
        commands.extend([
            Command::extra([Action::Replay], "replay"),
            Command::extra([Action::Review], "review"),
            Command::extra([Action::Notes], "the level's notes"),
            Command::extra([Action::Open], "open a file"),
            Command::extra([Action::Edit], "edit this level"),
        ]);
        if !self.cursor.entry().move_lists.is_empty() {
            commands.push(Command::extra(
                [Action::Import],
                "import the file's solutions",
            ));
        }
        commands
    }

    /// `None` if the action is one for the board.
    fn act_beside_board(&mut self, action: Action, context: &mut Context) -> Option<Flow> {
        if let Some(claim) = &mut self.claim {
            match action {
                Action::Go(way) => claim.is_own = way == Direction::Down,
                Action::Confirm if claim.is_own => {
                    self.session.run(PlayCommand::ClaimPaste, context)
                }
                _ => self.claim = None,
            }
            if matches!(action, Action::Go(_) | Action::Confirm) {
                return Some(Flow::Stay);
            }
        }
        let (cursor, history) = (&self.cursor, self.session.history());
        if self
            .victory
            .as_mut()
            .is_some_and(|it| it.act(action, history, context))
        {
            return Some(Flow::Stay);
        }
        if let Some(flow) = self
            .next_level
            .act(action, cursor, self.victory.as_ref(), context)
        {
            return Some(flow);
        }
        let route = match action {
            Action::Review => return Some(self.review(context)),
            Action::Replay => G::route(GameRoute::Replay {
                cursor: cursor.clone(),
                level: history.level().clone(),
                latest: self
                    .victory
                    .as_ref()
                    .map(Victory::solutions)
                    .unwrap_or_default(),
            }),
            Action::Notes | Action::Edit | Action::Open | Action::Import => {
                Route::about_level(action, cursor)?
            }
            Action::Save => {
                let entry = cursor
                    .entry()
                    .with_solutions(Vec::from_iter(self.session.move_list()));
                Route::Form(save_form(&entry, G::GAME))
            }
            _ => return None,
        };
        Some(Flow::Push(route))
    }

    /// Why pasted text was not used, if it is moves for the other side.
    fn refusal_of_paste(&self, text: &str, context: &Context) -> Option<String> {
        let level = self.session.level();
        match Reverse::read_moves(text) {
            Ok(_) if level.reverse().is_some() && !level.is_reversed() => {
                let key = context.keymap.label(Action::Reverse);
                Some(format!(
                    "These moves are for reverse mode. Press {key}, and paste them there."
                ))
            }
            Err(why) if level.is_reversed() && G::read_moves(text).is_ok() => {
                Some(format!("Nothing was pasted: {why}."))
            }
            _ => None,
        }
    }
}

impl<G: Routed> Screen for LevelScreen<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (entry, level, keymap) = (self.cursor.entry(), self.session.level(), &context.keymap);
        let (title, is_moving) = (self.title(), self.session.is_moving());
        let standing = context.progress.standing(self.session.id());
        if context.settings.clock {
            context.alarm.set(level.next_tick(Instant::now()));
        }
        // A new record must not show before the moves that set it have.
        if !is_moving || self.victory.is_none() {
            self.figures = status::figures(level, &standing, entry, context);
        }
        let mut hud = Hud {
            path: vec![&self.cursor.collection.title, &title],
            aside: status::aside(level, &standing, entry.par),
            figures: self.figures.clone(),
            ..Hud::default()
        };
        if level.is_reversed() {
            (hud.path, hud.figures) = (vec![&title, "Reverse mode"], Vec::new());
        }
        match (&self.victory, self.claim) {
            (_, Some(claim)) => hud.notes = vec![claim.note()],
            (Some(victory), _) if !is_moving => {
                hud.banner = Some(victory.banner());
                hud.notes = victory.notes(entry.par, keymap);
            }
            _ => hud.notes = status::notes(&self.session, entry, keymap),
        }
        if self.session.is_worth_turning() {
            let key = keymap.label(Action::FitView);
            let offer = format!("Turned, this board would be larger. Press {key}.");
            hud.notes.push(Note::new(Ink::Wall, offer));
        }
        self.session.draw(hud, area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        if let Some(commands) = self.session.open_tool_commands() {
            return commands;
        }
        let is_reversed = self.session.level().is_reversed();
        let mut commands = self
            .claim
            .map_or_else(Vec::new, |_| ClaimQuestion::commands());
        if !is_reversed {
            commands.extend(
                self.next_level
                    .commands(&self.cursor, self.victory.as_ref()),
            );
        }
        commands.extend(self.victory.iter().flat_map(Victory::commands));
        commands.extend(
            self.offers_join()
                .then(|| Command::main([Action::Confirm], "join")),
        );
        commands.extend(self.session.commands());
        commands.extend(match is_reversed {
            true => vec![
                Command::main([Action::Reverse], "play forwards"),
                Command::extra([Action::Back], "play forwards"),
            ],
            false => self.forward_commands(),
        });
        commands.extend(self.session.tool_commands());
        commands.extend([
            Command::extra([Action::CopyLevel, Action::CopyMoves], "copy level, moves"),
            Command::extra([Action::Save], "save both to a file"),
        ]);
        commands
    }

    fn guide(&self) -> &'static str {
        self.session.guide()
    }

    fn field(&mut self) -> Option<&mut TextField> {
        self.session.field()
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        if matches!(action, Action::Hint | Action::Solve | Action::Review) && !self.is_coach_told {
            self.is_coach_told = true;
            let level = self.session.history().level();
            for solution in context
                .progress
                .solutions_for_coach(level, self.cursor.entry())
            {
                self.session.level().learn(solution);
            }
        }
        let leaves_reverse =
            action == Action::Back && self.session.level().is_reversed() && !self.session.is_busy();
        match action {
            _ if self.session.open_tool_commands().is_some() => self.session.act(action, context),
            Action::Confirm if self.offers_join() => {
                self.is_coach_told = false;
                self.session.join(context);
            }
            _ if action == Action::Reverse || leaves_reverse => {
                self.is_coach_told = false;
                self.session.turn(context);
            }

            Action::CopyLevel => {
                let level = self.cursor.entry().with_solutions(Vec::new());
                context.copy(level.to_string(), "level");
            }
            _ => match self.act_beside_board(action, context) {
                Some(flow) => return flow,
                None => self.session.act(action, context),
            },
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        self.session.mouse(mouse, context);
        Flow::Stay
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        if let Some(refusal) = self.refusal_of_paste(&text, context) {
            context.notices.refuse(refusal);
        } else if !self.session.paste(&text, context) {
            return Flow::Push(Route::Pasted(text));
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        if self.is_replaced {
            return Flow::Replace(Route::Level(self.cursor.clone()));
        }
        self.session.update(context);
        let (level, revision) = (self.session.level(), Some(self.session.level().revision()));
        if std::mem::replace(&mut self.revision, revision) != revision {
            self.victory = Victory::new(level, &self.cursor, context);
            let awaits_claim = level.awaits_claim(&context.progress.record(self.session.id()));
            self.claim = awaits_claim.then(ClaimQuestion::default);
        }
        if let Some(victory) = &mut self.victory {
            victory.update(context);
        }
        Flow::Stay
    }

    fn focus(&mut self, is_focused: bool, context: &mut Context) {
        match is_focused {
            true => self.session.resume(context),
            false => self.session.pause(context),
        }
    }

    fn show(&mut self, context: &mut Context) {
        if self.cursor.catch_up() {
            self.is_replaced =
                self.cursor.entry().level().map(AnyLevel::id) != Ok(self.session.id());
        }
        let bookmark = Bookmark::new(&self.cursor.collection, self.cursor.index());
        context.progress.set_bookmark(Some(bookmark));
        self.cursor.remember(&context.progress);

        self.session.orient_as_saved(context);
        self.session.resume(context);
    }

    fn hide(&mut self, context: &mut Context) {
        self.session.pause(context);
    }
}

//! Solving a Fling board from a phone: the player enters the balls, and the answer appears.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::sketch::Sketch;
use super::solver_query::SolverQuery;
use crate::collection::{Collection, LevelId};
use crate::fling::{Board, Fling, Shape};
use crate::grid::Square;
use crate::play::Game;
use crate::tui::board::{Mark, Tone, Viewport};
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::game::marks;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::{GameRoute, Route, Routed};
use crate::tui::screen::shared::PASTED;
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note};

/// The board is kept as a draft, so that quitting loses nothing.
fn draft_id() -> LevelId {
    LevelId::of_draft(None, "phone")
}

pub struct PhoneSolver {
    board: Board,
    /// The boards before each change, the latest last.
    earlier: Vec<Board>,
    cursor: Square,
    /// There is one whenever the board has enough balls.
    query: Option<SolverQuery<Board>>,
    viewport: Viewport,
}

impl PhoneSolver {
    pub fn new(context: &Context) -> Self {
        let draft = context.progress.drafts(draft_id()).pop();
        let board = draft.and_then(|text| Board::read(&text));
        let mut screen = Self {
            board: board.unwrap_or(Board::new(Shape::Tall, [])),
            earlier: Vec::new(),
            cursor: Square::default(),
            query: None,
            viewport: Viewport::default(),
        };
        screen.ask(context);
        screen
    }

    fn ask(&mut self, context: &Context) {
        let level = self.board.level().ok();
        self.query = level.map(|board| SolverQuery::start(board, context));
    }

    fn put(&mut self, board: Board, context: &Context) {
        self.board = board;
        if !board.contains(self.cursor) {
            self.cursor = Square::default();
        }
        let draft = (board.ball_count() > 0).then(|| board.to_string());
        context.progress.save_draft(draft_id(), draft);
        self.ask(context);
    }

    fn change(&mut self, board: Board, context: &Context) {
        if board != self.board {
            self.earlier.push(self.board);
            self.put(board, context);
        }
    }

    fn set_ball(&mut self, has_ball: bool, context: &Context) {
        let others = self.board.balls().filter(|&ball| ball != self.cursor);
        let balls = others.chain(has_ball.then_some(self.cursor));
        self.change(Board::new(self.board.shape(), balls), context);
    }

    fn solution(&self) -> Option<&[Fling]> {
        self.query.as_ref()?.solution()
    }

    fn note(&self, context: &Context) -> Note {
        let key = |action| context.keymap.label(action);
        let Some(query) = &self.query else {
            let select = key(Action::Select);
            let text = format!(
                "Put a ball wherever your phone has one: click its square, or press {select}."
            );
            return Note::new(Ink::Wall, text);
        };
        match query.solution() {
            Some([first, ..]) => {
                let confirm = key(Action::Confirm);
                let text = format!(
                    "It can be won. First fling the marked ball {}. {confirm} shows each fling in turn.",
                    first.direction
                );
                Note::new(Ink::Good, text)
            }
            _ if query.is_thinking() || query.can_think_longer() => query.note(&context.keymap),
            _ => Note::new(
                Ink::Accent,
                "No answer with these balls. Is one missing, or out of place?",
            ),
        }
    }
}

impl Screen for PhoneSolver {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let trip = self.solution().map(|it| self.board.trip(&self.board, it));
        let mut marks = trip.map_or_else(Vec::new, |it| marks::trip::<Board>(&it, true));
        if !marks.contains(&(self.cursor, Mark::Piece(Tone::Hint))) {
            marks.push((self.cursor, Mark::Cursor));
        }
        let hud = Hud {
            path: vec!["Fling", "Solve a board from your phone"],
            figures: Sketch::figures(&self.board),
            notes: vec![self.note(context)],

            ..Hud::default()
        };
        let scene = Sketch::scene(&self.board, self.cursor, marks);
        hud.draw(&scene, &mut self.viewport, area, buffer, &context.theme);
    }

    fn commands(&self) -> Vec<Command> {
        let answer = self
            .solution()
            .map(|_| Command::main([Action::Confirm], "step through"));
        let longer = self.query.as_ref().filter(|it| it.can_think_longer());
        let longer = longer.map(|_| Command::main([Action::ThinkLonger], "think longer"));
        let others = [
            Command::main(Action::GO, "move"),
            Command::main([Action::Select], "ball"),
            Command::main([Action::Restart], "clear"),
            Command::extra([Action::TypeBall], "ball, and move on"),
            Command::extra([Action::TypeGap], "gap, and move on"),
            Command::extra([Action::Undo], "undo"),
        ];
        answer.into_iter().chain(longer).chain(others).collect()
    }

    fn guide(&self) -> &'static str {
        "Copy the balls from your phone: click their squares, or type the board in row by row. \
         The answer appears as soon as there is one, with its first fling marked. You can also \
         paste a board."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match (action, self.solution()) {
            (Action::Confirm, Some(flings)) => {
                return Flow::Push(Board::route(GameRoute::Answer(self.board, flings.to_vec())));
            }
            (Action::Go(way), _) => self.cursor = self.board.step(self.cursor, way),
            (Action::Select, _) => self.set_ball(!self.board.has_ball(self.cursor), context),
            (Action::TypeBall | Action::TypeGap, _) => {
                self.set_ball(action == Action::TypeBall, context);
                self.cursor = self.board.after_typing(self.cursor).unwrap_or(self.cursor);
            }
            (Action::Restart, _) => {
                self.cursor = Square::default();
                self.change(Board::new(Shape::Tall, []), context);
            }
            (Action::Undo, _) => {
                if let Some(board) = self.earlier.pop() {
                    self.put(board, context);
                }
            }
            _ => self
                .query
                .iter_mut()
                .for_each(|it| it.think_longer(context)),
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        let square = self.viewport.square_at(mouse.at);
        let (MouseEventKind::Down(MouseButton::Left), Some(square)) = (mouse.kind, square) else {
            return Flow::Stay;
        };
        self.cursor = square;
        self.act(Action::Select, context)
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        let pasted = Collection::from_text(PASTED, &text).ok();
        let Some(board) = pasted.and_then(|it| Board::of(&it.entries[0])) else {
            return Flow::Push(Route::Pasted(text));
        };
        self.change(board, context);
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.query
            .iter_mut()
            .for_each(|query| query.update(context));
        Flow::Stay
    }
}

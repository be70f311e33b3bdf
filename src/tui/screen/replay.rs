//! Watching a saved solution, with pause, step and speed.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::review::ReviewScreen;
use super::{Flow, Screen};
use crate::collection::Entry;
use crate::grid::Direction;
use crate::play::{Coach, History};
use crate::tui::context::Context;
use crate::tui::game::{BoardView, Playable};
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{Gauge, Hud, Note};

const SPEEDS: [f32; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];
const USUAL_SPEED: usize = 2;
/// At the usual speed, a move takes this many times as long as in play.
const TIME_PER_MOVE: f32 = 2.0;
/// Time to take in the board before anything moves.
const LEAD_IN: Duration = Duration::from_millis(500);

/// A level's saved solutions by name: the player's records, and then those in its file.
pub fn solutions<G: Playable>(
    level: &G,
    entry: &Entry,
    context: &Context,
) -> Vec<(String, Vec<G::Move>)> {
    let record = context.progress.record(level.id());
    let own = record.wins().filter_map(|(win, assisted)| {
        let name = if assisted {
            "Your assisted record"
        } else {
            "Your record"
        };
        let moves = G::read_moves(&win.solution).ok()?;
        level.winning_part(&moves).map(|_| (name.to_owned(), moves))
    });
    let filed = entry
        .solutions(level)
        .map(|it| ("From the file".to_owned(), it));
    own.chain(filed).collect()
}

pub struct Replay<G: Playable> {
    title: String,
    solutions: Vec<(String, Vec<G::Move>)>,
    current: usize,
    view: BoardView<G>,
    speed: usize,
    /// `None` while paused.
    next_move_at: Option<Instant>,
}

impl<G: Playable> Replay<G> {
    pub fn open(
        level: &G,
        title: &str,
        named: Vec<(String, Vec<G::Move>)>,
        context: &mut Context,
    ) -> Flow {
        let mut solutions: Vec<(String, Vec<G::Move>)> = Vec::new();
        for solution in named {
            if solutions.iter().all(|known| known.1 != solution.1) {
                solutions.push(solution);
            }
        }
        if solutions.is_empty() {
            context
                .notices
                .refuse("This level has no saved solution yet.");
            return Flow::Stay;
        }
        Flow::push(Self {
            title: title.to_owned(),
            solutions,
            current: 0,
            view: BoardView::new(History::new(level.clone())),
            speed: USUAL_SPEED,
            next_move_at: Some(Instant::now() + LEAD_IN),
        })
    }

    fn moves(&self) -> &[G::Move] {
        &self.solutions[self.current].1
    }

    fn step(&mut self) -> Option<G::Played> {
        self.view.settle();
        let next = *self.moves().get(self.view.history.played().len())?;
        self.view.history.play_all(&[next]).ok()?;
        self.view.history.played().last().copied()
    }

    fn rewind(&mut self) {
        self.view.history.rewind(0);
    }
}

impl<G: Playable> Screen for Replay<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let (done, all) = (self.view.history.played().len(), self.moves().len());
        let part = done as f32 / all.max(1) as f32;
        let state = match self.next_move_at {
            Some(_) => "Playing",
            None if done == all => "Finished",
            None => "Paused",
        };
        let name = &self.solutions[self.current].0;
        let name = match self.solutions.len() {
            1 => name.clone(),
            count => format!("{name} ({} of {count})", self.current + 1),
        };
        let hud = Hud {
            path: vec![&self.title, &name],
            figures: vec![("Speed", format!("{}×", SPEEDS[self.speed]))],
            notes: vec![Note::new(Ink::Hint, format!("{state}, {done} of {all}"))],
            gauge: Some(Gauge {
                part,
                ink: Ink::Hint,
            }),
            keys: context.keymap.legend(&self.commands()),
            ..Hud::default()
        };
        self.view
            .draw(hud, Default::default(), area, buffer, &context.theme);
    }

    fn commands(&self) -> Vec<Command> {
        let toggle = if self.next_move_at.is_some() {
            "pause"
        } else {
            "play"
        };
        let mut commands = vec![
            Command::main([Action::Select], toggle),
            Command::main(Action::LEFT_RIGHT, "step"),
            Command::main([Action::Slower, Action::Faster], "speed"),
            Command::extra(Action::UP_DOWN, "faster, slower"),
            Command::extra([Action::UndoPush, Action::RedoPush], "step by a push"),
            Command::extra([Action::First, Action::Last], "to the start, the end"),
            Command::main([Action::Review], "review"),
            Command::extra([Action::CopyMoves], "copy the solution"),
        ];
        if self.solutions.len() > 1 {
            commands.push(Command::main([Action::NextPiece], "other solution"));
        }
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.view.settle();
        let playing = self.next_move_at.take();
        match action {
            Action::Select if playing.is_none() => {
                if self.view.history.is_won() {
                    self.rewind();
                }
                self.next_move_at = Some(Instant::now());
            }
            Action::Faster | Action::Go(Direction::Up) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1);
                self.next_move_at = playing;
            }
            Action::Slower | Action::Go(Direction::Down) => {
                self.speed = self.speed.saturating_sub(1);
                self.next_move_at = playing;
            }
            Action::Go(Direction::Left) => _ = self.view.history.undo(),
            Action::Go(Direction::Right) => _ = self.step(),
            Action::UndoPush => _ = self.view.history.undo_push(),
            Action::RedoPush => while self.step().is_some_and(|played| !G::is_push(played)) {},
            Action::First => self.rewind(),
            Action::Last => while self.step().is_some() {},
            Action::NextPiece => {
                self.current = (self.current + 1) % self.solutions.len();
                self.rewind();
                self.next_move_at = Some(Instant::now() + LEAD_IN);
            }
            Action::Review => {
                let level = self.view.history.level();
                let won = level.winning_part(self.moves()).unwrap_or_default();
                return ReviewScreen::open(
                    &Coach::new(level),
                    &self.title,
                    self.moves()[..won.len()].to_vec(),
                    Vec::new(),
                    context,
                );
            }
            Action::CopyMoves => {
                let played = self.view.history.level().winning_part(self.moves());
                context.copy(G::write_moves(&played.unwrap_or_default()), "solution");
            }
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.view.update();
        let speed = SPEEDS[self.speed];
        while let Some(due) = self.next_move_at.filter(|&due| due <= Instant::now()) {
            let Some(played) = self.step() else {
                self.next_move_at = None;
                break;
            };
            if context.settings.animations {
                let made = self.view.history.played().len();
                self.view.animate(made - 1, speed / TIME_PER_MOVE);
            }
            let time = G::duration(played).mul_f32(TIME_PER_MOVE / speed);
            self.next_move_at = Some(due + time).filter(|_| !self.view.history.is_won());
        }
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        self.view
            .wake_at()
            .into_iter()
            .chain(self.next_move_at)
            .min()
    }

    fn hide(&mut self, _: &mut Context) {
        self.next_move_at = None;
    }
}

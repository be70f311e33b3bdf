//! Arcade: one Fling board after another, against the clock.

use std::time::{Duration, Instant};

use crossterm::event::MouseEvent;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::endless::random_seed;
use super::{Flow, Screen};
use crate::fling::Board;
use crate::play::{Arcade, History};
use crate::tui::context::Context;
use crate::tui::game::{Playable, Session};
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Banner, Gauge, Hud, Note, card};
use crate::wording::count;

/// The clock changes colour with this many seconds left, and again with this many.
const HURRY: u64 = 30;
const ALARM: u64 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Ready,
    Playing,
    Paused,
    Over,
}

pub struct ArcadeScreen {
    run: Arcade,
    begun: bool,
    /// The run's board, or the one before it while the winning fling rolls out.
    session: Session<Board>,
    /// What the last win put on the clock.
    gained: Option<Duration>,
    is_record: bool,
}

impl ArcadeScreen {
    pub fn new(seed: u64) -> Self {
        let now = Instant::now();
        let mut run = Arcade::start(seed, now);
        run.set_paused(true, now);
        Self {
            session: Session::new(History::new(run.board())),
            run,
            begun: false,
            gained: None,
            is_record: false,
        }
    }

    fn phase(&self) -> Phase {
        match (self.begun, self.run.is_paused()) {
            _ if self.run.is_over(Instant::now()) => Phase::Over,
            (false, _) => Phase::Ready,
            (true, true) => Phase::Paused,
            (true, false) => Phase::Playing,
        }
    }

    /// Scores a win at the moment of the fling, so that watching it costs nothing.
    fn score(&mut self, context: &Context) {
        if self.session.take_change() && self.session.history().is_won() {
            self.gained = self.run.win(Instant::now());
            self.is_record |= context.progress.record_arcade_score(self.run.solved());
        }
    }

    fn deal_if_won(&mut self) {
        if self.session.history().is_won() {
            self.session = Session::new(History::new(self.run.board()));
        }
    }

    fn hud(&self, context: &Context) -> Hud<'static> {
        let left = self.run.time_left(Instant::now());
        let seconds = left.as_secs_f32().ceil() as u64;
        let ink = match seconds {
            _ if seconds <= ALARM => Ink::Danger,
            _ if seconds <= HURRY => Ink::Accent,
            _ => Ink::Good,
        };
        let part = left.div_duration_f32(Arcade::FULL_CLOCK);
        let history = self.session.history();
        let is_between_boards = history.is_won() || !history.can_undo();
        let cheer = self.gained.filter(|_| is_between_boards).map(|gained| {
            let gained = gained.as_secs_f32().round();
            Note::new(Ink::Good, format!("Cleared! +{gained} s"))
        });
        let recipe = self.run.recipe();
        Hud {
            path: vec!["Fling", "Arcade"],
            aside: format!("difficulty {}, seed {}", recipe.difficulty, recipe.seed),
            banner: Some(Banner::Clock { seconds, ink }),
            gauge: Some(Gauge { part, ink }),
            figures: vec![
                ("Score", self.run.solved().to_string()),
                ("Hints", self.run.hints_left().to_string()),
                ("Best", context.progress.arcade_high_score().to_string()),
            ],
            notes: Vec::from_iter(cheer),
            keys: context.keymap.legend(&self.commands()),
        }
    }
}

impl Screen for ArcadeScreen {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let boards = |number| count(number, ["board", "boards"]);
        let (solved, hints) = (boards(self.run.solved()), self.run.hints_left());
        let hints = count(hints, ["hint", "hints"]);
        let clock = self.run.time_left(Instant::now()).as_secs_f32().ceil();
        let (word, text) = match self.phase() {
            Phase::Playing => return self.session.draw(self.hud(context), area, buffer, context),
            Phase::Ready => (
                "ARCADE",
                format!(
                    "Clear as many boards as you can. You start with {clock} seconds and {hints}, \
                     and each board that you clear puts time back on the clock."
                ),
            ),
            Phase::Paused => (
                "PAUSED",
                format!("{solved} cleared, {clock} s and {hints} left."),
            ),
            Phase::Over => ("TIME UP", format!("You cleared {solved}.")),
        };
        let record = match context.progress.arcade_high_score() {
            0 => Note::new(Ink::Accent, "No high score yet."),
            _ if self.is_record => Note::new(Ink::Good, "★ A new high score! ★"),
            best => Note::new(Ink::Accent, format!("High score: {}", boards(best))),
        };
        let theme = &context.theme;
        widget::header(
            &["Fling", "Arcade"],
            Line::default(),
            &mut area,
            buffer,
            theme,
        );
        let notes = [Note::new(Ink::Text, format!("\n{text}\n")), record];
        let lines = card::lines(Banner::Word(word), &notes, area.width, theme);
        card::draw(lines, area, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let go = |label| Command::main([Action::Confirm], label);
        match self.phase() {
            Phase::Ready => vec![go("start"), Command::extra([Action::Select], "start")],
            Phase::Paused => vec![
                go("go on"),
                Command::extra([Action::Pause, Action::Select], "go on"),
                Command::main([Action::Back], "end the run"),
            ],
            Phase::Over => vec![go("play again")],
            Phase::Playing => {
                let mut commands = self.session.commands();
                // The next board is as good as dealt, and a key must not be lost on the last.
                if self.session.history().is_won() {
                    commands.splice(0..0, Board::commands(&Default::default()));
                }
                commands.insert(0, Command::main([Action::Pause], "pause"));
                commands.push(Command::extra([Action::Back], "pause"));
                commands
            }
        }
    }

    fn guide(&self) -> &'static str {
        Board::GUIDE
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.deal_if_won();
        let is_new_hint = action == Action::Hint && !self.session.has_hint();
        let pauses = action == Action::Pause || action == Action::Back && !self.session.is_busy();
        match self.phase() {
            Phase::Over if action == Action::Confirm => {
                *self = Self::new(random_seed());
                return self.act(action, context);
            }
            Phase::Over => {}
            Phase::Paused if action == Action::Back => return Flow::Back,
            Phase::Ready | Phase::Paused => {
                self.begun = true;
                self.run.set_paused(false, Instant::now());
            }
            Phase::Playing if pauses => self.hide(context),
            Phase::Playing if is_new_hint && !self.run.take_hint() => {
                context
                    .notices
                    .refuse("No hints are left. Clearing more boards earns another.");
            }
            Phase::Playing => self.session.act(action, context),
        }
        self.update(context)
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.phase() == Phase::Playing {
            self.deal_if_won();
            self.session.mouse(mouse, context);
        }
        self.update(context)
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.session.update(context);
        self.score(context);
        if !self.session.is_moving() {
            self.deal_if_won();
        }
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        let now = Instant::now();
        let tick = now + Duration::new(0, self.run.time_left(now).subsec_nanos());
        let times = self.session.wake_at().into_iter().chain([tick]);
        times.min().filter(|_| self.phase() == Phase::Playing)
    }

    fn hide(&mut self, _: &mut Context) {
        self.run.set_paused(true, Instant::now());
    }
}

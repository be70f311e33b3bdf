//! Arcade and Challenge: one Fling board after another, against the clock.

mod cards;

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::collection::Notation;
use crate::fling::Board;
use crate::play::mode::{Reward, TimedMode, TimedRun};
use crate::play::{History, PlayMode};
use crate::puzzle::Puzzle;
use crate::store::{Progress, SavedRun, today};
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::game::{Hand, Playable, Session};
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::shared::puzzle_job::random_seed;
use crate::tui::theme::Ink;
use crate::tui::widget::{Banner, Gauge, Hud, Note};

/// The clock changes colour with this many seconds left, and again with this many.
const HURRY: u64 = 30;
const ALARM: u64 = 10;
/// A key that was meant for the board as time ran out must not wipe the result away.
const LATE_KEYS: Duration = Duration::from_millis(700);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Phase {
    Ready,
    Playing,
    Paused,
    /// Keys count again from this time.
    Over(Instant),
}

pub struct TimedScreen {
    run: TimedRun,
    phase: Phase,
    /// The run's board, or the one before it while the winning fling rolls out.
    session: Session<Board>,
    /// What the last win earned.
    reward: Option<Reward>,
    /// The seconds on the clock when the run was last saved.
    saved_at: u64,
    /// That of the session, when the run last followed it.
    revision: usize,
}

impl TimedScreen {
    fn new(mode: TimedMode, seed: u64, context: &Context) -> Self {
        Self::at(
            TimedRun::new(mode, seed, today()),
            "",
            Phase::Ready,
            context,
        )
    }

    /// The run that was left unfinished, or else a new one.
    pub fn open(mode: TimedMode, seed: u64, context: &Context) -> Self {
        match context.progress.unfinished_run(mode) {
            Some(saved) => Self::at(saved.run, &saved.flings, Phase::Paused, context),
            None => Self::new(mode, seed, context),
        }
    }

    fn at(run: TimedRun, flings: &str, phase: Phase, context: &Context) -> Self {
        let board = run.deal();
        let is_legal = |flings: &Vec<_>| board.replay(&mut board.start(), flings).is_ok();
        let flings = Board::read_moves(flings).ok().filter(is_legal);
        Self {
            session: Session::new(
                History::after(&board, &flings.unwrap_or_default()),
                PlayMode::Practice,
                context,
            ),
            run,
            phase,
            reward: None,
            saved_at: 0,
            revision: 0,
        }
    }

    fn seconds_left(&self) -> u64 {
        self.run.time_left(Instant::now()).as_secs_f32().ceil() as u64
    }

    fn save(&mut self, progress: &Progress) {
        let history = self.session.history();
        let played = if history.is_won() {
            &[]
        } else {
            history.played()
        };
        progress.save_run(SavedRun {
            run: self.run.paused(Instant::now()),
            flings: Board::write_moves(played),
        });
        self.saved_at = self.seconds_left();
    }

    fn end(&mut self, keys_count_from: Instant, progress: &Progress) {
        self.run = self.run.paused(Instant::now());
        self.phase = Phase::Over(keys_count_from);
        progress.end_run(self.run.result());
    }

    /// Scores a win at the moment of the fling, so that watching it costs nothing.
    fn score_and_save(&mut self, progress: &Progress) {
        let revision = self.session.level().revision();
        let has_changed = std::mem::replace(&mut self.revision, revision) != revision;
        let history = self.session.history();
        if has_changed && history.is_won() {
            self.reward = self.run.win(history.played().len(), Instant::now());
            if self.reward.is_some() {
                progress.record_run(self.run.result());
            }
        }
        if self.run.is_over(Instant::now()) {
            self.end(Instant::now() + LATE_KEYS, progress);
        } else if has_changed || self.saved_at != self.seconds_left() {
            self.save(progress);
        }
    }

    fn deal_if_won(&mut self, context: &Context) {
        if self.session.history().is_won() {
            self.session = Session::new(History::new(self.run.deal()), PlayMode::Practice, context);
            self.revision = self.session.level().revision();
        }
    }

    fn cheer(&self) -> Option<Note> {
        let history = self.session.history();
        let is_between_boards = history.is_won() || !history.can_undo();
        let reward = self.reward.filter(|_| is_between_boards)?;
        let (points, seconds) = (reward.points, reward.time.as_secs());
        let text = match (self.run.rules().boards, reward.for_speed) {
            (Some(all), _) => format!("Cleared! {} to go.", all - self.run.result().boards),
            (None, 0) => format!("Cleared! +{seconds} s and {points} points."),
            (None, speed) => {
                format!("Cleared! +{seconds} s and {points} points, {speed} for speed.")
            }
        };
        Some(Note::new(Ink::Good, text))
    }

    fn hud(&self, context: &Context) -> Hud<'static> {
        let (seconds, rules, result) = (self.seconds_left(), self.run.rules(), self.run.result());
        let ink = match seconds {
            _ if seconds <= ALARM => Ink::Danger,
            _ if seconds <= HURRY => Ink::Accent,
            _ => Ink::Good,
        };
        let left = self.run.time_left(Instant::now());
        context.alarm.set_in(Duration::new(0, left.subsec_nanos()));
        let part = left.div_duration_f32(rules.clock);
        let mut figures = match rules.boards {
            Some(all) => vec![("Board", format!("{} of {all}", result.boards + 1))],
            None => vec![
                ("Score", result.points.to_string()),
                ("Boards", result.boards.to_string()),
            ],
        };
        figures.push(("Hints", self.run.hints_left().to_string()));
        let best = context.progress.best_runs();
        let to_beat = best.in_mode(result.mode).find(|it| !it.is_same_run(result));
        figures.extend(to_beat.map(|best| ("To beat", best.score())));
        Hud {
            path: vec!["Fling", rules.name],
            aside: format!("difficulty {}", self.run.recipe().difficulty),
            banner: Some(Banner::Clock { seconds, ink }),
            gauge: Some(Gauge {
                part: part.min(1.0),
                ink,
            }),
            figures,
            notes: Vec::from_iter(self.cheer()),
        }
    }

    fn play(&mut self, action: Action, context: &mut Context) {
        self.deal_if_won(context);
        let is_new_hint = action == Action::Hint && !self.session.has_hint();
        if action == Action::Pause || action == Action::Back && !self.session.is_busy() {
            self.hide(context);
        } else if is_new_hint && !self.run.take_hint() {
            context.notices.refuse(match self.run.result().mode {
                TimedMode::Arcade => "No hints are left. Clearing more boards earns another.",
                TimedMode::Challenge => "No hints are left.",
            });
        } else {
            self.session.act(action, context);
        }
    }
}

impl Screen for TimedScreen {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let card = match self.phase {
            Phase::Playing => return self.session.draw(self.hud(context), area, buffer, context),
            Phase::Ready => cards::ready(&self.run),
            Phase::Paused => cards::paused(&self.run),
            Phase::Over(_) => cards::result(&self.run, &context.progress),
        };
        cards::draw(card, self.run.result(), area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        let go = |label| Command::main([Action::Confirm], label);
        match self.phase {
            Phase::Ready => vec![go("start"), Command::extra([Action::Select], "start")],
            Phase::Paused => vec![
                go("go on"),
                Command::extra([Action::Pause, Action::Select], "go on"),
                Command::main([Action::Restart], "end the run"),
            ],
            Phase::Over(_) => vec![go("play again")],
            Phase::Playing => {
                let mut commands = self.session.commands();
                // The next board is as good as dealt, and a key must not be lost on the last.
                if self.session.history().is_won() {
                    commands.splice(0..0, <Board as Playable>::Hand::default().commands());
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
        match (self.phase, action) {
            (Phase::Over(from), _) if Instant::now() < from => {}
            (Phase::Over(_), _) => {
                *self = Self::new(self.run.result().mode, random_seed(), context);
                return self.act(action, context);
            }
            (Phase::Paused, Action::Restart) => self.end(Instant::now(), &context.progress),
            (Phase::Ready | Phase::Paused, _) => {
                self.phase = Phase::Playing;
                self.run.resume(Instant::now());
            }
            (Phase::Playing, _) => self.play(action, context),
        }
        self.update(context)
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if self.phase == Phase::Playing {
            self.deal_if_won(context);
            self.session.mouse(mouse, context);
        }
        self.update(context)
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        if self.phase == Phase::Playing {
            self.session.update(context);
            self.score_and_save(&context.progress);
            if !self.session.is_moving() {
                self.deal_if_won(context);
            }
        }
        Flow::Stay
    }

    fn focus(&mut self, is_focused: bool, context: &mut Context) {
        if !is_focused {
            self.hide(context);
        }
    }

    fn hide(&mut self, context: &mut Context) {
        if self.phase == Phase::Playing {
            (self.run, self.phase) = (self.run.paused(Instant::now()), Phase::Paused);
            self.save(&context.progress);
        }
    }
}

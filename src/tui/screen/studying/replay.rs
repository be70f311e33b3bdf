//! Watching a saved solution, with pause, step and speed; shortening it; and taking it over.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::grid::Direction;
use crate::play::{Coach, History};
use crate::sokoban::optimize::Metric;
use crate::store::SolutionSource;
use crate::tui::context::Context;
use crate::tui::game::{BoardView, JumpPrompt, Optimizer, Playable, view_keys};
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::{GameRoute, NamedSolution, Routed};
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::theme::Ink;
use crate::tui::widget::{Gauge, Hud, Note, TextField};

const SPEEDS: [f32; 8] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0];
const USUAL_SPEED: usize = 2;
/// At the usual speed, a move takes this many times as long as in play.
const TIME_PER_MOVE: f32 = 2.0;
/// Time to take in the board before anything moves.
const LEAD_IN: Duration = Duration::from_millis(500);
const SHORTENED: &str = "Shortened";

pub struct Replay<G: Playable> {
    cursor: LevelCursor,
    solutions: Vec<NamedSolution<G>>,
    current: usize,
    history: History<G>,
    view: BoardView<G>,
    speed: usize,
    /// `None` while paused.
    next_move_at: Option<Instant>,
    jump: Option<JumpPrompt>,
    optimizer: Option<Optimizer<G>>,
    /// Whether it was opened from the level's own screen, which taking over then replaces.
    is_over_level: bool,
}

fn name(source: SolutionSource) -> &'static str {
    match source {
        SolutionSource::Record => "Your record",
        SolutionSource::AssistedRecord => "Your assisted record",
        SolutionSource::File => "From the file",
    }
}

impl<G: Routed> Replay<G> {
    /// Shows the `latest` wins, and then the level's known solutions. With a `metric`, the best of
    /// them by that is shortened and not played.
    pub fn new(
        level: &G,
        cursor: LevelCursor,
        latest: Vec<NamedSolution<G>>,
        metric: Option<Metric>,

        context: &mut Context,
    ) -> Option<Self> {
        let known = context.progress.known_solutions(level, cursor.entry());
        let known = known
            .into_iter()
            .map(|(source, moves)| (name(source), moves));
        let mut solutions: Vec<NamedSolution<G>> = Vec::new();
        for solution in latest.into_iter().chain(known) {
            if solutions.iter().all(|known| known.1 != solution.1) {
                solutions.push(solution);
            }
        }
        let cost = |index: &usize| {
            let played = level.winning_part(&solutions[*index].1)?;
            Some(Optimizer::<G>::cost(&played, metric?))
        };
        let Some(first) = (0..solutions.len()).min_by_key(cost) else {
            context
                .notices
                .refuse("This level has no saved solution yet.");
            return None;
        };
        let mut replay = Self {
            cursor,
            solutions,
            current: first,
            history: History::new(level.clone()),
            view: BoardView::as_saved(level, context),
            speed: USUAL_SPEED,
            next_move_at: None,
            jump: None,
            optimizer: None,
            is_over_level: false,
        };
        replay.select(first);
        if let Some(metric) = metric {
            replay.optimize(metric, context);
        }
        Some(replay)
    }

    pub fn over_its_level(self) -> Self {
        Self {
            is_over_level: true,
            ..self
        }
    }

    fn moves(&self) -> &[G::Move] {
        &self.solutions[self.current].1
    }

    fn select(&mut self, index: usize) {
        self.current = index;
        self.view.settle();
        self.history = History::ahead_of(self.history.level(), self.moves());
        self.next_move_at = Some(Instant::now() + LEAD_IN);
    }

    fn step(&mut self) -> Option<G::Played> {
        self.view.settle();
        let history = &mut self.history;
        history.redo().then(|| history.played().last().copied())?
    }

    fn optimize(&mut self, metric: Metric, context: &Context) {
        let earlier = self.optimizer.take();
        let earlier = earlier.filter(|it| it.moves() == self.moves());
        self.optimizer = earlier.or_else(|| Optimizer::new(self.history.level(), self.moves()));
        if let Some(optimizer) = &mut self.optimizer {
            self.next_move_at = None;
            optimizer.run(metric, context);
        }
    }

    fn take_over(&self) -> Flow {
        let route = G::route(GameRoute::TakeOver {
            cursor: self.cursor.clone(),
            level: self.history.level().clone(),
            solution: self.moves().to_vec(),
            moves: self.history.played().len(),
        });
        match self.is_over_level {
            true => Flow::ReplaceBoth(route),
            false => Flow::Replace(route),
        }
    }

    fn progress_note(&self) -> Note {
        let (done, all) = (self.history.played().len(), self.moves().len());
        let state = match self.next_move_at {
            Some(_) => "Playing",
            None if done == all => "Finished",
            None => "Paused",
        };
        Note::new(Ink::Hint, format!("{state}, {done} of {all}"))
    }

    /// Carries out an action that leaves the replay playing if it was, and tells whether it is one.
    fn adjust(&mut self, action: Action, context: &mut Context) -> bool {
        match action {
            Action::Faster | Action::Go(Direction::Up) => {
                self.speed = (self.speed + 1).min(SPEEDS.len() - 1)
            }
            Action::Slower | Action::Go(Direction::Down) => {
                self.speed = self.speed.saturating_sub(1)
            }
            _ => return view_keys::act(action, &mut self.view, context),
        }
        true
    }
}

impl<G: Routed> Screen for Replay<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        context.alarm.set(self.next_move_at);
        let part = self.history.played().len() as f32 / self.moves().len().max(1) as f32;
        let name = self.solutions[self.current].0;
        let name = match self.solutions.len() {
            1 => name.to_owned(),
            count => format!("{name} ({} of {count})", self.current + 1),
        };
        let mut figures = self
            .optimizer
            .as_ref()
            .map(Optimizer::figures)
            .unwrap_or_default();
        figures.push(("Speed", format!("{}×", SPEEDS[self.speed])));
        let notes = [
            self.jump.as_ref().map(|jump| jump.note(&self.history)),
            self.optimizer.as_ref().map(|it| it.note(&context.keymap)),
            Some(self.progress_note()),
        ];
        let title = self.cursor.title();
        let hud = Hud {
            path: vec![&title, &name],
            figures,
            notes: notes.into_iter().flatten().collect(),
            gauge: Some(Gauge {
                part,
                ink: Ink::Hint,
            }),

            ..Hud::default()
        };
        let (history, marks) = (&self.history, Default::default());
        self.view.draw(history, hud, marks, area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        if self.jump.is_some() {
            return JumpPrompt::commands();
        }
        let toggle = if self.next_move_at.is_some() {
            "pause"
        } else {
            "play"
        };
        let mut commands = vec![
            Command::main([Action::Select], toggle),
            Command::main(Action::LEFT_RIGHT, "step"),
            Command::main([Action::Slower, Action::Faster], "speed"),
        ];
        if self.solutions.len() > 1 {
            commands.push(Command::main([Action::NextPiece], "other solution"));
        }
        commands.extend(Optimizer::commands(self.optimizer.as_ref()));
        commands.extend([
            Command::extra([Action::TakeOver], "take over"),
            Command::extra([Action::Review], "review"),
            Command::extra([Action::UndoPush, Action::RedoPush], "step by a push"),
            JumpPrompt::command::<G>(),
            Command::extra([Action::First, Action::Last], "to the start, the end"),
            Command::extra(Action::UP_DOWN, "speed"),
            Command::extra([Action::CopyMoves], "copy the solution"),
        ]);
        commands.extend(view_keys::commands());
        commands
    }

    fn guide(&self) -> &'static str {
        "Take over at any point to play on from there. From an unaided record of yours that is \
         still unaided play, and a shorter win is a new record. Other moves count as help."
    }

    fn field(&mut self) -> Option<&mut TextField> {
        self.jump.as_mut().map(|jump| &mut jump.field)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.view.settle();
        if self.adjust(action, context) {
            return Flow::Stay;
        }
        let (was_playing, history) = (self.next_move_at.take().is_some(), &mut self.history);
        if let Some(jump) = self.jump.take() {
            jump.answer(action, history, context)
                .map(|moves| history.go_to(moves));
            return Flow::Stay;
        }
        match action {
            Action::Select if !was_playing => {
                if history.is_won() {
                    history.rewind(0);
                }
                self.next_move_at = Some(Instant::now());
            }
            Action::Go(Direction::Left) => _ = history.undo(),
            Action::Go(Direction::Right) => _ = history.redo(),
            Action::UndoPush => _ = history.undo_push(),
            Action::RedoPush => _ = history.redo_push(),
            Action::First => _ = history.rewind(0),
            Action::Last => _ = history.redo_all(),
            Action::Jump => self.jump = Some(JumpPrompt::default()),
            Action::NextPiece => self.select((self.current + 1) % self.solutions.len()),
            Action::TakeOver => return self.take_over(),
            Action::ShortenMoves => self.optimize(Metric::Moves, context),
            Action::ShortenPushes => self.optimize(Metric::Pushes, context),
            Action::Back => self.optimizer.iter().for_each(Optimizer::hurry),
            Action::Review => {
                let coach = Coach::new(history.level());
                return Flow::Push(G::route(GameRoute::Review {
                    title: self.cursor.title(),
                    coach,
                    moves: self.moves().to_vec(),
                    lines: Vec::new(),
                }));
            }
            Action::CopyMoves => {
                let played = self.history.level().winning_part(self.moves());
                context.copy(G::write_moves(&played.unwrap_or_default()), "solution");
            }
            _ => {}
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        if let Some(moves) = self.optimizer.as_mut().and_then(|it| it.update(context)) {
            self.solutions
                .retain(|(name, known)| *name != SHORTENED && *known != moves);
            self.solutions.push((SHORTENED, moves));
            self.select(self.solutions.len() - 1);
        }
        let speed = SPEEDS[self.speed];
        while let Some(due) = self.next_move_at.filter(|&due| due <= Instant::now()) {
            let Some(played) = self.step() else {
                self.next_move_at = None;
                break;
            };
            if context.settings.animations {
                let made = self.history.played().len();
                self.view
                    .animate(&self.history, made - 1, speed / TIME_PER_MOVE);
            }
            let time = G::duration(played).mul_f32(TIME_PER_MOVE / speed);
            self.next_move_at = Some(due + time).filter(|_| !self.history.is_won());
        }
        Flow::Stay
    }

    fn hide(&mut self, _: &mut Context) {
        self.next_move_at = None;
    }
}

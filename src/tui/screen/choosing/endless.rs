//! The way into Endless mode: a difficulty, a seed, and a look at the puzzle that they give.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::collection::{Collection, GameKind};
use crate::grid::Direction;
use crate::play::PuzzleRequest;
use crate::play::mode::EndlessLog;
use crate::recipe::{Difficulty, Recipe};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command, Key, KeyCode};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::screen::shared::preview::preview;
use crate::tui::screen::shared::puzzle_job::{MAKING, PuzzleJob, make_puzzle, random_seed};
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Banner, Gauge, centered, take_left, take_top, wrap};

/// Past the tutorial's, and still quick to solve.
const FIRST_DIFFICULTY: usize = 3;
const FORM_WIDTH: u16 = 30;
const FORM_HEIGHT: u16 = 15;
/// Narrower windows have only the form.
const PICTURE_FROM_WIDTH: u16 = 56;
const LARGEST: (u16, u16) = (132, 44);

const ABOUT_SEEDS: &str = "The same difficulty and seed give the same puzzle on any machine. Type \
    a friend's seed to play theirs.";

pub struct EndlessScreen {
    game: GameKind,
    difficulty: Difficulty,
    /// A friend's seed, which takes the place of the random one.
    typed: Option<u64>,
    random: u64,
    /// The puzzle is being made or has been, but never both.
    order: Option<PuzzleJob>,
    made: Option<Collection>,
    /// Where the difficulty's bar was last drawn. The switch for following is just below it.
    bar: Rect,
}

impl EndlessScreen {
    /// Starts at the difficulty where the player left off.
    pub fn new(game: GameKind, context: &Context) -> Self {
        let log = context.progress.endless(game);
        let bookmarked = context.progress.bookmark().and_then(|it| it.alone().ok());
        let run = bookmarked.as_ref().and_then(PuzzleRequest::endless_at);
        let opened = run
            .filter(|it| it.game == game)
            .map(|it| it.recipe.difficulty);
        let last = match log.follows() {
            true => log.latest_difficulty().or(opened),
            false => opened.or(log.latest_difficulty()),
        };
        Self {
            game,
            difficulty: last.unwrap_or(Difficulty::nearest(FIRST_DIFFICULTY)),
            typed: None,
            random: 0,
            order: None,
            made: None,
            bar: Rect::default(),
        }
    }

    fn reorder(&mut self, context: &Context) {
        let (difficulty, seed) = (self.difficulty, self.typed.unwrap_or(self.random));
        let request = PuzzleRequest::endless(self.game, Recipe { difficulty, seed });
        (self.order, self.made) = (Some(make_puzzle(request, context)), None);
    }

    fn shuffle(&mut self, context: &Context) {
        (self.typed, self.random) = (None, random_seed());
        self.reorder(context);
    }

    fn choose(&mut self, difficulty: usize, context: &Context) {
        let difficulty = Difficulty::nearest(difficulty);
        if std::mem::replace(&mut self.difficulty, difficulty) != difficulty {
            self.reorder(context);
        }
    }

    fn draw_form(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let row = |name, value: Vec<_>| widget::spread(Span::raw(name), value, area.width.into());
        let difficulty = Span::styled(format!("‹ {} ›", self.difficulty), theme.accent());
        let caret = Span::styled(" ", theme.caret());
        let seed = match self.typed {
            Some(seed) => Span::styled(seed.to_string(), theme.accent()),
            None => Span::styled(self.random.to_string(), theme.faint()),
        };
        let follows = match context.progress.endless(self.game).follows() {
            true => Span::styled("on", theme.accent()),
            false => Span::styled("off", theme.faint()),
        };
        let gauge = Gauge {
            part: f32::from(self.difficulty.get()) / f32::from(hardest()),
            ink: Ink::Accent,
        };
        let mut lines = vec![
            Line::default(),
            row("Difficulty", vec![difficulty]),
            gauge.line(area.width, theme),
            row("Follow my level", vec![follows]),
            Line::default(),
            row("Seed", vec![seed, caret]),
            Line::default(),
        ];
        lines.extend(wrap(ABOUT_SEEDS, area.width, theme.faint()));
        let banner = Banner::Word("ENDLESS").lines(area.width, theme);
        let top = take_top(&mut area, banner.len() as u16);
        widget::write(banner, top, buffer);
        self.bar = area.rows().nth(2).unwrap_or_default();
        widget::write(lines, area, buffer);
    }
}

fn hardest() -> u8 {
    Difficulty::nearest(usize::MAX).get()
}

impl Screen for EndlessScreen {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, game) = (&context.theme, self.game.to_string());
        let wins = match context.progress.endless(self.game).wins().count() {
            0 => String::new(),
            wins => count(wins, ["win", "wins"]),
        };
        widget::header(&[&game, "Endless"], wins, &mut area, buffer, theme);
        let mut area = centered(area, LARGEST.0, LARGEST.1);
        let mut form = area;
        if area.width >= PICTURE_FROM_WIDTH {
            form = take_left(&mut area, FORM_WIDTH + 3);
            let level = self.made.as_ref().and_then(|it| it.entries[0].level().ok());
            if let Some(level) = level {
                preview(level, area.inner(Margin::new(1, 1)), buffer, context);
            } else if let Some(order) = &self.order {
                let line = Line::styled(order.progress(MAKING), theme.ink(Ink::Hint)).centered();
                widget::write([line], centered(area, area.width, 1), buffer);
            }
        }
        self.draw_form(centered(form, FORM_WIDTH, FORM_HEIGHT), buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        vec![
            Command::main(Action::LEFT_RIGHT, "difficulty"),
            Command::extra(Action::UP_DOWN, "difficulty"),
            Command::main([Action::Confirm], "play"),
            Command::main([Action::NextLevel], "another"),
            Command::main([Action::Select], "follow"),
        ]
    }

    fn guide(&self) -> &'static str {
        "Choose a difficulty, or let it follow your level: it then rises after a few wins with no \
         hint, and falls when you need help. Type digits to enter a friend's seed."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let difficulty = usize::from(self.difficulty.get());
        match action {
            Action::Go(Direction::Left | Direction::Down) => self.choose(difficulty - 1, context),
            Action::Go(_) => self.choose(difficulty + 1, context),
            Action::NextLevel => self.shuffle(context),
            Action::Select => {
                let follows = !context.progress.endless(self.game).follows();
                context
                    .progress
                    .add_endless(self.game, EndlessLog::following(follows));
            }
            _ => {
                let made = self
                    .made
                    .take()
                    .map(|made| Route::Level(LevelCursor::new(made, 0)));
                let route = made.or_else(|| self.order.take().map(Route::Puzzle));
                return route.map_or(Flow::Stay, Flow::Push);
            }
        }
        Flow::Stay
    }

    fn intercept(&mut self, key: Key, context: &mut Context) -> bool {
        self.typed = match key.typed().and_then(|sign| sign.to_digit(10)) {
            Some(digit) => {
                let longer = self.typed.unwrap_or(0).checked_mul(10);
                let longer = longer.and_then(|seed| seed.checked_add(digit.into()));
                longer.or(self.typed)
            }
            None if key.code == KeyCode::Backspace => {
                self.typed.filter(|&seed| seed >= 10).map(|seed| seed / 10)
            }
            None => return false,
        };
        self.reorder(context);
        true
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        let switch = Rect {
            y: self.bar.bottom(),
            ..self.bar
        };
        match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left)
                if self.bar.contains(mouse.at) =>
            {
                let along = (mouse.at.x - self.bar.x) * u16::from(hardest()) / self.bar.width;
                self.choose(usize::from(along) + 1, context);
            }
            MouseEventKind::Down(MouseButton::Left) if switch.contains(mouse.at) => {
                return self.act(Action::Select, context);
            }
            _ => {}
        }
        Flow::Stay
    }

    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        let Ok(seed) = text.trim().parse() else {
            return Flow::Push(Route::Pasted(text));
        };
        self.typed = Some(seed);
        self.reorder(context);
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        match Job::finish(&mut self.order) {
            Some(Ok(made)) => self.made = Some(made),
            Some(Err(error)) => context.notices.refuse(error.to_string()),
            None => {}
        }
        Flow::Stay
    }

    fn show(&mut self, context: &mut Context) {
        // Help and Settings come back to the puzzle that was on show.
        if self.order.is_none() && self.made.is_none() {
            self.shuffle(context);
        }
    }
}

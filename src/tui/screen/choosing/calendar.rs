//! One game's daily puzzles: a calendar of days to play, the streak, and a result to copy.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::collection::GameKind;
use crate::play::PuzzleRequest;
use crate::play::achievement::Day;
use crate::play::mode::DailyLog;
use crate::store::today;
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;

use crate::tui::screen::shared::puzzle_job::make_puzzle;
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, Banner, Note, centered, labelled, take_left, take_top};

const WEEKDAYS: [&str; 7] = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
/// A day has its number above its stars, with a space on either side.
const DAY: (u16, u16) = (5, 2);
/// The month's name, the weekdays, and the six weeks that a month can touch.
const MONTH: (u16, u16) = (7 * DAY.0, 3 + 6 * DAY.1);
/// Wide enough for the first line of a result.
const PANEL_WIDTH: u16 = 36;
const GAP: u16 = 5;

pub struct Calendar {
    game: GameKind,
    log: DailyLog,
    today: Day,
    chosen: Day,
    /// Where each day that can be played was last drawn.
    days: Vec<(Day, Rect)>,
}

impl Calendar {
    pub fn new(game: GameKind, chosen: Day) -> Self {
        Self {
            game,
            log: DailyLog::default(),
            today: today(),
            chosen,
            days: Vec::new(),
        }
    }

    fn result(&self, context: &Context) -> Option<String> {
        (self.log).result_to_copy(self.game, self.chosen, context.settings.clock)
    }

    fn draw_day(&self, day: Day, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let result = self.log.result(day);
        let (tick, style) = match result {
            Some(result) if result.on_the_day => ('✓', theme.ink(Ink::Good)),
            _ if day == self.today => (' ', theme.accent().underlined()),
            _ if day > self.today => (' ', theme.faint()),
            _ => (' ', theme.ink(Ink::Text)),
        };
        let number = Line::styled(format!("{:>2}{tick}", day.0.day()), style);
        let stars = result.map(|it| Line::styled(it.stars.to_string(), theme.ink(Ink::Accent)));
        widget::write(
            [number].into_iter().chain(stars).map(Line::centered),
            area,
            buffer,
        );
        if day == self.chosen {
            buffer.set_style(area, theme.selected());
        }
    }

    fn draw_month(&mut self, mut area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let (year, month, number) = self.chosen.0.to_calendar_date();
        let heading = [
            Line::styled(format!("{month} {year}"), theme.strong()).centered(),
            Line::default(),
            Line::styled(format!(" {}", WEEKDAYS.join("  ")), theme.faint()),
        ];
        widget::write(heading, take_top(&mut area, 3), buffer);
        let first = self.chosen.plus(1 - i64::from(number));
        let days = (0..month.length(year)).map(|later| first.plus(later.into()));
        self.days.clear();
        for (day, slot) in days.zip(u16::from(first.0.weekday().number_days_from_monday())..) {
            let (x, y) = (area.x + slot % 7 * DAY.0, area.y + slot / 7 * DAY.1);
            let place = Rect::new(x, y, DAY.0, DAY.1).intersection(area);
            self.draw_day(day, place, buffer, theme);
            self.days
                .extend((day <= self.today).then_some((day, place)));
        }
    }

    fn draw_panel(&self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let days = |number| count(number, ["day", "days"]);
        let figure = |name, value| labelled(name, value, area.width, theme);
        let mut lines = Banner::Word("DAILY").lines(area.width, theme);
        lines.push(Line::default());
        if self.log.solved() > 0 {
            lines.extend([
                figure("Streak", days(self.log.streak(self.today))),
                figure("Longest streak", days(self.log.longest_streak())),
                figure("Solved", self.log.solved().to_string()),
                Line::default(),
            ]);
        }
        let difficulty = PuzzleRequest::daily(self.game, self.chosen)
            .recipe
            .difficulty;
        let note = match self.result(context) {
            Some(result) => Note::new(Ink::Good, result.trim_end()),
            None if self.chosen == self.today => Note::new(
                Ink::Wall,
                format!("Today's puzzle has difficulty {difficulty}."),
            ),
            None => Note::new(
                Ink::Wall,
                format!(
                    "This one has difficulty {difficulty}. A past day earns stars, but no ✓ for the streak."
                ),
            ),
        };
        lines.extend(note.lines(area.width, theme));
        widget::write(lines, area, buffer);
    }
}

impl Screen for Calendar {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, game) = (&context.theme, self.game.to_string());
        widget::header(&[&game, "Daily puzzle"], "", &mut area, buffer, theme);
        let whole = MONTH.0 + GAP + PANEL_WIDTH;
        let has_panel = area.width >= whole;
        let mut area = centered(area, if has_panel { whole } else { MONTH.0 }, MONTH.1);
        self.draw_month(take_left(&mut area, MONTH.0), buffer, theme);
        take_left(&mut area, GAP);
        self.draw_panel(area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::main(Action::GO, "day"),
            Command::main([Action::Confirm], "play"),
            Command::extra([Action::PageUp, Action::PageDown], "previous, next month"),
            Command::extra([Action::Last], "today"),
        ];
        let result = self.log.result(self.chosen);
        commands.extend(result.map(|_| Command::main([Action::CopyLevel], "copy your result")));
        commands
    }

    fn guide(&self) -> &'static str {
        "Everyone gets the same puzzle each day, and the week gets harder as it goes. Solve it on \
         its own day for a ✓, and on days in a row for a streak. The result that you copy gives \
         nothing away."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let (year, month, number) = self.chosen.0.to_calendar_date();
        let days = match action {
            Action::Confirm => {
                let request = PuzzleRequest::daily(self.game, self.chosen);
                return Flow::Push(Route::Puzzle(make_puzzle(request, context)));
            }
            Action::CopyLevel => {
                context.clipboard = self.result(context);
                context
                    .notices
                    .tell("Copied your result, if your terminal allows.");
                0
            }
            Action::Go(way) => 7 * i64::from(way.offset().0) + i64::from(way.offset().1),
            Action::PageUp => -i64::from(number),
            Action::PageDown => i64::from(month.length(year) - number) + 1,
            _ => (self.today.0 - self.chosen.0).whole_days(),
        };
        self.chosen = self.chosen.plus(days).min(self.today);
        Flow::Stay
    }

    /// A click chooses a day, and another plays it.
    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match (
            mouse.kind,
            self.days.iter().find(|it| it.1.contains(mouse.at)),
        ) {
            (MouseEventKind::ScrollUp, _) => self.act(Action::PageUp, context),
            (MouseEventKind::ScrollDown, _) => self.act(Action::PageDown, context),
            (MouseEventKind::Down(MouseButton::Left), Some(&(day, _))) => {
                match std::mem::replace(&mut self.chosen, day) == day {
                    true => self.act(Action::Confirm, context),
                    false => Flow::Stay,
                }
            }
            _ => Flow::Stay,
        }
    }

    fn update(&mut self, _: &mut Context) -> Flow {
        self.today = today();
        Flow::Stay
    }

    fn show(&mut self, context: &mut Context) {
        self.log = context.progress.daily(self.game);
    }
}

//! Passing messages, shown at the top of whatever screen is up.

use std::cell::Cell;
use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::style::Style;
use ratatui::text::Line;

use super::{clear, take_top, wrap, write};
use crate::text;
use crate::tui::theme::{Ink, Theme};

/// Long enough to read a line, which is this many bytes.
const READING_TIME: Duration = Duration::from_secs(3);
const LINE: usize = 80;
/// A key pressed sooner than this after a warning was on its way before the warning was seen.
const NOTICING_TIME: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Notices {
    /// Good news goes away by itself, or with the next key.
    news: Option<(String, Instant)>,
    /// Why the player's last request failed. It stays until their next.
    refusal: Option<String>,
    /// A warning stays until it could have been seen and a key is pressed.
    warnings: Vec<String>,
    warned_at: Option<Instant>,
    /// How many of the warnings there was room for when they were last drawn.
    warnings_shown: Cell<usize>,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        let text = text.into();
        let until = Instant::now() + READING_TIME * text.len().div_ceil(LINE) as u32;
        self.news = Some((text, until));
    }

    pub fn refuse(&mut self, text: impl Into<String>) {
        (self.news, self.refusal) = (None, Some(text.into()));
    }

    pub fn warn(&mut self, text: impl Into<String>) {
        let text = text.into();
        if !self.warnings.contains(&text) {
            self.warnings.push(text);
            self.warned_at = Some(Instant::now());
        }
    }

    pub fn key_pressed(&mut self) {
        (self.news, self.refusal) = (None, None);
        if self
            .warned_at
            .is_some_and(|at| at.elapsed() > NOTICING_TIME)
        {
            self.warnings.drain(..self.warnings_shown.take());
            self.warned_at = Some(Instant::now());
        }
    }

    pub fn expire(&mut self) {
        self.news.take_if(|(_, until)| *until <= Instant::now());
    }

    pub fn expires_at(&self) -> Option<Instant> {
        self.news.as_ref().map(|&(_, until)| until)
    }

    /// Warnings come unasked, so they take their rows from the screen instead of hiding them.
    /// They get half of it at most, and a last row counts those that must wait their turn.
    pub fn draw_warnings(&self, area: &mut Rect, buffer: &mut Buffer, theme: &Theme) {
        let mut room = take_top(&mut { *area }, area.height / 2);
        let mut shown = 0;
        for text in &self.warnings {
            let is_last = shown + 1 == self.warnings.len();
            let rows = bar_lines(text, Style::new(), room).len() + usize::from(!is_last);
            if shown > 0 && rows > room.height.into() {
                break;
            }
            let rows = draw_bar(text, Ink::Danger, room, buffer, theme);
            take_top(&mut room, rows);
            shown += 1;
        }
        if shown < self.warnings.len() {
            let more = format!("And {} more, after a key.", self.warnings.len() - shown);
            let rows = draw_bar(&more, Ink::Danger, room, buffer, theme);
            take_top(&mut room, rows);
        }
        take_top(area, room.y - area.y);
        self.warnings_shown.set(shown);
    }

    /// The answer to the last key lies over the header, so that the board stays still.
    pub fn draw_replies(&self, mut area: Rect, buffer: &mut Buffer, theme: &Theme) {
        area.height /= 2;
        let news = self.news.iter().map(|(text, _)| (text, Ink::Good));
        for (text, ink) in news.chain(self.refusal.iter().map(|text| (text, Ink::Danger))) {
            let rows = draw_bar(text, ink, area, buffer, theme);
            take_top(&mut area, rows);
        }
    }
}

fn bar_lines(text: &str, style: Style, area: Rect) -> Vec<Line<'static>> {
    wrap(&text::clean(text), area.width.saturating_sub(2), style)
}

/// Writes at the top of the area, and returns how many rows that took.
fn draw_bar(text: &str, ink: Ink, mut area: Rect, buffer: &mut Buffer, theme: &Theme) -> u16 {
    let style = theme.banner(ink);
    let lines = bar_lines(text, style, area);
    let bar = take_top(&mut area, lines.len() as u16);
    clear(bar, buffer, style);
    write(lines, bar.inner(Margin::new(1, 0)), buffer);
    bar.height
}

//! Passing messages, shown over the top of whatever screen is up.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};

use super::{clear, take_top, wrap, write};
use crate::text;
use crate::tui::theme::{Ink, Theme};

/// Long enough to read a line.
const READING_TIME: Duration = Duration::from_secs(3);
/// More warnings than this would bury the screen, so the rest wait their turn.
const WARNINGS_AT_ONCE: usize = 3;

#[derive(Default)]
pub struct Notices {
    /// Good news goes away by itself.
    news: Option<(String, Instant)>,
    /// Why the player's last request failed. It stays until their next.
    refusal: Option<String>,
    /// A warning stays until it could have been read and a key is pressed.
    warnings: Vec<String>,
    warned_at: Option<Instant>,
}

impl Notices {
    pub fn tell(&mut self, text: impl Into<String>) {
        self.news = Some((text.into(), Instant::now() + READING_TIME));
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
        self.refusal = None;
        if self.warned_at.is_some_and(|at| at.elapsed() > READING_TIME) {
            self.warnings
                .drain(..WARNINGS_AT_ONCE.min(self.warnings.len()));
            self.warned_at = Some(Instant::now());
        }
    }

    pub fn expire(&mut self) {
        self.news.take_if(|(_, until)| *until <= Instant::now());
    }

    pub fn wake_at(&self) -> Option<Instant> {
        self.news.as_ref().map(|&(_, until)| until)
    }

    pub fn draw(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let mut area = take_top(&mut { area }, area.height / 2);
        let warnings = self.warnings.iter().take(WARNINGS_AT_ONCE);
        let warnings = self.refusal.iter().chain(warnings);
        let news = self.news.iter().map(|(text, _)| (text, Ink::Good));
        for (text, ink) in news.chain(warnings.map(|text| (text, Ink::Danger))) {
            let lines = wrap(
                &text::clean(text),
                area.width.saturating_sub(2),
                theme.banner(ink),
            );
            let bar = take_top(&mut area, lines.len() as u16);
            clear(bar, buffer, theme.banner(ink));
            write(lines, bar.inner(Margin::new(1, 0)), buffer);
        }
    }
}

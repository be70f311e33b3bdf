//! What surrounds a board: its name, its figures and whatever there is to say.
//!
//! They go in a panel beside the board if that costs the tiles nothing, and otherwise in the header
//! and a strip below. The board never moves when a message comes or goes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{Banner, centered, clear, fit, header, take_bottom, take_left, take_top, wrap, write};
use crate::tui::board::{Scene, Viewport};
use crate::tui::theme::{Ink, Theme};

/// The narrowest leaves a Fling board its six-pixel tiles in 80 columns.
const PANEL_WIDTHS: [u16; 2] = [36, 29];
const PANEL_GAP: u16 = 2;
const PANEL_HEIGHT: u16 = 20;
/// Any of the coach's sentences fits in two rows of 80 columns.
const STRIP_ROWS: u16 = 2;

/// A paragraph with a coloured bar beside it.
#[derive(Clone, Debug)]
pub struct Note {
    pub ink: Ink,
    pub text: String,
}

impl Note {
    pub fn new(ink: Ink, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { ink, text }
    }

    pub fn lines(&self, width: u16, theme: &Theme) -> Vec<Line<'static>> {
        let style = match self.ink {
            Ink::Wall => theme.ink(Ink::Text),
            ink => theme.ink(ink),
        };
        let mut lines = wrap(&self.text, width.saturating_sub(2), style);
        for line in &mut lines {
            line.spans
                .insert(0, Span::styled("▌ ", theme.ink(self.ink)));
        }
        lines
    }
}

#[derive(Default)]
pub struct Hud<'a> {
    pub path: Vec<&'a str>,
    /// Stands at the right of the header.
    pub aside: String,
    pub banner: Option<Banner>,
    /// Figures with their names, the most important first.
    pub figures: Vec<(&'a str, String)>,
    /// The most urgent first.
    pub notes: Vec<Note>,
}

impl Hud<'_> {
    pub fn draw(
        &self,
        scene: &impl Scene,
        viewport: &mut Viewport,
        mut area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let mut top = take_top(&mut area, 1);
        let mut above_strip = area;
        take_bottom(&mut above_strip, STRIP_ROWS.min(area.height / 4));
        let (widest, _) = viewport.measure(scene.size(), above_strip, theme);
        let beside_panel = PANEL_WIDTHS.into_iter().filter_map(|panel| {
            let room = take_left(&mut { area }, area.width.checked_sub(panel + PANEL_GAP)?);
            let (columns, rows) = viewport.measure(scene.size(), room, theme);
            let fits = columns <= room.width && rows <= room.height && area.height >= PANEL_HEIGHT;
            (fits && columns >= widest).then_some((columns, panel, rows))
        });

        let mut aside = Line::styled(&self.aside, theme.faint());
        if let Some((columns, panel, rows)) = beside_panel.max() {
            let mut pair = centered(area, columns + PANEL_GAP + panel, area.height);
            viewport.draw(scene, take_left(&mut pair, columns), buffer, theme);
            take_left(&mut pair, PANEL_GAP);
            let height = rows.clamp(PANEL_HEIGHT, PANEL_HEIGHT * 3 / 2);
            self.draw_panel(centered(pair, panel, height), buffer, theme);
        } else {
            viewport.draw(scene, above_strip, buffer, theme);
            self.draw_strip(area, buffer, theme);
            aside = self.figures_in_a_row(area.width * 3 / 5, theme);
        }
        header(&self.path, aside, &mut top, buffer, theme);
    }

    fn draw_panel(&self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        clear(area, buffer, theme.panel());
        let area = area.inner(Margin::new(1, 1));
        let mut lines = Vec::new();
        if let Some(banner) = self.banner {
            let word = banner.lines(area.width, theme);
            lines.extend(word.into_iter().map(Line::centered));
            lines.push(Line::default());
        }
        for (name, value) in &self.figures {
            let room = usize::from(area.width).saturating_sub(value.chars().count() + 2);
            lines.push(Line::from_iter([
                Span::styled(format!(" {}", fit(name, room)), theme.faint()),
                Span::styled(value, theme.strong()),
            ]));
        }
        for (index, note) in self.notes.iter().enumerate() {
            let paragraph = note.lines(area.width, theme);
            if index == 0 || lines.len() + paragraph.len() < usize::from(area.height) {
                lines.push(Line::default());
                lines.extend(paragraph);
            }
        }
        write(lines, area, buffer);
    }

    /// Shows the first note, over the foot of the board if it is long.
    fn draw_strip(&self, mut area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let Some(note) = self.notes.first() else {
            return;
        };
        let lines = note.lines(area.width.saturating_sub(2), theme);
        let rows = (lines.len() as u16).max(STRIP_ROWS).min(area.height / 2);
        let strip = take_bottom(&mut area, rows);
        clear(strip, buffer, theme.page());
        let width = lines.iter().map(Line::width).max().unwrap_or(0);
        write(lines, centered(strip, width as u16, rows), buffer);
    }

    fn figures_in_a_row(&self, width: u16, theme: &Theme) -> Line<'_> {
        let mut line = Line::default();
        for (name, value) in &self.figures {
            let name = Span::styled(format!("  {name} "), theme.faint());
            let value = Span::styled(value, theme.strong());
            if line.width() + name.width() + value.width() > usize::from(width) {
                break;
            }
            line.extend([name, value]);
        }
        line
    }
}

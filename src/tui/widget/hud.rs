//! What surrounds a board: its name, its figures and whatever there is to say.
//!
//! In a window of the usual size or more they go in a panel at the right, whose place depends on the
//! window and not on the level. Only a board that is too wide to show beside it makes it narrower,
//! or sends them to the header and a strip below. The board never moves when a message comes or goes.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};
use unicode_width::UnicodeWidthStr;

use super::{
    Banner, Note, card, centered, clear, header, labelled, take_bottom, take_left, take_top, wrap,
    write,
};
use crate::tui::board::{Fit, MarkLook, Scene, Viewport};
use crate::tui::theme::{Ink, Shade, Theme};

/// It leaves a Fling board its six-pixel tiles in 80 columns.
const USUAL_PANEL: u16 = 28;
/// It leaves three-pixel tiles to a board of 19, as wide as most classic levels.
const NARROW_PANEL: u16 = 21;
const WIDE_PANEL: u16 = 36;
const WIDE_PANEL_FROM_WIDTH: u16 = 120;
const PANEL_FROM_WIDTH: u16 = 64;
const PANEL_HEIGHT: u16 = 20;
/// In a taller panel than this, its parts would drift too far apart.
const TALLEST_PANEL: u16 = 36;
/// Any of the coach's sentences fits in two rows of 80 columns.
const STRIP_ROWS: u16 = 2;
const LONGEST_GAUGE: u16 = 60;

/// A bar that is partly full.
#[derive(Clone, Copy, Debug)]
pub struct Gauge {
    /// From 0 to 1.
    pub part: f32,
    pub ink: Ink,
}

impl Gauge {
    pub fn line(self, width: u16, theme: &Theme) -> Line<'static> {
        let full = ((self.part * f32::from(width)).ceil() as u16).min(width);
        let track = theme.faint().fg(theme.color(Ink::Paper, Shade::Light));
        Line::from_iter([
            Span::styled("━".repeat(full.into()), theme.ink(self.ink)),
            Span::styled("─".repeat((width - full).into()), track),
        ])
    }
}

#[derive(Default)]
pub struct Hud<'a> {
    pub path: Vec<&'a str>,
    /// Stands at the right of the header.
    pub aside: String,
    pub banner: Option<Banner>,
    pub gauge: Option<Gauge>,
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
        let (board, panel) = layout(area, |it| viewport.fit(scene.size(), it, theme));
        viewport.draw(scene, board, buffer, theme);
        let marks = scene.mark_looks();
        let mut aside = Line::raw(&self.aside);
        if let Some(panel) = panel {
            self.draw_panel(&marks, panel, buffer, theme);
        } else {
            let names: usize = self
                .path
                .iter()
                .map(|name| name.width() + " › ".width())
                .sum();
            let room = usize::from(area.width).saturating_sub(names);
            let [first, rest] = self.figures_in_rows(room.max(usize::from(area.width) / 3), theme);
            self.draw_strip(rest, &marks, area, buffer, theme);
            aside = first;
        }
        header(&self.path, aside, &mut top, buffer, theme);
    }

    /// How wide the tiles of a board of this size would be, or 0 if it would scroll.
    pub fn tile_size(size: (u8, u8), viewport: &Viewport, mut area: Rect, theme: &Theme) -> u16 {
        take_top(&mut area, 1);
        let (board, _) = layout(area, |it| viewport.fit(size, it, theme));
        viewport.tile_size(size, board, theme)
    }

    fn draw_panel(&self, marks: &[MarkLook], mut area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let width = area.width.saturating_sub(4);
        let mut lines = self
            .banner
            .map_or_else(Vec::new, |it| it.lines(width, theme));
        lines.extend(self.gauge.map(|gauge| gauge.line(width, theme)));
        // The last figures make way for the first note, if there is no room for both.
        let note_rows = self
            .notes
            .first()
            .map_or(0, |it| it.lines_about(marks, area.width, theme).len() + 1);
        let most_lines = usize::from(area.height).saturating_sub(note_rows + 2);
        for (name, value) in &self.figures {
            let figure = figure_lines(name, value, width, theme);
            if lines.len() + figure.len() > most_lines {
                break;
            }
            lines.extend(figure);
        }
        let block = take_top(&mut area, lines.len() as u16 + 2);
        clear(block, buffer, theme.panel());
        write(lines, block.inner(Margin::new(2, 1)), buffer);

        for (index, note) in self.notes.iter().enumerate() {
            let paragraph = note.lines_about(marks, area.width, theme);
            let rows = paragraph.len() as u16;
            if index == 0 || rows < area.height {
                take_top(&mut area, 1);
                write(paragraph, take_top(&mut area, rows), buffer);
            }
        }
    }

    /// Shows the first note, over the foot of the board if it is long or has a banner, or else the
    /// figures that the header had no room for.
    fn draw_strip(
        &self,
        figures: Line<'static>,
        marks: &[MarkLook],
        mut area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        if let Some(word @ (Banner::Word(_) | Banner::Stars(_))) = self.banner {
            let lines = card::lines(word, &self.notes, area.width, theme);
            let foot = take_bottom(&mut area, lines.len() as u16 + 2);
            return card::draw(lines, foot, buffer, theme);
        }
        let width = area.width.saturating_sub(2);
        let note = self.notes.first();
        let mut lines = note.map_or(vec![figures], |note| note.lines_about(marks, width, theme));
        lines.extend((self.gauge).map(|gauge| gauge.line(width.min(LONGEST_GAUGE), theme)));
        if lines.iter().all(|line| line.width() == 0) {
            return;
        }
        let rows = (lines.len() as u16).max(STRIP_ROWS).min(area.height / 2);
        let strip = take_bottom(&mut area, rows);
        clear(strip, buffer, theme.page());
        let width = lines.iter().map(Line::width).max().unwrap_or(0);
        write(lines, centered(strip, width as u16, rows), buffer);
    }

    /// The figures and the aside: what fits in this width, and the rest.
    fn figures_in_rows(&self, width: usize, theme: &Theme) -> [Line<'static>; 2] {
        let clock = self.banner.filter(|it| matches!(it, Banner::Clock { .. }));
        let clock = clock.map(|clock| ("Time", clock.text()));
        let [mut first, mut rest] = [Line::default(), Line::default()];
        for (name, value) in clock.iter().chain(&self.figures) {
            let name = Span::styled(format!("  {name} "), theme.faint());
            let value = Span::styled(value.clone(), theme.strong());
            let fits = rest.width() == 0 && first.width() + name.width() + value.width() <= width;
            if fits { &mut first } else { &mut rest }.extend([name, value]);
        }
        if !self.aside.is_empty() {
            let aside = Span::styled(format!("  {}", self.aside), theme.faint());
            let fits = first.width() + aside.width() <= width;
            if fits { &mut first } else { &mut rest }.push_span(aside);
        }
        [first, rest]
    }
}

/// The board's place, and the panel's unless the board would show better above the strip.
fn layout(area: Rect, fit: impl Fn(Rect) -> Fit) -> (Rect, Option<Rect>) {
    let mut above_strip = area;
    take_bottom(&mut above_strip, STRIP_ROWS.min(area.height / 4));
    if area.width < PANEL_FROM_WIDTH || area.height < PANEL_HEIGHT {
        return (above_strip, None);
    }
    let usual = if area.width >= WIDE_PANEL_FROM_WIDTH {
        WIDE_PANEL
    } else {
        USUAL_PANEL
    };
    let layouts = [usual, NARROW_PANEL].map(|width| {
        // A column after the panel, and one before it.
        let mut rest = area;
        let board = take_left(&mut rest, area.width - width - 2);
        [
            board,
            centered(rest, width, TALLEST_PANEL.min(area.height - 2)),
        ]
    });
    let wanted = fit(above_strip)
        .max(fit(layouts[1][0]))
        .max(Fit::Characters);
    let found = layouts.into_iter().find(|&[board, _]| fit(board) >= wanted);
    found.map_or((above_strip, None), |[board, panel]| (board, Some(panel)))
}

/// A name and its value, on one row if they fit.
fn figure_lines(name: &str, value: &str, width: u16, theme: &Theme) -> Vec<Line<'static>> {
    if name.width() + value.width() < width.into() {
        return vec![labelled(name, value.to_owned(), width, theme)];
    }
    let value = wrap(value, width, theme.strong())
        .into_iter()
        .map(Line::right_aligned);
    wrap(name, width, theme.faint())
        .into_iter()
        .chain(value)
        .collect()
}

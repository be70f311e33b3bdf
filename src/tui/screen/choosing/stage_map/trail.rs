//! A campaign's stages as stops on a trail that winds down the screen.
//!
//! ```text
//!   Porch ─── Garden ─── Shed ─╮
//!   ★ 12/12   ☆ 7/18           │
//!             Cellar ─── Attic ╯
//! ```

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use unicode_width::UnicodeWidthStr;

use crate::grid::Direction;
use crate::play::achievement::{Campaign, Stars};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, centered};

/// A stop is wide enough for `★ 36/36`.
const NARROWEST_STOP: u16 = 7;
/// A space, some trail and a space lie between two stops. A large window has more trail.
const GAPS: [u16; 2] = [3, 7];
/// A name and its stars, and a blank row where there is room.
const ROW_HEIGHTS: [u16; 2] = [2, 3];
/// Longer rows are hard to follow, and 35 stages make five of these.
const MOST_ACROSS: usize = 7;

/// Where the stops were last drawn.
#[derive(Debug, Default)]
pub struct Trail {
    across: usize,
    stops: Vec<(usize, Rect)>,
}

/// The sizes that a trail is drawn at.
#[derive(Clone, Copy)]
struct TrailLayout {
    stop: u16,
    gap: u16,
    across: usize,
    rows: u16,
}

impl TrailLayout {
    fn new(campaign: &Campaign, width: u16) -> Self {
        let names = campaign.stages.iter().map(|it| it.name.width() as u16);
        let (stop, stages) = (names.fold(NARROWEST_STOP, u16::max), campaign.stages.len());
        let room = width.saturating_sub(2);
        let most = usize::from(room / (stop + GAPS[0])).clamp(1, MOST_ACROSS);
        let rows = stages.div_ceil(most);
        let across = stages.div_ceil(rows);
        Self {
            stop,
            gap: (room / across as u16)
                .saturating_sub(stop)
                .clamp(GAPS[0], GAPS[1]),
            across,
            rows: rows as u16,
        }
    }
}

/// A stop's row and column, where every other row runs from right to left.
fn place(stage: usize, across: usize) -> (usize, usize) {
    let (row, along) = (stage / across, stage % across);
    (
        row,
        if row % 2 == 0 {
            along
        } else {
            across - 1 - along
        },
    )
}

impl Trail {
    /// The rows that it would like, out of this many.
    pub fn height(campaign: &Campaign, width: u16, room: u16) -> u16 {
        let heights = ROW_HEIGHTS.map(|it| it * TrailLayout::new(campaign, width).rows);
        heights.into_iter().rfind(|&it| it <= room).unwrap_or(room)
    }

    /// The stop that lies this way, or the one round the bend at the end of a row.
    pub fn step(&self, from: usize, direction: Direction, stages: usize) -> usize {
        let across = self.across.max(1);
        let (row, along) = (from / across, from % across);
        let onwards = [Direction::Right, Direction::Left][row % 2];
        let to = match direction {
            Direction::Up if row > 0 => row * across - 1 - along,
            Direction::Down if (row + 1) * across < stages => (row + 2) * across - 1 - along,
            Direction::Up | Direction::Down => from,
            _ if direction == onwards => from + 1,
            _ => from.saturating_sub(1),
        };
        to.min(stages - 1)
    }

    pub fn stage_at(&self, mouse: Position) -> Option<usize> {
        let stop = self.stops.iter().find(|it| it.1.contains(mouse));
        stop.map(|it| it.0)
    }

    pub fn draw(
        &mut self,
        campaign: &Campaign,
        chosen: usize,
        area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let TrailLayout {
            stop,
            gap,
            across,
            rows,
        } = TrailLayout::new(campaign, area.width);
        let height = (area.height / rows).clamp(ROW_HEIGHTS[0], ROW_HEIGHTS[1]);
        let shown = usize::from(area.height / height);
        let first = (chosen / across).saturating_sub(shown / 2);
        let first = first.min(usize::from(rows).saturating_sub(shown));
        let left = centered(area, across as u16 * (stop + gap) - gap, 1).x;
        (self.across, self.stops) = (across, Vec::new());
        for stage in (first * across..campaign.stages.len()).take(shown * across) {
            let (row, column) = place(stage, across);
            let y = area.y + (row - first) as u16 * height;
            let rect = Rect::new(left + column as u16 * (stop + gap), y, stop, 2);
            if stage + 1 < campaign.stages.len() {
                let is_cleared = campaign.is_cleared(campaign.stages[stage].levels.clone());
                let style = if is_cleared {
                    theme.ink(Ink::Good)
                } else {
                    theme.faint()
                };
                let (next_row, next_column) = place(stage + 1, across);
                let is_rightwards = if next_row == row {
                    next_column > column
                } else {
                    row % 2 == 0
                };
                let bend = (next_row > row).then_some(height);
                for (at, sign) in link(rect, is_rightwards, gap, bend) {
                    if area.contains(at) {
                        buffer[at].set_char(sign).set_style(style);
                    }
                }
            }
            let rect = rect.intersection(area);
            draw_stop(campaign, stage, rect, buffer, theme);
            if stage == chosen {
                let wider = Rect::new(
                    rect.x.saturating_sub(1),
                    rect.y,
                    rect.width + 2,
                    rect.height,
                );
                buffer.set_style(wider.intersection(area), theme.selected());
            }
            self.stops.push((stage, rect));
        }
    }
}

/// The trail from one side of a stop: straight on, or round a bend that goes this many rows down.
fn link(stop: Rect, is_rightwards: bool, gap: u16, bend: Option<u16>) -> Vec<(Position, char)> {
    let beside = |out: u16, down: u16| match is_rightwards {
        true => Position::new(stop.right() + out, stop.y + down),
        false => Position::new(stop.x.wrapping_sub(out + 1), stop.y + down),
    };
    let Some(height) = bend else {
        return (1..gap - 1).map(|out| (beside(out, 0), '─')).collect();
    };
    let [top, bottom] = if is_rightwards {
        ['╮', '╯']
    } else {
        ['╭', '╰']
    };
    let side = (1..height).map(|down| (beside(1, down), '│'));
    side.chain([(beside(1, 0), top), (beside(1, height), bottom)])
        .collect()
}

fn draw_stop(campaign: &Campaign, stage: usize, area: Rect, buffer: &mut Buffer, theme: &Theme) {
    let stage = &campaign.stages[stage];
    let (stars, most) = (
        campaign.stars_in(stage.levels.clone()),
        Stars::MOST * stage.levels.len(),
    );
    let is_cleared = campaign.is_cleared(stage.levels.clone());
    let (name, sign, tally): (Style, _, _) = match stars {
        0 => (theme.faint(), ' ', theme.faint()),
        _ if stars == most => (theme.ink(Ink::Good), '★', theme.accent()),
        _ if is_cleared => (theme.ink(Ink::Good), '✓', theme.ink(Ink::Accent)),
        _ => (theme.ink(Ink::Text), '☆', theme.ink(Ink::Accent)),
    };
    let count = if stars == 0 {
        String::new()
    } else {
        format!(" {stars}/{most}")
    };
    let lines = [
        Line::styled(&stage.name, name),
        Line::styled(format!("{sign}{count}"), tally),
    ];
    widget::write(lines.map(Line::centered), area, buffer);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_arrow_goes_to_the_stop_that_lies_that_way() {
        let (across, stages) = (4, 11);
        let trail = Trail {
            across,
            ..Trail::default()
        };
        for (from, direction) in (0..stages).flat_map(|it| Direction::ALL.map(|way| (it, way))) {
            let ((row, column), (down, right)) = (place(from, across), direction.offset());
            let wanted = (
                row.wrapping_add_signed(down.into()),
                column.wrapping_add_signed(right.into()),
            );
            let to = trail.step(from, direction, stages);
            match (0..stages).find(|&it| place(it, across) == wanted) {
                Some(beside) => assert_eq!(to, beside),
                None => assert!(to < stages),
            }
        }
    }
}

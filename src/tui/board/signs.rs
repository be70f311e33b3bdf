//! Writes marks' signs as characters, which are sharper than a few half blocks could be.

use ratatui::buffer::Buffer;
use ratatui::style::Modifier;

use super::item::{Item, Occupant, Role};
use super::tiles::CellGrid;
use crate::tui::art::Sheet;
use crate::tui::theme::Theme;

/// From this width on, a sign's plate has room for a margin.
const ROOMY_WIDTH: u16 = 8;

/// Whether this sheet leaves the item to be written as a character.
pub fn is_written(item: &Item, sheet: &Sheet) -> bool {
    match item.role {
        Role::Sign(occupant) => {
            let would_hide = occupant != Occupant::Nothing && !item.sprite.goes_on_pieces();
            would_hide || sheet.get(item.sprite).is_none()
        }
        Role::Number(_) => true,
        _ => false,
    }
}

pub fn write(items: &[Item], grid: CellGrid, buffer: &mut Buffer, theme: &Theme) {
    let (width, height) = (i32::from(grid.sheet.width), i32::from(grid.sheet.height()));
    for item in items.iter().filter(|it| is_written(it, grid.sheet)) {
        let Role::Sign(occupant) = item.role else {
            continue;
        };
        let (left, top) = grid.corner(item.place);
        let y = match occupant {
            // Below its eyes.
            Occupant::Ball => top + (height - 2).max(height / 2),
            _ => top + height / 2,
        };
        let style = match occupant {
            Occupant::Nothing => theme.ink(item.ink),
            _ => theme.banner(item.ink),
        };
        // Twice where a tile has no middle column, unless that would leave nothing of its piece.
        let middle = ((width - 1) / 2).max(width.min(2) - 1)..=width / 2;
        // A box's own lines would run into a single sign.
        let is_crowded = width == 5 && occupant == Occupant::Box;
        let is_roomy = grid.sheet.width >= ROOMY_WIDTH && occupant != Occupant::Nothing;
        let margin = i32::from(is_crowded || is_roomy);
        for x in middle.start() - margin..=middle.end() + margin {
            if let Some(position) = grid.cell(left + x, y) {
                let sign = theme.sign(item.sprite).filter(|_| middle.contains(&x));
                let cell = buffer[position].set_char(sign.unwrap_or(' '));
                cell.set_style(style.remove_modifier(Modifier::DIM).bold());
            }
        }
    }
}

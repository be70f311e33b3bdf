//! What the library shows of one collection: its row in the list, and the player's place in it.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::listing::{Listing, Match};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::screen::shared::level_cursor::is_untitled;
use crate::tui::screen::shared::preview::captioned;
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{Gauge, fit};

const GAUGE_WIDTH: u16 = 6;
/// Room for `155/155`, and a gap before it.
const COUNT_WIDTH: usize = 8;

pub fn row(listing: &Listing, name: &str, width: usize, theme: &Theme) -> Line<'static> {
    let figures = match listing.tally {
        None => listing.cursor.collection.entries.len().to_string(),
        Some(tally) if tally.levels == 0 => "broken".to_owned(),
        Some(tally) => format!("{}/{}", tally.solved, tally.levels),
    };
    let figures = format!(" {figures:>0$}", COUNT_WIDTH - 1);
    let tally = listing.tally.unwrap_or_default();
    let levels = tally.levels.max(1);
    let is_complete = tally.solved == levels;
    let mark = match tally.in_progress {
        0 if is_complete => Span::styled(" ✓ ", theme.ink(Ink::Good)),
        0 => Span::raw("   "),
        _ => Span::styled(" • ", theme.accent()),
    };
    // The gauge rounds up, so its last step is kept for the last level.
    let steps = f32::from(GAUGE_WIDTH - u16::from(!is_complete)) / f32::from(GAUGE_WIDTH);
    let gauge = Gauge {
        part: tally.solved as f32 / levels as f32 * steps,
        ink: Ink::Good,
    };
    let room = width.saturating_sub(mark.width() + usize::from(GAUGE_WIDTH) + figures.len());
    let mut line = Line::from_iter([Span::raw(fit(name, room)), mark]);
    line.extend(match tally.solved {
        0 => Line::raw(" ".repeat(GAUGE_WIDTH.into())),
        _ => gauge.line(GAUGE_WIDTH, theme),
    });
    line.push_span(Span::styled(figures, theme.faint()));
    line
}

pub fn draw_details(
    listing: &Listing,
    found: &Match,
    area: Rect,
    buffer: &mut Buffer,
    context: &Context,
) {
    let (cursor, theme) = (&listing.cursor, &context.theme);
    let (index, found) = match found {
        Match::Collection => (cursor.index(), None),
        Match::Levels(levels) => (levels.first, Some(levels.count)),
    };
    let (collection, entry) = (&cursor.collection, &cursor.collection.entries[index]);

    let author = collection.author.as_ref();
    let size = count(collection.entries.len(), ["level", "levels"]);
    let size = author.map_or(size.clone(), |author| format!("{size} by {author}"));
    let title = match is_untitled(entry, index) {
        true => format!("level {}", index + 1),
        false => entry.title.clone(),
    };
    let begun = listing.tally.map_or(0, |it| it.in_progress);
    let (place, remark) = match found {
        Some(count) => (
            Some(format!("Found {title}")),
            (count > 1).then(|| format!("and {} more", count - 1)),
        ),
        None => (
            (context.progress.place_age(collection)).map(|_| format!("You are at {title}")),
            (begun > 0).then(|| format!("• {begun} in progress")),
        ),
    };
    let lines = [
        (Some(collection.title.clone()), theme.strong()),
        (Some(size), theme.faint()),
        (place, theme.page()),
        (remark, theme.accent()),
    ];
    let caption = lines
        .into_iter()
        .filter_map(|(text, style)| Some((text?, style)));
    captioned(entry.level().ok(), caption, area, buffer, context);
}

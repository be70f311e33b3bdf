//! Where a file keeps its titles. One line between two boards may be the title of either, or a
//! note, or moves, so this is decided once, from the pattern of the whole file.
//!
//! A file of n boards has n + 1 gaps: `gaps[i]` is above board i, and `gaps[i + 1]` below it.

use std::collections::{BTreeMap, HashSet};

use super::gap::{Gap, Paragraph, is_name, is_quoted, is_short};
use super::keys::content;
use super::notes::{self, can_be_title, is_commented, title_words};
use crate::text::Line;

/// The longest text before the number in a heading such as `Level 12`.
const MAX_LABEL_BYTES: usize = 24;

pub struct Layout<'a> {
    place: TitlePlace<'a>,
    /// Whether a line such as `Dull` is a title even when a blank line follows it.
    has_move_like_titles: bool,
    /// Whether a paragraph with an author or moves belongs to the board that it rests on.
    has_credits_above: bool,
    /// Whether an author in a paragraph of its own belongs with the title key below it.
    has_authors_above_keys: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum TitlePlace<'a> {
    /// The `.sok` rule. A board that lacks what its file's layout asks for falls back on it.
    LastLineAbove,
    /// Several lines head each board, and the first is its name.
    FirstLineAbove,
    /// One of the lines that head each board counts the boards, after this label.
    NumberedAbove(&'a str),
    /// A paragraph of keys, with a `Title:`, heads each board.
    KeysAbove,
    /// A Markdown heading of this depth stands somewhere above each board.
    MarkdownAbove(usize),
    LineBelow,
}

/// The lines that name one board.
#[derive(Default)]
pub struct Heading<'a> {
    /// The line from which the gap above belongs to this board.
    pub start: Option<usize>,
    title: Option<Line<'a>>,
    /// A name in quotation marks, which follows a number.
    name: Option<Line<'a>>,
    /// Whether there is more in it than the title.
    pub has_notes: bool,
}

impl<'a> Heading<'a> {
    fn of(title: Line<'a>) -> Self {
        Self {
            start: Some(title.number),
            title: Some(title),
            ..Self::default()
        }
    }

    pub fn title(&self) -> Option<String> {
        let title = title_words(self.title?.text);
        Some(match self.name {
            Some(name) => notes::title(&format!("{title} {}", content(name.text))),
            None => notes::title(title),
        })
    }

    /// The line that another title could be written on, leaving the layout as it is.
    pub fn title_line(&self) -> Option<usize> {
        Some(self.title.filter(|_| !self.has_notes)?.number)
    }

    pub fn is_title(&self, line: &Line) -> bool {
        let mut parts = self.title.iter().chain(&self.name);
        parts.any(|part| part.number == line.number)
    }
}

impl<'a> Layout<'a> {
    pub fn of(gaps: &[Gap<'a>]) -> Self {
        let above = &gaps[..gaps.len() - 1];
        let place = if keys_are_above(gaps) {
            TitlePlace::KeysAbove
        } else if titles_are_below(gaps) {
            TitlePlace::LineBelow
        } else if let Some(depth) = markdown_depth(above) {
            TitlePlace::MarkdownAbove(depth)
        } else if !above.iter().any(Gap::has_long_block) {
            TitlePlace::LastLineAbove
        } else if let Some(label) = counting_label(above) {
            TitlePlace::NumberedAbove(label)
        } else if names_come_first(above) {
            TitlePlace::FirstLineAbove
        } else {
            TitlePlace::LastLineAbove
        };
        Self {
            place,
            has_move_like_titles: has_move_like_titles(gaps),
            has_credits_above: has_credits_above(gaps),
            has_authors_above_keys: has_authors_above_keys(gaps),
        }
    }

    /// In Markdown, the first heading of the `header` that is above the levels' own in rank.
    pub fn collection_title(&self, header: &Gap) -> Option<String> {
        let TitlePlace::MarkdownAbove(depth) = self.place else {
            return None;
        };
        let mut headings = header.markdown_headings().into_iter();
        notes::words(title_words(headings.find(|it| it.0 < depth)?.1.text))
    }

    pub fn heading(&self, gaps: &[Gap<'a>], board: usize) -> Heading<'a> {
        let (above, below) = (&gaps[board], &gaps[board + 1]);
        let in_block = |title: Line<'a>| {
            let mut later = above.block().filter(|line| line.number > title.number);
            Heading {
                name: later.find(|line| is_quoted(content(line.text))),
                has_notes: above.title().is_none_or(|it| it.number != title.number),
                ..Heading::of(title)
            }
        };
        let from_paragraph = |paragraph: Paragraph| Heading {
            start: Some(paragraph.start),
            title: (above.name_of(paragraph).or(above.title())).filter(|_| !above.has_title_key),
            name: None,
            has_notes: true,
        };
        let heading = match self.place {
            TitlePlace::LastLineAbove => None,
            TitlePlace::FirstLineAbove => leading_name(above).map(in_block),
            TitlePlace::NumberedAbove(label) => numbered_lines(above)
                .filter(|(_, (it, _))| it.eq_ignore_ascii_case(label))
                .min_by_key(|(_, (_, number))| number.abs_diff(board + 1))
                .map(|(line, _)| in_block(line)),
            TitlePlace::KeysAbove => (above.leading_keys())
                .filter(|keys| !keys.touches_above || above.touches_below)
                .map(from_paragraph)
                .map(|heading| {
                    let author = above
                        .author_above_keys()
                        .filter(|_| self.has_authors_above_keys);
                    let start = author.or(heading.start);
                    Heading { start, ..heading }
                }),
            TitlePlace::MarkdownAbove(depth) => {
                let found = above
                    .markdown_headings()
                    .into_iter()
                    .rfind(|it| it.0 == depth);
                found.map(|(_, title)| Heading {
                    has_notes: above.last.is_some_and(|last| last.number > title.number),
                    ..Heading::of(title)
                })
            }
            TitlePlace::LineBelow => {
                let is_settled = below.first.is_some() || above.touches_above();
                is_settled.then(|| Heading {
                    title: below.first,
                    ..Heading::default()
                })
            }
        };
        let move_like = || {
            let is_title = self.has_move_like_titles || above.touches_below;
            above.move_like_title().filter(|_| is_title)
        };
        let by_rule = || above.title().or_else(move_like).map(Heading::of);
        // `Level: 7` is a title line as well as a key, so it leads in any layout.
        let level_key = || {
            let keys = above
                .keys
                .filter(|it| !it.touches_above && !above.has_title_key);
            keys.and_then(|_| above.leading_keys())
        };
        let credits = above.leading_credits().filter(|_| self.has_credits_above);
        heading
            .or_else(|| level_key().or(credits).map(from_paragraph))
            .or_else(by_rule)
            .unwrap_or_default()
    }
}

/// Keys belong to the board above them, unless the first board has them on top and others follow
/// its lead. Where blank lines do not show which board they are nearer, none may trail a board.
fn keys_are_above(gaps: &[Gap]) -> bool {
    let [first, between @ .., last] = gaps else {
        return false;
    };
    if first.leading_keys().is_none() {
        return false;
    } else if between.is_empty() {
        return !last.has_title_key;
    }
    let placed_alike = between
        .iter()
        .filter(|gap| gap.touches_below == first.touches_below);
    let leading = placed_alike.filter_map(Gap::leading_keys);
    let parted = leading.clone().filter(|keys| !keys.touches_above).count();
    let keyed = gaps[1..].iter().filter(|gap| gap.keys.is_some()).count();
    match first.touches_below {
        true => {
            (parted > 0 && 2 * parted >= keyed)
                || (leading.count(), keyed) == (between.len(), between.len())
        }
        false => parted == keyed && 2 * parted > between.len(),
    }
}

/// Whether the first board and most others have an author or moves on top. A lone board needs a
/// name there too, or the paragraph is the file's header.
fn has_credits_above(gaps: &[Gap]) -> bool {
    let Some(first) = gaps[0].leading_credits() else {
        return false;
    };
    let (last, above) = gaps.split_last().expect("a board has two gaps");
    match above {
        [only] => only.name_of(first).is_some(),
        _ if last
            .leading_credits()
            .is_some_and(|it| last.name_of(it).is_some()) =>
        {
            false
        }
        _ => 2 * above.iter().filter_map(Gap::leading_credits).count() > above.len(),
    }
}

/// Whether the first board and most others have an author above their title key, and none trails
/// the last.
fn has_authors_above_keys(gaps: &[Gap]) -> bool {
    let [first, between @ .., last] = gaps else {
        return false;
    };
    let count = between.iter().filter_map(Gap::author_above_keys).count();
    first.author_above_keys().is_some()
        && last.author_start.is_none()
        && count > 0
        && 2 * count >= between.len()
}

/// The depth of Markdown heading that most boards have. Among equals it is the highest in rank,
/// but over a lone board that one names the file.
fn markdown_depth(above: &[Gap]) -> Option<usize> {
    let mut boards = [0; notes::DEEPEST_HEADING + 1];
    for headings in above.iter().map(Gap::markdown_headings) {
        for (depth, count) in boards.iter_mut().enumerate() {
            *count += usize::from(headings.iter().any(|it| it.0 == depth));
        }
    }
    let mut deepest_first = boards.into_iter().enumerate().rev();
    let (depth, count) = match above {
        [_] => deepest_first.find(|&(_, count)| count > 0),
        _ => deepest_first.max_by_key(|&(_, count)| count),
    }?;
    (2 * count > above.len()).then_some(depth)
}

/// Whether the lines directly below the boards name more of them than they would from above.
fn titles_are_below(gaps: &[Gap]) -> bool {
    // Boards with a line below and no heading of their own, and those with both.
    let (mut only_below, mut both) = (0, 0);
    // Boards whose heading would be the file's header, or text that touches the board before, and
    // how many of the latter a blank line parts from it.
    let (mut borrowing, mut parted) = (0, 0);
    for (board, pair) in gaps.windows(2).enumerate() {
        let (above, has_line_below) = (&pair[0], pair[1].first.is_some());
        let is_headed = above.touches_below || above.title().is_some();
        let is_own = is_headed && board > 0 && !above.touches_above();
        only_below += usize::from(has_line_below && !is_own);
        both += usize::from(has_line_below && is_own);
        borrowing += usize::from(is_headed && !is_own);
        parted += usize::from(is_headed && above.touches_above() && !above.touches_below);
    }
    let is_pattern = only_below > 1 || gaps[1].first.is_some_and(|it| is_commented(it.text));
    is_pattern
        && only_below > both
        && (only_below > borrowing || (only_below == borrowing && 2 * parted >= borrowing))
}

/// Each line of a heading that has a number, with the label before that and the number.
fn numbered_lines<'a>(gap: &Gap<'a>) -> impl Iterator<Item = (Line<'a>, (&'a str, usize))> {
    gap.block().filter_map(|line| {
        let said = content(line.text);
        let mut start = said.bytes().take(MAX_LABEL_BYTES);
        let (label, rest) = said.split_at(start.position(|byte| byte.is_ascii_digit())?);
        let mut numbers = rest.split(|symbol: char| !symbol.is_ascii_digit());
        let number = numbers.next()?.parse().ok()?;
        // A bare number before a sentence is an item of a list.
        let is_heading = can_be_title(line.text) && (!label.is_empty() || is_short(said));
        is_heading.then_some((line, (label.trim_end(), number)))
    })
}

/// The label whose number goes up by one from board to board through most of the file.
fn counting_label<'a>(above: &[Gap<'a>]) -> Option<&'a str> {
    // One board cannot count, so its number needs the usual label or a name below it.
    if let [only] = above {
        let is_named = only.last.is_some_and(|it| is_quoted(content(it.text)));
        let numbered = numbered_lines(only)
            .next()
            .filter(|_| is_named && only.block().count() == 2);
        return Some(numbered.map_or("level", |(_, (label, _))| label));
    }
    let mut votes = BTreeMap::new();
    let mut expected = HashSet::new();
    for gap in above {
        let counted = numbered_lines(gap).find(|(_, count)| expected.contains(count));
        // A name at the end of a heading is a better title than a number before it.
        if let Some((line, (label, _))) = counted
            && closing_name(gap).is_none_or(|name| name.number == line.number)
        {
            *votes.entry(label).or_insert(0) += 1;
        }
        expected.clear();
        let next = |(_, (label, number)): (_, (_, usize))| (label, number.wrapping_add(1));
        expected.extend(numbered_lines(gap).map(next));
    }
    let (label, votes) = votes.into_iter().max_by_key(|&(_, votes)| votes)?;
    (2 * votes >= above.len() - 1).then_some(label)
}

fn closing_name<'a>(gap: &Gap<'a>) -> Option<Line<'a>> {
    gap.title().filter(|line| is_name(content(line.text)))
}

/// The first line of a heading, if it is a name. Plain text that touches neither board is notes.
fn leading_name<'a>(gap: &Gap<'a>) -> Option<Line<'a>> {
    gap.block().next().filter(|line| {
        let said = content(line.text);
        (is_name(said) || is_quoted(said))
            && can_be_title(line.text)
            && (is_commented(line.text) || (gap.touches_below && !gap.touches_above()))
    })
}

/// Whether more headings of several lines start with a name than end with one. The first is not
/// counted, since it may be the file's header.
fn names_come_first(above: &[Gap]) -> bool {
    let long = above[1..].iter().filter(|gap| gap.has_long_block());
    let vote = |gap: &Gap| match (closing_name(gap), leading_name(gap)) {
        (Some(_), _) => -1,
        (None, name) => isize::from(name.is_some()),
    };
    long.map(vote).sum::<isize>() > 0
}

/// Whether nothing else in the file reads as moves, and such lines fill the holes among its titles.
fn has_move_like_titles(gaps: &[Gap]) -> bool {
    let above = &gaps[..gaps.len() - 1];
    let in_doubt = |gap: &&Gap| gap.move_lines > 0 && gap.move_like_title().is_some();
    let doubtful = above.iter().filter(in_doubt).count();
    doubtful > 0
        && doubtful == gaps.iter().map(|gap| gap.move_lines).sum::<usize>()
        && (gaps[0].move_like_title().is_some()
            || 2 * above.iter().filter_map(Gap::title).count() > above.len())
}

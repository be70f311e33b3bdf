//! Moving, copying and removing whole levels, each with its heading, notes and solutions. Their
//! text goes along byte for byte, and the gaps between levels stay where they are.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::level_file::{
    LevelFile, NO_DIGITS, are_same_notes, board, has_same_credits, has_same_play,
};
use super::lines::{PlacedLine, insertion};
use super::xml;
use crate::collection::entry::BoardFormat;
use crate::collection::keys::{self, Keyword, content, key};
use crate::collection::{Entry, notes};
use crate::file::Splice;
use crate::sokoban::lurd;

/// A level with all of its text, out of its file.
#[derive(Clone)]
pub struct Cutting {
    pub entry: Entry,
    text: String,
    /// Whether its text starts with its board.
    is_headless: bool,
}

impl Cutting {
    pub fn of(file: &LevelFile, index: usize) -> Self {
        let (entry, span) = (file.entries[index].clone(), extent(file, index));
        Self {
            is_headless: !file.is_slc() && span.start == board(&entry).span.start,
            text: file.text()[span].to_owned(),
            entry,
        }
    }
}

/// A level's text, without its last line ending or the blank lines after it.
pub fn extent(file: &LevelFile, index: usize) -> Range<usize> {
    if file.is_slc() {
        return board(&file.entries[index]).span.clone();
    }
    let start = file.level_start(index);
    let lines = file.lines(start..file.level_start(index + 1));
    let last = lines.iter().rfind(|line| !content(line.text).is_empty());
    let last = last.map_or(start..start, |line| line.start..line.next);
    let kept = file.text()[last.clone()].trim_end_matches(['\r', '\n', '\u{1a}']);
    start..last.start + kept.len()
}

/// How the file's levels are to be parted from one another.
#[derive(Clone, Copy)]
struct Spacing<'a> {
    file: &'a LevelFile<'a>,
    /// Whether each level that has a new neighbour above gets a blank line, and its number for a
    /// heading if it has none. That keeps it from taking the neighbour's last note for its title.
    is_guarded: bool,
}

impl Spacing<'_> {
    /// Text of the game's own, with the file's line endings.
    fn written(self, text: &str) -> String {
        self.file.file_text().with_endings_at(0, text)
    }

    /// What goes above a level that is to have this index.
    fn guard(self, level: &Cutting, index: usize) -> String {
        self.written(&match (self.is_guarded, level.is_headless) {
            (false, _) => String::new(),
            (true, false) => "\n".to_owned(),
            (true, true) => format!("\n{}\n\n", index + 1),
        })
    }

    fn placed(self, level: &Cutting, index: usize) -> String {
        self.guard(level, index) + &level.text
    }

    /// Guards the level now at `index`, if there is one, which is to be at `new_index`.
    fn follower(self, index: usize, new_index: usize) -> Option<Splice> {
        self.file.entries.get(index)?;
        let at = extent(self.file, index).start;
        Some((
            at..at,
            self.guard(&Cutting::of(self.file, index), new_index),
        ))
    }

    /// The gap that parts the levels near this one.
    fn gap(self, index: usize) -> String {
        let file = self.file;
        match index.clamp(1, file.entries.len().max(2) - 1) {
            _ if file.is_slc() => {
                self.written(&xml::gap_before(file.text(), extent(file, 0).start))
            }
            below if below == file.entries.len() => self.written("\n\n"),
            below => file.text()[extent(file, below - 1).end..extent(file, below).start].to_owned(),
        }
    }
}

/// Exchanges the level at `upper` with the next.
pub fn swap<'a>(file: &LevelFile<'a>, upper: usize) -> Result<LevelFile<'a>> {
    let mut order = Vec::from_iter(&file.entries);
    order.swap(upper, upper + 1);
    rearrange(file, &order, |spacing| {
        let put = |(from, to)| {
            (
                extent(file, to),
                spacing.placed(&Cutting::of(file, from), to),
            )
        };
        let moved = [(upper, upper + 1), (upper + 1, upper)].map(put);
        moved
            .into_iter()
            .chain(spacing.follower(upper + 2, upper + 2))
            .collect()
    })
}

/// Gives the level this index, which is at most the number of levels.
pub fn insert<'a>(file: &LevelFile<'a>, index: usize, level: &Cutting) -> Result<LevelFile<'a>> {
    ensure!(!file.entries.is_empty(), "it has no level");
    let mut order = Vec::from_iter(&file.entries);
    order.insert(index, &level.entry);
    rearrange(file, &order, |spacing| {
        let (text, gap) = (spacing.placed(level, index), spacing.gap(index));
        let (at, text) = match index.checked_sub(1) {
            Some(above) => (extent(file, above).end, gap + &text),
            None => (extent(file, 0).start, text + &gap),
        };
        let mut splices = vec![(at..at, text)];
        splices.extend(spacing.follower(index, index + 1));
        if let Some(cells) = level.entry.drawing().filter(|_| file.is_slc()) {
            let size = [cells.width(), cells.height()];
            splices.extend(xml::largest_sizes(file, file.entries.len(), size));
        }
        splices
    })
}

pub fn remove<'a>(file: &LevelFile<'a>, index: usize) -> Result<LevelFile<'a>> {
    ensure!(file.entries.len() > 1, "a file keeps at least one level");
    let mut order = Vec::from_iter(&file.entries);
    order.remove(index);
    let removed = rearrange(file, &order, |spacing| {
        let Range { start, end } = extent(file, index);
        let mut splices = Vec::from_iter(spacing.follower(index + 1, index));
        let span = if file.is_slc() {
            splices.extend(xml::largest_sizes(file, index, [0, 0]));
            file.text()[..start].trim_end().len()..end
        } else if index == order.len() {
            extent(file, index - 1).end..end
        } else {
            start..extent(file, index + 1).start
        };
        splices.push((span, String::new()));
        splices
    })?;
    let kept = collection_text(file, index);
    if kept.is_empty() {
        return Ok(removed);
    }
    // A comment block keeps the text from becoming a title or a credit of the next level along.
    let ways = [kept.clone(), format!("Comment:\n{kept}Comment-End:\n")].map(|kept| match index {
        0 => (removed.level_start(0), kept + "\n"),
        _ => (removed.text().len(), format!("\n{kept}")),
    });
    let ways = ways.map(|(at, kept)| vec![insertion(removed.text(), at, kept)]);
    let is_right = |new: &LevelFile| {
        let is_kept = |(old, new): (&Entry, &Entry)| {
            has_same_credits(old, new) && old.move_lists.len() == new.move_lists.len()
        };
        new.entries.len() == order.len() && removed.entries.iter().zip(&new.entries).all(is_kept)
    };
    let new = removed.try_splices(ways.into(), is_right);
    new.context("text beside this level may be the collection's, and could not be kept")
}

/// The lines of the first or the last level that may be the collection's: those above the first
/// one's title, the paragraphs after the last one's keys and moves, and a notice of rights that not
/// every level has.
fn collection_text(file: &LevelFile, index: usize) -> String {
    let (entry, is_first) = (&file.entries[index], index == 0);
    if file.is_slc() || (!is_first && index + 1 < file.entries.len()) {
        return String::new();
    }
    let lines = file.lines(match is_first {
        true => file.level_start(0)..board(entry).span.start,
        false => board(entry).span.end..file.text().len(),
    });
    let is_own = |line: &PlacedLine| {
        key(line.text).is_some_and(|it| {
            it.is_field() && !matches!(it, Keyword::Collection | Keyword::Comment)
        }) || lurd::is_move_line(line.text)
            || line.text.starts_with("```")
            || (!line.text.is_empty() && entry.title.starts_with(notes::title_words(line.text)))
    };
    let outer = if is_first {
        // A line that alone in the file looks like a title may be the file's own.
        let has_titles = file.entries[1..].iter().any(|it| !it.title.is_empty());
        0..(lines.iter().position(|it| is_own(it) && has_titles)).unwrap_or(lines.len())
    } else {
        let own = lines
            .iter()
            .rposition(|it| is_own(it) || keys::ends_comment(it.text));
        let blank = (own.unwrap_or(0)..lines.len()).find(|&at| lines[at].text.is_empty());
        blank.unwrap_or(lines.len())..lines.len()
    };
    let mut others = file.entries.iter().enumerate().filter(|it| it.0 != index);
    let each_has_notice = others.all(|(_, other)| is_notice(&other.notes));
    let kept = lines.iter().enumerate().filter(|(at, line)| {
        outer.contains(at)
            || matches!(key(line.text), Some(Keyword::Collection | Keyword::Set))
            || (is_notice(line.text) && !each_has_notice)
    });
    let kept: String = kept.flat_map(|(_, line)| [line.text, "\n"]).collect();
    match kept.trim_matches('\n') {
        "" => String::new(),
        kept => format!("{kept}\n"),
    }
}

fn is_notice(text: &str) -> bool {
    let text = text.to_lowercase();
    let words = ["copyright", "©", "(c)", "licence", "license"];
    words.iter().any(|word| text.contains(word))
}

/// Makes the splices that `plan` gives, if the levels then read as those in `order` did.
fn rearrange<'a>(
    file: &LevelFile<'a>,
    order: &[&Entry],
    plan: impl Fn(Spacing) -> Vec<Splice>,
) -> Result<LevelFile<'a>> {
    let is_grid = |entry: &Entry| board(entry).format == BoardFormat::Digits;
    ensure!(!file.entries.iter().any(is_grid), NO_DIGITS);
    let is_kept = |(index, (old, new)): (usize, (&&Entry, &Entry))| {
        let is_numbered = old.title.is_empty() && new.title.parse() == Ok(index + 1);
        has_same_play(old, new)
            && (old.title == new.title || is_numbered)
            && (old.author == new.author && are_same_notes(&old.notes, &new.notes))
    };
    let is_right = |new: &LevelFile| {
        new.entries.len() == order.len()
            && new.has_header_of(file)
            && order.iter().zip(&new.entries).enumerate().all(is_kept)
    };
    let ways = [false, true].map(|is_guarded| Spacing { file, is_guarded });
    let texts = ways
        .into_iter()
        .map(|way| file.file_text().spliced_as_given(plan(way)));
    file.try_texts(texts, is_right).context(
        "in its layout, titles, authors, notes or solutions would then be read as another level's; \
         `flingoban export` writes a copy that can be rearranged",
    )
}

//! The arguments that choose levels: `PATH`, `--level` and `--encoding`.

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueHint};
use encoding_rs::Encoding;

use super::chosen::Chosen;
use super::report::{self, OutputFormat, Report};
use crate::collection::{Collection, Notation};

#[derive(Args)]
pub struct Reading {
    /// The text encoding of the file, such as latin1, shift_jis or gbk [default: utf-8]
    #[arg(long, value_name = "LABEL", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
}

#[derive(Args)]
pub struct Selection {
    /// A level file, a folder of them, a built-in pack, or - for standard input
    #[arg(value_hint = ValueHint::AnyPath)]
    path: PathBuf,
    #[command(flatten)]
    filter: Filter,
}

#[derive(Args)]
pub struct Filter {
    /// Only this level, or levels A to B, counted from 1
    #[arg(long, value_name = "N|A-B", value_parser = level_range, requires = "path")]
    level: Option<RangeInclusive<NonZeroUsize>>,
    #[command(flatten)]
    reading: Reading,
}

fn encoding(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).context("no encoding has this name")
}

fn level_range(text: &str) -> Result<RangeInclusive<NonZeroUsize>> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => bail!("expected a level such as 7 or a range such as 7-12, counted from 1"),
    }
}

/// The index of a level that was asked for by number.
pub fn index(collection: &Collection, number: NonZeroUsize) -> Result<usize> {
    let (title, last) = (&collection.title, collection.entries.len());
    ensure!(
        number.get() <= last,
        "there is no level {number}: {title} ends at level {last}"
    );
    Ok(number.get() - 1)
}

impl Reading {
    /// For the game. Every entry may be broken, and a folder of folders has none.
    pub fn open(&self, path: &Path) -> Result<Collection> {
        Collection::open_to_browse(path, self.encoding)
    }
}

impl Selection {
    pub fn open(&self, format: OutputFormat) -> Result<Chosen> {
        self.filter.open(&self.path, format)
    }
}

impl Filter {
    /// Fails if nothing is playable, after reporting why each level is not.
    pub fn open(&self, path: &Path, format: OutputFormat) -> Result<Chosen> {
        let collection = Collection::open_even_if_broken(path, self.reading.encoding)?;
        collection.warnings.iter().for_each(report::warn);
        collection
            .subfolder_warning()
            .inspect(|it| report::warn(it));
        let indices = match &self.level {
            Some(range) => {
                index(&collection, *range.start())?..index(&collection, *range.end())? + 1
            }
            None => 0..collection.entries.len(),
        };
        let chosen = Chosen {
            collection,
            indices,
        };
        if let Err(error) = chosen.collection.check_playable() {
            if format == OutputFormat::Json || chosen.indices.len() > 1 {
                Report::new(format)
                    .each(&chosen, |_, _, _| unreachable!("every level is broken"))?;
            }
            return Err(error);
        }
        Ok(chosen)
    }
}

/// Reads the value of `--moves`.
pub fn read_moves<P: Notation>(text: &str) -> Result<Vec<P::Move>> {
    P::read_moves(text).context("--moves")
}

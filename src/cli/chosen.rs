//! The levels that the arguments have chosen.

use std::ops::Range;

use anyhow::{Result, ensure};

use crate::collection::{Collection, Entry};

pub struct Chosen {
    pub collection: Collection,
    pub indices: Range<usize>,
}

/// An entry and its number.
#[derive(Clone, Copy)]
pub struct Numbered<'a> {
    pub number: usize,
    pub entry: &'a Entry,
}

impl Chosen {
    pub fn iter(&self) -> impl Iterator<Item = Numbered<'_>> {
        self.indices.clone().map(|index| Numbered {
            number: index + 1,
            entry: &self.collection.entries[index],
        })
    }

    /// Fails if `--moves` was given for more than one level.
    pub fn check_moves(&self, moves: Option<&str>) -> Result<()> {
        let count = self.indices.len();
        ensure!(
            moves.is_none() || count == 1,
            "--moves is for one level, and there are {count}: choose one with --level N"
        );
        Ok(())
    }
}

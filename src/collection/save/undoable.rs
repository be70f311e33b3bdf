//! The changes to a file that leave its boards as they are, and taking them back.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::arrange::{self, Cutting};
use super::describe;
use super::level_file::LevelFile;
use super::subject::Subject;
use super::update;
use crate::collection::{Details, Entry, files, solutions_beside};

/// What can be done to one level.
#[derive(Clone)]
pub enum LevelEdit {
    Describe(Details),
    MoveEarlier,
    MoveLater,
    Duplicate,
    Delete,
}

#[derive(Clone)]
enum FileEdit {
    /// The entry was at this index when it was read.
    Level(usize, Entry, LevelEdit),
    Restore(usize, Cutting),
    Collection {
        seen: Details,
        new: Details,
    },
}

/// Turns a file's bytes back into what they were.
#[derive(Clone)]
struct Patch {
    /// That of the bytes that it applies to.
    hash: u64,
    span: Range<usize>,
    old: Vec<u8>,
}

fn hash(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

impl Patch {
    fn between(old: &[u8], new: &[u8]) -> Self {
        let is_same = |(one, other): &(&u8, &u8)| one == other;
        let start = old.iter().zip(new).take_while(is_same).count();
        let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
        let end = ends.take_while(is_same).count();
        Self {
            hash: hash(new),
            span: start..new.len() - end,
            old: old[start..old.len() - end].to_vec(),
        }
    }

    fn revert(&self, bytes: &[u8]) -> Option<Vec<u8>> {
        let Range { start, end } = self.span;
        (hash(bytes) == self.hash).then(|| [&bytes[..start], &self.old, &bytes[end..]].concat())
    }
}

/// A change that has been written.
#[derive(Clone)]
pub struct WrittenEdit {
    edit: FileEdit,
    opposite: FileEdit,
    patch: Patch,
}

/// `entry` was at `index` when it was read.
pub fn edit_level(
    path: &Path,
    index: usize,
    entry: &Entry,
    edit: LevelEdit,
) -> Result<WrittenEdit> {
    let edit = FileEdit::Level(index, entry.clone(), edit);
    update(path, |bytes| edit.write(path, bytes))
}

/// Writes those of the `new` details that differ from the ones that the author has `seen`.
pub fn describe_collection(path: &Path, seen: Details, new: Details) -> Result<WrittenEdit> {
    let edit = FileEdit::Collection { seen, new };
    update(path, |bytes| edit.write(path, bytes))
}

impl WrittenEdit {
    /// Where the level is now, or was until it was deleted, and the level.
    pub fn level(&self) -> Option<(usize, &Entry)> {
        match &self.opposite {
            FileEdit::Level(index, entry, _) => Some((*index, entry)),
            FileEdit::Restore(index, cutting) => Some((*index, &cutting.entry)),
            FileEdit::Collection { .. } => None,
        }
    }

    /// Restores every byte, unless the file has been written since. Then it makes the opposite
    /// change, which keeps the other. Undoing the result makes this change again.
    pub fn undo(&self, path: &Path) -> Result<Self> {
        update(path, |bytes| {
            let Some(old) = self.patch.revert(bytes) else {
                return self.opposite.write(path, bytes);
            };
            let undone = Self {
                edit: self.opposite.clone(),
                opposite: self.edit.clone(),
                patch: Patch::between(bytes, &old),
            };
            Ok((old, undone))
        })
    }
}

impl FileEdit {
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(Vec<u8>, WrittenEdit)> {
        let keeps_order = matches!(
            self,
            Self::Collection { .. } | Self::Level(.., LevelEdit::Describe(_))
        );
        if !keeps_order && let Some(solutions) = solutions_beside(path) {
            bail!(
                "the solutions in {} go by the order of its levels; \
                 `flingoban export` writes a copy that can be rearranged",
                files::name(solutions.file_name().unwrap_or_default().as_ref())
            );
        }
        let (file, opposite) = self.make(LevelFile::read(bytes)?)?;
        let new = file.bytes()?;
        let (edit, patch) = (self.clone(), Patch::between(bytes, &new));
        Ok((
            new,
            WrittenEdit {
                edit,
                opposite,
                patch,
            },
        ))
    }

    /// The changed file, and the opposite change.
    fn make<'a>(&self, file: LevelFile<'a>) -> Result<(LevelFile<'a>, Self)> {
        let (file, index, opposite) = match self {
            Self::Collection { seen, new } => {
                let old = describe::details(&file, Subject::Collection);
                let file = describe::describe(file, Subject::Collection, seen, new)?;
                let seen = describe::details(&file, Subject::Collection);
                return Ok((file, Self::Collection { seen, new: old }));
            }
            Self::Restore(index, cutting) => {
                let index = file.entries.len().min(*index);
                (
                    arrange::insert(&file, index, cutting)?,
                    index,
                    LevelEdit::Delete,
                )
            }
            Self::Level(index, entry, edit) => {
                let index = file
                    .find(*index, entry)
                    .context("it no longer has this level")?;
                match edit {
                    LevelEdit::Describe(new) => {
                        let old = LevelEdit::Describe(Details::of_level(&file.numbered(index)));
                        let seen = Details::of_level(entry);
                        (
                            describe::describe(file, Subject::Level(index), &seen, new)?,
                            index,
                            old,
                        )
                    }
                    LevelEdit::MoveEarlier => {
                        let upper = index.checked_sub(1).context("this is its first level")?;
                        (arrange::swap(&file, upper)?, upper, LevelEdit::MoveLater)
                    }
                    LevelEdit::MoveLater => {
                        ensure!(index + 1 < file.entries.len(), "this is its last level");
                        (
                            arrange::swap(&file, index)?,
                            index + 1,
                            LevelEdit::MoveEarlier,
                        )
                    }
                    LevelEdit::Duplicate => {
                        let copy = Cutting::of(&file, index);
                        (
                            arrange::insert(&file, index + 1, &copy)?,
                            index + 1,
                            LevelEdit::Delete,
                        )
                    }
                    LevelEdit::Delete => {
                        let opposite = Self::Restore(index, Cutting::of(&file, index));
                        return Ok((arrange::remove(&file, index)?, opposite));
                    }
                }
            }
        };
        let opposite = Self::Level(index, file.numbered(index), opposite);
        Ok((file, opposite))
    }
}

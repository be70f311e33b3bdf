//! What every saved value has in common: a file of its own, and a rule for merging.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::collection::LevelId;

/// A value that is kept in one file. The default value is kept as no file.
pub trait Saved:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// The name of its file, or of the folder in which each level has one.
    const KIND: &str;
    /// What to tell the player on finding that another window has changed the file.
    const IF_SHARED: Option<&str> = None;

    /// Makes the change that turned `base` into `new`, and keeps whatever else has been changed
    /// here. Making the same change again does nothing. Unless a type knows better, `new` wins.
    fn merge(&mut self, _base: &Self, new: &Self) {
        self.clone_from(new);
    }
}

/// It is written as the file's path within the data folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileName {
    pub kind: &'static str,
    pub level: Option<LevelId>,
}

impl FileName {
    pub fn of<T: Saved>(level: impl Into<Option<LevelId>>) -> Self {
        Self {
            kind: T::KIND,
            level: level.into(),
        }
    }
}

impl fmt::Display for FileName {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.level {
            Some(level) => write!(out, "{}/{level}.json", self.kind),
            None => write!(out, "{}.json", self.kind),
        }
    }
}

/// [`Saved::merge`] for a list that has the latest first, and each thing once.
pub fn merge_list<T: Clone + PartialEq>(
    list: &mut Vec<T>,
    base: &[T],
    new: &[T],
    is_same_thing: impl Fn(&T, &T) -> bool,
) {
    // The tail of `new` that is still in the order of `base` has not been touched.
    let mut older = base.iter().rev();
    let untouched = new
        .iter()
        .rev()
        .take_while(|&it| older.any(|old| old == it));
    let touched = &new[..new.len() - untouched.count()];
    list.retain(|it| {
        let is_removed = base.contains(it) && !new.contains(it);
        !is_removed && !touched.iter().any(|other| is_same_thing(it, other))
    });
    list.splice(..0, touched.iter().cloned());
}

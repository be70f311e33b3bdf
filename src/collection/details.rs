//! What an author says of a level or a collection.

use serde::{Deserialize, Serialize};

use super::{Collection, Entry};

/// Any of them may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Details {
    pub title: String,
    pub author: String,
    pub notes: String,
}

impl Details {
    pub fn new(title: &str, author: &str, notes: &str) -> Self {
        let [title, author, notes] = [title, author, notes].map(str::to_owned);
        Self {
            title,
            author,
            notes,
        }
    }

    pub fn of_level(entry: &Entry) -> Self {
        Self::new(
            &entry.title,
            entry.author.as_deref().unwrap_or_default(),
            &entry.notes,
        )
    }

    pub fn of_collection(collection: &Collection) -> Self {
        let author = collection.author.as_deref().unwrap_or_default();
        Self::new(&collection.title, author, &collection.notes)
    }

    /// These, with the other's in place of any that are empty.
    pub fn or(&self, other: &Self) -> Self {
        let either =
            |own: &String, other: &String| if own.is_empty() { other } else { own }.clone();
        Self {
            title: either(&self.title, &other.title),
            author: either(&self.author, &other.author),
            notes: either(&self.notes, &other.notes),
        }
    }
}

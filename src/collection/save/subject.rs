//! Which detail changes, and whose.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Field {
    Title,
    Author,
    Notes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Collection,
    Level(usize),
}

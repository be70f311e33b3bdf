//! Where the player left off in each collection, and where they keep their own.

#[derive(Default)]
pub struct Places;

//! The names of the colours. `assets/themes/dark.toml` says what each is for.

use serde::Deserialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Paper,
    Text,
    Accent,
    Good,
    Danger,
    Hint,
    Cursor,
    Chosen,
    Star,
    Reminder,
    Dim,
    Floor,
    Table,
    Dead,
    Wall,
    Box,
    Placed,
    Goal,
    Player,
    Ghost,
    Face,
    Ball1,
    Ball2,
    Ball3,
    Ball4,
    Ball5,
    Ball6,
    Ball7,
}

impl Ink {
    pub const BALLS: [Self; 7] = [
        Self::Ball1,
        Self::Ball2,
        Self::Ball3,
        Self::Ball4,
        Self::Ball5,
        Self::Ball6,
        Self::Ball7,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shade {
    Dark,
    Middle,
    Light,
}

//! The built-in packs: ordinary level files from `levels/`, embedded in the binary.

use super::{Collection, GameKind, Origin};

/// The first note of a lesson that invites a hint. In any other file it is only a note.
const FREE_HINTS: &str = "Hints: free";

#[derive(Debug)]
pub struct Pack {
    /// What `PATH` calls it.
    pub name: &'static str,
    pub game: GameKind,
    text: &'static str,
}

macro_rules! pack {
    ($game:ident, $name:literal, $file:literal) => {
        Pack {
            name: $name,
            game: GameKind::$game,
            text: include_str!(concat!("../../levels/", $file)),
        }
    };
}

/// In the order that a player should meet them.
pub static PACKS: &[Pack] = &[
    pack!(Fling, "fling-tutorial", "fling-tutorial.txt"),
    pack!(Fling, "fling-campaign", "fling-campaign.txt"),
    pack!(Sokoban, "sokoban-tutorial", "sokoban-tutorial.sok"),
    pack!(Sokoban, "sokoban-journeys", "sokoban-journeys.sok"),
    pack!(Sokoban, "sokoban-campaign", "sokoban-campaign.sok"),
    pack!(Sokoban, "sokoban-8x8", "sokoban-8x8.sok"),
];

impl Pack {
    pub fn named(name: &str) -> Option<&'static Self> {
        PACKS
            .iter()
            .find(|pack| pack.name.eq_ignore_ascii_case(name))
    }

    pub fn is_origin_of(&self, collection: &Collection) -> bool {
        matches!(&collection.origin, Origin::Pack(name) if name == self.name)
    }

    pub fn open(&self) -> Collection {
        let origin = Origin::Pack(self.name.into());
        let mut pack = Collection::parse(origin, self.name, self.text.into())
            .expect("a built-in pack is readable");
        for entry in &mut pack.entries {
            if let Some(others) = entry.notes.strip_prefix(FREE_HINTS) {
                (entry.has_free_hints, entry.notes) = (true, others.trim_start().to_owned());
            }
        }
        pack
    }
}

//! Chooses and orders the levels of the generated packs.

mod canonical;
mod fling_campaign;
mod sokoban_packs;

pub use canonical::CanonicalBoard;

use crate::collection::Collection;

/// The built-in packs that are generated. The files in `levels/` are what this makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GeneratedPack {
    FlingCampaign,
    SokobanCampaign,
    Sokoban8x8,
}

impl GeneratedPack {
    /// Takes up to a minute or so. `on_level` is called as each level is chosen.
    pub fn make(self, on_level: &dyn Fn()) -> Collection {
        match self {
            Self::FlingCampaign => fling_campaign::make(on_level),
            Self::SokobanCampaign => sokoban_packs::campaign(on_level),
            Self::Sokoban8x8 => sokoban_packs::classic(on_level),
        }
    }

    pub fn level_count(self) -> usize {
        match self {
            Self::FlingCampaign => fling_campaign::LEVELS,
            Self::SokobanCampaign => sokoban_packs::CAMPAIGN.iter().sum(),
            Self::Sokoban8x8 => {
                sokoban_packs::MAPS.len() + sokoban_packs::CLASSIC.iter().sum::<usize>()
            }
        }
    }
}

//! A built-in pack as a row of stages, and the player's way through them.

use std::ops::Range;

use super::Stars;
use crate::collection::{AnyLevel, Collection, Entry, GameKind, Origin, Pack};

/// This many perfect boards in a row are no luck, and not yet a bore.
const PERFECT_RUN: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub name: String,
    /// Indices into the pack.
    pub levels: Range<usize>,
    /// How many balls or boxes its median level has, and how many its fullest.
    pub pieces: usize,
    most_pieces: usize,
}

/// A pack whose titles name no stages, such as a tutorial, is one stage.
#[derive(Clone, Debug)]
pub struct Campaign {
    pub game: GameKind,
    pub stages: Vec<Stage>,
    /// What each level has earned.
    pub stars: Vec<Stars>,
}

pub fn tutorial(game: GameKind) -> &'static Pack {
    let pack = Pack::named(match game {
        GameKind::Fling => "fling-tutorial",
        GameKind::Sokoban => "sokoban-tutorial",
    });
    pack.expect("a built-in pack")
}

/// The campaign that the home screen and the end of the tutorial lead to.
pub fn main_campaign(game: GameKind) -> &'static Pack {
    let pack = Pack::named(match game {
        GameKind::Fling => "fling-campaign",
        GameKind::Sokoban => "sokoban-journeys",
    });
    pack.expect("a built-in pack")
}

/// The stage in a title such as `Porch 1`, `Stage 2, board 3` or `Harbour 3: The Long Quay`.
fn stage_name(entry: &Entry) -> &str {
    let place = entry.title.split(':').next().unwrap_or_default();
    let (name, number) = place.rsplit_once(' ').unwrap_or_default();
    match number.parse::<usize>() {
        Ok(_) => name.trim_end_matches(", board"),
        Err(_) => "",
    }
}

impl Campaign {
    /// `None` unless it is a built-in pack. `earned` is given each level with its par.
    pub fn of(
        pack: &Collection,
        earned: impl Fn(&AnyLevel, Option<usize>) -> Stars,
    ) -> Option<Self> {
        let Origin::Pack(_) = pack.origin else {
            return None;
        };
        let levels = pack.entries.iter().map(|entry| entry.level().ok());
        let levels: Vec<_> = levels.collect::<Option<_>>()?;
        let mut stages: Vec<Stage> = Vec::new();
        for run in pack.entries.chunk_by(|a, b| stage_name(a) == stage_name(b)) {
            let first = stages.last().map_or(0, |stage| stage.levels.end);
            let range = first..first + run.len();
            let mut pieces: Vec<_> = levels[range.clone()].iter().map(|it| it.pieces()).collect();
            pieces.sort_unstable();
            stages.push(Stage {
                name: stage_name(&run[0]).to_owned(),
                levels: range,
                pieces: pieces[pieces.len() / 2],
                most_pieces: pieces[pieces.len() - 1],
            });
        }
        let with_pars = levels.iter().zip(&pack.entries);
        Some(Self {
            game: levels[0].game(),
            stages,
            stars: with_pars.map(|(it, entry)| earned(it, entry.par)).collect(),
        })
    }

    pub fn has_stages(&self) -> bool {
        self.stages.len() > 1
    }

    /// The index of the stage that a level is in.
    pub fn stage_of(&self, level: usize) -> usize {
        self.stages.partition_point(|it| it.levels.end <= level)
    }

    pub fn all_levels(&self) -> Range<usize> {
        0..self.stars.len()
    }

    pub fn solved_in(&self, levels: Range<usize>) -> usize {
        let solved = self.stars[levels].iter().filter(|it| it.is_solved());
        solved.count()
    }

    pub fn is_cleared(&self, levels: Range<usize>) -> bool {
        self.stars[levels].iter().all(|it| it.is_solved())
    }

    pub fn stars_in(&self, levels: Range<usize>) -> usize {
        self.stars[levels].iter().map(|it| it.count()).sum()
    }

    /// The first unsolved level from this one on, going round.
    pub fn unsolved_from(&self, level: usize) -> Option<usize> {
        let mut round = (level..self.stars.len()).chain(0..level);
        round.find(|&it| !self.stars[it].is_solved())
    }

    /// The level to offer a player who left off here. If that is not known, it lies beyond the
    /// furthest that is solved. Either way a skip stays skipped.
    pub fn next_up(&self, left_at: Option<usize>) -> usize {
        let furthest = self.stars.iter().rposition(|it| it.is_solved());
        let unsolved = self.unsolved_from(left_at.or(furthest).unwrap_or(0));
        let imperfect = || self.stars.iter().position(|&it| it < Stars::Perfect);
        unsolved.or_else(imperfect).unwrap_or(0)
    }

    /// The stage to offer a player who has just won this level, if they are finding it too easy.
    /// In Fling that is the next one whose boards mostly have more balls than any of this one's.
    pub fn skip_from(&self, level: usize) -> Option<&Stage> {
        let run = &self.stars[(level + 1).checked_sub(PERFECT_RUN)?..=level];
        let (here, later) = self.stages[self.stage_of(level)..].split_first()?;
        let is_harder =
            |it: &&Stage| self.game == GameKind::Sokoban || it.pieces > here.most_pieces;
        let target = later.iter().find(is_harder)?;
        let is_new = target.levels.start > level + 1 && self.solved_in(target.levels.clone()) == 0;
        (is_new && run.iter().all(|&it| it == Stars::Perfect)).then_some(target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::collection::PACKS;

    fn unplayed(name: &str) -> Campaign {
        Campaign::of(&Pack::named(name).unwrap().open(), |_, _| Stars::None).unwrap()
    }

    #[test]
    fn the_titles_name_the_stages() {
        let (fling, sokoban) = (unplayed("fling-campaign"), unplayed("sokoban-campaign"));
        assert_eq!((fling.stages.len(), sokoban.stages.len()), (35, 10));
        let [second, garden] = [&fling, &sokoban].map(|it| &it.stages[1]);
        assert_eq!((&*second.name, &second.levels), ("Stage 2", &(8..16)));
        assert_eq!((&*garden.name, &garden.levels), ("Garden", &(4..10)));
        for pack in PACKS {
            let is_plain = pack.name.ends_with("tutorial") || pack.name.ends_with("8x8");
            assert_eq!(unplayed(pack.name).has_stages(), !is_plain, "{}", pack.name);
        }
    }

    #[test]
    fn three_perfect_boards_open_a_skip_to_more_balls_and_the_map_follows() {
        let mut campaign = unplayed("fling-campaign");
        campaign.stars[..4].fill(Stars::Perfect);
        campaign.stars[0] = Stars::Unaided;
        assert_eq!(campaign.skip_from(2), None);
        let target = campaign.skip_from(3).unwrap().clone();
        assert_eq!((&*target.name, target.pieces), ("Stage 5", 5));
        campaign.stars[target.levels.start] = Stars::Solved;
        assert_eq!(campaign.skip_from(3), None);
        assert_eq!(campaign.next_up(None), target.levels.start + 1);
        assert_eq!(campaign.next_up(Some(1)), 4);
    }
}

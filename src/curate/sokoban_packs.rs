//! Chooses the two Sokoban packs: for each difficulty, the first seeds whose levels are unalike.

use std::collections::HashSet;

use super::CanonicalBoard;
use crate::collection::{AnyLevel, Collection, Entry};
use crate::recipe::Recipe;
use crate::search::Budget;
use crate::sokoban::Level;
use crate::sokoban::generate::{self, Design, Rating};

/// How many levels each difficulty gives. The easy ones are over in moments, so they are few.
pub const CAMPAIGN: [usize; 10] = [4, 6, 8, 10, 12, 12, 12, 12, 12, 12];
/// The 8 × 8 pack goes on from where its opening maps leave off.
pub const CLASSIC: [usize; 10] = [0, 0, 0, 8, 8, 8, 8, 6, 5, 5];

/// The campaign's name for each difficulty.
#[rustfmt::skip]
const CHAPTERS: [&str; 10] = [
    "Porch", "Garden", "Shed", "Attic", "Cellar", "Market", "Depot", "Harbour", "Foundry", "Vault",
];

/// The two maps of a well-known tutorial on writing the game in C, the easier first.
pub const MAPS: [&str; 2] = [
    "   ###\n  #..#\n  # .##\n##  $.#\n## $  ##\n#   $$ #\n#@     #\n########",
    "########\n###..###\n### .###\n##  $.##\n## $  ##\n#  #$$ #\n#@     #\n########",
];

pub fn campaign(on_level: &dyn Fn()) -> Collection {
    let mut entries = Vec::new();
    for (chapter, name) in chapters(CAMPAIGN, false, 0, on_level)
        .into_iter()
        .zip(CHAPTERS)
    {
        for (mut entry, number) in chapter.into_iter().zip(1..) {
            entry.title = format!("{name} {number}");
            entries.push(entry);
        }
    }
    let notes = "100 rooms in rising difficulty. Each par is the fewest pushes, proved.";
    Collection::generated("Sokoban Rooms", notes, entries)
}

pub fn classic(on_level: &dyn Fn()) -> Collection {
    let maps = MAPS.map(opening_map);
    let least_score = maps[1].1.score();
    let mut entries = maps.map(|(entry, _)| entry).to_vec();
    entries.iter().for_each(|_| on_level());
    entries.extend(chapters(CLASSIC, true, least_score, on_level).concat());
    for (entry, number) in entries.iter_mut().zip(1..) {
        entry.title = format!("Map {number}");
    }
    let notes = "50 small maps in rising difficulty. Each par is the fewest pushes, proved.\n\
        The first two come from a tutorial on writing the game in C. The rest are generated.";
    Collection::generated("Sokoban 8×8", notes, entries)
}

fn opening_map(picture: &str) -> (Entry, Rating) {
    let read = Collection::from_text("map", picture).expect("a map is a level");
    let Ok(any @ AnyLevel::Sokoban(level)) = read.entries[0].level() else {
        unreachable!("a map is a Sokoban level")
    };
    let mut entry = Entry::new("", any.clone());
    let rating = Rating::of(level).expect("a map is small and can be solved");
    entry.par = Some(rating.pushes as usize);
    (entry, rating)
}

/// The levels of each difficulty, easiest first.
fn chapters(
    counts: [usize; 10],
    classic: bool,
    least_score: u32,
    on_level: &dyn Fn(),
) -> Vec<Vec<Entry>> {
    let mut seen = HashSet::new();
    let mut chapter = |(count, difficulty)| {
        let recipes = (1..).map(|seed| Recipe::of(difficulty, seed));
        let mut recipes = recipes.filter(|&recipe| generate::is_classic(recipe) == classic);
        let mut chosen: Vec<(Design, Recipe)> = Vec::new();
        while chosen.len() < count
            && let Some(recipe) = recipes.next()
        {
            let design =
                generate::generate(recipe, &Budget::unlimited()).expect("nothing stops it");
            let others = chosen.iter().map(|(other, _)| &other.level);
            if design.rating.difficulty() == recipe.difficulty
                && design.rating.score() >= least_score
                && adds_variety(&design.level, others, count, classic)
                && seen.insert(CanonicalBoard::of(&AnyLevel::Sokoban(design.level.clone())))
            {
                chosen.push((design, recipe));
                on_level();
            }
        }
        chosen.sort_by_key(|(design, _)| (design.rating.score(), design.rating.pushes));
        let entry = |(design, recipe)| Entry::of_design(design, recipe);
        chosen.into_iter().map(entry).collect()
    };
    counts.into_iter().zip(1..).map(&mut chapter).collect()
}

/// No number of boxes may have over half of a chapter. In the campaign, no size comes twice.
fn adds_variety<'a>(
    level: &Level,
    others: impl Iterator<Item = &'a Level> + Clone,
    chapter_length: usize,
    classic: bool,
) -> bool {
    let size = |level: &Level| (level.width(), level.height());
    let as_many_boxes = others
        .clone()
        .filter(|other| other.box_count() == level.box_count());
    as_many_boxes.count() < chapter_length.div_ceil(2)
        && (classic || others.map(size).all(|other| other != size(level)))
}

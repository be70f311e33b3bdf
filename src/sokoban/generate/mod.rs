//! Makes levels by search and selection. `docs/levels.md` describes the method.
//!
//! A room is changed a little at a time. For each room every winnable position is mapped, and the
//! farthest from the win are rated as starts. Changes that bring the rating nearer to the one asked
//! for are kept. Work is counted in positions and never timed, so a recipe always gives one level.

mod atlas;
mod rating;
mod room;
mod style;

use atlas::{Atlas, State};
pub use rating::Rating;
use style::{CLASSIC_SIDE, Draft, Style};

use super::Level;
use super::solver::Bits;
use crate::grid::Direction;
use crate::recipe::{Dice, Difficulty, Recipe};
use crate::search::{Budget, GaveUp};

/// What each difficulty asks for.
struct Grade {
    /// The least score. The next grade's is the limit.
    score: u32,
    boxes: [u32; 4],
    /// Positions to map in all, after which the best level so far has to do.
    work: usize,
}

#[rustfmt::skip]
const GRADES: [Grade; 10] = [
    Grade { score: 6, boxes: [1, 2, 2, 2], work: 300_000 },
    Grade { score: 14, boxes: [2, 2, 2, 3], work: 600_000 },
    Grade { score: 22, boxes: [2, 2, 3, 3], work: 1_000_000 },
    Grade { score: 32, boxes: [2, 3, 3, 4], work: 1_500_000 },
    Grade { score: 44, boxes: [3, 3, 3, 4], work: 2_000_000 },
    Grade { score: 58, boxes: [3, 3, 4, 4], work: 2_500_000 },
    Grade { score: 74, boxes: [3, 3, 4, 4], work: 2_500_000 },
    Grade { score: 92, boxes: [3, 4, 4, 5], work: 10_000_000 },
    Grade { score: 114, boxes: [4, 4, 5, 5], work: 16_000_000 },
    Grade { score: 140, boxes: [4, 4, 5, 6], work: 22_000_000 },
];
/// The highest score that the last grade aims for.
const TOP_SCORE: u32 = 170;

/// No room may take more than this share of the work, or too few would be tried.
const LARGEST_SHARE: usize = 200;
/// The work of changing a room and setting up its map, in positions.
const WORK_PER_ROOM: usize = 20;
/// How many fresh rooms compete to be the one that is improved.
const FIRST_DRAFTS: usize = 20;
/// How many rooms in a row may bring no new best before starting afresh.
const PATIENCE: usize = 250;
/// How many changes are tried even after the score is met, to make the solution tighter.
const POLISH: usize = 60;
/// How many of a room's farthest positions are rated.
const STARTS_RATED: usize = 3;

pub struct Design {
    pub level: Level,
    pub rating: Rating,
}

impl Rating {
    pub fn difficulty(self) -> Difficulty {
        Difficulty::nearest(GRADES.partition_point(|grade| grade.score <= self.score()))
    }
}

/// Whether a recipe's level is a block of 8 × 8. This is instant.
pub fn is_classic(recipe: Recipe) -> bool {
    Workshop::new(recipe).style.is_classic()
}

pub fn generate(recipe: Recipe, budget: &Budget) -> Result<Design, GaveUp> {
    let mut workshop = Workshop::new(recipe);
    budget.check()?;
    let best = workshop.search();
    let Candidate {
        draft,
        start,
        rating,
    } = workshop.trim(best);
    let off_goal = Some(start.reach - draft.goals).filter(|squares| !squares.is_empty());
    let player = style::any(off_goal.unwrap_or(start.reach), &mut workshop.dice);
    let solid = workshop.style.is_classic().then_some(CLASSIC_SIDE);
    let level = draft.level(
        start.boxes,
        player.expect("the player stands somewhere"),
        solid,
    );
    Ok(Design { level, rating })
}

#[derive(Clone, Copy)]
struct Candidate {
    draft: Draft,
    start: State<2>,
    rating: Rating,
}

struct Workshop {
    dice: Dice,
    style: Style,
    grade: &'static Grade,
    /// The scores that will do: from a point within the grade to its end.
    wanted: std::ops::Range<u32>,
    work: usize,
}

impl Workshop {
    fn new(recipe: Recipe) -> Self {
        let mut dice = recipe.dice();
        let index = usize::from(recipe.difficulty.get()) - 1;
        let grade = &GRADES[index];
        let next = GRADES.get(index + 1).map(|next| next.score);
        let spread = next.unwrap_or(TOP_SCORE) - grade.score;
        let least = grade.score + dice.below(spread as usize * 3 / 4) as u32;
        Self {
            style: Style::new(dice.choose(grade.boxes), &mut dice),
            dice,
            grade,
            wanted: least..next.unwrap_or(u32::MAX),
            work: 0,
        }
    }

    /// Lower is better: how far the score misses, and then how long-winded the solution is.
    fn fault(&self, rating: Rating) -> u32 {
        let score = rating.score();
        let miss =
            self.wanted.start.saturating_sub(score) + score.saturating_sub(self.wanted.end - 1);
        6 * miss + rating.pushes
    }

    fn search(&mut self) -> Candidate {
        let mut best = self.climb();
        while !self.wanted.contains(&best.rating.score()) && self.work < self.grade.work {
            let rival = self.climb();
            best = std::cmp::min_by_key(best, rival, |one| self.fault(one.rating));
        }
        best
    }

    /// Improves one room until it is good enough or stops getting better.
    fn climb(&mut self) -> Candidate {
        let mut best = self.first_draft();
        for _ in 1..FIRST_DRAFTS {
            if self.work < self.grade.work {
                let rival = self.first_draft();
                best = std::cmp::min_by_key(best, rival, |one| self.fault(one.rating));
            }
        }
        let (mut current, mut stale) = (best, 0);
        while self.work < self.grade.work {
            if stale
                > if self.wanted.contains(&best.rating.score()) {
                    POLISH
                } else {
                    PATIENCE
                }
            {
                break;
            }
            let varied = self.style.vary(current.draft, &mut self.dice);
            let Some(next) = self.assess(varied) else {
                continue;
            };
            stale += 1;
            // Small steps back are allowed, so that the room can drift away from a dead end.
            let fault = self.fault(next.rating);
            if fault <= self.fault(best.rating) + best.rating.score() * 6 / 10
                && fault <= self.fault(current.rating) + self.dice.below(12) as u32
            {
                current = next;
            }
            if fault < self.fault(best.rating) {
                (best, stale) = (next, 0);
            }
        }
        best
    }

    fn first_draft(&mut self) -> Candidate {
        loop {
            let draft = self.style.draft(&mut self.dice);
            if let Some(candidate) = self.assess(draft) {
                return candidate;
            }
        }
    }

    fn map(&mut self, draft: Draft) -> Option<Atlas<2>> {
        let most_states = self.grade.work / LARGEST_SHARE;
        let atlas = Atlas::new(draft, most_states);
        self.work += atlas
            .as_ref()
            .map_or(most_states, |atlas| atlas.states.len());
        atlas
    }

    /// The room with its best start.
    fn assess(&mut self, draft: Option<Draft>) -> Option<Candidate> {
        self.work += WORK_PER_ROOM;
        let draft = draft?;
        let atlas = self.map(draft)?;
        let most_on_goals = draft.goals.count() / 3;
        let farthest = atlas.states.iter().enumerate().rev();
        let starts =
            farthest.filter(|(_, state)| (state.boxes & draft.goals).count() <= most_on_goals);
        let mut candidates = Vec::new();
        for (index, &start) in starts.take(STARTS_RATED) {
            let (rating, work) = atlas.rate(index);
            self.work += 3 * work;
            candidates.push(Candidate {
                draft,
                start,
                rating,
            });
        }
        candidates
            .into_iter()
            .min_by_key(|one| self.fault(one.rating))
    }

    /// Walls up the nooks and corners that neither the par nor the rating depends on.
    fn trim(&mut self, mut best: Candidate) -> Candidate {
        let mut needed = best.draft.goals | best.start.boxes;
        while let Some(spot) = (nooks(&best.draft) - needed).first() {
            let squares = self.style.balanced(Bits::only(spot));
            let trimmed = (!squares.meets(needed)).then(|| self.without(&best, squares));
            match trimmed.flatten() {
                Some(trimmed) => best = trimmed,
                None => needed |= squares,
            }
        }
        best
    }

    fn without(&mut self, whole: &Candidate, squares: Bits<2>) -> Option<Candidate> {
        let draft = Draft {
            floor: whole.draft.floor - squares,
            ..whole.draft
        };
        let player = (whole.start.reach - squares).first()?;
        let atlas = self
            .map(draft)
            .filter(|_| draft.region(player, draft.floor) == draft.floor)?;
        let index = atlas.find(whole.start.boxes, player)?;
        let (start, rating) = (atlas.states[index], atlas.rate(index).0);
        let as_good =
            rating.pushes == whole.rating.pushes && self.fault(rating) <= self.fault(whole.rating);
        as_good.then_some(Candidate {
            draft,
            start,
            rating,
        })
    }
}

/// The squares that can be walled up without making any walk longer: dead ends, and the corners of
/// open spaces.
fn nooks(draft: &Draft) -> Bits<2> {
    use Direction::{Down, Left, Right, Up};
    let floor = draft.floor;
    let beside = |squares, way: Direction| draft.shift(squares, way.opposite());
    let mut through =
        (beside(floor, Up) & beside(floor, Down)) | (beside(floor, Left) & beside(floor, Right));
    for (one, other) in [(Up, Left), (Up, Right), (Down, Left), (Down, Right)] {
        let (first, second) = (beside(floor, one), beside(floor, other));
        through |= (first & second) - beside(second, one);
    }
    floor - through
}

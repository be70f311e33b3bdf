//! The search for a room and a start: hill climbing, in one style after another.

use rustc_hash::FxHashMap;

use super::candidate::Candidate;
use super::grade::Target;
use super::rating::RatedSolution;
use super::style::{DraftRoom, Style};
use super::tablebase::Tablebase;
use super::trim;
use crate::recipe::{Dice, Difficulty};
use crate::search::{Budget, GaveUp};

/// After this many styles, the best level so far has to do. This is what bounds the time.
const MOST_STYLES: usize = 6;
/// After this many, the styles are loosened, since a strict one is less likely to reach its score.
const STRICT_STYLES: usize = 3;
/// No room may take more than one part in this many of a style's work, or too few would be tried.
const LARGEST_SHARE: usize = 200;
/// The work of changing a room and setting up its map, in positions.
const WORK_PER_ROOM: usize = 10;
/// The work of weighing one path through a room, in positions.
const WORK_PER_PATH: usize = 3;
/// How many fresh rooms compete to be the one that is improved.
const FIRST_DRAFTS: usize = 20;
/// How many rooms in a row may bring no new best before starting afresh.
const PATIENCE: usize = 250;
/// The same once the score is met, when all that is left to gain is a tighter solution.
const POLISH: usize = 60;
/// How many of a room's farthest positions are rated.
const STARTS_RATED: usize = 3;

/// Faults are counted in pushes. A point of score is worth this many, so a twist may lengthen the
/// solution a little, but mere travel never pays.
const FAULT_PER_POINT: u32 = 6;
/// This many footsteps are as tedious as a push.
const STEPS_PER_FAULT: u32 = 4;
/// A change may make a room worse by less than this, so that it can drift out of a dead end.
const LARGEST_SLIP: usize = 16;

pub struct HillClimb<'a> {
    dice: &'a mut Dice,
    budget: &'a Budget,
    target: Target,
    /// Done in the present style.
    work: usize,
    /// The rooms seen in the present style, each with its best start and its work.
    assessed: FxHashMap<DraftRoom, (Option<Candidate>, usize)>,
}

impl<'a> HillClimb<'a> {
    pub fn new(difficulty: Difficulty, dice: &'a mut Dice, budget: &'a Budget) -> Self {
        Self {
            target: Target::new(difficulty, dice),
            dice,
            budget,
            work: 0,
            assessed: FxHashMap::default(),
        }
    }

    pub fn search(mut self, classic: bool) -> Result<Candidate, GaveUp> {
        let (mut best, mut styles) = (None, 0);
        loop {
            let boxes = self.dice.choose(self.target.grade.boxes);
            let style = Style::new(classic, boxes, self.dice);
            let style = if styles < STRICT_STYLES {
                style
            } else {
                style.loosened()
            };
            let found = self.search_in(&style);
            self.budget.check()?;
            let trimmed = found.map(|found| trim::trim(found, &style, self.target.allowed.end));
            (best, styles) = (self.better(best, trimmed), styles + 1);
            let will_do = |best: &Candidate| self.target.allowed.contains(&best.score());
            if let Some(best) = trimmed
                .filter(will_do)
                .or(best.filter(|_| styles >= MOST_STYLES))
            {
                return Ok(best);
            }
        }
    }

    fn search_in(&mut self, style: &Style) -> Option<Candidate> {
        self.work = 0;
        self.assessed.clear();
        let mut best = None;
        while self.can_go_on() && !best.is_some_and(|best| self.is_on_target(&best)) {
            let rival = self
                .first_draft(style)
                .map(|first| self.climb(style, first));
            best = self.better(best, rival);
        }
        best
    }

    fn can_go_on(&self) -> bool {
        self.work < self.target.grade.work && self.budget.check().is_ok()
    }

    fn is_on_target(&self, candidate: &Candidate) -> bool {
        self.target.miss(candidate.score()) == 0
    }

    /// Lower is better: how far the score misses, and how long-winded the solution is.
    fn fault(&self, candidate: &Candidate) -> u32 {
        let RatedSolution { rating, steps, .. } = candidate.route;
        let miss = self.target.miss(rating.score());
        FAULT_PER_POINT * miss + rating.pushes + steps / STEPS_PER_FAULT
    }

    fn better(&self, one: Option<Candidate>, other: Option<Candidate>) -> Option<Candidate> {
        one.into_iter().chain(other).min_by_key(|it| self.fault(it))
    }

    fn first_draft(&mut self, style: &Style) -> Option<Candidate> {
        let (mut best, mut drafts) = (None, 0);
        while drafts < FIRST_DRAFTS && self.can_go_on() {
            let draft = style.draft(self.dice);
            let rival = self.assess(style, draft);
            drafts += usize::from(rival.is_some());
            best = self.better(best, rival);
        }
        best
    }

    /// Improves one room until it stops getting better.
    fn climb(&mut self, style: &Style, mut best: Candidate) -> Candidate {
        let (mut current, mut stale) = (best, 0);
        let patience = |on_target| if on_target { POLISH } else { PATIENCE };
        while self.can_go_on() && stale < patience(self.is_on_target(&best)) {
            let varied = style.vary(current.draft, self.dice);
            let Some(next) = self.assess(style, varied) else {
                continue;
            };
            stale += 1;
            let slip = self.dice.below(LARGEST_SLIP) as u32;
            let fault = self.fault(&next);
            if fault <= self.fault(&current) + slip {
                current = next;
            }
            if fault < self.fault(&best) {
                (best, stale) = (next, 0);
            }
        }
        best
    }

    /// The room with its best start. A climb often comes back to a room, which then counts as the
    /// same work again, so that remembering it changes no level.
    fn assess(&mut self, style: &Style, draft: Option<DraftRoom>) -> Option<Candidate> {
        self.work += WORK_PER_ROOM;
        let draft = draft?;
        let known = self.assessed.get(&draft).copied();
        let (best, work) = known.unwrap_or_else(|| self.best_start(style, draft));
        self.assessed.insert(draft, (best, work));
        self.work += work;
        best
    }

    /// Also gives the work of finding it.
    fn best_start(&self, style: &Style, draft: DraftRoom) -> (Option<Candidate>, usize) {
        let most_states = self.target.grade.work / LARGEST_SHARE;
        let Some(tablebase) = Tablebase::new(draft, most_states) else {
            return (None, most_states);
        };
        let will_do = style.start_test(&draft);
        let farthest = tablebase.states.iter().enumerate().rev();
        let starts = farthest.filter(|(_, it)| will_do(it.boxes) && tablebase.is_open(it));
        let (mut best, mut work) = (None, tablebase.states.len());
        for (index, &start) in starts.take(STARTS_RATED) {
            let route = tablebase.route(index);
            work += WORK_PER_PATH * route.paths_weighed;
            let candidate = Candidate {
                draft,
                start,
                route,
            };
            // A box that never moves is only a wall in disguise.
            best = self.better(
                best,
                start.boxes.is_within(route.pushed).then_some(candidate),
            );
        }
        (best, work)
    }
}

//! Dead arrangements of a few boxes, learnt from deadlock searches and recognised inside any later position.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::search::{DeadlockSearch, SearchResult, Subproblem};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Mode, Sided, Spot, SpotMap, State};
use crate::sokoban::cost;
use crate::sokoban::meter::{Meter, held};

/// How many positions a search may visit. The more boxes a level has, the more a
/// dead position wastes, so a first search gets one position for each, within these bounds.
const FIRST_NODE_LIMIT: RangeInclusive<usize> = 4..=24;

/// An undecided subproblem is tried again whenever its sightings double, with a limit in proportion.
/// Less than this seldom decides anything new, and more is seldom repaid.
const LATER_NODE_LIMIT: RangeInclusive<usize> = 64..=1 << 13;

/// The table of past searches is emptied at this size, before growing it causes a noticeable pause.
const MOST_MEMOS: usize = 800_000;

/// What a pattern takes in the index by square, on average.
const INDEX_BYTES: usize = 200;

/// Any position is dead that has these boxes, the player in this reach, and these squares vacant.
#[derive(Clone, Copy)]
pub struct Pattern<const N: usize> {
    pub boxes: Bits<N>,
    reach: Bits<N>,
    vacant: Bits<N>,
}

impl<const N: usize> Pattern<N> {
    fn matches(&self, state: &State<N>) -> bool {
        self.boxes.is_within(state.boxes)
            && self.reach.meets(state.reach)
            && !self.vacant.meets(state.boxes)
    }
}

/// What came of a subproblem. Memos are found by fingerprint alone, so they only save work: a pattern
/// is matched against the position itself before it condemns it.
#[derive(Clone, Copy)]
enum Memo {
    Cleared,
    Dead { pattern: u32 },
    Undecided { times_seen: u32 },
}

pub struct Patterns<const N: usize> {
    mode: Mode,
    first_node_limit: usize,
    patterns: Vec<Pattern<N>>,
    /// The patterns with a box on each square, and a digest of their boxes to skip most at a glance.
    by_square: SpotMap<Vec<(u64, u32)>>,
    memos: FxHashMap<u64, Memo>,
    search: DeadlockSearch<N>,
    /// How many of its own patterns are in the pool, and how many of the pool's are its own too.
    exchanged: (usize, usize),
}

impl<const N: usize> Patterns<N> {
    pub fn new(floor: &Floor<N>, mode: Mode) -> Self {
        Self {
            mode,
            first_node_limit: (floor.goals.count() as usize)
                .clamp(*FIRST_NODE_LIMIT.start(), *FIRST_NODE_LIMIT.end()),
            patterns: Vec::new(),
            by_square: SpotMap::new(floor.numbering.spots(), Vec::new()),
            memos: FxHashMap::default(),
            search: DeadlockSearch::default(),
            exchanged: (0, 0),
        }
    }

    pub fn bytes(&self) -> usize {
        held(&self.patterns)
            + self.patterns.len() * INDEX_BYTES
            + self.memos.capacity() * 2 * size_of::<(u64, Memo)>()
            + self.search.bytes()
    }

    /// Whether the box that has just arrived on `spot` completes a known pattern.
    pub fn completed_by(&self, spot: Spot, state: &State<N>, meter: &mut Meter) -> bool {
        let (listed, present) = (&self.by_square[spot], state.boxes.digest());
        meter.spend(cost::pattern_scan(listed.len()));
        listed.iter().any(|&(digest, index)| {
            digest & !present == 0 && self.patterns[index as usize].matches(state)
        })
    }

    /// Tries the boxes round a closed-off area, and returns the pattern that they form if they are dead.
    /// `wanted` are the squares known to need a box.
    pub fn try_area(
        &mut self,
        floor: &Floor<N>,
        live: &Sided<N>,
        state: &State<N>,
        area: Bits<N>,
        wanted: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Option<&Pattern<N>>, GaveUp> {
        let touching = floor.surround(area) & state.boxes;
        let boxes = floor.widen(touching) & state.boxes;
        let vacant = (area - state.boxes) & wanted;
        if boxes.is_within(floor.targets(self.mode)) && vacant.is_empty() {
            return Ok(None);
        }
        let approach = floor.widen(boxes) & state.reach;
        let Some(player) = state.reach.first() else {
            return Ok(None);
        };
        meter.spend(cost::flood(N));
        let key =
            boxes.fingerprint(area.fingerprint(approach.first().map_or(0, |spot| spot.0.into())));
        let node_limit = match self.memos.get_mut(&key) {
            None => self.first_node_limit,
            Some(Memo::Cleared) => return Ok(None),
            Some(&mut Memo::Dead { pattern }) => {
                return Ok(
                    Some(&self.patterns[pattern as usize]).filter(|pattern| pattern.matches(state))
                );
            }
            // A subproblem that keeps coming up is worth a longer look.
            Some(Memo::Undecided { times_seen }) => {
                *times_seen = times_seen.saturating_add(1);
                let node_limit = *times_seen as usize * (self.first_node_limit / 6).max(1);
                if !times_seen.is_power_of_two() || !LATER_NODE_LIMIT.contains(&node_limit) {
                    return Ok(None);
                }
                node_limit
            }
        };

        let zone = floor.widen(area | touching) | boxes;
        let subproblem = Subproblem {
            boxes,
            player,
            zone,
            vacant,
        };
        let result = (self.search).run(floor, self.mode, live, &subproblem, node_limit, meter)?;
        let first_sighting = Memo::Undecided { times_seen: 1 };
        let memo = match result {
            SearchResult::Cleared => Memo::Cleared,
            SearchResult::Undecided => *self.memos.get(&key).unwrap_or(&first_sighting),
            SearchResult::Dead => Memo::Dead {
                pattern: self.learn(floor, live, state, subproblem, node_limit, meter)?,
            },
        };
        if self.memos.len() == MOST_MEMOS {
            self.memos.clear();
        }
        self.memos.insert(key, memo);
        Ok(match memo {
            Memo::Dead { pattern } => Some(&self.patterns[pattern as usize]),
            _ => None,
        })
    }

    /// Drops whatever the proof can do without, so that the pattern fits as many positions as it can.
    fn learn(
        &mut self,
        floor: &Floor<N>,
        live: &Sided<N>,
        state: &State<N>,
        whole: Subproblem<N>,
        node_limit: usize,
        meter: &mut Meter,
    ) -> Result<u32, GaveUp> {
        if let Some(known) = self.find(whole.boxes, state) {
            return Ok(known);
        }
        let mut subproblem = whole;
        let mut try_without = |boxes: Bits<N>, vacant: Bits<N>| {
            let mut simpler = subproblem;
            (simpler.boxes, simpler.vacant) = (simpler.boxes - boxes, simpler.vacant - vacant);
            let result = (self.search).run(floor, self.mode, live, &simpler, node_limit, meter)?;
            if result == SearchResult::Dead {
                subproblem = simpler;
            }
            Ok(())
        };
        if !whole.vacant.is_empty() {
            try_without(Bits::EMPTY, whole.vacant)?;
        }
        for spot in whole.boxes {
            try_without(Bits::only(spot), Bits::EMPTY)?;
        }
        Ok(self.add(
            floor.state(subproblem.boxes, subproblem.player),
            subproblem.vacant,
        ))
    }

    /// Takes up what other threads have put in the pool, and puts in what is new here, as long as a
    /// thread could hold the whole pool in `most_bytes`.
    pub fn exchange(&mut self, pool: &mut Vec<Pattern<N>>, most_bytes: usize, meter: &mut Meter) {
        let (own, theirs) = (
            self.exchanged.0..self.patterns.len(),
            &pool[self.exchanged.1..],
        );
        meter.spend(cost::pattern_import(theirs.len()));
        for &Pattern {
            boxes,
            reach,
            vacant,
        } in theirs
        {
            self.add(State { boxes, reach }, vacant);
        }
        let room =
            (most_bytes / (INDEX_BYTES + 2 * size_of::<Pattern<N>>())).saturating_sub(pool.len());
        pool.extend(self.patterns[own].iter().take(room));
        self.exchanged = (self.patterns.len(), pool.len());
    }

    /// Gets ready for another search's pool, and keeps its old patterns to itself.
    pub fn leave_pool(&mut self) {
        self.exchanged = (self.patterns.len(), 0);
    }

    /// Whether a known pattern is in this position.
    pub fn has(&self, state: State<N>) -> bool {
        self.find(state.boxes, &state).is_some()
    }

    /// A pattern in the position that has one of these boxes.
    fn find(&self, boxes: Bits<N>, state: &State<N>) -> Option<u32> {
        let listed = boxes.into_iter().flat_map(|spot| &self.by_square[spot]);
        listed
            .map(|&(_, index)| index)
            .find(|&index| self.patterns[index as usize].matches(state))
    }

    /// Returns the pattern's index.
    pub fn add(&mut self, State { boxes, reach }: State<N>, vacant: Bits<N>) -> u32 {
        let index = self.patterns.len() as u32;
        for spot in boxes {
            self.by_square[spot].push((boxes.digest(), index));
        }
        self.patterns.push(Pattern {
            boxes,
            reach,
            vacant,
        });
        index
    }
}

//! A solution as its list of pushes, which can be edited without ever becoming illegal or longer.

use std::ops::Range;

use super::stage::Stage;
use super::{Cost, Effort, Metric, rearrange, reroute, vicinity};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Frame, Spot, SpotMap};
use crate::sokoban::solver::meter::{MILLISECOND, Meter, Work};
use crate::sokoban::solver::route::Push;

/// Tidying gets this much work for each push, up to a limit, so that it stays a small part of solving.
const TIDY_WORK_PER_PUSH: Work = MILLISECOND / 20;
const MOST_TIDY_WORK: Work = 100 * MILLISECOND;

pub struct Script {
    pub(super) stage: Stage,
    boxes: Vec<Spot>,
    player: Spot,
    pub(super) pushes: Vec<Push>,
    /// The moves made before each push's walk, and at the end.
    elapsed: Vec<u32>,
    /// A level that starts solved needs a push, so there the script may not become empty.
    needs_a_push: bool,
}

/// One round of shortening: what it counts, and when it must stop.
pub struct Pass<'a> {
    pub metric: Metric,
    pub meter: &'a mut Meter,
    end: Work,
}

impl Pass<'_> {
    pub fn spend(&mut self, work: Work) -> Result<(), GaveUp> {
        self.meter.spend_and_check(work)?;
        if self.meter.spent() < self.end {
            Ok(())
        } else {
            Err(GaveUp::OutOfTime)
        }
    }
}

impl Script {
    pub fn new(
        frame: &Frame,
        boxes: impl Iterator<Item = Spot>,
        player: Spot,
        pushes: Vec<Push>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let (mut stage, boxes) = (Stage::new(frame), boxes.collect::<Vec<_>>());
        stage.set(&boxes, &[]);
        let (mut elapsed, mut at, mut moves) = (vec![0], player, 0);
        for &push in &pushes {
            moves += stage.perform(at, push, u32::MAX).expect("a legal push");
            meter.spend_and_check(stage.take_work())?;
            elapsed.push(moves);
            at = push.from;
        }
        let needs_a_push = boxes.iter().all(|&spot| stage.is_blocked(spot));
        Ok(Self {
            stage,
            boxes,
            player,
            pushes,
            elapsed,
            needs_a_push,
        })
    }

    pub fn cost(&self, metric: Metric) -> usize {
        match metric {
            Metric::Moves => self.elapsed[self.pushes.len()] as usize,
            Metric::Pushes => self.pushes.len(),
        }
    }

    pub fn moves(&mut self) -> Vec<Direction> {
        self.seek(0);
        let mut moves = Vec::new();
        for (index, &push) in self.pushes.iter().enumerate() {
            self.stage
                .write_walk(self.player_at(index), self.stage.behind(push), &mut moves);
            self.stage.make(push);
            moves.push(push.direction);
        }
        moves
    }

    /// Stops early, with what it has gained, when the meter says so.
    pub fn shorten(&mut self, metric: Metric, effort: Effort, meter: &mut Meter) {
        let work = match effort {
            Effort::Tidy => (self.pushes.len() as Work * TIDY_WORK_PER_PUSH).min(MOST_TIDY_WORK),
            Effort::Search { work, .. } => work,
        };
        let mut pass = Pass {
            metric,
            end: meter.spent().saturating_add(work),
            meter,
        };
        let _stopped = match effort {
            Effort::Tidy => self
                .tidy(&mut pass, false)
                .and_then(|()| self.tidy(&mut pass, true)),
            Effort::Search { bytes, .. } => self.search(&mut pass, bytes),
        };
    }

    fn tidy(&mut self, pass: &mut Pass, thorough: bool) -> Result<(), GaveUp> {
        loop {
            let before = self.span_cost(0..self.pushes.len(), pass.metric);
            rearrange::cut_loops(self, pass)?;
            rearrange::merge_trips(self, pass)?;
            reroute::each_trip(self, pass)?;
            rearrange::reorder(self, pass, thorough)?;
            if self.span_cost(0..self.pushes.len(), pass.metric) == before {
                return Ok(());
            }
        }
    }

    /// Searches ever wider vicinities, going back to a narrow one after a wide one has gained.
    fn search(&mut self, pass: &mut Pass, bytes: usize) -> Result<(), GaveUp> {
        self.tidy(pass, true)?;
        let mut width = 0;
        while let Some(&reach) = vicinity::REACHES.get(width) {
            let before = self.span_cost(0..self.pushes.len(), pass.metric);
            vicinity::sweep(self, pass, reach, bytes)?;
            let after = self.span_cost(0..self.pushes.len(), pass.metric);
            if after < before {
                self.tidy(pass, true)?;
            }
            width = if after >> 32 < before >> 32 {
                width
            } else {
                width + 1
            };
        }
        Ok(())
    }

    /// Puts the stage in the position before this push.
    pub(super) fn seek(&mut self, index: usize) {
        self.stage.set(&self.boxes, &self.pushes[..index]);
    }

    /// The boxes before this push.
    pub(super) fn boxes_at(&mut self, index: usize) -> Vec<Spot> {
        self.seek(index);
        self.stage
            .frame
            .all_spots()
            .filter(|&spot| self.stage.is_blocked(spot))
            .collect()
    }

    /// The squares from which a lone box might be pushed to a goal, ignoring the player's way round.
    pub(super) fn usable_squares(&mut self) -> SpotMap<bool> {
        let mut open = self.boxes_at(self.pushes.len());
        let frame = &self.stage.frame;
        let mut usable = SpotMap::new(frame.spots(), false);
        while let Some(spot) = open.pop() {
            if !std::mem::replace(&mut usable[spot], true) {
                let sources = Direction::ALL.map(|side| (frame.next(spot, side), side));
                open.extend(
                    sources
                        .into_iter()
                        .filter(|&(source, side)| frame.next(source, side) != Spot::WALL)
                        .map(|(source, _)| source),
                );
            }
        }
        usable
    }

    /// Where the player is once the pushes before this one are made.
    pub(super) fn player_at(&self, index: usize) -> Spot {
        index
            .checked_sub(1)
            .map_or(self.player, |last| self.pushes[last].from)
    }

    /// The cost of these pushes with their walks, and of the next push, whose walk depends on them.
    pub(super) fn span_cost(&self, span: Range<usize>, metric: Metric) -> Cost {
        let end = (span.end + 1).min(self.pushes.len());
        metric.cost(
            self.elapsed[end] - self.elapsed[span.start],
            (end - span.start) as u32,
        )
    }

    /// The pushes from `start` on that move the same box.
    pub(super) fn trip(&self, start: usize) -> Range<usize> {
        let pairs = self.pushes[start..].windows(2);
        start
            ..start
                + 1
                + pairs
                    .take_while(|pair| self.stage.landing(pair[0]) == pair[1].from)
                    .count()
    }

    /// Replaces a span with other pushes, if they are legal, cost less, and leave the boxes on the
    /// same squares.
    pub(super) fn offer(
        &mut self,
        span: Range<usize>,
        replacement: &[Push],
        pass: &mut Pass,
    ) -> Result<bool, GaveUp> {
        let walks = self.rehearse(span.clone(), replacement, pass.metric);
        let accepted = walks.is_some();
        if let Some(walks) = walks {
            let end = (span.end + 1).min(self.pushes.len());
            let (old, new) = (
                self.elapsed[end],
                walks.last().copied().unwrap_or(self.elapsed[span.start]),
            );
            self.elapsed[end + 1..]
                .iter_mut()
                .for_each(|moves| *moves = *moves - old + new);
            self.elapsed.splice(span.start + 1..=end, walks);
            self.pushes.splice(span, replacement.iter().copied());
        }
        pass.spend(self.stage.take_work())?;
        Ok(accepted)
    }

    /// The moves elapsed after each push of the replacement, and the one that follows it.
    fn rehearse(
        &mut self,
        span: Range<usize>,
        replacement: &[Push],
        metric: Metric,
    ) -> Option<Vec<u32>> {
        if self.needs_a_push && replacement.is_empty() && span.len() == self.pushes.len() {
            return None;
        }
        self.seek(span.start);
        let (to_beat, next) = (
            self.span_cost(span.clone(), metric),
            self.pushes.get(span.end),
        );
        let pushes = (replacement.len() + usize::from(next.is_some())) as u32;
        // The most moves with which the replacement still wins.
        let spare = to_beat.checked_sub(metric.cost(0, pushes) + 1)? / metric.cost(1, 0);
        let (start, spare) = (self.elapsed[span.start], spare.min(u32::MAX.into()) as u32);
        let (mut player, mut moves, mut elapsed) = (self.player_at(span.start), 0, Vec::new());
        for &push in replacement.iter().chain(next) {
            moves += self.stage.perform(player, push, spare - moves)?;
            elapsed.push(start + moves);
            player = push.from;
        }
        // The layouts agree if every square that either version touches ends up the same.
        let original = &self.pushes[span.clone()];
        let touched = original
            .iter()
            .chain(replacement)
            .flat_map(|&push| [push.from, self.stage.landing(push)]);
        let touched: Vec<_> = touched
            .map(|spot| (spot, self.stage.is_blocked(spot)))
            .collect();
        self.seek((span.end + 1).min(self.pushes.len()));
        touched
            .iter()
            .all(|&(spot, blocked)| self.stage.is_blocked(spot) == blocked)
            .then_some(elapsed)
    }
}

//! A solution as its list of pushes, which can be edited without ever becoming illegal or longer.

use std::ops::Range;

use super::metric::{Cost, Metric};
use super::scratch_board::{LayoutHash, ScratchBoard, square_hash};
use crate::grid::Direction;
use crate::puzzle::Puzzle;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, Numbering, Push, Spot};
use crate::sokoban::cost::Work;
use crate::sokoban::meter::Meter;
use crate::sokoban::{Level, Position};

#[derive(Clone)]
pub struct PushList {
    pub(super) board: ScratchBoard,
    boxes: Vec<Spot>,
    player: Spot,
    pub(super) pushes: Vec<Push>,
    /// The moves made before each push's walk, and at the end.
    elapsed: Vec<u32>,
    /// A level that starts solved needs a push, so there the list may not become empty.
    needs_a_push: bool,
}

/// One round of shortening: what it counts, and when it must stop.
pub struct Pass<'a> {
    pub metric: Metric,
    pub meter: &'a mut Meter,
    end: Work,
}

impl<'a> Pass<'a> {
    pub fn new(metric: Metric, work: Work, meter: &'a mut Meter) -> Self {
        let end = meter.spent().saturating_add(work);
        Self { metric, meter, end }
    }

    pub fn spend(&mut self, work: Work) -> Result<(), GaveUp> {
        self.meter.spend_and_check(work)?;
        let has_work_left = self.meter.spent() < self.end;
        has_work_left.then_some(()).ok_or(GaveUp::OutOfTime)
    }
}

impl PushList {
    /// Legal pushes from where a floor's search starts.
    pub fn on_floor<const N: usize>(
        floor: &Floor<N>,
        pushes: Vec<Push>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let boxes = floor.starts.into_iter();
        Self::new(&floor.numbering, boxes, floor.player, pushes, meter)
    }

    pub fn new(
        numbering: &Numbering,
        boxes: impl Iterator<Item = Spot>,
        player: Spot,
        pushes: Vec<Push>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mut list = Self {
            board: ScratchBoard::new(numbering),
            boxes: boxes.collect(),
            player,
            pushes,
            elapsed: Vec::new(),
            needs_a_push: false,
        };
        list.measure(|work| meter.spend_and_check(work))?;
        list.needs_a_push = list.boxes.iter().all(|&spot| list.board.is_blocked(spot));
        Ok(list)
    }

    /// The pushes among legal moves.
    pub fn of_moves(
        level: &Level,
        start: &Position,
        moves: &[Direction],
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let (numbering, mut position, mut pushes) =
            (Numbering::new(level), start.clone(), Vec::new());
        for &direction in moves {
            let step = level.apply(&mut position, direction).expect("a legal move");
            let from = numbering.spot(position.player());
            pushes.extend(step.pushed.then_some(Push { from, direction }));
        }
        let boxes = start.boxes().map(|square| numbering.spot(square));
        Self::new(
            &numbering,
            boxes,
            numbering.spot(start.player()),
            pushes,
            meter,
        )
    }

    /// Takes other pushes, which must be legal.
    pub(super) fn replace(&mut self, pushes: Vec<Push>) {
        self.pushes = pushes;
        _ = self.measure(|_| Ok(()));
    }

    /// Makes the pushes from the start, and counts their moves.
    fn measure(&mut self, mut spend: impl FnMut(Work) -> Result<(), GaveUp>) -> Result<(), GaveUp> {
        self.seek(0);
        self.elapsed = vec![0];
        for (index, &push) in self.pushes.iter().enumerate() {
            let moves = self.board.perform(self.player_at(index), push, u32::MAX);
            self.elapsed
                .push(self.elapsed[index] + moves.expect("a legal push"));
            spend(self.board.take_work())?;
        }
        Ok(())
    }

    pub fn cost(&self, metric: Metric) -> usize {
        match metric {
            Metric::Moves => self.elapsed[self.pushes.len()] as usize,
            Metric::Pushes => self.pushes.len(),
        }
    }

    pub fn total_cost(&self, metric: Metric) -> Cost {
        self.span_cost(0..self.pushes.len(), metric)
    }

    pub fn pushes(&self) -> &[Push] {
        &self.pushes
    }

    /// The moves of this many pushes, with their walks.
    pub fn moves_before(&self, index: usize) -> u32 {
        self.elapsed[index]
    }

    pub fn moves(&mut self) -> Vec<Direction> {
        self.seek(0);
        let mut moves = Vec::new();
        for (index, &push) in self.pushes.iter().enumerate() {
            self.board
                .write_walk(self.player_at(index), self.board.behind(push), &mut moves);
            self.board.make(push);
            moves.push(push.direction);
        }
        moves
    }

    /// Puts the board in the position before this push.
    pub(super) fn seek(&mut self, index: usize) {
        self.board.set(&self.boxes, &self.pushes[..index]);
    }

    /// The boxes before this push.
    pub fn boxes_at(&mut self, index: usize) -> Vec<Spot> {
        self.seek(index);
        let spots = self.board.numbering.all_spots();
        spots.filter(|&spot| self.board.is_blocked(spot)).collect()
    }

    /// A name for the layout before each push, and for the last.
    pub(super) fn layout_hashes(&self) -> Vec<LayoutHash> {
        let mut hash = self.boxes.iter().fold(0, |all, &it| all ^ square_hash(it));
        let mut hashes = vec![hash];
        for &push in &self.pushes {
            hash ^= square_hash(push.from) ^ square_hash(self.board.landing(push));
            hashes.push(hash);
        }
        hashes
    }

    /// Where the player is once the pushes before this one are made.
    pub fn player_at(&self, index: usize) -> Spot {
        (self.pushes[..index].last()).map_or(self.player, |push| push.from)
    }

    /// The cost of these pushes with their walks, and of the next push, whose walk depends on them.
    pub(super) fn span_cost(&self, span: Range<usize>, metric: Metric) -> Cost {
        let end = (span.end + 1).min(self.pushes.len());
        let moves = self.elapsed[end] - self.elapsed[span.start];
        metric.cost(moves, (end - span.start) as u32)
    }

    /// The pushes from `start` on that move the same box.
    pub(super) fn trip(&self, start: usize) -> Range<usize> {
        let pairs = self.pushes[start..].windows(2);
        let joined = pairs.take_while(|pair| self.board.landing(pair[0]) == pair[1].from);
        start..start + 1 + joined.count()
    }

    /// Replaces a span with other pushes, if they are legal, cost less, and leave the boxes on the
    /// same squares.
    pub(super) fn offer(
        &mut self,
        span: Range<usize>,
        replacement: &[Push],
        pass: &mut Pass,
    ) -> Result<bool, GaveUp> {
        let walks = self.try_out(span.clone(), replacement, pass.metric);
        let accepted = walks.is_some();
        if let Some(walks) = walks {
            let end = (span.end + 1).min(self.pushes.len());
            let old = self.elapsed[end];
            let new = walks.last().copied().unwrap_or(self.elapsed[span.start]);
            self.elapsed[end + 1..]
                .iter_mut()
                .for_each(|moves| *moves = *moves - old + new);
            self.elapsed.splice(span.start + 1..=end, walks);
            self.pushes.splice(span, replacement.iter().copied());
        }
        pass.spend(self.board.take_work())?;
        Ok(accepted)
    }

    /// The moves elapsed after each push of the replacement, and the one that follows it.
    fn try_out(
        &mut self,
        span: Range<usize>,
        replacement: &[Push],
        metric: Metric,
    ) -> Option<Vec<u32>> {
        if self.needs_a_push && replacement.is_empty() && span.len() == self.pushes.len() {
            return None;
        }
        self.seek(span.start);
        let to_beat = self.span_cost(span.clone(), metric);
        let next = self.pushes.get(span.end);
        let pushes = (replacement.len() + usize::from(next.is_some())) as u32;
        // The most moves with which the replacement still wins.
        let spare = to_beat.checked_sub(metric.cost(0, pushes) + 1)? / metric.cost(1, 0);
        let (start, spare) = (self.elapsed[span.start], spare.min(u32::MAX.into()) as u32);
        let (mut player, mut moves, mut elapsed) = (self.player_at(span.start), 0, Vec::new());
        for &push in replacement.iter().chain(next) {
            moves += self.board.perform(player, push, spare - moves)?;
            elapsed.push(start + moves);
            player = push.from;
        }
        // The layouts agree if every square that either version touches ends up the same.
        let both = self.pushes[span.clone()].iter().chain(replacement);
        let touched = both.flat_map(|&push| [push.from, self.board.landing(push)]);
        let touched = Vec::from_iter(touched.map(|spot| (spot, self.board.is_blocked(spot))));
        self.seek((span.end + 1).min(self.pushes.len()));
        let agrees = |&(spot, blocked): &(Spot, bool)| self.board.is_blocked(spot) == blocked;
        touched.iter().all(agrees).then_some(elapsed)
    }
}

//! A beam search along a solution, one push at a time, for a shorter one that stays near it.
//!
//! A position's *tier* is the number of its boxes that are displaced from the most similar position
//! of the solution. Each tier keeps its own best positions after every push, so bold changes cannot
//! crowd out modest ones. A position is scored as if it could finish the way that similar one does,
//! with credit for displaced boxes that are nearer home. Whenever the search is back on the
//! solution, the true cost is known.
//!
//! Apart from the beam's width, it drops only what is dead, already seen at no more cost, or bound
//! to cost more than the best. So a sweep that was never short of width has proved both counts.

use super::potentials::LonePotentials;
use super::reference::{Nearness, Reference};
use super::tiers::{ScoredPush, Tiers};
use super::tuning::Tuning;
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, Floor, LevelAnalysis, MacroMove, Mode, Sided, Spot, SpotMap, State,
};
use crate::sokoban::meter::{Meter, held};
use crate::sokoban::optimize::{Cost, Metric, PushList};
use crate::sokoban::solver::strategy::Coverage;
use crate::sokoban::solver::tree::{IndexKey, Node, NodeId, Tree};
use crate::sokoban::{cost, deadlock};

/// Once the solution's end is reached, the search goes on for this many pushes, since a solution
/// with more of them may have fewer moves.
const EXTRA_PUSHES: u32 = 12;

/// A position in the beam.
#[derive(Clone, Copy)]
struct Member {
    id: NodeId,
    moves: u32,
    /// The sum of its boxes' potentials: it needs at least this many more pushes.
    potential: i32,
    /// The sum of its boxes' scores.
    box_score: i32,
}

pub struct Sweep<const N: usize> {
    metric: Metric,
    tuning: Tuning,
    reference: Reference<N>,
    potentials: LonePotentials,
    /// What a box on each square adds to a score: its weighted potential, and some noise.
    box_scores: SpotMap<i32>,
    tree: Tree<N>,
    /// For each node, the least cost at which its position has been reached.
    cheapest: Vec<Cost>,
    /// The positions that this many pushes lead to, and how many of them have been expanded.
    pushes: u32,
    beam: Vec<Member>,
    expanded: usize,
    tiers: Tiers,
    /// The best solution so far: the way to a node, and then the reference from a position on.
    best: Option<(NodeId, usize)>,
    best_cost: Cost,
    /// The latest position of the reference that such a solution has joined.
    reached: usize,
    extra_pushes: u32,
    walks: SpotMap<u16>,
}

impl<const N: usize> Sweep<N> {
    /// A node with its cost and its entry in the index.
    pub const BYTES_A_POSITION: usize = size_of::<Node<N>>() + 24;

    /// The list wins from the floor's start, and the potentials are for the tuning's mode.
    pub fn new(
        floor: &Floor<N>,
        list: &PushList,
        metric: Metric,
        tuning: Tuning,
        potentials: LonePotentials,
    ) -> Self {
        let mut box_scores = SpotMap::new(floor.numbering.spots(), 0);
        for spot in floor.squares {
            box_scores[spot] = tuning.box_score(spot, potentials.of(spot));
        }
        let tree = Tree::with_roots(floor, tuning.mode);
        let start = floor.targets(tuning.mode.reversed()).into_iter();
        let (potential, box_score) = start.fold((-potentials.at_end, 0), |sums, spot| {
            (sums.0 + potentials.of(spot), sums.1 + box_scores[spot])
        });
        let root = |id| Member {
            id,
            moves: 0,
            potential,
            box_score,
        };
        Self {
            metric,
            tuning,
            best_cost: list.total_cost(metric),
            reference: Reference::new(floor, tuning.mode, list, &box_scores),
            potentials,
            box_scores,
            cheapest: vec![0; tree.len()],
            pushes: 0,
            beam: tree.roots().map(root).collect(),
            tree,
            expanded: 0,
            tiers: Tiers::new(tuning.near_tiers, tuning.width),
            best: None,
            reached: 0,
            extra_pushes: 0,
            walks: SpotMap::new(floor.numbering.spots(), 0),
        }
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + held(&self.cheapest) + self.tiers.bytes() + self.reference.bytes()
    }

    pub fn best_cost(&self) -> Cost {
        self.best_cost
    }

    /// The best solution so far. It may cost the same as the reference, and yet differ.
    pub fn best(&self, floor: &Floor<N>, meter: &mut Meter) -> Result<PushList, GaveUp> {
        let (trips, joined) = (self.best)
            .map(|(id, joined)| (self.tree.trips_to(id), joined))
            .unwrap_or_default();
        self.reference.joined(floor, &trips, joined, meter)
    }

    /// Makes one more push. Once the sweep is over, tells whether it left anything out.
    pub fn step(
        &mut self,
        analysis: &LevelAnalysis<N>,
        meter: &mut Meter,
    ) -> Result<Option<Coverage>, GaveUp> {
        while self.expanded == 0 && self.reference.lags_behind(self.reached) {
            meter.spend_and_check(cost::window_slide(analysis.floor.numbering.spots(), N))?;
            self.reference.slide(&analysis.floor);
        }
        while self.expanded < self.beam.len() {
            self.expand(analysis, meter);
            self.expanded += 1;
            meter.spend_and_check(0)?;
        }
        self.select(analysis, meter);
        let coverage = self.tiers.coverage;
        if coverage == Coverage::Partial && self.reached == self.reference.end() {
            self.extra_pushes += 1;
        }
        Ok((self.beam.is_empty() || self.extra_pushes == EXTRA_PUSHES).then_some(coverage))
    }

    /// Offers the tiers every push of the next member of the beam.
    fn expand(&mut self, analysis: &LevelAnalysis<N>, meter: &mut Meter) {
        let (floor, mode) = (&analysis.floor, self.tuning.mode);
        let node = self.tree.node(self.beam[self.expanded].id);
        let (boxes, mut edge) = (node.boxes, Bits::only(node.trip.player));
        let mut open = floor.squares - boxes;
        // The player may finish anywhere, so the first pull needs no walk.
        if mode == Mode::Pull && self.pushes == 0 {
            edge = floor.flood(edge, open);
        }
        let nearness = self.reference.nearness(boxes);
        self.join(floor, boxes, edge, &nearness, meter);

        let anywhere = State { boxes, reach: open };
        let stands = Sided::from_fn(|side| {
            let live = *analysis.live(mode).on(side);
            floor.shift(floor.movable(mode, &anywhere, side, live), side)
        });
        let mut wanted = stands.any();
        let (mut steps, mut offered) = (0, 0);
        while !edge.is_empty() && !wanted.is_empty() {
            if edge.meets(wanted) {
                for stand in edge & wanted {
                    for side in Direction::ALL {
                        if stands.on(side).has(stand) {
                            let from = floor.next(stand, side.opposite());
                            self.offer(floor, &nearness, from, side, steps);
                            offered += 1;
                        }
                    }
                }
                wanted -= edge;
            }
            open -= edge;
            edge = floor.widen(edge) & open;
            steps += 1;
        }
        meter.count_position();
        meter.spend(cost::sweep_step(boxes.len(), steps as usize, offered, N));
    }

    /// Notes the solutions that go on from the member in hand as the reference does.
    fn join(
        &mut self,
        floor: &Floor<N>,
        boxes: Bits<N>,
        player: Bits<N>,
        nearness: &Nearness,
        meter: &mut Meter,
    ) {
        let is_finished = boxes == floor.targets(self.tuning.mode);
        if nearness.displaced > 0 && !is_finished {
            return;
        }
        meter.spend(cost::window_slide(floor.numbering.spots(), N));
        self.walks.fill(u16::MAX);
        self.walks[Spot::WALL] = 0;
        floor.measure_walks(player, floor.squares - boxes, &mut self.walks);
        let (member, reference) = (self.beam[self.expanded], &self.reference);
        let end = is_finished.then_some(reference.end());
        for index in reference.matches(nearness).chain(end) {
            let walk = self.walks[reference.stand(index)];
            let moves = member.moves + u32::from(walk) + reference.moves_left(index);
            let pushes = self.pushes + (reference.end() - index) as u32;
            let cost = self.metric.cost(moves, pushes);
            // A level that starts solved needs a push.
            if walk != u16::MAX && pushes > 0 && cost <= self.best_cost {
                (self.best, self.best_cost) = (Some((member.id, index)), cost);
                self.reached = self.reached.max(index);
            }
        }
    }

    /// Scores one push of the member in hand, which takes a walk of this many steps.
    #[inline]
    fn offer(
        &mut self,
        floor: &Floor<N>,
        nearness: &Nearness,
        from: Spot,
        side: Direction,
        walk: u32,
    ) {
        let (parent, reference) = (self.beam[self.expanded], &self.reference);
        let to = floor.next(from, self.tuning.mode.heading(side));
        let child = self.child(parent, from, to, parent.moves + walk + 1);
        let least = child.potential.max(0) as u32;
        let least_cost = (self.metric).cost(child.moves + least, self.pushes + 1 + least);
        if least_cost > self.best_cost {
            return;
        }
        let nearest = reference.nearest_after(nearness, from, to, self.tuning.near_tiers);
        let score = match nearest {
            Some((_, index)) => {
                let walk = reference.least_walk(index, floor.next(to, side));
                let moves = child.moves + walk + reference.moves_left(index);
                self.tuning.score(moves, reference.end() - index) - reference.box_score(index)
            }
            None => self.tuning.score(child.moves, 0),
        };
        let candidate = ScoredPush {
            score: score + child.box_score,
            parent: self.expanded as u32,
            moves: child.moves,
            from,
            side,
        };
        self.tiers.offer(nearest.map(|(tier, _)| tier), candidate);
    }

    /// A member after one of its boxes has moved. It keeps its parent's node for now.
    #[inline]
    fn child(&self, parent: Member, from: Spot, to: Spot, moves: u32) -> Member {
        Member {
            moves,
            potential: parent.potential - self.potentials.of(from) + self.potentials.of(to),
            box_score: parent.box_score - self.box_scores[from] + self.box_scores[to],
            ..parent
        }
    }

    /// Makes the next beam from the best of each tier.
    fn select(&mut self, analysis: &LevelAnalysis<N>, meter: &mut Meter) {
        let (mut next, mut tiers) = (Vec::new(), std::mem::take(&mut self.tiers));
        let live = analysis.live(Mode::Push).any();
        self.pushes += 1;
        tiers.admit_best(&mut |candidate| {
            meter.spend(cost::sweep_admission(N));
            let member = self.admit(&analysis.floor, live, candidate);
            next.extend(member);
            member.is_some()
        });
        (self.beam, self.expanded, self.tiers) = (next, 0, tiers);
    }

    fn admit(&mut self, floor: &Floor<N>, live: Bits<N>, candidate: ScoredPush) -> Option<Member> {
        let (mode, ScoredPush { from, side, .. }) = (self.tuning.mode, candidate);
        let parent = self.beam[candidate.parent as usize];
        let to = floor.next(from, mode.heading(side));
        let (boxes, player) = (
            self.tree.node(parent.id).boxes.moved(from, to),
            floor.next(to, side),
        );
        let (key, reach) = (IndexKey::of(&boxes), Bits::only(player));
        let cost = self.metric.cost(candidate.moves, self.pushes);
        // A root does not count, since a level that starts solved is won on returning to it.
        let known = self.tree.find(key, &State { boxes, reach });
        if let Some(known) = known.filter(|known| self.cheapest[known.index()] > 0) {
            let cheapest = &mut self.cheapest[known.index()];
            if *cheapest <= cost {
                return None;
            }
            *cheapest = cost;
        }
        if mode == Mode::Push && !deadlock::jammed(floor, boxes, live).is_within(floor.goals) {
            return None;
        }
        self.cheapest.push(cost);
        let trip = MacroMove { from, to, player };
        Some(Member {
            id: self.tree.add(key, boxes, parent.id, trip),
            ..self.child(parent, from, to, candidate.moves)
        })
    }
}

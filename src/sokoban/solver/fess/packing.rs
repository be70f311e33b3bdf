//! The guide that pushes forward along a packing plan, keeping the floor open as it goes.

use std::cmp::Reverse;
use std::sync::Arc;

use super::guide::{Advisor, BestMove, Child, Expansion, Guide, Rank, ReversibleMoves};
use super::hotspots::Hotspots;
use super::plan::PlanStep;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, Mode, Openness, Sided, Spot, SpotMap};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;

/// Where the boxes that cannot be packed yet should wait, other things being equal.
#[derive(Clone, Copy, Debug)]
pub enum IdleBoxes {
    /// Well clear of the way in.
    Far,
    Near,
}

/// Distances that the advisors need at one step.
struct StepDistances {
    /// Footsteps to the squares wanted next.
    walk: SpotMap<u16>,
    /// Pushes to the danger zone.
    danger: SpotMap<u16>,
}

pub struct PackingGuide<const N: usize> {
    steps: Vec<PlanStep<N>>,
    distances: Vec<Option<StepDistances>>,
    hotspots: Arc<Hotspots<N>>,
    goal_distance: SpotMap<u16>,
    reversible: ReversibleMoves<N>,
    /// The steps that one move could complete, latest first, each with the square that it lacks.
    nearly: Vec<(usize, Option<Spot>)>,
    /// The same for the lifted box's moves.
    completions: Vec<(usize, Spot)>,
    bytes: usize,
    idle: IdleBoxes,
}

/// How far a position has got with the plan.
#[derive(Clone, Copy)]
struct PlanProgress {
    step: usize,
    placements_left: u32,
    out_of_plan: u32,
}

/// What a position is ranked by, most important first. Less is better.
#[derive(Default)]
struct Features {
    placements_left: u32,
    regions: u32,
    blocked_loops: u32,
    out_of_plan: u32,
    hotspots: u32,
    idle: u32,
}

impl Features {
    #[inline]
    fn rank(self) -> Rank {
        Rank::new([
            self.placements_left,
            self.regions,
            self.blocked_loops,
            self.out_of_plan,
            self.hotspots,
            self.idle,
        ])
    }
}

impl<const N: usize> PackingGuide<N> {
    pub fn new(
        analysis: &LevelAnalysis<N>,
        steps: Vec<PlanStep<N>>,
        hotspots: Arc<Hotspots<N>>,
        idle: IdleBoxes,
    ) -> Self {
        Self {
            distances: steps.iter().map(|_| None).collect(),
            bytes: size_of_val(&steps[..]),
            steps,
            hotspots,
            goal_distance: analysis.lone_box.distance_map(
                &analysis.floor,
                Mode::Pull,
                analysis.floor.goals,
            ),
            reversible: ReversibleMoves::new(analysis),
            nearly: Vec::new(),
            completions: Vec::new(),
            idle,
        }
    }

    fn progress(&self, step: usize, boxes: Bits<N>) -> PlanProgress {
        let planned = &self.steps[step];
        PlanProgress {
            step,
            placements_left: planned.placements_left - (boxes & planned.wanted).count(),
            out_of_plan: (boxes & planned.danger).count(),
        }
    }

    /// The progress without the box on `from`. Also lists what setting it down could complete.
    fn lift(&mut self, from: Spot, others: Bits<N>) -> PlanProgress {
        self.completions.clear();
        for &(step, lacking) in &self.nearly {
            match (lacking, self.steps[step].filled.has(from)) {
                (None, false) => return self.progress(step, others),
                (None, true) => self.completions.push((step, from)),
                (Some(spot), false) => self.completions.push((step, spot)),
                (Some(_), true) => {}
            }
        }
        unreachable!("the first step needs no box")
    }

    #[inline]
    fn set_down(&self, lifted: PlanProgress, others: Bits<N>, to: Spot) -> PlanProgress {
        if let Some(&(step, _)) = self.completions.iter().find(|it| it.1 == to) {
            return self.progress(step, others.with(to));
        }
        let step = &self.steps[lifted.step];
        PlanProgress {
            placements_left: lifted.placements_left - u32::from(step.wanted.has(to)),
            out_of_plan: lifted.out_of_plan + u32::from(step.danger.has(to)),
            ..lifted
        }
    }

    fn measure_step(&mut self, analysis: &LevelAnalysis<N>, step: usize, meter: &mut Meter) {
        self.distances[step].get_or_insert_with(|| {
            meter.spend(3 * cost::spread(N));
            let (floor, planned) = (&analysis.floor, &self.steps[step]);
            self.bytes += 2 * floor.numbering.spots() * size_of::<u16>();
            let mut danger = SpotMap::new(floor.numbering.spots(), u16::MAX);
            let note = |spot, pushes| danger[spot] = pushes;
            (analysis.lone_box).measure(floor, Mode::Pull, planned.danger, note);
            let mut walk = SpotMap::new(floor.numbering.spots(), 0);
            floor.measure_walks(planned.wanted, floor.squares, &mut walk);
            StepDistances { walk, danger }
        });
    }

    fn rank(
        &self,
        progress: PlanProgress,
        openness: Openness,
        hotspots: u32,
        distance: u32,
    ) -> Rank {
        let idle = match self.idle {
            IdleBoxes::Far => Rank::LAST_MAX.saturating_sub(distance),
            IdleBoxes::Near => distance,
        };
        let features = Features {
            placements_left: progress.placements_left,
            regions: openness.regions as u32,
            blocked_loops: openness.blocked_loops as u32,
            out_of_plan: progress.out_of_plan,
            hotspots,
            idle,
        };
        features.rank()
    }
}

impl<const N: usize> Guide<N> for PackingGuide<N> {
    fn assess(
        &mut self,
        node: &Expansion<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp> {
        let boxes = node.state.boxes;
        meter.spend(cost::plan_scan(self.steps.len(), N));
        self.nearly.clear();
        for (index, step) in self.steps.iter().enumerate().rev() {
            let mut lacking = (step.filled - boxes).into_iter();
            if let (lacks, None) = (lacking.next(), lacking.next()) {
                self.nearly.push((index, lacks));
            }
        }
        let own = self.lift(Spot::WALL, boxes);
        let own_hotspots = self.hotspots.among(boxes).count();
        let to_goal = |spot| u32::from(self.goal_distance[spot]);
        let distance: u32 = boxes.into_iter().map(to_goal).sum();
        self.measure_step(node.analysis, own.step, meter);
        let worst = Rank::worst_with(own.placements_left);

        let (mut opener, mut evacuee, mut packs) = (BestMove::NONE, BestMove::NONE, false);
        for stops in node.movegen.by_box() {
            let (from, first) = (stops[0].from, children.len());
            let others = boxes.without(from);
            meter.spend(cost::packing_ranks(stops.len(), boxes.len(), N));
            let lifted = self.lift(from, others);
            let obstructing = self.hotspots.among(others);
            let (hotspots, innocent) = (obstructing.count(), others - obstructing);
            let distance = distance - u32::from(self.goal_distance[from]);
            let reversible = (own.out_of_plan > 0).then(|| *self.reversible.to(node, from, meter));
            let StepDistances { walk, danger } =
                self.distances[own.step].as_ref().expect("just taken");

            for stop in stops {
                let progress = self.set_down(lifted, others, stop.to);
                let hotspots = hotspots + self.hotspots.added_by(stop.to, others, innocent);
                let distance = distance + u32::from(self.goal_distance[stop.to]);
                let rank = self.rank(progress, stop.openness, hotspots, distance);
                let keeps_packing = progress.placements_left <= own.placements_left;
                let packs_more = progress.placements_left < own.placements_left;
                let mut child = node.child(stop, rank, keeps_packing);
                child.advise(Advisor::Main, packs_more);
                child.advise(Advisor::Hotspot, keeps_packing & (hotspots < own_hotspots));
                packs |= packs_more;
                if keeps_packing && stop.openness.is_no_worse_than(node.openness) {
                    if walk[stop.to] > walk[from] {
                        opener.offer((walk[from], Reverse(walk[stop.to]), rank), children.len());
                    }
                    let can_return = |sources: &Sided<N>| sources.on(stop.side).has(stop.to);
                    if reversible.as_ref().is_some_and(can_return)
                        && progress.out_of_plan <= own.out_of_plan
                        && danger[stop.to] > danger[from]
                    {
                        let key = (danger[from], Reverse(danger[stop.to]), rank);
                        evacuee.offer(key, children.len());
                    }
                }
                children.push(child);
            }
            let moves = &mut children[first..];
            (self.reversible).advise_explorer(node, stops, moves, worst, meter)?;
        }
        if !packs {
            opener.advise(Advisor::Opener, children);
        }
        evacuee.advise(Advisor::OutOfPlan, children);
        Ok(Some(self.rank(own, node.openness, own_hotspots, distance)))
    }

    fn cell(&self, rank: Rank) -> Rank {
        let [placements_left, regions, out_of_plan] = [u32::MAX; 3];
        let kept = Features {
            placements_left,
            regions,
            out_of_plan,
            ..Features::default()
        };
        rank.masked(kept.rank())
    }

    fn bytes(&self) -> usize {
        self.bytes + self.reversible.bytes()
    }
}

//! The guide that pushes forward along a packing plan, keeping the floor open as it goes.

use std::cmp::Reverse;
use std::sync::Arc;

use super::guide::{Advisor, Child, Guide, Nominee, Rank, Returns, Scene};
use super::hotspots::Hotspots;
use super::plan::Stage;
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Bits, Openness, Spot, SpotMap, Way};
use crate::sokoban::solver::meter::Meter;
use crate::sokoban::solver::workshop::Survey;

/// Where the boxes that cannot be packed yet should wait, other things being equal.
#[derive(Clone, Copy, Debug)]
pub enum Waiting {
    /// Well clear of the way in.
    Far,
    Near,
}

/// Distances that the advisors need at one stage.
struct Bearings {
    /// Footsteps to the squares wanted next.
    walk: SpotMap<u16>,
    /// Pushes to the danger zone.
    danger: SpotMap<u16>,
}

pub struct Pack<const N: usize> {
    stages: Vec<Stage<N>>,
    bearings: Vec<Option<Bearings>>,
    hotspots: Arc<Hotspots<N>>,
    goal_distance: SpotMap<u16>,
    returns: Returns<N>,
    /// The stages that one move could complete, latest first, each with the square that it lacks.
    nearly: Vec<(usize, Option<Spot>)>,
    /// The same for the lifted box's moves.
    completions: Vec<(usize, Spot)>,
    bytes: usize,
    waiting: Waiting,
}

/// How far a position has got with the plan.
#[derive(Clone, Copy)]
struct Standing {
    stage: usize,
    placements_left: u32,
    endangered: u32,
}

impl<const N: usize> Pack<N> {
    pub fn new(
        survey: &Survey<N>,
        stages: Vec<Stage<N>>,
        hotspots: Arc<Hotspots<N>>,
        waiting: Waiting,
    ) -> Self {
        Self {
            bearings: stages.iter().map(|_| None).collect(),
            bytes: size_of_val(&stages[..]),
            stages,
            hotspots,
            goal_distance: survey
                .lanes
                .distance_map(&survey.floor, Way::Pull, survey.floor.goals),
            returns: Returns::new(survey),
            nearly: Vec::new(),
            completions: Vec::new(),
            waiting,
        }
    }

    fn standing(&self, stage: usize, boxes: Bits<N>) -> Standing {
        let Stage {
            wanted,
            placements_left,
            danger,
            ..
        } = self.stages[stage];
        Standing {
            stage,
            placements_left: placements_left - (boxes & wanted).count(),
            endangered: (boxes & danger).count(),
        }
    }

    /// The standing without the box on `from`. Also lists what setting it down could complete.
    fn lift(&mut self, from: Spot, others: Bits<N>) -> Standing {
        self.completions.clear();
        for &(stage, lacking) in &self.nearly {
            match (lacking, self.stages[stage].filled.has(from)) {
                (None, false) => return self.standing(stage, others),
                (None, true) => self.completions.push((stage, from)),
                (Some(spot), false) => self.completions.push((stage, spot)),
                (Some(_), true) => {}
            }
        }
        unreachable!("the first stage needs no box")
    }

    #[inline]
    fn set_down(&self, lifted: Standing, others: Bits<N>, to: Spot) -> Standing {
        if let Some(&(stage, _)) = self
            .completions
            .iter()
            .find(|completion| completion.1 == to)
        {
            return self.standing(stage, others.with(to));
        }
        let stage = &self.stages[lifted.stage];
        Standing {
            placements_left: lifted.placements_left - u32::from(stage.wanted.has(to)),
            endangered: lifted.endangered + u32::from(stage.danger.has(to)),
            ..lifted
        }
    }

    fn take_bearings(&mut self, survey: &Survey<N>, stage: usize, meter: &mut Meter) {
        self.bearings[stage].get_or_insert_with(|| {
            meter.spend(3 * Meter::spread_cost(N));
            self.bytes += 2 * survey.floor.frame.spots() * size_of::<u16>();
            let mut danger = SpotMap::new(survey.floor.frame.spots(), u16::MAX);
            survey.lanes.measure(
                &survey.floor,
                Way::Pull,
                self.stages[stage].danger,
                |spot, pushes| danger[spot] = pushes,
            );
            let mut walk = SpotMap::new(survey.floor.frame.spots(), 0);
            survey
                .floor
                .measure_walks(self.stages[stage].wanted, survey.floor.squares, &mut walk);
            Bearings { walk, danger }
        });
    }

    fn rank(&self, standing: Standing, openness: Openness, hotspots: u32, distance: u32) -> Rank {
        let Openness {
            regions,
            blocked_loops,
        } = openness;
        let waiting = match self.waiting {
            Waiting::Far => Rank::LAST_MAX.saturating_sub(distance),
            Waiting::Near => distance,
        };
        Rank::new([
            standing.placements_left,
            regions as u32,
            blocked_loops as u32,
            standing.endangered,
            hotspots,
            waiting,
        ])
    }
}

impl<const N: usize> Guide<N> for Pack<N> {
    fn assess(
        &mut self,
        scene: &Scene<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp> {
        let boxes = scene.stance.boxes;
        meter.spend(self.stages.len() as u64 * 4 * N as u64);
        self.nearly.clear();
        for (index, stage) in self.stages.iter().enumerate().rev() {
            let mut lacking = (stage.filled - boxes).into_iter();
            if let (lacks, None) = (lacking.next(), lacking.next()) {
                self.nearly.push((index, lacks));
            }
        }
        let own = self.lift(Spot::WALL, boxes);
        let own_hotspots = self.hotspots.among(boxes).count();
        let distance: u32 = boxes
            .into_iter()
            .map(|spot| u32::from(self.goal_distance[spot]))
            .sum();
        self.take_bearings(scene.survey, own.stage, meter);
        const ANY: u32 = u32::MAX;
        let worst = Rank::new([own.placements_left, ANY, ANY, ANY, ANY, ANY]);

        let (mut opener, mut rescuer, mut packs) = (Nominee::NONE, Nominee::NONE, false);
        for stops in scene.trips.by_box() {
            let (from, first) = (stops[0].from, children.len());
            let others = boxes.without(from);
            meter.spend(
                u64::from(boxes.count()) * (4 + N as u64) + 10 * N as u64 * stops.len() as u64,
            );
            let lifted = self.lift(from, others);
            let obstructing = self.hotspots.among(others);
            let (hotspots, innocent) = (obstructing.count(), others - obstructing);
            let distance = distance - u32::from(self.goal_distance[from]);
            let returns = (own.endangered > 0).then(|| *self.returns.to(scene, from, meter));
            let Bearings { walk, danger } = self.bearings[own.stage].as_ref().expect("just taken");

            for stop in stops {
                let standing = self.set_down(lifted, others, stop.to);
                let hotspots = hotspots + self.hotspots.added_by(stop.to, others, innocent);
                let rank = self.rank(
                    standing,
                    stop.openness,
                    hotspots,
                    distance + u32::from(self.goal_distance[stop.to]),
                );
                let keeps_packing = standing.placements_left <= own.placements_left;
                let mut child = scene.child(stop, rank, keeps_packing);
                child.advise(
                    Advisor::Progress,
                    standing.placements_left < own.placements_left,
                );
                child.advise(Advisor::Tidier, keeps_packing & (hotspots < own_hotspots));
                packs |= standing.placements_left < own.placements_left;
                if keeps_packing && stop.openness.is_no_worse_than(scene.openness) {
                    if walk[stop.to] > walk[from] {
                        opener.offer((walk[from], Reverse(walk[stop.to]), rank), children.len());
                    }
                    if returns
                        .as_ref()
                        .is_some_and(|returns| returns.on(stop.side).has(stop.to))
                        && standing.endangered <= own.endangered
                        && danger[stop.to] > danger[from]
                    {
                        rescuer.offer(
                            (danger[from], Reverse(danger[stop.to]), rank),
                            children.len(),
                        );
                    }
                }
                children.push(child);
            }
            self.returns
                .advise_explorer(scene, stops, &mut children[first..], worst, meter)?;
        }
        if !packs {
            opener.advise(Advisor::Opener, children);
        }
        rescuer.advise(Advisor::Rescuer, children);
        Ok(Some(self.rank(own, scene.openness, own_hotspots, distance)))
    }

    fn cell(&self, rank: Rank) -> Rank {
        rank.only([true, true, false, true, false, false])
    }

    fn bytes(&self) -> usize {
        self.bytes + self.returns.bytes()
    }
}

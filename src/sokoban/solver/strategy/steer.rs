//! The guide that steers by matching distance: towards a given position, or away from one.

use super::guide::{Advisor, Child, Guide, Rank, Returns, Scene};
use crate::search::GaveUp;
use crate::sokoban::solver::board::{Assignment, Bits, Distances, Openness, Pricing, Way};
use crate::sokoban::solver::meter::Meter;
use crate::sokoban::solver::workshop::Survey;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    /// Bring the boxes onto the landmark.
    Towards,
    /// Open the floor, and take the boxes off the landmark where they began, and then far from it.
    Off,
    /// The same, with free moves for opening the floor and for getting at more boxes.
    OffAdvised,
    /// Open the floor, and take the boxes far from the landmark in total, even if some stay on it.
    Apart,
}

pub struct Steer<const N: usize> {
    course: Course,
    landmark: Bits<N>,
    assignment: Assignment<N>,
    returns: Returns<N>,
}

impl<const N: usize> Steer<N> {
    pub fn new(
        survey: &Survey<N>,
        way: Way,
        course: Course,
        landmark: Bits<N>,
        pricing: Pricing,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let approach = if course == Course::Towards {
            way
        } else {
            way.reversed()
        };
        let distances = Distances::new(&survey.floor, &survey.lanes, approach, landmark, meter)?;
        Ok(Self {
            course,
            landmark,
            assignment: Assignment::new(distances, pricing),
            returns: Returns::new(survey),
        })
    }

    #[inline]
    fn rank(&self, on: u32, off: u32, openness: Openness, distance: u32) -> Rank {
        let (regions, loops) = (openness.regions as u32, openness.blocked_loops as u32);
        let far = Rank::LAST_MAX.saturating_sub(distance);
        Rank::new(match self.course {
            Course::Towards => [off, regions, loops, 0, 0, distance],
            Course::Off | Course::OffAdvised => [regions, on, loops, 0, 0, far],
            Course::Apart => [regions, loops, 0, 0, 0, far],
        })
    }
}

impl<const N: usize> Guide<N> for Steer<N> {
    fn assess(
        &mut self,
        scene: &Scene<N>,
        children: &mut Vec<Child>,
        meter: &mut Meter,
    ) -> Result<Option<Rank>, GaveUp> {
        let (boxes, is_advised) = (scene.stance.boxes, self.course == Course::OffAdvised);
        let distance = self.assignment.load(boxes, meter)?;
        let (count, on) = (boxes.count(), (boxes & self.landmark).count());
        let own = self.rank(on, count - on, scene.openness, distance);
        for stops in scene.trips.by_box() {
            let (from, first) = (stops[0].from, children.len());
            meter.spend_and_check(stops.len() as u64 * (5 + u64::from(count) / 2))?;
            self.assignment.lift(from, meter)?;
            let others_on = on - u32::from(self.landmark.has(from));
            for stop in stops {
                let on = others_on + u32::from(self.landmark.has(stop.to));
                let rank = self.rank(
                    on,
                    count - on,
                    stop.openness,
                    self.assignment.total_with(stop.to),
                );
                let mut child = scene.child(stop, rank, is_advised);
                child.advise(Advisor::Progress, rank < own);
                children.push(child);
            }
            if is_advised {
                self.returns.advise_explorer(
                    scene,
                    stops,
                    &mut children[first..],
                    Rank::WORST,
                    meter,
                )?;
            }
        }
        Ok(Some(own))
    }

    fn cell(&self, rank: Rank) -> Rank {
        rank.only([true, true, false, false, false, false])
    }

    fn bytes(&self) -> usize {
        self.assignment.bytes() + self.returns.bytes()
    }

    fn unadvised_cost(&self) -> u32 {
        u32::from(self.course != Course::Towards)
    }
}

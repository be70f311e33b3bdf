//! Proves that every win meets a landmark, by finding no win once it is forbidden.

use super::known_win::KnownWin;
use super::landmark::{Landmark, PushEvent, walks};
use super::search::{FactSet, Restriction, SearchVerdict, TwoWaySearch};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Mode, Push, Sided, SpotMap};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;

/// What each search may take in the first round. Every round allows four times the last.
const FIRST_ROUND: Work = MILLISECOND / 8;
/// The hint waits for its clue. It waits less for a better one, once it has one.
const MOST_WORK: Work = 150 * MILLISECOND;
const MOST_WORK_TO_IMPROVE: Work = 50 * MILLISECOND;

/// The first of the landmarks that is quick to prove. One that a lone box needs takes no search,
/// but comes last, since a player can work that out without help.
pub fn first_proved<'a, const N: usize>(
    floor: &Floor<N>,
    win: &KnownWin,
    landmarks: &'a [Landmark<N>],
    meter: &mut Meter,
) -> Option<&'a Landmark<N>> {
    let mut prover = LandmarkProver::new(floor, win, landmarks);
    // Whatever has been proved by the time that the budget ends still holds.
    _ = prover.run(meter);
    let lone_need = || landmarks.iter().find(|it| it.is_lone_need);
    prover.proved.map(|it| &landmarks[it]).or_else(lone_need)
}

pub struct LandmarkProver<'a, const N: usize> {
    floor: &'a Floor<N>,
    win: &'a KnownWin,
    landmarks: &'a [Landmark<N>],
    /// The landmarks that each push meets, by its square and direction. Where that depends on
    /// the other boxes it counts as met, so that none is struck off wrongly.
    met_by: SpotMap<[FactSet; 4]>,
    /// Those that no win has been found to go without.
    open: FactSet,
    /// For each, how many boxes to try it with next.
    group_sizes: Vec<usize>,
    proved: Option<usize>,
}

struct Without<'a, const N: usize> {
    prover: &'a LandmarkProver<'a, N>,
    landmark: &'a Landmark<N>,
}

impl<const N: usize> Restriction<N> for Without<'_, N> {
    fn allowed(&self, mode: Mode) -> &Sided<N> {
        &self.landmark.allowed[mode as usize]
    }

    fn facts(&self, push: Push, after: Bits<N>) -> Option<FactSet> {
        let LandmarkProver { floor, met_by, .. } = self.prover;
        let is_forbidden = self.landmark.event.is_met_by(floor, push, after);
        (!is_forbidden).then(|| met_by[push.from][push.direction as usize])
    }
}

impl<'a, const N: usize> LandmarkProver<'a, N> {
    pub fn new(floor: &'a Floor<N>, win: &'a KnownWin, landmarks: &'a [Landmark<N>]) -> Self {
        let mut met_by = SpotMap::new(floor.numbering.spots(), [0; 4]);
        let mut open = 0;
        for (index, landmark) in landmarks.iter().enumerate() {
            open |= FactSet::from(!landmark.is_lone_need) << index;
            let near = floor.widen(Bits::only(win.pushes[landmark.index].to));
            let near = floor.widen(near);
            for push in near.into_iter().flat_map(Push::each_way) {
                let is_met = landmark
                    .event
                    .simplified()
                    .is_met_by(floor, push, Bits::EMPTY);
                met_by[push.from][push.direction as usize] |= FactSet::from(is_met) << index;
            }
        }
        Self {
            floor,
            win,
            landmarks,
            met_by,
            open,
            group_sizes: vec![2; landmarks.len()],
            proved: None,
        }
    }

    /// Gives each landmark that would be better than the best so far a search, and then longer ones.
    fn run(&mut self, meter: &mut Meter) -> Result<(), GaveUp> {
        let (start, mut work) = (meter.spent(), FIRST_ROUND);
        while self.open != 0 {
            for index in 0..self.landmarks.len() {
                let most = self.proved.map_or(MOST_WORK, |_| MOST_WORK_TO_IMPROVE);
                let Some(left) = most.checked_sub(meter.spent() - start) else {
                    return Ok(());
                };
                if self.open >> index & 1 != 0 && self.prove(index, work.min(left), meter)? {
                    self.proved = Some(index);
                    self.open &= (1 << index) - 1;
                }
            }
            work *= 4;
        }
        Ok(())
    }

    /// Tries all the boxes, and then ever more of those that are nearest when the landmark is met.
    fn prove(&mut self, index: usize, work: Work, meter: &mut Meter) -> Result<bool, GaveUp> {
        let boxes = self.win.starts.len();
        match self.search(index, boxes, work, meter)? {
            SearchVerdict::NoWin => return Ok(true),
            SearchVerdict::Win(met) => {
                self.open &= met & !(1 << index);
                return Ok(false);
            }
            SearchVerdict::Undecided => {}
        }
        let (end, event) = (meter.spent() + work, self.landmarks[index].event);
        while self.group_sizes[index] < boxes && !matches!(event, PushEvent::WinsOn(_)) {
            let (size, left) = (self.group_sizes[index], end.saturating_sub(meter.spent()));
            match self.search(index, size, left, meter)? {
                SearchVerdict::NoWin => return Ok(true),
                SearchVerdict::Win(_) => self.group_sizes[index] += size.div_ceil(3),
                SearchVerdict::Undecided => break,
            }
        }
        Ok(false)
    }

    /// Looks for a win without the landmark, with only this many boxes on the board.
    pub fn search(
        &self,
        index: usize,
        size: usize,
        work: Work,
        meter: &mut Meter,
    ) -> Result<SearchVerdict, GaveUp> {
        let (floor, win, landmark) = (self.floor, self.win, &self.landmarks[index]);
        let mut ids = Vec::from_iter(0..win.starts.len());
        if size < ids.len() {
            let steps = walks(floor, Bits::only(win.pushes[landmark.index].push.from));
            let places = win.boxes_after(landmark.index);
            ids.sort_by_cached_key(|&id| steps[places[id]]);
            ids.truncate(size);
        }
        let group = |places: &[_]| Bits::from_iter(ids.iter().map(|&id| places[id]));
        let (first, last) = (
            group(&win.starts),
            group(&win.boxes_after(win.pushes.len())),
        );
        let mut search = TwoWaySearch::new(floor);
        search.start_from(first, floor.player, meter);
        search.finish_on(last, meter);

        // The known win, up to the landmark from each end, lets a short way round it be found at once.
        let prover = self;
        let without = Without { prover, landmark };
        let pushes = win.pushes.iter().filter(|it| ids.contains(&it.id));
        let (mut boxes, mut met) = (first, 0);
        for step in pushes.clone() {
            boxes = boxes.moved(step.push.from, step.to);
            let Some(facts) = without.facts(step.push, boxes) else {
                break;
            };
            met |= facts;
            search.add(Mode::Push, boxes, step.push.from, met, meter);
        }
        (boxes, met) = (last, 0);
        for step in pushes.rev() {
            let Some(facts) = without.facts(step.push, boxes) else {
                break;
            };
            (boxes, met) = (boxes.moved(step.to, step.push.from), met | facts);
            search.add(Mode::Pull, boxes, step.stand(floor), met, meter);
        }
        search.run(&without, work, meter)
    }
}

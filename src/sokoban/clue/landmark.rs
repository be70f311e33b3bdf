//! Landmarks: things that the known win does, ranked by how little a player would expect them.

use std::cmp::Reverse;

use super::known_win::{BoxPush, KnownWin};
use super::search::FactSet;
use crate::clue::{Fact, Visit};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis, Mode, Push, Sided, Spot, SpotMap};
use crate::sokoban::cost::{self, Work};
use crate::sokoban::meter::Meter;

/// A longer detour is no more surprising than one of this many squares.
const LONGEST_DETOUR: u16 = 6;
/// What a step out of a box's way is worth. The other weights are set against this.
const DETOUR_WEIGHT: i32 = 10;
/// A player works out what one box needs alone without help, unless it is a long way round.
const LONE_BOX_PENALTY: i32 = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Onto(Spot),
    Push(Push),
    Leaves(Spot),
    WinsOn(Spot),
}

pub struct Landmark<const N: usize> {
    pub event: Event,
    /// The index of the first push that meets it in the known win.
    pub index: usize,
    /// The steps that it adds to the shortest walk from a box to its goal, there and back.
    detour: u16,
    surprise: i32,
    /// One box would need it with the board to itself, which proves it.
    pub is_lone_need: bool,
    /// By mode: where a box can be moved to, in a win that goes without it.
    pub allowed: [Sided<N>; 2],
}

impl Event {
    /// `after` has the boxes after the push.
    pub fn is_met_by<const N: usize>(self, floor: &Floor<N>, push: Push, after: Bits<N>) -> bool {
        let to = floor.next(push.from, push.direction);
        match self {
            Self::Onto(spot) => to == spot,
            Self::Push(other) => push == other,
            Self::Leaves(spot) => push.from == spot,
            Self::WinsOn(spot) => to == spot && after == floor.goals,
        }
    }

    /// The squares from which every push in this direction meets it.
    fn sources<const N: usize>(self, floor: &Floor<N>, direction: Direction) -> Bits<N> {
        match self {
            Self::Onto(spot) => Bits::only(floor.next(spot, direction.opposite())) & floor.squares,
            Self::Push(push) if push.direction == direction => Bits::only(push.from),
            Self::Leaves(spot) => Bits::only(spot),
            Self::Push(_) | Self::WinsOn(_) => Bits::EMPTY,
        }
    }
}

impl<const N: usize> Landmark<N> {
    pub fn fact(&self, floor: &Floor<N>, win: &KnownWin) -> Fact {
        let square = |spot| floor.numbering.square(spot);
        match self.event {
            Event::Onto(spot) => Fact::BoxOn {
                square: square(spot),
                visit: visit(win, self.index),
            },
            Event::Push(Push { from, direction }) => Fact::PushAway {
                from: square(from),
                direction,
                has_box: floor.starts.has(from),
            },
            Event::Leaves(spot) => Fact::LeavesGoal(square(spot)),
            Event::WinsOn(spot) => Fact::LastGoal {
                goal: square(spot),
                has_box: floor.starts.has(spot),
            },
        }
    }

    /// Works out `allowed` and `is_lone_need`. `approachable` has the boxes by the sides that the
    /// player could walk to if each were alone.
    fn forbid(&mut self, analysis: &LevelAnalysis<N>, approachable: &Sided<N>) {
        let LevelAnalysis {
            floor, lone_box, ..
        } = analysis;
        let sources = |side: Direction| self.event.sources(floor, side.opposite());
        let pushes = Sided::from_fn(|side| floor.squares - floor.facing(sources(side), side));
        let pulls = Sided::from_fn(|side| floor.squares - sources(side));
        let to_goals = lone_box.spread_within(floor, Mode::Pull, floor.goals, &pulls);
        let from_starts = lone_box.spread_within(floor, Mode::Push, floor.starts, &pushes);
        let can_finish = Sided::from_fn(|side| *to_goals.on(side) & *approachable.on(side)).any();
        self.is_lone_need = !floor.starts.is_within(can_finish | floor.goals)
            || !floor.goals.is_within(from_starts.any());
        self.allowed = [(pushes, to_goals), (pulls, from_starts)]
            .map(|(moves, live)| Sided::from_fn(|side| *moves.on(side) & *live.on(side)));
    }
}

/// The landmarks worth telling, the most surprising first, and no more than a [`FactSet`] holds.
pub fn ranked<const N: usize>(
    analysis: &LevelAnalysis<N>,
    win: &KnownWin,
    meter: &mut Meter,
) -> Result<Vec<Landmark<N>>, GaveUp> {
    let floor = &analysis.floor;
    let mut landmarks = listed(floor, win);
    measure_detours(floor, win, &mut landmarks, meter)?;
    for landmark in &mut landmarks {
        landmark.surprise = surprise(floor, win, landmark);
    }
    landmarks.retain(|landmark| landmark.surprise > 0);
    landmarks.sort_by_key(|landmark| Reverse(landmark.surprise));
    landmarks.truncate(FactSet::BITS as usize);

    let reaches = Vec::from_iter(win.starts.iter().map(|&spot| {
        let alone = floor.state(Bits::only(spot), floor.player);
        (spot, alone.reach)
    }));
    let approachable = Sided::from_fn(|side| {
        let is_open = |(spot, reach): &&(Spot, Bits<N>)| reach.has(floor.next(*spot, side));
        reaches.iter().filter(is_open).map(|it| it.0).collect()
    });
    for landmark in &mut landmarks {
        meter.spend_and_check(2 * cost::spread(N))?;
        landmark.forbid(analysis, &approachable);
    }
    // With several boxes, one box's little swerve is not the idea of the level.
    let least_lone_detour = if win.starts.len() > 2 { 4 } else { 2 };
    landmarks.retain(|it| !it.is_lone_need || it.detour >= least_lone_detour);
    landmarks
        .sort_by_key(|it| Reverse(it.surprise - LONE_BOX_PENALTY * i32::from(it.is_lone_need)));
    Ok(landmarks)
}

/// Each event of the win once, at its first push.
fn listed<const N: usize>(floor: &Floor<N>, win: &KnownWin) -> Vec<Landmark<N>> {
    let from_goals = walks(floor, floor.goals);
    let mut landmarks = Vec::new();
    let mut list = |event, index| {
        landmarks.push(Landmark {
            event,
            index,
            detour: u16::MAX,
            surprise: 0,
            is_lone_need: false,
            allowed: [Sided::every_side(Bits::EMPTY); 2],
        });
    };
    let (mut visited, mut packed) = (floor.starts | floor.goals, floor.starts & floor.goals);
    let mut pushed = [Bits::<N>::EMPTY; 4];
    for (index, &BoxPush { push, to, .. }) in win.pushes.iter().enumerate() {
        if !visited.has(to) {
            list(Event::Onto(to), index);
        }
        let pushed = &mut pushed[push.direction as usize];
        if !pushed.has(push.from) && from_goals[to] > from_goals[push.from] {
            list(Event::Push(push), index);
        }
        if packed.has(push.from) {
            list(Event::Leaves(push.from), index);
        }
        if index + 1 == win.pushes.len() && win.starts.len() > 1 {
            list(Event::WinsOn(to), index);
        }
        visited.insert(to);
        pushed.insert(push.from);
        packed = packed.without(push.from);
    }
    landmarks
}

/// A player expects each box to take about the way that they would walk to its goal. A detour is
/// the least that any box would have to add to that.
fn measure_detours<const N: usize>(
    floor: &Floor<N>,
    win: &KnownWin,
    landmarks: &mut [Landmark<N>],
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    for (&start, goal) in win.starts.iter().zip(win.boxes_after(win.pushes.len())) {
        meter.spend_and_check(2 * cost::spread(N) + landmarks.len() as Work)?;
        let [out, home] = [start, goal].map(|spot| walks(floor, Bits::only(spot)));
        for landmark in landmarks.iter_mut() {
            let BoxPush { push, to, .. } = win.pushes[landmark.index];
            let length = match landmark.event {
                Event::Onto(_) => out[to] + home[to],
                _ => out[push.from] + 1 + home[to],
            };
            landmark.detour = landmark.detour.min(length - out[goal]);
        }
    }
    Ok(())
}

/// How little a stuck player is likely to have thought of it. At 0 or less it is not worth telling.
fn surprise<const N: usize>(floor: &Floor<N>, win: &KnownWin, landmark: &Landmark<N>) -> i32 {
    let detour = DETOUR_WEIGHT * i32::from(landmark.detour.min(2 * LONGEST_DETOUR) / 2);
    // The next push or two are the hint's business, and a player has probably tried them.
    let timing = match landmark.index {
        0 => -6,
        1 => -2,
        index if 4 * index > 3 * win.pushes.len() => 0,
        _ => 2,
    };
    timing
        + match landmark.event {
            Event::Onto(_) => match visit(win, landmark.index) {
                Visit::Waits => detour + 5,
                Visit::Turns if detour > 0 => detour + 4,
                Visit::Turns | Visit::Passes => detour - 3,
            },
            Event::Push(push) if floor.starts.has(push.from) => detour + 1,
            Event::Push(_) => detour - 4,
            Event::Leaves(_) => 9,
            Event::WinsOn(goal) if floor.starts.has(goal) => 16,
            Event::WinsOn(_) => 3,
        }
}

fn visit(win: &KnownWin, index: usize) -> Visit {
    let arrival = win.pushes[index];
    match win.pushes.get(index + 1) {
        Some(next) if next.id != arrival.id => Visit::Waits,
        Some(next) if next.push.direction != arrival.push.direction => Visit::Turns,
        _ => Visit::Passes,
    }
}

/// The footsteps from the nearest of these squares, with no boxes in the way.
pub fn walks<const N: usize>(floor: &Floor<N>, from: Bits<N>) -> SpotMap<u16> {
    let mut steps = SpotMap::new(floor.numbering.spots(), 0);
    floor.measure_walks(from, floor.squares, &mut steps);
    steps
}

//! Landmarks: things that the known win does, ranked by how little a player would expect them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::known_win::{BoxPush, KnownWin, Visit};
use super::search::FactSet;
use crate::clue::{Fact, SquareKind};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Bits, Floor, Islands, LevelAnalysis, LoneBoxMoves, Mode, Push, Sided, Spot, SpotMap,
};
use crate::sokoban::cost::{self, Work};
use crate::sokoban::meter::Meter;

/// A box that stops is paired with this many of those that stopped just before it.
const MOST_PARTNERS: usize = 2;
/// A landmark that is awkward to show must be this many times as surprising to come first.
const AWKWARD_DISCOUNT: i32 = 3;
/// A longer detour is no more surprising than one of this many squares.
const LONGEST_DETOUR: u16 = 6;
/// What a step out of a box's way is worth. The other weights are set against this.
const DETOUR_WEIGHT: i32 = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PushEvent {
    Onto(Spot),
    Push(Push),
    Leaves(Spot),
    WinsOn(Spot),
    /// Boxes stand on both at once. Both are empty now.
    Together(Spot, Spot),
}

pub struct Landmark<const N: usize> {
    pub event: PushEvent,
    /// The index of the first push that meets it in the known win.
    pub index: usize,
    /// The steps that it adds to the shortest walk from a box to its goal, there and back.
    detour: u16,
    /// One box would need it with the board to itself, which proves it.
    pub is_lone_need: bool,
    /// By mode: where a box can be moved to, in a win that goes without it. It is large, so it
    /// is empty until the landmark is prepared.
    pub allowed: Vec<Sided<N>>,
}

impl PushEvent {
    /// `after` has the boxes after the push.
    pub fn is_met_by<const N: usize>(self, floor: &Floor<N>, push: Push, after: Bits<N>) -> bool {
        let to = floor.next(push.from, push.direction);
        match self {
            Self::Onto(spot) => to == spot,
            Self::Push(other) => push == other,
            Self::Leaves(spot) => push.from == spot,
            Self::WinsOn(spot) => to == spot && after == floor.goals,
            Self::Together(one, other) => after.has(one) && after.has(other),
        }
    }

    /// An event that any win with this one has too, and that depends on nothing but the push.
    pub fn simplified(self) -> Self {
        match self {
            Self::WinsOn(spot) | Self::Together(spot, _) => Self::Onto(spot),
            _ => self,
        }
    }

    /// The squares from which every push in this direction meets it.
    fn sources<const N: usize>(self, floor: &Floor<N>, direction: Direction) -> Bits<N> {
        match self {
            Self::Onto(spot) => Bits::only(floor.next(spot, direction.opposite())) & floor.squares,
            Self::Push(push) if push.direction == direction => Bits::only(push.from),
            Self::Leaves(spot) => Bits::only(spot),
            Self::Push(_) | Self::WinsOn(_) | Self::Together(..) => Bits::EMPTY,
        }
    }
}

impl<const N: usize> Landmark<N> {
    pub fn fact(&self, floor: &Floor<N>) -> Fact {
        let square = |spot| floor.numbering.square(spot);
        match self.event {
            PushEvent::Onto(spot) => box_on(floor, spot),
            PushEvent::Push(Push { from, direction }) => Fact::Push {
                from: square(from),
                direction,
            },
            PushEvent::Leaves(spot) => Fact::LeavesGoal(square(spot)),
            PushEvent::WinsOn(spot) => Fact::LastGoal {
                goal: square(spot),
                has_box: floor.starts.has(spot),
            },
            PushEvent::Together(one, other) => boxes_on(floor, [one, other]),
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
            .map(|(moves, live)| Sided::from_fn(|side| *moves.on(side) & *live.on(side)))
            .into();
    }
}

pub fn box_on<const N: usize>(floor: &Floor<N>, spot: Spot) -> Fact {
    let place = match spot {
        _ if floor.goals.has(spot) => SquareKind::Goal,
        _ if spot == floor.player => SquareKind::Player,
        _ => SquareKind::Floor,
    };
    let square = floor.numbering.square(spot);
    Fact::BoxOn { square, place }
}

pub fn boxes_on<const N: usize>(floor: &Floor<N>, spots: impl IntoIterator<Item = Spot>) -> Fact {
    let spots = Vec::from_iter(spots);
    Fact::BoxesOn {
        squares: spots.iter().map(|&it| floor.numbering.square(it)).collect(),
        goals: spots.iter().filter(|&&it| floor.goals.has(it)).count(),
    }
}

/// The landmarks worth telling, the most surprising first, and prepared.
pub fn ranked<const N: usize>(
    analysis: &LevelAnalysis<N>,
    win: &KnownWin,
    meter: &mut Meter,
) -> Result<Vec<Landmark<N>>, GaveUp> {
    let floor = &analysis.floor;
    let (mut landmarks, from_goals) = (listed(floor, win), walks(floor, floor.goals));
    landmarks.retain(|it| match it.event {
        PushEvent::Onto(spot) => !floor.starts.has(spot) && !floor.goals.has(spot),
        PushEvent::Push(push) => from_goals[win.pushes[it.index].to] > from_goals[push.from],
        PushEvent::Leaves(_) => true,
        PushEvent::WinsOn(goal) => {
            floor.starts.has(goal) || win.starts.len() > 1 && !is_doorway(analysis, goal)
        }
        PushEvent::Together(one, other) => !floor.goals.has(one) || !floor.goals.has(other),
    });
    measure_detours(floor, win, &mut landmarks, meter)?;
    landmarks.retain(|it| surprise(floor, win, it) > 0);
    // A push reads as a move and not as an idea, and an outline under the player is hard to see.
    landmarks.sort_by_cached_key(|it| {
        let is_hidden = win.pushes[it.index].to == floor.player;
        let weight = match it.event {
            PushEvent::Push(_) if is_hidden || floor.starts.has(win.pushes[it.index].to) => 0,
            PushEvent::Push(_) => 1,
            PushEvent::Onto(_) if is_hidden => 1,
            PushEvent::Together(one, other) if [one, other].contains(&floor.player) => 1,
            _ => AWKWARD_DISCOUNT,
        };
        Reverse(surprise(floor, win, it) * weight)
    });
    prepare(analysis, &mut landmarks, meter)?;
    // With several boxes, one box's little swerve is not the idea of the level.
    let least_lone_detour = if win.starts.len() > 2 { 4 } else { 2 };
    landmarks.retain(|it| !it.is_lone_need || it.detour >= least_lone_detour);
    Ok(landmarks)
}

/// Whether a box left on this goal would keep every other from some goal. Anyone can see that such
/// a goal is filled last.
fn is_doorway<const N: usize>(analysis: &LevelAnalysis<N>, goal: Spot) -> bool {
    let floor = &analysis.floor;
    let others = floor.squares.without(goal);
    let lone_box = LoneBoxMoves::new(floor, &mut Islands::new(floor), others);
    let reached = lone_box.spread(floor, Mode::Push, floor.starts).any();
    !floor.goals.without(goal).is_within(reached)
}

/// Keeps as many as a [`FactSet`] holds, and works out what forbidding each one does to a lone box.
pub fn prepare<const N: usize>(
    analysis: &LevelAnalysis<N>,
    landmarks: &mut Vec<Landmark<N>>,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let floor = &analysis.floor;
    let mut reaches = Vec::new();
    for spot in floor.starts {
        meter.spend_and_check(cost::flood(N))?;
        reaches.push((spot, floor.state(Bits::only(spot), floor.player).reach));
    }
    let approachable = Sided::from_fn(|side| {
        let is_open = |(spot, reach): &&(Spot, Bits<N>)| reach.has(floor.next(*spot, side));
        reaches.iter().filter(is_open).map(|it| it.0).collect()
    });
    landmarks.truncate(FactSet::BITS as usize);
    for landmark in landmarks {
        meter.spend_and_check(2 * cost::spread(N))?;
        landmark.forbid(analysis, &approachable);
    }
    Ok(())
}

/// Each event of the win once, at its first push.
pub fn listed<const N: usize>(floor: &Floor<N>, win: &KnownWin) -> Vec<Landmark<N>> {
    let (mut landmarks, mut seen) = (Vec::new(), BTreeSet::new());
    // The squares that were empty at first and where a box has since been left, the latest last.
    let mut stops: Vec<Spot> = Vec::new();
    for (index, &BoxPush { push, to, .. }) in win.pushes.iter().enumerate() {
        let is_packed = floor.starts.has(push.from) && floor.goals.has(push.from);
        stops.retain(|&stop| stop != push.from);
        let is_stop = win.visit(index) == Visit::Waits && !floor.starts.has(to);
        let partners = stops.iter().rev().take(MOST_PARTNERS).filter(|_| is_stop);
        let events = [PushEvent::Onto(to), PushEvent::Push(push)]
            .into_iter()
            .chain(is_packed.then_some(PushEvent::Leaves(push.from)))
            .chain(partners.map(|&other| PushEvent::Together(to, other)))
            .chain((index + 1 == win.pushes.len()).then_some(PushEvent::WinsOn(to)));
        landmarks.extend(events.filter(|&it| seen.insert(it)).map(|event| Landmark {
            event,
            index,
            detour: u16::MAX,
            is_lone_need: false,
            allowed: Vec::new(),
        }));
        stops.extend(is_stop.then_some(to));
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
                PushEvent::Onto(_) => out[to] + home[to],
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
            PushEvent::Onto(_) => match win.visit(landmark.index) {
                Visit::Waits => detour + 5,
                Visit::Turns if detour > 0 => detour + 4,
                Visit::Turns | Visit::Passes => detour - 3,
            },
            PushEvent::Push(push) if floor.starts.has(push.from) => detour + 1,
            PushEvent::Push(_) => detour - 4,
            PushEvent::Together(one, other) if floor.goals.has(one) || floor.goals.has(other) => 2,
            PushEvent::Together(..) => 4,
            PushEvent::Leaves(_) => 4,
            PushEvent::WinsOn(goal) if floor.starts.has(goal) => 5,
            PushEvent::WinsOn(_) => 3,
        }
}

/// The footsteps from the nearest of these squares, with no boxes in the way.
pub fn walks<const N: usize>(floor: &Floor<N>, from: Bits<N>) -> SpotMap<u16> {
    let mut steps = SpotMap::new(floor.numbering.spots(), 0);
    floor.measure_walks(from, floor.squares, &mut steps);
    steps
}

//! Finds the plainest true reason for a position that is known to be dead.

use crate::explanation::{Cause, Explanation};
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Islands, LevelAnalysis, Mode, Spot, State};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::deadlock;
use crate::sokoban::deadlock::{DeadlockDetector, Examined, Rule};
use crate::sokoban::meter::Meter;
use crate::sokoban::solver::{CoreSearch, Learned, SubsetTools};

/// The hint waits for its reason, so each kind of search for one is short.
const CORE_SEARCH: Work = 120 * MILLISECOND;
const CORE_SHRINKING: Work = 60 * MILLISECOND;
const PAIR_SEARCH: Work = MILLISECOND / 2;

/// How many steps from the box that was moved its partner in a pair is looked for.
const PAIR_RADIUS: usize = 6;

/// An [`Explanation`] in bitboards.
pub struct Blame<const N: usize> {
    pub cause: Cause,
    pub boxes: Bits<N>,
    pub alone: bool,
    pub area: Bits<N>,
}

impl<const N: usize> Blame<N> {
    fn of_core(cause: Cause, boxes: Bits<N>, area: Bits<N>) -> Self {
        Self {
            cause,
            boxes,
            alone: true,
            area,
        }
    }

    fn among_others(cause: Cause, boxes: Bits<N>, area: Bits<N>) -> Self {
        Self {
            cause,
            boxes,
            alone: false,
            area,
        }
    }

    pub fn on_board(&self, floor: &Floor<N>) -> Explanation {
        let squares = |set: Bits<N>| {
            set.into_iter()
                .map(|it| floor.numbering.square(it))
                .collect()
        };
        Explanation {
            cause: self.cause,
            pieces: squares(self.boxes),
            alone: self.alone,
            area: squares(self.area),
        }
    }
}

/// Boxes on dead squares, or the fewest that make a jam.
pub fn obvious<const N: usize>(
    analysis: &LevelAnalysis<N>,
    boxes: Bits<N>,
    player: Spot,
) -> Option<Blame<N>> {
    let (floor, live) = (&analysis.floor, analysis.live(Mode::Push));
    // A box in a passage can be lost just because the player is on the wrong side of it.
    let facing = |side| (boxes & floor.facing(Bits::only(player), side)) - *live.on(side);
    let stranded = Direction::ALL
        .into_iter()
        .fold(boxes - live.any(), |all, side| all | facing(side));
    if !stranded.is_empty() {
        return Some(Blame::of_core(Cause::DeadSquare, stranded, Bits::EMPTY));
    }
    let jammed = |boxes| deadlock::jammed(floor, boxes, live.any());
    let is_jam = |boxes| !jammed(boxes).is_within(floor.goals);
    is_jam(boxes).then(|| Blame::of_core(Cause::Jam, fewest(jammed(boxes), is_jam), Bits::EMPTY))
}

/// Drops each box in turn, if the test still holds without it.
fn fewest<const N: usize>(boxes: Bits<N>, mut holds: impl FnMut(Bits<N>) -> bool) -> Bits<N> {
    boxes.into_iter().fold(boxes, |kept, spot| {
        Some(kept.without(spot))
            .filter(|&fewer| holds(fewer))
            .unwrap_or(kept)
    })
}

/// The position is the start of the analysed floor. The result always has the box that was `moved`.
pub fn explain<const N: usize>(
    analysis: &LevelAnalysis<N>,
    learned: &Learned<N>,
    moved: Option<Spot>,
    meter: &mut Meter,
) -> Blame<N> {
    let floor = &analysis.floor;
    let found = match obvious(analysis, floor.starts, floor.player) {
        None if floor.starts == floor.goals => Some(Blame::among_others(
            Cause::NoWayBack,
            Bits::EMPTY,
            Bits::EMPTY,
        )),
        None => subtle(analysis, learned, moved, meter).ok().flatten(),
        obvious => obvious,
    };
    let mut blame = found.unwrap_or(Blame::among_others(Cause::Search, Bits::EMPTY, Bits::EMPTY));
    blame.boxes |= Bits::from_iter(moved);
    blame
}

fn subtle<const N: usize>(
    analysis: &LevelAnalysis<N>,
    learned: &Learned<N>,
    moved: Option<Spot>,
    meter: &mut Meter,
) -> Result<Option<Blame<N>>, GaveUp> {
    let (floor, tools) = (&analysis.floor, &mut SubsetTools::new(analysis));
    let state = floor.state(floor.starts, floor.player);
    let detector = &mut DeadlockDetector::new(floor, Mode::Push, *analysis.live(Mode::Push));
    if let Some(blame) = packing_order(analysis, detector, &mut tools.movegen.islands, meter)? {
        return Ok(Some(blame));
    }
    let core = smallest_core(analysis, learned, tools, moved, meter)?;
    // Marking every box would explain nothing.
    if core != state.boxes || core.count() < 3 {
        return Ok(Some(name_core(analysis, core)));
    }
    // The full rules also know that the goals in a corral must be filled.
    let examined = detector.examine(floor, &mut tools.movegen.islands, &state, meter)?;
    let Examined::Dead {
        rule: Rule::Corral,
        culprits,
    } = examined
    else {
        return Ok(None);
    };
    let (cause, area) = sealed(floor, floor.state(culprits, floor.player));
    Ok((!area.is_empty()).then(|| Blame::among_others(cause, culprits, area)))
}

/// The fewest boxes that are frozen on goals and keep other goals from being filled.
fn packing_order<const N: usize>(
    analysis: &LevelAnalysis<N>,
    detector: &mut DeadlockDetector<N>,
    islands: &mut Islands,
    meter: &mut Meter,
) -> Result<Option<Blame<N>>, GaveUp> {
    let floor = &analysis.floor;
    let mut blocked = |frozen| {
        detector.blocked_goals(
            floor,
            islands,
            floor.state(frozen, floor.player),
            floor.starts,
            meter,
        )
    };
    let state = floor.state(floor.starts, floor.player);
    let stuck = deadlock::frozen(
        floor,
        floor.squares,
        Mode::Push,
        state,
        analysis.live(Mode::Push),
    )
    .boxes;
    if blocked(stuck)?.is_empty() || !blocked(Bits::EMPTY)?.is_empty() {
        return Ok(None);
    }
    let boxes = fewest(stuck, |fewer| {
        blocked(fewer).is_ok_and(|goals| !goals.is_empty())
    });
    Ok(Some(Blame::among_others(
        Cause::BlockedGoal,
        boxes,
        blocked(boxes)?,
    )))
}

fn smallest_core<const N: usize>(
    analysis: &LevelAnalysis<N>,
    learned: &Learned<N>,
    tools: &mut SubsetTools<N>,
    moved: Option<Spot>,
    meter: &mut Meter,
) -> Result<Bits<N>, GaveUp> {
    let Floor {
        starts: boxes,
        player,
        ..
    } = analysis.floor;
    let (floor, state) = (&analysis.floor, analysis.floor.state(boxes, player));
    // Shrinking stops at a core from which no box can be dropped, and could miss a mere pair.
    let near = |spot| (0..PAIR_RADIUS).fold(Bits::only(spot), |near, _| floor.widen(near)) & boxes;
    for (moved, other) in moved
        .into_iter()
        .flat_map(|moved| near(moved).into_iter().map(move |other| (moved, other)))
    {
        let pair = Bits::only(moved).with(other);
        if tools.is_core(floor, pair, player, PAIR_SEARCH, meter)? == Some(true) {
            return Ok(tools.shrink(floor, pair, player, moved, CORE_SHRINKING, meter));
        }
    }
    let suspects = Vec::from_iter(moved.map_or(boxes, Bits::only));
    let (mut search, end) = (
        CoreSearch::new(boxes, player, &suspects),
        meter.spent() + CORE_SEARCH,
    );
    let mut core = learned.core_in(&state);
    while core.is_none() && !search.is_over() && meter.spent() < end {
        core = search.step(floor, tools, meter)?;
    }
    // The whole position is dead, so it is a core too, though seldom one that is quick to shrink.
    let core = tools.shrink(
        floor,
        core.unwrap_or(boxes),
        player,
        suspects[0],
        CORE_SHRINKING,
        meter,
    );
    learned.add_core(floor.state(core, player));
    Ok(core)
}

fn name_core<const N: usize>(analysis: &LevelAnalysis<N>, core: Bits<N>) -> Blame<N> {
    let floor = &analysis.floor;
    let state = floor.state(core, floor.player);
    let goals = analysis.lone_box.spread(floor, Mode::Push, core).any() & floor.goals;
    let (cause, area) = match sealed(floor, state) {
        _ if core.count() == 1 => (Cause::DeadSquare, Bits::EMPTY),
        _ if goals.count() < core.count() => (Cause::TooFewGoals, goals),
        (_, area) if area.is_empty() => (Cause::Obstruction, area),
        sealed => sealed,
    };
    Blame::of_core(cause, core, area)
}

/// The floor that boxes close off, or the player's own if that is the smaller part.
fn sealed<const N: usize>(floor: &Floor<N>, state: State<N>) -> (Cause, Bits<N>) {
    let closed = floor.squares - state.boxes - state.reach;
    match closed.count() > state.reach.count() {
        true => (Cause::ShutIn, state.reach),
        false => (Cause::SealedArea, closed),
    }
}

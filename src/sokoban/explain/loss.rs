//! Finds the plainest true reason for a position that is known to be dead.

use super::blame::Blame;
use super::empty_goals::EmptyGoals;
use super::obvious::obvious;
use super::sealed::sealed;
use crate::explanation::Cause;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, Islands, LevelAnalysis, Mode, Spot};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::deadlock::{DeadlockDetector, Examined, Rule};
use crate::sokoban::meter::Meter;
use crate::sokoban::solver::{CoreSearch, Learned, SubsetTools};

/// The hint waits for its reason, so each kind of search for one is short.
const CORE_SEARCH: Work = 120 * MILLISECOND;
const CORE_SHRINKING: Work = 60 * MILLISECOND;
const FREEING_SEARCH: Work = 5 * MILLISECOND;
const PAIR_SEARCH: Work = MILLISECOND / 2;

/// How many steps from the box that was moved its partner in a pair is looked for.
const PAIR_RADIUS: usize = 6;

/// The position is the start of the analysed floor. If the push that `moved` a box is the one that
/// lost, that box is among the blamed: a core without it would have been dead a push sooner.
pub fn explain<const N: usize>(
    analysis: &LevelAnalysis<N>,
    learned: &Learned<N>,
    moved: Option<Spot>,
    meter: &mut Meter,
) -> Blame<N> {
    let floor = &analysis.floor;
    if floor.starts == floor.goals {
        return Blame::among_others(Cause::NoWayBack, Bits::EMPTY, Bits::EMPTY);
    }
    let empty_goals = EmptyGoals::new(analysis);
    obvious(analysis, floor.starts, floor.player)
        .or_else(|| empty_goals.behind_packed_boxes(moved, meter))
        .or_else(|| {
            let core = smallest_core(analysis, learned, moved, meter).ok()?;
            // Marking every box would explain nothing.
            let explains = core != floor.starts || core.count() < 3;
            explains.then(|| name_core(analysis, core, meter))
        })
        .or_else(|| empty_goals.out_of_reach(moved))
        .or_else(|| sealed_goals(analysis, moved, meter))
        .or_else(|| empty_goals.crowded(moved))
        .unwrap_or_else(|| Blame::among_others(Cause::Search, Bits::from_iter(moved), Bits::EMPTY))
}

/// Unlike a search for a core, the full rules know that the goals behind a seal must be filled.
fn sealed_goals<const N: usize>(
    analysis: &LevelAnalysis<N>,
    moved: Option<Spot>,
    meter: &mut Meter,
) -> Option<Blame<N>> {
    let floor = &analysis.floor;
    let state = floor.state(floor.starts, floor.player);
    let examined = DeadlockDetector::new(floor, Mode::Push, *analysis.live(Mode::Push)).examine(
        floor,
        &mut Islands::new(floor),
        &state,
        meter,
    );
    match examined {
        Ok(Examined::Dead {
            rule: Rule::Corral | Rule::Freeze,
            culprits,
        }) if moved.is_none_or(|moved| culprits.has(moved)) => sealed(analysis, culprits, meter),
        _ => None,
    }
}

fn smallest_core<const N: usize>(
    analysis: &LevelAnalysis<N>,
    learned: &Learned<N>,
    moved: Option<Spot>,
    meter: &mut Meter,
) -> Result<Bits<N>, GaveUp> {
    let Floor {
        starts: boxes,
        player,
        ..
    } = analysis.floor;
    let (floor, state) = (&analysis.floor, analysis.floor.state(boxes, player));
    let tools = &mut SubsetTools::new(analysis);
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

fn name_core<const N: usize>(
    analysis: &LevelAnalysis<N>,
    core: Bits<N>,
    meter: &mut Meter,
) -> Blame<N> {
    let floor = &analysis.floor;
    let goals = analysis.lone_box.spread(floor, Mode::Push, core).any() & floor.goals;
    let (cause, area) = if core.count() == 1 {
        (Cause::DeadSquare, Bits::EMPTY)
    } else if goals.count() < core.count() {
        (Cause::TooFewGoals, goals)
    } else if let Some(seal) = sealed(analysis, core, meter) {
        let is_needed = seal.cause == Cause::SealedArea && frees(analysis, core, seal.area, meter);
        let cause = if is_needed {
            Cause::SealedSide
        } else {
            seal.cause
        };
        (cause, seal.area)
    } else {
        (Cause::Obstruction, Bits::EMPTY)
    };
    Blame::of_core(cause, core, area)
}

/// Whether the boxes, if they were alone, could be brought home by a player in some part of the area.
fn frees<const N: usize>(
    analysis: &LevelAnalysis<N>,
    core: Bits<N>,
    area: Bits<N>,
    meter: &mut Meter,
) -> bool {
    let (floor, tools) = (&analysis.floor, &mut SubsetTools::new(analysis));
    let mut players = floor.regions(area).filter_map(Bits::first);
    players
        .any(|player| tools.is_core(floor, core, player, FREEING_SEARCH, meter) == Ok(Some(false)))
}

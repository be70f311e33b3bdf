//! Goals that can never all hold a box at once, in a lost position.
//!
//! Boxes are pulled from those goals, with no others on the board. If they cannot get back to where
//! any of the position's boxes stand, then no play at all fills them, however it ends.

use super::landmark::walks;
use super::search::{FactSet, Restriction, SearchVerdict, TwoWaySearch};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, Mode, Push, Sided};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::meter::Meter;

/// What one group's search may take in the first round. Every round allows four times the last.
const FIRST_ROUND: Work = MILLISECOND / 4;
const MOST_WORK: Work = 100 * MILLISECOND;
/// What the search without each goal of a proved group may take.
const SHRINKING: Work = 10 * MILLISECOND;

impl<const N: usize> Restriction<N> for LevelAnalysis<N> {
    fn allowed(&self, mode: Mode) -> &Sided<N> {
        self.live(mode)
    }

    fn facts(&self, _: Push, _: Bits<N>) -> Option<FactSet> {
        Some(0)
    }
}

/// As few as can be shown in a moment. All the goals together would say only that the level is lost.
pub fn goals<const N: usize>(
    analysis: &LevelAnalysis<N>,
    meter: &mut Meter,
) -> Result<Option<Bits<N>>, GaveUp> {
    let Some(mut goals) = any_group(analysis, meter)? else {
        return Ok(None);
    };
    for goal in goals {
        if let Ok(SearchVerdict::NoWin) = fill(analysis, goals.without(goal), SHRINKING, meter) {
            goals = goals.without(goal);
        }
    }
    Ok((goals != analysis.floor.goals).then_some(goals))
}

/// Tries all the goals, and ever larger groups of those nearest to each empty one.
fn any_group<const N: usize>(
    analysis: &LevelAnalysis<N>,
    meter: &mut Meter,
) -> Result<Option<Bits<N>>, GaveUp> {
    let floor = &analysis.floor;
    let end = meter.spent() + MOST_WORK;
    // The goals in the order of their joining a group, and how many of them to try next.
    let mut groups = vec![(Vec::from_iter(floor.goals), floor.goals.len())];
    for goal in floor.goals - floor.starts {
        meter.spend_and_check(FIRST_ROUND / 16)?;
        let (steps, mut nearest) = (walks(floor, Bits::only(goal)), Vec::from_iter(floor.goals));
        steps.sort(&mut nearest);
        groups.push((nearest, 1));
    }
    let mut work = FIRST_ROUND;
    while !groups.is_empty() {
        for (nearest, size) in &mut groups {
            while let Some(group) = nearest.get(..*size) {
                let Some(left) = end.checked_sub(meter.spent()) else {
                    return Ok(None);
                };
                let group = Bits::from_iter(group.iter().copied());
                match fill(analysis, group, work.min(left), meter)? {
                    SearchVerdict::NoWin => return Ok(Some(group)),
                    SearchVerdict::Win(_) => *size += 1,
                    SearchVerdict::Undecided => break,
                }
            }
        }
        groups.retain(|(nearest, size)| *size <= nearest.len());
        work *= 4;
    }
    Ok(None)
}

fn fill<const N: usize>(
    analysis: &LevelAnalysis<N>,
    goals: Bits<N>,
    work: Work,
    meter: &mut Meter,
) -> Result<SearchVerdict, GaveUp> {
    let mut search = TwoWaySearch::new(&analysis.floor);
    search.finish_on(goals, meter);
    search.run(analysis, work, meter)
}

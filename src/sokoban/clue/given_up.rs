//! What a losing push gave up: a landmark of the position before it, which can now be met only by
//! stranding a box. That is to leave it where it could reach no goal even alone, or in a jam.

use std::cell::RefCell;

use super::known_win::KnownWin;
use super::landmark::{self, PushEvent};
use super::proof;
use super::search::{FactSet, Restriction, SearchVerdict, TwoWaySearch};
use crate::clue::Fact;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, LevelAnalysis, Mode, Push, Sided, Spot};
use crate::sokoban::cost::{MILLISECOND, Work};
use crate::sokoban::deadlock;
use crate::sokoban::meter::Meter;

/// What listing every safe push may take.
const MOST_WORK: Work = 100 * MILLISECOND;

/// Allows every push that strands no box, and takes note of it.
struct SafePlay<'a, const N: usize> {
    analysis: &'a LevelAnalysis<N>,
    /// Each push, with the boxes after it.
    made: RefCell<Vec<(Push, Bits<N>)>>,
}

impl<const N: usize> Restriction<N> for SafePlay<'_, N> {
    fn allowed(&self, mode: Mode) -> &Sided<N> {
        self.analysis.live(mode)
    }

    fn facts(&self, push: Push, after: Bits<N>) -> Option<FactSet> {
        let (floor, live) = (&self.analysis.floor, self.allowed(Mode::Push));
        let is_safe = deadlock::jammed(floor, after, live.any()).is_within(floor.goals);
        self.made
            .borrow_mut()
            .extend(is_safe.then_some((push, after)));
        is_safe.then_some(0)
    }
}

/// `win` wins from the start of the analysed floor. The losing push leaves these boxes, and the
/// player where the box was.
pub fn landmark<const N: usize>(
    analysis: &LevelAnalysis<N>,
    win: &KnownWin,
    (boxes, player): (Bits<N>, Spot),
    meter: &mut Meter,
) -> Result<Option<Fact>, GaveUp> {
    let floor = &analysis.floor;
    let is_losing = |push: &Push| (boxes - floor.starts).has(floor.next(player, push.direction));
    let losing_push = Push::each_way(player).into_iter().filter(is_losing);
    let made = RefCell::new(losing_push.map(|push| (push, boxes)).collect());
    let (safe, mut search) = (SafePlay { analysis, made }, TwoWaySearch::new(floor));
    search.start_from(boxes, player, meter);
    if !matches!(search.run(&safe, MOST_WORK, meter)?, SearchVerdict::NoWin) {
        return Ok(None);
    }
    let made = safe.made.into_inner();

    let mut landmarks = Vec::new();
    for landmark in landmark::listed(floor, win) {
        meter.spend_and_check(made.len() as Work)?;
        let is_drawable = match landmark.event {
            PushEvent::Onto(spot) => !boxes.has(spot),
            PushEvent::Push(_) | PushEvent::Together(..) => true,
            PushEvent::Leaves(_) | PushEvent::WinsOn(_) => false,
        };
        let meets = |&(push, after): &_| landmark.event.is_met_by(floor, push, after);
        if is_drawable && !made.iter().any(meets) {
            landmarks.push(landmark);
        }
    }
    // One square is the easiest to take in, and the earliest is nearest to the cause. A box
    // hides an outline.
    landmarks.sort_by_key(|it| match it.event {
        PushEvent::Onto(_) => (0, it.index),
        PushEvent::Push(_) if boxes.has(win.pushes[it.index].to) => (3, it.index),
        PushEvent::Push(_) => (1, it.index),
        PushEvent::Together(one, other) if boxes.has(one) || boxes.has(other) => (4, it.index),
        _ => (2, it.index),
    });
    landmark::prepare(analysis, &mut landmarks, meter)?;
    if let Some(proved) = proof::first_proved(floor, win, &landmarks, meter) {
        return Ok(Some(proved.fact(floor, win)));
    }
    // Every win fills any set of goals, so that needs no proof. All of them would explain nothing.
    let can_fill = |goals: Bits<N>| made.iter().any(|&(_, after)| goals.is_within(after));
    let fewest = floor.goals.into_iter().fold(floor.goals, |goals, goal| {
        Some(goals.without(goal))
            .filter(|&fewer| !can_fill(fewer))
            .unwrap_or(goals)
    });
    Ok((fewest != floor.goals).then(|| landmark::boxes_on(floor, fewest)))
}

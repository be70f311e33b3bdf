//! What a losing push gave up: a landmark of the position before it, which can now be met only by
//! getting a box stuck.

use super::known_win::KnownWin;
use super::landmark::{self, Landmark, PushEvent};
use super::proof;
use crate::grid::Direction;
use crate::needed::{Needed, Obstacle};
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Bits, Floor, LevelAnalysis, Push};
use crate::sokoban::cost::{self, MILLISECOND, Work};
use crate::sokoban::explain::{SafePlay, TriedPush};
use crate::sokoban::meter::Meter;

/// What listing every safe push may take.
const MOST_WORK: Work = 100 * MILLISECOND;

/// `win` wins from the start of `before`, and the losing push leads to the start of `after`.
pub fn landmark<const N: usize>(
    before: &LevelAnalysis<N>,
    win: &KnownWin,
    after: &LevelAnalysis<N>,
    meter: &mut Meter,
) -> Result<Option<Needed<Direction>>, GaveUp> {
    let (floor, boxes) = (&before.floor, after.floor.starts);
    let Some(play) = SafePlay::list(after, MOST_WORK, meter)? else {
        return Ok(None);
    };
    let arrives = |push: &Push| (boxes - floor.starts).has(floor.next(push.from, push.direction));
    let losing_push = Push::each_way(after.floor.player).into_iter().find(arrives);

    let mut landmarks = Vec::new();
    for landmark in landmark::listed(floor, win) {
        meter.spend_and_check(play.pushes.len() as Work)?;
        let is_drawable = match landmark.event {
            PushEvent::Onto(spot) => !boxes.has(spot),
            PushEvent::Push(_) | PushEvent::Together(..) => true,
            PushEvent::Leaves(_) | PushEvent::WinsOn(_) => false,
        };
        let is_met = losing_push.is_some_and(|it| landmark.event.is_met_by(floor, it, boxes))
            || meeting(floor, &play, landmark.event).any(|it| it.is_safe);
        if is_drawable && !is_met {
            meter.spend_and_check(cost::flood(N) + floor.numbering.spots() as Work)?;
            landmarks.push((rank(floor, &play, win, &landmark), landmark));
        }
    }
    landmarks.sort_by_cached_key(|(rank, it)| (*rank, it.index));
    let mut landmarks = Vec::from_iter(landmarks.into_iter().map(|(_, it)| it));
    landmark::prepare(before, &mut landmarks, meter)?;
    let Some(proved) = proof::first_proved(floor, win, &landmarks, meter) else {
        return crowded_goals(floor, &play, meter);
    };
    let first_try = meeting(floor, &play, proved.event).next();
    let attempt = first_try.map(|push| play.moves_to(&after.floor, push, meter));
    Ok(Some(Needed {
        obstacle: obstacle(floor, &play, win, proved),
        attempt: attempt.transpose()?,
        ..Needed::bare(proved.fact(&after.floor))
    }))
}

/// Less is easier to show. One square is the easiest to take in, a box hides an outline, and an
/// obstacle is best seen.
fn rank<const N: usize>(
    floor: &Floor<N>,
    play: &SafePlay<N>,
    win: &KnownWin,
    landmark: &Landmark<N>,
) -> (u8, bool) {
    let boxes = play.boxes();
    let awkwardness = match landmark.event {
        PushEvent::Onto(_) => 0,
        PushEvent::Push(_) if !boxes.has(win.pushes[landmark.index].to) => 0,
        PushEvent::Together(one, other) if !boxes.has(one) && !boxes.has(other) => 1,
        _ => 2,
    };
    let obstacle = obstacle(floor, play, win, landmark);
    (
        awkwardness,
        matches!(obstacle, None | Some(Obstacle::NoWayBehind)),
    )
}

/// The pushes that meet the event, the soonest first.
fn meeting<'a, const N: usize>(
    floor: &'a Floor<N>,
    play: &'a SafePlay<N>,
    event: PushEvent,
) -> impl Iterator<Item = &'a TriedPush<N>> {
    let meets = move |it: &&TriedPush<N>| event.is_met_by(floor, it.push, it.after);
    play.pushes.iter().filter(meets)
}

/// No safe push meets the landmark.
fn obstacle<const N: usize>(
    floor: &Floor<N>,
    play: &SafePlay<N>,
    win: &KnownWin,
    landmark: &Landmark<N>,
) -> Option<Obstacle> {
    if meeting(floor, play, landmark.event).next().is_some() {
        return Some(Obstacle::Sticks);
    }
    let stand = win.pushes[landmark.index].stand(floor);
    let cut_off = floor.flood(
        Bits::only(stand),
        floor.squares - play.walked - play.boxes(),
    );
    match landmark.event {
        PushEvent::Together(..) => None,
        _ if play.boxes().has(win.pushes[landmark.index].to) => None,
        _ if cut_off.is_empty() => Some(Obstacle::NoWayBehind),
        _ => Some(Obstacle::CutOff {
            floor: Vec::from_iter(cut_off.into_iter().map(|it| floor.numbering.square(it))),
        }),
    }
}

/// The fewest goals that cannot all be filled. Every win fills them, so that needs no proof. All of
/// the goals would explain nothing.
fn crowded_goals<const N: usize>(
    floor: &Floor<N>,
    play: &SafePlay<N>,
    meter: &mut Meter,
) -> Result<Option<Needed<Direction>>, GaveUp> {
    let safe = play.pushes.iter().filter(|it| it.is_safe);
    let layouts = safe.map(|it| it.after).chain([play.boxes()]);
    let mut fewest = floor.goals;
    for goal in floor.goals {
        meter.spend_and_check((play.pushes.len() * N) as Work)?;
        if !layouts.clone().any(|it| fewest.without(goal).is_within(it)) {
            fewest = fewest.without(goal);
        }
    }
    Ok((fewest != floor.goals).then(|| Needed {
        obstacle: (fewest.len() > 1).then_some(Obstacle::OneTooMany),
        ..Needed::bare(landmark::boxes_on(floor, fewest))
    }))
}

//! Which box the known win meets a landmark with, and what it gains by that.

use super::known_win::{BoxPush, KnownWin, Visit};
use super::landmark::PushEvent;
use crate::clue::{Example, Gain};
use crate::sokoban::bitboard::{Bits, Floor};

/// `index` is of the push that meets the event.
pub fn example<const N: usize>(
    floor: &Floor<N>,
    win: &KnownWin,
    event: PushEvent,
    index: usize,
) -> Option<Example> {
    let (id, trip_end) = (win.pushes[index].id, *win.trip(index).end());
    let gain = match event {
        PushEvent::Onto(_) | PushEvent::Together(..) => gain(floor, win, index),
        // The point of a push the wrong way shows where the box next stops or turns.
        PushEvent::Push(_) => {
            let stop = (index..trip_end).find(|&it| win.visit(it) == Visit::Turns);
            gain(floor, win, stop.unwrap_or(trip_end))
        }
        PushEvent::Leaves(_) => gain(floor, win, trip_end),
        PushEvent::WinsOn(goal) => {
            let others = || win.pushes.iter().filter(|it| it.id != id);
            let square = |push: &BoxPush| floor.numbering.square(win.starts[push.id]);
            let crossing = others().find(|it| it.to == goal).map(square);
            let pushed_from_it = others().find(|it| it.stand(floor) == goal).map(square);
            crossing
                .map(Gain::LetsThrough)
                .or(pushed_from_it.map(Gain::LetsBehind))?
        }
    };
    Some(Example::Box {
        piece: floor.numbering.square(win.starts[id]),
        is_later: win.pushes[..index].iter().any(|it| it.id != id),
        gain,
    })
}

/// What comes of this push.
pub fn gain<const N: usize>(floor: &Floor<N>, win: &KnownWin, index: usize) -> Gain {
    if win.ends_trip(index) {
        return gain_by_waiting(floor, win, index);
    }
    let BoxPush { id, push, .. } = win.pushes[index + 1];
    match win.visit(index) {
        Visit::Turns => Gain::Turns(push.direction),
        _ => Gain::HeadsFor(
            floor
                .numbering
                .square(win.boxes_after(win.pushes.len())[id]),
        ),
    }
}

fn gain_by_waiting<const N: usize>(floor: &Floor<N>, win: &KnownWin, index: usize) -> Gain {
    let (first, later) = (*win.trip(index).start(), &win.pushes[index + 1..]);
    let resumed = later.iter().position(|it| it.id == win.pushes[index].id);
    let (meanwhile, rest) = later.split_at(resumed.unwrap_or(later.len()));
    let square = |push: &BoxPush| floor.numbering.square(win.starts[push.id]);

    let reach = |pushes, player| {
        let boxes = Bits::from_iter(win.boxes_after(pushes));
        floor.state(boxes, player).reach
    };
    let vacated = win.pushes[first].push.from;
    let opened = reach(index + 1, win.pushes[index].push.from)
        - reach(first, win.pushes[first].stand(floor));
    let uses_room = |it: &&BoxPush| it.to == vacated || opened.has(it.stand(floor));
    if let Some(user) = meanwhile.iter().find(uses_room) {
        let passes = |it: &BoxPush| it.id == user.id && it.to == vacated;
        return match meanwhile.iter().any(passes) {
            true => Gain::LetsThrough(square(user)),
            false => Gain::LetsBehind(square(user)),
        };
    }
    if rest.is_empty() {
        return Gain::Stays;
    }
    let is_packed = |push: &&BoxPush| rest.iter().all(|it| it.id != push.id);
    let packed = meanwhile.iter().find(is_packed);
    Gain::Waits {
        other: square(packed.unwrap_or(&meanwhile[0])),
        is_packed: packed.is_some(),
    }
}

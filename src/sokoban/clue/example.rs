//! Which box the known win meets a landmark with, and what it gains by that.

use super::known_win::{BoxPush, KnownWin, Visit};
use super::landmark::{PushEvent, walks};
use crate::clue::{Example, Gain};
use crate::sokoban::bitboard::{Bits, Floor, Mode};

/// `index` is of the push that meets the event.
pub fn example<const N: usize>(
    floor: &Floor<N>,
    win: &KnownWin,
    event: PushEvent,
    index: usize,
) -> Option<Example> {
    let (id, trip_end) = (win.pushes[index].id, *win.trip(index).end());
    let end = floor.numbering.square(win.pushes[trip_end].to);
    // Staying is no reason for a move, unless it is on the square that the clue is about.
    let onward = |index| match gain(floor, win, index) {
        Gain::Stays => Gain::HeadsFor(end),
        gain => gain,
    };
    let gain = match event {
        PushEvent::Onto(_) | PushEvent::Together(..) => gain(floor, win, index),
        // The point of a push the wrong way shows where the box next stops or turns.
        PushEvent::Push(_) => {
            let stop = (index..trip_end).find(|&it| win.visit(it) == Visit::Turns);
            onward(stop.unwrap_or(trip_end))
        }
        PushEvent::Leaves(_) => onward(trip_end),
        PushEvent::WinsOn(goal) => {
            let others = || {
                win.pushes
                    .iter()
                    .filter(|it| it.id != id && win.starts[it.id] != goal)
            };
            let square = |push: &BoxPush| win.name(floor, push.id);
            let crossing = others().find(|it| it.to == goal);
            let pushed_from_it = others().find(|it| it.stand(floor) == goal);
            crossing
                .map(|it| Gain::LetsThrough(square(it)))
                .or(pushed_from_it.map(|it| Gain::LetsPush(square(it), it.push.direction)))?
        }
    };
    Some(Example::Box {
        piece: win.name(floor, id),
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
    // A turn is no reason if the box could be pushed that way where it stands.
    let (now, side) = (
        floor.state(floor.starts, floor.player),
        push.direction.opposite(),
    );
    let could_go = floor
        .movable(Mode::Push, &now, side, floor.squares)
        .has(win.starts[id]);
    match win.visit(index) {
        Visit::Turns if !could_go => Gain::Turns(push.direction),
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
    let square = |push: &BoxPush| win.name(floor, push.id);

    let reach = |pushes, player| {
        let boxes = Bits::from_iter(win.boxes_after(pushes));
        floor.state(boxes, player).reach
    };
    let vacated = win.pushes[first].push.from;
    let opened = reach(index + 1, win.pushes[index].push.from)
        - reach(first, win.pushes[first].stand(floor));
    let ends = win.boxes_after(win.pushes.len());
    let has_moved = vacated != win.starts[win.pushes[index].id];
    let passer = meanwhile.iter().find(|it| it.to == vacated);
    let through = passer.map(|it| match ends[it.id] == vacated && !has_moved {
        true => Gain::LeavesGoalTo(square(it)),
        false => Gain::LetsThrough(square(it)),
    });
    // The player must be able to see that this push cannot be made yet.
    let closed_now = opened - reach(0, floor.player);
    let is_new =
        |it: &&BoxPush| it.push.from == win.starts[it.id] && closed_now.has(it.stand(floor));
    let new_push = meanwhile
        .iter()
        .find(is_new)
        .map(|it| Gain::LetsPush(square(it), it.push.direction));
    let waits = |push, is_packed| Gain::Waits {
        other: square(push),
        is_packed,
    };
    let mut moves_again = vec![false; ends.len()];
    rest.iter().for_each(|it| moves_again[it.id] = true);
    let packed = meanwhile
        .iter()
        .find(|it| !rest.is_empty() && !moves_again[it.id]);

    // What happens on squares that the player can see now makes the plainest reason.
    let steps = walks(floor, Bits::only(vacated));
    let is_on_the_way = |it: &BoxPush| {
        let (start, end) = (win.starts[it.id], ends[it.id]);
        steps[start] + steps[end] == walks(floor, Bits::only(start))[end]
    };
    let is_plain = !has_moved && passer.is_some_and(is_on_the_way);
    (through.filter(|_| is_plain))
        .or(new_push)
        .or(packed.map(|it| waits(it, true)))
        .or(through)
        .unwrap_or_else(|| match rest.is_empty() {
            true => Gain::Stays,
            false => waits(&meanwhile[0], false),
        })
}

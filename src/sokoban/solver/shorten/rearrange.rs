//! Cheap edits that keep most pushes and change when they are made.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::reroute::{Errand, Router};
use super::script::{Pass, Script};
use super::stage::{Mark, mark};
use crate::search::GaveUp;
use crate::sokoban::solver::board::Spot;
use crate::sokoban::solver::route::Push;

/// Drops any stretch after which the boxes are back where they were.
pub fn cut_loops(script: &mut Script, pass: &mut Pass) -> Result<(), GaveUp> {
    let mut marks = vec![0];
    for &push in &script.pushes {
        marks.push(marks[marks.len() - 1] ^ mark(push.from) ^ mark(script.stage.landing(push)));
    }
    let first_seen: FxHashMap<Mark, usize> =
        marks.iter().copied().zip(0..marks.len()).rev().collect();
    pass.spend(30 * marks.len() as u64)?;
    let mut end = script.pushes.len();
    while end > 0 {
        let start = first_seen[&marks[end]];
        end = if start < end && script.offer(start..end, &[], pass)? {
            start
        } else {
            end - 1
        };
    }
    Ok(())
}

/// Where a box makes two trips, tries to make one instead, at the time of either.
pub fn merge_trips(script: &mut Script, pass: &mut Pass) -> Result<(), GaveUp> {
    let (mut router, mut start) = (Router::new(&script.stage), 0);
    while start < script.pushes.len() {
        let first = script.trip(start);
        let parked = script.stage.landing(script.pushes[first.end - 1]);
        let resumed = script.pushes[first.end..]
            .iter()
            .position(|push| push.from == parked);
        pass.spend(resumed.unwrap_or(script.pushes.len()) as u64)?;
        let merged = match resumed {
            Some(gap) => merge(
                script,
                &mut router,
                first.clone(),
                script.trip(first.end + gap),
                pass,
            )?,
            None => false,
        };
        if !merged {
            start = first.end;
        }
    }
    Ok(())
}

fn merge(
    script: &mut Script,
    router: &mut Router,
    first: Range<usize>,
    second: Range<usize>,
    pass: &mut Pass,
) -> Result<bool, GaveUp> {
    let between = script.pushes[first.end..second.start].to_vec();
    let (from, to) = (
        script.pushes[first.start].from,
        script.stage.landing(script.pushes[second.end - 1]),
    );
    let uses = |spot| {
        between.iter().any(|&push| {
            script.stage.landing(push) == spot
                || script.stage.behind(push) == spot
                || push.from == spot
        })
    };
    let (can_wait, can_hurry) = (!uses(from), !uses(to));
    let span = first.start..second.end;
    if can_wait {
        script.seek(first.start);
        between.iter().for_each(|&push| script.stage.make(push));
        let errand = Errand {
            player: script.player_at(second.start),
            from,
            to,
            then: script.pushes.get(second.end).copied(),
        };
        if let Some(route) = router.route(&mut script.stage, errand, pass)?
            && script.offer(span.clone(), &[&between[..], &route].concat(), pass)?
        {
            return Ok(true);
        }
    }
    if can_hurry {
        script.seek(first.start);
        let errand = Errand {
            player: script.player_at(first.start),
            from,
            to,
            then: between.first().copied(),
        };
        if let Some(route) = router.route(&mut script.stage, errand, pass)? {
            return script.offer(span, &[&route[..], &between].concat(), pass);
        }
    }
    Ok(false)
}

/// Moves trips to other times, to cut the walking between them. A `thorough` pass also moves
/// their beginnings and ends alone, and moves them further.
pub fn reorder(script: &mut Script, pass: &mut Pass, thorough: bool) -> Result<(), GaveUp> {
    let mut start = 0;
    while start < script.pushes.len() {
        let trip = script.trip(start);
        let is_bend = |&at: &usize| script.pushes[at - 1].direction != script.pushes[at].direction;
        let bends: Vec<usize> = (trip.start + 1..trip.end)
            .filter(is_bend)
            .filter(|_| thorough)
            .collect();
        let heads = bends.iter().map(|&bend| trip.start..bend);
        let mut moved = false;
        for piece in [trip.clone()]
            .into_iter()
            .chain(heads)
            .chain(bends.iter().map(|&bend| bend..trip.end))
        {
            moved = moved || relocate(script, piece, pass, thorough)?;
        }
        start = script
            .trip(start)
            .end
            .min(if moved { trip.end } else { usize::MAX });
    }
    Ok(())
}

/// Tries a run of pushes at each other time when the player is walking anyway.
fn relocate(
    script: &mut Script,
    piece: Range<usize>,
    pass: &mut Pass,
    thorough: bool,
) -> Result<bool, GaveUp> {
    let most_tries = if thorough { 12 } else { 2 };
    let moving = script.pushes[piece.clone()].to_vec();
    let (from, to) = (
        moving[0].from,
        script.stage.landing(moving[moving.len() - 1]),
    );
    let stage = &script.stage;
    let touches = |push: &Push| {
        [push.from, stage.landing(*push), stage.behind(*push)]
            .iter()
            .any(|&spot| spot == from || spot == to)
    };
    let earliest = script.pushes[..piece.start]
        .iter()
        .rposition(touches)
        .map_or(0, |at| at + 1);
    let latest = script.pushes[piece.end..]
        .iter()
        .position(touches)
        .map_or(script.pushes.len(), |at| piece.end + at);
    pass.spend(12 * (latest - earliest) as u64)?;

    // Straight-line distances pick the few times worth rehearsing.
    let apart = |a: Spot, b: Spot| {
        let (a, b) = (stage.frame.square(a), stage.frame.square(b));
        i32::from(a.row.abs_diff(b.row)) + i32::from(a.column.abs_diff(b.column))
    };
    let detour = |before: Spot, next: Option<&Push>| {
        let onward = |player| next.map_or(0, |&push| apart(player, stage.behind(push)));
        apart(before, stage.behind(moving[0])) + onward(moving[moving.len() - 1].from)
            - onward(before)
    };
    let present = detour(script.player_at(piece.start), script.pushes.get(piece.end));
    let is_break = |&at: &usize| {
        at == 0
            || script
                .pushes
                .get(at)
                .is_none_or(|push| stage.behind(*push) != script.player_at(at))
    };
    let times = (earliest..piece.start)
        .chain(piece.end + 1..=latest)
        .filter(is_break);
    let mut times: Vec<_> = times
        .map(|at| {
            (
                detour(script.player_at(at), script.pushes.get(at)),
                at.abs_diff(piece.start),
                at,
            )
        })
        .collect();
    times.retain(|time| time.0 < present + if thorough { 4 } else { 0 });
    times.sort_unstable();

    for (.., at) in times.into_iter().take(most_tries) {
        let (span, pushes) = if at < piece.start {
            (
                at..piece.end,
                [&moving, &script.pushes[at..piece.start]].concat(),
            )
        } else {
            (
                piece.start..at,
                [&script.pushes[piece.end..at], &moving].concat(),
            )
        };
        if script.offer(span, &pushes, pass)? {
            return Ok(true);
        }
    }
    Ok(false)
}

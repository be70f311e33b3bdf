//! Cheap edits that keep most pushes and change when they are made.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::push_list::{Pass, PushList};
use super::reroute::{RouteRequest, Router};
use super::scratch_board::LayoutHash;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Push, Spot};
use crate::sokoban::cost;

/// Drops any stretch after which the boxes are back where they were.
pub fn cut_loops(list: &mut PushList, pass: &mut Pass) -> Result<(), GaveUp> {
    let hashes = list.layout_hashes();
    let first_seen: FxHashMap<LayoutHash, usize> =
        hashes.iter().copied().zip(0..hashes.len()).rev().collect();
    pass.spend(cost::layout_hashes(hashes.len()))?;
    let mut end = list.pushes.len();
    while end > 0 {
        let start = first_seen[&hashes[end]];
        end = if start < end && list.offer(start..end, &[], pass)? {
            start
        } else {
            end - 1
        };
    }
    Ok(())
}

/// Where a box makes two trips, tries to make one instead, at the time of either.
pub fn merge_trips(list: &mut PushList, pass: &mut Pass) -> Result<(), GaveUp> {
    let (mut router, mut start) = (Router::new(&list.board), 0);
    while start < list.pushes.len() {
        let first = list.trip(start);
        let parked = list.board.landing(list.pushes[first.end - 1]);
        let resumed = list.pushes[first.end..]
            .iter()
            .position(|push| push.from == parked);
        pass.spend(cost::push_scan(resumed.unwrap_or(list.pushes.len())))?;
        let second = resumed.map(|gap| list.trip(first.end + gap));
        let merged = second.map(|second| merge(list, &mut router, first.clone(), second, pass));
        if merged.transpose()? != Some(true) {
            start = first.end;
        }
    }
    Ok(())
}

fn merge(
    list: &mut PushList,
    router: &mut Router,
    first: Range<usize>,
    second: Range<usize>,
    pass: &mut Pass,
) -> Result<bool, GaveUp> {
    let between = list.pushes[first.end..second.start].to_vec();
    let from = list.pushes[first.start].from;
    let to = list.board.landing(list.pushes[second.end - 1]);
    let uses = |spot| between.iter().any(|&push| list.board.touches(push, spot));
    let (can_wait, can_hurry) = (!uses(from), !uses(to));
    let span = first.start..second.end;
    if can_wait {
        list.seek(first.start);
        between.iter().for_each(|&push| list.board.make(push));
        let request = RouteRequest {
            player: list.player_at(second.start),
            from,
            to,
            then: list.pushes.get(second.end).copied(),
        };
        if let Some(route) = router.route(&mut list.board, request, pass)?
            && list.offer(span.clone(), &[&between[..], &route].concat(), pass)?
        {
            return Ok(true);
        }
    }
    if can_hurry {
        list.seek(first.start);
        let request = RouteRequest {
            player: list.player_at(first.start),
            from,
            to,
            then: between.first().copied(),
        };
        if let Some(route) = router.route(&mut list.board, request, pass)? {
            return list.offer(span, &[&route[..], &between].concat(), pass);
        }
    }
    Ok(false)
}

/// Moves trips to other times, to cut the walking between them. A `thorough` pass also moves
/// their beginnings and ends alone, and moves them further.
pub fn reorder(list: &mut PushList, pass: &mut Pass, thorough: bool) -> Result<(), GaveUp> {
    let mut start = 0;
    while start < list.pushes.len() {
        let trip = list.trip(start);
        let is_bend = |&at: &usize| list.pushes[at - 1].direction != list.pushes[at].direction;
        let bends = (trip.start + 1..trip.end).filter(|at| thorough && is_bend(at));
        let bends = Vec::from_iter(bends);
        let heads = bends.iter().map(|&bend| trip.start..bend);
        let tails = bends.iter().map(|&bend| bend..trip.end);
        let mut moved = false;
        for piece in [trip.clone()].into_iter().chain(heads).chain(tails) {
            moved = moved || relocate(list, piece, pass, thorough)?;
        }
        let end = list.trip(start).end;
        start = if moved { end.min(trip.end) } else { end };
    }
    Ok(())
}

/// Tries a run of pushes at each other time when the player is walking anyway.
fn relocate(
    list: &mut PushList,
    piece: Range<usize>,
    pass: &mut Pass,
    thorough: bool,
) -> Result<bool, GaveUp> {
    let most_tries = if thorough { 12 } else { 2 };
    let moving = list.pushes[piece.clone()].to_vec();
    let board = &list.board;
    let (from, to) = (moving[0].from, board.landing(moving[moving.len() - 1]));
    let touches = |&push: &Push| board.touches(push, from) || board.touches(push, to);
    let earlier = list.pushes[..piece.start].iter().rposition(touches);
    let later = list.pushes[piece.end..].iter().position(touches);
    let earliest = earlier.map_or(0, |at| at + 1);
    let latest = later.map_or(list.pushes.len(), |at| piece.end + at);
    pass.spend(cost::relocation_scan(latest - earliest))?;

    // Straight-line distances pick the few times worth trying.
    let apart = |a: Spot, b: Spot| {
        let (a, b) = (board.numbering.square(a), board.numbering.square(b));
        i32::from(a.manhattan_distance(b))
    };
    let detour = |before: Spot, next: Option<&Push>| {
        let onward = |player| next.map_or(0, |&push| apart(player, board.behind(push)));
        apart(before, board.behind(moving[0])) + onward(moving[moving.len() - 1].from)
            - onward(before)
    };
    let present = detour(list.player_at(piece.start), list.pushes.get(piece.end));
    let walks = |at, &push| board.behind(push) != list.player_at(at);
    let is_break = |&at: &usize| at == 0 || list.pushes.get(at).is_none_or(|it| walks(at, it));
    let times = (earliest..piece.start).chain(piece.end + 1..=latest);
    let mut times = Vec::from_iter(times.filter(is_break).map(|at| {
        let detour = detour(list.player_at(at), list.pushes.get(at));
        (detour, at.abs_diff(piece.start), at)
    }));
    times.retain(|time| time.0 < present + if thorough { 4 } else { 0 });
    times.sort_unstable();

    for (.., at) in times.into_iter().take(most_tries) {
        let span = at.min(piece.start)..at.max(piece.end);
        let mut pushes = list.pushes[span.clone()].to_vec();
        match at < piece.start {
            true => pushes.rotate_right(moving.len()),
            false => pushes.rotate_left(moving.len()),
        }
        if list.offer(span, &pushes, pass)? {
            return Ok(true);
        }
    }
    Ok(false)
}

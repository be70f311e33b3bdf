//! Takes the better parts of one solution into another.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::metric::Metric;
use super::push_list::{Pass, PushList};
use crate::search::GaveUp;
use crate::sokoban::cost::{self, Work};
use crate::sokoban::meter::Meter;

/// Wherever the two leave a layout that they share and meet again at another, keeps the cheaper
/// way. `other` may be a solution of only a stretch of the level.
pub fn splice(
    list: &mut PushList,
    other: &PushList,
    metric: Metric,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    let pass = &mut Pass::new(metric, Work::MAX, meter);
    let own: FxHashMap<_, _> = list.layout_hashes().into_iter().zip(0..).collect();
    pass.spend(cost::layout_hashes(own.len() + other.pushes.len()))?;
    // Each is an index into the list and one into the other, and both rise.
    let mut meetings: Vec<(usize, usize)> = Vec::new();
    for (there, hash) in other.layout_hashes().iter().enumerate() {
        if let Some(&here) = own.get(hash)
            && meetings.last().is_none_or(|last| last.0 < here)
        {
            meetings.push((here, there));
        }
    }
    let differences = meetings.windows(2).map(|pair| {
        let [(start, from), (end, to)] = [pair[0], pair[1]];
        (start..end, from..to)
    });
    let differs = |(own, theirs): &(Range<usize>, Range<usize>)| {
        list.pushes[own.clone()] != other.pushes[theirs.clone()]
    };
    let differences = Vec::from_iter(differences.filter(differs));
    // A difference changes the next walk too, so those that adjoin may pay only together. Going
    // backwards keeps the earlier indices right.
    for group in differences.chunk_by(|a, b| a.0.end == b.0.start).rev() {
        let (first, last) = (&group[0], &group[group.len() - 1]);
        let all = &other.pushes[first.1.start..last.1.end];
        if !list.offer(first.0.start..last.0.end, all, pass)? && group.len() > 1 {
            for (own, theirs) in group.iter().rev().cloned() {
                list.offer(own, &other.pushes[theirs], pass)?;
            }
        }
    }
    Ok(())
}

//! Which of a game's packs to offer next.

use crate::collection::Collection;
use crate::play::achievement::{Campaign, main_campaign, tutorial};
use crate::store::Progress;

/// The place among `packs` of the unfinished one that was played last. Failing that it is the
/// tutorial, then the main campaign, and then none.
pub fn next_pack(packs: &[(Campaign, Collection)], progress: &Progress) -> Option<usize> {
    let is_begun = |it: &Campaign| it.solved_in(it.all_levels()) > 0;
    let is_tutorial = |(it, pack): &(Campaign, Collection)| tutorial(it.game).is_origin_of(pack);
    // Whoever has gone on to another pack has no more need of lessons.
    let is_past_lessons = packs.iter().any(|it| is_begun(&it.0) && !is_tutorial(it));
    let is_wanted = |it @ (campaign, pack): &(Campaign, Collection)| match is_tutorial(it) {
        _ if campaign.is_cleared(campaign.all_levels()) => false,
        true => !is_past_lessons,
        false => is_begun(campaign) || main_campaign(campaign.game).is_origin_of(pack),
    };
    let age = |(campaign, pack): &(Campaign, Collection)| {
        let age = progress.place_age(pack).unwrap_or(usize::MAX - 1);
        if is_begun(campaign) { age } else { usize::MAX }
    };
    let wanted = (0..packs.len()).filter(|&at| is_wanted(&packs[at]));
    wanted.min_by_key(|&at| age(&packs[at]))
}

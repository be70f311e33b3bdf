//! A review, its moments, and how a second try at one turned out.

use super::hint::hint;
use super::numbering::numbered;
use super::purpose::route;
use super::reason::reason;
use crate::grid::Orientation;
use crate::play::{Ending, Game, Hint, Judgement, Misplay, Review, ReviewMoment, Shortest, Waste};
use crate::search::GaveUp;
use crate::text::count;

/// How the game stands, and how many mistakes it has.
pub fn review<G: Game>(review: &Review<G>) -> String {
    let made = count(review.pushes, G::PUSH_NOUNS);
    let shortest = review.shortest.filter(|_| G::SOLUTIONS_VARY);
    let in_all = shortest.map_or(String::new(), |Shortest { pushes, proved }| {
        let found = if proved { "" } else { " found" };
        let pushes = count(pushes, G::PUSH_NOUNS);
        format!(" The shortest win{found} takes {pushes} in all.")
    });
    let verdict = match &review.ending {
        Ending::Won => format!("This win took {made}{}.", beside(review.pushes, shortest)),
        Ending::Winnable => format!("This game of {made} can still be won.{in_all}"),
        Ending::Lost => format!("This game of {made} is lost.{in_all}"),
        Ending::Unsolvable(why) => format!("This level cannot be solved at all: {}.", reason(why)),
        Ending::Undecided(why) => {
            format!(
                "There is no verdict on this game of {made}, as {}.",
                gave_up(*why)
            )
        }
    };
    match (review.moments.len(), &review.ending) {
        (0, Ending::Won | Ending::Winnable) => format!("{verdict} No mistake was found."),
        (0, _) => verdict,
        (moments, _) => {
            let mistakes = count(moments, ["mistake", "mistakes"]);
            format!("{verdict} The review found {mistakes}.")
        }
    }
}

/// How a win compares with the shortest, to end a sentence.
fn beside(made: usize, shortest: Option<Shortest>) -> String {
    match shortest.map(|it| (it.pushes, it.proved)) {
        None => String::new(),
        Some((pushes, true)) if pushes == made => ", the fewest possible".into(),
        Some((pushes, false)) if pushes == made => ", and no shorter way was found".into(),
        Some((pushes, true)) => format!(", and the shortest takes {pushes}"),
        Some((pushes, false)) => format!(", and the shortest found takes {pushes}"),
    }
}

fn gave_up(why: GaveUp) -> &'static str {
    match why {
        GaveUp::OutOfTime => "the search ran out of time",
        GaveUp::OutOfMemory => "the search ran out of memory",
        GaveUp::Cancelled => "the search was stopped",
    }
}

pub fn mistake<G: Game>(moment: &ReviewMoment<G>) -> String {
    match &moment.mistake {
        Misplay::Lost(loss) => hint::<G>(&Hint::Dead(loss.as_ref().clone())),
        &Misplay::Wasted(waste) => {
            let culprit = match moment.played.directions.len() {
                1 => numbered::<G>(moment.push),
                2 => format!("Pushes {} and {}", moment.push, moment.push + 1),
                length => format!("Pushes {} to {}", moment.push, moment.push + length - 1),
            };
            format!("{culprit} wasted {}.", wasted::<G>(waste))
        }
    }
}

fn wasted<G: Game>(Waste { pushes, proved }: Waste) -> String {
    let pushes = count(pushes, G::PUSH_NOUNS);
    match proved {
        true => pushes,
        false => format!("{pushes}, going by the shortest wins found"),
    }
}

pub fn better<G: Game>(moment: &ReviewMoment<G>) -> Option<String> {
    better_in(moment, Orientation::default())
}

/// The same, for a board that is seen turned.
pub fn better_in<G: Game>(moment: &ReviewMoment<G>, orientation: Orientation) -> Option<String> {
    let better = &moment.better.as_ref()?.trip;
    let piece = match (
        better.piece == moment.played.piece,
        better.struck.is_empty(),
    ) {
        (true, true) => "push the same box",
        (true, false) => "fling the same ball",
        (false, true) => "push the highlighted box",
        (false, false) => "fling the highlighted ball",
    };
    Some(format!(
        "It is better to {piece} {}.",
        route(better, orientation)
    ))
}

/// What the player's second try came to.
pub fn judgement<G: Game>(judgement: &Judgement<G::Move>) -> String {
    match judgement {
        Judgement::AsGood if G::SOLUTIONS_VARY => {
            "Yes, that is as good as the best move found.".into()
        }
        Judgement::AsGood | Judgement::Safe => "Yes, that keeps the win.".into(),
        &Judgement::Wasted(waste) => {
            format!("That keeps the win, but it wastes {}.", wasted::<G>(waste))
        }
        Judgement::Lost(loss) => hint::<G>(&Hint::Dead(loss.as_ref().clone())),
        &Judgement::Undecided(why) => format!("There is no verdict on that, as {}.", gave_up(why)),
    }
}

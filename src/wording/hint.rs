//! A hint's verdict, and how a loss is told.

use super::needed::{needed, outcome, upset};
use super::numbering::numbered;
use super::purpose::purpose;
use super::reason::reason;
use crate::explanation::{Cause, Explanation};
use crate::play::{Game, Hint, Loss};
use crate::search::GaveUp;
use crate::text::count;

/// The verdict, with the purpose of the next move or the reason for a loss.
pub fn hint<G: Game>(hint: &Hint<G>) -> String {
    let push = G::PUSH_NOUNS[0];
    let verdict = match hint {
        Hint::Won => return "This level is already won.".into(),
        Hint::Solvable(advice) => {
            let length = match (advice.pushes, advice.optimal && G::SOLUTIONS_VARY) {
                (1, _) => format!("with one {push}"),
                (pushes, true) => format!("in {} and no fewer", count(pushes, G::PUSH_NOUNS)),
                (pushes, false) => format!("in {}", count(pushes, G::PUSH_NOUNS)),
            };
            let piece = if advice.trip.struck.is_empty() {
                "Move that box"
            } else {
                "Fling that ball"
            };
            return format!(
                "This can still be won, {length}. {piece} {}.",
                purpose(advice)
            );
        }
        Hint::Dead(lost) if lost.is_exact() => return loss::<G>(lost),
        Hint::Dead(lost) => format!(
            "It was lost by {push} {} or sooner: {}.",
            lost.lost.pushes,
            reason(&lost.explanation)
        ),
        Hint::Unknown(doubt) => match doubt.why {
            GaveUp::OutOfTime => "The search ran out of time, with no verdict yet.",
            GaveUp::OutOfMemory => "The search ran out of memory, with no verdict.",
            GaveUp::Cancelled => "The search was stopped, with no verdict yet.",
        }
        .into(),
    };
    match hint.rewind().map(|keep| keep.pushes) {
        None => verdict,
        Some(0) => format!("{verdict} It can be won from the start."),
        Some(pushes) => format!("{verdict} It could be won after {push} {pushes}."),
    }
}

fn loss<G: Game>(loss: &Loss<G::Move>) -> String {
    let verdict = match loss.lost.pushes {
        0 => "This level cannot be solved at all".into(),
        number => format!("{} lost it", numbered::<G>(number)),
    };
    explained(loss, &verdict)
}

fn explained<Move>(loss: &Loss<Move>, verdict: &str) -> String {
    let stuck = match loss.stuck_squares().len() {
        0 => "",
        1 => " One try ends with a box stuck on the shaded square.",
        _ => " One try ends with boxes stuck on the shaded squares.",
    };
    let upset = loss.upset.map(|it| upset(it, loss.starred().is_some()));
    let upset = upset.unwrap_or_default();
    if let Some(given_up) = &loss.given_up.told {
        let board = match loss.is_shown_before() {
            true => " This is the board just before it.",
            false => "",
        };
        let outcome = outcome(given_up, loss.attempt.fewest_left);
        return format!(
            "{verdict}.{board} {}{outcome}{stuck}{upset}",
            needed(given_up)
        );
    }
    let reason = reason(&loss.explanation);
    match (loss.attempt.fewest_left, loss.explanation.cause) {
        (None, _) | (_, Cause::NoFling) => format!("{verdict}: {reason}.{upset}"),
        (Some(balls), Cause::Search) => format!("{verdict}: the best play leaves {balls} balls."),
        (Some(balls), _) => format!("{verdict}: {reason}. The best play leaves {balls} balls."),
    }
}

/// The words for a loss that also say which board it is drawn on, for a player who has made this
/// many moves. That goes without saying only if it is their own, with marks about nothing else.
pub fn loss_and_its_board<G: Game>(hint: &Hint<G>, moves: usize) -> Option<String> {
    let Hint::Dead(loss) = hint else { return None };
    let (push, number) = (G::PUSH_NOUNS[0], loss.lost.pushes);
    if loss.is_shown_before() {
        return None;
    }
    let looking_back = format!("Looking back at the board just after {push} {number}");
    Some(if loss.lost.moves == moves {
        loss.given_up.told.as_ref()?;
        explained(
            loss,
            &format!(
                "{} lost it, and this is your board now",
                numbered::<G>(number)
            ),
        )
    } else if number == 0 {
        format!(
            "Looking back at the board as it started. {}",
            self::hint(hint)
        )
    } else if loss.is_exact() {
        explained(loss, &format!("{looking_back}, which lost it"))
    } else {
        format!("{looking_back}. {}", self::hint(hint))
    })
}

/// How an attempt ends, given the plain trouble that it ends in, if any.
pub fn attempt_end(fewest_left: Option<usize>, stuck: Option<&Explanation>) -> String {
    match (fewest_left, stuck) {
        (Some(balls), _) => format!("That was the best play, and it leaves {balls} balls."),
        (_, Some(stuck)) => format!("That try ends here: {}.", reason(stuck)),
        (_, None) => "That try ends here, short of a win, and so does every other.".into(),
    }
}

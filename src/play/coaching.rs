//! What the coach has told one player on one level, and so what the next request gives.

use super::given_clue::{ClueStatus, GivenClue};
use super::{Advice, Coach, Game, Hint, HintSearch, History, Trip};
use crate::clue::Clue;
use crate::grid::Square;
use crate::search::Budget;

/// How much of a solvable position's answer is on show. Each further request gives the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    Clue,
    /// The piece to move, and what for.
    Piece,
    Path,
}

pub struct Coaching<G: Game> {
    coach: Coach<G>,
    /// It is about the position at the time of asking, and is dropped when that changes.
    hint: Option<Hint<G>>,
    /// The requests since the first, including any made before the hint came.
    further_requests: usize,
    /// The latest last. Each keeps to the line of play that it was given on.
    clues: Vec<GivenClue<G>>,
    ruled_out: Vec<LosingPush>,
}

struct LosingPush {
    /// Where the pieces stood before it.
    pieces: Vec<Square>,
    trip: Trip,
    /// The hint that named it did not count as help, so an unaided attempt may see it too.
    is_free: bool,
}

impl<G: Game> Coaching<G> {
    pub fn new(coach: Coach<G>) -> Self {
        Self {
            coach,
            hint: None,
            further_requests: 0,
            clues: Vec::new(),
            ruled_out: Vec::new(),
        }
    }

    pub fn coach(&self) -> &Coach<G> {
        &self.coach
    }

    pub fn hint(&self) -> Option<&Hint<G>> {
        self.hint.as_ref()
    }

    /// The advice on show, and how much of it.
    pub fn advice(&self) -> Option<(&Advice<G::Move>, Detail)> {
        let Some(Hint::Solvable(advice)) = &self.hint else {
            return None;
        };
        let detail = match self.further_requests + usize::from(advice.clue.is_none()) {
            0 => Detail::Clue,
            1 => Detail::Piece,
            _ => Detail::Path,
        };
        Some((advice, detail))
    }

    /// The hint, if it takes no search, or else the search for it. A player who is working on a clue
    /// gets no other, and nor does one who wants the moves played.
    pub fn request(
        &self,
        history: &History<G>,
        wants_clue: bool,
    ) -> Result<Hint<G>, impl FnMut(&Budget) -> Hint<G> + Send + use<G>> {
        let has_clue = matches!(self.clue(history), Some((_, ClueStatus::Open)));
        let wants_clue = wants_clue && !has_clue && !history.is_won();
        if !wants_clue && let Some(hint) = self.coach.recall(history) {
            return Ok(hint);
        }
        let mut search = HintSearch::new(&self.coach, &history.moves());
        Err(move |budget: &Budget| match wants_clue {
            true => search.run_for_clue(budget),
            false => search.run(budget),
        })
    }

    pub fn request_more(&mut self) {
        self.further_requests += 1;
    }

    pub fn show(&mut self, hint: Hint<G>, history: &History<G>) {
        // The plan may have changed since it gave a waypoint, and hints must not lead two ways.
        if let Hint::Solvable(advice) = &hint {
            self.clues
                .retain(|given| !given.is_bypassed_by(history, &advice.solution));
        }
        self.hint = Some(hint);
    }

    /// Keeps what should outlast the hint on show: its clue, or its losing push, to be crossed out
    /// after the rewind. Call it once the history knows whether the hint was help.
    pub fn remember(&mut self, history: &History<G>) {
        match &self.hint {
            Some(Hint::Solvable(Advice {
                clue: Some(clue), ..
            })) if self.clue(history) != Some((clue, ClueStatus::Open)) => {
                self.clues.push(GivenClue::new(clue.clone(), history));
            }
            Some(Hint::Dead(loss)) if loss.is_exact() => {
                let (Some(keep), Some(trip)) = (loss.keep, &loss.losing_push) else {
                    return;
                };
                let before = History::after(history.level(), &history.moves()[..keep.moves]);
                self.ruled_out.push(LosingPush {
                    pieces: G::pieces(before.position()).collect(),
                    trip: trip.clone(),
                    is_free: !history.is_assisted(),
                });
            }
            _ => {}
        }
    }

    /// Takes the hint away while a better one is looked for. The requests so far still count.
    pub fn withdraw(&mut self) {
        self.hint = None;
    }

    pub fn dismiss(&mut self) {
        (self.hint, self.further_requests) = (None, 0);
    }

    /// The clue that the player is working on, or has just met.
    pub fn clue(&self, history: &History<G>) -> Option<(&Clue, ClueStatus)> {
        let mut latest_first = self.clues.iter().rev();
        let (given, status) = latest_first.find_map(|it| Some((it, it.status(history)?)))?;
        (status != ClueStatus::Past).then_some((&given.clue, status))
    }

    /// The pushes from this position that a hint has shown to lose. A clean attempt is shown no help
    /// that another was given.
    pub fn ruled_out(&self, history: &History<G>) -> impl Iterator<Item = &Trip> {
        let applies = |push: &&LosingPush| {
            (push.is_free || history.is_assisted())
                && G::pieces(history.position()).eq(push.pieces.iter().copied())
        };
        self.ruled_out.iter().filter(applies).map(|push| &push.trip)
    }
}

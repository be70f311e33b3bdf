//! Trying a mistake again. The player's move is held against the better one by what it leads to,
//! so any move that is as good is accepted. Nothing here touches a record.

use super::moment::{Misplay, ReviewMoment, Shortest, Waste};
use crate::play::played_line::PlayedLine;
use crate::play::{Coach, Game, Hint, HintSearch, Loss};
use crate::search::{Aim, Budget, GaveUp, Outcome};

/// The player is waiting, so each search for a shorter win gets one part in this many of the time left.
const COMPARING_PARTS: u32 = 8;

/// It owns all that it needs, so it can judge on any thread.
#[derive(Clone)]
pub struct Retry<G: Game> {
    coach: Coach<G>,
    /// The pushes of the whole game, if the better move had been played and followed up.
    target: Shortest,
    was_lost: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement<Move> {
    /// It leads to a win that is no longer than the better move's.
    AsGood,
    /// It keeps a win that the mistake lost, and is not proved to waste anything.
    Safe,
    Wasted(Waste),
    Lost(Box<Loss<Move>>),
    Undecided(GaveUp),
}

impl<Move> Judgement<Move> {
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::AsGood | Self::Safe)
    }
}

impl<G: Game> Retry<G> {
    /// `None` if no better move is known. The coach must be the one that made the review.
    pub fn new(coach: &Coach<G>, moment: &ReviewMoment<G>) -> Option<Self> {
        let win = moment.better.as_ref()?.win;
        Some(Self {
            coach: coach.clone(),
            target: Shortest {
                pushes: moment.push - 1 + win.pushes,
                proved: win.proved,
            },
            was_lost: matches!(moment.mistake, Misplay::Lost(_)),
        })
    }

    /// The moves are legal ones from the start: those before the moment, and then the player's try.
    pub fn judge(&self, moves: &[G::Move], budget: &Budget) -> Judgement<G::Move> {
        match HintSearch::new(&self.coach, moves).run(budget) {
            Hint::Dead(loss) => return Judgement::Lost(Box::new(loss)),
            Hint::Unknown(doubt) => return Judgement::Undecided(doubt.why),
            Hint::Won | Hint::Solvable(_) => {}
        }
        let line = PlayedLine::new(self.coach.level(), moves);
        let is_settled = |it: Shortest| it.proved || it.pushes <= self.target.pushes;
        if !is_settled(self.shortest(&line)) {
            self.look_for_shorter(line.end(), budget);
        }
        let reached = self.shortest(&line);
        let waste = Waste {
            pushes: reached.pushes.saturating_sub(self.target.pushes),
            proved: reached.proved && self.target.proved,
        };
        match waste {
            Waste { pushes: 0, .. } => Judgement::AsGood,
            _ if self.was_lost && !reached.proved => Judgement::Safe,
            _ => Judgement::Wasted(waste),
        }
    }

    /// The pushes of the whole game, if the best known play follows the line.
    fn shortest(&self, line: &PlayedLine<G>) -> Shortest {
        let (left, proved) = match self.coach.recall_at(line.end()) {
            Some(Hint::Solvable(advice)) => (advice.pushes, advice.optimal),
            _ => (0, true),
        };
        let pushes = line.pushes() + left;
        Shortest { pushes, proved }
    }

    fn look_for_shorter(&self, position: &G::Position, budget: &Budget) {
        let (level, inspector) = (self.coach.level(), self.coach.inspector());
        let mut search = level.probe(inspector, position, Aim::FewestPushes, &[]);
        if let Outcome::Solved(solution) = search.run(&budget.part_of_time_left(COMPARING_PARTS)) {
            self.coach.adopt(position, &solution);
        }
        self.coach
            .polish(position, &budget.part_of_time_left(COMPARING_PARTS));
    }
}

//! The one owner of a level in play. It takes commands, and returns what happened and what to save.
//! Nothing else changes its history, or decides that a win counts.

use std::any::Any;
use std::time::{Duration, Instant};

use super::command::{Change, ChangeCause, PlayCommand, Response, Situation, ToSave};
use super::earnings::Earnings;
use super::mode::PlayMode;
use super::reverse::ReverseMode;
use super::side::Side;
use crate::collection::{GameKind, Notation};
use crate::play::achievement::{
    Assistance, BoardClock, Completion, Day, Record, SavedClock, Stars, Win,
};
use crate::play::mode::{DailyLog, DailyResult, EndlessLog};
use crate::play::{Game, History, Meeting};
use crate::puzzle::Puzzle;
use crate::sokoban::reverse::Reverse;
use crate::sokoban::{Level, pull_search};

pub struct LevelInPlay<G: Game> {
    mode: PlayMode,
    par: Option<usize>,
    forward: Side<G>,
    reverse: Option<ReverseMode>,
    clock: Option<BoardClock>,
    /// A daily puzzle that is opened before midnight may be finished after it.
    opened_on: Day,
    was_solved: bool,
    /// Those of the win that is on the board.
    earnings: Option<Earnings>,
    revision: usize,
}

/// Reverse mode is Sokoban's alone, and this is where generic code finds out.
fn as_sokoban<G: Game>(side: &mut Side<G>) -> Option<&mut Side<Level>> {
    (side as &mut dyn Any).downcast_mut()
}

impl<G: Game + Notation> LevelInPlay<G> {
    /// With no par, clock or reverse mode.
    pub fn new(history: History<G>, mode: PlayMode, situation: &Situation) -> Self {
        // A level may be won as it opens. That is no record.
        let earnings = history.is_won().then(|| Earnings {
            stars: Stars::Unaided,
            ..Earnings::default()
        });
        Self {
            mode,
            par: None,
            forward: Side::new(history),
            reverse: None,
            clock: None,
            opened_on: situation.today,
            was_solved: situation.standing.is_solved(),
            earnings,
            revision: 0,
        }
    }

    pub fn with_par(self, par: Option<usize>) -> Self {
        Self { par, ..self }
    }

    /// Adds a clock if the game is Fling, where every solution is equally long and so only the time
    /// can be bettered. It is stopped until [`Self::resume`].
    pub fn with_clock(self, saved: Option<SavedClock>) -> Self {
        let clock = BoardClock::new(saved, self.history().played().len());
        let clock = (G::GAME == GameKind::Fling).then_some(clock);
        Self { clock, ..self }
    }

    /// Adds reverse mode if the game has one, with the lines that `load` gives for it.
    pub fn with_reverse(
        mut self,
        load: impl FnOnce(&Reverse) -> History<Reverse>,
        situation: &Situation,
    ) -> Self {
        if let Some(forward) = as_sokoban(&mut self.forward) {
            self.reverse = Some(ReverseMode::new(load(&Reverse::new(
                forward.history.level(),
            ))));
        }
        self.find_meeting(&situation.standing.record);
        self
    }

    pub fn mode(&self) -> PlayMode {
        self.mode
    }

    pub fn forward(&self) -> &Side<G> {
        &self.forward
    }

    /// The forward history.
    pub fn history(&self) -> &History<G> {
        &self.forward.history
    }

    pub fn reverse(&self) -> Option<&Side<Reverse>> {
        self.reverse.as_ref().map(|reverse| &reverse.side)
    }

    /// The reverse side, while it is the one that is being played.
    pub fn played_reverse(&self) -> Option<&Side<Reverse>> {
        let reverse = self.reverse.as_ref().filter(|it| it.is_played())?;
        Some(&reverse.side)
    }

    pub fn is_reversed(&self) -> bool {
        self.played_reverse().is_some()
    }

    /// A number that changes whenever the forward position does, or the side that is played.
    pub fn revision(&self) -> usize {
        self.revision
    }

    /// How the position meets a line of the other side.
    pub fn meeting(&self) -> Option<&Meeting> {
        self.reverse.as_ref()?.meeting.as_ref()
    }

    /// What the win on the board has earned.
    pub fn earnings(&self) -> Option<&Earnings> {
        self.earnings.as_ref().filter(|_| !self.is_reversed())
    }

    /// Whether the attempt on the side that is being played has had help, even if that was free.
    pub fn has_had_help(&self) -> bool {
        match self.played_reverse() {
            Some(side) => side.history.is_assisted(),
            None => self.history().is_assisted(),
        }
    }

    /// Whether a win of this attempt would be an assisted one.
    pub fn is_assisted(&self) -> bool {
        self.has_had_help() && !self.mode.has_free_hints()
    }

    /// Whether a solution has just been pasted that would set a record if it were the player's own.
    pub fn awaits_claim(&self, record: &Record) -> bool {
        let would_gain = || record.would_gain(&Win::new::<G>(self.history().played()), false);
        let is_on_show = self.forward.is_unclaimed_paste() && !self.is_reversed();
        self.mode.keeps_records() && is_on_show && would_gain()
    }

    /// Gives a solution to the coach of the side that is being played.
    pub fn learn(&self, solution: Vec<G::Move>) {
        self.forward.coach().learn(&solution);
        if let Some(side) = self.played_reverse()
            && let Some(solution) = (&solution as &dyn Any).downcast_ref::<Vec<_>>()
            && let reverse = side.history.level()
            && let Some(pulls) = pull_search::retrace(reverse, &reverse.start(), solution)
        {
            side.coach().learn(&pulls);
        }
    }

    pub fn time(&self, now: Instant) -> Option<Duration> {
        self.clock?.time(now)
    }

    /// When the clock will next show another second, if it is running.
    pub fn next_tick(&self, now: Instant) -> Option<Instant> {
        self.clock?.next_tick(now)
    }

    /// The player is at the board.
    pub fn resume(&mut self, now: Instant) {
        if let Some(clock) = &mut self.clock {
            clock.resume(now);
        }
    }

    /// The player has left the board.
    pub fn pause(&mut self, now: Instant) -> Vec<ToSave> {
        let stop = |clock: &mut BoardClock| {
            clock.pause(now);
            ToSave::Clock(clock.saved(now))
        };
        Vec::from_iter(self.clock.as_mut().map(stop))
    }

    /// Carries out a command on the forward side.
    pub fn run(&mut self, command: PlayCommand<G>, situation: &Situation) -> Response {
        let change = self
            .forward
            .run(command, self.mode, &situation.standing.record);
        self.respond(change, situation)
    }

    /// Carries out a command on the reverse side.
    pub fn run_reverse(
        &mut self,
        command: PlayCommand<Reverse>,
        situation: &Situation,
    ) -> Response {
        let mut change = Change::Nothing;
        let mode = self.mode;
        let mut to_save = self
            .with_both_sides(situation, |reverse, forward| {
                change = reverse.side.run(command, mode, &Record::default());
                reverse.share_help(forward)
            })
            .to_save;
        to_save.extend(change.is_of_history().then_some(ToSave::ReverseLines));
        Response { change, to_save }
    }

    /// Goes into reverse mode, or comes out of it.
    pub fn turn(&mut self, situation: &Situation) -> Response {
        self.revision += 1;
        let mut response = self.with_both_sides(situation, |reverse, forward| {
            reverse.turn(&forward.history);
            Change::Nothing
        });
        response.to_save.push(ToSave::ReverseLines);
        response
    }

    /// Joins the lines that meet into a win on the forward side.
    pub fn join(&mut self, situation: &Situation) -> Response {
        self.with_both_sides(situation, ReverseMode::join)
    }

    /// `work` returns what it has done to the forward side.
    fn with_both_sides(
        &mut self,
        situation: &Situation,
        work: impl FnOnce(&mut ReverseMode, &mut Side<Level>) -> Change,
    ) -> Response {
        let change = match (&mut self.reverse, as_sokoban(&mut self.forward)) {
            (Some(reverse), Some(forward)) => work(reverse, forward),
            _ => Change::Nothing,
        };
        self.respond(change, situation)
    }

    fn find_meeting(&mut self, record: &Record) {
        if let (Some(reverse), Some(forward)) = (&mut self.reverse, as_sokoban(&mut self.forward)) {
            reverse.find_meeting(&forward.history, record);
        }
    }

    /// Follows a change to the forward side with the clock, the score and the search for a meeting.
    fn respond(&mut self, change: Change, situation: &Situation) -> Response {
        let (now, is_won) = (situation.now, self.history().is_won());
        let mut to_save = Vec::new();
        if change.is_of_position() {
            self.revision += 1;
            if let Some(clock) = &mut self.clock {
                clock.follow(
                    self.forward.cause == ChangeCause::Travel,
                    self.forward.history.played().len(),
                    is_won,
                    now,
                );
                to_save.push(ToSave::Clock(clock.saved(now)));
            }
            self.earnings = is_won.then(|| self.score(situation, &mut to_save));
        }
        if change == Change::Hinted && self.mode.keeps_records() {
            let plan = self.forward.coach().take_slow_plan();
            let plan = plan.and_then(|moves| self.history().level().winning_part(&moves));
            to_save.extend(plan.map(|played| ToSave::Plan(G::write_moves(&played))));
        }
        let keeps_lines = self.mode.keeps_records() || self.mode == PlayMode::Trial && is_won;
        to_save.extend((keeps_lines && change.is_of_history()).then_some(ToSave::Lines));
        self.find_meeting(&situation.standing.record);
        Response { change, to_save }
    }

    fn completion(&self, situation: &Situation) -> Completion {
        let (history, cause) = (self.history(), self.forward.cause);
        let is_pasted = cause == ChangeCause::PastedSolution;
        let assistance = match cause {
            ChangeCause::Solution => Assistance::Watched,
            // Redo can reach no win but an earlier one. If that has not counted, it is not the player's.
            ChangeCause::Travel if !situation.standing.is_solved() => Assistance::Watched,
            _ if self.is_assisted() || is_pasted && history.is_assisted() => Assistance::Assisted,
            _ => Assistance::Unaided,
        };
        Completion {
            game: G::GAME,
            win: Win::new::<G>(history.played()),
            assistance,
            // A hint in a lost position leads to an undo, so that is free where hints are.
            retraced: is_pasted || history.has_retraced() && !self.mode.has_free_hints(),
            time: self.time(situation.now).filter(|_| !is_pasted),
            day: situation.today,
        }
    }

    /// Scores the win on the board, and adds it to whatever its mode keeps.
    fn score(&self, situation: &Situation, to_save: &mut Vec<ToSave>) -> Earnings {
        let (completion, before) = (self.completion(situation), &situation.standing);
        let stars = completion.stars(self.par);
        let time = completion.time.filter(|_| stars >= Stars::Unaided);
        let mut earnings = Earnings {
            stars,
            is_solved: stars.is_solved() || before.is_solved(),
            is_new: stars.is_solved() && !self.was_solved,
            time,
            is_best: match self.clock {
                Some(_) => completion.is_quicker_than(before),
                None => completion.is_shorter_than(before),
            },
            adds_to_streak: false,
        };
        let pushes = completion.win.pushes;
        to_save.extend(self.mode.keeps_records().then_some(ToSave::Win(completion)));
        match self.mode {
            PlayMode::Endless(recipe) => {
                to_save.push(ToSave::Endless(EndlessLog::of(recipe, stars)))
            }
            PlayMode::Daily(day) if stars.is_solved() => {
                earnings.adds_to_streak = (self.opened_on..=situation.today).contains(&day);
                let best_time = time.into_iter().chain(before.best_time()).min();
                let par = self
                    .par
                    .filter(|_| G::SOLUTIONS_VARY && stars >= Stars::Unaided);
                let result = DailyResult {
                    stars,
                    on_the_day: earnings.adds_to_streak,
                    millis: best_time.map(|time| time.as_millis() as u64),
                    over_par: par.map(|par| pushes.saturating_sub(par)),
                };
                to_save.push(ToSave::Daily(DailyLog::of(day, result)));
            }
            _ => {}
        }
        earnings
    }
}

//! One direction of play on a level: its history, and what counts as help in it.

use std::cell::OnceCell;

use super::command::{Change, ChangeCause, PlayCommand};
use super::mode::PlayMode;
use crate::collection::Notation;
use crate::explanation::Explanation;
use crate::play::achievement::Record;
use crate::play::{Coach, Game, Hint, History, PlayLine, Timeline};

pub struct Side<G: Game> {
    pub(super) history: History<G>,
    /// What made the latest change of position.
    pub(super) cause: ChangeCause,
    /// It takes a while to set up on a large level, and the reverse side seldom needs one.
    coach: OnceCell<Coach<G>>,
    warning: OnceCell<Option<Explanation>>,
    /// The lines before each deletion since the last move, the latest last.
    before_deletions: Vec<Timeline<G::Move>>,
}

impl<G: Game + Notation> Side<G> {
    pub(super) fn new(history: History<G>) -> Self {
        Self {
            history,
            cause: ChangeCause::Travel,
            coach: OnceCell::new(),
            warning: OnceCell::new(),
            before_deletions: Vec::new(),
        }
    }

    pub fn history(&self) -> &History<G> {
        &self.history
    }

    pub fn coach(&self) -> &Coach<G> {
        self.coach.get_or_init(|| Coach::new(self.history.level()))
    }

    /// The obvious deadlock that the position is in, if any.
    pub fn warning(&self) -> Option<&Explanation> {
        let find = || self.coach().warning(self.history.position());
        self.warning.get_or_init(find).as_ref()
    }

    pub fn can_restore_line(&self) -> bool {
        !self.before_deletions.is_empty()
    }

    /// `record` tells which solutions are known to be the player's own.
    pub(super) fn run(
        &mut self,
        command: PlayCommand<G>,
        mode: PlayMode,
        record: &Record,
    ) -> Change {
        let keeps_deletions = matches!(
            command,
            PlayCommand::RenameLine { .. } | PlayCommand::DeleteLine(_) | PlayCommand::RestoreLine
        );
        if !keeps_deletions {
            self.before_deletions.clear();
        }
        match command {
            PlayCommand::Play(moves) => self.play(&moves, ChangeCause::Move),
            PlayCommand::Watch(moves) => self.play(&moves, ChangeCause::Solution),
            PlayCommand::Paste(moves) => self.paste(&moves),
            PlayCommand::ClaimPaste => self.claim_paste(),
            PlayCommand::SeeHint(hint) => self.see(&hint, mode),
            PlayCommand::Undo => self.travel(History::undo),
            PlayCommand::Redo => self.travel(History::redo),
            PlayCommand::UndoPush => self.travel(History::undo_push),
            PlayCommand::RedoPush => self.travel(History::redo_push),
            PlayCommand::RedoAll => self.travel(History::redo_all),
            PlayCommand::Restart => self.travel(History::restart),
            PlayCommand::GoTo(moves) => self.travel(|history| history.go_to(moves)),
            PlayCommand::TakeOver { solution, moves } => {
                // Only an unaided record is known to be the player's own work.
                let mut unaided = record.wins().filter(|&(_, assisted)| !assisted);
                let is_own = unaided
                    .any(|(win, _)| G::read_moves(&win.solution).is_ok_and(|it| it == solution));
                self.rearrange(|history| history.take_over(PlayLine::new(solution, is_own), moves))
            }
            PlayCommand::SwitchLine { number, moves } => {
                self.rearrange(|history| history.switch_to(number, moves))
            }
            PlayCommand::RenameLine { number, name } => self.rename_line(number, name),
            PlayCommand::DeleteLine(number) => {
                self.before_deletions.push(self.history.timeline().clone());
                self.rearrange(|history| history.delete_line(number))
            }
            PlayCommand::RestoreLine => match self.before_deletions.pop() {
                Some(timeline) => self.rearrange(|history| history.return_to(timeline)),
                None => Change::Nothing,
            },
        }
    }

    pub(super) fn position_changed(&mut self, cause: ChangeCause) {
        self.cause = cause;
        self.warning.take();
    }

    /// Makes the moves as one undo step. If one is refused, none is made.
    fn play(&mut self, moves: &[G::Move], cause: ChangeCause) -> Change {
        let first = self.history.played().len();
        match self.history.play_all(moves) {
            Err(illegal) => Change::Refused(illegal.refusal.to_string()),
            Ok(()) if moves.is_empty() => Change::Nothing,
            Ok(()) => {
                self.position_changed(cause);
                Change::Moved { first }
            }
        }
    }

    fn paste(&mut self, moves: &[G::Move]) -> Change {
        let (level, here) = (self.history.level(), self.history.position());
        let replay = |from: &G::Position| level.replay(&mut from.clone(), moves);
        let (is_won, start) = (self.history.is_won(), level.start());
        let winning_part = level.winning_part(moves).map(|played| played.len());
        let from_start =
            winning_part.is_some() || replay(&start).is_ok() && (is_won || replay(here).is_err());
        if is_won && !from_start {
            return Change::Refused("the pasted moves do not fit this level".into());
        }
        if !from_start && let Err(illegal) = replay(here) {
            let (number, why) = (illegal.number, illegal.refusal);
            return Change::Refused(format!(
                "pasted move {number} is illegal: {why}. None was made"
            ));
        }
        if from_start {
            self.history.restart();
        }
        self.history.match_help(true);
        match winning_part {
            Some(length) => self.play(&moves[..length], ChangeCause::PastedSolution),
            None => self.play(moves, ChangeCause::Move),
        }
    }

    /// Whether the position is the end of a whole solution that was pasted, and counts as help.
    pub(super) fn is_unclaimed_paste(&self) -> bool {
        self.cause == ChangeCause::PastedSolution && self.history.is_assisted()
    }

    fn claim_paste(&mut self) -> Change {
        if !self.is_unclaimed_paste() {
            return Change::Nothing;
        }
        let moves = self.history.moves();
        self.history.restart();
        _ = self.play(&moves, ChangeCause::PastedSolution);
        Change::Moved { first: moves.len() }
    }

    fn see(&mut self, hint: &Hint<G>, mode: PlayMode) -> Change {
        if !hint.is_help() {
            return Change::Nothing;
        }
        let is_invited = mode.is_lesson() && self.warning().is_some();
        if !is_invited {
            self.history.mark_assisted();
        }
        self.history.keep_verdict(hint);
        Change::Hinted
    }

    /// `journey` tells whether it changed anything.
    pub(super) fn travel(&mut self, journey: impl FnOnce(&mut History<G>) -> bool) -> Change {
        let before = self.history.played().len();
        if !journey(&mut self.history) {
            return Change::Nothing;
        }
        self.position_changed(ChangeCause::Travel);
        let is_earlier = self.history.played().len() < before;
        Change::Travelled { is_earlier }
    }

    /// Makes a change to the lines, which may leave the position as it is. A win that is still the
    /// same win must not be scored again.
    fn rearrange(&mut self, change: impl FnOnce(&mut History<G>)) -> Change {
        let before = self.history.played().to_vec();
        change(&mut self.history);
        if self.history.played() == before {
            return Change::Lines;
        }
        self.position_changed(ChangeCause::Travel);
        Change::Travelled { is_earlier: false }
    }

    fn rename_line(&mut self, number: usize, name: Option<String>) -> Change {
        for timeline in &mut self.before_deletions {
            timeline.tree.rename(number, name.clone());
        }
        self.history.rename_line(number, name);
        Change::Lines
    }
}

//! The part of the play screen that keeps the score: the clock, the stars, and whatever a win adds
//! to a campaign, a streak or an endless run.

use std::time::{Duration, Instant};

use super::win::{Earnings, Victory};
use crate::collection::{Entry, GameKind, LevelId};
use crate::play::achievement::{
    Award, ChangeCause, Day, Stars, TimedAttempt, clock_text, invites_hint,
};
use crate::play::mode::{DailyLog, DailyResult, EndlessLog};
use crate::play::{History, PuzzleRequest};
use crate::store::{Progress, Win, today};
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::wording::count;

/// A lesson with the player's own keys in place of the default ones, which it has in backticks.
pub fn lesson(text: &str, keymap: &Keymap) -> String {
    let label = |actions: &[Action]| {
        keymap
            .labels(&Command::main(actions, ""))
            .into_iter()
            .next()
    };
    let keys = [
        ("`Space`", label(&[Action::Select])),
        ("`Tab`", label(&[Action::NextPiece])),
        ("`Shift-arrow`", label(&Action::DASH)),
    ];
    let bound = keys
        .iter()
        .filter_map(|(key, own)| Some((key, own.as_ref()?)));
    bound.fold(text.to_owned(), |text, (key, own)| text.replace(key, own))
}

pub struct Scorecard<G: Playable> {
    level: G,
    id: LevelId,
    /// Only Fling is timed.
    attempt: Option<TimedAttempt>,
    shows_clock: bool,
    /// A daily puzzle that is opened before midnight may be finished after it.
    opened_on: Day,
    was_solved: bool,
}

impl<G: Playable> Scorecard<G> {
    pub fn new(history: &History<G>, context: &Context) -> Self {
        let (level, progress) = (history.level().clone(), &context.progress);
        let id = level.id();
        let attempt = || TimedAttempt::new(progress.attempt(id), history.played().len());
        Self {
            level,
            id,
            attempt: (G::GAME == GameKind::Fling).then(attempt),
            shows_clock: false,
            opened_on: today(),
            was_solved: progress.is_solved(id),
        }
    }

    /// The player is at the board.
    pub fn resume(&mut self, context: &Context) {
        self.shows_clock = context.settings.clock;
        if let Some(attempt) = &mut self.attempt {
            attempt.resume(Instant::now());
        }
    }

    pub fn pause(&mut self, context: &Context) {
        if let Some(attempt) = &mut self.attempt {
            attempt.pause(Instant::now());
            (context.progress).save_attempt(self.id, attempt.saved(Instant::now()));
        }
    }

    pub fn wake_at(&self) -> Option<Instant> {
        let attempt = self.attempt.filter(|_| self.shows_clock)?;
        attempt.next_tick(Instant::now())
    }

    fn time(&self) -> Option<Duration> {
        self.attempt?.time(Instant::now())
    }

    /// Takes note of a change to the history. If that is a win, it is recorded and returned.
    pub fn follow(
        &mut self,
        cursor: &LevelCursor,
        history: &History<G>,
        cause: ChangeCause,
        context: &Context,
    ) -> Option<Victory<G>> {
        let (progress, now) = (&context.progress, Instant::now());
        if let Some(attempt) = &mut self.attempt {
            attempt.follow(cause, history.played().len(), history.is_won(), now);
            progress.save_attempt(self.id, attempt.saved(now));
        }
        history.is_won().then(|| {
            let stars = match cause.is_watching(progress.is_solved(self.id)) {
                true => Stars::None,
                false => Stars::earned(history, cursor.entry()),
            };
            let mut earnings = self.record(history, stars, progress);
            earnings.time = earnings.time.filter(|_| self.shows_clock);
            self.record_in_mode(cursor, history, &mut earnings, progress);
            Victory::earning(history, earnings)
        })
    }

    fn record(&self, history: &History<G>, stars: Stars, progress: &Progress) -> Earnings {
        let (is_solved, best_time) = (progress.is_solved(self.id), progress.best_time(self.id));
        let is_unaided = stars >= Stars::Unaided;
        let time = self.time().filter(|_| is_unaided);
        // The award goes first, so that a kill cannot leave a watched win looking solved.
        let award = Award {
            solved_on: (stars.is_solved() && !is_solved).then(today),
            watched: !stars.is_solved() && !is_solved,
            perfect: stars == Stars::Perfect && self.attempt.is_some(),
            best_millis: time.map(|time| time.as_millis() as u64),
            ..Award::default()
        };
        progress.add_award(self.id, award);
        let is_shorter = progress.record_win(&self.level, history.played(), !is_unaided);
        let is_quicker = |(new, old): (Duration, Duration)| new.as_secs() < old.as_secs();
        Earnings {
            stars,
            time,
            is_best: match self.attempt {
                Some(_) => self.shows_clock && time.zip(best_time).is_some_and(is_quicker),
                None => is_solved && is_shorter && is_unaided,
            },
            is_solved: progress.is_solved(self.id),
            ..Earnings::default()
        }
    }

    /// Adds the win to the campaign, the daily puzzles or the endless run that its level is from.
    fn record_in_mode(
        &self,
        cursor: &LevelCursor,
        history: &History<G>,
        earnings: &mut Earnings,
        progress: &Progress,
    ) {
        let (collection, stars) = (&cursor.collection, earnings.stars);
        if let Some(run) = PuzzleRequest::endless_at(collection) {
            progress.add_endless(G::GAME, EndlessLog::of(run.recipe, stars));
            let next = progress.endless(G::GAME).after(run.recipe).difficulty;
            let changes = next != run.recipe.difficulty;
            earnings.news = changes.then(|| format!("Next comes difficulty {next}."));
        }
        if !stars.is_solved() {
            return;
        }
        if let Some(day) = PuzzleRequest::daily_at(collection) {
            let over = |par| G::pushes(history.played()).saturating_sub(par);
            let is_counted = G::SOLUTIONS_VARY && stars >= Stars::Unaided;
            let result = DailyResult {
                stars,
                on_the_day: (self.opened_on..=today()).contains(&day),
                millis: progress.award(self.id).best_millis,
                over_par: cursor.entry().par.filter(|_| is_counted).map(over),
            };
            progress.add_daily(G::GAME, DailyLog::of(day, result));
            let streak = count(progress.daily(G::GAME).streak(day), ["day", "days"]);
            earnings.news = (result.on_the_day).then(|| format!("Your streak is {streak}."));
        } else if let Some(campaign) = progress.campaign(collection) {
            let stage = &campaign.stages[campaign.stage_of(cursor.index())];
            earnings.clears_stage = !self.was_solved && campaign.is_cleared(stage.levels.clone());
            let name = if campaign.has_stages() {
                &stage.name
            } else {
                &collection.title
            };
            earnings.news = (earnings.clears_stage).then(|| format!("That clears {name}!"));
            let skip = campaign.skip_from(cursor.index());
            earnings.skip = skip.filter(|_| stars == Stars::Perfect).cloned();
        }
    }

    /// What the header says of the level.
    pub fn status(&self, cursor: &LevelCursor, history: &History<G>, context: &Context) -> String {
        let entry = cursor.entry();
        let stars = |level| context.progress.stars(level, entry.par);
        match entry.level().map_or(Stars::None, stars) {
            _ if history.is_assisted() && !invites_hint(entry) => "assisted".to_owned(),
            Stars::None => String::new(),
            stars if Stars::are_shown(G::GAME, entry.par) => stars.to_string(),
            _ => "✓ solved".to_owned(),
        }
    }

    /// The figures to show beside the game's own counts.
    pub fn figures(&self, cursor: &LevelCursor, context: &Context) -> Vec<(&'static str, String)> {
        let (entry, progress) = (cursor.entry(), &context.progress);
        let mut figures = match G::GAME {
            // Every solution is equally long, so there is no par or record to beat but the time.
            GameKind::Fling if self.shows_clock => vec![
                ("Time", self.time().map(clock_text)),
                ("Best", progress.best_time(self.id).map(clock_text)),
            ],
            GameKind::Fling => Vec::new(),
            GameKind::Sokoban => self.sokoban_figures(entry, progress),
        };
        if let Some(run) = PuzzleRequest::endless_at(&cursor.collection) {
            let wins = progress.endless(run.game).wins().count();
            figures.push(("Wins", Some(wins.to_string())));
        }
        let known = |(name, value): (_, Option<_>)| Some((name, value?));
        figures.into_iter().filter_map(known).collect()
    }

    fn sokoban_figures(
        &self,
        entry: &Entry,
        progress: &Progress,
    ) -> Vec<(&'static str, Option<String>)> {
        let record = progress.record(self.id);
        let best = match record.is_assisted() {
            true => "Best, assisted",
            false => "Best",
        };
        let score = |win: &Win| {
            format!(
                "{}, {}",
                count(win.moves, ["move", "moves"]),
                count(win.pushes, G::PUSH_NOUNS)
            )
        };
        let bests = record.bests();
        let by_pushes = bests.filter(|bests| bests.by_pushes != bests.by_moves);
        vec![
            ("Par", entry.par.map(|par| count(par, G::PUSH_NOUNS))),
            (best, bests.map(|bests| score(&bests.by_moves))),
            ("Fewest pushes", by_pushes.map(|it| score(&it.by_pushes))),
            ("Difficulty", entry.difficulty.map(|it| it.to_string())),
            ("Seed", entry.seed.map(|it| it.to_string())),
        ]
    }
}

//! A win: its stars, how it compares with par and the records, and the offer to shorten it.
//! It is a part of the play screen, so that undo still works.

use crate::play::achievement::{Stage, Stars, clock_text};
use crate::play::{Earnings, History, LevelInPlay, PlayMode};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::game::{Optimizer, Playable};
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::screen::route::NamedSolution;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::theme::Ink;
use crate::tui::widget::{Banner, Note};

pub struct Victory<G: Playable> {
    moves: Vec<G::Move>,
    pushes: usize,
    pub earnings: Earnings,
    /// What it did for a streak, an endless run or a campaign.
    news: Option<String>,
    pub clears_stage: bool,
    /// A later stage that the player may skip to.
    pub skip: Option<Stage>,
    /// There is one once the player has asked for a shorter solution.
    optimizer: Option<Optimizer<G>>,
}

impl<G: Playable> Victory<G> {
    /// For the win that is on the board, if there is one.
    pub fn new(level: &LevelInPlay<G>, cursor: &LevelCursor, context: &Context) -> Option<Self> {
        let (history, progress, mut earnings) =
            (level.history(), &context.progress, *level.earnings()?);
        if !G::SOLUTIONS_VARY && !context.settings.clock {
            (earnings.time, earnings.is_best) = (None, false);
        }
        let (campaign, index) = (progress.campaign(&cursor.collection), cursor.index());
        let cleared = campaign
            .as_ref()
            .filter(|it| earnings.clears_stage(it, index));
        let news = match level.mode() {
            PlayMode::Endless(recipe) => {
                let next = progress.endless(G::GAME).after(recipe).difficulty;
                (next != recipe.difficulty).then(|| format!("Next comes difficulty {next}."))
            }
            PlayMode::Daily(day) => earnings.adds_to_streak.then(|| {
                let streak = count(progress.daily(G::GAME).streak(day), ["day", "days"]);
                format!("Your streak is {streak}.")
            }),
            _ => cleared.map(|campaign| match campaign.has_stages() {
                true => format!(
                    "That clears {}!",
                    campaign.stages[campaign.stage_of(index)].name
                ),
                false => format!("That clears {}!", cursor.collection.title),
            }),
        };
        Some(Self {
            moves: history.moves(),
            pushes: G::pushes(history.played()),
            earnings,
            news,
            clears_stage: cleared.is_some(),
            skip: campaign
                .as_ref()
                .and_then(|it| earnings.skip(it, index).cloned()),
            optimizer: None,
        })
    }

    /// What there is to replay, the newest first.
    pub fn solutions(&self) -> Vec<NamedSolution<G>> {
        let shortened = self.optimizer.as_ref().filter(|it| it.gain().is_some());
        let shortened = shortened.map(|it| ("Shortened", it.moves()));
        let own = ("This win", self.moves.clone());
        shortened.into_iter().chain([own]).collect()
    }

    pub fn commands(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::main([Action::Review], "review"),
            Command::main([Action::Replay], "replay"),
        ];
        commands.extend(Optimizer::commands(self.optimizer.as_ref()));
        commands
    }

    /// Returns whether the action was about shortening.
    pub fn act(&mut self, action: Action, history: &History<G>, context: &Context) -> bool {
        if action.metric().is_some() && self.optimizer.is_none() {
            self.optimizer = Optimizer::new(history.level(), &self.moves);
        }
        match (&mut self.optimizer, action.metric()) {
            (Some(optimizer), Some(metric)) => optimizer.run(metric, context),
            (Some(optimizer), None) if action == Action::Back && optimizer.is_running() => {
                optimizer.hurry()
            }
            _ => return false,
        }
        true
    }

    pub fn update(&mut self, context: &Context) {
        if let Some(optimizer) = &mut self.optimizer {
            optimizer.update(context);
        }
    }

    pub fn banner(&self) -> Banner {
        match self.earnings.stars {
            stars if stars.is_solved() && G::HAS_STAR_BANNER => Banner::Stars(stars.count() as u8),
            _ => Banner::Word("SOLVED"),
        }
    }

    pub fn notes(&self, par: Option<usize>, keymap: &Keymap) -> Vec<Note> {
        let skip = self.skip.as_ref().map(|stage| {
            let key = keymap.label(Action::SkipAhead);
            format!("Too easy? {key} skips ahead to {}.", stage.name)
        });
        let notes = [
            (Ink::Good, Some(self.verdict(par))),
            (Ink::Accent, self.news.clone()),
            (Ink::Accent, skip),
        ];
        let written = |(ink, text): (_, Option<String>)| Some(Note::new(ink, text?));
        let shortening = self
            .optimizer
            .iter()
            .map(|it| Self::shortening_note(it, keymap));
        shortening
            .chain(notes.into_iter().filter_map(written))
            .collect()
    }

    fn verdict(&self, par: Option<usize>) -> String {
        let Earnings {
            stars,
            time,
            is_best,
            is_solved,
            ..
        } = self.earnings;
        let length = G::length(self.moves.len(), " and ", self.pushes);
        // Every win of a Fling board has the same length, so that says nothing.
        let measure = match (G::SOLUTIONS_VARY, par) {
            (false, _) if stars == Stars::None => " by the coach".to_owned(),
            (false, _) => time.map_or_else(String::new, |it| format!(" in {}", clock_text(it))),
            _ if stars == Stars::None => format!(" in {length} by the coach"),
            (_, None) => format!(" in {length}"),
            (_, Some(par)) => match self.pushes.checked_sub(par) {
                Some(0) => format!(" in {length}: right on par"),
                Some(over) => format!(" in {length}: {over} over the par of {par}"),
                None => format!(" in {length}: under the par of {par}"),
            },
        };
        let remark = match stars {
            Stars::None => (!is_solved).then_some("Win it yourself to make it count."),
            Stars::Perfect if G::HAS_STAR_BANNER => Some("Perfect!"),
            _ if G::HAS_STAR_BANNER => stars.next_step(G::GAME),
            Stars::Solved => Some("Recorded as assisted."),
            Stars::Unaided | Stars::Perfect => None,
        };
        let mut sentences = vec![format!("Solved{measure}.")];
        if !G::HAS_STAR_BANNER && stars.is_solved() && Stars::are_shown(G::GAME, par) {
            sentences.push(stars.to_string());
        }
        sentences.extend(remark.map(String::from));
        sentences.extend(is_best.then(|| "A new personal best!".to_owned()));
        sentences.join(" ")
    }

    fn shortening_note(optimizer: &Optimizer<G>, keymap: &Keymap) -> Note {
        let Some(played) = optimizer.gain().filter(|_| !optimizer.is_running()) else {
            return optimizer.note(keymap);
        };
        let length = G::length(played.len(), " and ", G::pushes(played));
        let key = keymap.label(Action::Replay);
        Note::new(
            Ink::Hint,
            format!("Shortened to {length}, which counts as assisted. Press {key} to watch."),
        )
    }
}

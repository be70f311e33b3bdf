//! The rows of the home screen, with what the player has done in each.

use super::resume::is_done;
use crate::collection::{AnyLevel, Collection, GameKind, Pack};
use crate::play::PuzzleRequest;
use crate::play::achievement::{main_campaign, tutorial};
use crate::play::mode::TimedMode;
use crate::store::{Bookmark, Progress, today};
use crate::wording::count;

/// These stay in the library until one of their levels is solved. Each has its label.
const OTHER_PACKS: [(&str, &str); 2] = [
    ("sokoban-campaign", "First campaign"),
    ("sokoban-8x8", "8×8"),
];

pub enum Destination {
    /// A heading or a gap, which the cursor passes over.
    Nowhere,
    Continue(Bookmark),
    Pack(Collection),
    Timed(TimedMode),
    Endless(GameKind),
    Daily(GameKind),
    Phone,
    Library,
    Editor,
    Statistics,
    Settings,
}

pub struct MenuItem {
    pub label: String,
    /// Stands at the right of the label.
    pub status: String,
    pub about: String,
    /// Without one, the poster is shown.
    pub picture: Option<AnyLevel>,
    pub destination: Destination,
}

/// With every row that can appear, they just fill a screen of 24 rows.
pub fn items(progress: &Progress) -> Vec<MenuItem> {
    let mut items = Vec::new();
    if let Some(item) = progress
        .bookmark()
        .and_then(|it| MenuItem::resume(it, progress))
    {
        items.extend([item, MenuItem::heading("")]);
    }
    for game in [GameKind::Fling, GameKind::Sokoban] {
        items.push(MenuItem::heading(&game.to_string().to_uppercase()));
        items.extend(MenuItem::packs(game, progress));
        if game == GameKind::Fling {
            items.extend(TimedMode::ALL.map(|mode| MenuItem::timed(mode, progress)));
        }
        items.extend([
            MenuItem::endless(game, progress),
            MenuItem::daily(game, progress),
        ]);
        if game == GameKind::Fling {
            let about = "Stuck on your phone? Enter the balls, and the answer appears.";
            items.push(MenuItem::new(
                "Solve a board from your phone",
                about,
                Destination::Phone,
            ));
        }
        items.push(MenuItem::heading(""));
    }
    let others = [
        (
            "Library",
            "More built-in packs, and any level files of your own.",
            Destination::Library,
        ),
        ("Editor", "Draw a level of your own.", Destination::Editor),
        (
            "Statistics",
            "What you have solved, in figures and charts.",
            Destination::Statistics,
        ),
        (
            "Settings",
            "Themes, keys and comforts.",
            Destination::Settings,
        ),
    ];
    items
        .extend(others.map(|(label, about, destination)| MenuItem::new(label, about, destination)));
    items
}

impl MenuItem {
    fn new(label: &str, about: &str, destination: Destination) -> Self {
        Self {
            label: label.to_owned(),
            status: String::new(),
            about: about.to_owned(),
            picture: None,
            destination,
        }
    }

    fn with_status(self, status: Option<String>) -> Self {
        let status = status.unwrap_or_default();
        Self { status, ..self }
    }

    fn heading(label: &str) -> Self {
        Self::new(label, "", Destination::Nowhere)
    }

    pub fn is_heading(&self) -> bool {
        matches!(self.destination, Destination::Nowhere)
    }

    /// `None` if the level is done, and nothing comes after it.
    fn resume(bookmark: Bookmark, progress: &Progress) -> Option<Self> {
        let alone = bookmark.alone().ok();
        let is_endless = alone.as_ref().and_then(PuzzleRequest::endless_at).is_some();
        let level = alone.and_then(|it| it.entries[0].level().ok().cloned());
        let mut about = format!("{} › {}", bookmark.collection, bookmark.title);
        if level.as_ref().is_some_and(|level| is_done(level, progress)) {
            if !is_endless && !bookmark.has_other_levels() {
                return None;
            }
            about += " is solved.";
        }
        Some(Self {
            picture: level,
            ..Self::new("Continue", &about, Destination::Continue(bookmark))
        })
    }

    /// The game's tutorial and its campaign, and any other pack that has been begun.
    fn packs(game: GameKind, progress: &Progress) -> Vec<Self> {
        let item = |(pack, label)| Self::pack(pack, label, progress);
        let main = [
            (tutorial(game), "Tutorial"),
            (main_campaign(game), "Campaign"),
        ];
        let others = OTHER_PACKS.into_iter().filter_map(|(name, label)| {
            item((Pack::named(name).filter(|it| it.game == game)?, label))
        });
        let begun = others.filter(|it| it.picture.is_some());
        main.into_iter().filter_map(item).chain(begun).collect()
    }

    /// Once a pack is begun, its picture is the level that is next up.
    fn pack(pack: &Pack, label: &str, progress: &Progress) -> Option<Self> {
        let collection = pack.open();
        let campaign = progress.campaign(&collection)?;
        let (solved, levels) = (
            campaign.solved_in(campaign.all_levels()),
            campaign.stars.len(),
        );
        let about = collection.notes.split_inclusive(['.', '\n']).next();
        let next_up = collection.entries[progress.next_up(&collection, &campaign)]
            .level()
            .ok();
        let tick = if solved == levels { "✓ " } else { "" };
        Some(Self {
            label: label.to_owned(),
            status: format!("{tick}{solved}/{levels}"),
            about: about.unwrap_or_default().trim().to_owned(),
            picture: next_up.filter(|_| solved > 0).cloned(),
            destination: Destination::Pack(collection),
        })
    }

    fn timed(mode: TimedMode, progress: &Progress) -> Self {
        let about = match mode {
            TimedMode::Arcade => "Clear boards quickly for points, and for more time on the clock.",
            TimedMode::Challenge => "A fixed number of boards, on a clock that is never refilled.",
        };
        let paused = progress.unfinished_run(mode).map(|_| "paused".to_owned());
        let best = || progress.best_score(mode).map(|best| format!("best {best}"));
        Self::new(mode.rules().name, about, Destination::Timed(mode))
            .with_status(paused.or_else(best))
    }

    fn endless(game: GameKind, progress: &Progress) -> Self {
        let about = "New puzzles for ever, as hard as you like, or one from a friend's seed.";
        let wins = progress.endless(game).wins().count();
        let status = (wins > 0).then(|| count(wins, ["win", "wins"]));
        Self::new("Endless", about, Destination::Endless(game)).with_status(status)
    }

    fn daily(game: GameKind, progress: &Progress) -> Self {
        let (log, today) = (progress.daily(game), today());
        let (about, tick) = match log.result(today) {
            None => (
                "Today's puzzle, the same for everyone. The week gets harder as it goes.",
                "",
            ),
            Some(_) => (
                "Today's is solved. Copy your result, or play a past day.",
                "✓ ",
            ),
        };
        let streak = log.streak(today);
        let status = (streak > 0).then(|| format!("{tick}{}", count(streak, ["day", "days"])));
        Self::new("Daily puzzle", about, Destination::Daily(game)).with_status(status)
    }
}

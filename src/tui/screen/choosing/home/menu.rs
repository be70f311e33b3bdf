//! The rows of the home screen and of the menus that it leads to, with what the player has done.

use std::env;
use std::path::PathBuf;

use super::next::next_pack;
use super::resume::is_done;
use crate::collection::{AnyLevel, Collection, GameKind, PACKS};
use crate::play::PuzzleRequest;
use crate::play::achievement::{Campaign, tutorial};
use crate::play::mode::TimedMode;
use crate::store::{Bookmark, Progress, today};
use crate::text::count;
use crate::tui::screen::route::{Menu, Route};
use crate::tui::screen::shared::puzzle_job::random_seed;

const GAMES: [GameKind; 2] = [GameKind::Fling, GameKind::Sokoban];

/// The system's data folders, where `XDG_DATA_DIRS` does not name them.
const DATA_FOLDERS: [&str; 2] = ["/usr/local/share", "/usr/share"];

fn system_data_folders() -> Vec<PathBuf> {
    match env::var_os("XDG_DATA_DIRS").filter(|named| !named.is_empty()) {
        Some(named) => env::split_paths(&named).collect(),
        None => DATA_FOLDERS.map(PathBuf::from).into(),
    }
}

#[derive(Default)]
pub struct MenuItem {
    pub label: String,
    /// Stands at the right of the label.
    pub status: String,
    pub about: String,
    /// Without one, the poster is shown.
    pub picture: Option<AnyLevel>,
    /// Whether it is the thing to play next. A menu opens on the first such row.
    pub is_next: bool,
    /// A gap has none.
    pub route: Option<Route>,
}

/// What stands above a menu's rows, and on the row that leads to it.
pub fn title(menu: Menu) -> String {
    match menu {
        Menu::Home => String::new(),
        Menu::Game(game) => game.to_string(),
        Menu::Daily => "Daily puzzle".to_owned(),
        Menu::Timed => "Against the clock".to_owned(),
    }
}

pub fn items(menu: Menu, progress: &Progress) -> Vec<MenuItem> {
    match menu {
        Menu::Home => home(progress),
        Menu::Game(game) => of_game(game, progress),
        Menu::Daily => GAMES.map(|game| MenuItem::daily(game, progress)).into(),
        Menu::Timed => (TimedMode::ALL.map(|mode| MenuItem::timed(mode, progress))).into(),
    }
}

fn home(progress: &Progress) -> Vec<MenuItem> {
    let bookmark = progress.bookmark();
    let last = bookmark.as_ref().and_then(|it| it.alone().ok());
    let last_game = last
        .as_ref()
        .and_then(|it| it.entries[0].level().ok())
        .map(AnyLevel::game);
    let resume = bookmark
        .zip(last)
        .and_then(|(it, alone)| MenuItem::resume(it, &alone, progress));
    let mut items = resume.map_or_else(Vec::new, |item| vec![item, MenuItem::gap()]);
    items.extend(GAMES.map(|game| MenuItem {
        is_next: last_game == Some(game),
        ..MenuItem::game(game, progress)
    }));
    items.extend([
        MenuItem::gap(),
        MenuItem::daily_menu(progress),
        MenuItem::timed_menu(progress),
        MenuItem::gap(),
        MenuItem::new(
            "Library",
            "Every collection, built in or your own.",
            Route::Library(system_data_folders()),
        ),
        MenuItem::new(
            "Editor",
            "Draw a level of your own.",
            Route::Editor(Box::default(), None),
        ),
        MenuItem::new(
            "Statistics",
            "What you have solved, in charts.",
            Route::Statistics,
        ),
        MenuItem::new("Settings", "Colours, keys and comforts.", Route::Settings),
    ]);
    items
}

/// The game's packs, and then its other ways to play.
fn of_game(game: GameKind, progress: &Progress) -> Vec<MenuItem> {
    let packs = PACKS
        .iter()
        .filter(|it| it.game == game)
        .map(|it| it.open());
    let packs = Vec::from_iter(packs.filter_map(|it| Some((progress.campaign(&it)?, it))));
    let next = next_pack(&packs, progress);
    let item = |(index, (campaign, pack))| MenuItem {
        is_next: next == Some(index),
        ..MenuItem::pack(pack, &campaign, progress)
    };
    let mut items = Vec::from_iter(packs.into_iter().enumerate().map(item));
    let endless = MenuItem {
        is_next: next.is_none(),
        ..MenuItem::endless(game, progress)
    };
    items.extend([MenuItem::gap(), endless]);
    if game == GameKind::Fling {
        let about = "Stuck on your phone? Enter the balls, and the answer appears.";
        items.push(MenuItem::new(
            "Solve a board from your phone",
            about,
            Route::Phone,
        ));
    }
    items
}

impl MenuItem {
    fn new(label: &str, about: &str, route: Route) -> Self {
        Self {
            label: label.to_owned(),
            about: about.to_owned(),
            route: Some(route),
            ..Self::default()
        }
    }

    fn leading_to(menu: Menu, about: &str) -> Self {
        Self::new(&title(menu), about, Route::Menu(menu))
    }

    fn with_status(self, status: Option<impl Into<String>>) -> Self {
        let status = status.map(Into::into).unwrap_or_default();
        Self { status, ..self }
    }

    fn gap() -> Self {
        Self::default()
    }

    /// `None` if the level is done, and nothing comes after it.
    fn resume(bookmark: Bookmark, alone: &Collection, progress: &Progress) -> Option<Self> {
        let is_endless = PuzzleRequest::endless_at(alone).is_some();
        let level = alone.entries[0].level().ok().cloned();
        let title = match bookmark.title.parse::<usize>() {
            Ok(number) => format!("Level {number}"),
            Err(_) => bookmark.title.clone(),
        };
        let is_done = level.as_ref().is_some_and(|level| is_done(level, progress));
        let about = match is_done {
            true if !is_endless && !bookmark.has_other_levels() => return None,
            true => format!("{}\nThe level after {title}", bookmark.collection),
            false => format!("{}\n{title}", bookmark.collection),
        };
        Some(Self {
            picture: level.filter(|_| !is_done),
            is_next: true,
            ..Self::new("Continue", &about, Route::Continue(Box::new(bookmark)))
        })
    }

    /// It shows what the game's own menu will open on.
    fn game(game: GameKind, progress: &Progress) -> Self {
        let about = match game {
            GameKind::Fling => "Fling balls into each other\nuntil only one is left.",
            GameKind::Sokoban => "Push every box onto a goal.\nYou can never pull.",
        };
        let next = of_game(game, progress).into_iter().find(|it| it.is_next);
        let status = next
            .as_ref()
            .map(|it| format!("{} {}", it.label, it.status));
        Self {
            picture: next.and_then(|it| it.picture),
            ..Self::leading_to(Menu::Game(game), about).with_status(status)
        }
    }

    /// Once a pack is begun, its picture is the level that is next up.
    fn pack(pack: Collection, campaign: &Campaign, progress: &Progress) -> Self {
        let (solved, levels) = (
            campaign.solved_in(campaign.all_levels()),
            campaign.stars.len(),
        );
        let next_up = progress.next_up(&pack, campaign);
        let about = pack.notes.split_inclusive(['.', '\n']).next();
        let is_lesson = tutorial(campaign.game).is_origin_of(&pack) && solved < levels;
        let tick = if solved == levels { "✓ " } else { "" };
        Self {
            label: pack
                .title
                .trim_start_matches(&format!("{} ", campaign.game))
                .to_owned(),
            status: format!("{tick}{solved}/{levels}"),
            about: about.unwrap_or_default().trim().to_owned(),
            picture: pack.entries[next_up]
                .level()
                .ok()
                .filter(|_| solved > 0)
                .cloned(),
            is_next: false,
            route: Some(Route::Collection(
                Box::new(pack),
                is_lesson.then_some(next_up),
            )),
        }
    }

    fn endless(game: GameKind, progress: &Progress) -> Self {
        let about = "New puzzles for ever, as hard as you like, or one from a friend's seed.";
        let wins = progress.endless(game).wins().count();
        let status = (wins > 0).then(|| count(wins, ["win", "wins"]));
        Self::new("Endless", about, Route::Endless(game)).with_status(status)
    }

    fn daily_menu(progress: &Progress) -> Self {
        let is_solved = |&game: &GameKind| progress.daily(game).result(today()).is_some();
        let status = match GAMES.into_iter().filter(is_solved).count() {
            0 => None,
            1 => Some("1/2"),
            _ => Some("✓ 2/2"),
        };
        let about = "One of each game a day,\nthe same for everyone.";
        Self::leading_to(Menu::Daily, about).with_status(status)
    }

    fn daily(game: GameKind, progress: &Progress) -> Self {
        let (log, today) = (progress.daily(game), today());
        let is_next = log.result(today).is_none();
        let (about, tick) = match is_next {
            true => ("Today's puzzle. The week gets harder as it goes.", ""),
            false => (
                "Today's is solved. Copy your result, or play a past day.",
                "✓ ",
            ),
        };
        let streak = log.streak(today);
        let status = (streak > 0).then(|| format!("{tick}{}", count(streak, ["day", "days"])));
        Self {
            is_next,
            ..Self::new(&game.to_string(), about, Route::Daily(game)).with_status(status)
        }
    }

    fn timed_menu(progress: &Progress) -> Self {
        let is_paused = |mode| progress.unfinished_run(mode).is_some();
        let status = TimedMode::ALL
            .into_iter()
            .any(is_paused)
            .then_some("paused");
        let about = "One Fling board after another,\nin Arcade or Challenge.";
        Self::leading_to(Menu::Timed, about).with_status(status)
    }

    fn timed(mode: TimedMode, progress: &Progress) -> Self {
        let about = match mode {
            TimedMode::Arcade => "Clear boards quickly for points, and for more time on the clock.",
            TimedMode::Challenge => "A fixed number of boards, on a clock that is never refilled.",
        };
        let is_next = progress.unfinished_run(mode).is_some();
        let status = match is_next {
            true => Some("paused".to_owned()),
            false => progress.best_score(mode).map(|best| format!("best {best}")),
        };
        let route = Route::Timed(mode, random_seed());
        Self {
            is_next,
            ..Self::new(mode.rules().name, about, route).with_status(status)
        }
    }
}

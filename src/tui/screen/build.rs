//! The one place that makes screens.

use anyhow::Result;

use super::choosing::browser::Browser;
use super::choosing::calendar::Calendar;
use super::choosing::endless::EndlessScreen;
use super::choosing::home::{self, Home};
use super::choosing::import::{self, ImportOffer};
use super::choosing::library::Library;
use super::choosing::open::{self, Open};
use super::choosing::stage_map::StageMap;
use super::editing::menu::EditorMenu;
use super::editing::phone::PhoneSolver;
use super::editing::{self, EditorFile, SketchRequest};
use super::flow::{Flow, Screen};
use super::general::form::Form;
use super::general::reader::PageReader;
use super::general::settings::SettingsScreen;
use super::general::statistics::StatisticsScreen;
use super::general::waiting::Waiting;
use super::playing::level::LevelScreen;
use super::playing::milestone::Milestone;
use super::playing::timed::TimedScreen;
use super::playing::trial::Trial;
use super::route::{GameRoute, Route, Routed};
use super::shared::level_cursor::LevelCursor;
use super::shared::puzzle_job::{MAKING, make_puzzle};
use super::studying::replay::Replay;
use super::studying::review::ReviewScreen;
use crate::play::PuzzleRequest;
use crate::store::today;

use crate::collection::{Collection, Origin, with_level};
use crate::sokoban::optimize::Metric;
use crate::tui::context::Context;

type Screens = Vec<Box<dyn Screen>>;

fn one(screen: impl Screen + 'static) -> Screens {
    vec![Box::new(screen)]
}

fn optional(screen: Option<impl Screen + 'static>) -> Screens {
    screen.map(one).unwrap_or_default()
}

/// The screens for a route, of which the last goes on top. Where the route leads nowhere there are
/// none, and a notice says why.
pub fn build(route: Route, context: &mut Context) -> Screens {
    match route {
        Route::Stack(routes) => {
            let screens = routes.into_iter().flat_map(|route| build(route, context));
            screens.collect()
        }
        Route::Menu(menu) => one(Home::new(menu)),
        Route::Help {
            guide,
            commands,
            keymap,
        } => one(PageReader::help(guide, &commands, &keymap)),
        Route::Settings => one(SettingsScreen::default()),
        Route::Statistics => one(StatisticsScreen::new(context)),
        Route::Form(request) => one(Form::new(request)),

        Route::Library(data_folders) => one(Library::of_everything(data_folders)),
        Route::Open => one(Open::new(context)),
        Route::File(path, encoding) => read(move || open::read_path(&path, encoding), context),
        Route::Pasted(text) => {
            let progress = context.progress.clone();
            read(move || open::read_pasted(&text, &progress), context)
        }
        Route::Continue(bookmark) => {
            let job = context.spawn_task(move |_| bookmark.reopen());
            one(Waiting::new("Reading", job, home::resume))
        }
        Route::Collection(collection, level) => opened_collection(*collection, level, context),
        Route::Levels(cursor) => levels(cursor, false, context),
        Route::LevelList { cursor, search } => one(Browser::at_cursor(cursor, search.as_deref())),
        Route::Notes(cursor) => one(PageReader::notes(&cursor.collection, cursor.entry())),
        Route::Import(collection) => {
            let job = import::replay_solutions(&collection, context);
            one(Waiting::new("Replaying", job, import::offer))
        }
        Route::ImportOffer { title, solutions } => one(ImportOffer::new(title, solutions)),
        Route::Calendar(game, day) => one(Calendar::new(game, day)),
        Route::Daily(game) => {
            let mut screens = one(Calendar::new(game, today()));
            if context.progress.daily(game).result(today()).is_none() {
                let job = make_puzzle(PuzzleRequest::daily(game, today()), context);
                screens.extend(build(Route::Puzzle(job), context));
            }
            screens
        }
        Route::Endless(game) => one(EndlessScreen::new(game, context)),

        Route::Level(cursor) => level(cursor, context),
        Route::Puzzle(job) => one(Waiting::new(MAKING, job, |made, _| {
            Flow::Replace(Route::Level(LevelCursor::new(made, 0)))
        })),
        Route::Milestone(cursor) => optional(Milestone::new(cursor, context)),
        Route::Timed(mode, seed) => one(TimedScreen::open(mode, seed, context)),
        Route::Solutions(cursor, metric) => saved_solutions(cursor, metric, context),
        Route::Fling(route) => of_game(*route, context),
        Route::Sokoban(route) => of_game(*route, context),

        Route::Editor(file, level) => editor(*file, level, context),
        Route::EditorListOf(path) => {
            let job = context.spawn_task(move |_| Collection::open_even_if_broken(&path, None));
            one(Waiting::new("Reading", job, |collection, _| {
                Flow::Replace(Route::EditorList(Box::new(collection)))
            }))
        }
        Route::EditorList(collection) => one(EditorMenu::new(EditorFile::of(*collection), None)),
        Route::Arrange(cursor) => {
            cursor.expect_edits();
            let file = EditorFile::read_again(&cursor.collection);
            one(EditorMenu::new(file, Some(cursor.index())))
        }
        Route::Edit(cursor) => {
            cursor.expect_edits();
            let request = SketchRequest::of_level(&cursor.collection, cursor.index());
            Vec::from_iter(editing::screen::open(request, context))
        }
        Route::Sketch(request) => Vec::from_iter(editing::screen::open(*request, context)),
        Route::Phone => one(PhoneSolver::new(context)),
    }
}

fn of_game<G: Routed>(route: GameRoute<G>, context: &mut Context) -> Screens {
    match route {
        GameRoute::TakeOver {
            cursor,
            level,
            solution,
            moves,
        } => {
            let mut screen = LevelScreen::new(&level, cursor, context);
            screen.take_over(solution, moves, context);
            one(screen)
        }
        GameRoute::Replay {
            cursor,
            level,
            latest,
        } => {
            optional(Replay::new(&level, cursor, latest, None, context).map(Replay::over_its_level))
        }
        GameRoute::Review {
            title,
            coach,
            moves,
            lines,
        } => one(ReviewScreen::new(&coach, &title, moves, lines, context)),
        GameRoute::Trial(level) => one(Trial::unaided(level, context)),
        GameRoute::Answer(level, solution) => one(Trial::guided(level, solution, context)),
    }
}

/// Reads levels off the drawing thread, since a file may be large or slow.
fn read(work: impl FnOnce() -> Result<Collection> + Send + 'static, context: &Context) -> Screens {
    one(Waiting::new(
        "Reading",
        context.spawn_task(|_| work()),
        |read, _| Flow::Replace(Route::Collection(Box::new(read), None)),
    ))
}

/// A folder of several sets opens as the list of those, or at the level's own set.
fn opened_collection(
    mut collection: Collection,
    level: Option<usize>,
    context: &mut Context,
) -> Screens {
    if let Origin::File(path) = &collection.origin {
        context.progress.add_recent_file(path);
    }
    warn(&std::mem::take(&mut collection.warnings), context);
    let mut screens = Vec::new();
    if collection.has_parts() {
        screens = one(Library::of_folder(collection.clone(), context));
        if level.is_none() {
            return screens;
        }
    }
    let (set, index) = collection.into_set_of(level.unwrap_or(0));
    screens.extend(levels(
        LevelCursor::new(set, index),
        level.is_some(),
        context,
    ));
    screens
}

/// The map or the list, at the player's place or else with the cursor's level on top. A single
/// level needs neither.
fn levels(cursor: LevelCursor, plays: bool, context: &mut Context) -> Screens {
    warn(&cursor.collection.warnings, context);
    if cursor.collection.entries.len() == 1 {
        import::mention_solution(&cursor, context);
        return level(cursor, context);
    }
    let place = context.progress.place(&cursor.collection);
    if let Some(place) = place.filter(|_| !plays) {
        cursor.go_to(place.index);
    }
    let mut screens = match StageMap::new(&cursor, !plays, context) {
        Some(map) => one(map),
        None if !plays && place.is_none() => one(Browser::at_first_unsolved(cursor.clone())),
        None => one(Browser::at_cursor(cursor.clone(), None)),
    };
    if plays {
        screens.extend(level(cursor, context));
    }
    screens
}

fn warn(warnings: &[String], context: &mut Context) {
    if let [first, others @ ..] = warnings {
        context.notices.warn(match others.len() {
            0 => first.clone(),
            more => format!("{first} (and {more} more, which `flingoban list` prints)"),
        });
    }
}

fn level(cursor: LevelCursor, context: &mut Context) -> Screens {
    match cursor.entry().level() {
        Ok(level) => with_level!(level, |level| one(LevelScreen::new(
            level,
            cursor.clone(),
            context
        ))),
        Err(broken) => {
            context.notices.refuse(broken.to_string());
            Vec::new()
        }
    }
}

fn saved_solutions(cursor: LevelCursor, metric: Option<Metric>, context: &mut Context) -> Screens {
    let Ok(any) = cursor.entry().level() else {
        return level(cursor, context);
    };
    with_level!(any, |level| {
        optional(Replay::new(
            level,
            cursor.clone(),
            Vec::new(),
            metric,
            context,
        ))
    })
}

fn editor(file: EditorFile, mut level: Option<usize>, context: &mut Context) -> Screens {
    if let Some(collection) = &file.collection {
        for warning in &collection.warnings {
            context.notices.warn(warning);
        }
        level = level.or((collection.entries.len() == 1).then_some(0));
    }
    let menu = EditorMenu::new(file, level);
    let request = level.and_then(|index| menu.request_level(index));
    let mut screens = one(menu);
    screens.extend(request.and_then(|request| editing::screen::open(request, context)));
    screens
}

//! The library and the browser: what is listed, the player's place, and solutions in files.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::{Driver, PLAIN};
use crate::collection::Collection;
use crate::store::Progress;
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEventKind};
use crate::tui::screen::Route;

const INSTALLED: &str = "share/games/cavepacker/maps";

/// A corridor that is won by this many pushes to the right.
fn corridor(pushes: usize) -> String {
    let wall = "#".repeat(pushes + 4);
    format!("{wall}\n#@${}.#\n{wall}\n", " ".repeat(pushes - 1))
}

fn titled(titles: &[(&str, usize)]) -> String {
    let level = |&(title, pushes): &(&str, usize)| format!("{title}\n\n{}\n", corridor(pushes));
    titles.iter().map(level).collect()
}

/// Files and saved progress that outlast one run of the game. Two sets are installed.
struct Computer(TempDir);

impl Computer {
    fn new() -> Self {
        let computer = Self(tempfile::tempdir().unwrap());
        for (volume, number) in [1, 2]
            .into_iter()
            .flat_map(|it| [(it, 1), (it, 2), (it, 3)])
        {
            let name = format!("{INSTALLED}/hall0{volume}_000{number}.sok");
            computer.write(&name, &corridor(3 * (volume - 1) + number));
        }
        computer
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn run(&self, route: impl FnOnce(&mut Context) -> Route) -> Driver {
        Driver::start(PLAIN, |context| {
            context.progress = Progress::at(Some(self.path("data")), |text| panic!("{text}"));
            route(context)
        })
    }

    fn library(&self) -> Driver {
        let mut driver = self.run(|_| Route::Library(vec![self.path("share")]));
        driver.sees("solved");
        driver
    }

    fn open(&self, name: &str, level: Option<usize>) -> Driver {
        let collection = Collection::open_to_browse(&self.path(name), None).unwrap();
        self.run(|_| Route::Collection(Box::new(collection), level))
    }
}

fn quit(mut driver: Driver) {
    driver.app.hide();
    assert!(driver.app.close());
}

/// Opens the collection that a search of the library finds first.
fn choose<'a>(driver: &'a mut Driver, name: &str) -> &'a mut Driver {
    driver.press("/").paste(name).press("enter")
}

#[test]
fn built_in_own_recent_and_installed_collections_are_each_listed_once() {
    let computer = Computer::new();
    computer.write("data/levels/trees.sok", &titled(&[("Oak", 7), ("Elm", 8)]));
    computer.write("elsewhere/birds.sok", &titled(&[("Tit", 9), ("Owl", 10)]));
    for name in ["elsewhere/birds.sok", "data/levels/trees.sok", INSTALLED] {
        quit(computer.open(name, None));
    }
    let mut driver = computer.library();
    driver.sees("Built in").sees("Sokoban Tutorial");
    driver.press("/").paste("trees").sees("Your levels folder");
    driver.lacks("Recently opened").sees("trees 0/2");
    driver
        .press("ctrl-u")
        .paste("birds")
        .sees("Recently opened");
    driver
        .press("ctrl-u")
        .paste("hall")
        .sees("Installed: cavepacker");
    driver.sees("Hall I 0/3").sees("Hall II 0/3");
    driver
        .paste("way")
        .sees("Nothing matches")
        .press("enter esc")
        .sees("Built in");
}

#[test]
fn a_board_in_several_collections_counts_once() {
    let computer = Computer::new();
    computer.write("a/one.sok", &titled(&[("Oak", 1), ("Elm", 2)]));
    computer.write(
        "a/two.sok",
        &titled(&[("Oak", 1), ("Ash", 3), ("Ash again", 3)]),
    );
    let mut driver = computer.open("a", Some(0));
    driver.press("right esc esc").sees("1 of 3 solved");
    assert_eq!(driver.words().matches(" 1/2").count(), 2);
}

#[test]
fn the_search_finds_levels_and_authors_and_leads_to_them() {
    let computer = Computer::new();
    let trees = titled(&[("Oak", 7), ("Wych Elm", 8), ("Field Elm", 9)]);
    computer.write(
        "data/levels/trees.sok",
        &format!("{trees}Author: Old Hand\n"),
    );
    computer.write(
        &format!("{INSTALLED}/README.maps"),
        "hall* were made by A. Mason\n",
    );
    let mut driver = computer.library();
    driver
        .press("/")
        .paste("mason")
        .sees("3 levels by A. Mason")
        .lacks("trees");
    driver
        .press("ctrl-u")
        .paste("old hand")
        .sees("Found Field Elm");
    driver
        .press("ctrl-u")
        .paste("trees elm")
        .sees("Found Wych Elm")
        .sees("and 1 more");
    driver.press("enter").sees("Field Elm").lacks("Oak");
    driver.press("enter").sees("2/3 Wych Elm");
}

#[test]
fn pasted_levels_join_the_library_once() {
    let computer = Computer::new();
    let mut driver = computer.library();
    for pushes in [11, 12, 11] {
        driver.paste(&corridor(pushes)).sees("Moves 0").press("esc");
    }
    driver.sees("Pasted 0/2");
    let birds = format!(
        "Collection: Birds\n\n{}",
        titled(&[("Tit", 9), ("Owl", 10)])
    );
    driver.paste(&birds).sees("Owl");
    quit(driver);
    computer.library().sees("Pasted 0/2").sees("Birds 0/2");
}

#[test]
fn each_collection_keeps_its_place_and_filter_across_a_restart() {
    let computer = Computer::new();
    let mut driver = computer.library();
    choose(&mut driver, "hall ii")
        .press("end enter right")
        .sees("Hall II › Level 3");
    driver
        .press("esc f f")
        .sees("Only in progress")
        .press("esc");
    choose(&mut driver, "hall")
        .press("down enter")
        .sees("Hall I › Level 2");
    quit(driver);

    let mut driver = computer.library();
    driver
        .sees("You are at level 2")
        .press("enter")
        .lacks("Only");
    driver
        .press("enter")
        .sees("Hall I › Level 2")
        .press("esc esc down");
    driver
        .sees("You are at level 3")
        .sees("1 in progress")
        .press("enter");
    driver
        .sees("Only in progress")
        .press("enter")
        .sees("Hall II › Level 3")
        .sees("Moves 1");
}

#[test]
fn letting_go_of_the_click_that_opened_a_list_chooses_nothing_in_it() {
    let computer = Computer::new();
    quit(computer.open(INSTALLED, Some(4)));
    let mut driver = computer.run(|_| Route::Library(vec![computer.path("share")]));
    driver.mouse(MouseEventKind::Up(MouseButton::Left), (5, 5));
    driver.sees("You are at level 2");
}

#[test]
fn the_place_follows_play_and_a_file_that_has_been_rearranged() {
    let computer = Computer::new();
    computer.write("a.sok", &titled(&[("Oak", 1), ("Elm", 2), ("Ash", 3)]));
    let mut driver = computer.open("a.sok", Some(0));
    driver.press("n").sees("2/3 Elm");
    quit(driver);
    computer.write("a.sok", &titled(&[("Ash", 3), ("Oak", 1), ("Elm", 2)]));
    computer.open("a.sok", None).press("enter").sees("3/3 Elm");
}

#[test]
fn a_win_is_counted_and_leaves_the_unsolved_filter() {
    let computer = Computer::new();
    computer.write("a.sok", &titled(&[("Oak", 1), ("Elm", 2)]));
    let mut driver = computer.open("a.sok", Some(0));
    driver.press("right");
    quit(driver);
    let mut driver = computer.open("a.sok", None);
    driver
        .sees("1 of 2 solved")
        .press("f")
        .sees("Only unsolved")
        .lacks("Oak");
    driver
        .press("f")
        .sees("No level is in progress")
        .press("enter f");
    driver.sees("Oak").lacks("Elm").press("/ e l m").sees("Elm");
}

#[test]
fn a_folder_opens_as_its_sets_and_a_level_number_counts_through_it() {
    let computer = Computer::new();
    let mut driver = computer.open(INSTALLED, None);
    driver
        .sees("All levels in one list 0/6")
        .sees("0 of 6 solved");
    computer.open(INSTALLED, Some(4)).sees("Hall II › Level 2");
    let mut driver = computer.open("share/games", None);
    driver.sees("Hall II 0/3").lacks("All levels");
}

#[test]
fn solutions_in_a_file_are_imported_only_once_their_owner_is_named() {
    for (answer, record) in [("enter", "Assisted: 2/2"), ("down enter", "Best: 2/2")] {
        let computer = Computer::new();
        computer.write(
            "a.sok",
            &format!(
                "{}Solution\nRR\n\n{}Solution\nR\n",
                titled(&[("Oak", 2)]),
                titled(&[("Elm", 3)])
            ),
        );
        let mut driver = computer.open("a.sok", None);
        driver
            .sees("come with solutions")
            .press("ctrl-l")
            .sees("on 1 level.");
        driver
            .press("esc")
            .sees("0 of 2 solved")
            .press("ctrl-l")
            .sees("Whose are they?");
        driver
            .press(answer)
            .sees("1 of 2 solved")
            .sees(record)
            .lacks("come with");
        driver.press("ctrl-l").sees("No solution here is better");
    }
}

#[test]
fn a_record_is_shortened_from_the_browser() {
    let computer = Computer::new();
    let room = "#######\n#     #\n#@$ . #\n#######\n";
    computer.write(
        "a.sok",
        &format!("Oak\n\n{room}\n{}", titled(&[("Elm", 1)])),
    );
    let mut driver = computer.open("a.sok", None);
    driver
        .press("m")
        .sees("no saved solution")
        .press("enter up down right right");
    quit(driver);
    let mut driver = computer.open("a.sok", None);
    driver
        .sees("Best: 4/2")
        .press("m")
        .sees("Shortened, and kept");
    driver.press("esc").sees("Best: 4/2").sees("Assisted: 2/2");
}

//! How a folder or an archive splits into sets.

use zip::CompressionMethod::Stored;

use super::folders::{folder, open, zip};
use super::*;

const PAIR: &str =
    "Title: Trees\nAuthor: Ann\n\nOak\n\n#####\n#@$.#\n#####\n\nElm\n\n#####\n#.$@#\n#####\n";

/// Each set's name, and the titles of its levels.
fn sets(whole: &Collection) -> Vec<String> {
    let line = |set: &Collection| {
        let titles = Vec::from_iter(set.entries.iter().map(|it| it.title.as_str()));
        format!("{}: {}", set.title, titles.join(" "))
    };
    whole.all_sets(|| true).iter().map(line).collect()
}

fn sets_of_files(names: &str) -> Vec<String> {
    let files = Vec::from_iter(
        names
            .split(' ')
            .map(|name| (format!("maps/{name}"), CORRIDOR)),
    );
    let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text)));
    sets(&Collection::open_to_browse(&folder(&files).path().join("maps"), None).unwrap())
}

#[test]
fn numbered_files_make_a_set_for_each_stem() {
    assert_eq!(
        sets_of_files(
            "attic.sok hall01_0001.sok hall01_0002.sok hall14_0001.sok old_mill-9.xsb old_mill-10.xsb route66.sok"
        ),
        [
            "Hall I: 1 2",
            "Hall XIV: 1",
            "Old mill: 1 2",
            "Other levels: attic route66"
        ]
    );
    assert_eq!(
        sets_of_files("cup2001_1.sok cup2001_2.sok screen.1 screen.2"),
        ["Cup 2001: 1 2", "Screen: 1 2"]
    );
}

#[test]
fn files_with_a_folder_to_themselves_take_its_name() {
    assert_eq!(sets_of_files("screen.1 screen.2"), ["maps: 1 2"]);
    assert_eq!(
        sets_of_files("easy/attic.sok easy/cellar.sok hard/deep/1.sok hard/deep/2.sok"),
        ["easy: attic cellar", "deep: 1 2"]
    );
}

#[test]
fn a_set_is_numbered_from_1_and_the_whole_keeps_its_numbers() {
    let files = [
        ("a1.sok", CORRIDOR),
        ("a2.sok", ROOM),
        ("b.sok", PAIR),
        ("c1.sok", CORRIDOR),
        ("c2.sok", ROOM),
    ];
    let (folder, packed) = (folder(&files), folder(&[("all.zip", zip(Stored, &files))]));
    for whole in [open(&folder, ""), open(&packed, "all.zip")] {
        assert_eq!(sets(&whole), ["A: 1 2", "Trees: Oak Elm", "C: 1 2"]);
        let names = Vec::from_iter((0..6).map(|index| whole.set_name(index)));
        assert_eq!(names, ["A", "A", "Trees", "Trees", "C", "C"]);
        let (set, index) = whole.clone().into_set_of(5);
        assert_eq!((set.title.as_str(), index), ("C", 1));
        assert_eq!(set.entries[1].level(), whole.entries[5].level());
    }
}

#[test]
fn a_file_of_several_levels_is_the_same_collection_however_it_is_reached() {
    let folder = folder(&[("a.sok", CORRIDOR), ("b.sok", PAIR)]);
    let (set, alone) = (open(&folder, "").into_set_of(1).0, open(&folder, "b.sok"));
    assert_eq!((&set.origin, &set.set), (&alone.origin, &alone.set));
    assert_eq!((set.file(), &set.author), (alone.file(), &alone.author));
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_in_a_circle_lists_nothing_twice() {
    let folder = folder(&[("maps/b.sok", PAIR)]);
    std::os::unix::fs::symlink(folder.path(), folder.path().join("maps/up")).unwrap();
    assert_eq!(sets(&open(&folder, "maps")), ["Trees: Oak Elm"]);
}

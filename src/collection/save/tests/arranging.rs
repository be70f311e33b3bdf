//! Moving, duplicating and deleting levels.

use super::*;
use LevelEdit::{Delete, Duplicate, MoveEarlier, MoveLater};

/// All that is known of each level, but a title that is only a number.
fn levels(sample: &Sample) -> Vec<String> {
    let facts = |it: &Entry| {
        let title = Some(&it.title).filter(|title| title.parse::<usize>().is_err());
        format!(
            "{:?}",
            (
                it.level().ok(),
                title,
                &it.author,
                &it.notes,
                it.par,
                &it.move_lists
            )
        )
    };
    sample.read().entries.iter().map(facts).collect()
}

#[test]
fn a_level_takes_its_text_along_and_the_gaps_stay() {
    let before = "Set: Trees||Oak\r|@1|Easy.  ||Solution|R|||; Elm|@2|Par: 1||Ash|@3";
    for (index, edit, after) in [
        (
            0,
            MoveLater,
            "Set: Trees||; Elm|@2|Par: 1|||Oak\r|@1|Easy.  ||Solution|R||Ash|@3",
        ),
        (
            2,
            MoveEarlier,
            "Set: Trees||Oak\r|@1|Easy.  ||Solution|R|||Ash|@3||; Elm|@2|Par: 1",
        ),
        (0, Delete, "Set: Trees||; Elm|@2|Par: 1||Ash|@3"),
        (
            2,
            Delete,
            "Set: Trees||Oak\r|@1|Easy.  ||Solution|R|||; Elm|@2|Par: 1",
        ),
        (2, Duplicate, &format!("{before}||Ash|@3")),
    ] {
        let sample = Sample::new(before);
        sample.edit(index, edit).unwrap();
        assert_eq!(sample.text(), spelled_out(after));
    }
}

#[test]
fn every_layout_is_rearranged_and_restored_or_refused() {
    let mut refused = Vec::new();
    for sample in Sample::in_every_layout() {
        let (original, old) = (sample.text(), levels(&sample));
        for (index, edit, order) in [
            (0, MoveLater, &[1, 0, 2][..]),
            (2, MoveEarlier, &[0, 2, 1]),
            (0, Duplicate, &[0, 0, 1, 2]),
            (2, Duplicate, &[0, 1, 2, 2]),
            (0, Delete, &[1, 2]),
            (1, Delete, &[0, 2]),
            (2, Delete, &[0, 1]),
        ] {
            match sample.edit(index, edit) {
                Ok(written) => {
                    let wanted = Vec::from_iter(order.iter().map(|&it: &usize| old[it].clone()));
                    assert_eq!(levels(&sample), wanted, "{order:?}\n{original}");
                    let redo = written.undo(&sample.path).unwrap();
                    assert_eq!(sample.text(), original);
                    let undo = redo.undo(&sample.path).unwrap();
                    assert_eq!(levels(&sample), wanted);
                    undo.undo(&sample.path).unwrap();
                }
                Err(_) => refused.push(format!("{order:?} {}", original.lines().next().unwrap())),
            }
            assert_eq!(sample.text(), original);
        }
    }
    // With 2, 1, 3 those headings no longer count up, and nothing else marks them as titles.
    assert_eq!(
        refused,
        ["[1, 0, 2] ;LEVEL 1", "[1, 0, 2] \u{feff};LEVEL 1"]
    );
}

#[test]
fn an_untitled_level_does_not_take_a_note_for_its_title() {
    let sample = Sample::new("@1||Elm|@2||A note|");
    sample.edit(0, MoveLater).unwrap();
    let details = Vec::from_iter(sample.read().entries.iter().map(Details::of_level));
    assert_eq!(
        details,
        [Details::new("Elm", "", "A note"), Details::new("2", "", "")]
    );
}

#[test]
fn deleting_a_level_keeps_text_that_may_be_the_collections() {
    for (before, index, after) in [
        ("; (c) Ann|@1||Elm|@2|", 0, "; (c) Ann||Elm|@2|"),
        (
            "My rooms||@1||@2|",
            0,
            "Comment:|My rooms|Comment-End:||@2|",
        ),
        (
            "Free to share.|Title: Oak|@1||Title: Elm|@2|",
            0,
            "Free to share.||Title: Elm|@2|",
        ),
        (
            "Oak|@1||Elm|@2|Easy.||Solution|lL||Free to share.|",
            1,
            "Oak|@1||Free to share.|",
        ),
        (
            "Oak|@1||Elm|@2|Easy.|Licence: MIT|",
            1,
            "Oak|@1||Licence: MIT|",
        ),
        (
            "Oak|@1|Copyright: Ann||Elm|@2|Copyright: Bob|",
            1,
            "Oak|@1|Copyright: Ann|",
        ),
    ] {
        let sample = Sample::new(before);
        let deleted = sample.edit(index, Delete).expect(before);
        assert_eq!(sample.text(), spelled_out(after));
        deleted.undo(&sample.path).unwrap();
        assert_eq!(sample.text(), spelled_out(before));
    }
}

#[test]
fn undo_keeps_what_has_been_written_since() {
    let sample = Sample::new("Oak|@1|Easy.||Elm|@2||Ash|@3|");
    let deleted = sample.edit(0, Delete).unwrap();
    let moved = sample.edit(0, MoveLater).unwrap();
    fs::write(&sample.path, sample.text().replace("Ash", "Yew")).unwrap();
    moved.undo(&sample.path).unwrap();
    deleted.undo(&sample.path).unwrap();
    assert_eq!(sample.text(), spelled_out("Oak|@1|Easy.||Elm|@2||Yew|@3|"));
}

#[test]
fn an_slc_file_states_its_largest_level_after_a_deletion() {
    let sample = Sample::new(LAYOUTS[LAYOUTS.len() - 1]);
    let deleted = sample.edit(2, Delete).unwrap();
    assert!(sample.text().contains("MaxWidth='6'"));
    fs::write(&sample.path, sample.text() + "\n").unwrap();
    deleted.undo(&sample.path).unwrap();
    assert!(sample.text().contains("MaxWidth='7'"));
}

#[test]
fn what_would_lose_something_is_refused_with_its_cause() {
    assert!(
        Sample::new("@1")
            .refusal(0, Delete)
            .contains("at least one")
    );
    let grids = Sample::new("11111|12341|11111||11111|14321|11111");
    assert!(grids.refusal(0, MoveLater).contains("digit grids"));
    let solved = Sample::new("@1||@2");
    fs::write(solved.path.with_extension("sol"), "R\nlL").unwrap();
    assert!(solved.refusal(0, Duplicate).contains("mine.sol"));
}

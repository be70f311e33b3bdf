//! Titles, authors and notes.

use super::*;

/// Changes the details of a level, or with no index those of the collection.
fn change(
    sample: &Sample,
    index: Option<usize>,
    change: impl Fn(&mut Details),
) -> Result<WrittenEdit> {
    let seen = details(sample, index);
    let mut new = seen.clone();
    change(&mut new);
    match index {
        Some(index) => sample.edit(index, LevelEdit::Describe(new)),
        None => describe_collection(&sample.path, seen, new),
    }
}

fn details(sample: &Sample, index: Option<usize>) -> Details {
    let read = sample.read();
    index.map_or(Details::of_collection(&read), |it| {
        Details::of_level(&read.entries[it])
    })
}

#[track_caller]
fn assert_changes(
    index: Option<usize>,
    field: fn(&mut Details) -> &mut String,
    cases: &[[&str; 3]],
) {
    for [before, value, after] in cases {
        let sample = Sample::new(before);
        change(&sample, index, |it| *field(it) = value.replace('|', "\n")).expect(before);
        assert_eq!(sample.text(), spelled_out(after));
    }
}

#[test]
fn a_title_is_changed_where_it_stands() {
    assert_changes(
        Some(0),
        |it| &mut it.title,
        &[
            ["Old\r|\r|@1\r|Note", "New", "New\r|\r|@1\r|Note"],
            ["; Set|; Old|@1", "New", "; Set|; New|@1"],
            ["Old|@1", "dull", "; dull|@1"],
            ["Old|@1", "Par: 3", "Old|@1|Title: Par: 3|"],
            ["1|@1|;TITLE:Old|", "New", "1|@1|;TITLE:New|"],
            ["@1|Par: 1|", "New", "@1|Title: New|Par: 1|"],
            [
                "Title: Old|@1||Title: Two|@2",
                "New",
                "Title: New|@1||Title: Two|@2",
            ],
            [
                "<Level Width='5' Id='Old'>@X1</Level>",
                "A&B",
                "<Level Width='5' Id='A&amp;B'>@X1</Level>",
            ],
        ],
    );
}

#[test]
fn an_author_is_changed_where_it_stands() {
    assert_changes(
        Some(0),
        |it| &mut it.author,
        &[
            ["Oak|@1|;author :  Ann |", "Bob", "Oak|@1|;author :  Bob |"],
            ["Oak|@1|Author: Ann|Par: 1", "", "Oak|@1|Par: 1"],
            ["Oak|@1", "Bob", "Oak|@1|Author: Bob|"],
            [
                "@1|; Oak||@2|; Elm",
                "Bob",
                "@1|; Oak|Author: Bob||@2|; Elm",
            ],
            [
                "Author: Ann||Oak|@1|",
                "",
                "Author: Ann||Oak|@1|Author: Unknown|",
            ],
            [
                "<Level >@X1</Level>",
                "Bob",
                "<Level Copyright=\"Bob\" >@X1</Level>",
            ],
        ],
    );
}

#[test]
fn only_the_changed_lines_of_notes_are_written() {
    assert_changes(
        Some(0),
        |it| &mut it.notes,
        &[
            [
                "Oak|@1|Par: 1||Solution|R",
                "Hi",
                "Oak|@1|Par: 1|; Hi||Solution|R",
            ],
            [
                "Oak|@1|  one |two|\tthree|",
                "one|new|three|more",
                "Oak|@1|  one |new|\tthree|more|",
            ],
            ["Oak|@1|;one||;two|Par: 1", "one", "Oak|@1|;one|Par: 1"],
            ["@1||@2", "Hi", "@1|Comment:|; Hi|Comment-End:||@2"],
        ],
    );
}

#[test]
fn the_collection_is_described_above_its_first_level() {
    assert_changes(
        None,
        |it| &mut it.title,
        &[
            ["Oak|@1", "Trees", "Collection: Trees||Oak|@1"],
            ["Title:Old|Hi||Oak|@1", "Trees", "Title:Trees|Hi||Oak|@1"],
            ["Title: Old||Oak|@1", "", "|Oak|@1"],
        ],
    );
    let slc = |head: &str| {
        format!(
            "<SokobanLevels>|  {head}<LevelCollection><Level>@X1</Level></LevelCollection></SokobanLevels>"
        )
    };
    let described = slc("<Description>|  A &lt; B|  </Description>|  <Url>a</Url>|  ");
    assert_changes(
        None,
        |it| &mut it.notes,
        &[
            [
                &slc(""),
                "A&B",
                &slc("<Description>A&amp;B</Description>|  "),
            ],
            [
                &described,
                "A < B|Url: b|C",
                &slc("<Description>|  A &lt; B|C|  </Description>|  <Url>b</Url>|  "),
            ],
            [
                &described,
                "A < B",
                &slc("<Description>|  A &lt; B|  </Description>|  "),
            ],
        ],
    );
}

#[test]
fn every_detail_can_be_set_and_undone_in_every_layout() {
    let notes = [
        "A remark.",
        "Two\n\nparagraphs",
        "#####\n#@$.#\n#####\nSolution\nR\nPar: 9",
        "",
    ];
    for sample in Sample::in_every_layout() {
        let original = sample.text();
        for index in [None, Some(0), Some(1), Some(2)] {
            let mut written = Vec::new();
            for notes in notes
                .iter()
                .filter(|_| index.is_none() || !original.contains("<L>"))
            {
                let new = Details::new("Zoë's & <mine>", "Zoë", notes);
                let context = format!("{index:?} {notes}\n{}", sample.text());
                written.push(change(&sample, index, |it| it.clone_from(&new)).expect(&context));
                assert_eq!(details(&sample, index), new, "{context}");
            }
            for edit in written.iter().rev() {
                edit.undo(&sample.path).unwrap();
            }
            assert_eq!(sample.text(), original);
        }
    }
}

#[test]
fn a_new_level_has_its_own_details_in_every_layout() {
    for sample in Sample::in_every_layout() {
        for (title, author) in [("Yew", ""), ("", "Zoë"), ("l", "")] {
            let (before, text) = (sample.read(), sample.text());
            let notes = if text.contains("<L>") { "" } else { "Mine." };
            let details = Details::new(title, author, notes);
            let saved = save_level(&sample.path, &longer(), &details, Slot::New).expect(&text);
            let unknown = before.author.as_ref().map_or("", |_| UNKNOWN_AUTHOR);
            let number = (saved.index + 1).to_string();
            let expected = details.or(&Details::new(&number, unknown, ""));
            let all = |it: Collection| Vec::from_iter(it.entries.iter().map(Details::of_level));
            assert_eq!(
                all(sample.read()),
                [all(before), vec![expected]].concat(),
                "{text}"
            );
        }
    }
}

#[test]
fn notes_in_another_encoding_keep_their_bytes() {
    let file = |more: &[u8]| [b"Oak\n5#|#@$.#|5#\n; Caf\xe9 \x82\xa0\n", more].concat();
    let sample = Sample::of_bytes(&file(b""));
    change(&sample, Some(0), |it| it.notes += "\nMore").unwrap();
    assert_eq!(fs::read(&sample.path).unwrap(), file(b"; More\n"));
}

#[test]
fn what_cannot_be_written_right_is_refused_with_its_cause() {
    let grid = Sample::new("11111|12341|11111");
    let latin = Sample::of_bytes(b"\xe9\n5#|#@$.#|5#");
    let slc = Sample::new("<Level>@X1</Level>");
    for (sample, details, cause) in [
        (&grid, Details::new("Oak", "", ""), "digit grids"),
        (&latin, Details::new("Café", "", ""), "plain ASCII"),
        (&latin, Details::new("Oak", "", "Café"), "plain ASCII"),
        (&slc, Details::new("Oak", "", "Hi"), "none for a level"),
    ] {
        let refusal = sample.refusal(0, LevelEdit::Describe(details));
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn someone_elses_edit_is_kept() {
    let sample = Sample::new("Oak|@1|Old|");
    let entry = &sample.read().entries[0];
    fs::write(&sample.path, spelled_out("Oak|@1|Theirs|")).unwrap();
    let describe = |title, notes| {
        let edit = LevelEdit::Describe(Details::new(title, "", notes));
        edit_level(&sample.path, 0, entry, edit).map_err(|error| format!("{error:#}"))
    };
    assert!(
        describe("Oak", "Mine")
            .err()
            .unwrap()
            .contains("someone else")
    );
    describe("Elm", "Old").unwrap();
    assert_eq!(sample.text(), spelled_out("Elm|@1|Theirs|"));
}

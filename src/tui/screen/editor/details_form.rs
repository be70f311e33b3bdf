//! The forms for a level's title, author and notes, and for a collection's.

use crate::collection::Details;
use crate::tui::context::Context;
use crate::tui::screen::background_save::BackgroundSave;
use crate::tui::screen::form::{Form, FormText};

const LABELS: [&str; 3] = ["Title:  ", "Author: ", "Notes:  "];

pub const LEVEL: FormText<3> = FormText {
    header: &["Editor", "About this level"],
    labels: LABELS,
    verb: "save",
    guide: "Only what you change here is written to the file. Records stay with the board.",
};

pub const COLLECTION: FormText<3> = FormText {
    header: &["Editor", "About this collection"],
    labels: LABELS,
    verb: "save",
    guide: "Only what you change here is written to the file. Its author is credited with every \
        level that names none.",
};

pub fn form(
    text: FormText<3>,
    seen: &Details,
    submit: impl Fn(Details, &Context) -> BackgroundSave + 'static,
) -> Form<3> {
    let submit = move |[title, author, notes]: [&str; 3], context: &Context| {
        submit(Details::new(title, author, notes), context)
    };
    Form::with(text, [&seen.title, &seen.author, ""], submit).with_notes(&seen.notes)
}

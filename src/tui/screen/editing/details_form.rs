//! The forms for a level's title, author and notes, and for a collection's.

use crate::collection::Details;
use crate::tui::context::Context;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::background_save::BackgroundSave;
use crate::tui::screen::shared::form_request::{FormRequest, FormText};
use crate::tui::widget::TextField;

pub const LEVEL: FormText = FormText {
    header: &["Editor", "About this level"],

    verb: "save",
    guide: "Only what you change here is written to the file. Records stay with the board.",
};

pub const COLLECTION: FormText = FormText {
    header: &["Editor", "About this collection"],

    verb: "save",
    guide: "Only what you change here is written to the file. Its author is credited with every \
        level that names none.",
};

pub fn form(
    text: FormText,
    seen: &Details,
    submit: impl Fn(Details, &Context) -> BackgroundSave + 'static,
) -> Route {
    let submit = move |[title, author, notes]: [&str; 3], context: &Context| {
        submit(Details::new(title, author, notes), context)
    };
    let fields = [
        ("Title:  ", TextField::new(&seen.title)),
        ("Author: ", TextField::new(&seen.author)),
        ("Notes:  ", TextField::multiline(&seen.notes)),
    ];
    Route::Form(FormRequest::new(text, fields, submit))
}

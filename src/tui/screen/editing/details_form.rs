//! The forms for a level's title, author and notes, and for a collection's.

use crate::collection::Details;
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::background_save::SaveResult;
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
    write: impl Fn(Details) -> SaveResult + Send + Sync + 'static,
) -> Flow {
    let write = move |[title, author, notes]: [&str; 3]| write(Details::new(title, author, notes));
    let fields = [
        ("Title:  ", TextField::new(&seen.title)),
        ("Author: ", TextField::new(&seen.author)),
        ("Notes:  ", TextField::multiline(&seen.notes)),
    ];
    Flow::Push(Route::Form(FormRequest::new(text, fields, write)))
}

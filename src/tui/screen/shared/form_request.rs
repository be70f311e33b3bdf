//! What a form asks, and what it does with the answers.

use super::background_save::BackgroundSave;
use crate::tui::context::Context;
use crate::tui::widget::TextField;

/// What a form says.
pub struct FormText {
    pub header: &'static [&'static str],
    /// What Enter does.
    pub verb: &'static str,
    pub guide: &'static str,
}

type Submit = dyn Fn(&[&str], &Context) -> BackgroundSave;

pub struct FormRequest {
    pub text: FormText,
    /// Each has its label.
    pub fields: Vec<(&'static str, TextField)>,
    pub submit: Box<Submit>,
}

impl FormRequest {
    /// The form closes once the save that `submit` starts has succeeded, and otherwise stays as it
    /// was filled in.
    pub fn new<const N: usize>(
        text: FormText,
        fields: [(&'static str, TextField); N],
        submit: impl Fn([&str; N], &Context) -> BackgroundSave + 'static,
    ) -> Self {
        Self {
            text,
            fields: fields.into(),
            submit: Box::new(move |values, context| {
                submit(std::array::from_fn(|index| values[index]), context)
            }),
        }
    }
}

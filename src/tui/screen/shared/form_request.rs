//! What a form asks, and what it does with the answers.

use std::sync::Arc;

use super::background_save::SaveResult;
use crate::tui::widget::TextField;

/// What a form says.
pub struct FormText {
    pub header: &'static [&'static str],
    /// What Enter does.
    pub verb: &'static str,
    pub guide: &'static str,
}

type Write = dyn Fn(&[String]) -> SaveResult + Send + Sync;

pub struct FormRequest {
    pub text: FormText,
    /// Each has its label.
    pub fields: Vec<(&'static str, TextField)>,
    pub write: Arc<Write>,
}

impl FormRequest {
    /// `write` is given the answers, on another thread. The form closes once it has succeeded, and
    /// otherwise stays as it was filled in.
    pub fn new<const N: usize>(
        text: FormText,
        fields: [(&'static str, TextField); N],
        write: impl Fn([&str; N]) -> SaveResult + Send + Sync + 'static,
    ) -> Self {
        Self {
            text,
            fields: fields.into(),
            write: Arc::new(move |answers| write(std::array::from_fn(|index| &*answers[index]))),
        }
    }
}

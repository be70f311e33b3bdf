//! Asking for another title for a level that is in a file.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::document::SaveTarget;
use super::save::{FORM_WIDTH, Receipt};
use crate::collection::{Entry, rename_level};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::screen::{Flow, Screen};
use crate::tui::widget::{self, TextField};

pub struct Rename {
    file: PathBuf,
    index: usize,
    entry: Entry,
    title: TextField,
    receipt: Rc<Cell<Option<Receipt>>>,
}

impl Rename {
    pub fn new(
        file: &Path,
        index: usize,
        entry: &Entry,
        receipt: Rc<Cell<Option<Receipt>>>,
    ) -> Self {
        Self {
            file: file.to_owned(),
            index,
            entry: entry.clone(),
            title: TextField::new(&entry.title),
            receipt,
        }
    }
}

impl Screen for Rename {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        widget::header(
            &["Editor", "Rename"],
            Line::default(),
            &mut area,
            buffer,
            theme,
        );
        let form = widget::centered(area, FORM_WIDTH, 4);
        let mut lines = vec![
            self.title.line("Title: ", form.width, theme),
            Line::default(),
        ];
        lines.extend(widget::wrap(self.guide(), form.width, theme.faint()));
        widget::write(lines, form, buffer);
    }

    fn commands(&self) -> Vec<Command> {
        vec![Command::main([Action::Confirm], "rename")]
    }

    fn guide(&self) -> &'static str {
        "Only the title changes in the file. Records stay with the board."
    }

    fn act(&mut self, _: Action, context: &mut Context) -> Flow {
        match rename_level(&self.file, self.index, &self.entry, self.title.text()) {
            Ok((index, entry)) => {
                let target = SaveTarget::of(&self.file, index, &entry);
                self.receipt.set(Some(Receipt::Renamed(target)));
                Flow::Back
            }
            Err(error) => {
                context.notices.refuse(format!("Cannot save {error:#}"));
                Flow::Stay
            }
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        self.title.edit(key)
    }

    fn paste(&mut self, text: String, _: &mut Context) -> Flow {
        self.title.insert(&text);
        Flow::Stay
    }
}

//! Saving a level and the moves so far to a new file, for terminals that have no clipboard.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{Flow, Screen, open};
use crate::collection::{Entry, GameKind};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::widget::{self, TextField};

const FORM_WIDTH: u16 = 70;
/// Words of the title that go into the suggested name.
const NAME_WORDS: usize = 5;

pub struct Save {
    name: TextField,
    text: String,
}

impl Save {
    pub fn new(entry: &Entry, game: GameKind) -> Self {
        let title = entry.title.to_lowercase();
        let words = title.split(|sign: char| !sign.is_alphanumeric());
        let words: Vec<_> = words
            .filter(|word| !word.is_empty())
            .take(NAME_WORDS)
            .collect();
        let stem = if words.is_empty() {
            "level".to_owned()
        } else {
            words.join("-")
        };
        let extension = match game {
            GameKind::Fling => "txt",
            GameKind::Sokoban => "sok",
        };
        Self {
            name: TextField::new(&format!("{stem}.{extension}")),
            text: entry.to_string(),
        }
    }

    fn write(&self, path: &Path) -> io::Result<()> {
        let written = File::create_new(path)?.write_all(self.text.as_bytes());
        written.inspect_err(|_| _ = fs::remove_file(path))
    }
}

impl Screen for Save {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        widget::header(
            &["Save to a file"],
            Line::default(),
            &mut area,
            buffer,
            theme,
        );
        let form = widget::centered(area, FORM_WIDTH, 5);
        let mut lines = vec![self.name.line("File: ", form.width, theme), Line::default()];
        lines.extend(widget::wrap(self.guide(), form.width, theme.faint()));
        widget::write(lines, form, buffer);
    }

    fn commands(&self) -> Vec<Command> {
        vec![Command::main([Action::Confirm], "save")]
    }

    fn guide(&self) -> &'static str {
        "The level and your moves so far go into a new file. No file is ever overwritten."
    }

    fn act(&mut self, _: Action, context: &mut Context) -> Flow {
        let path = open::expand(self.name.text());
        let path = path::absolute(&path).unwrap_or(path);
        let name = path.display();
        match self.write(&path) {
            Ok(()) => {
                context.notices.tell(format!("Saved {name}"));
                Flow::Back
            }
            Err(error) => {
                let cause = match error.kind() {
                    io::ErrorKind::AlreadyExists => "it exists, so choose another name".to_owned(),
                    _ => error.to_string(),
                };
                context
                    .notices
                    .refuse(format!("Cannot save {name}: {cause}"));
                Flow::Stay
            }
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        self.name.edit(key)
    }

    fn paste(&mut self, text: String, _: &mut Context) -> Flow {
        self.name.insert(&text);
        Flow::Stay
    }
}

//! Asking which file a new level goes into, and under what title.

use std::cell::Cell;
use std::env;
use std::path::Path;
use std::rc::Rc;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::document::SaveTarget;
use crate::collection::{AnyLevel, GameKind, Slot};
use crate::text;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command, Key};
use crate::tui::screen::{Flow, Screen, open};
use crate::tui::widget::{self, TextField};

pub const FORM_WIDTH: u16 = 70;
const LABELS: [&str; 2] = ["Title: ", "File:  "];

/// What a form has written, for the editor below it to take up.
pub enum Receipt {
    Saved(SaveTarget),
    Renamed(SaveTarget),
}

/// Saves a level, tells the player how that went, and gives its place.
pub fn save(
    file: &Path,
    level: &AnyLevel,
    slot: Slot,
    context: &mut Context,
) -> Option<SaveTarget> {
    let saved = SaveTarget::save(file, level, slot);
    match &saved {
        Ok(SaveTarget {
            file: Some(file),
            saved: Some((index, _)),
        }) => {
            context.progress.add_recent_file(file);
            let news = format!("Saved as level {} of {}", index + 1, file.display());
            context.notices.tell(news);
        }
        Ok(_) => {}
        Err(error) => context.notices.refuse(format!("Cannot save {error:#}")),
    }
    saved.ok()
}

pub struct SaveAs {
    level: AnyLevel,
    /// The title and the file.
    fields: [TextField; 2],
    active: usize,
    receipt: Rc<Cell<Option<Receipt>>>,
}

impl SaveAs {
    pub fn new(level: AnyLevel, file: Option<&Path>, receipt: Rc<Cell<Option<Receipt>>>) -> Self {
        let here = env::current_dir().unwrap_or_default();
        let file = match (file, level.game()) {
            (Some(file), _) => file.strip_prefix(here).unwrap_or(file).to_string_lossy(),
            (None, GameKind::Fling) => "my-boards.txt".into(),
            (None, GameKind::Sokoban) => "my-levels.sok".into(),
        };
        Self {
            fields: [TextField::default(), TextField::new(&file)],
            active: 0,
            level,
            receipt,
        }
    }
}

impl Screen for SaveAs {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let path = ["Editor", "Save as a new level"];
        widget::header(&path, Line::default(), &mut area, buffer, theme);
        let form = widget::centered(area, FORM_WIDTH, 7);
        let mut lines = Vec::new();
        for (index, (field, label)) in self.fields.iter().zip(LABELS).enumerate() {
            let line = match index == self.active {
                true => field.line(label, form.width, theme),
                false => Line::from_iter([
                    Span::styled(label, theme.faint()),
                    text::clean(field.text()).into(),
                ]),
            };
            lines.extend([line, Line::default()]);
        }
        lines.extend(widget::wrap(self.guide(), form.width, theme.faint()));
        widget::write(lines, form, buffer);
    }

    fn commands(&self) -> Vec<Command> {
        vec![
            Command::main([Action::Confirm], "save"),
            Command::main([Action::NextPiece], "other field"),
            Command::extra(Action::UP_DOWN, "other field"),
        ]
    }

    fn guide(&self) -> &'static str {
        "If the file exists, the level goes after its last, and nothing else in it changes."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let [title, file] = self.fields.each_ref().map(|field| field.text().trim());
        if action != Action::Confirm || file.is_empty() {
            self.active = usize::from(self.active == 0 || action == Action::Confirm);
            return Flow::Stay;
        }
        let slot = Slot::New { title };
        match save(&open::expand(file), &self.level, slot, context) {
            None => Flow::Stay,
            target => {
                self.receipt.set(target.map(Receipt::Saved));
                Flow::Back
            }
        }
    }

    fn is_typing(&self) -> bool {
        true
    }

    fn intercept(&mut self, key: Key, _: &mut Context) -> bool {
        self.fields[self.active].edit(key)
    }

    fn paste(&mut self, text: String, _: &mut Context) -> Flow {
        self.fields[self.active].insert(&text);
        Flow::Stay
    }
}

//! Opening levels from inside the game: a file or a folder by its path, or pasted text.

use std::fs;
use std::path::{self, MAIN_SEPARATOR, Path, PathBuf};

use encoding_rs::Encoding;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::collection::{Collection, natural_key};
use crate::grid::Direction;
use crate::store::Progress;
use crate::text;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::PASTED;
use crate::tui::screen::shared::path_text::{expand, unescaped, without_verbatim_prefix};
use crate::tui::theme::Ink;
use crate::tui::widget::{self, List, TextField, fit, take_top};

/// The encodings on offer, as `--encoding` names them. The first is no label, so it leaves the
/// choice to the file.
const ENCODINGS: [&str; 11] = [
    "automatic",
    "latin1",
    "shift_jis",
    "gbk",
    "windows-1251",
    "windows-1250",
    "koi8-r",
    "big5",
    "euc-kr",
    "euc-jp",
    "utf-16le",
];

pub fn read_path(path: &Path, encoding: Option<&'static Encoding>) -> anyhow::Result<Collection> {
    let collection = Collection::open_to_browse(path, encoding)?;
    collection.check_playable().map(|()| collection)
}

/// Reads pasted levels, or the file whose path was pasted, as it is by dropping one on a terminal.
/// Levels that came as text are kept for the library.
pub fn read_pasted(text: &str, progress: &Progress) -> anyhow::Result<Collection> {
    let path = is_one_line(text).then(|| expand(&unescaped(text)));
    // Standard input is the keyboard by now.
    let path = path.filter(|path| path != Path::new("-"));
    match (Collection::from_text(PASTED, text), path) {
        (_, Some(path)) if path.exists() => read_path(&path, None),
        (Err(_), Some(path)) if path.is_absolute() => Collection::open(&path, None),
        (levels, _) => {
            let mut levels = levels?;
            if let Err(error) = progress.keep_pasted(text) {
                levels
                    .warnings
                    .push(format!("The library cannot keep what you pasted: {error}"));
            }
            Ok(levels)
        }
    }
}

fn is_one_line(text: &str) -> bool {
    !text.trim().contains(['\n', '\r'])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum PathKind {
    Recent,
    WholeFolder,
    Folder,
    File,
}

struct OfferedPath {
    kind: PathKind,
    label: String,
    /// What would have to be typed to name it.
    typed: String,
    path: PathBuf,
}

pub struct Open {
    field: TextField,
    recent: Vec<PathBuf>,
    choices: Vec<OfferedPath>,
    list: List,
    /// An index into [`ENCODINGS`].
    encoding: usize,
}

impl Open {
    pub fn new(context: &Context) -> Self {
        let recent = context.progress.recent_files();
        let plain = |path: &PathBuf| without_verbatim_prefix(&path.to_string_lossy()).into();
        let mut open = Self {
            field: TextField::default(),
            recent: recent.iter().map(plain).collect(),
            choices: Vec::new(),
            list: List::default(),
            encoding: 0,
        };
        open.refresh();
        open
    }

    /// Lists what the typed path could go on to name.
    fn refresh(&mut self) {
        let typed = self.field.text();
        let (folder, stem) = typed.split_at(typed.rfind(path::is_separator).map_or(0, |at| at + 1));
        let place = expand(if folder.is_empty() { "." } else { folder });
        let wanted = stem.to_lowercase();

        let entries = fs::read_dir(&place).into_iter().flatten().flatten();
        let names = entries.map(|entry| entry.file_name()).chain(["..".into()]);
        let listed = names.filter_map(|file_name| {
            let name = text::clean(&file_name.to_string_lossy());
            let hidden = name.starts_with('.') && name != ".." && !stem.starts_with('.');
            if hidden || !name.to_lowercase().contains(&wanted) {
                return None;
            }
            let path = place.join(file_name);
            let (kind, label) = match path.is_dir() {
                true => (PathKind::Folder, format!("{name}{MAIN_SEPARATOR}")),
                false => (path.is_file().then_some(PathKind::File)?, name),
            };
            let typed = format!("{folder}{label}");
            Some(OfferedPath {
                kind,
                label,
                typed,
                path,
            })
        });
        let mut choices: Vec<_> = listed.collect();
        choices.sort_by_cached_key(|choice| {
            let is_exact = choice.label.trim_end_matches(MAIN_SEPARATOR) == stem;
            (!is_exact, choice.kind, natural_key(&choice.label))
        });

        let choice = |kind, label, path: &PathBuf| OfferedPath {
            kind,
            label,
            typed: path.to_string_lossy().into_owned(),
            path: path.clone(),
        };
        self.choices = match (folder, stem) {
            ("", "") => {
                let label = |path: &Path| text::clean(&path.to_string_lossy());
                let recent = self.recent.iter();
                recent
                    .map(|path| choice(PathKind::Recent, label(path), path))
                    .collect()
            }
            (_, "") if place.is_dir() => {
                vec![choice(
                    PathKind::WholeFolder,
                    "Every level in this folder".into(),
                    &place,
                )]
            }
            _ => Vec::new(),
        };
        self.choices.extend(choices);
        self.list.selected = 0;
    }

    fn complete(&mut self) {
        if let Some(choice) = self.choices.get(self.list.selected) {
            self.field = TextField::new(&choice.typed);
            self.refresh();
        }
    }
}

impl Screen for Open {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let encoding = Line::from_iter([
            Span::styled("Encoding ", theme.faint()),
            Span::styled(format!("‹ {} ›", ENCODINGS[self.encoding]), theme.accent()),
        ]);
        widget::header(&["Open a file"], encoding, &mut area, buffer, theme);
        let top = take_top(&mut area, 3).inner(Margin::new(2, 1));
        widget::write([self.field.line("Path: ", top.width, theme)], top, buffer);
        if self.choices.is_empty() {
            let none = Line::styled("  Nothing here has that name.", theme.faint());
            widget::write([none], area, buffer);
        }
        let width = List::text_width(area).saturating_sub("recent  ".len());
        let row = |index: usize| {
            let choice = &self.choices[index];
            let (tag, ink) = match choice.kind {
                PathKind::Recent => ("recent", Ink::Accent),
                PathKind::WholeFolder => ("", Ink::Accent),
                PathKind::Folder => ("folder", Ink::Hint),
                PathKind::File => ("", Ink::Text),
            };
            // A long path keeps its end, which is the part that tells files apart.
            let excess = choice.label.chars().count().saturating_sub(width);
            let label: String = match excess {
                0 => choice.label.clone(),
                _ => ['…']
                    .into_iter()
                    .chain(choice.label.chars().skip(excess + 1))
                    .collect(),
            };
            Line::from_iter([
                Span::styled(format!("{tag:8}"), theme.faint()),
                Span::styled(fit(&label, width), theme.ink(ink)),
            ])
        };
        self.list
            .draw(self.choices.len(), &row, area, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::from(List::commands("choose"));
        commands.push(Command::main([Action::Confirm], "open"));
        commands.push(Command::main([Action::NextPiece], "complete"));
        commands.push(Command::main(Action::LEFT_RIGHT, "encoding"));
        commands
    }

    fn guide(&self) -> &'static str {
        "Type the path of a level file of either game, or of a folder of them; ~ is your home. \
         Ctrl-W erases the last part, and Ctrl-U all of it. If a file's titles come out \
         garbled, choose its encoding and open it again."
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Flow {
        let chosen = self.choices.get(self.list.selected);
        match action {
            Action::NextPiece => self.complete(),
            Action::Go(Direction::Right) => self.encoding = (self.encoding + 1) % ENCODINGS.len(),
            Action::Go(Direction::Left) => {
                self.encoding = self.encoding.checked_sub(1).unwrap_or(ENCODINGS.len() - 1);
            }
            Action::Confirm if chosen.is_some_and(|it| it.kind == PathKind::Folder) => {
                self.complete()
            }
            Action::Confirm => {
                let path = match (chosen, self.field.text()) {
                    (Some(choice), _) => choice.path.clone(),
                    // Standard input is the keyboard by now.
                    (None, "-") => PathBuf::from("./-"),
                    (None, typed) => expand(&unescaped(typed)),
                };
                let encoding = Encoding::for_label(ENCODINGS[self.encoding].as_bytes());
                return Flow::Push(Route::File(path, encoding));
            }
            _ => self.list.act(action, self.choices.len()),
        }
        Flow::Stay
    }

    fn field(&mut self) -> Option<&mut TextField> {
        Some(&mut self.field)
    }

    fn edited(&mut self, _: &mut Context) {
        self.refresh();
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match self.list.mouse(mouse, self.choices.len()) {
            Some(_) => self.act(Action::Confirm, context),
            None => Flow::Stay,
        }
    }

    fn paste(&mut self, text: String, _: &mut Context) -> Flow {
        if !is_one_line(&text) {
            return Flow::Push(Route::Pasted(text));
        }
        self.field.insert(&unescaped(&text));
        self.refresh();
        Flow::Stay
    }
}

//! Changing the settings and the keys. Each change applies and is saved at once.

mod sample;
mod values;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use crate::grid::Direction;
use crate::tui::event::MouseEvent;
use crate::tui::screen::flow::{Flow, Screen};

use crate::store::settings::Binding;
use crate::text;

use crate::tui::context::Context;
use crate::tui::keymap::{ACTIONS, Action, Command, Key, KeyCode};
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Click, List, fit, take_bottom, take_left, take_top};
use values::SETTINGS;

const ROWS: usize = SETTINGS.len() + ACTIONS.len();
const WIDEST: u16 = 110;
const LIST_WIDTH: u16 = 44;
/// With less room beside the list, there is no picture.
const PICTURE_FROM_WIDTH: u16 = 16;
const LABEL_WIDTH: usize = 21;

#[derive(Default)]
pub struct SettingsScreen {
    list: List,
    /// While waiting for a key to bind: the keys that the action keeps beside it.
    keeping: Option<Vec<Key>>,
}

impl SettingsScreen {
    /// The action whose row is chosen, with its name.
    fn action(&self) -> Option<(Action, &'static str)> {
        let &(action, name, _) = &ACTIONS[self.list.selected.checked_sub(SETTINGS.len())?];
        Some((action, name))
    }
}

/// Gives an action these keys, or with `None` its preset's.
fn set_keys(name: &str, keys: Option<Vec<Key>>, context: &mut Context) {
    context.settings.keys.retain(|it| it.action != name);
    context.settings.keys.extend(keys.map(|keys| Binding {
        action: name.to_owned(),
        keys: keys.into_iter().map(Key::name).collect(),
        line: 0,
    }));
    context.save_keys(name);
}

/// Adds a key to an action, taking it from any other unless the menus could not do without it.
fn bind(key: Key, mut keys: Vec<Key>, (action, name): (Action, &str), context: &mut Context) {
    let holders = ACTIONS
        .iter()
        .filter(|it| it.0 != action)
        .filter_map(|&(holder, name, _)| {
            let (taken, left): (Vec<_>, Vec<_>) =
                context.keymap.keys(holder).partition(|&it| it == key);
            (!taken.is_empty()).then_some((holder, name, left))
        });
    let holders: Vec<_> = holders.collect();
    let is_vital = |it| matches!(it, Action::Go(_) | Action::Confirm | Action::Back);
    if let Some((_, holder, _)) = holders.iter().find(|it| is_vital(it.0) && it.2.is_empty()) {
        return context
            .notices
            .refuse(format!("{key} is the only key for {holder}."));
    }
    for (_, holder, left) in holders {
        context.notices.tell(format!("Took {key} from {holder}."));
        if context.settings.keys.iter().any(|it| it.action == holder) {
            set_keys(holder, Some(left), context);
        }
    }
    keys.retain(|&kept| kept != key);
    keys.push(key);
    set_keys(name, Some(keys), context);
}

impl Screen for SettingsScreen {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        widget::header(&["Settings"], "", &mut area, buffer, theme);
        let mut area = widget::centered(area, WIDEST, area.height);
        take_top(&mut area, 1);
        let foot = take_bottom(&mut area, 4).inner(Margin::new(2, 0));
        let about = SETTINGS.get(self.list.selected).map(|it| it.about);
        let about = about.unwrap_or("A key that is already in use moves to this action.");
        let (state, style) = match context.are_settings_saved() {
            true => ("Saved", theme.faint()),
            false => ("Some changes are not", theme.ink(Ink::Danger)),
        };
        let file = text::clean(&format!("{state} in {}", context.settings_file));
        let mut lines = vec![Line::default()];
        lines.extend(widget::wrap(about, foot.width, theme.page()));
        lines.push(Line::styled(fit(&file, foot.width.into()), style));
        widget::write(lines, foot, buffer);

        let awaiting_key = self.keeping.as_ref().map(|_| self.list.selected);
        let row = |index: usize| {
            let (label, value) = match SETTINGS.get(index) {
                Some(setting) => {
                    let spelling = context.settings.spelling(setting.name);
                    let value = match spelling.trim_matches('"').trim_end_matches(".0") {
                        "true" => "on",
                        "false" => "off",
                        value => value,
                    };
                    (setting.label.to_owned(), format!("‹ {value} ›"))
                }
                None => {
                    let (action, name, _) = ACTIONS[index - SETTINGS.len()];
                    let keys = context.keymap.labels(&Command::main([action], ""));
                    let keys = match awaiting_key == Some(index) {
                        true => "press a key…".into(),
                        false => keys.join(", "),
                    };
                    (format!("Key: {}", name.replace('_', " ")), keys)
                }
            };
            Line::from_iter([
                Span::raw(fit(&label, LABEL_WIDTH)),
                Span::styled(value, theme.accent()),
            ])
        };

        let place = take_left(&mut area, LIST_WIDTH);
        self.list.draw(ROWS, &row, place, buffer, theme);

        if area.width >= PICTURE_FROM_WIDTH {
            sample::draw(area.inner(Margin::new(2, 0)), buffer, theme);
        }
    }

    fn commands(&self) -> Vec<Command> {
        if self.keeping.is_some() {
            return vec![Command::main([Action::Back], "cancel")];
        }
        let mut commands = Vec::from(List::commands("choose"));
        commands.extend(match self.action() {
            Some(_) => vec![
                Command::main([Action::Confirm], "set key"),
                Command::main([Action::Select], "add key"),
                Command::main([Action::Undo], "reset"),
            ],
            None => vec![
                Command::main(Action::LEFT_RIGHT, "change"),
                Command::extra([Action::Confirm, Action::Select], "change"),
            ],
        });
        commands.push(Command::extra([Action::Settings], "close"));
        commands
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        let sideways = Action::LEFT_RIGHT.contains(&action);
        match (action, self.action()) {
            (Action::Settings, _) => return Flow::Back,
            (Action::Back, _) => self.keeping = None,
            (Action::Confirm, Some(_)) => self.keeping = Some(Vec::new()),
            (Action::Select, Some((chosen, _))) => {
                self.keeping = Some(context.keymap.keys(chosen).collect());
            }
            (Action::Undo, Some((_, name))) => set_keys(name, None, context),
            (_, None) if sideways || matches!(action, Action::Confirm | Action::Select) => {
                let setting = &SETTINGS[self.list.selected];
                (setting.turn)(context, action != Action::Go(Direction::Left));
                context.save_setting(setting.name);
            }
            _ => self.list.act(action, ROWS),
        }
        Flow::Stay
    }

    fn is_typing(&mut self) -> bool {
        self.keeping.is_some()
    }

    fn intercept(&mut self, key: Key, context: &mut Context) -> bool {
        let Some((kept, action)) = self.keeping.take().zip(self.action()) else {
            return false;
        };
        // A key that the settings file has no name for could not be read back.
        if key.code != KeyCode::Esc && key.name().parse() == Ok(key) {
            bind(key, kept, action, context);
        }
        true
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        match self.keeping.is_none() && self.list.mouse(mouse, ROWS) == Some(Click::Again) {
            true => self.act(Action::Confirm, context),
            false => Flow::Stay,
        }
    }
}

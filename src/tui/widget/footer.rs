//! The last row of the screen: the keys that work just now.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::take_left;
use crate::tui::keymap::{Action, Command, Keymap};
use crate::tui::theme::Theme;

/// Remembers where each command was written, so that a click can run it.
#[derive(Default)]
pub struct Footer {
    buttons: Vec<(Rect, Action)>,
}

impl Footer {
    /// Names the commands in order, as far as there is room. Help, the way to the rest, always has.
    pub fn draw(
        &mut self,
        commands: &[Command],
        keymap: &Keymap,
        mut area: Rect,
        buffer: &mut Buffer,
        theme: &Theme,
    ) {
        let named = commands.iter().filter(|command| command.in_footer);
        let items = named.filter_map(|command| {
            let keys = keymap.labels(command).into_iter().next()?;
            let spans = [
                Span::styled(format!(" {keys} "), theme.accent()),
                Span::raw(format!("{} ", command.label)),
            ];
            Some((command, Line::from_iter(spans)))
        });
        let items: Vec<_> = items.collect();
        let is_help = |command: &Command| command.actions == [Action::Help];
        let help = items.iter().find(|item| is_help(item.0));
        let mut room = usize::from(area.width).saturating_sub(help.map_or(0, |it| it.1.width()));

        buffer.set_style(area, theme.panel());
        self.buttons.clear();
        for (command, line) in items {
            if !is_help(command) {
                let Some(left) = room.checked_sub(line.width()) else {
                    continue;
                };
                room = left;
            }
            let place = take_left(&mut area, line.width() as u16);
            line.render(place, buffer);
            if let [action] = command.actions[..] {
                self.buttons.push((place, action));
            }
        }
    }

    pub fn action_at(&self, mouse: Position) -> Option<Action> {
        let button = self.buttons.iter().find(|it| it.0.contains(mouse));
        button.map(|it| it.1)
    }
}

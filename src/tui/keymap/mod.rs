//! Which key asks for which action: the defaults, patched by a preset and then by the player.

mod action;
mod key;

pub use action::{ACTIONS, Action, Command};
pub use key::{Key, KeyCode, Modifiers};

use crate::store::settings::{Binding, Mistake, Preset, Settings};

#[derive(Clone)]
pub struct Keymap {
    /// An action's first key is the one that the footer names.
    bindings: Vec<(Key, Action)>,
}

impl Keymap {
    pub fn new(settings: &Settings) -> (Self, Vec<Mistake>) {
        let keys = |names: &'static str| {
            let parse = |name: &str| name.parse().expect("a built-in key's name");
            names.split(' ').map(parse)
        };
        let defaults = ACTIONS
            .iter()
            .flat_map(|&(action, _, names)| keys(names).map(move |key| (key, action)));
        let mut keymap = Self {
            bindings: defaults.collect(),
        };
        if settings.keymap == Preset::Vi {
            for &(action, names) in action::VI {
                keymap.bind(action, keys(names).collect());
            }
        }
        let mistakes = settings.keys.iter().filter_map(|binding| {
            let (cause, line) = (keymap.patch(binding).err()?, binding.line);
            Some(Mistake { line, cause })
        });
        let mistakes = mistakes.collect();
        (keymap, mistakes)
    }

    fn patch(&mut self, binding: &Binding) -> Result<(), String> {
        let named = ACTIONS.iter().find(|entry| entry.1 == binding.action);
        let unknown = || format!("there is no action named {:?}", binding.action);
        let &(action, ..) = named.ok_or_else(unknown)?;
        let keys = binding.keys.iter().map(|name| name.parse());
        let keys: Vec<Key> = keys.collect::<Result<_, _>>()?;
        if keys.contains(&Key::INTERRUPT) || keys.contains(&Key::SUSPEND) {
            return Err("Ctrl-C always quits, and Ctrl-Z always suspends".to_owned());
        }
        self.bind(action, keys);
        Ok(())
    }

    /// Gives the action these keys and no others, taking them from whatever had them.
    fn bind(&mut self, action: Action, keys: Vec<Key>) {
        self.bindings
            .retain(|(key, bound)| *bound != action && !keys.contains(key));
        self.bindings
            .extend(keys.into_iter().map(|key| (key, action)));
    }

    /// The keys that are left while a text field takes those that type.
    pub fn while_typing(&self) -> Self {
        let mut keymap = self.clone();
        keymap.bindings.retain(|(key, _)| key.typed().is_none());
        keymap
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        let bound = self.bindings.iter().filter(move |it| it.1 == action);
        bound.map(|it| it.0)
    }

    /// Some terminals send Backspace as Ctrl-H, so it is Backspace unless the player has bound it.
    pub fn meant_by(&self, key: Key) -> Key {
        match key == Key::control('h') && self.bindings.iter().all(|it| it.0 != key) {
            true => Key::BACKSPACE,
            false => key,
        }
    }

    /// The first action on offer that has this key.
    pub fn resolve(&self, key: Key, commands: &[Command]) -> Option<Action> {
        let mut offered = commands.iter().flat_map(|command| &command.actions);
        offered
            .find(|&&action| self.bindings.contains(&(key, action)))
            .copied()
    }

    /// How a sentence names the action's key.
    pub fn label(&self, action: Action) -> String {
        let key = self.keys(action).next();
        key.map_or_else(|| "(no key)".to_owned(), |key| key.to_string())
    }

    /// The ways to type a command: the first key of each of its actions, then the second, and so
    /// on, as in `["←↓↑→", "wasd"]`.
    pub fn labels(&self, command: &Command) -> Vec<String> {
        let nth_keys = |n| {
            let keys = command.actions.iter();
            let keys = keys.filter_map(|&action| Some(self.keys(action).nth(n)?.to_string()));
            Some(join(&keys.collect::<Vec<_>>())).filter(|label| !label.is_empty())
        };
        (0..).map_while(nth_keys).collect()
    }

    /// A row for each label among the commands, with every way to type them.
    pub fn table(&self, commands: &[Command]) -> Vec<(Vec<String>, &'static str)> {
        let mut rows: Vec<(Vec<String>, &str)> = Vec::new();
        for command in commands {
            match rows.iter_mut().find(|row| row.1 == command.label) {
                Some(row) => row.0.extend(self.labels(command)),
                None => rows.push((self.labels(command), command.label)),
            }
        }
        rows.retain(|row| !row.0.is_empty());
        rows
    }
}

/// Runs labels together where they differ only in their last sign, as in `Shift-←↓↑→`.
fn join(labels: &[String]) -> String {
    let stem = |label: &String| {
        let mut signs = label.chars();
        signs.next_back();
        signs.as_str().to_owned()
    };
    let shared = labels.first().map(stem).unwrap_or_default();
    let arrows = |label: &String| label.ends_with(['←', '↓', '↑', '→']);
    let directions = labels.len() > 2 || labels.iter().all(arrows);
    if directions && labels.iter().all(|label| stem(label) == shared) {
        let signs = labels.iter().map(|label| &label[shared.len()..]);
        let signs: String = signs.collect();
        // The order that spells `hjkl` misspells this one.
        shared.clone() + &signs.replace("aswd", "wasd").replace("ASWD", "WASD")
    } else {
        labels.join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction;

    fn keymap(config: &str) -> (Keymap, Vec<Mistake>) {
        Keymap::new(&Settings::parse(config).0)
    }

    #[test]
    fn a_players_key_is_taken_from_the_action_that_had_it() {
        let (keymap, mistakes) = keymap("[keys]\nhint = 'u'");
        let offered = [Command::main([Action::Undo, Action::Hint], "")];
        let resolve = |name: &str| keymap.resolve(name.parse().unwrap(), &offered);
        assert_eq!(mistakes, []);
        assert_eq!(resolve("u"), Some(Action::Hint));
        assert_eq!(resolve("h"), None);
        assert_eq!(keymap.label(Action::Undo), "Backspace");
    }

    #[test]
    fn ctrl_h_is_backspace_unless_it_is_bound() {
        let ctrl_h = Key::control('h');
        assert_eq!(keymap("").0.meant_by(ctrl_h), Key::BACKSPACE);
        assert_eq!(keymap("[keys]\nhint = 'ctrl-h'").0.meant_by(ctrl_h), ctrl_h);
    }

    #[test]
    fn a_wrong_binding_names_its_line_and_leaves_the_default() {
        let (keymap, mistakes) = keymap("[keys]\nhnit = 'z'\nundo = 'zz'\nredo = 'ctrl-c'");
        let lines: Vec<_> = mistakes.iter().map(|mistake| mistake.line).collect();
        assert_eq!(lines, [2, 3, 4]);
        assert_eq!(keymap.label(Action::Undo), "u");
    }

    #[test]
    fn the_manual_lists_each_action_with_its_keys() {
        let manual = include_str!("../../../docs/settings.md");
        for &(_, name, keys) in ACTIONS {
            let keys = keys.replace(' ', "` `").replace('|', "\\|");
            let row = format!("| `{name}` | `{keys}` |");
            assert!(manual.contains(&row), "{row}");
        }
    }

    #[test]
    fn the_vi_preset_leaves_no_action_without_a_key() {
        let (keymap, _) = keymap("keymap = 'vi'");
        assert_eq!(keymap.label(Action::Go(Direction::Left)), "h");
        for &(action, name, _) in ACTIONS {
            assert!(keymap.keys(action).next().is_some(), "{name}");
        }
        let labels = keymap.labels(&Command::main(Action::DASH, ""));
        assert_eq!(labels, ["HJKL", "Shift-←↓↑→"]);
    }
}

//! The settings, and how their text is read.

use std::ops::{Range, RangeInclusive};

use serde::de::IntoDeserializer;
use serde::{Deserialize, Serialize, Serializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::own_look::{OwnLook, OwnLooks};

/// A file with more is not a settings file, and is not worth reading again for each.
const MOST_BROKEN_LINES: usize = 20;

/// From a moment to an hour.
const HINT_SECONDS: RangeInclusive<f64> = 0.01..=3600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Look {
    Auto,
    Dark,
    Light,
    Colorblind,
    Mono,
    Ascii,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Colors {
    Auto,
    Truecolor,
    #[serde(rename = "256")]
    Indexed,
    #[serde(rename = "16")]
    Basic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Default,
    Vi,
}

/// How boards are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum ImageMode {
    Auto,
    Kitty,
    Sixel,
    Blocks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tiles {
    Default,
}

/// A theme or a tile set.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice<T> {
    BuiltIn(T),
    Own(OwnLook),
}

impl<T: Serialize> Serialize for Choice<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::BuiltIn(choice) => choice.serialize(serializer),
            Self::Own(look) => look.name.serialize(serializer),
        }
    }
}

/// One entry of `[keys]`, as written. The keymap judges the names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub action: String,
    pub keys: Vec<String>,
    pub line: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Settings {
    pub theme: Choice<Look>,
    pub tiles: Choice<Tiles>,
    pub graphics: ImageMode,
    pub colors: Colors,
    pub animations: bool,
    pub warnings: bool,
    pub dead_squares: bool,
    pub coordinates: bool,
    pub clock: bool,
    pub mouse: bool,
    pub hint_seconds: f64,
    pub keymap: Preset,
    #[serde(skip)]
    pub keys: Vec<Binding>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            theme: Choice::BuiltIn(Look::Auto),
            tiles: Choice::BuiltIn(Tiles::Default),
            graphics: ImageMode::Auto,
            colors: Colors::Auto,
            animations: true,
            warnings: true,
            dead_squares: false,
            coordinates: false,
            clock: true,
            mouse: true,
            hint_seconds: 10.0,
            keymap: Preset::Default,
            keys: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Mistake {
    pub line: usize,
    pub cause: String,
}

impl Mistake {
    fn in_syntax(error: &toml::de::Error, text: &str) -> Self {
        Self {
            line: error.span().map_or(1, |span| Self::line_at(text, span)),
            cause: error.message().to_owned(),
        }
    }

    pub(super) fn line_at(text: &str, span: Range<usize>) -> usize {
        let before = text.bytes().take(span.start);
        before.filter(|&byte| byte == b'\n').count() + 1
    }
}

/// Empties each line that is no TOML by itself, since the parser may lose what follows one.
fn without_broken_lines(text: &str) -> (String, Vec<Mistake>) {
    let mut lines: Vec<_> = text.lines().collect();
    let mut mistakes = Vec::new();
    loop {
        let text = lines.join("\n");
        let mistake = DeTable::parse(&text)
            .err()
            .map(|it| Mistake::in_syntax(&it, &text));
        let is_broken = |it: &Mistake| DeTable::parse(lines[it.line - 1]).is_err();
        match mistake.filter(is_broken) {
            Some(mut mistake) if mistakes.len() < MOST_BROKEN_LINES => {
                let broken = std::mem::take(&mut lines[mistake.line - 1]);
                let value = broken.split_once('=').map_or("", |it| it.1.trim_start());
                if value.starts_with(char::is_alphabetic) {
                    mistake.cause = "expected true, false, a number, or a word in quotes".into();
                }
                mistakes.push(mistake);
            }
            _ => return (text, mistakes),
        }
    }
}

type Value<'text> = Spanned<DeValue<'text>>;

impl Settings {
    #[cfg(test)]
    pub fn parse(text: &str) -> (Self, Vec<Mistake>) {
        Self::parse_among(text, &OwnLooks::default())
    }

    /// Takes every entry that is right, and lists the others.
    pub fn parse_among(text: &str, own: &OwnLooks) -> (Self, Vec<Mistake>) {
        let (text, mut mistakes) = without_broken_lines(text);
        let line = |span| Mistake::line_at(&text, span);
        let (table, errors) = DeTable::parse_recoverable(&text);
        mistakes.extend(errors.iter().map(|error| Mistake::in_syntax(error, &text)));
        let mut settings = Self::default();
        let mut report = |line, result: Result<(), String>| {
            mistakes.extend(result.err().map(|cause| Mistake { line, cause }));
        };
        for (name, value) in table.into_inner() {
            match value.get_ref().as_table() {
                Some(bindings) if name.get_ref() == "keys" => {
                    for (action, keys) in bindings {
                        let line = line(action.span());
                        report(line, settings.bind(action.get_ref(), keys.clone(), line));
                    }
                }
                _ => report(line(name.span()), settings.set(name.get_ref(), value, own)),
            }
        }
        settings.keys.sort_by_key(|binding| binding.line);
        mistakes.sort_by_key(|mistake| mistake.line);
        mistakes.dedup_by_key(|mistake| mistake.line);
        (settings, mistakes)
    }

    fn set(&mut self, name: &str, value: Value, own: &OwnLooks) -> Result<(), String> {
        match name {
            "theme" => self.theme = choose(value, &own.themes, "a file in the folder themes")?,
            "tiles" => self.tiles = choose(value, &own.tile_sets, "a folder in the folder tiles")?,
            "graphics" => self.graphics = read(as_word(value))?,
            "colors" => self.colors = read(as_word(value))?,
            "animations" => self.animations = read(value)?,
            "warnings" => self.warnings = read(value)?,
            "dead_squares" => self.dead_squares = read(value)?,
            "coordinates" => self.coordinates = read(value)?,
            "clock" => self.clock = read(value)?,
            "mouse" => self.mouse = read(value)?,
            "keymap" => self.keymap = read(as_word(value))?,
            "hint_seconds" => {
                let (least, most) = HINT_SECONDS.into_inner();
                let seconds = read(value).ok().filter(|time| HINT_SECONDS.contains(time));
                self.hint_seconds =
                    seconds.ok_or(format!("expected a number from {least} to {most}"))?;
            }
            "keys" => return Err("expected a table, written [keys]".to_owned()),
            _ => return Err(format!("there is no setting named {name:?}")),
        }
        Ok(())
    }

    fn bind(&mut self, action: &str, keys: Value, line: usize) -> Result<(), String> {
        let keys = if keys.get_ref().is_array() {
            read(keys)?
        } else {
            vec![read(digits_as_text(keys))?]
        };
        let action = action.to_owned();
        self.keys.push(Binding { action, keys, line });
        Ok(())
    }

    /// A setting's value as the file spells it. JSON spells these values as TOML does.
    pub fn spelling(&self, name: &str) -> String {
        serde_json::to_value(self).unwrap_or_default()[name].to_string()
    }
}

fn read<'text, T: Deserialize<'text>>(value: Value<'text>) -> Result<T, String> {
    let read = T::deserialize(value.into_deserializer());
    read.map_err(|error| error.message().replace("variant", "value"))
}

/// A built-in name comes before a player's own.
fn choose<'text, T: Deserialize<'text>>(
    value: Value<'text>,
    own: &[OwnLook],
    place: &str,
) -> Result<Choice<T>, String> {
    let word = as_word(value);
    let found = own
        .iter()
        .find(|it| Some(&*it.name) == word.get_ref().as_str());
    read(word).map(Choice::BuiltIn).or_else(|cause| {
        let own = found.cloned().map(Choice::Own);
        own.ok_or(format!("{cause}, or the name of {place}"))
    })
}

/// Lets `theme = "Dark"` mean `theme = "dark"`.
fn as_word(value: Value) -> Value {
    match value.get_ref().as_str() {
        Some(word) => Spanned::new(value.span(), DeValue::String(word.to_lowercase().into())),
        None => digits_as_text(value),
    }
}

/// Lets `colors = 256` mean `colors = "256"`.
fn digits_as_text(value: Value) -> Value {
    match value.get_ref().as_integer() {
        Some(number) => Spanned::new(value.span(), DeValue::String(number.to_string().into())),
        None => value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_setting_of_the_first_release_still_reads() {
        let text = "\u{feff}theme = 'Light'\r\ncolors = 256\r\nanimations = false\r\n\
            warnings = false\r\ndead_squares = true\r\nmouse = false\r\nhint_seconds = 3\r\n\
            keymap = 'vi'\r\n[keys]\r\nundo = ['z', 'f2']\r\nhint = 'f1'\r\n";
        let binding = |action: &str, keys: &[&str], line| Binding {
            action: action.to_owned(),
            keys: keys.iter().map(|&key| key.to_owned()).collect(),
            line,
        };
        let expected = Settings {
            theme: Choice::BuiltIn(Look::Light),
            colors: Colors::Indexed,
            animations: false,
            warnings: false,
            dead_squares: true,
            mouse: false,
            hint_seconds: 3.0,
            keymap: Preset::Vi,
            keys: vec![
                binding("undo", &["z", "f2"], 10),
                binding("hint", &["f1"], 11),
            ],
            ..Settings::default()
        };
        assert_eq!(Settings::parse(text), (expected, vec![]));
    }

    #[test]
    fn a_mistake_names_its_line_and_costs_only_itself() {
        for wrong in [
            "theme = 'pink'",
            "theme = dark!",
            "them = 'dark'",
            "mouse = 'yes'",
            "hint_seconds = -1",
            "hint_seconds = nan",
            "keys = 3",
            "colors",
            "theme dark",
            "[keys",
            "theme = 'dark",
        ] {
            let text = format!("warnings = false\n{wrong}\nkeymap = 'vi'\n");
            let (settings, mistakes) = Settings::parse(&text);
            let lines: Vec<_> = mistakes.iter().map(|mistake| mistake.line).collect();
            assert_eq!(lines, [2], "{wrong}");
            assert!(!settings.warnings, "{wrong}");
            assert_eq!(settings.keymap, Preset::Vi, "{wrong}");
        }
    }

    #[test]
    fn a_bare_word_is_told_what_a_value_can_be() {
        let (_, mistakes) = Settings::parse("warnings = no");
        assert!(mistakes[0].cause.contains("true, false"), "{mistakes:?}");
    }
}

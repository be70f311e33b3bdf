//! Reading `config.toml`, and changing one entry of it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use anyhow::{Context, Result, anyhow, ensure};
use etcetera::BaseStrategy;
use toml_edit::{Document, Value};

use super::own_look::OwnLooks;
use super::splice;
use super::values::{Mistake, Settings};
use crate::file::{self, FileText};

pub struct SettingsFile {
    /// `None` if the user has no home.
    path: Option<PathBuf>,
}

impl fmt::Display for SettingsFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let path = self.path.as_deref().unwrap_or(Path::new(Self::NAME));
        path.display().fmt(out)
    }
}

impl SettingsFile {
    pub const NAME: &str = "config.toml";

    /// The user's settings.
    pub fn locate() -> Self {
        let folders = etcetera::choose_base_strategy().ok();
        Self::within(folders.map(|folders| folders.config_dir().join("flingoban")))
    }

    pub fn within(folder: Option<PathBuf>) -> Self {
        let path = folder.map(|folder| folder.join(Self::NAME));
        Self { path }
    }

    /// The themes and tile sets beside the file.
    pub fn own_looks(&self) -> OwnLooks {
        let folder = self.path.as_deref().and_then(Path::parent);
        folder.map(OwnLooks::within).unwrap_or_default()
    }

    /// The file's text. A missing file is an empty one.
    pub fn read(&self) -> Result<String> {
        let missing = [ErrorKind::NotFound, ErrorKind::NotADirectory];
        let read = |path| file::check_regular(path).and_then(|()| fs::read(path));
        match self.path.as_deref().map_or(Ok(Vec::new()), read) {
            Ok(bytes) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
            Err(error) if missing.contains(&error.kind()) => Ok(String::new()),
            Err(error) => Err(error).context(format!("cannot read {self}")),
        }
    }

    /// Writes one setting as it stands in `settings`.
    pub fn save(&self, settings: &Settings, name: &str) -> Result<()> {
        self.write(None, name, Some(&settings.spelling(name)))
    }

    /// Writes one action's keys, or with `None` returns it to the preset's.
    pub fn save_keys(&self, action: &str, keys: Option<&[String]>) -> Result<()> {
        let keys = keys.map(|keys| Value::from_iter(keys).to_string());
        self.write(Some("keys"), action, keys.as_deref())
    }

    fn write(&self, table: Option<&str>, name: &str, value: Option<&str>) -> Result<()> {
        let path = self.path.as_ref().context("there is no home folder")?;
        let change = |bytes: &[u8]| {
            let old = FileText::decode(bytes)?;
            let document = Document::parse(&*old.text).map_err(|error| {
                let line = Mistake::line_at(&old.text, error.span().unwrap_or_default());
                anyhow!("line {line} has a mistake to mend first")
            })?;
            let value = value.map(|value| match old.is_unicode() {
                true => value.to_owned(),
                false => escaped(value),
            });
            let splice = splice::entry(&document, table, name, value.as_deref());
            let new = old.spliced(Vec::from_iter(splice));
            let is_toml = Document::parse(&new).is_ok();
            ensure!(is_toml, "it has a table where {name} should be");
            Ok((old.encode(&new), ()))
        };
        let written = || {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            file::update(path, change)
        };
        written().with_context(|| format!("cannot write {self}"))
    }
}

/// A TOML value in ASCII.
fn escaped(value: &str) -> String {
    let escape = |symbol: char| match symbol.is_ascii() {
        true => symbol.to_string(),
        false => format!("\\U{:08X}", u32::from(symbol)),
    };
    value.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What the file holds after a change.
    fn after(before: &[u8], change: impl Fn(&SettingsFile) -> Result<()>) -> Vec<u8> {
        let folder = tempfile::tempdir().unwrap();
        let file = SettingsFile::within(Some(folder.path().into()));
        fs::write(file.to_string(), before).unwrap();
        change(&file).unwrap();
        fs::read(file.to_string()).unwrap()
    }

    fn mouse_on(file: &SettingsFile) -> Result<()> {
        file.save(&Settings::default(), "mouse")
    }

    #[test]
    fn a_setting_changes_only_its_value() {
        for (before, expected) in [
            ("", "mouse = true\n"),
            ("# mine", "# mine\nmouse = true\n"),
            ("'mouse'=false # why\nx = 1", "'mouse'=true # why\nx = 1"),
            ("\u{feff}mouse = 0\r\n#\n", "\u{feff}mouse = true\r\n#\n"),
            ("# a\r\n[keys]\r\n", "mouse = true\r\n# a\r\n[keys]\r\n"),
            (
                "x = [\n1] # a\r\n\r\n[keys]",
                "x = [\n1] # a\r\nmouse = true\r\n\r\n[keys]",
            ),
            (
                "keys.a = 1\nmouse = 0\nkeys.b = 2\n",
                "keys.a = 1\nmouse = true\nkeys.b = 2\n",
            ),
        ] {
            let saved = after(before.as_bytes(), mouse_on);
            assert_eq!(String::from_utf8(saved).unwrap(), expected);
        }
    }

    #[test]
    fn keys_are_set_and_reset_however_their_table_is_written() {
        for (before, set, reset) in [
            ("x = 1", "x = 1\n\n[keys]\nundo = Z\n", "x = 1\n\n[keys]\n"),
            (
                "[keys] #\r\n[x]",
                "[keys] #\r\nundo = Z\r\n[x]",
                "[keys] #\r\n[x]",
            ),
            (
                "[keys]\n undo='u' # a\n",
                "[keys]\n undo=Z # a\n",
                "[keys]\n# a\n",
            ),
            (
                "keys.x = 1\n",
                "keys.x = 1\nkeys.undo = Z\n",
                "keys.x = 1\n",
            ),
            (
                "keys = {undo = 'u'} #",
                "keys = {undo = Z} #",
                "keys = {} #",
            ),
            (
                "keys = {x = 1}",
                "keys = {undo = Z, x = 1}",
                "keys = {x = 1}",
            ),
            (
                "keys = {x = 1, undo = 2}",
                "keys = {x = 1, undo = Z}",
                "keys = {x = 1}",
            ),
            ("keys = 3", "keys = { undo = Z }", "keys = {  }"),
        ] {
            let keys = ["z".to_owned()];
            let saved = after(before.as_bytes(), |it| it.save_keys("undo", Some(&keys)));
            assert_eq!(str::from_utf8(&saved), Ok(&*set.replace('Z', "[\"z\"]")));
            let saved = after(&saved, |it| it.save_keys("undo", None));
            assert_eq!(str::from_utf8(&saved), Ok(reset));
        }
    }

    #[test]
    fn the_encoding_and_bytes_that_do_not_decode_stay() {
        let latin = after(b"mouse = false # caf\xe9 \x81\r\n", mouse_on);
        assert_eq!(latin, b"mouse = true # caf\xe9 \x81\r\n");
        let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
        let saved = after(&wide("\u{feff}mouse = false # 倉庫"), mouse_on);
        assert_eq!(saved, wide("\u{feff}mouse = true # 倉庫"));

        let keys = ["é".to_owned()];
        let saved = after(b"# caf\xe9\n", |it| it.save_keys("undo", Some(&keys)));
        let (settings, _) = Settings::parse(&String::from_utf8_lossy(&saved));
        assert_eq!(settings.keys[0].keys, keys);
    }

    #[test]
    fn a_file_with_no_place_for_the_value_is_left_alone() {
        for (text, cause) in [("\nmouse = [", "line 2"), ("[mouse]\n", "a table")] {
            let refused = |file: &SettingsFile| {
                assert!(format!("{:#}", mouse_on(file).unwrap_err()).contains(cause));
                Ok(())
            };
            assert_eq!(after(text.as_bytes(), refused), text.as_bytes());
        }
    }
}

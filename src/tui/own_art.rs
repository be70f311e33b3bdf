//! Loads the player's own theme and tile set. A faulty file costs only itself.

use std::path::Path;
use std::rc::Rc;

use super::art::{Palette, Tileset};
use crate::store::settings::{Choice, OwnLooks, Settings};
use crate::text::Fault;

/// What the settings put in place of the built-in art.
#[derive(Default)]
pub struct OwnArt {
    pub palette: Option<Palette>,
    pub tiles: Rc<Tileset>,
}

impl OwnArt {
    /// `warn` hears of each file that cannot be used.
    pub fn load(settings: &Settings, mut warn: impl FnMut(String)) -> Self {
        let mut palette = None;
        if let Choice::Own(theme) = &settings.theme {
            let read = |text: String| Palette::parse(&text).map(|it| palette = Some(it));
            use_file(&theme.path, read).unwrap_or_else(&mut warn);
        }
        let mut tiles = Tileset::default();
        if let Choice::Own(set) = &settings.tiles {
            let files = tiles
                .file_names()
                .into_iter()
                .map(|name| (set.path.join(&name), name));
            let files: Vec<_> = files.filter(|it| it.0.exists()).collect();
            if files.is_empty() {
                let folder = set.path.display();
                warn(format!(
                    "{folder}: no file has the name of a sprite, such as box.svg"
                ));
            }
            for (path, name) in files {
                use_file(&path, |text| tiles.replace(&name, text)).unwrap_or_else(&mut warn);
            }
        }
        let tiles = Rc::new(tiles);
        Self { palette, tiles }
    }
}

fn use_file(path: &Path, take: impl FnOnce(String) -> Result<(), Fault>) -> Result<(), String> {
    let text = OwnLooks::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    take(text).map_err(|fault| format!("{}: {fault}", path.display()))
}

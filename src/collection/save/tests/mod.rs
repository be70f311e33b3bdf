//! What each change does to a file, and what it leaves alone.

mod arranging;
mod boards;
mod describing;

use std::fs;
use std::path::PathBuf;

use super::*;
use crate::collection::{Collection, Origin};
use crate::sokoban::Level;

/// One file in each layout. In these `|` stands for a new line, and `@1` to `@3` for boards.
const LAYOUTS: [&str; 16] = [
    "@1||@2||@3|",
    "Collection: Trees|Author: Ann|Read me.||Oak||@1|Par: 1|Easy.||Solution|R||Elm||@2|Author: Bob||Ash||@3",
    "; Trees||; Oak||@1||; Elm||@2||; Ash||@3|",
    "; Oak|@1|; Elm|@2|; Ash|@3|",
    "; Trees||@1|; Oak||@2|; Elm||@3|; Ash|",
    "@1|Title: Oak|Author: Ann|Comment:|Two|lines|Comment-End:||@2|Title: Elm||@3|Title: Ash|",
    "Title: Oak|Author: Ann|@1||Title: Elm|@2||Title: Ash|@3|",
    "Oak|Author: Ann|@1||Elm|Author: Bob|@2||Ash|Author: Cy|@3|",
    ";LEVEL 1|@1|;LEVEL 2|;COMMENT Longer.|;AUTHOR Ann|@2|;LEVEL 3|@3|",
    "No 1|; 3/1|'Oak'|@1||No 2|; 4/1|'Elm'|@2||No 3|; 5/1|'Ash'|@3|",
    "Read me|first.||@1||Elm||@2||@3|A last note",
    ":: Hidden|Set: Trees||1||@1||2||@2||3||@3||",
    "Name: Oak|Author: Ann|Solution|R|@1||Name: Elm|@2||Name: Ash|@3|",
    "# Trees||## Oak||```|@1|```||## Elm||```|@2|```||## Ash||```|@3|```|",
    "Three in a row||@F|Solution: 0 0 R||@1||@2|",
    "<?xml version='1.0'?>|<SokobanLevels>|  <Title>Trees</Title>|  <Description>|    Read me.|  </Description>|  \
     <Url>a.example</Url>|  <LevelCollection Copyright='Ann' MaxWidth='7'>|    <Level Id='Oak'>@X1</Level>|    \
     <!-- Next -->|    <Level Id='Elm' Copyright='Bob'>@X2</Level>|    <Level Id='Ash'>@X3</Level>|  \
     </LevelCollection>|</SokobanLevels>|",
];

fn longer() -> AnyLevel {
    AnyLevel::Sokoban(Level::drawn("######|#@$ .#|######"))
}

fn entries(text: &str) -> Vec<Entry> {
    let read = Collection::parse(Origin::Text, "", text.into());
    read.unwrap().entries
}

fn spelled_out(text: &str) -> String {
    let mut text = text.replace("@F", &format!("OXOXXXXX{}", "|XXXXXXXX".repeat(6)));
    for (name, row) in [("1", "#@$.#"), ("2", "#.$ @#"), ("3", "#@ $ .#")] {
        let wall = "#".repeat(row.len());
        let rows = [&wall, row, &wall];
        let elements = rows.map(|row| format!("<L>{row}</L>")).concat();
        text = text.replace(&format!("@X{name}"), &elements);
        text = text.replace(&format!("@{name}"), &rows.join("|"));
    }
    text.replace('|', "\n")
}

struct Sample {
    path: PathBuf,
    _folder: tempfile::TempDir,
}

impl Sample {
    fn new(text: &str) -> Self {
        Self::of_bytes(spelled_out(text).as_bytes())
    }

    fn of_bytes(bytes: &[u8]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("mine.sok");
        fs::write(&path, bytes).unwrap();
        Self {
            path,
            _folder: folder,
        }
    }

    /// Each layout as it is, and as Windows would save it.
    fn in_every_layout() -> impl Iterator<Item = Self> {
        let windows = |text| {
            Self::of_bytes(
                format!("\u{feff}{}", spelled_out(text).replace('\n', "\r\n")).as_bytes(),
            )
        };
        LAYOUTS
            .into_iter()
            .flat_map(move |text| [Self::new(text), windows(text)])
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.path).unwrap()).into_owned()
    }

    fn read(&self) -> Collection {
        Collection::open(&self.path, None).unwrap()
    }

    fn edit(&self, index: usize, edit: LevelEdit) -> Result<WrittenEdit> {
        edit_level(&self.path, index, &self.read().entries[index], edit)
    }

    #[track_caller]
    fn refusal(&self, index: usize, edit: LevelEdit) -> String {
        let before = self.text();
        let refusal = self.edit(index, edit).err().expect("a refusal");
        assert_eq!(self.text(), before);
        format!("{refusal:#}")
    }
}

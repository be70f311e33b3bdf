//! The way round that the player has laid each level.

use serde::{Deserialize, Serialize};

use crate::collection::LevelId;
use crate::grid::Orientation;
use crate::store::Progress;
use crate::store::writer::WriteJob;

#[derive(Clone, Serialize, Deserialize)]
struct SavedView {
    orientation: Orientation,
}

fn file_name(id: LevelId) -> String {
    format!("views/{id}.json")
}

impl Progress {
    pub fn orientation(&self, id: LevelId) -> Orientation {
        let read = || {
            self.disk
                .read(&file_name(id))
                .map(|it: SavedView| it.orientation)
                .unwrap_or_default()
        };
        *self
            .games
            .orientations
            .borrow_mut()
            .entry(id)
            .or_insert_with(read)
    }

    /// A level that lies as its file has it leaves no file.
    pub fn set_orientation(&self, id: LevelId, orientation: Orientation) {
        self.games.orientations.borrow_mut().insert(id, orientation);
        let view = (orientation != Orientation::default()).then_some(SavedView { orientation });
        self.writer.send(WriteJob::replacing(file_name(id), view));
    }
}

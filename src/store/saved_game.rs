//! A level's lines of play as a saved value, whichever game they are of.
//!
//! It has two forms, and each is made from the other only when it is needed. So a key press only
//! copies the timeline, and the writer's thread puts it into words.

use std::any::Any;
use std::sync::{Arc, LazyLock, OnceLock};

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::game_text::GameText;
use super::saved::Saved;
use crate::collection::Notation;
use crate::play::Timeline;

#[derive(Clone)]
pub struct SavedGame(Arc<Forms>);

struct Forms {
    text: LazyLock<GameText, Box<dyn FnOnce() -> GameText + Send>>,
    /// A `Timeline` of the level's kind of move, with legal lines.
    timeline: OnceLock<Box<dyn Any + Send + Sync>>,
    is_under_way: bool,
}

impl SavedGame {
    pub fn new<P: Notation>(timeline: Timeline<P::Move>) -> Self {
        Self(Arc::new(Forms {
            is_under_way: timeline.is_under_way(),
            timeline: OnceLock::from(Box::new(timeline.clone()) as Box<_>),
            text: LazyLock::new(Box::new(move || GameText::new(&timeline, P::write_move))),
        }))
    }

    fn of_text(text: GameText) -> Self {
        Self(Arc::new(Forms {
            is_under_way: text.is_under_way(),
            timeline: OnceLock::new(),
            text: LazyLock::new(Box::new(|| text)),
        }))
    }

    pub fn of_words(timeline: &Timeline<&str>) -> Self {
        Self::of_text(GameText::new(timeline, |word, out| out.push_str(word)))
    }

    /// With each move as the word that it is written as, which is enough for merging.
    fn words(&self) -> Timeline<&str> {
        self.0.text.read(Some).expect("a well-formed game")
    }

    /// The error has those of its lines that are legal on this level, if not all are.
    pub fn timeline<P: Notation>(&self, level: &P) -> Result<Timeline<P::Move>, Timeline<P::Move>> {
        let known = self.0.timeline.get().and_then(|it| it.downcast_ref());
        if let Some(timeline) = known {
            return Ok(Timeline::clone(timeline));
        }
        let timeline = self.0.text.read(P::read_move);
        let timeline = timeline.ok_or_else(Timeline::default)?;
        if !timeline.tree.walk(level, |_, _, _| {}) {
            let lines = timeline.tree.lines().iter().map(|it| (**it).clone());
            let legal = lines.filter(|it| level.replay(&mut level.start(), &it.moves).is_ok());
            return Err(Timeline::before(legal.collect()));
        }
        _ = self.0.timeline.set(Box::new(timeline.clone()));
        Ok(timeline)
    }

    pub fn is_under_way(&self) -> bool {
        self.0.is_under_way
    }
}

impl Saved for SavedGame {
    const KIND: &str = "games";
    const IF_SHARED: Option<&str> = Some(
        "Another window has played this level too, and its moves are kept. They will be among the \
         level's lines when you next open it.",
    );

    fn merge(&mut self, base: &Self, new: &Self) {
        let new_words = new.words();
        let merged = self.words().merged(&base.words(), &new_words);
        *self = match merged == new_words {
            true => new.clone(),
            false => Self::of_words(&merged),
        };
    }
}

impl Default for SavedGame {
    fn default() -> Self {
        Self::of_words(&Timeline::default())
    }
}

impl PartialEq for SavedGame {
    fn eq(&self, other: &Self) -> bool {
        *self.0.text == *other.0.text
    }
}

impl Serialize for SavedGame {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.text.serialize(out)
    }
}

impl<'de> Deserialize<'de> for SavedGame {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let text = GameText::deserialize(input)?;
        match text.is_well_formed() {
            true => Ok(Self::of_text(text)),
            false => Err(D::Error::custom("its lines do not fit together")),
        }
    }
}

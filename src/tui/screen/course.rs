//! Where a level stands among others, and so what comes before and after it.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::Result;

use super::waiting::Waiting;
use super::{Flow, Screen, play};
use crate::collection::{Collection, Entry, GameKind, Origin};
use crate::recipe::{Difficulty, Recipe};
use crate::tui::context::Context;
use crate::tui::job::Job;

/// The title of a collection that goes on for ever, one generated level at a time.
const ENDLESS: &str = "Endless";

/// Clones share the index, so the browser follows the player from level to level.
#[derive(Clone)]
pub struct Course {
    pub collection: Rc<Collection>,
    index: Rc<Cell<usize>>,
}

impl Course {
    pub fn new(collection: Collection, index: usize) -> Self {
        Self {
            collection: Rc::new(collection),
            index: Rc::new(Cell::new(index)),
        }
    }

    pub fn index(&self) -> usize {
        self.index.get()
    }

    pub fn go_to(&self, index: usize) {
        self.index.set(index);
    }

    pub fn entry(&self) -> &Entry {
        &self.collection.entries[self.index()]
    }

    /// The index of the next playable level.
    pub fn after(&self) -> Option<usize> {
        (self.index() + 1..self.collection.entries.len()).find(|&it| self.is_playable(it))
    }

    pub fn before(&self) -> Option<usize> {
        (0..self.index()).rfind(|&it| self.is_playable(it))
    }

    fn is_playable(&self, index: usize) -> bool {
        self.collection.entries[index].level().is_ok()
    }

    /// How this level was made, if it is one of an endless run.
    pub fn endless(&self) -> Option<(GameKind, Recipe)> {
        let (collection, entry) = (&self.collection, self.entry());
        let recipe = Recipe {
            difficulty: Difficulty::new(entry.difficulty?)?,
            seed: entry.seed?,
        };
        let is_endless = collection.origin == Origin::Text && collection.title == ENDLESS;
        is_endless.then_some((entry.level().ok()?.game(), recipe))
    }
}

/// A level being generated in the background.
pub struct Order(Job<Result<Collection>>);

impl Order {
    pub fn endless(game: GameKind, recipe: Recipe, context: &Context) -> Self {
        let title = format!(
            "{game}, difficulty {}, seed {}",
            recipe.difficulty.get(),
            recipe.seed
        );
        Self::new(game, recipe, [ENDLESS.to_owned(), title], context)
    }

    /// `titles` are the collection's and the level's.
    pub fn new(game: GameKind, recipe: Recipe, titles: [String; 2], context: &Context) -> Self {
        Self(context.spawn_task(move || {
            let [collection, title] = titles;
            anyhow::bail!("{collection}: cannot generate {title}, {game}, {recipe:?}")
        }))
    }

    /// A screen that becomes the level as soon as it is ready.
    pub fn wait(self) -> Box<dyn Screen> {
        Box::new(Waiting::new(
            "Making a puzzle",
            self.0,
            |collection, context| Flow::Replace(play::open(Course::new(collection, 0), context)),
        ))
    }
}

//! The library's sections: where collections are looked for, and reading them in the background.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::listing::Listing;
use super::readme;
use crate::collection::{self, Collection, Origin, PACKS};
use crate::search::Budget;
use crate::store::{PASTED_FOLDER, Progress};

use crate::tui::context::Context;
use crate::tui::job::Job;

/// Where packages keep their levels within a data folder, and the name to list each under.
const PACKAGES: [(&str, &str); 6] = [
    ("games/cavepacker/maps", "cavepacker"),
    ("cavepacker/maps", "cavepacker"),
    ("games/sokoban", "sokoban"),
    ("sokoban/levels", "sokoban"),
    ("xsokoban/screens", "xsokoban"),
    ("flingoban/levels", "flingoban"),
];

pub struct Section {
    pub heading: String,
    /// The file or folder, unless the collections are built in or were handed over.
    path: Option<PathBuf>,
    /// The last change before it was read.
    changed: Option<SystemTime>,
    pub reading: Option<Job<Vec<Collection>>>,
    pub listings: Vec<Listing>,
}

fn sets_of(whole: &Collection, budget: &Budget) -> Vec<Collection> {
    let mut sets = whole.all_sets(|| budget.check().is_ok());
    if let Origin::File(folder) = &whole.origin {
        readme::credit(&mut sets, folder);
    }
    sets
}

/// When a file was last written, or a folder or its pasted levels last gained or lost one.
fn last_change(path: &Path) -> Option<SystemTime> {
    let modified = |path: &Path| path.metadata().ok()?.modified().ok();
    modified(path).max(modified(&path.join(PASTED_FOLDER)))
}

impl Section {
    pub fn of(heading: &str, collections: impl IntoIterator<Item = Collection>) -> Self {
        Self {
            heading: heading.to_owned(),
            path: None,
            changed: None,
            reading: None,
            listings: collections.into_iter().map(Listing::new).collect(),
        }
    }

    pub fn built_in() -> Self {
        Self::of("Built in", PACKS.iter().map(|pack| pack.open()))
    }

    pub fn of_folder(folder: Collection, context: &Context) -> Self {
        Self {
            reading: Some(context.spawn_task(move |it| sets_of(&folder, it))),
            ..Self::of("", [])
        }
    }

    /// What has gone, or holds no level, makes an empty section.
    fn read(heading: &str, path: PathBuf, context: &Context) -> Self {
        let source = path.clone();
        let read = move |budget: &Budget| {
            let whole = Collection::open_to_browse(&source, None);
            whole.map_or_else(|_| Vec::new(), |whole| sets_of(&whole, budget))
        };
        Self {
            changed: last_change(&path),
            path: Some(path),
            reading: Some(context.spawn_task(read)),
            ..Self::of(heading, [])
        }
    }

    /// Takes up the collections if they have been read, and tells whether it did.
    pub fn finish_reading(&mut self) -> bool {
        let Some(read) = Job::finish(&mut self.reading) else {
            return false;
        };
        self.listings = read.into_iter().map(Listing::new).collect();
        true
    }
}

/// Brings the sections after the first into line with the files and folders that there are now.
/// Those that have not changed since they were read are kept.
pub fn refresh(sections: &mut Vec<Section>, data_folders: &[PathBuf], context: &Context) {
    let mut old = sections.split_off(1);
    for (heading, path) in sources(data_folders, &context.progress) {
        let kept = old
            .iter()
            .position(|it| it.path.as_ref() == Some(&path) && it.changed == last_change(&path));
        sections.push(match kept {
            Some(at) => old.swap_remove(at),
            None => Section::read(&heading, path, context),
        });
    }
}

/// The files and folders to list, each once and with its heading.
fn sources(data_folders: &[PathBuf], progress: &Progress) -> Vec<(String, PathBuf)> {
    let found = |heading: String, path: &Path| Some((heading, path.canonicalize().ok()?));
    let own = progress.levels_folder();
    let own = own.and_then(|path| found("Your levels folder".to_owned(), &path));
    let installed = data_folders.iter().flat_map(|data| {
        let package = |(path, name)| found(format!("Installed: {name}"), &data.join(path));
        PACKAGES.map(package).into_iter().flatten()
    });
    let installed = Vec::from_iter(installed);

    let mut recent = progress.recent_files();
    recent.retain(|path| own.iter().chain(&installed).all(|it| it.1 != *path));
    recent.sort_by_cached_key(|path| path.is_dir());
    let recent = recent.into_iter().map(|path| match path.is_dir() {
        true => (format!("Recent folder: {}", collection::stem(&path)), path),
        false => ("Recently opened".to_owned(), path),
    });
    let mut sources: Vec<(String, PathBuf)> = Vec::new();
    for source in own.into_iter().chain(recent).chain(installed) {
        if sources.iter().all(|it| it.1 != source.1) {
            sources.push(source);
        }
    }
    sources
}

//! Authors that only a folder's README names, as in `the maps cave* were made by A. N. Other`.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::collection::{Collection, stem};
use crate::text;

/// Credits come early, and a file with such a name may be of any size.
const MOST_BYTES: u64 = 64 * 1024;

/// Credits the sets of this folder that have no author.
pub fn credit(sets: &mut [Collection], folder: &Path) {
    let paths = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|it| it.path());
    let readmes = paths.filter(|it| stem(it).eq_ignore_ascii_case("readme") && it.is_file());
    let mut bytes = Vec::new();
    for file in readmes.filter_map(|path| File::open(path).ok()) {
        _ = file.take(MOST_BYTES).read_to_end(&mut bytes);
        bytes.push(b'\n');
    }
    let readme = String::from_utf8_lossy(&bytes);
    for set in sets.iter_mut().filter(|it| it.author.is_none()) {
        set.author = readme.lines().find_map(|line| author_in(line, &set.title));
    }
}

/// The capitalised words after "by", if the words before it name the set's files with a `*`.
fn author_in(line: &str, title: &str) -> Option<String> {
    let (files, rest) = line.split_once(" by ")?;
    let pattern = format!("{}*", title.split(' ').next()?);
    files
        .split([' ', ','])
        .find(|word| word.eq_ignore_ascii_case(&pattern))?;
    let name = rest
        .split(' ')
        .take_while(|word| word.starts_with(char::is_uppercase));
    let name = text::clean(Vec::from_iter(name).join(" ").trim_end_matches(['.', ',']));
    (!name.is_empty()).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_line_about_a_sets_files_names_its_author() {
        let line = "cave* and hall* were drawn by Ann B. Cole and tested by Dan, unlike attic*";
        assert_eq!(author_in(line, "Hall II").as_deref(), Some("Ann B. Cole"));
        for other in ["Attic", "Caves", "And"] {
            assert_eq!(author_in(line, other), None, "{other}");
        }
        assert_eq!(author_in("hall* is sorted by size", "Hall"), None);
    }
}

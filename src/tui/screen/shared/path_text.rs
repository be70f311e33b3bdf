//! Paths as people type them, and as terminals and systems write them.

use std::env;
use std::path::{Path, PathBuf};

/// A typed path, where `~` is the home folder.
pub fn expand(typed: &str) -> PathBuf {
    match (Path::new(typed).strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => PathBuf::from(typed),
    }
}

/// A path without what a terminal adds to a dropped one for the shell's sake: quotation marks,
/// backslashes and a space after it. A file that has those in its name keeps them.
pub fn unescaped(text: &str) -> String {
    match expand(text.trim()).exists() {
        true => text.trim().into(),
        // On Windows a backslash parts folders.
        false => without_quoting(text, !cfg!(windows)),
    }
}

fn without_quoting(text: &str, has_escapes: bool) -> String {
    let mut symbols = text.trim_start().chars();
    // In any other path, an apostrophe is only an apostrophe.
    let is_quoted = symbols.as_str().starts_with(['\'', '"']);
    let (mut path, mut quote, mut kept) = (String::new(), None, 0);
    while let Some(symbol) = symbols.next() {
        match (symbol, quote) {
            (_, Some(open)) if symbol == open => quote = None,
            ('\'' | '"', None) if is_quoted => quote = Some(symbol),
            ('\\', None) if has_escapes => path.extend(symbols.next()),
            ('\\', Some('"')) if has_escapes && symbols.as_str().starts_with(['"', '\\', '$']) => {
                path.extend(symbols.next());
            }
            _ => path.push(symbol),
        }
        if !symbol.is_whitespace() {
            kept = path.len();
        }
    }
    path.truncate(kept);
    path
}

/// Windows starts a resolved path with `\\?\`, which nobody types.
pub fn without_verbatim_prefix(path: &str) -> String {
    match (path.strip_prefix(r"\\?\UNC"), path.strip_prefix(r"\\?\")) {
        (Some(share), _) => format!(r"\{share}"),
        (_, Some(rest)) if rest.get(1..2) == Some(":") => rest.into(),
        _ => path.into(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_terminals_quoting_comes_off() {
        for (dropped, path) in [
            (
                r"/my\ levels/Ann\'s\ \(1\).sok ",
                "/my levels/Ann's (1).sok",
            ),
            (r"'/my levels/Ann'\''s.sok' ", "/my levels/Ann's.sok"),
            (r#""/my levels/\$1\a.sok""#, r"/my levels/$1\a.sok"),
            (" /my levels/Ann's.sok\r", "/my levels/Ann's.sok"),
            (r"/a\\b\  ", r"/a\b "),
        ] {
            assert_eq!(without_quoting(dropped, true), path);
        }
        let windows = r"C:\my levels\a.sok";
        assert_eq!(without_quoting(&format!("\"{windows}\" "), false), windows);
        assert_eq!(without_quoting(windows, false), windows);
    }

    #[test]
    fn a_verbatim_path_is_shown_as_it_would_be_typed() {
        for (saved, shown) in [
            (r"\\?\C:\levels\a.sok", r"C:\levels\a.sok"),
            (r"\\?\UNC\host\share\a.sok", r"\\host\share\a.sok"),
            (r"\\?\Volume{1}\a.sok", r"\\?\Volume{1}\a.sok"),
            ("/levels/a.sok", "/levels/a.sok"),
        ] {
            assert_eq!(without_verbatim_prefix(saved), shown);
        }
    }
}

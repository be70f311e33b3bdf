//! The macros of older `.sok` files: `Name=text` in the file's notes, used anywhere as `<#Name#/>`.
//! Names ignore case.

use std::collections::HashMap;

use crate::text::Lines;

/// Real macros use one another two deep. The limit also ends one that uses itself.
const MAX_DEPTH: usize = 4;
/// What all the uses in a file may add up to. Later ones stay as they are written.
const MAX_BYTES: usize = 16 << 20;

#[derive(Default)]
pub struct Macros<'a> {
    texts: HashMap<String, &'a str>,
    spent: usize,
}

impl<'a> Macros<'a> {
    /// In a file that uses no macro, a line with `=` is an ordinary note.
    pub fn defined_in(notes: Lines<'a>, file: &str) -> Self {
        /// More than any file has, so that a long header builds no large table.
        const MAX_MACROS: usize = 1000;
        let mut macros = Self::default();
        let definitions = notes.filter_map(|line| line.text.split_once('='));
        macros.texts.extend(
            definitions
                .map(|(name, text)| (name.to_lowercase(), text))
                .take(MAX_MACROS),
        );
        if !macros.texts.is_empty() && !file.contains("#/>") {
            macros.texts.clear();
        }
        macros
    }

    /// What a line that uses macros says, with `\n` for each break. A definition says nothing.
    pub fn expand(&mut self, line: &str) -> Option<String> {
        if self.texts.is_empty() {
            return None;
        }
        let mut expansion = String::new();
        match line.split_once('=') {
            Some((name, _)) if self.texts.contains_key(&name.to_lowercase()) => {}
            _ if line.contains("<#") => self.write(line, MAX_DEPTH, &mut expansion),
            _ => return None,
        }
        Some(expansion)
    }

    fn write(&mut self, mut text: &str, depth: usize, out: &mut String) {
        while let Some((before, rest)) = text.split_once("<#")
            && let Some((name, after)) = rest.split_once("#/>")
            && let Some(&inner) = self.texts.get(&name.to_lowercase())
            && depth > 0
            && self.spent + inner.len() < MAX_BYTES
        {
            self.spent += inner.len() + 1;
            out.push_str(before);
            self.write(inner, depth - 1, out);
            text = after;
        }
        out.push_str(text);
    }
}

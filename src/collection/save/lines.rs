//! Lines that know where in a file's text they are.

use std::ops::Range;

use crate::file::Splice;
use crate::text::Lines;

#[derive(Clone, Copy)]
pub struct PlacedLine<'a> {
    /// Without its ending, or any white space before that.
    pub text: &'a str,
    pub start: usize,
    /// Where the next line starts.
    pub next: usize,
}

impl PlacedLine<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Where a slice of this line's text is.
    pub fn span_of(&self, part: &str) -> Range<usize> {
        let start = self.start + (part.as_ptr().addr() - self.text.as_ptr().addr());
        start..start + part.len()
    }
}

pub fn lines(whole: &str, span: Range<usize>) -> impl Iterator<Item = PlacedLine<'_>> {
    let mut lines = Lines::new(&whole[span.clone()], 1);
    std::iter::from_fn(move || {
        let text = lines.next()?.text;
        Some(PlacedLine {
            text,
            start: text.as_ptr().addr() - whole.as_ptr().addr(),
            next: span.end - lines.rest().len(),
        })
    })
}

/// Whole lines, put at the start of another or at the end of a text that may lack its last ending.
pub fn insertion(whole: &str, at: usize, lines: String) -> Splice {
    match at == whole.len() && !whole.ends_with(['\n', '\r']) {
        true => (at..at, format!("\n{lines}")),
        false => (at..at, lines),
    }
}

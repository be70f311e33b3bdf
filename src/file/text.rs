//! A file's text, in a form that turns back into the same bytes.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Context, Result};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::text::line_len;

/// Text to put in place of a span of the old text.
pub type Splice = (Range<usize>, String);

pub struct FileText<'a> {
    pub text: Cow<'a, str>,
    byte_order_mark: &'a [u8],
    encoding: &'static Encoding,
}

impl<'a> FileText<'a> {
    /// Boards and settings are ASCII, so where the rest is not Unicode it is enough to carry each
    /// byte through as one character.
    pub fn decode(bytes: &'a [u8]) -> Result<Self> {
        let (marked, mark) = Encoding::for_bom(bytes).unwrap_or((UTF_8, 0));
        let (byte_order_mark, body) = bytes.split_at(mark);
        let is_bytes = marked == UTF_8 && str::from_utf8(body).is_err();
        let encoding = if is_bytes { WINDOWS_1252 } else { marked };
        let text = encoding.decode_without_bom_handling_and_without_replacement(body);
        Ok(Self {
            text: text.context("its text is damaged")?,
            byte_order_mark,
            encoding,
        })
    }

    /// If not, only ASCII may be added to it.
    pub fn is_unicode(&self) -> bool {
        self.encoding != WINDOWS_1252
    }

    /// The text after these splices, which must not overlap. Their lines end as the lines do there.
    pub fn spliced(&self, mut splices: Vec<Splice>) -> String {
        for (span, new) in &mut splices {
            *new = self.with_endings_at(span.start, new);
        }
        self.spliced_as_given(splices)
    }

    /// New lines, ending as the line at this place does, or else as the first.
    pub fn with_endings_at(&self, at: usize, new: &str) -> String {
        let ending = line_ending(&self.text[at..]).or(line_ending(&self.text));
        new.replace('\n', ending.unwrap_or("\n"))
    }

    /// Like `spliced`, for text that has its line endings already.
    pub fn spliced_as_given(&self, mut splices: Vec<Splice>) -> String {
        splices.sort_by_key(|(span, _)| (span.start, span.end));
        let (mut text, mut copied) = (String::with_capacity(self.text.len()), 0);
        for (span, new) in splices {
            text += &self.text[copied..span.start];
            text += &new;
            copied = span.end;
        }
        text + &self.text[copied..]
    }

    /// The same file with other text.
    pub fn with_text(&self, text: String) -> Self {
        Self {
            text: text.into(),
            ..*self
        }
    }

    /// Other text as this file would hold it.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let units = text.encode_utf16();
        let body = match self.encoding {
            it if it == UTF_16LE => units.flat_map(u16::to_le_bytes).collect(),
            it if it == UTF_16BE => units.flat_map(u16::to_be_bytes).collect(),
            it => it.encode(text).0,
        };
        [self.byte_order_mark, &body].concat()
    }
}

/// That of the first line.
fn line_ending(text: &str) -> Option<&str> {
    Some(&text[text.find(['\r', '\n'])?..line_len(text.as_bytes())])
}

//! What every file format shares: lines under any line ending, faults with their line, and text
//! that is safe to print.

/// Why some text is not a level.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct Fault {
    /// Counted from 1.
    pub line: usize,
    pub cause: String,
}

impl Fault {
    pub fn new(line: usize, cause: impl ToString) -> Self {
        let cause = clean(&cause.to_string());
        Self { line, cause }
    }
}

/// A number with its noun: `1 move`, `2 moves`.
pub fn count(number: usize, [one, many]: [&str; 2]) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// A run of lines that look like the rows of a board.
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    pub lines: usize,
    /// No fewer than the squares that reading it would make.
    pub squares: usize,
    /// False when the run as a whole turns out to be ornament or text.
    pub is_board: bool,
}

/// One line, without its ending or any white space before that.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of a text. Cloning it is a free way to look ahead.
#[derive(Clone, Debug)]
pub struct Lines<'a> {
    rest: &'a str,
    number: usize,
}

impl<'a> Lines<'a> {
    /// `first` is the number of the first line.
    pub fn new(text: &'a str, first: usize) -> Self {
        Self {
            rest: text,
            number: first,
        }
    }

    /// The text not yet read.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    /// Passes over the lines before the one with this number.
    pub fn skip_to(&mut self, number: usize) {
        if number > self.number {
            self.nth(number - self.number - 1);
        }
    }

    /// The number of the next line.
    pub fn number(&self) -> usize {
        self.number
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    fn next(&mut self) -> Option<Line<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let (line, rest) = self.rest.split_at(line_len(self.rest.as_bytes()));
        self.rest = rest;
        self.number += 1;
        // Joining files leaves byte-order marks inside, and DOS editors end a file with Ctrl-Z.
        let text = line.strip_prefix('\u{feff}').unwrap_or(line).trim_end();
        Some(Line {
            number: self.number - 1,
            text: text.strip_suffix('\u{1a}').unwrap_or(text),
        })
    }

    fn nth(&mut self, skipped: usize) -> Option<Line<'a>> {
        let mut rest = self.rest.as_bytes();
        for _ in 0..skipped {
            self.number += usize::from(!rest.is_empty());
            rest = &rest[line_len(rest)..];
        }
        self.rest = &self.rest[self.rest.len() - rest.len()..];
        self.next()
    }
}

/// The length of the first line with its ending: LF, CR, CRLF, or the CR CR LF that converting a
/// file twice leaves behind.
pub fn line_len(bytes: &[u8]) -> usize {
    let is_ending = |&byte: &u8| byte == b'\n' || byte == b'\r';
    let end = bytes.iter().position(is_ending).unwrap_or(bytes.len());
    end + match bytes[end..] {
        [] => 0,
        [b'\r', b'\r', b'\n', ..] => 3,
        [b'\r', b'\n', ..] => 2,
        _ => 1,
    }
}

/// One line of text without the characters that would steer a terminal.
pub fn clean(text: &str) -> String {
    let printable = |symbol: char| match symbol {
        '\t' | '\n' | '\r' | '\u{a0}' | '\u{2028}' | '\u{2029}' => Some(' '),
        // Marks that change the direction of writing would reorder the rest of a screen's row.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}' => None,
        _ => (!symbol.is_control()).then_some(symbol),
    };
    // A colour code goes whole, since the rest of it is no more text than its escape is.
    let mut parts = text.split("\u{1b}[");
    let first = parts.next().into_iter().flat_map(str::chars);
    let is_parameter = |symbol: &char| symbol.is_ascii_digit() || *symbol == ';';
    let rest = parts.flat_map(|part| part.chars().skip_while(is_parameter).skip(1));
    let cleaned: String = first.chain(rest).filter_map(printable).collect();
    match cleaned.trim() {
        trimmed if trimmed.len() < cleaned.len() => trimmed.to_owned(),
        _ => cleaned,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_line_ending_ends_one_line() {
        let lines = Lines::new("a\nb \r\nc\rd\r\r\n\re\r", 1);
        let lines: Vec<_> = lines.map(|line| line.text).collect();
        assert_eq!(lines, ["a", "b", "c", "d", "", "e"]);
    }

    #[test]
    fn cleaning_leaves_nothing_that_steers_a_terminal() {
        assert_eq!(clean("\u{1b}[2J倉庫\t番\u{9b}\u{202e}\u{7} "), "倉庫 番");
    }
}

//! Boards whose rows are string literals, in JSON or in a program of any language.
//!
//! ```text
//! { "name": "Hall", "rows": ["#####", "#@$.#", "#####"] }
//! ```
//!
//! Nothing is parsed but strings and braces. Rows belong to one board for as long as the same
//! punctuation stands between them, and a name belongs to the only board within its braces.

use super::keys::Keyword;
use super::runs::BoardFormat;
use crate::fling;
use crate::sokoban::format::xsb;
use crate::text::{Line, Lines};

/// No board has fewer rows or columns.
const MIN_SIDE: usize = 3;
/// Braces deeper than this give no board its name.
const MAX_NESTING: usize = 32;

/// Keys with their values. Those of inner braces come first, and so prevail.
pub type KeyValues = Vec<(Keyword, String)>;

pub struct QuotedBoard {
    /// The line that it starts on.
    pub line: usize,
    pub format: BoardFormat,
    /// In XSB, rows that shared a line still do, with `|` between them.
    pub rows: String,
    pub keys: KeyValues,
}

/// What is known within one pair of braces.
#[derive(Default)]
struct Braces {
    keys: KeyValues,
    /// A title for a board that has no other.
    id: Option<String>,
    /// How many boards came before it.
    first: usize,
}

/// The rows of a board so far.
struct Pending {
    board: QuotedBoard,
    height: usize,
    last_line: usize,
    separator: Option<String>,
}

#[derive(Default)]
struct Scanner {
    is_fling: bool,
    boards: Vec<QuotedBoard>,
    pending: Option<Pending>,
    scopes: Vec<Braces>,
    /// Those of the outermost braces that hold several boards.
    keys: KeyValues,
    /// The code since the last string, without white space, digits or comments.
    code: String,
    /// The last string, which may be a key.
    previous: String,
}

/// The boards in a text, up to `limit` of them, and the keys of them all. Fling boards are looked
/// for only if there is no Sokoban one.
pub fn scan(text: &str, limit: usize) -> (Vec<QuotedBoard>, KeyValues) {
    let scan = |is_fling| {
        let mut scanner = Scanner {
            is_fling,
            ..Scanner::default()
        };
        if (is_fling || text.contains('#')) && text.contains(['"', '\'']) {
            Lines::new(text, 1).for_each(|line| scanner.line(line, limit));
        }
        scanner.end_board();
        (scanner.boards, scanner.keys)
    };
    Some(scan(false))
        .filter(|it| !it.0.is_empty())
        .unwrap_or_else(|| scan(true))
}

impl Scanner {
    fn line(&mut self, line: Line, limit: usize) {
        let mut rest = line.text;
        // Once a quotation mark is left open, looking for the end of another would be quadratic.
        let mut unclosed = Vec::new();
        while let Some(symbol) = rest.chars().next()
            && !(symbol == '#' || rest.starts_with("//") || rest.starts_with("--"))
            && self.boards.len() < limit
        {
            rest = &rest[symbol.len_utf8()..];
            match symbol {
                '"' | '\'' if !unclosed.contains(&symbol) => match literal(rest, symbol) {
                    Some((string, after)) => {
                        self.string(string, line.number);
                        rest = after;
                    }
                    None => unclosed.push(symbol),
                },
                _ if symbol.is_whitespace() || symbol.is_ascii_digit() => {}
                _ => self.symbol(symbol),
            }
        }
    }

    fn symbol(&mut self, symbol: char) {
        self.code.push(symbol);
        // Some programs put each row in braces of its own, and those end no board.
        if let Some(pending) = &self.pending
            && (symbol == '{' || symbol == '}')
            && !(pending.separator.as_ref()).map_or(pending.height < MIN_SIDE, |separator| {
                separator.starts_with(&self.code)
            })
        {
            self.end_board();
        }
        if symbol == '{' && self.scopes.len() < MAX_NESTING {
            self.scopes.push(Braces {
                first: self.boards.len(),
                ..Braces::default()
            });
        } else if symbol == '}'
            && let Some(Braces {
                mut keys,
                id,
                first,
            }) = self.scopes.pop()
        {
            match &mut self.boards[first..] {
                [] => {}
                [only] => {
                    keys.extend(id.map(|id| (Keyword::Title, id)));
                    only.keys.append(&mut keys);
                }
                _ => self.keys = keys,
            }
        }
    }

    fn string(&mut self, string: String, line: usize) {
        let code = std::mem::take(&mut self.code);
        let rows = string.trim_matches('\n');
        let height = rows.lines().count();
        let is_row = |row: &str| match self.is_fling {
            true => fling::format::is_clean_row(row),
            false => row.len() >= MIN_SIDE && xsb::is_row(row),
        };
        if !rows.is_empty() && rows.lines().all(is_row) {
            // A space at the start of a line would be taken for indentation.
            let floor = if self.is_fling { "" } else { "-" };
            self.add_rows(
                &rows.replace('\n', "|").replace(' ', floor),
                height,
                line,
                code,
            );
        } else {
            self.end_board();
            self.take_value(&code, &string);
        }
        self.previous = string;
    }

    fn add_rows(&mut self, rows: &str, height: usize, line: usize, code: String) {
        if let Some(pending) = &mut self.pending
            && height < MIN_SIDE
            && line <= pending.last_line + 1
            && *pending.separator.get_or_insert_with(|| code.clone()) == code
        {
            let between = if line == pending.last_line { "|" } else { "\n" };
            pending.board.rows.extend([between, rows]);
            (pending.height, pending.last_line) = (pending.height + height, line);
            return;
        }
        self.end_board();
        self.pending = Some(Pending {
            board: QuotedBoard {
                line,
                format: BoardFormat::Xsb,
                rows: rows.into(),
                keys: KeyValues::new(),
            },
            height,
            last_line: line,
            separator: None,
        });
        if height >= MIN_SIDE {
            self.end_board();
        }
    }

    /// Takes the value of `"name": ..`, `name: ..` or `name = ..`, and their like.
    fn take_value(&mut self, code: &str, value: &str) {
        let (Some(key), Some(scope)) = (code.strip_suffix([':', '=']), self.scopes.last_mut())
        else {
            return;
        };
        let key = match key.rsplit(|symbol: char| !symbol.is_alphabetic()).next() {
            Some("") | None => &self.previous,
            Some(word) => word,
        };
        match Keyword::named(key) {
            Some(Keyword::Level | Keyword::Id) => _ = scope.id.get_or_insert(value.into()),
            Some(Keyword::Collection) => scope.keys.push((Keyword::Title, value.into())),
            Some(key) => scope.keys.push((key, value.into())),
            None => {}
        }
    }

    fn end_board(&mut self) {
        let is_board = |pending: &Pending| {
            let rows = &pending.board.rows;
            pending.height >= MIN_SIDE && rows.contains(|symbol| !"# -_|\n".contains(symbol))
        };
        let Some(Pending { mut board, .. }) = self.pending.take().filter(is_board) else {
            return;
        };
        if self.is_fling {
            (board.format, board.rows) = (BoardFormat::Fling, board.rows.replace('|', "\n"));
            if !fling::format::find(Lines::new(&board.rows, 1)).is_some_and(|it| it.0.is_board) {
                return;
            }
        }
        self.boards.push(board);
    }
}

/// The value of the string that `text` continues, and the text after its closing `quote`.
fn literal(text: &str, quote: char) -> Option<(String, &str)> {
    let mut is_escaped = false;
    let end = text.find(|symbol| {
        let is_end = symbol == quote && !is_escaped;
        is_escaped = symbol == '\\' && !is_escaped;
        is_end
    })?;
    let written = &text[..end];
    // JSON's escapes are those of most languages.
    let unescape = || serde_json::from_str(&format!("\"{}\"", written.replace("\\'", "'"))).ok();
    let value: Option<String> = written.contains('\\').then(unescape).flatten();
    let value = value.map_or_else(|| written.into(), |value| value.replace('\r', ""));
    Some((value, &text[end + 1..]))
}

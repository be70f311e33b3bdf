//! What the commands print: results on stdout, and warnings and a progress bar on stderr.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::time::Duration;

use anyhow::{Context, Result};
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::chosen::{Chosen, Numbered};
use crate::collection::{AnyLevel, Broken, GameKind};
use crate::text::{self, count};

/// Often enough for the spinner to look alive.
const BAR_TICK: Duration = Duration::from_millis(120);
const CANNOT_WRITE: &str = "cannot write the results";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// For reading
    #[default]
    Text,
    /// One object a line
    Json,
}

/// How a command ended, short of an error. The worse of two is their `max`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done,
    /// A level was unsolvable, undecided or broken, or a solution failed.
    Failed,
}

impl Status {
    pub fn of(succeeded: bool) -> Self {
        if succeeded { Self::Done } else { Self::Failed }
    }
}

/// One line on stderr.
pub fn warn(message: impl Display) {
    note(format_args!("flingoban: {message}"));
}

/// A line on stderr that is no warning, such as a summary.
pub fn note(message: impl Display) {
    _ = writeln!(io::stderr(), "{}", text::clean(&message.to_string()));
}

/// The length of a solution in words.
pub fn length(game: GameKind, moves: usize, pushes: usize) -> String {
    match game {
        GameKind::Fling => count(moves, ["fling", "flings"]),
        GameKind::Sokoban => format!(
            "{}, {}",
            count(moves, ["move", "moves"]),
            count(pushes, ["push", "pushes"])
        ),
    }
}

#[derive(Serialize)]
struct Titled<'a, T> {
    level: usize,
    title: &'a str,
    #[serde(flatten)]
    fields: T,
}

#[derive(Serialize)]
struct Error<'a> {
    error: &'a str,
}

pub struct Report {
    pub format: OutputFormat,
    out: BufWriter<Stdout>,
    /// Whether each result took long enough to be worth printing as it comes.
    is_live: bool,
    bar: Option<ProgressBar>,
}

impl Report {
    pub fn new(format: OutputFormat) -> Self {
        Self {
            format,
            out: BufWriter::new(io::stdout()),
            is_live: false,
            bar: None,
        }
    }

    /// For a command that searches: results appear as they come, above a bar on a terminal.
    pub fn live(format: OutputFormat, levels: usize) -> Self {
        let bar = io::stderr().is_terminal().then(|| {
            let template = match levels {
                1 => "{spinner} {elapsed}",
                _ => "{spinner} {bar:30} {pos}/{len} {elapsed}",
            };
            let style = ProgressStyle::with_template(template).expect("a valid template");
            let bar = ProgressBar::new(levels as u64).with_style(style);
            bar.enable_steady_tick(BAR_TICK);
            bar.with_finish(ProgressFinish::AndClear)
        });
        Self {
            is_live: true,
            bar,
            ..Self::new(format)
        }
    }

    /// Reports each broken level and has `work` report each of the others, then finishes.
    pub fn each(
        mut self,
        chosen: &Chosen,
        mut work: impl FnMut(&mut Self, Numbered, &AnyLevel) -> Result<Status>,
    ) -> Result<Status> {
        let mut status = Status::Done;
        for numbered in chosen.iter() {
            status = status.max(match numbered.entry.level() {
                Ok(level) => work(&mut self, numbered, level)?,
                Err(broken) => self.broken(numbered, broken)?,
            });
            self.advance();
        }
        self.finish().map(|()| status)
    }

    /// A level's line: its number and title, then `fields` in JSON or `words` in text.
    pub fn level(
        &mut self,
        of: Numbered,
        fields: impl Serialize,
        words: impl Display,
    ) -> Result<()> {
        let (level, title) = (of.number, of.entry.title.as_str());
        match self.format {
            OutputFormat::Json => self.json(Titled {
                level,
                title,
                fields,
            }),
            OutputFormat::Text if title == level.to_string() => {
                self.print(format_args!("Level {level}: {words}\n"))
            }
            OutputFormat::Text => self.print(format_args!("Level {level}, {title}: {words}\n")),
        }
    }

    pub fn broken(&mut self, of: Numbered, broken: &Broken) -> Result<Status> {
        self.fail(of, &broken.to_string(), format_args!("broken: {broken}"))
    }

    /// The line of a level that has no result, only an `error`.
    pub fn fail(&mut self, of: Numbered, error: &str, words: impl Display) -> Result<Status> {
        self.level(of, Error { error }, words)?;
        Ok(Status::Failed)
    }

    pub fn json(&mut self, object: impl Serialize) -> Result<()> {
        let line = serde_json::to_string(&object)?;
        self.print(format_args!("{line}\n"))
    }

    pub fn print(&mut self, text: impl Display) -> Result<()> {
        let mut write = || {
            write!(self.out, "{text}")?;
            if self.is_live {
                self.out.flush()
            } else {
                Ok(())
            }
        };
        let written = match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        };
        written.context(CANNOT_WRITE)
    }

    pub fn warn(&self, message: impl Display) {
        match &self.bar {
            Some(bar) => bar.suspend(|| warn(message)),
            None => warn(message),
        }
    }

    /// Moves the bar on by one level.
    pub fn advance(&self) {
        if let Some(bar) = &self.bar {
            bar.inc(1);
        }
    }

    pub fn finish(mut self) -> Result<()> {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
        self.out.flush().context(CANNOT_WRITE)
    }
}

//! `verify`: replays moves under the plain rules.

use anyhow::{Context, Result};
use clap::Args;
use serde::Serialize;

use super::chosen::Numbered;
use super::report::{self, OutputFormat, Report, Status};
use super::selection::Selection;
use crate::collection::{Entry, Notation, with_level};
use crate::text::count;

/// Check that moves, or the solutions in the file, win
#[derive(Args)]
#[command(after_help = "\
Examples:
  flingoban verify solved.sok
  flingoban verify levels.sok --level 2 --moves 'ull2(Dr)'
  flingoban verify board.txt --moves '4 6 L,1 2 D'")]
pub struct VerifyArgs {
    #[command(flatten)]
    selection: Selection,
    /// LURD for Sokoban; ROW COLUMN DIRECTION, joined by commas, for Fling
    #[arg(long)]
    moves: Option<String>,
    /// How to print the results
    #[arg(long, default_value = "text")]
    format: OutputFormat,
}

#[derive(Serialize)]
struct Validity {
    valid: bool,
    #[serde(flatten)]
    finding: LengthOrReason,
}

#[derive(Serialize)]
#[serde(untagged)]
enum LengthOrReason {
    Length { moves: usize, pushes: usize },
    Reason { reason: String },
}

impl VerifyArgs {
    pub fn run(self) -> Result<Status> {
        let chosen = self.selection.open(self.format)?;
        chosen.check_moves(self.moves.as_deref())?;
        Report::new(self.format).each(&chosen, |report, of, level| {
            with_level!(level, |level| self.verify(report, of, level))
        })
    }

    fn verify<P: Notation>(&self, report: &mut Report, of: Numbered, level: &P) -> Result<Status> {
        let wins = wins(level, of.entry, self.moves.as_deref())?;
        let shortest = wins.map(|wins| wins.into_iter().min_by_key(Vec::len).unwrap_or_default());
        let valid = shortest.is_ok();
        let (words, finding) = match shortest {
            Ok(played) => {
                let (moves, pushes) = (played.len(), P::pushes(&played));
                let words = format!("valid, {}", report::length(P::GAME, moves, pushes));
                (words, LengthOrReason::Length { moves, pushes })
            }
            Err(reason) => (
                format!("not valid: {reason}"),
                LengthOrReason::Reason { reason },
            ),
        };
        report.level(of, Validity { valid, finding }, words)?;
        Ok(Status::of(valid))
    }
}

/// A replayed move list that wins, or why it does not.
pub type WinOrReason<T> = std::result::Result<T, String>;

/// The value of `--moves` or else the entry's move lists, as many as win. Files hold unfinished
/// games beside their solutions, so it is a failure only if none does.
pub fn wins<P: Notation>(
    level: &P,
    entry: &Entry,
    moves: Option<&str>,
) -> Result<WinOrReason<Vec<Vec<P::Played>>>> {
    if let Some(text) = moves {
        return Ok(
            replay(level, &level.read_solution(text).context("--moves")?).map(|win| vec![win]),
        );
    }
    let (mut wins, mut reason) = (Vec::new(), None);
    for list in &entry.move_lists {
        let moves = level
            .read_solution(&list.text)
            .map_err(|error| error.to_string());
        match moves.and_then(|moves| replay(level, &moves)) {
            Ok(win) => wins.push(win),
            Err(why) => reason = reason.or(Some(why)),
        }
    }
    Ok(match wins.is_empty() {
        true => Err(reason.unwrap_or_else(|| "the file has no solution for this level".into())),
        false => Ok(wins),
    })
}

fn replay<P: Notation>(level: &P, moves: &[P::Move]) -> WinOrReason<Vec<P::Played>> {
    let mut position = level.start();
    let played = level
        .replay(&mut position, moves)
        .map_err(|illegal| illegal.to_string())?;
    match level.is_won(&position) {
        true => Ok(played),
        false => Err(format!(
            "the level is not won after {}",
            count(moves.len(), ["move", "moves"])
        )),
    }
}

//! The command line: its arguments, and one file for each command.

mod answer;
mod batch;
mod chosen;
mod edit;
mod export;
mod generate;
mod hint;
mod import;
mod limits;
mod list;
mod man_page;
mod mentions;
mod merge;
mod optimize;
mod rate;
mod report;
mod review;
mod selection;
mod solve;
mod stats;
mod verify;

use std::env;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::error::ContextKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueHint};
use clap_complete::Shell;

use crate::tui::{self, Start};
use report::Status;
use selection::Reading;

const EXAMPLES: &str = "\
PATH is a level file of either game, a folder of them, a built-in pack, or - for standard input.

Examples:
  flingoban                            Open the home screen
  flingoban levels.sok --level 12      Play one level of a file
  flingoban list                       Name the built-in packs
  flingoban solve levels.sok           Solve every level
  flingoban hint levels.sok --level 3 --moves ullDR
                                       Ask what to do after those moves
  flingoban generate fling | flingoban -
                                       Play a new board
  flingoban edit mine.sok              Draw a level of your own

Exit status: 0 done; 1 a level was unsolvable, undecided or broken, or a solution failed;
2 wrong usage, or no playable level.";

/// Fling and Sokoban in the terminal, with a hint that is never wrong
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<CommandArgs>,
    #[command(flatten)]
    play: Play,
}

#[derive(Args)]
struct Play {
    /// The levels to play
    #[arg(value_hint = ValueHint::AnyPath)]
    path: Option<PathBuf>,
    /// Go straight to this level, counted from 1
    #[arg(long, value_name = "N", requires = "path")]
    level: Option<NonZeroUsize>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Subcommand)]
enum CommandArgs {
    List(list::ListArgs),
    Solve(solve::SolveArgs),
    Hint(hint::HintArgs),
    Review(review::ReviewArgs),
    Verify(verify::VerifyArgs),
    Optimize(optimize::OptimizeArgs),
    Generate(generate::GenerateArgs),
    Rate(rate::RateArgs),
    Export(export::ExportArgs),
    Import(import::ImportArgs),
    Merge(merge::MergeArgs),
    Edit(edit::EditArgs),
    Stats(stats::StatsArgs),
    /// Print a shell's completion script
    #[command(
        after_help = "Example:\n  flingoban completions fish > ~/.config/fish/completions/flingoban.fish"
    )]
    Completions {
        shell: Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  flingoban man-page | man -l -")]
    ManPage,
}

pub fn run() -> ExitCode {
    let Arguments { command, play } =
        Arguments::try_parse().unwrap_or_else(|error| clarify(error).exit());
    let result = match command {
        None => play.run(),
        Some(CommandArgs::List(list)) => list.run(),
        Some(CommandArgs::Solve(solve)) => solve.run(),
        Some(CommandArgs::Hint(hint)) => hint.run(),
        Some(CommandArgs::Review(review)) => review.run(),
        Some(CommandArgs::Verify(verify)) => verify.run(),
        Some(CommandArgs::Optimize(optimize)) => optimize.run(),
        Some(CommandArgs::Generate(generate)) => generate.run(),
        Some(CommandArgs::Rate(rate)) => rate.run(),
        Some(CommandArgs::Export(export)) => export.run(),
        Some(CommandArgs::Import(import)) => import.run(),
        Some(CommandArgs::Merge(merge)) => merge.run(),
        Some(CommandArgs::Edit(edit)) => edit.run(),
        Some(CommandArgs::Stats(stats)) => stats.run(),
        Some(CommandArgs::Completions { shell }) => completions(shell),
        Some(CommandArgs::ManPage) => print(man_page::render(Arguments::command()).as_bytes()),
    };
    match result {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Failed) => ExitCode::FAILURE,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report::warn(format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let error = error.downcast_ref::<io::Error>();
    error.is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

impl Play {
    fn run(self) -> Result<Status> {
        let start = match &self.path {
            None => Start::Home,
            Some(path) => {
                let opened = self.reading.open(path);
                let collection = opened.map_err(|error| suggest_command(error, path))?;
                collection.check_playable()?;
                let level = self
                    .level
                    .map(|number| selection::index(&collection, number));
                let level = level.transpose()?;
                if let Some(Err(broken)) = level.map(|index| collection.entries[index].level()) {
                    report::warn(broken);
                    return Ok(Status::Failed);
                }
                let collection = Box::new(collection);
                Start::Collection { collection, level }
            }
        };
        tui::run(start)?;
        Ok(Status::Done)
    }
}

/// In `flingoban slove FILE` the mistyped command is taken for a path, and `FILE` gets the blame.
/// Parsing again with no path allowed names the real mistake.
fn clarify(error: clap::Error) -> clap::Error {
    let is_path = env::args_os()
        .nth(1)
        .is_some_and(|first| Path::new(&first).exists());
    let commands = CommandArgs::augment_subcommands(clap::Command::new("flingoban"));
    let suggests = |other: &clap::Error| other.get(ContextKind::SuggestedSubcommand).is_some();
    let other = commands.try_get_matches().err();
    other
        .filter(|other| error.use_stderr() && !is_path && suggests(other))
        .unwrap_or(error)
}

/// A mistyped command is taken for a path, so a bare word that opens nothing may be either.
fn suggest_command(error: anyhow::Error, path: &Path) -> anyhow::Error {
    let is_word = path.to_string_lossy().chars().all(char::is_alphabetic);
    match is_word && !path.exists() {
        true => anyhow!("{error:#}, and no such command; see `flingoban --help`"),
        false => error,
    }
}

fn completions(shell: Shell) -> Result<Status> {
    // The generator panics if it cannot write, so it is not given the pipe itself.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "flingoban", &mut script);
    print(&script)
}

fn print(bytes: &[u8]) -> Result<Status> {
    io::stdout().write_all(bytes)?;
    Ok(Status::Done)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_arguments_are_consistent() {
        Arguments::command().debug_assert();
    }
}

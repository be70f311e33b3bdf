//! Fling and Sokoban in the terminal. `docs/architecture.md` maps the modules.

mod cli;
mod clue;
mod collection;
mod curate;
mod explanation;
mod file;
mod fling;
mod grid;
mod needed;
mod play;
mod puzzle;
mod recipe;
mod search;
mod sokoban;
mod store;
mod text;
mod tui;
mod wording;

fn main() -> std::process::ExitCode {
    cli::run()
}

//! Benchmarks of the release binary, from outside. `cargo bench -- NAME` runs those whose name
//! holds `NAME`.

mod files;
mod fling;
mod generate;
#[cfg(unix)]
mod images;
#[cfg(unix)]
mod library;
#[cfg(unix)]
mod lines;
#[cfg(unix)]
#[path = "../terminal/pty.rs"]
#[expect(dead_code, reason = "the tests use the rest")]
mod pty;
#[cfg(unix)]
mod screen;
mod stopping;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const BENCHMARKS: &[(&str, fn())] = &[
    ("files", files::run),
    ("fling-solve", fling::solve),
    ("fling-hint", fling::hint),
    ("generate", generate::run),
    #[cfg(unix)]
    ("images", images::run),
    #[cfg(unix)]
    ("library", library::run),
    #[cfg(unix)]
    ("lines", lines::run),
    #[cfg(unix)]
    ("screen", screen::run),
    ("stopping", stopping::run),
];

fn main() {
    let mut arguments: Vec<String> = std::env::args().skip(1).collect();
    // `cargo test --all-targets` also runs this, without the flag and on a slow build.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    arguments.retain(|argument| !argument.starts_with('-'));
    for (name, run) in BENCHMARKS {
        if arguments.is_empty() || arguments.iter().any(|wanted| name.contains(wanted)) {
            println!("{name}");
            run();
        }
    }
}

/// The binary, with `home` for its progress and settings.
fn flingoban(home: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flingoban"));
    command.env("HOME", home).stdin(Stdio::null());
    command.env("XDG_DATA_HOME", home.join("data"));
    command.env("XDG_CONFIG_HOME", home.join("config"));
    command
}

/// Runs a command that should succeed, and returns its output and wall time.
fn timed(command: &mut Command) -> (String, Duration) {
    let started = Instant::now();
    let output = command.output().expect("the binary runs");
    let time = started.elapsed();
    assert!(output.status.success(), "{command:?}: {output:?}");
    (String::from_utf8_lossy(&output.stdout).into_owned(), time)
}

/// The figure that this fraction of them do not exceed: 0.5 for the median, 1.0 for the worst.
fn percentile<T: Copy + Ord>(figures: &[T], fraction: f64) -> T {
    let mut figures = figures.to_vec();
    figures.sort();
    figures[((figures.len() - 1) as f64 * fraction).round() as usize]
}

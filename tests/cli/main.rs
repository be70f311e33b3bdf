//! The commands, run as a script would run them.

mod export;
mod folders;
mod generate;
mod hint;
mod records;
mod solve;
mod stats;
mod usage;
mod verify;

use std::fs::{self, File};

use serde_json::Value;
use tempfile::TempDir;

const CORRIDOR: &str = "######\n#@$ .#\n######\n";
const CORNERED: &str = "#####\n#$@.#\n#####\n";
const NO_PLAYER: &str = "#####\n# $.#\n#####\n";
/// The judge's sample input.
const BOARDS: &str = "\
XXXXXXXX\nXXOXXXXX\nXXXXXXXX\nXXXXXXXX\nXOXXXXOX\nXXXXXXXX\nXXXXXXXX\n\n\
XXXXXXXX\nXOXOXOOX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\nXXXXXXXX\n";

/// A user's home, which is also the folder that commands run in.
struct Home(TempDir);

struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn command(&self, arguments: &[&str]) -> std::process::Command {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_flingoban"));
        command.args(arguments).current_dir(&self.0);
        command.env("XDG_DATA_HOME", self.0.path().join("data"));
        command.env("APPDATA", self.0.path().join("data"));
        command.env("XDG_CONFIG_HOME", self.0.path().join("config"));
        command
    }

    fn run(&self, arguments: &[&str], stdin: &str) -> Ran {
        let input = tempfile::NamedTempFile::new().unwrap();
        fs::write(&input, stdin).unwrap();
        let input = File::open(&input).unwrap();
        let output = self.command(arguments).stdin(input).output().unwrap();
        Ran {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The exit status and the objects that `--format json` prints.
    fn json(&self, arguments: &[&str], stdin: &str) -> (i32, Vec<Value>) {
        let ran = self.run(&[arguments, &["--format", "json"]].concat(), stdin);
        let objects = ran
            .stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap());
        (ran.status, objects.collect())
    }
}

//! Failures that no input can cause. Each test runs a victim from this test binary in a terminal.

#[path = "../../../tests/terminal/pty.rs"]
#[expect(dead_code, reason = "the terminal tests use the rest")]
mod pty;

use std::process::Command;
use std::sync::mpsc;
use std::{env, io};

use crate::search::Limits;
use crate::tui::alarm::Alarm;
use crate::tui::job::Job;
use crate::tui::terminal::Terminal;
use pty::Pty;

const PART: &str = "FLINGOBAN_TEST_VICTIM";

/// Runs the test that calls it again, as the victim, unless this is that second run.
fn as_victim(name: &str) -> Option<Pty> {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args([name, "--nocapture"]).env(PART, "1");
    env::var_os(PART)
        .is_none()
        .then(|| Pty::spawn(&command, (80, 24)))
}

#[test]
fn a_panic_restores_the_terminal_before_it_is_printed() {
    let Some(mut victim) = as_victim("a_panic_restores_the_terminal") else {
        let mut terminal = Terminal::take(mpsc::channel().0).unwrap();
        terminal.capture_mouse(true).unwrap();
        panic!("out of cheese");
    };
    assert!(!victim.ends_cleanly().success());
    victim.expect("out of cheese");
}

#[test]
fn a_solvers_panic_leaves_the_game_its_terminal() {
    let Some(mut victim) = as_victim("a_solvers_panic_leaves") else {
        let mut terminal = Terminal::take(mpsc::channel().0).unwrap();
        let (events, woken) = mpsc::channel();
        let _job = Job::<()>::spawn(events, Alarm::default(), Limits::default(), |_| {
            panic!("out of cheese")
        });
        woken.recv().unwrap();
        let style = ratatui::style::Style::new();
        terminal
            .draw(|buffer| {
                buffer.set_string(0, 0, "alive", style);
                None
            })
            .unwrap();
        return io::Read::read_exact(&mut io::stdin(), &mut [0]).unwrap();
    };
    victim.expect("alive");
    assert!(victim.screen().alternate_screen() && !victim.shows("cheese"));
    assert!(victim.send("q").ends_cleanly().success());
}

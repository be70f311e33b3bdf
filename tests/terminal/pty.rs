//! A program in a pseudo-terminal, with the screen that a player would see.

use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, ExitStatus, MasterPty, PtySize};

/// Only a hang takes this long, however busy the machine.
const PATIENCE: Duration = Duration::from_secs(60);
/// How often to look again at something that makes no output.
const GLANCE: Duration = Duration::from_millis(5);

/// Every frame ends by hiding the cursor.
const END_OF_FRAME: &[u8] = b"\x1b[?25l";

/// What terminals with images, and with cells of 10 × 20 pixels, say to the game's questions.
pub const KITTY_ANSWERS: &str =
    "\x1b[?62c\x1bP>|kitty(0.26.5)\x1b\\\x1b[6;20;10t\x1b_Gi=31;OK\x1b\\\x1b[?62c";
pub const SIXEL_ANSWERS: &str = "\x1b[?62;4c\x1b[6;20;10t\x1b[?1;0;256S\x1b[?62;4c";

pub struct Pty {
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    child: Box<dyn Child + Send + Sync>,
    terminal: vt100::Parser,
    /// The line discipline before the program started.
    modes: String,
    /// Every byte that the program has written.
    pub transcript: Vec<u8>,
}

fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize {
        cols,
        rows,
        ..PtySize::default()
    }
}

fn side(cells: u16) -> NonZeroU16 {
    cells.try_into().unwrap()
}

impl Pty {
    /// `window` is in columns and rows.
    pub fn spawn(command: &Command, window: (u16, u16)) -> Self {
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.env_clear();
        builder.env("TERM", "xterm-256color");
        for (name, value) in command.get_envs() {
            builder.env(name, value.unwrap_or_default());
        }
        if let Some(folder) = command.get_current_dir() {
            builder.cwd(folder);
        }
        let pair = portable_pty::native_pty_system().openpty(size(window));
        let portable_pty::PtyPair { master, slave } = pair.unwrap();
        // As in a real terminal, output that is not taken in backs up.
        let (sender, output) = mpsc::sync_channel(0);
        let mut reader = master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut bytes = [0; 1 << 16];
            // Linux can report the end just before the last bytes arrive, so it must be read twice.
            for _ in 0..2 {
                while let Ok(count @ 1..) = reader.read(&mut bytes)
                    && sender.send(bytes[..count].to_vec()).is_ok()
                {}
            }
        });
        Self {
            modes: format!("{:?}", master.get_termios()),
            child: slave.spawn_command(builder).unwrap(),
            keyboard: master.take_writer().unwrap(),
            master,
            output,
            terminal: vt100::Parser::new(side(window.1), side(window.0), 0),
            transcript: Vec::new(),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.terminal.screen()
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, window: (u16, u16)) {
        self.master.resize(size(window)).unwrap();
        // The emulator cannot wrap a line in the smallest windows, so it only ever grows.
        let (rows, columns) = self.screen().size();
        let screen = self.terminal.screen_mut();
        screen.set_size(rows.max(side(window.1)), columns.max(side(window.0)));
    }

    /// Takes in output until the condition holds.
    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&mut Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            let screen = || self.screen().contents();
            assert!(Instant::now() < deadline, "no {what} in:\n{}", screen());
            match self.output.recv_timeout(GLANCE) {
                Ok(bytes) => self.take_in(&bytes),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => thread::sleep(GLANCE),
            }
        }
        self
    }

    fn take_in(&mut self, bytes: &[u8]) {
        self.terminal.process(bytes);
        self.transcript.extend(bytes);
    }

    /// Takes in nothing until the program has ended, as a terminal that has stopped reading.
    #[track_caller]
    pub fn stall_until_exit(&mut self) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while self.child.try_wait().unwrap().is_none() {
            assert!(Instant::now() < deadline, "still running");
            thread::sleep(GLANCE);
        }
        self
    }

    pub fn has_sent(&self, text: &str) -> bool {
        let mut runs = self.transcript.windows(text.len());
        runs.any(|bytes| bytes == text.as_bytes())
    }

    pub fn is_between_frames(&self) -> bool {
        self.transcript.ends_with(END_OF_FRAME)
    }

    /// Any run of spaces counts as one, so `Moves 1` is found however the panel spreads it.
    pub fn shows(&self, text: &str) -> bool {
        let squeezed =
            |text: &str| Vec::from_iter(text.split(' ').filter(|it| !it.is_empty())).join(" ");
        squeezed(&self.screen().contents()).contains(&squeezed(text))
    }

    #[track_caller]
    pub fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |pty| pty.shows(text))
    }

    /// Whether every mode is as a shell would want it.
    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        format!("{:?}", self.master.get_termios()) == self.modes
            && !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && screen.bgcolor() == vt100::Color::Default
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    #[track_caller]
    pub fn ends_cleanly(&mut self) -> ExitStatus {
        self.until("exit", |pty| pty.child.try_wait().unwrap().is_some());
        while let Ok(bytes) = self.output.recv() {
            self.take_in(&bytes);
        }
        assert!(self.is_restored(), "the terminal was not restored");
        self.child.wait().unwrap()
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

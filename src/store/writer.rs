//! The thread that does all the writing, so that no key press waits for the disk.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::disk::Disk;

/// How long changes gather before they are written: well within the second that may be lost.
const GATHER: Duration = Duration::from_millis(250);
/// How long the lock is let go, which is enough for a game that is waiting to take it.
const HANDOVER: Duration = Duration::from_millis(5);

/// Writes the file of this name.
type Write = dyn Fn(&Disk, &str) -> io::Result<()> + Send;

pub struct WriteJob {
    file: String,
    urgency: Urgency,
    /// May run again, if it fails.
    write: Box<Write>,
    /// Runs instead if the game ends while another holds the lock. Without one, `write` runs all
    /// the same, since a small risk to the other game's change beats the sure loss of this one.
    pub if_locked_out: Option<Box<Write>>,
}

impl WriteJob {
    pub fn new(
        file: String,
        urgency: Urgency,
        write: impl Fn(&Disk, &str) -> io::Result<()> + Send + 'static,
    ) -> Self {
        Self {
            file,
            urgency,
            write: Box::new(write),
            if_locked_out: None,
        }
    }

    /// Changes what the file holds by then, which keeps what another game has put there.
    pub fn merging<T>(
        file: String,
        urgency: Urgency,
        change: impl Fn(&mut T) + Send + 'static,
    ) -> Self
    where
        T: Default + Serialize + DeserializeOwned,
    {
        Self::new(file, urgency, move |disk, file| {
            disk.update(file, |old| {
                let mut content = old.unwrap_or_default();
                change(&mut content);
                Some(content)
            })
        })
    }

    pub fn replacing<T>(file: String, content: Option<T>) -> Self
    where
        T: Clone + Send + Serialize + DeserializeOwned + 'static,
    {
        Self::new(file, Urgency::Replaceable, move |disk, file| {
            disk.update(file, |_| content.clone())
        })
    }

    fn run(&self, disk: &Disk) -> io::Result<()> {
        (self.write)(disk, &self.file)?;
        if let Urgency::Now(note) = &self.urgency {
            disk.sync(&self.file)?;
            _ = note.as_ref().map(fs::remove_file);
        }
        Ok(())
    }
}

pub enum Urgency {
    /// Can wait, and is dropped if a later job writes the same file.
    Replaceable,
    Soon,
    /// Goes first and at once. The note that stood in for it, if any, is removed when it is safe.
    Now(Option<PathBuf>),
}

enum Request {
    Write(WriteJob),
    /// Write what is waiting now, and then answer.
    Flush(Sender<()>),
}

/// Dropping it writes whatever is waiting.
pub struct Writer {
    requests: Option<Sender<Request>>,
    thread: Option<JoinHandle<bool>>,
}

impl Writer {
    pub fn start(disk: Arc<Disk>) -> Self {
        let (requests, inbox) = mpsc::channel();
        Self {
            requests: Some(requests),
            thread: Some(thread::spawn(move || serve(&disk, &inbox))),
        }
    }

    pub fn send(&self, job: WriteJob) {
        self.request(Request::Write(job));
    }

    /// Returns once everything sent so far has been written, or has failed.
    pub fn flush(&self) {
        let (done, answer) = mpsc::channel();
        self.request(Request::Flush(done));
        _ = answer.recv();
    }

    fn request(&self, request: Request) {
        if let Some(requests) = &self.requests {
            _ = requests.send(request);
        }
    }

    /// Writes whatever is waiting, and tells whether everything has been saved.
    pub fn finish(&mut self) -> bool {
        self.requests = None;
        let thread = self.thread.take();
        thread.is_none_or(|thread| thread.join().unwrap_or(false))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.finish();
    }
}

fn serve(disk: &Disk, inbox: &Receiver<Request>) -> bool {
    // Jobs that failed stay here, and are tried again with the next.
    let mut waiting: Vec<WriteJob> = Vec::new();
    let mut complained = false;
    let mut is_locked_out = false;
    loop {
        let mut next = inbox.recv_timeout(if is_locked_out { GATHER } else { Duration::MAX });
        if matches!(next, Err(RecvTimeoutError::Disconnected)) {
            return write_last(disk, waiting);
        }
        let deadline = Instant::now() + GATHER;
        let mut flushed = None;
        while let Ok(request) = next {
            let job = match request {
                Request::Write(job) => job,
                Request::Flush(done) => {
                    flushed = Some(done);
                    break;
                }
            };
            match job.urgency {
                Urgency::Now(_) => {
                    waiting.insert(0, job);
                    // While the lock is held, each try takes a second, and later jobs would pile up.
                    if !is_locked_out {
                        break;
                    }
                }
                Urgency::Replaceable => {
                    waiting.retain(|earlier| earlier.file != job.file);
                    waiting.push(job);
                }
                Urgency::Soon => waiting.push(job),
            }
            next = match deadline.checked_duration_since(Instant::now()) {
                Some(left) => inbox.recv_timeout(left),
                None => Err(RecvTimeoutError::Timeout),
            };
        }
        let trouble = write_all(disk, &mut waiting).err();
        is_locked_out = trouble.as_ref().is_some_and(is_lock_held);
        if let Some(error) = trouble.as_ref().filter(|_| !complained) {
            let place = disk.folder().map(|it| format!(" in {}", it.display()));
            let place = place.unwrap_or_default();
            (disk.notify)(match is_locked_out {
                true => format!("Waiting to save progress{place}: {error}"),
                false => format!("Cannot save progress{place}: {error}"),
            });
        }
        complained = trouble.is_some();
        if let Some(done) = flushed {
            _ = done.send(());
        }
    }
}

fn is_lock_held(error: &io::Error) -> bool {
    error.kind() == ErrorKind::WouldBlock
}

/// Tells whether everything has been saved.
fn write_last(disk: &Disk, mut jobs: Vec<WriteJob>) -> bool {
    match write_all(disk, &mut jobs) {
        Err(error) if is_lock_held(&error) => {
            let write =
                |job: &WriteJob| job.if_locked_out.as_ref().unwrap_or(&job.write)(disk, &job.file);
            jobs.iter().map(write).filter(Result::is_err).count() == 0
        }
        written => written.is_ok(),
    }
}

/// Keeps the jobs that fail or get no lock, and says why the first did.
fn write_all(disk: &Disk, jobs: &mut Vec<WriteJob>) -> io::Result<()> {
    if jobs.is_empty() {
        return Ok(());
    }
    let (mut lock, mut locked_at) = (Some(disk.lock()?), Instant::now());
    let mut outcome = Ok(());
    jobs.retain(|job| {
        // The lock is let go now and then, so that a long import does not hold up a game.
        if locked_at.elapsed() > GATHER && lock.take().is_some() {
            thread::sleep(HANDOVER);
            match disk.lock() {
                Ok(again) => (lock, locked_at) = (Some(again), Instant::now()),
                Err(error) => outcome = Err(error),
            }
        }
        let Some(written) = lock.as_ref().map(|_| job.run(disk)) else {
            return true;
        };
        let has_failed = written.is_err();
        if outcome.is_ok() {
            outcome = written;
        }
        has_failed
    });
    outcome
}

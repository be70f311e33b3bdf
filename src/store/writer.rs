//! The thread that does all the writing, so that no key press waits for the disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fs, io};

use super::disk::Disk;

/// How long changes gather before they are written: well within the second that may be lost.
const GATHER: Duration = Duration::from_millis(250);

/// Writes the file of this name.
type Write = dyn Fn(&Disk, &str) -> io::Result<()> + Send;

pub struct WriteJob {
    pub file: String,
    pub urgency: Urgency,
    /// May run again, if it fails.
    pub write: Box<Write>,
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
    while let Ok(first) = inbox.recv() {
        let deadline = Instant::now() + GATHER;
        let mut next = Ok(first);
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
                    break;
                }
                Urgency::Replaceable => waiting.retain(|earlier| earlier.file != job.file),
                Urgency::Soon => {}
            }
            waiting.push(job);
            next = match deadline.checked_duration_since(Instant::now()) {
                Some(left) => inbox.recv_timeout(left),
                None => Err(RecvTimeoutError::Timeout),
            };
        }
        match write_all(disk, &mut waiting) {
            Some(trouble) if !complained => {
                (disk.notify)(trouble);
                complained = true;
            }
            trouble => complained = trouble.is_some(),
        }
        if let Some(done) = flushed {
            _ = done.send(());
        }
    }
    write_all(disk, &mut waiting).is_none()
}

/// Keeps the jobs that fail, and says why the first did.
fn write_all(disk: &Disk, jobs: &mut Vec<WriteJob>) -> Option<String> {
    let mut trouble = None;
    let mut lock = None;
    // The lock is let go now and then, so that a long import does not hold up a game.
    let mut locked_at: Option<Instant> = None;
    jobs.retain_mut(|job| {
        if locked_at.is_none_or(|at| at.elapsed() > GATHER) {
            drop(lock.take());
            lock = disk.lock();
            locked_at = Some(Instant::now());
        }
        let mut written = (job.write)(disk, &job.file);
        if let Urgency::Now(note) = &job.urgency {
            written = written.and_then(|()| disk.sync(&job.file));
            if let (Ok(()), Some(note)) = (&written, note) {
                _ = fs::remove_file(note);
            }
        }
        if let Err(error) = &written {
            let place = disk
                .folder()
                .map(|folder| format!(" in {}", folder.display()));
            let place = place.unwrap_or_default();
            trouble.get_or_insert_with(|| format!("Cannot save progress{place}: {error}"));
        }
        written.is_err()
    });
    trouble
}

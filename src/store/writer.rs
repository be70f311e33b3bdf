//! The thread that does all the writing, so that no key press waits for the disk.

use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::disk::Disk;
use super::journal;
use super::saved::{FileName, Saved};

/// How long changes gather before they are written: well within the second that may be lost.
const GATHER: Duration = Duration::from_millis(250);
/// How long the lock is let go, which is enough for a game that is waiting to take it.
const HANDOVER: Duration = Duration::from_millis(5);

/// A saved value of any type.
pub trait AnySaved: Any + Send + Sync {
    /// As [`Disk::merge`].
    fn merge_into(&self, disk: &Disk, file: FileName, base: &dyn Any) -> io::Result<bool>;
    fn journal(&self, disk: &Disk, file: FileName, base: &dyn Any) -> io::Result<PathBuf>;
    fn if_shared(&self) -> Option<&'static str>;
}

impl<T: Saved> AnySaved for T {
    fn merge_into(&self, disk: &Disk, file: FileName, base: &dyn Any) -> io::Result<bool> {
        disk.merge(file, base.downcast_ref().expect("one type a file"), self)
    }

    fn journal(&self, disk: &Disk, file: FileName, base: &dyn Any) -> io::Result<PathBuf> {
        let base = base.downcast_ref().expect("one type a file");
        journal::append(disk, file, base, self)
    }

    fn if_shared(&self) -> Option<&'static str> {
        T::IF_SHARED
    }
}

/// A file's value before and after this window changed it.
pub struct UnsavedChange {
    pub base: Arc<dyn AnySaved>,
    pub new: Arc<dyn AnySaved>,
    /// The entries that stand in for it until it is safe. With any, it is written first and at once.
    pub journal: Vec<PathBuf>,
}

impl UnsavedChange {
    fn clear_journal(&self) {
        for entry in &self.journal {
            _ = fs::remove_file(entry);
        }
    }
}

enum Request {
    Write(FileName, UnsavedChange),
    /// Write what is waiting now, and answer whether all of it was saved.
    Flush {
        is_last: bool,
        saved: Sender<bool>,
    },
}

type SharedFiles = Arc<Mutex<HashSet<FileName>>>;

/// Dropping it writes whatever is waiting.
pub struct Writer {
    running: Option<(Sender<Request>, JoinHandle<()>)>,
    shared: SharedFiles,
}

impl Writer {
    /// It writes nothing to a folder that is not the player's own.
    pub fn start(disk: Arc<Disk>) -> Self {
        let shared = SharedFiles::default();
        let running = disk.is_own.then(|| {
            let (requests, inbox) = mpsc::channel();
            let queue = WriteQueue {
                disk,
                waiting: HashMap::new(),
                shared: Arc::clone(&shared),
                trouble: None,
            };
            (requests, thread::spawn(move || queue.serve(&inbox)))
        });
        Self { running, shared }
    }

    pub fn send(&self, file: FileName, change: UnsavedChange) {
        self.request(Request::Write(file, change));
    }

    /// Writes everything sent so far, and tells whether that worked. If this `is_last` chance finds
    /// the lock held, the changes go to the journal.
    pub fn flush(&self, is_last: bool) -> bool {
        let (saved, answer) = mpsc::channel();
        self.request(Request::Flush { is_last, saved });
        answer.recv().unwrap_or(false)
    }

    /// The files in which another window's change has been found.
    pub fn shared_files(&self) -> MutexGuard<'_, HashSet<FileName>> {
        self.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn request(&self, request: Request) {
        if let Some((requests, _)) = &self.running {
            _ = requests.send(request);
        }
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        if let Some((requests, thread)) = self.running.take() {
            drop(requests);
            _ = thread.join();
        }
    }
}

struct WriteQueue {
    disk: Arc<Disk>,
    /// A change that fails stays here, and is tried again with the next.
    waiting: HashMap<FileName, UnsavedChange>,
    shared: SharedFiles,
    /// Why the last try failed.
    trouble: Option<ErrorKind>,
}

impl WriteQueue {
    fn serve(mut self, inbox: &Receiver<Request>) {
        let mut due: Option<Instant> = None;
        loop {
            let wait = due.map(|due| due.saturating_duration_since(Instant::now()));
            match inbox.recv_timeout(wait.unwrap_or(Duration::MAX)) {
                Ok(Request::Write(file, change)) => {
                    // While the lock is held, each try takes a second, and changes would pile up.
                    let is_urgent = !change.journal.is_empty() && !self.is_locked_out();
                    self.push(file, change);
                    if !is_urgent {
                        due.get_or_insert(Instant::now() + GATHER);
                        continue;
                    }
                    self.save(false);
                }
                Ok(Request::Flush { is_last, saved }) => _ = saved.send(self.save(is_last)),
                Err(RecvTimeoutError::Timeout) => _ = self.save(false),
                Err(RecvTimeoutError::Disconnected) => break,
            }
            due = self.is_locked_out().then(|| Instant::now() + GATHER);
        }
        self.save(true);
    }

    fn is_locked_out(&self) -> bool {
        self.trouble == Some(ErrorKind::WouldBlock)
    }

    /// Two changes to one file become one.
    fn push(&mut self, file: FileName, mut change: UnsavedChange) {
        if let Some(earlier) = self.waiting.remove(&file) {
            change.base = earlier.base;
            change.journal.extend(earlier.journal);
        }
        self.waiting.insert(file, change);
    }

    /// Tells whether nothing is left waiting. Trouble is reported when it begins.
    fn save(&mut self, is_last: bool) -> bool {
        let error = self.write_all().err();
        let had_trouble = self.trouble.is_some();
        self.trouble = error.as_ref().map(io::Error::kind);
        if is_last && self.is_locked_out() {
            self.waiting.retain(|&file, change| {
                let entry = change.new.journal(&self.disk, file, &*change.base);
                entry.map(|_| change.clear_journal()).is_err()
            });
        } else if let Some(error) = error.filter(|_| !had_trouble) {
            let place = self.disk.folder().map(|it| format!(" in {}", it.display()));
            let place = place.unwrap_or_default();
            (self.disk.notify)(match self.is_locked_out() {
                true => format!("Waiting to save progress{place}: {error}"),
                false => format!("Cannot save progress{place}: {error}"),
            });
        }
        self.waiting.is_empty()
    }

    /// Keeps the changes that fail or get no lock, and says why the first did.
    fn write_all(&mut self) -> io::Result<()> {
        let mut files = Vec::from_iter(self.waiting.keys().copied());
        files.sort_by_key(|file| self.waiting[file].journal.is_empty());
        let (mut files, mut outcome) = (files.into_iter().peekable(), Ok(()));
        while files.peek().is_some() {
            // The lock is let go now and then, so that a long import does not hold up a game.
            let (lock, until) = (self.disk.lock()?, Instant::now() + GATHER);
            while let Some(file) = files.next_if(|_| Instant::now() < until) {
                outcome = outcome.and(self.write(file));
            }
            drop(lock);
            if files.peek().is_some() {
                thread::sleep(HANDOVER);
            }
        }
        outcome
    }

    fn write(&mut self, file: FileName) -> io::Result<()> {
        let change = &self.waiting[&file];
        if change.new.merge_into(&self.disk, file, &*change.base)?
            && let Some(notice) = change.new.if_shared()
            && self.shared.lock().is_ok_and(|mut it| it.insert(file))
        {
            (self.disk.notify)(notice.to_owned());
        }
        if !change.journal.is_empty() {
            self.disk.sync(file)?;
            change.clear_journal();
        }
        self.waiting.remove(&file);
        Ok(())
    }
}

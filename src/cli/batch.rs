//! Works on several levels at once, and hands back the results in order.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use crate::search::Limits;

/// How a command's threads and memory are split among levels.
#[derive(Clone, Copy)]
pub struct Shares {
    pub workers: usize,
    /// What each worker may spend on a level.
    pub each: Limits,
}

impl Shares {
    pub fn new(limits: Limits, levels: usize) -> Self {
        let workers = limits.threads.get().min(levels).max(1);
        let threads = NonZeroUsize::new(limits.threads.get() / workers);
        let each = Limits {
            time: limits.time,
            threads: threads.unwrap_or(NonZeroUsize::MIN),
            memory_bytes: limits.memory_bytes / workers,
        };
        Self { workers, each }
    }

    /// The result for each index. The workers are never waited for, so that a closed pipe ends
    /// the program at once.
    pub fn in_order<T: Send + 'static>(
        self,
        indices: Range<usize>,
        work: impl Fn(usize) -> T + Send + Sync + 'static,
    ) -> Box<dyn Iterator<Item = T>> {
        if self.workers == 1 {
            return Box::new(indices.map(work));
        }
        let (sender, results) = mpsc::channel();
        let shared = Arc::new((Mutex::new(indices.clone()), work));
        for _ in 0..self.workers {
            let (sender, shared) = (sender.clone(), Arc::clone(&shared));
            thread::spawn(move || {
                let (queue, work) = &*shared;
                let take = || queue.lock().ok()?.next();
                while take().is_some_and(|index| sender.send((index, work(index))).is_ok()) {}
            });
        }
        let mut early = HashMap::new();
        Box::new(indices.map(move |wanted| {
            loop {
                if let Some(result) = early.remove(&wanted) {
                    return result;
                }
                let (index, result) = results.recv().expect("a worker has panicked");
                early.insert(index, result);
            }
        }))
    }
}

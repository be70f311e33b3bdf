//! The arguments that limit a search: `--time`, `--threads` and `--memory`.

use std::num::NonZeroUsize;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;

use crate::search::Limits;

#[derive(Args)]
pub struct SearchLimits {
    /// The most time to spend on each level; fractions are allowed [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time: Option<Duration>,
    /// How many threads to search with [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// The most memory to search with [default: 1024]
    #[arg(long, value_name = "MIB")]
    memory: Option<NonZeroUsize>,
}

/// More threads than this would only spend the memory limit on their stacks.
pub const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(256).unwrap();

fn seconds(text: &str) -> Result<Duration> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0);
    let time = seconds.map(|seconds| Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX));
    time.context("expected a number of seconds above 0, such as 10 or 0.5")
}

impl SearchLimits {
    pub fn get(&self) -> Limits {
        let default = Limits::default();
        let bytes = |mebibytes: NonZeroUsize| mebibytes.get().saturating_mul(1 << 20);
        Limits {
            time: self.time.or(default.time),
            threads: self.threads.unwrap_or(default.threads).min(MAX_THREADS),
            memory_bytes: self.memory.map_or(default.memory_bytes, bytes),
        }
    }
}

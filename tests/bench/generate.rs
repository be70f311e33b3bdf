//! A level takes under 1 s up to difficulty 7, and under 10 s at 10.

use crate::{flingoban, percentile, timed};

const SEEDS: u64 = 20;

pub fn run() {
    let home = tempfile::tempdir().unwrap();
    for game in ["fling", "sokoban"] {
        for difficulty in 1..=10 {
            let time = |seed| {
                let line = format!("generate {game} --difficulty {difficulty} --seed {seed}");
                timed(flingoban(home.path()).args(line.split(' '))).1
            };
            let times: Vec<_> = (1..=SEEDS).map(time).collect();
            let [median, worst] = [0.5, 1.0].map(|fraction| percentile(&times, fraction));
            println!("  {game}, difficulty {difficulty}: median {median:.0?}, worst {worst:.0?}");
        }
    }
}

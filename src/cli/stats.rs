//! `stats`: what the player has solved, one line for each game.

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::report::{self, OutputFormat, Report, Status};
use crate::collection::GameKind;
use crate::play::achievement::Stars;
use crate::play::mode::{RunResult, TimedMode};
use crate::store::{Progress, Statistics, today};
use crate::text::count;

/// Print what you have solved, one line for each game
#[derive(Args)]
#[command(after_help = "Example:\n  flingoban stats --format json")]
pub struct StatsArgs {
    /// How to print the results
    #[arg(long, value_enum, default_value_t)]
    format: OutputFormat,
}

#[derive(Serialize)]
struct GameLine {
    game: GameKind,
    solved: usize,
    unaided: usize,
    campaign_solved: usize,
    campaign_levels: usize,
    campaign_stars: usize,
    daily_solved: usize,
    streak: usize,
    longest_streak: usize,
    endless_wins: usize,
    #[serde(flatten)]
    timed: Option<TimedBests>,
}

/// Only Fling has these.
#[derive(Serialize)]
struct TimedBests {
    arcade_most_boards: usize,
    arcade_best: Option<RunResult>,
    challenge_best: Option<RunResult>,
}

impl GameLine {
    fn new(statistics: &Statistics, progress: &Progress) -> Self {
        let Statistics {
            game,
            campaign,
            daily,
            ..
        } = statistics;
        let best = |mode| progress.best_runs().in_mode(mode).next();
        Self {
            game: *game,
            solved: statistics.solved,
            unaided: statistics.unaided,
            campaign_solved: campaign.solved_in(campaign.all_levels()),
            campaign_levels: campaign.stars.len(),
            campaign_stars: campaign.stars_in(campaign.all_levels()),
            daily_solved: daily.solved(),
            streak: daily.streak(today()),
            longest_streak: daily.longest_streak(),
            endless_wins: statistics.endless.wins().count(),
            timed: (*game == GameKind::Fling).then(|| TimedBests {
                arcade_most_boards: progress.arcade_high_score(),
                arcade_best: best(TimedMode::Arcade),
                challenge_best: best(TimedMode::Challenge),
            }),
        }
    }

    /// It leaves out the modes that have not been played.
    fn words(&self) -> String {
        let (levels, stars) = (self.campaign_levels, self.campaign_stars);
        let mut parts = vec![
            format!("{} solved, {} with no hint", self.solved, self.unaided),
            format!(
                "campaign {}/{levels}, {stars}/{} stars",
                self.campaign_solved,
                Stars::MOST * levels
            ),
        ];
        if self.daily_solved > 0 {
            let (solved, streak, longest) = (self.daily_solved, self.streak, self.longest_streak);
            parts.push(format!(
                "daily {solved} solved, streak {streak}, longest {longest}"
            ));
        }
        if self.endless_wins > 0 {
            parts.push(format!(
                "Endless {}",
                count(self.endless_wins, ["win", "wins"])
            ));
        }
        if let Some(timed) = &self.timed {
            if timed.arcade_best.is_none() && timed.arcade_most_boards > 0 {
                parts.push(format!(
                    "Arcade {}",
                    count(timed.arcade_most_boards, ["board", "boards"])
                ));
            }
            let bests = timed.arcade_best.iter().chain(&timed.challenge_best);
            parts.extend(bests.map(|run| format!("{} {}", run.mode.rules().name, run.summary())));
        }
        format!("{}: {}", self.game, parts.join("; "))
    }
}

impl StatsArgs {
    pub fn run(self) -> Result<Status> {
        let progress = Progress::open(report::warn);
        let mut report = Report::new(self.format);
        for game in &Statistics::read(&progress) {
            let line = GameLine::new(game, &progress);
            match self.format {
                OutputFormat::Json => report.json(line)?,
                OutputFormat::Text => report.print(format_args!("{}\n", line.words()))?,
            }
        }
        report.finish().map(|()| Status::Done)
    }
}

//! The daily puzzles that have been solved, and the streaks that they make.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::collection::GameKind;
use crate::play::achievement::{Day, Merge, Stars, clock_text, least};

/// The best of the wins on one day's puzzle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyResult {
    pub stars: Stars,
    /// Whether it was played on its own day. Only then does it count towards a streak.
    pub on_the_day: bool,
    /// Fling: the time, with no hint.
    pub millis: Option<u64>,
    /// Sokoban: the pushes beyond par, with no hint.
    pub over_par: Option<usize>,
}

impl DailyResult {
    /// The stars, and the time or the pushes. It says nothing of the board or the moves.
    pub fn summary(self, with_time: bool) -> String {
        let time = self.millis.filter(|_| with_time).map(Duration::from_millis);
        let effort = match self.over_par {
            Some(0) => Some("on par".to_owned()),
            Some(over) => Some(format!("par +{over}")),
            None => time.map(clock_text),
        };
        let parts = [self.stars.to_string()].into_iter().chain(effort);
        parts.collect::<Vec<_>>().join(" ")
    }
}

/// One game's results.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DailyLog(BTreeMap<Day, DailyResult>);

impl DailyLog {
    pub fn of(day: Day, result: DailyResult) -> Self {
        Self([(day, result)].into())
    }

    pub fn result(&self, day: Day) -> Option<DailyResult> {
        self.0.get(&day).copied()
    }

    pub fn solved(&self) -> usize {
        self.0.len()
    }

    fn counts(&self, day: Day) -> bool {
        self.result(day).is_some_and(|result| result.on_the_day)
    }

    fn streak_up_to(&self, last: Day) -> usize {
        let days = (0..).map(|back| last.plus(-back));
        days.take_while(|&day| self.counts(day)).count()
    }

    /// The days in a row. A streak that reached yesterday lives until today is over.
    pub fn streak(&self, today: Day) -> usize {
        self.streak_up_to(today.plus(-i64::from(!self.counts(today))))
    }

    pub fn longest_streak(&self) -> usize {
        let ends = self.0.keys().filter(|day| !self.counts(day.plus(1)));
        ends.map(|&end| self.streak_up_to(end)).max().unwrap_or(0)
    }

    /// What to send to a friend about a day that is solved.
    pub fn result_to_copy(&self, game: GameKind, day: Day, with_time: bool) -> Option<String> {
        let summary = self.result(day)?.summary(with_time);
        let streak = match self.streak_up_to(day) {
            0 | 1 => String::new(),
            days => format!(", {days} days in a row"),
        };
        Some(format!("flingoban daily {game} {day}\n{summary}{streak}\n"))
    }
}

impl Merge for DailyLog {
    fn merge(&mut self, other: &Self) {
        for (&day, new) in &other.0 {
            let kept = self.0.entry(day).or_default();
            kept.stars = kept.stars.max(new.stars);
            kept.on_the_day |= new.on_the_day;
            kept.millis = least(kept.millis, new.millis);
            kept.over_par = least(kept.over_par, new.over_par);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn day(number: u64) -> Day {
        Day::from_number(number).unwrap()
    }

    fn log(wins: &[(u64, bool)]) -> DailyLog {
        let mut log = DailyLog::default();
        for &(number, on_the_day) in wins {
            let result = DailyResult {
                stars: Stars::Unaided,
                on_the_day,
                millis: Some(83_400),
                over_par: None,
            };
            log.merge(&DailyLog::of(day(number), result));
        }
        log
    }

    #[test]
    fn a_streak_crosses_a_year_waits_for_today_and_is_not_mended_later() {
        let on_time = [20261230, 20261231, 20270101, 20270103].map(|it| (it, true));
        let log = log(&[&on_time[..], &[(20270102, false), (20261231, false)]].concat());
        let streaks = [20270101, 20270102, 20270103, 20270104, 20270105];
        assert_eq!(streaks.map(|it| log.streak(day(it))), [3, 3, 1, 1, 0]);
        assert_eq!((log.longest_streak(), log.solved()), (3, 5));
    }

    #[test]
    fn a_result_to_copy_has_only_the_day_the_stars_the_time_and_the_streak() {
        let log = log(&[(20261231, true), (20270101, true)]);
        let copy = |number, with_time| log.result_to_copy(GameKind::Fling, day(number), with_time);
        assert_eq!(
            copy(20270101, true).unwrap(),
            "flingoban daily Fling 2027-01-01\n★★☆ 1:23, 2 days in a row\n"
        );
        assert!(copy(20261231, false).unwrap().ends_with("\n★★☆\n"));
        assert_eq!(copy(20270102, true), None);
    }
}

//! A date on the player's own calendar.

use std::fmt;

use serde::{Deserialize, Serialize};
use time::{Date, Duration, Month};

/// It is saved as it is written, such as `2027-01-31`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Day(pub Date);

impl Day {
    /// The digits of the date as one number, such as 20270131.
    pub fn number(self) -> u64 {
        let (year, month, day) = self.0.to_calendar_date();
        10_000 * u64::from(year.unsigned_abs()) + 100 * u64::from(u8::from(month)) + u64::from(day)
    }

    pub fn from_number(number: u64) -> Option<Self> {
        let year = i32::try_from(number / 10_000).ok()?;
        let month = Month::try_from((number / 100 % 100) as u8).ok()?;
        let date = Date::from_calendar_date(year, month, (number % 100) as u8);
        date.ok().map(Self)
    }

    /// This many days later, or earlier if it is negative.
    pub fn plus(self, days: i64) -> Self {
        Self(self.0.saturating_add(Duration::days(days)))
    }
}

impl fmt::Display for Day {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl From<Day> for String {
    fn from(day: Day) -> Self {
        day.to_string()
    }
}

impl TryFrom<String> for Day {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let number = text.replace('-', "").parse().ok();
        number.and_then(Self::from_number).ok_or("not a date")
    }
}

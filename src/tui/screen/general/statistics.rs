//! What the player has done in each game, as figures and small charts.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Sparkline, Widget};

use crate::collection::GameKind;
use crate::play::achievement::Stars;
use crate::play::mode::TimedMode;
use crate::recipe::Difficulty;
use crate::store::{Progress, Statistics, today};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};

use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, Gauge, centered, labelled, take_left, take_top};

/// A game's column has a bar for each day of five weeks, and two of them fit in 80.
const COLUMN: (u16, u16) = (35, 21);
const GAP: u16 = 6;
const CHART_ROWS: u16 = 2;
/// The columns of one difficulty's bar, with the space after it.
const BAR_WIDTH: usize = 3;

pub struct StatisticsScreen {
    counting: Option<Job<[Statistics; 2]>>,
    games: Option<[Statistics; 2]>,
    /// The game that a narrow window shows alone.
    shown: usize,
    is_narrow: bool,
}

impl StatisticsScreen {
    pub fn new(context: &Context) -> Self {
        let progress = context.progress.clone();
        Self {
            counting: Some(context.spawn_task(move |_| Statistics::read(&progress))),
            games: None,
            shown: 0,
            is_narrow: false,
        }
    }
}

/// Lines and charts, written one below another.
struct Column<'a> {
    area: Rect,
    buffer: &'a mut Buffer,
    theme: &'a Theme,
}

impl Column<'_> {
    fn line(&mut self, line: Line) {
        widget::write([line], take_top(&mut self.area, 1), self.buffer);
    }

    fn figure(&mut self, name: &str, value: String) {
        self.line(labelled(name, value, self.area.width, self.theme));
    }

    /// Bars that stand on the next line. The least that is not nothing still shows.
    fn chart(&mut self, heights: &[usize], ink: Ink) {
        let (most, steps) = (
            heights.iter().fold(1, |most, &it| it.max(most)),
            8 * usize::from(CHART_ROWS),
        );
        let scaled = heights.iter().map(|it| (it * steps).div_ceil(most) as u64);
        let chart = Sparkline::default().data(scaled).max(steps as u64);
        let place = take_top(&mut self.area, CHART_ROWS);
        self.buffer.set_style(place, self.theme.panel());
        chart.style(self.theme.ink(ink)).render(place, self.buffer);
    }

    fn solved(&mut self, statistics: &Statistics) {
        self.figure("Solved", statistics.solved.to_string());
        self.figure("With no hint", statistics.unaided.to_string());
        let today = today();
        let days = (0..i64::from(COLUMN.0)).rev().map(|ago| today.plus(-ago));
        let wins: Vec<_> = days
            .map(|day| statistics.by_day.get(&day).copied().unwrap_or(0))
            .collect();
        self.chart(&wins, Ink::Good);
        let latest = format!("{} today", wins[wins.len() - 1]);
        let axis = labelled("solved each day", latest, self.area.width, self.theme);
        self.line(Line::styled(axis.to_string(), self.theme.faint()));
    }

    fn campaign(&mut self, statistics: &Statistics) {
        let campaign = &statistics.campaign;
        let (solved, levels) = (
            campaign.solved_in(campaign.all_levels()),
            campaign.stars.len(),
        );
        let name = match campaign.game {
            GameKind::Fling => "Campaign",
            GameKind::Sokoban => "Journeys",
        };
        self.figure(name, format!("{solved} of {levels}"));
        for &stars in Stars::ALL[1..].iter().rev() {
            let earned = campaign.stars.iter().filter(|&&it| it == stars).count();
            let (name, number) = (format!("{stars} "), format!("{earned:>4}"));
            let gauge = Gauge {
                part: earned as f32 / solved.max(1) as f32,
                ink: Ink::Accent,
            };
            let room = self
                .area
                .width
                .saturating_sub((Stars::MOST + 1 + number.len()) as u16);
            let mut line = gauge.line(room, self.theme);
            line.spans
                .insert(0, Span::styled(name, self.theme.ink(Ink::Accent)));
            line.push_span(number);
            self.line(line);
        }
    }

    fn endless(&mut self, statistics: &Statistics) {
        let wins = count(statistics.endless.wins().count(), ["win", "wins"]);
        self.figure("Endless, by difficulty", wins);
        let (mut heights, mut axis) = (Vec::new(), String::new());
        for difficulty in (1..).map_while(Difficulty::new).map(Difficulty::get) {
            let wins = statistics
                .endless
                .wins()
                .filter(|&it| it == difficulty)
                .count();
            heights.extend([0].into_iter().chain([wins; BAR_WIDTH - 1]));
            axis += &format!("{difficulty:>BAR_WIDTH$}");
        }
        self.chart(&heights, Ink::Hint);
        self.line(Line::styled(axis, self.theme.faint()));
    }

    fn modes(&mut self, statistics: &Statistics, progress: &Progress) {
        let daily = &statistics.daily;
        let (streak, longest) = (daily.streak(today()), daily.longest_streak());
        self.figure("Daily puzzles", daily.solved().to_string());
        self.figure("Streak", format!("{streak}, longest {longest}"));
        if statistics.game == GameKind::Fling {
            for mode in TimedMode::ALL {
                let best = progress.best_score(mode);
                self.figure(
                    &format!("Best {}", mode.rules().name),
                    best.unwrap_or_else(|| "none".into()),
                );
            }
        }
    }
}

impl Screen for StatisticsScreen {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let aside = self.counting.as_ref().map_or("", |_| "counting…");
        widget::header(&["Statistics"], aside, &mut area, buffer, theme);
        self.is_narrow = area.width < 2 * COLUMN.0 + GAP;
        let Some(games) = &self.games else { return };
        let (games, width) = match self.is_narrow {
            true => (&games[self.shown..=self.shown], COLUMN.0),
            false => (&games[..], 2 * COLUMN.0 + GAP),
        };
        let mut page = centered(area, width, COLUMN.1);
        for statistics in games {
            let area = take_left(&mut page, COLUMN.0);
            take_left(&mut page, GAP);
            let mut column = Column {
                area,
                buffer,
                theme,
            };
            let name = statistics.game.to_string().to_uppercase();
            column.line(Line::styled(name, theme.accent()));
            for part in [Column::solved, Column::campaign, Column::endless] {
                part(&mut column, statistics);
                column.line(Line::default());
            }
            column.modes(statistics, &context.progress);
        }
    }

    fn commands(&self) -> Vec<Command> {
        Vec::from_iter(
            self.is_narrow
                .then(|| Command::main(Action::LEFT_RIGHT, "other game")),
        )
    }

    fn guide(&self) -> &'static str {
        "Solved counts each different level once, from any file, and its chart has a bar for each \
         day's new levels. A solution that you only watched does not count. `flingoban stats` \
         prints these figures."
    }

    fn act(&mut self, _: Action, _: &mut Context) -> Flow {
        self.shown = 1 - self.shown;
        Flow::Stay
    }

    fn update(&mut self, _: &mut Context) -> Flow {
        if let Some(games) = Job::finish(&mut self.counting) {
            self.games = Some(games);
        }
        Flow::Stay
    }
}

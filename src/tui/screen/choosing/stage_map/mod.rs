//! Where a campaign opens: a map of its stages with their stars, and the levels of the chosen one.

mod trail;

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use crate::collection::GameKind;
use crate::play::achievement::{Campaign, Stars, clock_text};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::screen::shared::preview::preview;
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, centered, take_left, take_top};
use trail::Trail;

/// On a large screen the page stays this size, so that it holds together.
const LARGEST: (u16, u16) = (120, 38);
/// The chosen level's title, its facts, and the row of levels.
const DETAIL_ROWS: u16 = 7;
/// Three stars and a space.
const LEVEL_WIDTH: u16 = 4;
/// Room for the twelve levels of the longest stage.
const DETAIL_WIDTH: u16 = 12 * LEVEL_WIDTH + 1;
/// A narrower picture would show nothing.
const NARROWEST_PICTURE: u16 = 16;

pub struct StageMap {
    cursor: LevelCursor,
    campaign: Campaign,
    trail: Trail,
    /// Where each level of the chosen stage was last drawn.
    levels: Vec<(usize, Rect)>,
}

impl StageMap {
    /// The map, if the cursor's collection is a campaign. It may choose the level that is next up.
    pub fn new(cursor: &LevelCursor, may_choose: bool, context: &Context) -> Option<Self> {
        let campaign = context.progress.campaign(&cursor.collection);
        let campaign = campaign.filter(Campaign::has_stages)?;
        if may_choose {
            cursor.go_to(context.progress.next_up(&cursor.collection, &campaign));
        }
        Some(Self {
            cursor: cursor.clone(),
            campaign,
            trail: Trail::default(),
            levels: Vec::new(),
        })
    }

    fn stage(&self) -> usize {
        self.campaign.stage_of(self.cursor.index())
    }

    fn stage_levels(&self) -> Range<usize> {
        self.campaign.stages[self.stage()].levels.clone()
    }

    /// Goes to the stage's first level with the fewest stars.
    fn choose_stage(&self, stage: usize) {
        let levels = self.campaign.stages[stage].levels.clone();
        let weakest = levels.min_by_key(|&level| self.campaign.stars[level]);
        if let Some(level) = weakest.filter(|_| stage != self.stage()) {
            self.cursor.go_to(level);
        }
    }

    fn facts(&self, context: &Context) -> String {
        let entry = self.cursor.entry();
        let Ok(level) = entry.level() else {
            return String::new();
        };
        let (progress, id) = (&context.progress, level.id());
        let facts = match level.game() {
            GameKind::Fling => {
                let best = progress.best_time(id).filter(|_| context.settings.clock);
                let best = best.map(|time| format!("best {}", clock_text(time)));
                [Some(count(level.pieces(), ["ball", "balls"])), best, None]
            }
            GameKind::Sokoban => [
                Some(count(level.pieces(), ["box", "boxes"])),
                entry.par.map(|par| format!("par {par}")),
                (progress.record(id).unaided.as_ref())
                    .map(|it| format!("best {}", it.by_pushes.pushes)),
            ],
        };
        facts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
    }

    fn draw_levels(&mut self, area: Rect, buffer: &mut Buffer, theme: &Theme) {
        let levels = self.stage_levels();
        let shown = levels.len().min(usize::from(area.width / LEVEL_WIDTH));
        let first = (self.cursor.index() + 1)
            .saturating_sub(shown)
            .max(levels.start);
        let mut row = centered(area, shown as u16 * LEVEL_WIDTH, area.height);
        self.levels.clear();
        for level in (first..levels.end).take(shown) {
            let place = take_left(&mut take_left(&mut row, LEVEL_WIDTH), LEVEL_WIDTH - 1);
            let stars = self.campaign.stars[level];
            let style = if stars.is_solved() {
                theme.ink(Ink::Accent)
            } else {
                theme.faint()
            };
            let number = Line::raw(format!("{:>2}", level - levels.start + 1));
            widget::write(
                [number, Line::styled(stars.to_string(), style)],
                place,
                buffer,
            );
            if level == self.cursor.index() {
                buffer.set_style(place, theme.selected());
            }
            self.levels.push((level, place));
        }
    }

    fn draw_details(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let room = area.width.saturating_sub(DETAIL_WIDTH).min(area.width / 2);
        if let (Ok(level), true) = (self.cursor.entry().level(), room >= NARROWEST_PICTURE) {
            let picture = take_left(&mut area, room).inner(Margin::new(1, 0));
            preview(level, picture, buffer, context);
        }
        let mut area = centered(area, area.width, DETAIL_ROWS);
        let heading = [
            Line::styled(self.cursor.title(), theme.strong()),
            Line::styled(self.facts(context), theme.faint()),
        ];
        widget::write(heading.map(Line::centered), take_top(&mut area, 3), buffer);
        self.draw_levels(take_top(&mut area, 2), buffer, theme);
        take_top(&mut area, 1);
        let next = self.campaign.stars[self.cursor.index()].next_step(self.campaign.game);
        widget::write(
            next.map(|it| Line::styled(it, theme.faint()).centered()),
            area,
            buffer,
        );
    }
}

impl Screen for StageMap {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, all) = (&context.theme, self.campaign.all_levels());
        let (solved, stars) = (
            self.campaign.solved_in(all.clone()),
            self.campaign.stars_in(all.clone()),
        );
        let mut tally = format!("{solved} of {} solved", all.len());
        if stars > 0 {
            tally += &format!("  ★ {stars}/{}", Stars::MOST * all.len());
        }
        let path = [self.cursor.collection.title.as_str()];
        widget::header(&path, tally, &mut area, buffer, theme);

        let mut area = centered(area, LARGEST.0, LARGEST.1);
        take_top(&mut area, 1);
        let rows = Trail::height(&self.campaign, area.width, area.height / 2);
        let (map, stage) = (take_top(&mut area, rows), self.stage());
        self.trail.draw(&self.campaign, stage, map, buffer, theme);
        self.draw_details(area, buffer, context);
    }

    fn commands(&self) -> Vec<Command> {
        vec![
            Command::main(Action::GO, "stage"),
            Command::main([Action::NextLevel, Action::PreviousLevel], "level"),
            Command::main([Action::Confirm], "play"),
            Command::main([Action::NextPiece], "list"),
            Command::extra([Action::PageUp, Action::PageDown], "previous, next stage"),
            Command::extra([Action::First, Action::Last], "first, last level"),
            Command::extra([Action::Search], "search"),
            Command::extra([Action::Replay], "replay"),
            Command::extra([Action::Notes], "notes"),
            Command::extra([Action::Open], "open a file"),
            Command::extra([Action::Edit], "edit this level"),
        ]
    }

    fn guide(&self) -> &'static str {
        "No stage is locked. A level earns one star when it is solved, and two with no hint. The \
         third is for a Fling board with no undo or restart, or a Sokoban level at par. A cleared \
         stage has ✓, and one with every star has ★."
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Flow {
        let (cursor, stage, stages) = (&self.cursor, self.stage(), self.campaign.stages.len());
        match action {
            Action::Go(way) => self.choose_stage(self.trail.step(stage, way, stages)),
            Action::PageUp => self.choose_stage(stage.saturating_sub(1)),
            Action::PageDown => self.choose_stage((stage + 1).min(stages - 1)),
            Action::NextLevel => cursor.go_to(cursor.after().unwrap_or(cursor.index())),
            Action::PreviousLevel => cursor.go_to(cursor.before().unwrap_or(cursor.index())),
            Action::First => cursor.go_to(0),
            Action::Last => cursor.go_to(self.campaign.stars.len() - 1),
            Action::NextPiece | Action::Search => {
                let search = (action == Action::Search).then(String::new);
                return Flow::Push(Route::LevelList {
                    cursor: cursor.clone(),
                    search,
                });
            }
            _ => return Route::about_level(action, cursor).map_or(Flow::Stay, Flow::Push),
        }
        Flow::Stay
    }

    /// A click chooses a stage or a level, and a click on what is chosen plays it.
    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        let level = self.levels.iter().find(|it| it.1.contains(mouse.at));
        match (
            mouse.kind,
            self.trail.stage_at(mouse.at),
            level.map(|it| it.0),
        ) {
            (MouseEventKind::ScrollUp, ..) => return self.act(Action::PageUp, context),
            (MouseEventKind::ScrollDown, ..) => return self.act(Action::PageDown, context),
            (kind, ..) if kind != MouseEventKind::Down(MouseButton::Left) => {}
            (_, Some(stage), _) if stage != self.stage() => self.choose_stage(stage),
            (_, _, Some(level)) if level != self.cursor.index() => self.cursor.go_to(level),
            (_, None, None) => {}
            _ => return self.act(Action::Confirm, context),
        }
        Flow::Stay
    }

    fn show(&mut self, context: &mut Context) {
        if let Some(campaign) = context.progress.campaign(&self.cursor.collection) {
            self.campaign = campaign;
        }
    }

    fn hide(&mut self, context: &mut Context) {
        self.cursor.remember(&context.progress);
    }
}

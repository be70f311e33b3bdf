//! The moment after a stage, a tutorial or a whole pack is cleared, and the way to what is next.

use std::time::{Duration, Instant};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::collection::{Collection, GameKind, Pack};
use crate::play::achievement::{Campaign, Stars, main_campaign};
use crate::recipe::Recipe;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Banner, Note, card};

/// How long the confetti takes to come to rest.
const FALL: Duration = Duration::from_millis(1500);
/// It moves by whole rows, so more frames would show nothing more.
const FRAME: Duration = Duration::from_millis(50);
/// One cell in this many has a piece.
const CONFETTI_SPACING: u32 = 28;

enum Sequel {
    /// Another level of the same pack.
    Level(usize),
    Campaign(Box<Collection>, usize),
    Endless(GameKind),
}

pub struct Milestone {
    cursor: LevelCursor,
    banner: &'static str,
    notes: Vec<Note>,
    sequel: Sequel,
    /// When the confetti comes to rest.
    falls_until: Instant,
}

/// What follows the cursor's stage, and a sentence that says so.
fn sequel(cursor: &LevelCursor, campaign: &Campaign, context: &Context) -> (Sequel, String) {
    if let Some(level) = campaign.unsolved_from(cursor.index()) {
        let stage = &campaign.stages[campaign.stage_of(level)];
        let text = match campaign.game {
            GameKind::Fling => format!("Next: {}, with about {} balls.", stage.name, stage.pieces),
            GameKind::Sokoban => format!("Next: {}.", stage.name),
        };
        return (Sequel::Level(level), text);
    }
    let pack = Pack::open(main_campaign(campaign.game));
    match context.progress.campaign(&pack) {
        Some(main) if !main.is_cleared(main.all_levels()) => {
            let (levels, stages) = (main.stars.len(), main.stages.len());
            let text = format!("Next: {}, {levels} levels in {stages} stages.", pack.title);
            let level = context.progress.next_up(&pack, &main);
            (Sequel::Campaign(Box::new(pack), level), text)
        }
        _ => {
            let text = "Next: Endless, where the puzzles never run out.";
            (Sequel::Endless(campaign.game), text.to_owned())
        }
    }
}

impl Milestone {
    /// For the stage of the cursor's level. `None` unless that is in a built-in pack.
    pub fn new(cursor: LevelCursor, context: &Context) -> Option<Self> {
        let campaign = context.progress.campaign(&cursor.collection)?;
        let stage = &campaign.stages[campaign.stage_of(cursor.index())];
        let (banner, name, levels) = match campaign.is_cleared(campaign.all_levels()) {
            true => ("COMPLETE", &cursor.collection.title, campaign.all_levels()),
            false => ("STAGE CLEAR", &stage.name, stage.levels.clone()),
        };
        let (stars, most) = (
            campaign.stars_in(levels.clone()),
            Stars::MOST * levels.len(),
        );
        let tally = match stars == most {
            true => format!("★ Perfect: all {most} stars! ★"),
            false => format!("★ {stars} of {most} stars"),
        };
        let (sequel, next) = sequel(&cursor, &campaign, context);
        let notes = vec![
            Note::new(Ink::Text, format!("\nYou have cleared {name}.")),
            Note::new(Ink::Accent, tally),
            Note::new(Ink::Good, format!("\n{next}")),
        ];
        Some(Self {
            banner,
            notes,
            sequel,
            falls_until: Instant::now() + FALL * context.settings.animations.into(),
            cursor,
        })
    }

    /// Each piece drops from above the screen to a place of its own, and slows as it lands.
    fn draw_confetti(&self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let left = self.falls_until - Instant::now();
        if !left.is_zero() {
            context.alarm.set_in(FRAME);
        }
        let lift = left.div_duration_f32(FALL).powi(2);
        let mut dice = Recipe::of(1, self.cursor.index() as u64).dice();
        for _ in 0..area.area() / CONFETTI_SPACING {
            let [column, row] = [area.width, area.height].map(|it| dice.below(it.into()) as u16);
            let drop = usize::from(area.height) + dice.below(area.height.into());
            let (sign, ink) = (dice.choose(['★', '•', '·']), dice.choose(Ink::BALLS));
            if let Some(row) = row.checked_sub((lift * drop as f32) as u16) {
                let cell = &mut buffer[(area.x + column, area.y + row)];
                cell.set_char(sign).set_style(context.theme.ink(ink));
            }
        }
    }
}

impl Screen for Milestone {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let (theme, path) = (&context.theme, [self.cursor.collection.title.as_str()]);
        widget::header(&path, "", &mut area, buffer, theme);
        self.draw_confetti(area, buffer, context);
        let lines = card::lines(Banner::Word(self.banner), &self.notes, area.width, theme);
        card::draw(lines, area, buffer, theme);
    }

    fn commands(&self) -> Vec<Command> {
        vec![Command::main([Action::Confirm], "go on")]
    }

    fn act(&mut self, _: Action, _: &mut Context) -> Flow {
        match &self.sequel {
            &Sequel::Level(level) => {
                self.cursor.go_to(level);
                Flow::Replace(Route::Level(self.cursor.clone()))
            }
            Sequel::Campaign(pack, level) => {
                Flow::FromHome(Route::Collection(pack.clone(), Some(*level)))
            }
            &Sequel::Endless(game) => Flow::FromHome(Route::Endless(game)),
        }
    }
}

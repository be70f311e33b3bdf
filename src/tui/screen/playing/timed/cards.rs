//! What a timed mode shows in place of the board: before a run, in a pause, and after it.

use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::play::achievement::clock_text;
use crate::play::mode::{RunResult, TimedMode, TimedRun};
use crate::store::Progress;
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::theme::Ink;
use crate::tui::widget::{self, Banner, Note, card};

/// A large word, and the sentences under it.
pub type Card = (&'static str, Vec<Note>);

fn opening(text: &str) -> Note {
    Note::new(Ink::Text, format!("\n{text}"))
}

fn boards(number: usize) -> String {
    count(number, ["board", "boards"])
}

pub fn ready(run: &TimedRun) -> Card {
    let rules = run.rules();
    let (clock, hints) = (
        clock_text(rules.clock),
        count(rules.hints, ["hint", "hints"]),
    );
    let (word, text) = match rules.boards {
        None => (
            "ARCADE",
            format!(
                "You start with {clock} and {hints}. Each board that you clear puts time back on \
                 the clock, and the faster you are, the more it scores."
            ),
        ),
        Some(all) => (
            "CHALLENGE",
            format!(
                "Clear {all} boards in {clock}, with {hints}. They get harder as you go, and the \
                 clock is never refilled."
            ),
        ),
    };
    (word, vec![opening(&text)])
}

pub fn paused(run: &TimedRun) -> Card {
    let (cleared, hints) = (boards(run.result().boards), run.hints_left());
    let (clock, hints) = (
        clock_text(run.time_left(Instant::now())),
        count(hints, ["hint", "hints"]),
    );
    let standing = opening(&format!(
        "{cleared} cleared, with {clock} and {hints} left."
    ));
    let comfort = Note::new(
        Ink::Hint,
        "If you leave or quit, the run will wait for you.",
    );
    ("PAUSED", vec![standing, comfort])
}

pub fn result(run: &TimedRun, progress: &Progress) -> Card {
    let result = run.result();
    let word = match run.time_left(Instant::now()).is_zero() {
        _ if result.is_complete() => "COMPLETE",
        true => "TIME UP",
        false => "RUN OVER",
    };
    let mut notes = vec![opening(&match result.boards {
        0 => "You cleared no board this time.".to_owned(),
        _ => format!("You cleared {}.", result.summary()),
    })];
    let best = progress.best_runs().in_mode(result.mode).next();
    if best.is_some_and(|best| best.is_same_run(result)) {
        notes.push(Note::new(Ink::Good, "★ A new high score! ★"));
    }
    (word, notes)
}

/// The best runs of the present run's mode, with that one pointed out.
fn table(present: RunResult, context: &Context) -> Vec<Line<'static>> {
    let (mode, theme, progress) = (present.mode, &context.theme, &context.progress);
    let row = |place: &str, boards: &str, measure: &str, day: &str| {
        format!("{place:>3}  {boards:>6}  {measure:>7}    {day:<10}   ")
    };
    let mut lines = Vec::new();
    for (run, place) in progress.best_runs().in_mode(mode).zip(1..) {
        let (heading, measure) = match mode {
            TimedMode::Arcade => ("Points", run.points.to_string()),
            TimedMode::Challenge => ("Time", clock_text(run.time())),
        };
        if lines.is_empty() {
            lines.push(Line::styled(
                row("", "Boards", heading, "Day"),
                theme.faint(),
            ));
        }
        let (place, style) = match run.is_same_run(present) {
            true => (format!("› {place}"), theme.accent()),
            false => (place.to_string(), theme.ink(Ink::Text)),
        };
        let text = row(
            &place,
            &run.boards.to_string(),
            &measure,
            &run.day.to_string(),
        );
        lines.push(Line::styled(text, style));
    }
    // Runs from before there were points are known only by this number.
    let most = progress.arcade_high_score();
    let is_listed = progress
        .best_runs()
        .in_mode(mode)
        .any(|run| run.boards >= most);
    if mode == TimedMode::Arcade && most > 0 && !is_listed {
        let text = format!("Your longest run cleared {}.", boards(most));
        lines.push(Line::styled(text, theme.ink(Ink::Accent)));
    }
    if lines.is_empty() {
        lines.push(Line::styled("No high score yet.", theme.ink(Ink::Accent)));
    }
    lines
}

pub fn draw(
    (word, notes): Card,
    run: RunResult,
    mut area: Rect,
    buffer: &mut Buffer,
    context: &Context,
) {
    let (theme, path) = (&context.theme, ["Fling", run.mode.rules().name]);
    widget::header(&path, "", &mut area, buffer, theme);
    let mut lines = card::lines(Banner::Word(word), &notes, area.width, theme);
    lines.push(Line::default());
    lines.extend(table(run, context).into_iter().map(Line::centered));
    card::draw(lines, area, buffer, theme);
}

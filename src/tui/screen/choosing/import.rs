//! The offer to take the solutions in a collection's files into the player's records.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::collection::{Collection, Entry, Origin};
use crate::store::{FileSolution, Progress};
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::widget::{self, List, take_top};

const SIZE: (u16, u16) = (64, 9);
const LEVELS: [&str; 2] = ["level", "levels"];

/// Each answer, what it leads to, and whether it makes every solution an assisted one. An import
/// cannot be undone, so the one that leaves unaided records alone comes first.
const ANSWERS: [(&str, &str, bool); 2] = [
    (
        "They are someone else's, or a solver's",
        "Their levels count as solved with help. Your unaided records stay apart.",
        true,
    ),
    (
        "They are my own",
        "They count as your unaided records, except any that the file marks as assisted.",
        false,
    ),
];

pub struct ImportOffer {
    title: String,
    /// For each level that would gain a record, all of its solutions.
    solutions: Vec<Vec<FileSolution>>,
    list: List,
}

/// A collection's title, and the winning solutions of each of its levels.
type FoundSolutions = (String, Vec<Vec<FileSolution>>);

/// Whether the level's file has a solution that beats the record.
pub fn has_better_solution(entry: &Entry, progress: &Progress) -> bool {
    let mut solutions = FileSolution::all_of(entry).into_iter();
    solutions.any(|it| it.beats(&progress.record(it.level)))
}

/// A file of one level has no list to make the offer, so a notice does.
pub fn mention_solution(cursor: &LevelCursor, context: &mut Context) {
    let is_in_file = matches!(cursor.collection.origin, Origin::File(_));
    if is_in_file && has_better_solution(cursor.entry(), &context.progress) {
        let key = context.keymap.label(Action::Import);
        let offer = format!("This file has a solution. Press {key} to import it.");
        context.notices.tell(offer);
    }
}

pub fn replay_solutions(
    collection: &Collection,
    context: &Context,
) -> Job<anyhow::Result<FoundSolutions>> {
    let entries = collection.entries.iter();
    let entries = Vec::from_iter(entries.filter(|it| !it.move_lists.is_empty()).cloned());
    let title = collection.title.clone();
    let replay = move |_: &_| Ok((title, entries.iter().map(FileSolution::all_of).collect()));
    context.spawn_task(replay)
}

/// Asks whose the solutions are, if any would set a record. Nothing is recorded before that.
pub fn offer((title, mut solutions): FoundSolutions, context: &mut Context) -> Flow {
    let has_any = solutions.iter().any(|it| !it.is_empty());
    let is_better = |it: &FileSolution| it.beats(&context.progress.record(it.level));
    solutions.retain(|of_level| of_level.iter().any(is_better));
    if solutions.is_empty() {
        context.notices.tell(match has_any {
            true => "No solution here is better than your record.",
            false => "There is no solution here to import.",
        });
        return Flow::Back;
    }
    Flow::Replace(Route::ImportOffer { title, solutions })
}

impl ImportOffer {
    pub fn new(title: String, solutions: Vec<Vec<FileSolution>>) -> Self {
        let list = List::default();
        Self {
            title,
            solutions,
            list,
        }
    }
}

impl Screen for ImportOffer {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        let theme = &context.theme;
        let path = [&self.title, "Import solutions"];
        widget::header(&path, "", &mut area, buffer, theme);
        let mut area = widget::centered(area, SIZE.0, SIZE.1);
        let levels = count(self.solutions.len(), LEVELS);
        let question =
            format!("The solutions here would set new records on {levels}. Whose are they?");
        let question = widget::wrap(&question, area.width, theme.strong());
        let top = take_top(&mut area, question.len() as u16 + 1);
        widget::write(question, top, buffer);
        let rows = take_top(&mut area, ANSWERS.len() as u16 + 1);
        let row = |index: usize| Line::raw(ANSWERS[index].0);
        self.list.draw(ANSWERS.len(), &row, rows, buffer, theme);
        let outcome = ANSWERS[self.list.selected].1;
        widget::write(
            widget::wrap(outcome, area.width, theme.faint()),
            area,
            buffer,
        );
    }

    fn commands(&self) -> Vec<Command> {
        vec![
            Command::main(Action::UP_DOWN, "choose"),
            Command::main([Action::Confirm], "import"),
            Command::main([Action::Back], "not now"),
        ]
    }

    fn guide(&self) -> &'static str {
        "Each solution has been replayed, and wins. An import only ever improves a record, and \
         cannot be undone. The files are not changed."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        if let Action::Go(_) = action {
            self.list.act(action, ANSWERS.len());
            return Flow::Stay;
        }
        if action == Action::Confirm {
            let levels = count(self.solutions.len(), LEVELS);
            for mut solution in self.solutions.drain(..).flatten() {
                solution.assisted |= ANSWERS[self.list.selected].2;
                solution.import(&context.progress);
            }
            context
                .notices
                .tell(format!("Set new records on {levels}."));
        }
        Flow::Back
    }

    fn mouse(&mut self, mouse: MouseEvent, _: &mut Context) -> Flow {
        self.list.mouse(mouse, ANSWERS.len());
        Flow::Stay
    }
}

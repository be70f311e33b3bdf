//! The part of the play screen that leads to another level: the next, the one before, a later
//! stage, or the moment that ends a stage.

use super::win::Victory;
use crate::play::PuzzleRequest;
use crate::store::Progress;
use crate::tui::context::Context;
use crate::tui::game::Playable;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::Flow;
use crate::tui::screen::route::Route;
use crate::tui::screen::shared::level_cursor::LevelCursor;
use crate::tui::screen::shared::puzzle_job::{PuzzleJob, make_puzzle};

pub struct NextLevel {
    /// The likely next puzzle of an endless run, which is made while this one is played.
    upcoming: Option<(PuzzleRequest, PuzzleJob)>,
}

/// The puzzle after the cursor's, if that is part of an endless run.
fn next_request(cursor: &LevelCursor, progress: &Progress) -> Option<PuzzleRequest> {
    let run = PuzzleRequest::endless_at(&cursor.collection)?;
    Some(run.after(&progress.endless(run.game)))
}

fn go_to(index: Option<usize>, cursor: &LevelCursor, context: &mut Context) -> Flow {
    let Some(index) = index else {
        let edge = match (cursor.before(), cursor.after()) {
            (None, None) => "only",
            (_, None) => "last",
            _ => "first",
        };
        context.notices.tell(format!("This is the {edge} level."));
        return Flow::Stay;
    };
    cursor.go_to(index);
    Flow::Replace(Route::Level(cursor.clone()))
}

impl NextLevel {
    pub fn new(cursor: &LevelCursor, context: &Context) -> Self {
        let request = next_request(cursor, &context.progress);
        let upcoming = request.map(|it| (it, make_puzzle(it, context)));
        Self { upcoming }
    }

    pub fn commands<G: Playable>(
        &self,
        cursor: &LevelCursor,
        victory: Option<&Victory<G>>,
    ) -> Vec<Command> {
        let mut commands = Vec::new();
        if let Some(victory) = victory {
            let label = match PuzzleRequest::daily_at(&cursor.collection) {
                _ if victory.clears_stage => "go on",
                _ if self.upcoming.is_some() || cursor.after().is_some() => "next level",
                Some(_) if victory.earnings.stars.is_solved() => "your result",
                _ => "done",
            };
            commands.push(Command::main([Action::Confirm], label));
            if victory.skip.is_some() {
                commands.push(Command::main([Action::SkipAhead], "skip ahead"));
            }
        }
        if self.upcoming.is_some() || cursor.collection.entries.len() > 1 {
            let actions = [Action::NextLevel, Action::PreviousLevel];
            commands.push(Command::extra(actions, "next, previous level"));
        }
        commands
    }

    /// `None` if the action is not about leaving the level.
    pub fn act<G: Playable>(
        &mut self,
        action: Action,
        cursor: &LevelCursor,
        victory: Option<&Victory<G>>,
        context: &mut Context,
    ) -> Option<Flow> {
        let is_last = self.upcoming.is_none() && cursor.after().is_none();
        Some(match (action, victory) {
            (Action::Confirm, Some(victory)) if victory.clears_stage => {
                Flow::Replace(Route::Milestone(cursor.clone()))
            }
            (Action::Confirm, Some(_)) if is_last => Flow::Back,
            (Action::Confirm, Some(_)) | (Action::NextLevel, _) => self.next(cursor, context),
            (Action::SkipAhead, Some(victory)) => {
                go_to(Some(victory.skip.as_ref()?.levels.start), cursor, context)
            }
            (Action::PreviousLevel, _) => match PuzzleRequest::endless_at(&cursor.collection) {
                Some(run) => Flow::Replace(Route::Puzzle(make_puzzle(run.previous(), context))),
                None => go_to(cursor.before(), cursor, context),
            },
            _ => return None,
        })
    }

    fn next(&mut self, cursor: &LevelCursor, context: &mut Context) -> Flow {
        let Some(wanted) = next_request(cursor, &context.progress) else {
            return go_to(cursor.after(), cursor, context);
        };
        // The win may have changed the difficulty.
        let ready = self.upcoming.take().filter(|it| it.0 == wanted);
        let job = ready.map_or_else(|| make_puzzle(wanted, context), |it| it.1);
        Flow::Replace(Route::Puzzle(job))
    }
}

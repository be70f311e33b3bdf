//! The tools for a level that takes many tries: its lines, jumping, the view, and moves as text.

use super::{Controls, Tool};
use crate::play::{PlayCommand, Side};
use crate::tui::context::Context;
use crate::tui::game::lines::LinesList;
use crate::tui::game::{JumpPrompt, Playable, view_keys};
use crate::tui::keymap::{Action, Command};
use crate::tui::widget::TextField;

impl<G: Playable> Controls<G> {
    /// The commands that lead to the tools.
    pub fn tool_commands(&self) -> Vec<Command> {
        let mut commands = vec![
            Command::extra([Action::Lines], "lines of play"),
            Command::extra([Action::Solve], "play the solution"),
        ];
        commands.extend(
            G::IS_MAZE.then(|| Command::extra([Action::DeadSquares], "shade dead squares")),
        );
        commands.push(JumpPrompt::command::<G>());
        commands.extend(view_keys::commands());
        commands
    }

    /// Those of the tool that is open, which take the place of all others.
    pub fn open_tool_commands(&self, side: &Side<G>) -> Option<Vec<Command>> {
        self.tool.as_ref().map(|tool| match tool {
            Tool::Jump(_) => JumpPrompt::commands(),
            Tool::Lines(list) => list.commands(side.can_restore_line()),
        })
    }

    /// Whether the list of lines is covering the board.
    pub fn is_listing_lines(&self) -> bool {
        matches!(self.tool, Some(Tool::Lines(_)))
    }

    pub fn guide(&self) -> &'static str {
        match self.is_listing_lines() {
            true => LinesList::<G>::GUIDE,
            false => G::GUIDE,
        }
    }

    /// The field that is being typed in.
    pub fn field(&mut self) -> Option<&mut TextField> {
        match self.tool.as_mut()? {
            Tool::Jump(jump) => Some(&mut jump.field),
            Tool::Lines(list) => list.naming.as_mut(),
        }
    }

    /// Returns whether the action was for a tool.
    pub(super) fn use_tool(
        &mut self,
        action: Action,
        side: &Side<G>,
        context: &mut Context,
    ) -> bool {
        let history = side.history();
        match (action, &mut self.tool) {
            (_, Some(Tool::Lines(list))) => {
                let command = list.act(action, history, context);
                self.follow_list(command);
            }
            (_, Some(Tool::Jump(jump))) => {
                self.queue
                    .extend(jump.answer(action, history, context).map(PlayCommand::GoTo));
                self.tool = None;
            }
            (Action::Lines, _) if history.timeline().tree.lines().is_empty() => {
                context
                    .notices
                    .tell("There are no lines yet. Every move that you make is kept in one.");
            }
            (Action::Lines, _) => {
                self.interrupt();
                self.tool = Some(Tool::Lines(Box::new(LinesList::new(history, context))));
            }
            (Action::Jump, _) if history.line().is_none() => {
                context.notices.refuse("There are no moves to jump to yet.");
            }
            (Action::Jump, _) => {
                self.interrupt();
                self.tool = Some(Tool::Jump(JumpPrompt::default()));
            }
            (Action::CopyMoves, _) => match history.played() {
                [] => context.notices.refuse("There are no moves to copy yet."),
                played => context.copy(G::write_moves(played), "moves"),
            },
            (Action::DeadSquares, _) => {
                context.settings.dead_squares ^= true;
                context.save_setting("dead_squares");
                if context.settings.dead_squares {
                    context
                        .notices
                        .tell("From a shaded square, no box can reach a goal.");
                }
            }
            _ => return view_keys::act(action, &mut self.view, context),
        }
        true
    }

    pub(super) fn follow_list(&mut self, command: Option<PlayCommand<G>>) {
        self.queue.extend(command);
        self.tool
            .take_if(|tool| matches!(tool, Tool::Lines(list) if list.is_closed));
    }

    /// Returns whether the text was moves, or went into the list of lines.
    pub fn paste(&mut self, text: &str) -> bool {
        if let Some(Tool::Lines(list)) = &mut self.tool {
            list.naming.iter_mut().for_each(|field| field.insert(text));
            return true;
        }
        self.tool = None;
        let Some(moves) = G::read_moves(text).ok().filter(|it| !it.is_empty()) else {
            return false;
        };
        self.interrupt();
        self.send(PlayCommand::Paste(moves));
        true
    }
}

//! The question "jump to where?", asked beside the board.

use super::Playable;
use crate::play::History;
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{Note, TextField};

#[derive(Default)]
pub struct JumpPrompt {
    pub field: TextField,
}

impl JumpPrompt {
    pub fn command<G: Playable>() -> Command {
        let label = if G::MOVES_ARE_STEPS {
            "jump to a move"
        } else {
            "jump to a fling"
        };
        Command::extra([Action::Jump], label)
    }

    pub fn commands() -> Vec<Command> {
        vec![
            Command::main([Action::Confirm], "jump"),
            Command::main([Action::Back], "cancel"),
        ]
    }

    pub fn note<G: Playable>(&self, history: &History<G>) -> Note {
        let last = history.line().map_or(0, |line| line.moves.len());
        let (typed, push) = (self.field.text(), G::PUSH_NOUNS[0]);
        let guide = match G::MOVES_ARE_STEPS {
            true => format!("a move from 0 to {last}, or a {push} as in p3"),
            false => format!("a {push} from 0 to {last}"),
        };
        Note::new(Ink::Hint, format!("Jump to: {typed}_\nType {guide}."))
    }

    /// How many moves of the present line lead to the point that was typed, if `action` asks to go
    /// there and there is one.
    pub fn answer<G: Playable>(
        &self,
        action: Action,
        history: &History<G>,
        context: &mut Context,
    ) -> Option<usize> {
        let target = (action == Action::Confirm).then(|| self.target(history))?;
        target.map_err(|why| context.notices.refuse(why)).ok()
    }

    fn target<G: Playable>(&self, history: &History<G>) -> Result<usize, String> {
        let typed = self.field.text().to_lowercase();
        let digits = typed.trim_matches(['m', 'p', ' ']);
        let number: usize = digits.parse().map_err(|_| "Type a number, such as 12.")?;
        let last = history.line().map_or(0, |line| line.moves.len());
        if typed.contains('p') || !G::MOVES_ARE_STEPS {
            let too_few = || format!("This line has fewer than {}.", count(number, G::PUSH_NOUNS));
            return history.moves_to_push(number).ok_or_else(too_few);
        }
        match number <= last {
            true => Ok(number),
            false => Err(format!(
                "This line has only {}.",
                count(last, ["move", "moves"])
            )),
        }
    }
}

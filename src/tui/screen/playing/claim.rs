//! The question after a pasted solution: whose is it?

use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::Note;

#[derive(Clone, Copy, Default)]
pub struct ClaimQuestion {
    /// The answer that is chosen. As in an import, the one that changes no unaided record is first.
    pub is_own: bool,
}

impl ClaimQuestion {
    pub fn commands() -> Vec<Command> {
        vec![
            Command::main(Action::UP_DOWN, "choose"),
            Command::main([Action::Confirm], "answer"),
        ]
    }

    pub fn note(self) -> Note {
        let [other, own] =
            [!self.is_own, self.is_own].map(|is_chosen| if is_chosen { '▸' } else { '·' });
        let text =
            format!("Whose solution is this?\n{other} Someone else's\n{own} My own, with no help");
        Note::new(Ink::Hint, text)
    }
}

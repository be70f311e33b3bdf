//! The keys that turn the board and label it, on any screen that shows one.

use super::{BoardView, Playable};
use crate::tui::context::Context;
use crate::tui::keymap::{Action, Command};

pub fn commands() -> [Command; 3] {
    [
        Command::extra([Action::Rotate, Action::Mirror], "turn, mirror the view"),
        Command::extra([Action::FitView], "turn it for larger tiles"),
        Command::extra([Action::Coordinates], "coordinates"),
    ]
}

/// Returns whether the action was one of these. A level keeps the orientation that it is given.
pub fn act<G: Playable>(action: Action, view: &mut BoardView<G>, context: &mut Context) -> bool {
    let now = view.orientation();
    let orientation = match action {
        Action::Rotate => now.rotated(),
        Action::Mirror => now.mirrored(),
        // A quarter turn either way does as well, so this one can be pressed again to come back.
        Action::FitView if view.can_enlarge() && now.is_sideways() => {
            now.rotated().rotated().rotated()
        }
        Action::FitView if view.can_enlarge() => now.rotated(),
        Action::FitView => {
            context
                .notices
                .tell("No turn would make the tiles larger in this window.");
            return true;
        }
        Action::Coordinates => {
            context.settings.coordinates ^= true;
            context.save_setting("coordinates");
            return true;
        }
        _ => return false,
    };
    view.orient(orientation);
    (context.progress).set_orientation(view.level().view_id(), orientation);
    true
}

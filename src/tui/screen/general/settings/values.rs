//! The settings that the screen lists, and the values that each turns through.

use crate::store::settings::{Choice, Colors, ImageMode, Look, OwnLook, Preset, Tiles};
use crate::tui::context::Context;

pub struct Setting {
    /// Its name in the file.
    pub name: &'static str,
    pub label: &'static str,
    pub about: &'static str,
    /// Moves to the next value, or the one before.
    pub turn: fn(&mut Context, bool),
}

pub const SETTINGS: [Setting; 12] = [
    Setting {
        name: "theme",
        label: "Theme",
        about: "Auto is dark, or light if the terminal says so, or mono under NO_COLOR.",
        turn: |context, forward| {
            use Look::{Ascii, Auto, Colorblind, Dark, Light, Mono};
            let own = context.settings_file.own_looks().themes;
            let themes = choices([Auto, Dark, Light, Colorblind, Mono, Ascii], own);
            turn(&mut context.settings.theme, &themes, forward);
        },
    },
    Setting {
        name: "tiles",
        label: "Tiles",
        about: "The sprites. Sets of your own go in the folder tiles, and themes in the folder themes.",
        turn: |context, forward| {
            let sets = choices(
                [Tiles::Default],
                context.settings_file.own_looks().tile_sets,
            );
            turn(&mut context.settings.tiles, &sets, forward);
        },
    },
    Setting {
        name: "graphics",
        label: "Graphics",
        about: "Auto draws boards as images if the terminal says that it can, and else in blocks.",
        turn: |context, forward| {
            // A protocol that the terminal lacks would hide the board. Only the file can insist on one.
            let images = context.detected().images;
            let mut modes = vec![ImageMode::Auto, ImageMode::Blocks];
            modes.extend(images.has_kitty.then_some(ImageMode::Kitty));
            modes.extend(images.has_sixel.then_some(ImageMode::Sixel));
            turn(&mut context.settings.graphics, &modes, forward);
        },
    },
    Setting {
        name: "colors",
        label: "Colours",
        about: "How many colours the terminal can show. Choose fewer if these look wrong.",
        turn: |context, forward| {
            use Colors::{Auto, Basic, Indexed, Truecolor};
            turn(
                &mut context.settings.colors,
                &[Auto, Truecolor, Indexed, Basic],
                forward,
            );
        },
    },
    Setting {
        name: "animations",
        label: "Animations",
        about: "Balls roll and trips play out. A key always cuts an animation short.",
        turn: |context, _| context.settings.animations ^= true,
    },
    Setting {
        name: "warnings",
        label: "Warnings",
        about: "Say at once when a move makes the level plainly impossible.",
        turn: |context, _| context.settings.warnings ^= true,
    },
    Setting {
        name: "dead_squares",
        label: "Dead squares",
        about: "Shade the squares from which a box can never reach a goal.",
        turn: |context, _| context.settings.dead_squares ^= true,
    },
    Setting {
        name: "coordinates",
        label: "Coordinates",
        about: "Label the rows and columns of the board.",
        turn: |context, _| context.settings.coordinates ^= true,
    },
    Setting {
        name: "clock",
        label: "Clock",
        about: "Show the time that a Fling board has taken so far.",
        turn: |context, _| context.settings.clock ^= true,
    },
    Setting {
        name: "mouse",
        label: "Mouse",
        about: "Click and drag in the game. Turn it off to select text in the terminal.",
        turn: |context, _| context.settings.mouse ^= true,
    },
    Setting {
        name: "hint_seconds",
        label: "Hint seconds",
        about: "How long a hint may search before it offers to think longer.",
        turn: |context, forward| {
            turn(
                &mut context.settings.hint_seconds,
                &[1.0, 3.0, 10.0, 30.0, 60.0],
                forward,
            );
        },
    },
    Setting {
        name: "keymap",
        label: "Keymap",
        about: "With vi, h j k l move and i is the hint. The keys below are changes to it.",
        turn: |context, forward| {
            turn(
                &mut context.settings.keymap,
                &[Preset::Default, Preset::Vi],
                forward,
            );
        },
    },
];

fn turn<T: Clone + PartialEq>(value: &mut T, values: &[T], forward: bool) {
    let place = values.iter().position(|it| it == value).unwrap_or(0);
    *value = values[(place + if forward { 1 } else { values.len() - 1 }) % values.len()].clone();
}

fn choices<T>(built_in: impl IntoIterator<Item = T>, own: Vec<OwnLook>) -> Vec<Choice<T>> {
    let built_in = built_in.into_iter().map(Choice::BuiltIn);
    built_in.chain(own.into_iter().map(Choice::Own)).collect()
}

//! The man page. Its commands and options come from the definitions behind `--help`, and its keys
//! from the game's own table, so neither can fall out of date.

use clap::{Arg, Command};
use roff::{Inline, Roff, bold, italic, roman};

use crate::tui::ACTIONS;

const DESCRIPTION: [&str; 3] = [
    "In Sokoban, push every box onto a goal; you can never pull. In Fling, fling balls into each \
     other until one is left; a ball must hit one that is not its neighbour.",
    "With no command, the game opens in the terminal. Start with a tutorial. Everything is saved \
     as you go.",
    "The commands are for scripts. The whole manual is the folder docs that comes with the game, \
     which a Debian package puts in /usr/share/doc/flingoban.",
];

/// The actions that a newcomer needs, by their names in the settings.
const MAIN_ACTIONS: [(&str, &str); 12] = [
    ("up left down right", "Walk and push, or choose a ball."),
    ("select", "Pick a ball up, for an arrow to fling it."),
    ("hint", "Ask for a hint, and again for more."),
    ("confirm", "Confirm, or play the hint."),
    ("undo", "Undo."),
    ("redo", "Redo."),
    ("restart", "Restart the level."),
    ("next_level previous_level", "Next and previous level."),
    ("back", "Cancel, or go back one screen."),
    ("settings", "Open the settings."),
    ("help", "List the keys of the screen that you are on."),
    ("quit", "Quit."),
];

const FILES: [(&str, &str); 5] = [
    ("~/.config/flingoban/config.toml", "Settings and keys."),
    ("~/.config/flingoban/themes/", "Themes of your own."),
    ("~/.config/flingoban/tiles/", "Tile sets of your own."),
    (
        "~/.local/share/flingoban/",
        "Your progress. Copy the folder to back it up, and take a copy in with the merge command.",
    ),
    (
        "~/.local/share/flingoban/levels/",
        "Level files of your own, which the library lists.",
    ),
];

const VARIABLES: [(&str, &str); 4] = [
    ("XDG_CONFIG_HOME", "Takes the place of ~/.config."),
    ("XDG_DATA_HOME", "Takes the place of ~/.local/share."),
    (
        "XDG_DATA_DIRS",
        "Where to look for installed levels, such as those of the package cavepacker-data.",
    ),
    ("NO_COLOR", "Turns colour off, unless you choose a theme."),
];

pub fn render(command: Command) -> String {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let name = command.get_name().to_owned();
    let source = command.render_version();
    let mut page = Roff::new();
    page.control("TH", [&name.to_uppercase(), "6", "\"\"", source.trim()]);
    // A path or an option must not be hyphenated.
    page.control("nh", []).control("ad", ["l"]);

    page.control("SH", ["NAME"]);
    page.text([roman(format!("{name} - {}", about(&command)))]);
    page.control("SH", ["SYNOPSIS"]);
    usage(&mut page, &mut command);
    page.control("SH", ["DESCRIPTION"]);
    page.text([roman(DESCRIPTION.join("\n\n"))]);
    page.control("SH", ["OPTIONS"]);
    for argument in command.get_arguments() {
        describe(&mut page, argument);
    }
    examples(&mut page, &command);

    page.control("SH", ["KEYS"]);
    keys(&mut page);
    page.control("SH", ["COMMANDS"]);
    for subcommand in command.get_subcommands_mut() {
        page.control("SS", [subcommand.get_name()]);
        usage(&mut page, subcommand);
        page.control("PP", []).text([roman(about(subcommand))]);
        let arguments = subcommand.get_arguments();
        for argument in arguments.filter(|it| it.get_id() != "help") {
            describe(&mut page, argument);
        }
        examples(&mut page, subcommand);
    }

    page.control("SH", ["FILES"]);
    for (path, purpose) in FILES {
        entry(&mut page, italic(path), purpose);
    }
    page.control("SH", ["ENVIRONMENT"]);
    for (variable, purpose) in VARIABLES {
        entry(&mut page, bold(variable), purpose);
    }
    page.render()
}

fn about(command: &Command) -> String {
    command.get_about().cloned().unwrap_or_default().to_string()
}

fn entry(page: &mut Roff, term: Inline, meaning: &str) {
    page.control("TP", []).text([term]).text([roman(meaning)]);
}

fn usage(page: &mut Roff, command: &mut Command) {
    let usage = command.render_usage().to_string();
    for form in usage.trim_start_matches("Usage:").lines() {
        page.text([bold(form.trim())]).control("br", []);
    }
}

fn describe(page: &mut Roff, argument: &Arg) {
    let term = match argument.get_short() {
        Some(short) => format!("-{short}, {argument}"),
        None => argument.to_string(),
    };
    let mut notes = Vec::from_iter(argument.get_help().map(ToString::to_string));
    if argument.get_action().takes_values() {
        let defaults = argument.get_default_values().iter();
        notes.extend(defaults.map(|it| format!("[default: {}]", it.display())));
    }
    let choices = argument.get_possible_values();
    let is_explained = choices.iter().any(|it| it.get_help().is_some());
    if !choices.is_empty() && !is_explained {
        let names: Vec<_> = choices.iter().map(|it| it.get_name()).collect();
        notes.push(format!("[one of: {}]", names.join(", ")));
    }
    entry(page, bold(term), &notes.join(" "));
    for choice in choices.iter().filter(|_| is_explained) {
        let help = choice.get_help().cloned().unwrap_or_default();
        let line = [italic(choice.get_name()), roman(format!(": {help}"))];
        page.control("br", []).text(line);
    }
}

/// The end of a command's help. A paragraph with indented lines keeps its layout.
fn examples(page: &mut Roff, command: &Command) {
    let text = command.get_after_help().cloned().unwrap_or_default();
    for paragraph in text.to_string().split_terminator("\n\n") {
        page.control("PP", []);
        if paragraph.contains("\n ") {
            page.control("nf", []);
        }
        page.text([roman(paragraph)]).control("fi", []);
    }
}

fn keys(page: &mut Roff) {
    page.text([roman(
        "The last row of the screen names the keys that work just now, and the mouse works too.",
    )]);
    for (names, meaning) in MAIN_ACTIONS {
        let keys = names.split(' ').map(|name| {
            let action = ACTIONS.iter().find(|action| action.1 == name);
            action.expect("the name of an action").2
        });
        entry(page, bold(Vec::from_iter(keys).join("   ")), meaning);
    }
    page.control("PP", []).text([roman(
        "The table [keys] of config.toml can change any of them. These are all the actions, by \
         their names there, with their default keys:",
    )]);
    page.control("PP", []).control("nf", []);
    for (_, name, keys) in ACTIONS {
        page.text([roman(format!("  {name:24}")), bold(*keys)]);
    }
    page.control("fi", []);
}

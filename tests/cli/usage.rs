use crate::{BOARDS, CORRIDOR, Home, NO_PLAYER};

#[test]
fn wrong_usage_gets_one_line_and_status_2() {
    for (arguments, stdin, message) in [
        ("list missing.sok", "", "missing.sok: no such file"),
        (
            "solv",
            "",
            "solv: no such file, folder or built-in pack, and no such command",
        ),
        ("edit -", "Dear diary", "standard input: no level found"),
        (
            "edit new.sok --level 1",
            "",
            "--level: the file has no level yet",
        ),
        ("solve -", "Dear diary", "standard input: no level found"),
        (
            "solve -",
            NO_PLAYER,
            "standard input: line 1: there is no player",
        ),
        ("solve - --level 2", CORRIDOR, "there is no level 2"),
        (
            "solve - --format judge",
            CORRIDOR,
            "--format judge is for Fling",
        ),
        ("verify - --moves 46L", BOARDS, "--moves is for one level"),
        (
            "verify - --moves rx",
            CORRIDOR,
            "--moves: 'x' is not a move",
        ),
        (
            "verify - --moves 9999(9999(r))",
            CORRIDOR,
            "--moves: there are more than 10 million",
        ),
    ] {
        let ran = Home::new().run(&arguments.split(' ').collect::<Vec<_>>(), stdin);
        assert_eq!(
            (ran.status, ran.stdout.as_str(), ran.stderr.lines().count()),
            (2, "", 1),
            "{arguments}"
        );
        assert!(
            ran.stderr.starts_with(&format!("flingoban: {message}")),
            "{}",
            ran.stderr
        );
    }
}

#[test]
fn values_out_of_range_are_refused() {
    for option in [
        "--level=0",
        "--level=3-2",
        "--time=0",
        "--time=NaN",
        "--threads=0",
        "--memory=0",
        "--encoding=runes",
    ] {
        assert_eq!(
            Home::new().run(&["solve", "-", option], CORRIDOR).status,
            2,
            "{option}"
        );
    }
}

#[test]
fn help_has_examples_and_completions_name_the_commands() {
    let home = Home::new();
    assert!(home.run(&["--help"], "").stdout.contains("Examples:"));
    assert!(
        home.run(&["completions", "bash"], "")
            .stdout
            .contains("verify")
    );
}

#[test]
fn the_man_page_has_every_option_of_every_command_and_the_keys_and_files() {
    let home = Home::new();
    let page = home.run(&["man-page"], "").stdout.replace("\\-", "-");
    let help = home.run(&["--help"], "").stdout;
    let commands = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = commands.map_while(|line| line.split_whitespace().next());
    let commands: Vec<_> = commands.filter(|&name| name != "help").collect();
    assert!(commands.contains(&"solve"));
    for command in commands {
        let (_, onwards) = page.split_once(&format!(".SS {command}\n")).unwrap();
        let section = onwards.split("\n.S").next().unwrap();
        let help = home.run(&[command, "--help"], "").stdout;
        let lines = help.lines().map(str::trim);
        for line in lines.filter(|line| line.starts_with("--")) {
            let option = line.split("  ").next().unwrap();
            assert!(section.contains(option), "{command} {option}");
        }
    }
    for part in ["\\fBu backspace\\fR\nUndo.", "config.toml", "Exit status"] {
        assert!(page.contains(part), "{part}");
    }
}

#[test]
fn a_mistyped_command_is_named_with_the_one_meant() {
    let ran = Home::new().run(&["slove", "levels.sok"], "");
    assert_eq!(ran.status, 2);
    assert!(
        ran.stderr.contains("'slove'") && ran.stderr.contains("'solve'"),
        "{}",
        ran.stderr
    );
}

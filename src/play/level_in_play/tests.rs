//! Help, wins and stars, with no screen and no disk.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::*;
use crate::collection::{Collection, Notation, Pack};
use crate::fling::Board;
use crate::play::achievement::{Day, Merge, Standing, Stars};
use crate::play::{Game, HintSearch, History};
use crate::search::Budget;
use crate::sokoban::Level;
use crate::sokoban::reverse::Reverse;

const ROOM: &str = "#######|#     #|#@$  .#|#     #|#######";
const LESSON: PlayMode = PlayMode::Lesson {
    has_free_hints: false,
};
const HINT_LESSON: PlayMode = PlayMode::Lesson {
    has_free_hints: true,
};

/// A level in play, with a store in memory.
struct Player<G: Game> {
    level: LevelInPlay<G>,
    situation: Situation,
    saved: Vec<ToSave>,
}

fn day(number: u64) -> Day {
    Day::from_number(20270100 + number).unwrap()
}

fn sokoban(mode: PlayMode) -> Player<Level> {
    Player::new(Level::drawn(ROOM), mode)
}

fn fling() -> Player<Board> {
    Player::new(Board::drawn("O.O"), PlayMode::Ordinary)
}

impl<G: Game + Notation> Player<G> {
    fn new(level: G, mode: PlayMode) -> Self {
        let situation = Situation {
            now: Instant::now(),
            today: day(2),
            standing: Standing::default(),
        };
        let mut level = LevelInPlay::new(History::new(level), mode, &situation)
            .with_par(Some(3))
            .with_clock(None)
            .with_reverse(|reverse| History::new(reverse.clone()), &situation);
        level.resume(situation.now);
        Self {
            level,
            situation,
            saved: Vec::new(),
        }
    }

    fn ask(&mut self, ask: impl FnOnce(&mut LevelInPlay<G>, &Situation) -> Response) -> &mut Self {
        let response = ask(&mut self.level, &self.situation);
        assert!(
            !matches!(response.change, Change::Refused(_)),
            "{:?}",
            response.change
        );
        for to_save in &response.to_save {
            if let ToSave::Win(completion) = to_save {
                let standing = &mut self.situation.standing;
                let addition = completion.addition_to(standing);
                Arc::make_mut(&mut standing.record).merge(&addition.record);
                standing.award.merge(&addition.award);
            }
        }
        self.saved.extend(response.to_save);
        self
    }

    fn run(&mut self, command: PlayCommand<G>) -> &mut Self {
        self.ask(|level, situation| level.run(command, situation))
    }

    fn moves(&mut self, command: fn(Vec<G::Move>) -> PlayCommand<G>, text: &str) -> &mut Self {
        self.run(command(G::read_moves(text).unwrap()))
    }

    fn play(&mut self, text: &str) -> &mut Self {
        self.moves(PlayCommand::Play, text)
    }

    fn hint(&mut self) -> &mut Self {
        let command = see_hint(self.level.forward());
        self.run(command)
    }

    /// Those of this win, and the most that the level has earned.
    fn stars(&self) -> (Stars, Stars) {
        (
            self.level.earnings().unwrap().stars,
            self.situation.standing.stars(Some(3)),
        )
    }
}

fn see_hint<G: Game + Notation>(side: &Side<G>) -> PlayCommand<G> {
    let hint = HintSearch::new(side.coach(), &side.history().moves()).run(&Budget::unlimited());
    PlayCommand::SeeHint(Box::new(hint))
}

#[test]
fn undo_does_not_take_a_hint_back_but_a_restart_does() {
    let mut player = sokoban(PlayMode::Ordinary);
    player.play("r").hint().run(PlayCommand::Undo).play("rrr");
    assert_eq!(player.stars(), (Stars::Solved, Stars::Solved));
    player.run(PlayCommand::Restart).play("rrr");
    assert_eq!(player.stars(), (Stars::Perfect, Stars::Perfect));
}

#[test]
fn a_watched_win_solves_nothing_even_when_it_is_redone() {
    let mut player = sokoban(PlayMode::Ordinary);
    player.hint().moves(PlayCommand::Watch, "rrr");
    assert_eq!(player.stars(), (Stars::None, Stars::None));
    player.run(PlayCommand::Undo).run(PlayCommand::Redo);
    assert_eq!(player.stars(), (Stars::None, Stars::None));
    assert!(player.situation.standing.record.is_assisted());
}

#[test]
fn only_the_hints_that_a_lesson_invites_are_free() {
    let after_plain_hint = |mode| sokoban(mode).hint().play("rrr").stars().0;
    let after_warning = |mode| {
        let mut player = sokoban(mode);
        player
            .play("urd")
            .hint()
            .run(PlayCommand::Undo)
            .play("rrr")
            .stars()
            .0
    };
    let modes = [PlayMode::Ordinary, LESSON, HINT_LESSON];
    assert_eq!(
        modes.map(after_plain_hint),
        [Stars::Solved, Stars::Solved, Stars::Perfect]
    );
    assert_eq!(
        modes.map(after_warning),
        [Stars::Solved, Stars::Perfect, Stars::Perfect]
    );
}

#[test]
fn a_text_cannot_choose_its_mode() {
    let board = ROOM.replace('|', "\n");
    for text in [
        format!("{board}\nLesson: Try this one without a hint.\nHints: free\n"),
        format!("Collection: Daily\n\n{board}\nSeed: 20270201\nDifficulty: 3\n"),
        format!("Collection: Endless\n\n{board}\nSeed: 1\nDifficulty: 3\n"),
    ] {
        let collection = Collection::from_text("Pasted text", &text).unwrap();
        assert_eq!(PlayMode::of(&collection, 0), PlayMode::Ordinary, "{text}");
    }
    assert!(PlayMode::of(&Pack::named("fling-tutorial").unwrap().open(), 0).is_lesson());
}

#[test]
fn a_pasted_solution_is_help_until_it_is_claimed() {
    let mut player = sokoban(PlayMode::Ordinary);
    player.play("u").moves(PlayCommand::Paste, "rrr");
    assert_eq!(player.stars(), (Stars::Solved, Stars::Solved));
    assert!(player.level.awaits_claim(&player.situation.standing.record));
    player.run(PlayCommand::ClaimPaste);
    assert_eq!(player.stars(), (Stars::Perfect, Stars::Perfect));
    assert!(!player.level.awaits_claim(&player.situation.standing.record));
}

#[test]
fn moves_that_only_finish_a_level_cannot_be_claimed() {
    let mut player = sokoban(PlayMode::Ordinary);
    player
        .hint()
        .play("r")
        .moves(PlayCommand::Paste, "rr")
        .run(PlayCommand::ClaimPaste);
    assert_eq!(player.stars(), (Stars::Solved, Stars::Solved));
}

#[test]
fn a_claimed_fling_solution_earns_no_time_and_no_third_star() {
    let mut player = fling();
    player
        .moves(PlayCommand::Paste, "0 0 R")
        .run(PlayCommand::ClaimPaste);
    assert_eq!(player.stars(), (Stars::Unaided, Stars::Unaided));
    assert_eq!(player.situation.standing.best_time(), None);
}

#[test]
fn the_clock_counts_only_the_time_at_the_board() {
    let mut player = fling();
    let start = player.situation.now;
    player.level.pause(start + Duration::from_secs(3));
    player.level.resume(start + Duration::from_secs(60));
    player.situation.now = start + Duration::from_secs(62);
    player.play("0 0 R");
    assert_eq!(
        player.situation.standing.best_time(),
        Some(Duration::from_secs(5))
    );
}

#[test]
fn a_trial_keeps_its_winning_line_and_practice_keeps_nothing() {
    let mut trial = sokoban(PlayMode::Trial);
    assert!(trial.play("rr").saved.is_empty());
    assert!(matches!(trial.play("r").saved[..], [ToSave::Lines]));
    assert!(
        sokoban(PlayMode::Practice)
            .hint()
            .play("rrr")
            .saved
            .is_empty()
    );
}

#[test]
fn a_daily_puzzle_that_is_open_at_midnight_counts_for_its_day() {
    for (puzzle, adds_to_streak) in [(1, false), (2, true)] {
        let mut player = sokoban(PlayMode::Daily(day(puzzle)));
        player.situation.today = day(3);
        player.play("rrr");
        assert_eq!(
            player.level.earnings().unwrap().adds_to_streak,
            adds_to_streak
        );
        assert!(player.saved.iter().any(|it| matches!(it, ToSave::Daily(_))));
    }
}

#[test]
fn naming_a_line_does_not_score_its_win_again() {
    let mut player = sokoban(PlayMode::Ordinary);
    player.play("rrr").saved.clear();
    player.run(PlayCommand::RenameLine {
        number: 1,
        name: Some("Straight".into()),
    });
    assert!(matches!(player.saved[..], [ToSave::Lines]));
    assert_eq!(player.stars().0, Stars::Perfect);
}

#[test]
fn taking_over_is_unaided_only_from_an_unaided_record() {
    for (command, stars) in [
        (PlayCommand::Play as fn(_) -> _, Stars::Perfect),
        (PlayCommand::Paste, Stars::Solved),
    ] {
        let mut earlier = sokoban(PlayMode::Ordinary);
        earlier.moves(command, "rrr");
        let mut player = sokoban(PlayMode::Ordinary);
        player.situation = earlier.situation;
        let solution = Level::read_moves("rrr").unwrap();
        player
            .run(PlayCommand::TakeOver { solution, moves: 2 })
            .play("r");
        assert_eq!(player.stars().0, stars);
    }
}

#[test]
fn the_two_sides_share_their_help_and_join_into_a_win() {
    for (is_hinted, stars) in [(false, Stars::Perfect), (true, Stars::Solved)] {
        let mut player = sokoban(PlayMode::Ordinary);
        player.play("r").ask(LevelInPlay::turn);
        if is_hinted {
            let hint = see_hint(player.level.reverse().unwrap());
            player.ask(|level, situation| level.run_reverse(hint, situation));
        }
        assert_eq!(player.level.is_assisted(), is_hinted);
        let pulls = PlayCommand::Play(Reverse::read_moves("[rrr]LL").unwrap());
        player.ask(|level, situation| level.run_reverse(pulls, situation));
        player.ask(LevelInPlay::join);
        assert_eq!(
            (player.level.is_reversed(), player.stars().0),
            (false, stars)
        );
    }
}

#[test]
fn a_win_stays_through_reverse_mode_until_that_has_help() {
    let mut player = sokoban(PlayMode::Ordinary);
    player.hint().play("rrr").ask(LevelInPlay::turn);
    assert!(player.level.earnings().is_none() && !player.level.is_assisted());
    let pull = PlayCommand::Play(Reverse::read_moves("[rrr]L").unwrap());
    player.ask(|level, situation| level.run_reverse(pull, situation));
    assert_eq!(player.ask(LevelInPlay::turn).stars().0, Stars::Solved);

    let hint = see_hint(player.ask(LevelInPlay::turn).level.reverse().unwrap());
    player.ask(|level, situation| level.run_reverse(hint, situation));
    player.ask(LevelInPlay::turn);
    assert!(player.level.history().played().is_empty() && player.level.is_assisted());
}

#[test]
fn lines_that_are_joined_after_an_assisted_win_make_a_new_attempt() {
    let mut player = sokoban(PlayMode::Ordinary);
    player.hint().play("rrr").ask(LevelInPlay::turn);
    let pulls = PlayCommand::Play(Reverse::read_moves("[rrr]LLL").unwrap());
    player.ask(|level, situation| level.run_reverse(pulls, situation));
    assert_eq!(player.ask(LevelInPlay::join).stars().0, Stars::Perfect);
}

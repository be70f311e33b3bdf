use super::*;
use crate::sokoban::solver::tests::reference::{Truth, small_levels};

fn rating(picture: &str) -> Rating {
    Rating::of(&Level::drawn(picture)).unwrap()
}

#[test]
fn pars_and_refusals_agree_with_brute_force() {
    let mut rated = 0;
    for level in small_levels(61, 120) {
        let fewest = Truth::of(&level).fewest_pushes[0];
        match Rating::of(&level) {
            Err(Unrated::StartsOnGoals) => continue,
            Err(why) => assert_eq!((why, fewest), (Unrated::Unsolvable, None), "{level}"),
            Ok(rating) => assert_eq!(Some(rating.pushes as usize), fewest, "{level}"),
        }
        rated += usize::from(fewest.is_some());
    }
    assert!(rated > 30, "{rated}");
}

#[test]
fn each_twist_is_counted_and_length_is_not() {
    assert_eq!(rating("##########|#@$     .#|##########").score(), 0);
    let corner = rating("######|#   .#|#@$  #|#    #|######");
    assert_eq!((corner.pushes, corner.turns, corner.box_changes), (3, 1, 0));
    let away_first = rating("  ######|###    #|#.@$   #|###    #|  ######");
    assert_eq!((away_first.pushes, away_first.retreats), (4, 1));
    let in_the_way = rating("#########|#   #   #|#@$ *  .#|#   #   #|#########");
    let Rating {
        evictions,
        box_changes,
        traps,
        ..
    } = in_the_way;
    assert_eq!((evictions, box_changes, traps), (1, 1, 1));
}

#[test]
fn a_level_has_the_rating_and_the_difficulty_that_it_claims() {
    for recipe in (0..24).map(|seed| Recipe::of(1 + seed as usize % 4, seed)) {
        let Design { level, rating } = generate(recipe, &Budget::unlimited()).unwrap();
        assert_eq!(Rating::of(&level), Ok(rating), "{level}");
        assert_eq!(rating.difficulty(), recipe.difficulty, "{level}");
        assert!(!is_classic(recipe) || (level.width(), level.height()) == (8, 8));
    }
}

#[test]
fn a_cancelled_budget_gives_no_level_rather_than_another() {
    let budget = Budget::unlimited();
    budget.cancel();
    let made = generate(Recipe::of(10, 1), &budget);
    assert_eq!(made.err(), Some(GaveUp::Cancelled));
}

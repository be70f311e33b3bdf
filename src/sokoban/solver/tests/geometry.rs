//! Bitboards, trips and matching against slow, obvious versions.

use std::collections::{BTreeMap, VecDeque};

use super::reference::random_level;
use super::{WORDS, set_up};
use crate::grid::Direction;
use crate::recipe::Dice;
use crate::sokoban::bitboard::{
    Assignment, Bits, Distances, Floor, Mode, Pricing, Sided, Spot, State,
};

fn walk<const N: usize>(floor: &Floor<N>, start: Spot, boxes: Bits<N>) -> Bits<N> {
    let (mut reach, mut open) = (Bits::EMPTY, vec![start]);
    while let Some(spot) = open.pop() {
        if spot != Spot::WALL && !boxes.has(spot) && !reach.has(spot) {
            reach.insert(spot);
            open.extend(Direction::ALL.map(|direction| floor.next(spot, direction)));
        }
    }
    reach
}

#[test]
fn a_flood_matches_a_walk_on_narrow_and_wide_boards() {
    fn check<const N: usize>(width: u8, height: u8) {
        let mut dice = Dice::new(3);
        for _ in 0..20 {
            let floor = set_up::<N>(&random_level(&mut dice, width, height, 6))
                .0
                .floor;
            assert_eq!(
                floor.state(floor.starts, floor.player).reach,
                walk(&floor, floor.player, floor.starts)
            );
        }
    }
    check::<1>(7, 8);
    check::<6>(62, 6);
    check::<32>(63, 20);
    check::<32>(126, 16);
}

#[test]
fn the_reach_after_one_move_matches_a_walk() {
    let (mut dice, mut moves) = (Dice::new(4), 0);
    for _ in 0..200 {
        let floor = set_up::<3>(&random_level(&mut dice, 12, 12, 20)).0.floor;
        let before = floor.state(floor.starts, floor.player);
        for mode in [Mode::Push, Mode::Pull] {
            for side in Direction::ALL {
                for from in floor.movable(mode, &before, side, floor.squares) {
                    let to = floor.next(from, mode.heading(side));
                    let player = floor.next(to, side);
                    let after = floor.state_after(&before, from, to, player);
                    assert_eq!(
                        after.reach,
                        walk(&floor, player, before.boxes.moved(from, to))
                    );
                    moves += 1;
                }
            }
        }
    }
    assert!(moves > 1000, "{moves}");
}

/// The fewest moves of one box to each square and region of the player, one move at a time.
fn trips_by_steps(
    floor: &Floor<WORDS>,
    mode: Mode,
    start: &State<WORDS>,
    from: Spot,
) -> BTreeMap<(Spot, Spot), u16> {
    let others = start.boxes.without(from);
    let origin = (from, start.reach.first().unwrap());
    let (mut found, mut open) = (BTreeMap::from([(origin, 0)]), VecDeque::from([origin]));
    while let Some((at, player)) = open.pop_front() {
        let reach = walk(floor, player, others.with(at));
        for side in Direction::ALL
            .into_iter()
            .filter(|&side| reach.has(floor.next(at, side)))
        {
            let to = floor.next(at, mode.heading(side));
            let region = walk(floor, floor.next(to, side), others.with(to)).first();
            if let Some(region) =
                region.filter(|&region| !others.has(to) && !found.contains_key(&(to, region)))
            {
                found.insert((to, region), found[&(at, player)] + 1);
                open.push_back((to, region));
            }
        }
    }
    found.remove(&origin);
    found
}

#[test]
fn trips_match_single_moves_and_count_their_regions() {
    let mut dice = Dice::new(4);
    for _ in 0..300 {
        let (mut analysis, mut data) = set_up::<WORDS>(&random_level(&mut dice, 10, 9, 9));
        // With goals everywhere no block is fatal, so no stop is left out.
        analysis.floor.goals = analysis.floor.squares;
        let floor = &analysis.floor;
        let state = floor.state(floor.starts, floor.player);
        for (mode, from) in floor
            .starts
            .into_iter()
            .flat_map(|from| [(Mode::Push, from), (Mode::Pull, from)])
        {
            data.movegen.load(floor, state.boxes);
            data.movegen.explore(
                floor,
                mode,
                &state,
                &Sided::every_side(floor.squares),
                from,
                usize::MAX,
            );
            let mut found = BTreeMap::new();
            for stop in data.movegen.stops().to_vec() {
                let after = floor.state(
                    state.boxes.moved(from, stop.to),
                    floor.next(stop.to, stop.side),
                );
                assert_eq!(
                    found.insert((stop.to, after.reach.first().unwrap()), stop.length),
                    None
                );
                assert_eq!(
                    stop.openness.regions as usize,
                    floor.regions(floor.squares - after.boxes).count()
                );
                assert_eq!(stop.openness, data.movegen.islands.load(floor, after.boxes));
            }
            assert_eq!(found, trips_by_steps(floor, mode, &state, from));
        }
    }
}

/// Tries every way of pairing boxes with goals. `costs` has a row for each box.
fn cheapest_pairing(costs: &[Vec<Option<u32>>], taken: u32) -> Option<u32> {
    let Some((row, rest)) = costs.split_first() else {
        return Some(0);
    };
    let open = (0..row.len()).filter(|goal| taken >> goal & 1 == 0);
    open.filter_map(|goal| Some(row[goal]? + cheapest_pairing(rest, taken | 1 << goal)?))
        .min()
}

#[test]
fn the_assignment_stays_the_cheapest_as_boxes_move() {
    let (mut dice, mut compared) = (Dice::new(5), 0);
    for _ in 0..60 {
        let (analysis, mut data) = set_up::<WORDS>(&random_level(&mut dice, 9, 9, 5));
        let floor = &analysis.floor;
        let distances = Distances::new(
            floor,
            &analysis.lone_box,
            Mode::Push,
            floor.goals,
            &mut data.meter,
        )
        .unwrap();
        let mut assignment = Assignment::new(distances, Pricing::Exact);
        let mut costs = vec![vec![None; floor.goals.count() as usize]; floor.numbering.spots()];
        for (column, goal) in floor.goals.into_iter().enumerate() {
            analysis
                .lone_box
                .measure(floor, Mode::Pull, Bits::only(goal), |spot, pushes| {
                    costs[spot.index()][column] = Some(pushes.into())
                });
        }
        let mut boxes = floor.starts;
        for _ in 0..60 {
            let mut pick =
                |set: Bits<WORDS>| set.into_iter().nth(dice.below(set.count().max(1) as usize));
            let (Some(from), Some(to)) =
                (pick(boxes), pick(analysis.live(Mode::Push).any() - boxes))
            else {
                break;
            };
            assignment.load(boxes, &mut data.meter).unwrap();
            assignment.lift(from, &mut data.meter).unwrap();
            let priced = assignment.total_with(to);
            boxes = boxes.moved(from, to);
            let rows: Vec<_> = boxes
                .into_iter()
                .map(|spot| costs[spot.index()].clone())
                .collect();
            if let Some(cheapest) = cheapest_pairing(&rows, 0) {
                assert_eq!(
                    (priced, assignment.load(boxes, &mut data.meter).unwrap()),
                    (cheapest, cheapest)
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 500, "{compared}");
}

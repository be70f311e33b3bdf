//! Routes: the player's walk to a square, and one box's trips, pushed or pulled, with the other
//! boxes left alone.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::{Level, Position};
use crate::grid::{Direction, Grid, Square};
use crate::puzzle::Puzzle;

/// The shortest walk to a square that pushes nothing.
pub fn walk(level: &Level, position: &Position, to: Square) -> Option<Vec<Direction>> {
    let arrived_by = explore(level, position, Some(to));
    let (mut steps, mut at) = (Vec::new(), to);
    while at != position.player() {
        let way = (*arrived_by.get(at)?)?;
        steps.push(way);
        at = at.step(way.opposite());
    }
    steps.reverse();
    Some(steps)
}

/// The squares that the player can walk to.
pub fn reach(level: &Level, position: &Position) -> Grid<bool> {
    let mut reach = explore(level, position, None).map(Option::is_some);
    reach[position.player()] = true;
    reach
}

/// The last step of the shortest walk to each square, as far out as `until`.
fn explore(level: &Level, position: &Position, until: Option<Square>) -> Grid<Option<Direction>> {
    let mut arrived_by: Grid<Option<Direction>> = level.cells().map(|_| None);
    let from = position.player();
    let mut open = VecDeque::from([from]);
    while let Some(square) = open.pop_front().filter(|&square| Some(square) != until) {
        for way in Direction::ALL {
            let next = square.step(way);
            let free = level.is_inside(next) && !position.has_box(next);
            if free && next != from && arrived_by[next].is_none() {
                arrived_by[next] = Some(way);
                open.push_back(next);
            }
        }
    }
    arrived_by
}

/// Every square that one box can be sent to, by the fewest pushes and then the fewest turns.
pub struct Trips {
    level: Level,
    position: Position,
    origin: Square,
    is_pulled: bool,
    /// For each square, the best push onto it in each direction.
    arrivals: Grid<[Option<Arrival>; 4]>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Arrival {
    pushes: u32,
    turns: u32,
    /// The direction of the push before this one.
    previous: Option<Direction>,
}

impl Trips {
    /// If `origin` holds no box, nothing can be reached.
    pub fn new(level: &Level, position: &Position, origin: Square) -> Self {
        Self::of(level, position, origin, false)
    }

    /// The same in reverse mode, where each "push" below is a pull.
    pub fn pulled(level: &Level, position: &Position, origin: Square) -> Self {
        Self::of(level, position, origin, true)
    }

    fn of(level: &Level, position: &Position, origin: Square, is_pulled: bool) -> Self {
        let mut trips = Self {
            level: level.clone(),
            position: position.clone(),
            origin,
            is_pulled,
            arrivals: level.cells().map(|_| [None; 4]),
        };
        if position.has_box(origin) {
            trips.explore();
        }
        trips
    }

    /// The side of the box that the player is on, for each way that it moves.
    fn player_side(&self) -> fn(Direction) -> Direction {
        if self.is_pulled {
            |way| way
        } else {
            Direction::opposite
        }
    }

    fn explore(&mut self) {
        let (level, position, origin) = (&self.level, &self.position, self.origin);
        let free = |at| level.is_inside(at) && (at == origin || !position.has_box(at));
        let loops = Loops::new(level, origin, free);
        let side = self.player_side();
        // The box moves onto one square, and the player from one and onto one.
        let is_clear = |at: Square, way| {
            [
                at.step(way),
                at.step(side(way)),
                at.step(way).step(side(way)),
            ]
            .into_iter()
            .all(free)
        };
        let (reach, may_jump) = (
            reach(level, position),
            self.is_pulled && position.pushes() == 0,
        );
        let mut open = BinaryHeap::new();
        for way in Direction::ALL {
            if is_clear(origin, way) && (may_jump || reach[origin.step(side(way))]) {
                let first = Arrival {
                    pushes: 1,
                    turns: 0,
                    previous: None,
                };
                open.push(Reverse((first, origin.step(way), way)));
            }
        }
        while let Some(Reverse((arrival, at, came))) = open.pop() {
            let best = &mut self.arrivals[at][came as usize];
            if best.is_some() {
                continue;
            }
            *best = Some(arrival);
            let player = at.step(side(came));
            for way in Direction::ALL {
                if is_clear(at, way) && loops.joins(player, at.step(side(way)), at) {
                    let next = Arrival {
                        pushes: arrival.pushes + 1,
                        turns: arrival.turns + u32::from(way != came),
                        previous: Some(came),
                    };
                    open.push(Reverse((next, at.step(way), way)));
                }
            }
        }
    }

    /// Whether the box can be sent here. The square that it stands on does not count.
    pub fn reaches(&self, square: Square) -> bool {
        self.last_push(square).is_some()
    }

    /// The position once the box has been sent to a square.
    pub fn position_at(&self, square: Square) -> Option<Position> {
        let (way, mut position) = (self.last_push(square)?, self.position.clone());
        position.shift_box(&self.level, self.origin, square);
        position.player = square.step(self.player_side()(way));
        position.pushes += self.arrivals[square][way as usize]?.pushes as usize;
        Some(position)
    }

    /// The footsteps that push the box to a square.
    pub fn moves_to(&self, square: Square) -> Option<Vec<Direction>> {
        footsteps(&self.level, &self.position, self.pushes_to(square)?)
    }

    /// Each push on the way to a square, as the box's square and its direction.
    pub fn pushes_to(&self, square: Square) -> Option<Vec<(Square, Direction)>> {
        let mut pushes = Vec::new();
        let (mut at, mut push) = (square, Some(self.last_push(square)?));
        while let Some(way) = push {
            push = self.arrivals[at][way as usize]?.previous;
            at = at.step(way.opposite());
            pushes.push((at, way));
        }
        pushes.reverse();
        Some(pushes)
    }

    fn last_push(&self, square: Square) -> Option<Direction> {
        let arrivals = self
            .arrivals
            .get(square)
            .filter(|_| square != self.origin)?;
        let ranked = Direction::ALL.map(|way| Some((arrivals[way as usize]?, way)));
        ranked.into_iter().flatten().min().map(|(_, way)| way)
    }
}

/// The footsteps that make these pushes, each given as the box's square and its direction.
fn footsteps(
    level: &Level,
    position: &Position,
    pushes: impl IntoIterator<Item = (Square, Direction)>,
) -> Option<Vec<Direction>> {
    let mut position = position.clone();
    let mut moves = Vec::new();
    for (from, way) in pushes {
        let done = moves.len();
        let behind = from.step(way.opposite());
        if position.player() != behind {
            moves.extend(walk(level, &position, behind)?);
        }
        moves.push(way);
        level.replay(&mut position, &moves[done..]).ok()?;
    }
    Some(moves)
}

/// The floor's biconnected components. The player can get from one side of a box to another just
/// when the two edges at the box lie on a common loop, so one pass answers for every square.
struct Loops {
    /// When a depth-first search first came to each square, from 1.
    order: Grid<u16>,
    /// The component of the edge by which it came.
    component: Grid<u16>,
}

impl Loops {
    fn new(level: &Level, root: Square, free: impl Fn(Square) -> bool) -> Self {
        let mut order = level.cells().map(|_| 0);
        order[root] = 1;
        // The earliest square that each subtree has an edge to.
        let mut earliest = order.clone();
        let mut tree_edges = Vec::new();
        let mut stack = vec![(root, Direction::ALL.into_iter())];
        while let Some((at, ways)) = stack.last_mut() {
            let at = *at;
            match ways.map(|way| at.step(way)).find(|&next| free(next)) {
                Some(next) if order[next] == 0 => {
                    tree_edges.push((at, next));
                    order[next] = tree_edges.len() as u16 + 1;
                    earliest[next] = order[next];
                    stack.push((next, Direction::ALL.into_iter()));
                }
                Some(next) => earliest[at] = earliest[at].min(order[next]),
                None => {
                    stack.pop();
                    if let Some(&(parent, _)) = stack.last() {
                        earliest[parent] = earliest[parent].min(earliest[at]);
                    }
                }
            }
        }
        let mut component = order.clone();
        for (parent, child) in tree_edges {
            if earliest[child] < order[parent] {
                component[child] = component[parent];
            }
        }
        Self { order, component }
    }

    /// Whether two neighbours of `obstacle` are connected without it.
    fn joins(&self, one: Square, other: Square, obstacle: Square) -> bool {
        let component = |side| {
            let deeper = self.order[side] > self.order[obstacle];
            self.component[if deeper { side } else { obstacle }]
        };
        component(one) == component(other)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, HashSet};

    use super::*;
    use crate::recipe::Dice;
    use crate::sokoban::Cell;

    /// The fewest pushes that bring the box to each square, found one footstep at a time.
    fn by_footsteps(level: &Level, origin: Square) -> BTreeMap<Square, usize> {
        let mut fewest = BTreeMap::new();
        let mut seen = HashSet::new();
        let mut open = VecDeque::from([(level.start(), origin)]);
        while let Some((position, at)) = open.pop_front() {
            if !seen.insert((position.player(), at)) {
                continue;
            }
            fewest.entry(at).or_insert(position.pushes());
            for way in Direction::ALL {
                let mut next = position.clone();
                match level.apply(&mut next, way) {
                    Ok(step) if !step.pushed => open.push_front((next, at)),
                    Ok(_) if next.player() == at => open.push_back((next, at.step(way))),
                    _ => {}
                }
            }
        }
        fewest.remove(&origin);
        fewest
    }

    fn random_level(dice: &mut Dice) -> Option<Level> {
        let mut cells = Grid::from_fn(9, 8, |at| {
            let edge = at.row % 7 == 0 || at.column % 8 == 0;
            [Cell::Floor, Cell::Wall][usize::from(edge || dice.below(4) == 0)]
        });
        for cell in [Cell::BoxOnGoal, Cell::BoxOnGoal, Cell::Player] {
            cells[Square::new(1 + dice.below(6) as u8, 1 + dice.below(7) as u8)] = cell;
        }
        Level::new(cells).ok()
    }

    #[test]
    fn trips_agree_with_a_search_of_footsteps() {
        let mut dice = Dice::new(1);
        for level in (0..300).filter_map(|_| random_level(&mut dice)) {
            let start = level.start();
            let origin = start.boxes().next().unwrap();
            let (trips, fewest) = (
                Trips::new(&level, &start, origin),
                by_footsteps(&level, origin),
            );
            for square in level.cells().squares() {
                assert_eq!(trips.reaches(square), fewest.contains_key(&square));
                let pushes = trips.moves_to(square).map(|moves| {
                    let mut position = level.start();
                    level.replay(&mut position, &moves).unwrap();
                    assert!(position.has_box(square) && !position.has_box(origin));
                    assert_eq!(trips.position_at(square).as_ref(), Some(&position));
                    position.pushes()
                });
                assert_eq!(pushes, fewest.get(&square).copied());
            }
        }
    }

    #[test]
    fn a_walk_goes_round_boxes_and_never_through_them() {
        let level = Level::drawn("#######|#@* * #|#   ###|#####");
        let to = |row, column| walk(&level, &level.start(), Square::new(row, column));
        assert_eq!(to(1, 3).map(|steps| steps.len()), Some(4));
        assert_eq!(to(1, 1), Some(Vec::new()));
        assert_eq!(
            [to(1, 5), to(1, 2), to(0, 0), to(99, 99)],
            [const { None }; 4]
        );
    }
}

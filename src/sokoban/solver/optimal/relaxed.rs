//! A lower bound on the pushes, from an easier game: a box that can get home without waste vanishes.
//!
//! That box could not have cost less, and its absence only helps the others, so the least waste in
//! the easier game is no more than in the real one. Yet the search is far smaller, since it never
//! tries the orders in which such boxes could go. [`super::potentials`] says what waste is.

use std::sync::Arc;

use super::potentials::Potentials;
use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{Floor, LevelAnalysis, MacroMove, Mode, Spot, State};
use crate::sokoban::cost;
use crate::sokoban::deadlock::{self, DeadlockDetector, Examined};
use crate::sokoban::meter::held;
use crate::sokoban::solver::bounds::Bounds;
use crate::sokoban::solver::strategy::{StepResult, Stepped, Strategy};
use crate::sokoban::solver::thread_data::ThreadData;
use crate::sokoban::solver::tree::{IndexKey, NodeId, Tree};

#[derive(Clone, Copy)]
enum QueuedStep {
    Push {
        parent: NodeId,
        from: Spot,
        side: Direction,
    },
    /// Every box that is left is on a goal, and stays there.
    Finish,
}

/// Dijkstra's search of the easier game, in order of waste.
pub struct RelaxedSearch<const N: usize> {
    bounds: Arc<Bounds>,
    potentials: Potentials<N>,
    /// Boxes go missing here, so the threads' own detectors would see deadlocks that are none.
    detector: DeadlockDetector<N>,
    tree: Tree<N>,
    /// Moves by the waste up to and including them. The newest comes first, to reach the end soon.
    queue: Vec<Vec<QueuedStep>>,
    /// No solution wastes less.
    waste: usize,
    /// A node to expand before any move is taken.
    due: Option<(NodeId, State<N>)>,
}

impl<const N: usize> Strategy<N> for RelaxedSearch<N> {
    fn step(&mut self, analysis: &LevelAnalysis<N>, data: &mut ThreadData<N>) -> Stepped {
        let result = self.advance(&analysis.floor, data)?;
        self.bounds.raise(self.potentials.least_pushes + self.waste);
        Ok(self.bounds.verdict_or(result))
    }

    fn bytes(&self) -> usize {
        self.tree.bytes() + self.detector.bytes() + self.queue.iter().map(held).sum::<usize>()
    }
}

impl<const N: usize> RelaxedSearch<N> {
    pub fn new(
        analysis: &LevelAnalysis<N>,
        potentials: Potentials<N>,
        bounds: Arc<Bounds>,
    ) -> Self {
        let (floor, tree) = (
            &analysis.floor,
            Tree::with_roots(&analysis.floor, Mode::Push),
        );
        Self {
            bounds,
            potentials,
            detector: DeadlockDetector::for_subsets(floor, *analysis.live(Mode::Push)),
            due: Some((NodeId::FIRST, tree.state(floor, NodeId::FIRST))),
            tree,
            queue: Vec::new(),
            waste: 0,
        }
    }

    /// It is over once the easier game is won, since its bound can rise no further.
    fn advance(&mut self, floor: &Floor<N>, data: &mut ThreadData<N>) -> Stepped {
        data.meter.spend_and_check(cost::best_first_step(N))?;
        if let Some((id, state)) = self.due {
            match self.vanishing_box(floor, data, &state)? {
                // The player has walked the box's path, and can walk back.
                Some(from) => {
                    let (to, player) = (Spot::WALL, self.tree.node(id).trip.player);
                    let after = floor.state(state.boxes.without(from), player);
                    self.enter(id, MacroMove { from, to, player }, after);
                }
                None => {
                    self.expand(floor, data, id, &state)?;
                    self.due = None;
                }
            }
            return Ok(StepResult::Searching);
        }
        match self
            .queue
            .get_mut(self.waste)
            .expect("the level has a solution")
            .pop()
        {
            Some(QueuedStep::Push { parent, from, side }) => {
                let to = floor.next(from, side.opposite());
                let after = floor.state(self.tree.node(parent).boxes.moved(from, to), from);
                if !self.detector.recognises(to, &after, &mut data.meter) {
                    self.enter(
                        parent,
                        MacroMove {
                            from,
                            to,
                            player: from,
                        },
                        after,
                    );
                }
            }
            Some(QueuedStep::Finish) => return Ok(StepResult::Inconclusive),
            None => {
                self.queue[self.waste] = Vec::new();
                self.waste += 1;
            }
        }
        Ok(StepResult::Searching)
    }

    /// Makes a position due, if it is new.
    fn enter(&mut self, parent: NodeId, trip: MacroMove, state: State<N>) {
        let key = IndexKey::of(&state.boxes);
        let is_new = self.tree.find(key, &state).is_none();
        self.due = is_new.then(|| (self.tree.add(key, state.boxes, parent, trip), state));
    }

    /// A box that can get home without waste.
    fn vanishing_box(
        &self,
        floor: &Floor<N>,
        data: &mut ThreadData<N>,
        state: &State<N>,
    ) -> Result<Option<Spot>, GaveUp> {
        let (ThreadData { movegen, meter, .. }, potentials) = (data, &self.potentials);
        let player = state.reach.first().expect("the player's square");
        let mut on_goals = (state.boxes & floor.goals).into_iter();
        if let Some(spot) = on_goals.find(|&spot| potentials.is_home(floor, spot, player)) {
            return Ok(Some(spot));
        }
        movegen.load(floor, state.boxes);
        for from in deadlock::movable(floor, Mode::Push, state, &potentials.free_pushes) {
            let before = movegen.stops().len();
            movegen.explore(
                floor,
                Mode::Push,
                state,
                &potentials.free_pushes,
                from,
                usize::MAX,
            );
            let stops = &movegen.stops()[before..];
            meter.spend_and_check(cost::macro_moves(stops.len(), state.boxes.len(), N))?;
            if stops
                .iter()
                .any(|stop| potentials.is_home(floor, stop.to, stop.trip(floor).player))
            {
                return Ok(Some(from));
            }
        }
        Ok(None)
    }

    fn expand(
        &mut self,
        floor: &Floor<N>,
        data: &mut ThreadData<N>,
        parent: NodeId,
        state: &State<N>,
    ) -> Result<(), GaveUp> {
        let ThreadData { movegen, meter, .. } = data;
        let Examined::Open(moves) =
            self.detector
                .examine(floor, &mut movegen.islands, state, meter)?
        else {
            return Ok(());
        };
        meter.count_position();
        for side in Direction::ALL {
            for from in
                floor.movable(Mode::Push, state, side, *moves.live.on(side)) & moves.sufficient
            {
                let waste =
                    self.potentials
                        .push_waste(floor, floor.next(from, side.opposite()), side);
                self.enqueue(waste, QueuedStep::Push { parent, from, side });
            }
        }
        if state.boxes.is_within(floor.goals) {
            let player = self.tree.node(parent).trip.player;
            let endings = state
                .boxes
                .into_iter()
                .map(|goal| self.potentials.ending_waste(floor, goal, player));
            self.enqueue(endings.sum(), QueuedStep::Finish);
        }
        Ok(())
    }

    fn enqueue(&mut self, waste: usize, step: QueuedStep) {
        let total = self.waste + waste;
        if total >= self.queue.len() {
            self.queue.resize_with(total + 1, Vec::new);
        }
        self.queue[total].push(step);
    }
}

//! How far apart the ends of the two half plans are, as a score of which less is better.
//!
//! Distance alone would finish whatever is nearest, and shut the player off from the rest. So most of
//! the score is for room to move. The weights were fitted on crowded levels by several authors.

use crate::grid::Direction;
use crate::search::GaveUp;
use crate::sokoban::bitboard::{
    Assignment, Bits, Distances, Floor, LevelAnalysis, Mode, Pricing, State,
};
use crate::sokoban::cost;
use crate::sokoban::meter::Meter;

pub type Score = u32;

/// For each push of the matching distance between the two ends.
pub const DISTANCE: Score = 3;
/// For each box that stands where the other end has none.
const STRAY_BOX: Score = 5;
/// For each square where the ends differ, and each end whose player cannot get at it.
const BURIED_DIFFERENCE: Score = 8;
/// For each free square out of a player's reach, and each box that the player cannot touch.
const CLOSED_SQUARE: Score = 4;
const UNTOUCHED_BOX: Score = 6;
/// For each layer of boxes that has to be pulled away before every stray one can be. This leads
/// along chains and rings, which can only be taken apart from an end.
const BURIAL_LAYER: Score = 10;
/// What boxes that can never be pulled count as.
const ENDLESS_BURIAL: Score = 20;

/// The end of the other half plan, for one in this mode to aim at.
pub struct OtherEnd<const N: usize> {
    mode: Mode,
    pub end: State<N>,
    touched: Bits<N>,
    closed: Score,
}

impl<const N: usize> OtherEnd<N> {
    pub fn new(floor: &Floor<N>, mode: Mode, end: State<N>) -> Self {
        let touched = floor.widen(end.reach);
        Self {
            mode,
            end,
            touched,
            closed: closed(floor, &end, touched),
        }
    }

    pub fn is_met_by(&self, state: &State<N>) -> bool {
        state.boxes == self.end.boxes && state.reach.meets(self.end.reach)
    }

    /// The whole score but the distance.
    pub fn shape(&self, floor: &Floor<N>, state: &State<N>, meter: &mut Meter) -> Score {
        let (stray, lacking) = (state.boxes - self.end.boxes, self.end.boxes - state.boxes);
        let touched = floor.widen(state.reach);
        let buried = ((lacking - state.reach) | (stray - touched)).count()
            + ((stray - self.end.reach) | (lacking - self.touched)).count();
        let layers = match self.mode {
            Mode::Pull => burial(floor, state.boxes, stray, meter),
            Mode::Push => burial(floor, self.end.boxes, lacking, meter),
        };
        STRAY_BOX * stray.count()
            + BURIED_DIFFERENCE * buried
            + BURIAL_LAYER * layers
            + closed(floor, state, touched)
            + self.closed
    }
}

fn closed<const N: usize>(floor: &Floor<N>, state: &State<N>, touched: Bits<N>) -> Score {
    CLOSED_SQUARE * (floor.squares - state.boxes - state.reach).count()
        + UNTOUCHED_BOX * (state.boxes - touched).count()
}

/// Takes away, in layers, every box that a player who could stand anywhere could pull. Counts the
/// layers before the last of the `wanted` boxes.
fn burial<const N: usize>(
    floor: &Floor<N>,
    mut boxes: Bits<N>,
    wanted: Bits<N>,
    meter: &mut Meter,
) -> Score {
    let mut layers = 0;
    loop {
        meter.spend(cost::burial_layer(N));
        let (free, before) = (floor.squares - boxes, boxes);
        for side in Direction::ALL {
            boxes -= floor.facing(free & floor.facing(free, side), side);
        }
        if !boxes.meets(wanted) {
            return layers;
        }
        if boxes == before {
            return layers + ENDLESS_BURIAL;
        }
        layers += 1;
    }
}

/// The targets change with every repair, so each square's distances are worked out once, when it
/// first becomes one.
pub struct DistanceCache {
    mode: Mode,
    columns: Vec<Option<Distances>>,
    bytes: usize,
}

impl DistanceCache {
    pub fn new<const N: usize>(floor: &Floor<N>, mode: Mode) -> Self {
        Self {
            mode,
            columns: (0..floor.numbering.spots()).map(|_| None).collect(),
            bytes: 0,
        }
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// A matching to these targets, for boxes that stay on these squares.
    pub fn assignment<const N: usize>(
        &mut self,
        analysis: &LevelAnalysis<N>,
        targets: Bits<N>,
        squares: Bits<N>,
        meter: &mut Meter,
    ) -> Result<Assignment<N>, GaveUp> {
        let LevelAnalysis {
            floor, lone_box, ..
        } = analysis;
        if floor.numbering.spots() * targets.len() * size_of::<i16>() > meter.most_bytes_at_once() {
            return Err(GaveUp::OutOfMemory);
        }
        for target in targets {
            if self.columns[target.index()].is_none() {
                let column = Distances::new(floor, lone_box, self.mode, Bits::only(target), meter)?;
                self.bytes += column.bytes();
                self.columns[target.index()] = Some(column);
            }
        }
        meter.spend_and_check(cost::distance_table(squares.len(), targets.len()))?;
        let columns = targets
            .into_iter()
            .filter_map(|it| self.columns[it.index()].as_ref());
        let distances = Distances::joined(&Vec::from_iter(columns), squares);
        Ok(Assignment::new(distances, Pricing::Rough))
    }
}

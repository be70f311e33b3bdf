//! What each step of the engine is estimated to cost. These estimates, and never the clock, decide
//! whose turn it is, so changing one changes what the solver finds. Each was fitted to a profile.
//!
//! `words` is the size of the level's bitboards.

/// An amount of computing: about a nanosecond at 2 GHz.
pub type Work = u64;

pub const MILLISECOND: Work = 1_000_000;

macro_rules! costs {
    ($($(#[$doc:meta])* $name:ident($($size:ident),*) = $estimate:expr;)*) => {$(
        $(#[$doc])*
        pub const fn $name($($size: usize),*) -> Work {
            $(let $size = $size as Work;)*
            $estimate
        }
    )*};
}

costs! {
    flood(words) = 30 + words * (25 + words / 4);
    /// Following a lone box everywhere.
    spread(words) = 12 * flood(words as usize);

    /// The tables that a proof of the fewest pushes starts with.
    potentials(goals, words) = 5 * goals * spread(words as usize);

    augmenting_path(targets) = 60 + targets * targets / 2;
    regret_table(targets) = targets * targets;
    exact_pricing(targets) = targets * (12 + targets / 3);
    goal_matching(boxes, words) = boxes * (8 + 2 * words);
    sink_matching(boxes, words) = boxes * (10 + 3 * words);

    pattern_scan(patterns) = 2 * patterns;
    deadlock_search_lookup(words) = 40 + words;
    deadlock_search_move() = 30;

    best_first_step(words) = 100 + flood(words as usize);
    best_first_move(boxes) = 30 + boxes;
    fess_step(words) = 150 + flood(words as usize);
    fess_expansion(boxes) = 400 + 30 * boxes;
    /// Finding one box's macro moves.
    macro_moves(stops, boxes, words) = 100 + 8 * boxes + (90 + 2 * words) * stops;
    /// Ranking them, by each guide.
    distance_ranks(stops, boxes) = stops * (5 + boxes / 2);
    packing_ranks(stops, boxes, words) = boxes * (4 + words) + 10 * words * stops;
    plan_scan(steps, words) = 4 * steps * words;
    explorer_check(stops, words) = flood(words as usize) + 5 * stops;
    trip_to_pushes(stops, words) = flood(words as usize) + 30 * stops;

        /// Making one push or pull of a repair, and scoring it.
    repair_move(targets, words) = 150 + targets + flood(words as usize);
    burial_layer(words) = 10 + 10 * words;
    distance_table(squares, targets) = 500 + 2 * squares * targets;

    publishing(nodes) = 60 * nodes;
    pattern_import(patterns) = 150 * patterns;

    subset_step(words) = 150 + flood(words as usize);
    replan_step(words) = 120 + flood(words as usize);

    board_reset(spots, boxes, pushes) = spots / 16 + boxes + 2 * pushes;
    board_push() = 10;
    board_walk(squares) = 20 + 18 * squares;
    push_scan(pushes) = pushes;
    layout_hashes(layouts) = 30 * layouts;
    layout_pair_hashes(layouts) = 10 * layouts;
    relocation_scan(pushes) = 12 * pushes;
    route_estimates(squares) = 25 * squares;
    route_step() = 100;

    window_slide(spots, words) = 2 * spots + 2 * flood(words as usize);
    /// Expanding a position of a sweep: the walk to its furthest push, and scoring each push.
    sweep_step(boxes, steps, pushes, words) = 100 + 6 * boxes + steps * (6 + 2 * words) + 30 * pushes;
    sweep_admission(words) = 60 + 8 * words;
    typical_sweep(positions, words) = positions * (850 + 60 * words);
    level_analysis(spots, words) = 100 * spots + 4 * spread(words as usize);
}

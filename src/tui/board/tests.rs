//! What a player must be able to tell apart, in every look and at every size of tile.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{Mark, SokobanScene, Viewport};
use crate::grid::{Direction, Grid, Square};
use crate::sokoban::Cell;
use crate::tui::theme::Theme;

/// Each look, with each width of tile that has a sheet.
fn in_every_look(check: impl Fn(&Theme, u16)) {
    for theme in Theme::all() {
        for width in [2, 3, 4, 5, 6, 8, 10, 12, 16] {
            check(&theme, width);
        }
    }
}

/// A row of three squares, with this on the middle one.
fn drawn(cell: Cell, marks: &[Mark], theme: &Theme, width: u16) -> Buffer {
    let middle = Square::new(0, 1);
    let cells = Grid::from_fn(3, 1, |at| if at == middle { cell } else { Cell::Floor });
    let mut scene = SokobanScene::sketch(cells);
    scene.marks = marks.iter().map(|&mark| (middle, mark)).collect();
    let mut buffer = Buffer::empty(Rect::new(0, 0, 3 * width, width.div_ceil(2)));
    Viewport::default().draw(&scene, buffer.area, &mut buffer, theme);
    theme.finish(&mut buffer);
    buffer
}

#[track_caller]
fn assert_all_differ(squares: &[(Cell, &[Mark])]) {
    in_every_look(|theme, width| {
        let mut seen = Vec::new();
        for (cell, marks) in squares {
            let buffer = drawn(*cell, marks, theme, width);
            assert!(!seen.contains(&buffer), "{cell:?} {marks:?} at {width}");
            seen.push(buffer);
        }
    });
}

#[test]
fn the_seven_kinds_of_square_differ() {
    let kinds = " #.$*@+".chars().filter_map(Cell::from_symbol);
    assert_all_differ(&kinds.map(|cell| (cell, &[][..])).collect::<Vec<_>>());
}

#[test]
fn no_mark_hides_a_goal() {
    let path = Mark::Path(Direction::Up);
    for mark in [path, Mark::Ghost, Mark::Reachable, Mark::Star, Mark::Cursor] {
        let marks = &[mark][..];
        assert_all_differ(&[(Cell::Floor, marks), (Cell::Goal, marks), (Cell::Goal, &[])]);
    }
}

#[test]
fn a_destination_that_loses_differs_from_a_safe_one_in_shape() {
    in_every_look(|theme, width| {
        let [safe, losing] = [Mark::Reachable, Mark::ReachableDead].map(|mark| {
            let cells = drawn(Cell::Floor, &[mark], theme, width).content;
            cells.iter().map(|it| it.symbol()).collect::<String>()
        });
        assert_ne!(safe, losing, "{width}");
    });
}

#[test]
fn the_cursor_does_not_hide_a_warning() {
    let marks = [
        &[Mark::Cursor][..],
        &[Mark::Blame],
        &[Mark::Blame, Mark::Cursor],
    ];
    assert_all_differ(&marks.map(|it| (Cell::Box, it)));
}

#[test]
fn a_push_shows_its_way_on_the_box() {
    let pushes = Direction::ALL.map(|way| [Mark::Hint, Mark::Push(way)]);
    assert_all_differ(&pushes.each_ref().map(|it| (Cell::Box, &it[..])));
}

#[test]
fn marks_keep_within_their_square() {
    let marks = [
        Mark::Hint,
        Mark::Push(Direction::Left),
        Mark::Star,
        Mark::Cursor,
    ];
    in_every_look(|theme, width| {
        let [plain, marked] = [&[][..], &marks].map(|it| drawn(Cell::Box, it, theme, width));
        let changes = plain.diff(&marked);
        let is_inside = |x| (width..2 * width).contains(&x);
        assert!(
            !changes.is_empty() && changes.iter().all(|it| is_inside(it.0)),
            "{width}"
        );
    });
}

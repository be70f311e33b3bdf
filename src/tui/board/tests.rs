//! What a player must be able to tell apart, in every look and at every size of tile.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{Ball, FlingScene, Mark, Scene, SokobanScene, Tone, Viewport};
use crate::grid::{Direction, Grid, Square};
use crate::sokoban::Cell;
use crate::tui::frame::take_cursor;
use crate::tui::theme::{Ink, Shade, Theme};

const MIDDLE: Square = Square::new(0, 1);
/// One of each shape that a box or a ball can carry.
const ON_PIECES: [Mark; 13] = [
    Mark::Piece(Tone::Hint),
    Mark::Piece(Tone::Loss),
    Mark::Piece(Tone::Hand),
    Mark::Target(Tone::Hint),
    Mark::Ghost(Tone::Hint),
    Mark::Area(Tone::Loss),
    Mark::Arrow(Direction::Up, Tone::Hint),
    Mark::Arrow(Direction::Left, Tone::Hint),
    Mark::Arrow(Direction::Right, Tone::Hint),
    Mark::Arrow(Direction::Down, Tone::Hint),
    Mark::Star,
    Mark::Cross,
    Mark::Number(2),
];
const ON_FLOOR: [Mark; 10] = [
    Mark::Ghost(Tone::Hint),
    Mark::Area(Tone::Hint),
    Mark::Dot(Tone::Hand),
    Mark::Dot(Tone::Loss),
    Mark::Arrow(Direction::Up, Tone::Faint),
    Mark::Arrow(Direction::Right, Tone::Faint),
    Mark::Star,
    Mark::Cross,
    Mark::Number(1),
    Mark::Number(12),
];

/// Each look, with each width of tile that has a sheet.
fn in_every_look(check: impl Fn(&Theme, u16)) {
    for theme in Theme::all() {
        for width in [2, 3, 4, 5, 6, 8, 10, 12, 16] {
            check(&theme, width);
        }
    }
}

/// A row of three squares.
fn drawn(scene: &impl Scene, theme: &Theme, width: u16) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 3 * width, width.div_ceil(2)));
    buffer.set_style(buffer.area, theme.page());
    Viewport::default().draw(scene, buffer.area, &mut buffer, theme);
    theme.finish(&mut buffer);
    buffer
}

fn without_cursor(mut buffer: Buffer) -> Buffer {
    take_cursor(&mut buffer);
    buffer
}

fn warehouse(cell: Cell, marks: &[Mark]) -> SokobanScene<'static> {
    let cells = Grid::from_fn(3, 1, |at| if at == MIDDLE { cell } else { Cell::Floor });
    let mut scene = SokobanScene::sketch(cells);
    scene.marks = marks.iter().map(|&mark| (MIDDLE, mark)).collect();
    scene
}

fn table(marks: &[Mark]) -> FlingScene {
    FlingScene {
        size: (3, 1),
        balls: vec![Ball::at_rest(MIDDLE, 0)],
        focus: MIDDLE,
        marks: marks.iter().map(|&mark| (MIDDLE, mark)).collect(),
    }
}

#[track_caller]
fn assert_all_differ(squares: &[(Cell, &[Mark])]) {
    in_every_look(|theme, width| {
        let mut seen = Vec::new();
        for (cell, marks) in squares {
            let buffer = without_cursor(drawn(&warehouse(*cell, marks), theme, width));
            assert!(!seen.contains(&buffer), "{cell:?} {marks:?} at {width}");
            seen.push(buffer);
        }
    });
}

/// The characters and where their background changes, whatever the colours are.
fn shape(buffer: &Buffer) -> Vec<(String, bool)> {
    let pairs = buffer.content.windows(2);
    pairs
        .map(|it| (it[1].symbol().into(), it[0].bg == it[1].bg))
        .collect()
}

#[track_caller]
fn assert_shapes_differ<S: Scene>(marks: &[Mark], scene: impl Fn(&[Mark]) -> S) {
    in_every_look(|theme, width| {
        let mut seen = vec![shape(&drawn(&scene(&[]), theme, width))];
        for &mark in marks {
            let shape = shape(&drawn(&scene(&[mark]), theme, width));
            assert!(!seen.contains(&shape), "{mark:?} at {width}");
            seen.push(shape);
        }
    });
}

#[test]
fn the_seven_kinds_of_square_differ() {
    let kinds = " #.$*@+".chars().filter_map(Cell::from_symbol);
    assert_all_differ(&kinds.map(|cell| (cell, &[][..])).collect::<Vec<_>>());
}

#[test]
fn each_mark_has_a_shape_of_its_own() {
    assert_shapes_differ(&ON_FLOOR, |marks| warehouse(Cell::Floor, marks));
    assert_shapes_differ(&ON_PIECES, |marks| warehouse(Cell::Box, marks));
    assert_shapes_differ(&ON_PIECES, table);
}

#[test]
fn no_mark_hides_a_goal() {
    for (bare, goal, marks) in [
        (Cell::Floor, Cell::Goal, &ON_FLOOR[..ON_FLOOR.len() - 1]),
        (Cell::Box, Cell::BoxOnGoal, &ON_PIECES),
    ] {
        for marks in marks.chunks(1).chain([&[Mark::Cursor][..]]) {
            assert_all_differ(&[(bare, marks), (goal, marks), (goal, &[])]);
        }
    }
}

#[test]
fn a_marked_ball_keeps_its_size() {
    in_every_look(|theme, width| {
        let ground = [Shade::Middle, Shade::Light].map(|it| theme.color(Ink::Table, it));
        // For each half of each cell, whether the table shows.
        let outline = |marks: &[Mark]| {
            let buffer = drawn(&table(marks), theme, width);
            let cells = Rect::new(width, 0, width, width / 2)
                .positions()
                .map(|at| &buffer[at]);
            let halves =
                cells.flat_map(|it| [it.bg, if it.symbol() == "▄" { it.fg } else { it.bg }]);
            Vec::from_iter(halves.map(|color| ground.contains(&color)))
        };
        // In 16 colours a black eye is the colour of the table.
        if theme.draws_pixels() && theme.has_chequers() {
            for mark in ON_PIECES.into_iter().chain([Mark::Cursor, Mark::Dim]) {
                let pairs = outline(&[]).into_iter().zip(outline(&[mark]));
                let lost = pairs.filter(|&(before, after)| after && !before);
                assert_eq!(lost.count(), 0, "{mark:?} at {width}");
            }
        }
    });
}

#[test]
fn a_dimmed_box_keeps_the_drawing_of_a_box() {
    let theme = Theme::all().next().unwrap();
    for width in [2, 3, 4, 5, 6, 8, 10, 12, 16] {
        let [plain, dim] =
            [&[][..], &[Mark::Dim]].map(|it| drawn(&warehouse(Cell::Box, it), &theme, width));
        assert!(plain != dim && shape(&plain) == shape(&dim), "{width}");
    }
}

#[test]
fn the_cursor_does_not_hide_a_warning() {
    let blame = Mark::Piece(Tone::Loss);
    let marks = [&[Mark::Cursor][..], &[blame], &[blame, Mark::Cursor]];
    assert_all_differ(&marks.map(|it| (Cell::Box, it)));
}

#[test]
fn marks_keep_within_their_square() {
    in_every_look(|theme, width| {
        let plain = without_cursor(drawn(&warehouse(Cell::Box, &[]), theme, width));
        for marks in ON_PIECES.chunks(1) {
            let marked = without_cursor(drawn(&warehouse(Cell::Box, marks), theme, width));
            let is_inside = |x| (width..2 * width).contains(&x);
            assert!(
                plain.diff(&marked).iter().all(|it| is_inside(it.0)),
                "{marks:?} at {width}"
            );
        }
    });
}

#[test]
fn words_for_a_mark_get_the_sign_that_its_square_shows() {
    let marks = [
        Mark::Piece(Tone::Hint),
        Mark::Arrow(Direction::Up, Tone::Hint),
    ];
    let theme = Theme::all().next().unwrap();
    for (marks, sign) in [(&marks[..1], "◆"), (&marks, "▲")] {
        let scene = warehouse(Cell::Box, marks);
        let named = scene.mark_looks()[0].sign.and_then(|it| theme.sign(it));
        assert_eq!(named, sign.chars().next());
        assert_eq!(drawn(&scene, &theme, 3)[(4, 0)].symbol(), sign);
    }
}

#[test]
fn the_terminals_cursor_is_on_the_chosen_square() {
    in_every_look(|theme, width| {
        let scenes = [
            drawn(&warehouse(Cell::Box, &[Mark::Cursor]), theme, width),
            drawn(&table(&[Mark::Cursor]), theme, width),
        ];
        for mut buffer in scenes {
            let Position { x, .. } = take_cursor(&mut buffer).unwrap();
            assert!((width..2 * width).contains(&x), "{width}");
        }
    });
}

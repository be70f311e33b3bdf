//! What must be told apart stays apart: in each theme, at each depth of colour, and to each eye.

use ratatui::style::Color;

use super::{Ink, Rgb, Shade};
use crate::tui::theme::{Theme, indexed};

type Matrix = [[f32; 3]; 3];

/// What becomes of linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity.
#[rustfmt::skip]
const EYES: [(&str, Matrix); 4] = [
    ("full colour vision", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protanopia", [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]]),
    ("deuteranopia", [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]]),
    ("tritanopia", [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]]),
];
/// The two steps from linear RGB to Oklab, in which distances match what is seen.
#[rustfmt::skip]
const OKLAB: [Matrix; 2] = [
    [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]],
    [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]],
];
/// Each terminal has its own 16 colours. These are xterm's.
const BASIC: [u32; 16] = [
    0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f,
    0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];

/// Distances in Oklab, where black to white is 1 and 0.02 can just be noticed. Two large patches
/// need less than a thin sign does on its ground.
const APART: f32 = 0.05;
const CLEAR: f32 = 0.12;

fn rgb(color: Color) -> Rgb {
    match color {
        Color::Rgb(red, green, blue) => [red, green, blue],
        Color::Indexed(index @ ..16) => {
            [16, 8, 0].map(|it| (BASIC[usize::from(index)] >> it) as u8)
        }
        Color::Indexed(index) => indexed(index),
        other => panic!("{other} is in no theme"),
    }
}

fn seen(color: Color, eye: Matrix) -> [f32; 3] {
    let times = |matrix: Matrix, [x, y, z]: [f32; 3]| matrix.map(|[a, b, c]| a * x + b * y + c * z);
    let linear = rgb(color).map(|it| (f32::from(it) / 255.0).powf(2.2));
    let cones = times(OKLAB[0], times(eye, linear).map(|it| it.clamp(0.0, 1.0)));
    times(OKLAB[1], cones.map(f32::cbrt))
}

/// Each of the first inks, in these shades, is at least this far from each of the others.
#[track_caller]
fn assert_apart(firsts: &[Ink], shades: &[Shade], others: &[Ink], least: f32) {
    let mut faults = Vec::new();
    for theme in Theme::all().filter(Theme::has_colors) {
        let pairs = firsts
            .iter()
            .flat_map(|a| others.iter().map(move |b| (*a, *b)));
        for (first, other) in pairs.filter(|(a, b)| a != b) {
            for (&shade, (name, eye)) in shades.iter().flat_map(|it| EYES.map(|eye| (it, eye))) {
                let [a, b] = [theme.color(first, shade), theme.color(other, Shade::Middle)];
                let gaps = seen(a, eye).into_iter().zip(seen(b, eye));
                let distance = gaps.map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
                if distance < least {
                    faults.push(format!(
                        "{first:?} {a}, {other:?} {b}: {distance} with {name}"
                    ));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

const CHEQUERS: &[Shade] = &[Shade::Middle, Shade::Light];
const BODY: &[Shade] = &[Shade::Middle];

#[test]
fn marks_and_pieces_stand_out_from_the_ground() {
    use Ink::*;
    let marks = [Hint, Reminder, Danger, Star, Chosen, Cursor];
    assert_apart(&[Floor, Table], CHEQUERS, &marks, CLEAR);
    assert_apart(
        &[Floor],
        CHEQUERS,
        &[Wall, Box, Placed, Goal, Player],
        CLEAR,
    );
    assert_apart(&[Floor, Table], CHEQUERS, &[Dim, Ghost], APART);
    assert_apart(&[Table], CHEQUERS, &Ink::BALLS, APART);
}

#[test]
fn nothing_on_the_floor_has_the_colour_of_a_wall() {
    use Ink::*;
    assert_apart(
        &[Wall],
        BODY,
        &[Box, Placed, Dim, Player, Hint, Danger],
        APART,
    );
}

#[test]
fn a_marked_piece_differs_from_a_plain_one_and_from_one_with_another_mark() {
    use Ink::*;
    assert_apart(
        &[Box, Placed],
        BODY,
        &[Placed, Hint, Danger, Star, Chosen],
        APART,
    );
    assert_apart(
        &[Hint, Danger, Dim],
        BODY,
        &[Hint, Danger, Dim, Star, Chosen],
        APART,
    );
    assert_apart(&[Ghost], BODY, &[Dim, Danger], APART);
}

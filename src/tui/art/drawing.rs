//! A sprite's SVG file, coloured by the theme and turned into pixels at any size.

use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::roxmltree::{self, Document, ParsingOptions};
use resvg::usvg::{Options, Tree};
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::ink::{Ink, Shade};
use super::limits::{self, MOST_XML_NODES};
use super::palette::{Base, Palette, Rgb};
use super::sprite::{Pose, Sprite};
use crate::text::Fault;

/// Everything that decides a sprite's pixels, within one theme and tile set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RasterKey {
    pub sprite: Sprite,
    pub ink: Ink,
    /// The shade that the drawing calls `--ink`.
    pub shade: Shade,
    /// The tile's width and height, in pixels.
    pub side: u16,
}

impl RasterKey {
    pub fn plain(sprite: Sprite, ink: Ink, side: u16) -> Self {
        Self {
            sprite,
            ink,
            shade: Shade::Middle,
            side,
        }
    }
}

/// The part of a tile that a sprite covers.
pub struct Raster {
    pub left: i32,
    pub top: i32,
    pub pixmap: Pixmap,
}

pub fn check(svg: &str) -> Result<(), Fault> {
    let key = RasterKey::plain(Sprite::Box, Ink::Box, 1);
    parse(svg, key, &Palette::built_in(Base::Dark)).map(drop)
}

pub fn rasterize(svg: &str, pose: Pose, key: RasterKey, palette: &Palette) -> Option<Raster> {
    let tree = parse(svg, key, palette).ok()?;
    let side = f32::from(key.side);
    let pose = match pose {
        Pose::Upright => Transform::identity(),
        Pose::Mirrored => Transform::from_scale(-1.0, 1.0).post_translate(side, 0.0),
        Pose::Turned(degrees) => Transform::from_rotate_at(degrees, side / 2.0, side / 2.0),
    };
    let transform = pose.pre_scale(side / tree.size().width(), side / tree.size().height());
    let mut tile = Pixmap::new(key.side.into(), key.side.into())?;
    resvg::render(&tree, transform, &mut tile.as_mut());
    trimmed(&tile)
}

/// Without its clear margins a sprite is less to send, and changes less of the screen.
fn trimmed(tile: &Pixmap) -> Option<Raster> {
    let [mut left, mut top, mut right, mut bottom] = [i32::MAX, i32::MAX, 0, 0];
    for (row, y) in tile.pixels().chunks(tile.width() as usize).zip(0..) {
        let first = row.iter().position(|it| it.alpha() > 0);
        if let Some((first, last)) = first.zip(row.iter().rposition(|it| it.alpha() > 0)) {
            (left, right) = (left.min(first as i32), right.max(last as i32 + 1));
            (top, bottom) = (top.min(y), y + 1);
        }
    }
    let pixmap = tile.clone_rect(IntRect::from_ltrb(left, top, right, bottom)?)?;
    Some(Raster { left, top, pixmap })
}

fn parse(svg: &str, key: RasterKey, palette: &Palette) -> Result<Tree, Fault> {
    let mut reading = Options::default();
    // A tile set may come from anyone, and has no business with other files.
    reading.image_href_resolver.resolve_string = Box::new(|_, _| None);
    reading.image_href_resolver.resolve_data = Box::new(|_, _, _| None);
    let svg = colored(svg, key, palette)?;
    let options = ParsingOptions {
        allow_dtd: true,
        nodes_limit: MOST_XML_NODES,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(&svg, options).map_err(|error| match error {
        // These have no place of their own.
        roxmltree::Error::UnexpectedEndOfStream | roxmltree::Error::UnclosedRootNode => {
            Fault::new(svg.lines().count(), error)
        }
        roxmltree::Error::NodesLimitReached => Fault::new(
            1,
            format!("a tile can have at most {MOST_XML_NODES} XML nodes"),
        ),
        _ => Fault::new(error.pos().row as usize, error),
    })?;
    limits::check_text(&document)?;
    let tree = Tree::from_xmltree(&document, &reading);
    let tree = tree.map_err(|error| Fault::new(1, error))?;
    limits::check_shapes(&tree).map_err(|cause| Fault::new(1, cause))?;
    Ok(tree)
}

/// Puts a colour in place of each `var(--name)`, which resvg does not know.
fn colored(svg: &str, key: RasterKey, palette: &Palette) -> Result<String, Fault> {
    let mut parts = svg.split("var(--");
    let mut colored = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let (inside, rest) = part.split_once(')').unwrap_or_default();
        // What follows a comma is for other programs, which do not know the theme.
        let name = inside.split(',').next().unwrap_or_default().trim();
        let Some([red, green, blue]) = color(name, key, palette) else {
            let line = colored.matches('\n').count() + 1;
            return Err(Fault::new(
                line,
                format!("there is no colour named --{name}"),
            ));
        };
        colored += &format!("#{red:02x}{green:02x}{blue:02x}{rest}");
    }
    Ok(colored)
}

fn color(name: &str, key: RasterKey, palette: &Palette) -> Option<Rgb> {
    let (ink, shade) = match name.split_once('-') {
        Some((ink, "dark")) => (ink, Shade::Dark),
        Some((ink, "light")) => (ink, Shade::Light),
        None if name == "ink" => (name, key.shade),
        _ => (name, Shade::Middle),
    };
    let ink = match ink {
        "ink" => key.ink,
        named => Ink::deserialize(StrDeserializer::<Error>::new(named)).ok()?,
    };
    Some(palette.rgb(ink, shade))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn svg(body: &str) -> String {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 4'>\n{body}\n</svg>")
    }

    #[test]
    fn a_drawing_is_coloured_posed_scaled_and_trimmed() {
        let palette = Palette::built_in(Base::Dark);
        let drawing = svg("<rect width='1' height='2' fill='var(--ink-dark, red)'/>");
        let key = RasterKey::plain(Sprite::Box, Ink::Goal, 40);
        let raster = rasterize(&drawing, Pose::Mirrored, key, &palette).unwrap();
        let size = (raster.pixmap.width(), raster.pixmap.height());
        assert_eq!(((raster.left, raster.top), size), ((30, 0), (10, 20)));
        assert_eq!(
            raster.pixmap.data()[..3],
            palette.rgb(Ink::Goal, Shade::Dark)
        );
    }

    fn patterned(attributes: &str) -> String {
        svg(&format!(
            "<pattern id='p' patternUnits='userSpaceOnUse' {attributes}><circle r='1'/></pattern>\
            <rect width='4' height='4' fill='url(#p)'/>"
        ))
    }

    #[test]
    fn a_drawing_that_asks_for_too_much_work_is_refused() {
        let dashed = |length, dash| {
            format!("<path d='M0 0H{length}' stroke='red' stroke-dasharray='{dash}'/>")
        };
        let doubling = (0..30).map(|it| {
            let copy = format!("<use href='#g{}'/>", it + 1);
            format!("<g id='g{it}'>{copy}{copy}</g>")
        });
        for (text, cause) in [
            (svg(&dashed("4", "0.00001")), "dashes"),
            (svg(&dashed("4000000", "1")), "dashes"),
            (patterned("width='20000' height='1'"), "pattern"),
            (
                patterned("width='1' height='1' patternTransform='scale(20000)'"),
                "pattern",
            ),
            (
                svg("<filter id='f'><feMorphology radius='9000'/></filter>"),
                "filter",
            ),
            (
                svg("<rect width='4' height='4' filter='blur(9000px)'/>"),
                "filter",
            ),
            (svg("<marker id='m'/>"), "marker"),
            (svg(&("<g>".repeat(60) + &"</g>".repeat(60))), "deep"),
            (svg(&doubling.collect::<String>()), "<use>"),
            (svg(&"<circle r='1'/>".repeat(1500)), "shapes"),
            (svg(&"<circle r='1'/>".repeat(2500)), "nodes"),
        ] {
            let fault = check(&text).unwrap_err();
            assert!(fault.cause.contains(cause), "{fault}");
        }
        assert_eq!(check(&svg(&dashed("4", "0.1"))), Ok(()));
        assert_eq!(check(&patterned("width='1' height='1'")), Ok(()));
    }

    #[test]
    fn a_fault_has_its_line_and_cause() {
        for (text, line, cause) in [
            (svg("\n<rect fill='var(--pink)'/>"), 3, "--pink"),
            (svg("<rect fill=red/>"), 2, "quote"),
            (svg("<g>"), 3, "'g'"),
            (svg("").replace("</svg>", "<g/>"), 3, "closed"),
        ] {
            let fault = check(&text).unwrap_err();
            assert!(fault.line == line && fault.cause.contains(cause), "{fault}");
        }
    }
}

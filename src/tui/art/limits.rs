//! Refuses an SVG file that could take too long, or too much memory, to draw. Drawing cannot be
//! interrupted, and a few bytes can ask for any amount of it.

use resvg::tiny_skia::Transform;
use resvg::usvg::roxmltree::{Document, Node as Element};
use resvg::usvg::{Group, Node, Paint, Path, Tree};

use crate::text::Fault;

/// Elements, and the texts between them. This also bounds how deep the parser recurses.
pub const MOST_XML_NODES: u32 = 2000;
/// Each element round a shape may need a layer of pixels to itself.
const MOST_DEPTH: usize = 50;
/// The text that `use` elements stand for, in all.
const MOST_COPIED_BYTES: usize = 1 << 20;
/// Shapes and groups, counted each time that they are drawn.
const MOST_SHAPES: usize = 1000;
/// Segments of outlines, and dashes.
const MOST_SEGMENTS: f32 = 20_000.0;
/// In tiles. A pattern is drawn whole before any of it is used.
const WIDEST_PATTERN: f32 = 2.0;

/// What must be known before the file is turned into shapes.
pub fn check_text(document: &Document) -> Result<(), Fault> {
    let fault = |element: Element, cause: String| {
        Fault::new(
            document.text_pos_at(element.range().start).row as usize,
            cause,
        )
    };
    let mut copied = 0;
    let mut waiting = Vec::from_iter(document.descendants());
    while let Some(element) = waiting.pop() {
        if element.ancestors().count() > MOST_DEPTH {
            return Err(fault(
                element,
                format!("elements can be at most {MOST_DEPTH} deep"),
            ));
        }
        match element.tag_name().name() {
            name @ ("filter" | "marker") => {
                return Err(fault(element, format!("a tile cannot have a <{name}>")));
            }
            "use" => {
                let links = element.attributes().filter(|it| it.name() == "href");
                let ids = Vec::from_iter(links.map(|it| it.value().trim().trim_start_matches('#')));
                let is_used = |it: &Element| it.attribute("id").is_some_and(|id| ids.contains(&id));
                for used in document.descendants().filter(is_used) {
                    copied += used.range().len();
                    waiting.extend(used.descendants());
                }
                if copied > MOST_COPIED_BYTES {
                    let most = MOST_COPIED_BYTES >> 20;
                    return Err(fault(element, format!("<use> copies more than {most} MiB")));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

pub fn check_shapes(tree: &Tree) -> Result<(), String> {
    let to_tiles = 1.0 / tree.size().width().min(tree.size().height());
    DrawingCost::default().add_group(tree.root(), to_tiles)
}

#[derive(Default)]
struct DrawingCost {
    shapes: usize,
    segments: f32,
}

impl DrawingCost {
    /// `scale` turns lengths in the parent's units into tiles.
    fn add_group(&mut self, group: &Group, scale: f32) -> Result<(), String> {
        self.add_shape()?;
        let scale = scale * largest_scale(group.transform());
        if !group.filters().is_empty() {
            return Err("a tile cannot have a filter".into());
        }
        let clips = std::iter::successors(group.clip_path(), |it| it.clip_path());
        for clip in clips {
            self.add_group(clip.root(), scale * largest_scale(clip.transform()))?;
        }
        for mask in std::iter::successors(group.mask(), |it| it.mask()) {
            self.add_group(mask.root(), scale)?;
        }
        group.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.add_group(group, scale),
            Node::Path(path) => self.add_path(path, scale),
            Node::Image(_) | Node::Text(_) => Ok(()),
        })
    }

    fn add_shape(&mut self) -> Result<(), String> {
        self.shapes += 1;
        match self.shapes > MOST_SHAPES {
            true => Err(format!("a tile can have at most {MOST_SHAPES} shapes")),
            false => Ok(()),
        }
    }

    fn add_path(&mut self, path: &Path, scale: f32) -> Result<(), String> {
        self.add_shape()?;
        self.segments += path.data().len() as f32;
        if let Some(dashes) = path.stroke().and_then(|it| it.dasharray()) {
            // No curve is longer than the line through its control points, and back.
            let steps = path.data().points().windows(2);
            let length = 2.0 * steps.map(|it| it[0].distance(it[1])).sum::<f32>();
            self.segments += length / dashes.iter().sum::<f32>() * (dashes.len() / 2) as f32;
        }
        if self.segments.is_nan() || self.segments > MOST_SEGMENTS {
            return Err(format!(
                "a tile can have at most {MOST_SEGMENTS} segments and dashes"
            ));
        }
        let paints = [
            path.fill().map(|it| it.paint()),
            path.stroke().map(|it| it.paint()),
        ];
        for paint in paints {
            if let Some(Paint::Pattern(pattern)) = paint {
                let scale = scale * largest_scale(pattern.transform());
                if pattern.rect().width().max(pattern.rect().height()) * scale > WIDEST_PATTERN {
                    return Err(format!(
                        "a pattern can be at most {WIDEST_PATTERN} tiles wide"
                    ));
                }
                self.add_group(pattern.root(), scale)?;
            }
        }
        Ok(())
    }
}

fn largest_scale(transform: Transform) -> f32 {
    let (across, down) = transform.get_scale();
    across.max(down)
}

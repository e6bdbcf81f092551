//! Measures the shapes and labels of a diagram, and has dagre place them.

use dagre::graph::{Graph, GraphOptions};
use dagre::layout::types::LabelPos;
use dagre::{EdgeLabel, LayoutOptions, NodeLabel, Point, RankDir};
use textwrap::core::display_width;

use super::diagram::{Arrow, Diagram, Direction, Kind, Shape};
use crate::failure::Failure;

/// Layout takes more than linear time, and nobody reads a larger picture.
const MOST_ARROWS: usize = 1_000;
/// dagre recurses along paths.
const STACK_BYTES: usize = 64 << 20;

/// The room for the number on an arrow of an XOR split.
pub const BADGE: f64 = 20.0;
pub const PADDING: f64 = 7.0;
const MARGIN: f64 = 16.0;

#[derive(Clone, Copy)]
pub struct Font {
    pub size: f64,
    pub is_monospace: bool,
}

impl Font {
    pub const CAPTION: Self = Self { size: 9.0, is_monospace: false };
    pub const NAME: Self = Self { size: 13.0, is_monospace: false };
    pub const CODE: Self = Self { size: 11.0, is_monospace: true };

    pub fn line_height(self) -> f64 {
        self.size + 4.0
    }

    /// The viewer picks the font, so this allows for a wide one.
    fn width(self, line: &str) -> f64 {
        let ems = |c: char| match c {
            _ if display_width(c.encode_utf8(&mut [0; 4])) > 1 => 1.1,
            _ if self.is_monospace => 0.61,
            'm' | 'w' | 'M' | 'W' | '@' | '%' => 1.0,
            'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | '.' | ',' => 0.42,
            'a'..='z' | '0'..='9' => 0.66,
            _ => 0.8,
        };
        line.chars().map(ems).sum::<f64>() * self.size
    }
}

/// A rectangle, by its centre.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

pub struct Route {
    pub points: Vec<Point>,
    pub label: Area,
}

/// Where the shapes and arrows of a diagram are, in its order.
pub struct Layout {
    pub shapes: Vec<Area>,
    pub routes: Vec<Route>,
}

/// The lines of a shape from the top, each with its font.
pub fn typeset(shape: &Shape) -> impl Iterator<Item = (Font, &String)> + Clone {
    [(Font::CAPTION, &shape.caption), (Font::NAME, &shape.name), (Font::CODE, &shape.details)]
        .into_iter()
        .flat_map(|(font, lines)| lines.iter().map(move |line| (font, line)))
}

pub fn arrange(diagram: &Diagram) -> Result<Layout, Failure> {
    let refuse = |reason: String| {
        Failure::Unusable(format!("cannot lay out the SVG: {reason}; try `--format dot`"))
    };
    if diagram.arrows.len() > MOST_ARROWS {
        return Err(refuse(format!("it would have more than {MOST_ARROWS} arrows")));
    }
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
        let thread =
            thread.spawn_scoped(scope, || place(diagram)).map_err(|it| refuse(it.to_string()))?;
        thread.join().ok().flatten().ok_or_else(|| refuse("the layout library failed".into()))
    })
}

fn place(diagram: &Diagram) -> Option<Layout> {
    let mut graph =
        Graph::with_options(GraphOptions { directed: true, multigraph: true, compound: false });
    // Of equal width, so that they sort as the numbers do.
    let key = |position: usize| format!("{position:05}");
    for (position, shape) in diagram.shapes.iter().enumerate() {
        let (width, height) = shape_size(shape);
        graph.set_node(key(position), Some(NodeLabel { width, height, ..NodeLabel::default() }));
    }
    for (position, arrow) in diagram.arrows.iter().enumerate() {
        let (width, height) = label_size(arrow);
        let label = EdgeLabel { width, height, labelpos: LabelPos::Center, ..EdgeLabel::default() };
        graph.set_edge(key(arrow.from), key(arrow.to), Some(label), Some(&key(position)));
    }
    let options = LayoutOptions {
        rankdir: if diagram.direction == Direction::Down { RankDir::TB } else { RankDir::LR },
        nodesep: 28.0,
        edgesep: 22.0,
        ranksep: 34.0,
        tie_keep_first: true,
        ..LayoutOptions::default()
    };
    dagre::layout(&mut graph, Some(options));

    let shapes = (0..diagram.shapes.len()).map(|position| {
        let node = graph.node(&key(position))?;
        Some(Area { x: node.x?, y: node.y?, width: node.width, height: node.height })
    });
    let shapes: Vec<_> = shapes.collect::<Option<_>>()?;
    let routes = diagram.arrows.iter().enumerate().map(|(position, arrow)| {
        let edge = graph.edge(&key(arrow.from), &key(arrow.to), Some(&key(position)))?;
        let (width, height) = label_size(arrow);
        let label = Area { x: edge.x.unwrap_or(0.0), y: edge.y.unwrap_or(0.0), width, height };
        let mut points = edge.points.clone();
        let last = points.len().checked_sub(1)?;
        for (end, shape) in [(0, arrow.from), (last, arrow.to)] {
            points[end] = on_outline(diagram.shapes[shape].kind, shapes[shape], &points[end]);
        }
        Some(Route { points, label })
    });
    let routes = routes.collect::<Option<_>>()?;
    Some(Layout { shapes, routes })
}

impl Layout {
    /// The whole picture. The size that dagre reports leaves out the bends of the arrows.
    pub fn bounds(&self) -> Area {
        let labels = self.routes.iter().map(|route| route.label).filter(|it| it.width > 0.0);
        let bends = self.routes.iter().flat_map(|route| &route.points);
        let bends = bends.map(|&Point { x, y }| Area { x, y, ..Area::default() });
        let areas = self.shapes.iter().copied().chain(labels).chain(bends);
        let cover = |axis: fn(Area) -> (f64, f64)| {
            let spans = areas.clone().map(axis);
            let (low, high) = spans.fold((f64::MAX, f64::MIN), |(low, high), (centre, size)| {
                (low.min(centre - size / 2.0), high.max(centre + size / 2.0))
            });
            ((low + high) / 2.0, (high - low + 2.0 * MARGIN).ceil())
        };
        let ((x, width), (y, height)) =
            (cover(|it| (it.x, it.width)), cover(|it| (it.y, it.height)));
        Area { x, y, width, height }
    }
}

/// dagre ends an arrow on a shape's bounding box, of which a diamond fills only half.
fn on_outline(kind: Kind, area: Area, point: &Point) -> Point {
    let (dx, dy) = (point.x - area.x, point.y - area.y);
    let reach = 2.0 * (dx.abs() / area.width + dy.abs() / area.height);
    let scale = if kind == Kind::Gate { reach.max(1.0) } else { 1.0 };
    Point::new(area.x + dx / scale, area.y + dy / scale)
}

fn shape_size(shape: &Shape) -> (f64, f64) {
    if shape.kind == Kind::Gate {
        return (52.0, 36.0);
    }
    let (width, height) = text_size(typeset(shape));
    (width + 4.0 * PADDING, height + 2.0 * PADDING)
}

fn label_size(arrow: &Arrow) -> (f64, f64) {
    if arrow.label.is_empty() {
        return (0.0, 0.0);
    }
    let (width, height) = text_size(arrow.label.iter().map(|line| (Font::CODE, line)));
    (width + PADDING + arrow.turn.map_or(0.0, |_| BADGE), height + 4.0)
}

fn text_size<'a>(lines: impl Iterator<Item = (Font, &'a String)>) -> (f64, f64) {
    lines.fold((0.0, 0.0), |(width, height), (font, line)| {
        (font.width(line).ceil().max(width), height + font.line_height())
    })
}

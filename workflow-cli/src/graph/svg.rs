//! A diagram as SVG, with neither scripts nor style sheets, so that every viewer shows the same.

use std::fmt::{self, Formatter};

use dagre::Point;
use quick_xml::escape::escape;

use super::diagram::{Arrow, Diagram, Kind, Shape};
use super::layout::{Area, BADGE, Font, Layout, PADDING, Route, typeset};

/// Not a comment, with which a definition could begin too.
pub const MARK: &str = r#"<svg data-generator="workflow graph""#;

const INK: &str = "#1f2933";
const LINE: &str = "#52606d";
const SANS: &str = "Helvetica, Arial, sans-serif";
const MONOSPACE: &str = "Menlo, Consolas, 'DejaVu Sans Mono', monospace";
/// How far from a corner an arrow starts to bend.
const BEND: f64 = 14.0;

pub struct Svg<'a>(pub &'a Diagram, pub &'a Layout);

impl fmt::Display for Svg<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self(diagram, layout @ Layout { shapes, routes }) = self;
        let Area { x, y, width, height } = layout.bounds();
        let (left, top) = (x - width / 2.0, y - height / 2.0);
        writeln!(
            f,
            r#"{MARK} xmlns="http://www.w3.org/2000/svg" width="{width:.0}" height="{height:.0}" viewBox="{left:.1} {top:.1} {width:.0} {height:.0}" role="img" font-family="{SANS}" text-anchor="middle">
<title>{}</title>
<defs><marker id="head" viewBox="0 0 8 8" refX="7" refY="4" markerWidth="6" markerHeight="6" orient="auto"><path d="M0 0L8 4L0 8z" fill="{LINE}"/></marker></defs>
<rect x="{left:.1}" y="{top:.1}" width="{width:.0}" height="{height:.0}" fill="white"/>"#,
            escape(&diagram.title)
        )?;
        let arrows = || diagram.arrows.iter().zip(routes);
        arrows().try_for_each(|(arrow, route)| line(f, arrow, route))?;
        arrows().try_for_each(|(arrow, route)| label(f, arrow, route.label))?;
        diagram.shapes.iter().zip(shapes).try_for_each(|(it, &area)| shape(f, it, area))?;
        writeln!(f, "</svg>")
    }
}

fn line(f: &mut Formatter<'_>, arrow: &Arrow, route: &Route) -> fmt::Result {
    let [first, .., last] = route.points.as_slice() else { return Ok(()) };
    write!(f, r#"<path d="M{:.1} {:.1}"#, first.x, first.y)?;
    for [before, at, after] in route.points.array_windows() {
        let (from, to) = (near(at, before), near(at, after));
        write!(f, "L{:.1} {:.1}Q{:.1} {:.1} {:.1} {:.1}", from.x, from.y, at.x, at.y, to.x, to.y)?;
    }
    let dashes = if arrow.is_dashed { r#" stroke-dasharray="5 4""# } else { "" };
    writeln!(
        f,
        r#"L{:.1} {:.1}" fill="none" stroke="{LINE}" stroke-width="1.3"{dashes} marker-end="url(#head)"/>"#,
        last.x, last.y
    )
}

/// Where the bend at `corner` meets the way to `neighbor`.
fn near(corner: &Point, neighbor: &Point) -> Point {
    let (dx, dy) = (neighbor.x - corner.x, neighbor.y - corner.y);
    let share = (BEND / dx.hypot(dy)).min(0.5);
    Point::new(corner.x + dx * share, corner.y + dy * share)
}

fn label(f: &mut Formatter<'_>, arrow: &Arrow, mut area: Area) -> fmt::Result {
    if arrow.label.is_empty() {
        return Ok(());
    }
    rectangle(f, area, 4.0, ("white", "#d5dae0"))?;
    if let Some(turn) = arrow.turn {
        let (x, y) = (area.x - (area.width - BADGE) / 2.0 + 1.0, area.y);
        writeln!(f, r#"<circle cx="{x:.1}" cy="{y:.1}" r="7.5" fill="{INK}"/>"#)?;
        text(f, Area { x, ..area }, "white", [(Font::CAPTION, &turn.to_string())].into_iter())?;
        area.x += BADGE / 2.0;
    }
    text(f, area, INK, arrow.label.iter().map(|line| (Font::CODE, line)))
}

fn shape(f: &mut Formatter<'_>, shape: &Shape, area: Area) -> fmt::Result {
    let colors @ (fill, stroke) = shape.kind.colors();
    match shape.kind {
        Kind::Gate => {
            let (x, y, dx, dy) = (area.x, area.y, area.width / 2.0, area.height / 2.0);
            writeln!(
                f,
                r#"<path d="M{:.1} {y:.1}l{dx} -{dy}l{dx} {dy}l-{dx} {dy}z" fill="{fill}" stroke="{stroke}" stroke-width="1.3"/>"#,
                x - dx
            )?;
            return text(f, area, INK, shape.name.iter().map(|line| (Font::CAPTION, line)));
        }
        Kind::Start | Kind::End | Kind::Interrupt => rectangle(f, area, 2.0 * PADDING, colors)?,
        _ => rectangle(f, area, 4.0, colors)?,
    }
    text(f, area, INK, typeset(shape))
}

fn rectangle(
    f: &mut Formatter<'_>,
    Area { x, y, width, height }: Area,
    radius: f64,
    (fill, stroke): (&str, &str),
) -> fmt::Result {
    let (left, top) = (x - width / 2.0, y - height / 2.0);
    writeln!(
        f,
        r#"<rect x="{left:.1}" y="{top:.1}" width="{width}" height="{height}" rx="{radius}" fill="{fill}" stroke="{stroke}"/>"#
    )
}

/// Lines of text in the middle of an area.
fn text<'a>(
    f: &mut Formatter<'_>,
    area: Area,
    color: &str,
    lines: impl Iterator<Item = (Font, &'a String)> + Clone,
) -> fmt::Result {
    let mut top = area.y - lines.clone().map(|(font, _)| font.line_height()).sum::<f64>() / 2.0;
    for (font, line) in lines {
        let baseline = top + font.line_height() / 2.0 + 0.35 * font.size;
        write!(f, r#"<text x="{:.1}" y="{baseline:.1}" font-size="{}""#, area.x, font.size)?;
        if font.is_monospace {
            write!(f, r#" font-family="{MONOSPACE}""#)?;
        } else {
            write!(f, r#" font-weight="bold""#)?;
        }
        writeln!(f, r#" fill="{color}">{}</text>"#, escape(line))?;
        top += font.line_height();
    }
    Ok(())
}

//! The page's charts, as SVG. Each has a row or a line for each collector.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::table;
use super::{Entry, Measure, NodeCounts};

/// A colour for each collector, told apart under each common colour blindness.
pub(super) const COLLECTOR_COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(230, 159, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(240, 228, 66),
    RGBColor(128, 128, 128),
];

/// The colours of nodes freed by count, freed by collection, and leaked.
pub(super) const FATE_COLOURS: [RGBColor; 3] =
    [RGBColor(176, 190, 204), RGBColor(61, 74, 92), RGBColor(213, 94, 0)];

const GRID: RGBColor = RGBColor(228, 231, 235);
const FONT: (&str, u32) = ("sans-serif", 15);
const WIDTH: u32 = 520;
const ROW_HEIGHT: u32 = 28;
const LABEL_WIDTH: u32 = 92;
const AXIS_HEIGHT: u32 = 26;

type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// The values along one side of a chart, and how to write one.
struct Axis<'a> {
    range: Range<f64>,
    show: &'a dyn Fn(f64) -> String,
}

impl<'a> Axis<'a> {
    /// From zero to a little past the largest of `values`.
    fn up_to(values: impl Iterator<Item = f64>, show: &'a dyn Fn(f64) -> String) -> Self {
        let largest = values.fold(0.0, f64::max);
        Self { range: 0.0..if largest > 0.0 { largest * 1.04 } else { 1.0 }, show }
    }
}

fn colour(row: usize) -> RGBColor {
    COLLECTOR_COLOURS[row % COLLECTOR_COLOURS.len()]
}

/// Draws a chart that is as tall as `rows` rows.
fn render(rows: usize, x: Axis, y: Axis, draw: impl FnOnce(&mut Chart) -> Drawn) -> String {
    let draw_on = |area: DrawingArea<SVGBackend, Shift>| {
        let mut chart = ChartBuilder::on(&area)
            .margin_top(8)
            .margin_right(28)
            .x_label_area_size(AXIS_HEIGHT)
            .y_label_area_size(LABEL_WIDTH)
            .build_cartesian_2d(x.range.clone(), y.range.clone())?;
        chart
            .configure_mesh()
            .x_labels(7)
            .y_labels(if (y.show)(0.0).is_empty() { 0 } else { 6 })
            .x_label_formatter(&|value| (x.show)(*value))
            .y_label_formatter(&|value| (y.show)(*value))
            .label_style(FONT)
            .max_light_lines(0)
            .bold_line_style(GRID)
            .axis_style(GRID)
            .draw()?;
        draw(&mut chart)?;
        area.present()
    };
    let mut svg = String::new();
    let size = (WIDTH, rows as u32 * ROW_HEIGHT + AXIS_HEIGHT + 8);
    draw_on(SVGBackend::with_string(&mut svg, size).into()).expect("drawing to a string succeeds");
    svg
}

/// Draws a labelled row for each entry. Row `i` lies between the heights `-i - 1` and `-i`.
fn render_rows<'a>(
    entries: impl ExactSizeIterator<Item = &'a Entry>,
    x: Axis,
    draw_row: impl Fn(&mut Chart, usize, f64) -> Drawn,
) -> String {
    let (rows, left) = (entries.len().max(1), x.range.start);
    let y = Axis { range: -(rows as f64)..0.0, show: &|_| String::new() };
    let style = TextStyle::from(FONT).pos(Pos::new(HPos::Right, VPos::Center));
    render(rows, x, y, |chart| {
        for (row, entry) in entries.enumerate() {
            let middle = -(row as f64) - 0.5;
            let label =
                EmptyElement::at((left, middle)) + Text::new(entry.label(), (-8, 0), &style);
            chart.plotting_area().draw(&label)?;
            draw_row(chart, row, middle)?;
        }
        Ok(())
    })
}

fn bar(chart: &Chart, across: Range<f64>, middle: f64, colour: RGBColor) -> Drawn {
    if across.is_empty() {
        return Ok(());
    }
    let corners = [(across.start, middle + 0.33), (across.end, middle - 0.33)];
    chart.plotting_area().draw(&Rectangle::new(corners, colour.filled()))
}

/// A bar to each collector's median, and a line from its least to its most.
pub(super) fn spreads(entries: &[Entry], measure: Measure) -> String {
    let show = |value| measure.show(value);
    let most = entries.iter().filter_map(|entry| entry.spread(measure)).map(|it| it.most);
    render_rows(entries.iter(), Axis::up_to(most, &show), |chart, row, middle| {
        let Some(spread) = entries[row].spread(measure) else { return Ok(()) };
        bar(chart, 0.0..spread.median, middle, colour(row))?;
        let ends = [(spread.least, middle), (spread.most, middle)];
        chart.plotting_area().draw(&PathElement::new(ends, BLACK.stroke_width(2)))
    })
}

/// A line for each collector's memory in use.
pub(super) fn memory(entries: &[Entry]) -> String {
    let points = || entries.iter().flat_map(|entry| &entry.memory_over_time);
    let x = Axis::up_to(points().map(|&(seconds, _)| seconds), &table::seconds);
    let y = Axis::up_to(points().map(|&(_, bytes)| bytes as f64), &table::bytes);
    render(8, x, y, |chart| {
        for (row, entry) in entries.iter().enumerate().rev() {
            let line = entry.memory_over_time.iter().map(|&(time, bytes)| (time, bytes as f64));
            chart.draw_series(LineSeries::new(line, colour(row).stroke_width(2)))?;
        }
        Ok(())
    })
}

/// A histogram of each collector's pauses, on a logarithmic scale of time.
pub(super) fn pauses(entries: &[Entry]) -> String {
    let buckets = || entries.iter().flat_map(|entry| entry.statistics.pauses.buckets());
    let start = buckets().map(|(range, _)| range.start.log10()).fold(-6.0, f64::min);
    let end = buckets().map(|(range, _)| range.end.log10()).fold(-2.0, f64::max);
    let show = |power: f64| table::seconds(10f64.powf(power));
    let x = Axis { range: start.floor()..end.ceil(), show: &show };
    render_rows(entries.iter(), x, |chart, row, middle| {
        let pauses = &entries[row].statistics.pauses;
        let tallest = pauses.buckets().map(|(_, count)| count).max().unwrap_or(1) as f64;
        for (range, count) in pauses.buckets() {
            // A lone long pause must stay visible beside thousands of short ones.
            let (base, height) = (middle - 0.4, 0.08 + 0.72 * count as f64 / tallest);
            let corners = [(range.start.log10(), base + height), (range.end.log10(), base)];
            chart.plotting_area().draw(&Rectangle::new(corners, colour(row).filled()))?;
        }
        Ok(())
    })
}

/// The shares of one kind of node that were freed by count, freed by collection, and leaked.
pub(super) fn fates(rows: &[(&Entry, NodeCounts)]) -> String {
    let x = Axis { range: 0.0..100.0, show: &|percent| format!("{percent:.0}%") };
    render_rows(rows.iter().map(|&(entry, _)| entry), x, |chart, row, middle| {
        let NodeCounts { allocated, freed_by_count, freed_by_collection, leaked } = rows[row].1;
        let mut start = 0.0;
        for (count, colour) in
            [freed_by_count, freed_by_collection, leaked].iter().zip(FATE_COLOURS)
        {
            let end = start + 100.0 * *count as f64 / allocated.max(1) as f64;
            bar(chart, start..end, middle, colour)?;
            start = end;
        }
        Ok(())
    })
}

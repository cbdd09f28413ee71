//! The report as one self-contained HTML page.

use std::fmt::{self, Display, Write};

use plotters::style::RGBColor;

use super::chart::{self, COLLECTOR_COLOURS, FATE_COLOURS};
use super::table::{self, Table};
use super::{Entry, Measure, NodeCounts, Report, Section};

const STYLE: &str = include_str!("page.css");

impl Report {
    /// The results as an HTML page with charts, which needs no other file and runs no script.
    pub fn to_html(&self) -> String {
        fmt::from_fn(|f| write_page(f, self)).to_string()
    }
}

/// Displays as text in an element, whatever characters it has.
struct Text<'a>(&'a str);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '&' => f.write_str("&amp;"),
            other => f.write_char(other),
        })
    }
}

fn write_page(out: &mut impl Write, report: &Report) -> fmt::Result {
    writeln!(
        out,
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Collectors compared</title>
<style>{STYLE}</style>
<h1>Collectors compared</h1>
<h2>The best collector on each measure</h2>"#
    )?;
    let mut winners = Table::new(["workload"].into_iter().chain(Measure::ALL.map(Measure::name)));
    for section in &report.workloads {
        winners.row(&section.name, Measure::ALL.map(|measure| section.verdict(measure)));
    }
    write_table(out, &winners)?;
    for note in report.notes() {
        writeln!(out, r#"<p class="note">{}</p>"#, Text(&note))?;
    }
    report.workloads.iter().try_for_each(|section| write_section(out, section))?;
    writeln!(out, "</html>")
}

fn write_section(out: &mut impl Write, section: &Section) -> fmt::Result {
    let entries = &section.collectors[..];
    writeln!(out, "<h2>{}</h2>\n<p>{}</p>", Text(&section.name), section.preface())?;

    writeln!(out, "<h3>Time</h3>")?;
    let times = by_collector(entries, ["median", "least", "most"], |entry| {
        let spread = entry.spread(Measure::Time);
        spread.map(|it| [it.median, it.least, it.most].map(table::seconds)).unwrap_or_default()
    });
    let caption = "Each bar is a median. Its line runs from the fastest run to the slowest.";
    write_figure(out, &chart::spreads(entries, Measure::Time), caption, &times)?;

    writeln!(out, "<h3>Peak memory</h3>")?;
    let measures = [Measure::PeakHeap, Measure::PeakProcess];
    let peaks =
        by_collector(entries, measures.map(Measure::name), |it| measures.map(|m| it.show(m)));
    let caption = "The most that nodes took, garbage included.";
    write_figure(out, &chart::spreads(entries, Measure::PeakHeap), caption, &peaks)?;

    writeln!(out, "<h3>Memory over time</h3>")?;
    let usage = by_collector(entries, ["mean", "peak"], |entry| {
        [mean_memory(entry), entry.statistics.peak_bytes as f64].map(table::bytes)
    });
    let key = legend(entries.iter().map(Entry::label).zip(COLLECTOR_COLOURS.into_iter().cycle()));
    write_figure(out, &chart::memory(entries), &key, &usage)?;

    writeln!(out, "<h3>Pauses</h3>")?;
    let pauses = by_collector(entries, ["count", "median", "99%", "longest", "total"], |entry| {
        let it = &entry.statistics.pauses;
        let times = [it.quantile(0.5), it.quantile(0.99), it.longest_seconds, it.total_seconds];
        let [median, high, longest, total] = times.map(table::seconds);
        [table::count(it.count), median, high, longest, total]
    });
    let caption = "How many pauses there were of each length, in the run of median time.";
    write_figure(out, &chart::pauses(entries), caption, &pauses)?;

    let key = legend(NodeCounts::HEADINGS[1..].iter().map(|&it| it.into()).zip(FATE_COLOURS));
    for (kind, rows) in section.kinds() {
        writeln!(out, "<h3>How <code>{}</code> nodes were freed</h3>", Text(kind))?;
        let mut counts = NodeCounts::table("collector");
        rows.iter().for_each(|(entry, nodes)| counts.row(entry.label(), nodes.cells()));
        write_figure(out, &chart::fates(&rows), &key, &counts)?;
    }
    Ok(())
}

fn by_collector<const N: usize>(
    entries: &[Entry],
    columns: [&str; N],
    cells: impl Fn(&Entry) -> [String; N],
) -> Table {
    let mut table = Table::new(["collector"].into_iter().chain(columns));
    entries.iter().for_each(|entry| table.row(entry.label(), cells(entry)));
    table
}

/// The area under the entry's line of memory over time, divided by its length.
fn mean_memory(entry: &Entry) -> f64 {
    let points = &entry.memory_over_time;
    let strips = points.array_windows().map(|[a, b]| (b.0 - a.0) * (a.1 + b.1) as f64 / 2.0);
    points.last().filter(|last| last.0 > 0.0).map_or(0.0, |last| strips.sum::<f64>() / last.0)
}

fn legend(items: impl Iterator<Item = (String, RGBColor)>) -> String {
    let item = |(name, RGBColor(r, g, b)): (String, _)| {
        format!(r#"<span><i style="background: rgb({r} {g} {b})"></i>{}</span> "#, Text(&name))
    };
    items.map(item).collect()
}

/// Writes a chart with a table beside it. `caption` is HTML.
fn write_figure(out: &mut impl Write, svg: &str, caption: &str, table: &Table) -> fmt::Result {
    writeln!(out, r#"<div class="pair"><figure>{svg}<figcaption>{caption}</figcaption></figure>"#)?;
    write_table(out, table)?;
    writeln!(out, "</div>")
}

fn write_table(out: &mut impl Write, table: &Table) -> fmt::Result {
    let rows = table.rows.iter().map(|row| ("td", row));
    writeln!(out, r#"<div class="table"><table>"#)?;
    for (tag, cells) in std::iter::once(("th", &table.header)).chain(rows) {
        write!(out, "<tr>")?;
        cells.iter().try_for_each(|cell| write!(out, "<{tag}>{}</{tag}>", Text(cell)))?;
        writeln!(out, "</tr>")?;
    }
    writeln!(out, "</table></div>")
}

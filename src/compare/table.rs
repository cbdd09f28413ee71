//! Tables of figures, shared by the terminal and the page.

use std::fmt;

/// Rows of text under a header. The first column names the row; the others hold figures.
pub(super) struct Table {
    pub(super) header: Vec<String>,
    pub(super) rows: Vec<Vec<String>>,
}

impl Table {
    pub(super) fn new<S: Into<String>>(header: impl IntoIterator<Item = S>) -> Self {
        Self { header: header.into_iter().map(Into::into).collect(), rows: Vec::new() }
    }

    pub(super) fn row(&mut self, name: impl fmt::Display, cells: impl IntoIterator<Item = String>) {
        self.rows.push(std::iter::once(name.to_string()).chain(cells).collect());
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines = || std::iter::once(&self.header).chain(&self.rows);
        let mut widths = vec![0; self.header.len()];
        for line in lines() {
            for (width, cell) in widths.iter_mut().zip(line) {
                *width = cell.chars().count().max(*width);
            }
        }
        for line in lines() {
            let (name, cells) = line.split_first().expect("a row has a name");
            let width = if cells.is_empty() { 0 } else { widths[0] };
            write!(f, "{name:width$}")?;
            for (cell, width) in cells.iter().zip(&widths[1..]) {
                write!(f, "  {cell:>width$}")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// A count, with its thousands set apart.
pub(super) fn count(value: u64) -> String {
    indicatif::HumanCount(value).to_string()
}

/// A size, to three figures.
pub(super) fn bytes(value: f64) -> String {
    scaled(value, ["B", "kB", "MB", "GB"])
}

/// A time, to three figures.
pub(super) fn seconds(value: f64) -> String {
    scaled(value * 1e9, ["ns", "µs", "ms", "s"])
}

fn scaled(mut value: f64, [mut unit, larger @ ..]: [&str; 4]) -> String {
    if value == 0.0 {
        return "0".into();
    }
    for next in larger {
        if value >= 999.5 {
            (value, unit) = (value / 1000.0, next);
        }
    }
    let decimals = usize::from(value < 9.995) + usize::from(value < 99.95);
    format!("{value:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_take_the_unit_that_suits_them() {
        assert_eq!(seconds(0.000_012_34), "12.3 µs");
        assert_eq!(seconds(0.999_9), "1.00 s");
        assert_eq!(seconds(1234.0), "1234 s");
        assert_eq!(bytes(1536.0), "1.54 kB");
        assert_eq!(bytes(0.0), "0");
    }
}

//! The distribution of collection pauses.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{History, Stats};

/// How many buckets of the histogram cover a factor of ten.
const BUCKETS_PER_DECADE: f64 = 20.0;

/// The collections of one heap or several.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pauses {
    /// How many there were.
    pub count: u64,
    /// The time that they took.
    pub total_seconds: f64,
    /// The longest of them.
    pub longest_seconds: f64,
    /// How many of the logged ones fell in each bucket, by its least length in nanoseconds.
    histogram: BTreeMap<u64, u64>,
}

impl Pauses {
    pub(super) fn add(&mut self, stats: &Stats, history: &History) {
        self.count += stats.collections;
        self.total_seconds += stats.collector_time.as_secs_f64();
        self.longest_seconds = self.longest_seconds.max(stats.longest_pause.as_secs_f64());
        for pause in &history.pauses {
            let decades = (pause.duration.as_nanos().max(1) as f64).log10();
            let least = 10f64.powf((decades * BUCKETS_PER_DECADE).floor() / BUCKETS_PER_DECADE);
            *self.histogram.entry(least.round() as u64).or_default() += 1;
        }
    }

    /// Ranges of lengths in seconds, shortest first, each with the number of pauses in it.
    pub fn buckets(&self) -> impl Iterator<Item = (Range<f64>, u64)> {
        self.histogram.iter().map(|(&nanoseconds, &count)| {
            let least = nanoseconds as f64 / 1e9;
            (least..least * 10f64.powf(1.0 / BUCKETS_PER_DECADE), count)
        })
    }

    /// A length in seconds that this `share` of the pauses did not exceed, at most 13% too high.
    pub fn quantile(&self, share: f64) -> f64 {
        let mut wanted = share * self.histogram.values().sum::<u64>() as f64;
        let reached = self.buckets().find(|&(_, count)| {
            wanted -= count as f64;
            wanted <= 0.0
        });
        reached.map_or(0.0, |(range, _)| range.end.min(self.longest_seconds))
    }
}

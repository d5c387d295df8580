//! The options of the null model.

use super::setting::option_group;
use crate::limits::Limit;
use crate::{Error, Result};

const SAMPLES: Limit = Limit::new(1_000_000, "random graphs");
const WINDOW: Limit = Limit::new(1000, "edges in a window");

option_group! {
    /// The random graphs that a network is compared with.
    pub struct NullOptions as "null" {
        /// Compare with random graphs that have no isolated nodes, as speech networks have none. Up to 50 nodes.
        no_isolates: bool = false,
        /// Draw random graphs even where the exact answer is available.
        sample: bool = false,
        /// How many random graphs to draw.
        samples: usize = 1000,
        /// The seed of everything random.
        seed: u64 = 0,
        /// The number of consecutive edges in each window of the _wz columns.
        edge_window: usize = 15,
        /// Add each z-score's null mean, null sd, observed/mean ratio and two-sided p-value.
        null_details: bool = false,
        /// Other network statistics to give z-scores against sampled random graphs, such as lsc or L2.
        normalise: Vec<String> = Vec::new(),
    }
}

impl NullOptions {
    pub(crate) fn check(&self) -> Result<()> {
        if self.samples < 2 || self.edge_window < 2 {
            return Err(Error::usage("samples and edge_window must be at least 2"));
        }
        if self.no_isolates && (self.sample || !self.normalise.is_empty()) {
            return Err(Error::usage(
                "graphs without isolated nodes cannot be sampled: no_isolates excludes sample and normalise",
            ));
        }
        SAMPLES.check(self.samples).and(WINDOW.check(self.edge_window))
    }
}

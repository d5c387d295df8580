//! The options of word graphs.

use super::setting::option_group;

option_group! {
    /// How word graphs are made.
    pub struct WordGraphOptions as "wordgraph" {
        /// The number of words in each word graph.
        graph_window: usize = 30,
        /// The number of words from the start of one word graph to the start of the next.
        graph_step: usize = 15,
        /// How many shuffles of its words each word graph is compared with.
        shuffles: usize = 100,
        /// Join no words across a line break. This adds wg_lcc_r and wg_lcc_z.
        cut_at_lines: bool = false,
    }
}

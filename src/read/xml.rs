//! XML, for ELAN and Word.

use roxmltree::{Document, ParsingOptions};

use crate::limits::Limit;
use crate::{Error, Result};

const NODES: Limit = Limit::new(10_000_000, "XML elements in a file");

/// Parses XML that has no DTD. The parser's own messages may quote the text.
pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    let options = ParsingOptions { nodes_limit: NODES.most as u32, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).or_else(|error| {
        let line = match error {
            roxmltree::Error::NodesLimitReached => NODES.check(usize::MAX).map(|()| 0)?,
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => text.lines().count(),
            _ => error.pos().row as usize,
        };
        Err(Error::input(format!("line {line}: is not well-formed XML")))
    })
}

//! XML, for ELAN and Word.

use roxmltree::Document;

use crate::limits::Limit;
use crate::{Error, Result};

const PARTS: Limit = Limit::new(3_000_000, "tags and attributes in an XML file");

/// Parses XML that has no DTD. The parser's own messages may quote the text.
pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    // The parser takes memory for each of these before it starts.
    PARTS.check_each(memchr::memchr2_iter(b'<', b'=', text.as_bytes()))?;
    Document::parse(text).map_err(|error| {
        let line = match error {
            roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => text.lines().count(),
            _ => error.pos().row as usize,
        };
        Error::input(format!("line {line}: is not well-formed XML"))
    })
}

//! Keeps users' text as text inside markup.

use std::fmt::{self, Display, Write};

/// Text for XML, SVG or HTML, as content or in a quoted attribute.
pub(crate) struct Xml<'a>(pub &'a str);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '&' | '<' | '>' | '"' | '\'' | '\r' => write!(f, "&#{};", u32::from(c)),
            '\t' | '\n' => f.write_char(c),
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char('\u{fffd}'), // XML 1.0 has no way to write these
            _ => f.write_char(c),
        })
    }
}

/// A quoted Graphviz string.
pub(crate) struct Dot<'a>(pub &'a str);

impl Display for Dot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|c| match c {
            '"' | '\\' => write!(f, "\\{c}"),
            '&' => f.write_str("&amp;"), // Graphviz reads entities in labels
            _ if c.is_control() => f.write_char(' '),
            _ => f.write_char(c),
        })?;
        f.write_char('"')
    }
}

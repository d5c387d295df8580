//! Bytes to text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use crate::{Error, Result};

/// Decodes a file in the named encoding, or else the one that its byte-order mark or chardetng gives.
pub(crate) fn decode(bytes: &[u8], encoding: Option<&str>) -> Result<String> {
    let encoding = match (encoding, Encoding::for_bom(bytes)) {
        (Some(label), _) => encoding_named(label)?,
        (None, Some((marked, _))) => marked,
        (None, None) => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            detector.feed(bytes, true);
            detector.guess(Some(b"uk"), Utf8Detection::Allow) // without a Western hint, "£5" is read as "Ł5"
        }
    };
    let (text, encoding, malformed) = encoding.decode(bytes);
    if text.contains('\0') {
        return Err(Error::input("holds NUL characters: it is not text, or it needs the encoding option (utf-16le?)"));
    }
    if malformed {
        return Err(Error::input(format!("is not valid {}; set the encoding option", encoding.name())));
    }
    Ok(text.into_owned())
}

pub(crate) fn encoding_named(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes())
        .ok_or_else(|| Error::usage(format!("unknown encoding '{label}'; try utf-8, utf-16le or windows-1252")))
}

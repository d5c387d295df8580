//! The zip archives that Word and Excel save.

use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use crate::limits::Limit;
use crate::{Error, Result};

const UNPACKED_BYTES: Limit = Limit::new(256 << 20, "bytes of XML in a Word or Excel file");

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Whether these bytes are a zip archive. The binary Office formats are refused with their remedy.
pub(super) fn is_archive(bytes: &[u8]) -> Result<bool> {
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(Error::input("is an old or password-protected Office file; save it as .docx or .xlsx without one"));
    }
    Ok(bytes.starts_with(b"PK\x03\x04"))
}

/// Opens an archive, unless it unpacks to too much. The sizes that it declares are not trusted.
pub(super) fn open(bytes: &[u8]) -> Result<Archive<'_>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut size = 0;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        if !part.name_raw().starts_with(b"word/media/") {
            let mut part = part.take((UNPACKED_BYTES.most - size) as u64 + 1);
            size += io::copy(&mut part, &mut io::sink()).map_err(damaged)? as usize;
            UNPACKED_BYTES.check(size)?;
        }
    }
    Ok(archive)
}

/// The libraries' own messages may quote the file.
pub(super) fn damaged<E>(_: E) -> Error {
    Error::input("is damaged, or is not a .docx or .xlsx file")
}

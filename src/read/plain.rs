//! Plain text.

use super::Transcript;
use crate::{Options, Result};

pub(crate) fn read(id: &str, text: &str, _: &Options) -> Result<Transcript> {
    Ok(Transcript::monologue(id, text))
}

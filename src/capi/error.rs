//! Statuses and error objects.

use super::ffi;
use super::string::{spn_str, spn_string};
use crate::{Error, ErrorKind};

/// What a fallible call returns. The values are never renumbered.
pub type spn_status = i32;

/// The call succeeded.
pub const SPN_OK: spn_status = 0;
/// An option or argument is wrong, or a required pointer is NULL.
pub const SPN_ERROR_USAGE: spn_status = 1;
/// An input is malformed or ambiguous, or is not UTF-8.
pub const SPN_ERROR_INPUT: spn_status = 2;
/// A file could not be read or written.
pub const SPN_ERROR_IO: spn_status = 3;
/// An input is past a stated limit.
pub const SPN_ERROR_LIMIT: spn_status = 4;
/// The progress callback asked to stop.
pub const SPN_ERROR_CANCELLED: spn_status = 5;
/// A bug in speechnet. Every handle is still valid.
pub const SPN_ERROR_INTERNAL: spn_status = 6;

/// Why a call failed. The caller owns it. Immutable: threads may share it.
pub struct spn_error {
    pub(super) status: spn_status,
    message: spn_string,
}

impl spn_error {
    pub(super) fn new(error: &Error) -> Self {
        let status = match error.kind() {
            ErrorKind::Usage => SPN_ERROR_USAGE,
            ErrorKind::Input => SPN_ERROR_INPUT,
            ErrorKind::Io => SPN_ERROR_IO,
            ErrorKind::Limit => SPN_ERROR_LIMIT,
            ErrorKind::Cancelled => SPN_ERROR_CANCELLED,
            ErrorKind::Internal => SPN_ERROR_INTERNAL,
        };
        Self { status, message: spn_string::new(error.to_string()) }
    }
}

/// The message, which never quotes a transcript. It lives as long as the error. NULL gives "".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_error_message(error: *const spn_error) -> spn_str {
    unsafe { error.as_ref() }.map_or(spn_str::terminated("\0"), |error| error.message.view())
}

/// Frees an error.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn spn_error_free(error: *mut spn_error) {
    unsafe { ffi::free(error) }
}

//! The integration tests, as one program so that they link once.

mod c_abi;
mod cases;
mod common;
#[cfg(feature = "download")]
mod download;
mod encoders;

//! The types and byte classes that all formats share. Nothing here depends on a particular format.

pub mod ascii;
pub mod classic;
pub mod error;
pub mod kind;
pub mod limits;
pub mod options;
pub mod record;
pub mod symbols;

//! Whatever the release stored opens whole today. The README says how the files were made.

mod cases;
mod check;
mod store;
mod support;

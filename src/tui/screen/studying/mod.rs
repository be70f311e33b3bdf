//! Studying a solution.

pub mod replay;
pub mod review;

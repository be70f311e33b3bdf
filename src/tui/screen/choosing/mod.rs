//! Choosing what to play.

pub mod browser;
pub mod calendar;
pub mod endless;
pub mod home;
pub mod import;
pub mod library;
pub mod open;
pub mod stage_map;

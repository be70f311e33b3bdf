//! The screens that belong to no one activity.

pub mod form;
pub mod reader;
pub mod settings;
pub mod statistics;
pub mod waiting;

//! The screens that belong to no one activity.

pub mod form;
pub mod page;
pub mod settings;
pub mod statistics;
pub mod waiting;

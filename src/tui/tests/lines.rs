//! Lines of play, reverse mode and the turned view.

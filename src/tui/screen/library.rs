//! Every collection on one screen, with its progress.

//! Fling and Sokoban in the terminal. `docs/architecture.md` maps the modules.

#![allow(dead_code, unused_imports)]

mod fling;
mod grid;
mod puzzle;
mod search;
mod sokoban;

fn main() {}

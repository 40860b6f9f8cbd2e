//! The results folder: the names in it, its notes on the last run, and how its files are replaced.

pub mod draft;
pub mod last_run;
pub mod moves;
pub mod paths;

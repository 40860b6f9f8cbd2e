//! `ship_course` from the outside, as students and instructors use it. All submissions are synthetic.

mod assignments;
mod cargo_test;
mod check;
mod confinement;
mod copies;
mod downloads;
mod games;
mod gradebooks;
mod gradescope;
mod guide;
#[cfg(unix)]
mod habits;
mod hand_ins;
mod hints;
mod homework;
mod imports;
mod late_work;
mod leaks;
mod machines;
mod marks;
mod migration;
mod numbers;
mod overview;
mod own_tests;
mod own_words;
mod platforms;
mod project;
mod reports;
mod results_folder;
mod signals;
mod steps;
mod student_commands;
mod term;
mod tool;
mod watch;

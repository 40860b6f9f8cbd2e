//! `ship_course` from the outside, as students and instructors use it. All submissions are synthetic.

mod assignments;
mod check;
mod confinement;
mod copies;
mod downloads;
mod games;
mod gradebooks;
mod gradescope;
mod habits;
mod hand_ins;
mod hints;
mod homework;
mod imports;
mod machines;
mod marks;
mod numbers;
mod overview;
mod own_words;
mod project;
mod reports;
mod steps;
mod student_commands;
mod tool;
mod watch;

//! Grades a whole class into a results folder, which holds one homework.
//!
//! Scores follow from files that the instructor can see and edit: the settings, the hand-ins, the rubric
//! and the marks sheet. What earlier runs did may lead to a question, but it never decides a score.
//!
//! | Step | Takes | Returns |
//! |---|---|---|
//! | [`read`] | the flags and the files of the [`homework`] | the class, with its hand-ins and marks |
//! | [`add`] | a download | the new hand-ins, and a question if one replaces another |
//! | [`grade`] | the homework | a row for each student. This is the only slow step |
//! | [`compare`] | the rows and the last run | a question for all that this run would take away |
//! | [`upload`] | the rows and this run's export | the cells of the gradebook that change |
//! | [`publish`] | the rows and the upload | every file of the results, put in place together |
//!
//! The steps share [`flags`], the results [`folder`], the [`scores`] and the [`reports`] that people read.
//! All that the folders of earlier releases need is in [`migration`].

pub mod add;
pub mod compare;
pub mod flags;
pub mod folder;
pub mod grade;
pub mod homework;
pub mod migration;
pub mod publish;
pub mod read;
pub mod reports;
pub mod scores;
pub mod upload;

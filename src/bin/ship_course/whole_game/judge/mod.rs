//! Judges what was read. Each rule holds, is broken, or is unread. Every function here is pure.
//!
//! A rule about one turn is a function of a [`moment::Moment`], and [`books`] lists them for each kind of game.
//! [`findings`] charges each fault to one property. [`fleets`] has the rules about the fleets.

mod bad_answers;
mod books;
mod endings;
pub mod evidence;
mod findings;
pub mod fleets;
mod handout;
mod moment;
mod reports;
mod seas;
mod sizes;
#[cfg(test)]
mod tests;
mod turns;
mod wording;

pub use findings::Findings;

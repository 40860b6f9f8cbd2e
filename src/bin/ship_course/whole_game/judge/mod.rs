//! Judges what was read. Each rule holds, is broken, or is unread. Every function here is pure.
//!
//! A rule about one turn is a function of a [`moment::Moment`], and says in a sentence what it has seen.
//! [`books`] lists those rules for each kind of game, and [`findings`] decides which check pays for a fault.
//! [`fleets`] has the rules about the fleets, and [`wording`] the one about our handout's texts.

mod bad_answers;
mod books;
mod endings;
pub mod evidence;
mod findings;
pub mod fleets;
mod handout;
mod moment;
mod reports;
pub mod seas;
mod sizes;
#[cfg(test)]
mod tests;
mod turns;
pub mod wording;

pub use findings::Findings;

//! Opens the results folders of earlier releases.

pub mod hidden_record;
pub mod without_hand_ins;

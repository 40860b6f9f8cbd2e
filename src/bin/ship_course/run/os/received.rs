//! The answer that both readers give.

/// What came of waiting for a program's output.
#[derive(Debug, PartialEq)]
pub enum Received {
    Bytes,
    Nothing,
    Closed,
}

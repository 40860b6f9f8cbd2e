//! Ctrl-C, and the cancelling of a check that is out of date.
//!
//! Ctrl-C and cancelling only set a flag, so that each run ends its own processes and removes its own folder.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::flag;

use super::os;

/// The exit status with which a shell tells of Ctrl-C.
pub const STATUS: u8 = 130;

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static IS_CANCELLED: AtomicBool = AtomicBool::new(false);

/// From now on, only a second Ctrl-C ends the tool at once.
pub fn catch() -> io::Result<()> {
    for signal in os::INTERRUPTS {
        flag::register_conditional_shutdown(signal, STATUS.into(), HAS_COME.clone())?;
        flag::register(signal, HAS_COME.clone())?;
    }
    Ok(())
}

/// From now on, a hang-up counts as Ctrl-C. Both the terminal and the shell may send one, so a second changes nothing.
pub fn catch_hang_ups() -> io::Result<()> {
    for signal in os::HANG_UPS {
        flag::register(signal, HAS_COME.clone())?;
    }
    Ok(())
}

/// Does what Ctrl-C does. A terminal that passes on each key sends no signal for it.
pub fn raise() {
    HAS_COME.store(true, Ordering::SeqCst);
}

/// While this is set, every run stops as after Ctrl-C, but the tool goes on.
pub fn set_cancelled(is_cancelled: bool) {
    IS_CANCELLED.store(is_cancelled, Ordering::SeqCst);
}

/// Fails if the work at hand should stop.
pub fn check() -> io::Result<()> {
    if HAS_COME.load(Ordering::SeqCst) || IS_CANCELLED.load(Ordering::SeqCst) {
        return Err(io::Error::other("interrupted"));
    }
    Ok(())
}

//! Ctrl-C. It only sets a flag, so that each run ends its own processes and removes its own folder.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::flag;

use super::os;

/// The exit status with which a shell tells of Ctrl-C.
pub const STATUS: u8 = 130;

static HAS_COME: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on, only a second Ctrl-C ends the tool at once.
pub fn catch() -> io::Result<()> {
    for signal in os::INTERRUPTS {
        flag::register_conditional_shutdown(signal, STATUS.into(), HAS_COME.clone())?;
        flag::register(signal, HAS_COME.clone())?;
    }
    Ok(())
}

/// Stops all runs as Ctrl-C does, or lets them go on again.
pub fn set(has_come: bool) {
    HAS_COME.store(has_come, Ordering::SeqCst);
}

/// Fails once Ctrl-C has been pressed.
pub fn check() -> io::Result<()> {
    if HAS_COME.load(Ordering::SeqCst) {
        return Err(io::Error::other("interrupted"));
    }
    Ok(())
}

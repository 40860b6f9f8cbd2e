//! Takes over the terminal, and gives it back as it was, however the program ends.

use std::{io, panic};

use ratatui::DefaultTerminal;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{DisableMouseCapture, EnableMouseCapture};
use ratatui::crossterm::execute;

pub fn take() -> io::Result<DefaultTerminal> {
    // After a panic, ratatui restores the screen by itself, but it does not know of the mouse.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        release_mouse_and_cursor();
        usual_hook(info);
    }));
    #[cfg(unix)]
    give_back_on_a_signal()?;
    let terminal = ratatui::try_init()?;
    execute!(io::stdout(), EnableMouseCapture)?;
    Ok(terminal)
}

pub fn give_back() {
    release_mouse_and_cursor();
    // If this fails, the terminal is gone, and there is nothing left to restore.
    let _ = ratatui::try_restore();
}

fn release_mouse_and_cursor() {
    let _ = execute!(io::stdout(), DisableMouseCapture, Show);
}

/// A signal, such as that of `kill`, would end the program on the spot. So a thread waits for one.
#[cfg(unix)]
fn give_back_on_a_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // While this thread holds the output, the game cannot draw again.
            let _output = io::stdout().lock();
            give_back();
            std::process::exit(128 + signal);
        }
    });
    Ok(())
}

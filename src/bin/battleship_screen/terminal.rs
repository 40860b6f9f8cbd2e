//! Takes over the terminal, and gives it back as it was, also after a panic or `kill`.

use std::io::{self, IsTerminal};
use std::time::Duration;
use std::{panic, process};

use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::cursor::Show;
use ratatui::crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event};
use ratatui::crossterm::execute;
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::{DefaultTerminal, Terminal};

pub fn take() -> io::Result<DefaultTerminal> {
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
    Terminal::new(CrosstermBackend::new(io::stdout()))
}

/// If any of this fails, the terminal is gone, and there is nothing left to restore.
pub fn give_back() {
    let _ = terminal::disable_raw_mode();
    let _ = execute!(
        io::stdout(),
        DisableMouseCapture,
        Show,
        LeaveAlternateScreen
    );
}

/// Sleeps until something happens. It wakes once a second, to see whether the terminal is still there.
pub fn next_event() -> io::Result<Event> {
    while !event::poll(Duration::from_secs(1))? {
        if !io::stdin().is_terminal() {
            // There is nothing left to restore, and nobody to tell.
            process::exit(1);
        }
    }
    event::read()
}

/// Does what Ctrl-Z does in a shell that has jobs, and returns after `fg`.
pub fn suspend() -> io::Result<DefaultTerminal> {
    give_back();
    #[cfg(unix)]
    signal_hook::low_level::raise(signal_hook::consts::SIGTSTP)?;
    take()
}

pub fn give_back_at_any_end() -> io::Result<()> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        give_back();
        usual_hook(info);
    }));
    #[cfg(unix)]
    give_back_on_a_signal()?;
    Ok(())
}

/// A signal, such as that of `kill`, would end the program on the spot. So a thread waits for one.
#[cfg(unix)]
fn give_back_on_a_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM])?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            // While this thread holds the output, the game cannot draw again.
            let _output = io::stdout().lock();
            give_back();
            process::exit(128 + signal);
        }
    });
    Ok(())
}

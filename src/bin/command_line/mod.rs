//! What a game needs from the command line: its flags, `--help`, and the exit status.
//!
//! This folder is no program. The games beside it share its code.

use std::env;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

/// Why a program stopped early.
pub enum Failure {
    /// The flags ask for something impossible. The text says what to do.
    Usage(String),
    /// Reading or writing failed.
    Io(io::Error),
}

// This lets `?` turn an `io::Error` into a `Failure`.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Failure {
        Failure::Io(error)
    }
}

/// The flags that were given, each with its value.
pub struct Flags {
    values: Vec<(String, String)>,
}

impl Flags {
    /// Reads `--name value` and `--name=value`.
    fn parse(arguments: &[String], known: &[&str]) -> Result<Flags, Failure> {
        let mut values = Vec::new();
        let mut rest = arguments.iter().map(String::as_str);
        while let Some(argument) = rest.next() {
            let (name, value) = match argument.split_once('=') {
                Some((name, value)) => (name, Some(value)),
                None => (argument, rest.next()),
            };
            if !known.contains(&name) {
                // `{:?}` keeps control characters from reaching the terminal.
                let message = format!("{name:?} is not a flag. Use {}.", known.join(", "));
                return Err(Failure::Usage(message));
            }
            let Some(value) = value else {
                return Err(Failure::Usage(format!("{name} needs a value after it.")));
            };
            values.push((name.to_string(), value.to_string()));
        }
        Ok(Flags { values })
    }

    /// The value of this flag, if it was given. The last one counts.
    pub fn text(&self, name: &str) -> Option<&str> {
        let (_, value) = self.values.iter().rfind(|(given, _)| given == name)?;
        Some(value)
    }

    /// The value of this flag as a count from 1 to `most`, if it was given.
    pub fn count(&self, name: &str, most: usize) -> Result<Option<usize>, Failure> {
        let number = self.number(name, 1, most as u64)?;
        Ok(number.map(|number| number as usize))
    }

    /// The value of `--seed`, or else a random seed.
    pub fn seed(&self) -> Result<u64, Failure> {
        let given = self.number("--seed", 0, u64::MAX)?;
        Ok(given.unwrap_or_else(|| rand::random_range(1..1_000_000_000)))
    }

    /// Says how to get the same game again, unless the player chose the seed.
    pub fn note_replay(&self, seed: u64) {
        if self.text("--seed").is_none() {
            let same = if self.values.is_empty() {
                ""
            } else {
                " and the same other flags"
            };
            note(&format!("To replay this game, use --seed {seed}{same}."));
        }
    }

    fn number(&self, name: &str, least: u64, most: u64) -> Result<Option<u64>, Failure> {
        let Some(text) = self.text(name) else {
            return Ok(None);
        };
        match text.parse() {
            Ok(number) if least <= number && number <= most => Ok(Some(number)),
            _ => Err(Failure::Usage(format!(
                "{name} takes a whole number from {least} to {most}, not {text:?}."
            ))),
        }
    }
}

/// Answers `--help` or `--version`, or else calls `run` with the flags.
pub fn start(
    program: &str,
    help: &str,
    known: &[&str],
    run: fn(&Flags) -> Result<(), Failure>,
) -> ExitCode {
    // `env::args` would panic on an argument that is not text.
    let arguments: Vec<String> = env::args_os()
        .skip(1)
        .map(|argument| argument.to_string_lossy().into_owned())
        .collect();
    let given = |flag: &str| arguments.iter().any(|argument| argument == flag);

    let result = if given("--help") || given("-h") {
        writeln!(io::stdout(), "{help}").map_err(Failure::Io)
    } else if given("--version") || given("-V") {
        writeln!(io::stdout(), "{program} {}", env!("CARGO_PKG_VERSION")).map_err(Failure::Io)
    } else {
        Flags::parse(&arguments, known).and_then(|flags| run(&flags))
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Nobody is reading any more, as after `| head`.
        Err(Failure::Io(error)) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::Io(error)) => {
            note(&format!(
                "{program}: {error}. Check where its input and output go."
            ));
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            note(&format!("{program}: {message} See --help."));
            ExitCode::from(2)
        }
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn note(message: &str) {
    let _ = writeln!(io::stderr(), "{message}");
}

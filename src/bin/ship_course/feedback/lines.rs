//! Text for a person, as lines that each have a style. So the terminal and the overview can colour a line without parsing it.

use std::fmt;

use textwrap::{Options, WordSplitter};

use crate::files::text;

const WIDTH: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    /// The rest of a sentence that was too long for the line before.
    Continued,
    Title,
    /// These three are the lines of a difference between two results.
    Same,
    Expected,
    Actual,
    Passed,
    Failed,
    Unwritten,
}

#[derive(Clone)]
pub struct Line {
    pub style: Style,
    pub text: String,
}

/// Whatever goes in is made printable, so a student's text cannot steer a terminal.
#[derive(Clone, Default)]
pub struct Lines {
    pub all: Vec<Line>,
}

impl Style {
    pub fn is_of_a_difference(self) -> bool {
        matches!(self, Style::Same | Style::Expected | Style::Actual)
    }
}

impl Lines {
    pub fn of(text: &str) -> Lines {
        let mut lines = Lines::default();
        lines.add(text);
        lines
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Adds each line of the text as it is.
    pub fn add(&mut self, text: &str) {
        self.add_styled(Style::Plain, text);
    }

    pub fn add_styled(&mut self, style: Style, text: &str) {
        for line in text.lines() {
            let text = text::shortened(&text::printable(line.trim_end()), 1_000);
            self.all.push(Line { style, text });
        }
    }

    /// Adds a sentence, broken to fit a terminal.
    pub fn sentence(&mut self, sentence: &str) {
        self.add_wrapped(sentence, "");
    }

    /// Adds a sentence behind a label such as `Hint:`.
    pub fn labelled(&mut self, label: &str, sentence: &str) {
        self.add_wrapped(&format!("{label} {sentence}"), "      ");
    }

    fn add_wrapped(&mut self, sentence: &str, indent: &str) {
        // A name such as `step-1` is never broken.
        let options = Options::new(WIDTH).word_splitter(WordSplitter::NoHyphenation);
        let mut style = Style::Plain;
        for line in textwrap::wrap(&text::one_line(sentence), options.subsequent_indent(indent)) {
            self.add_styled(style, &line);
            style = Style::Continued;
        }
    }

    /// Adds what a program or a compiler has printed, set off from our own words.
    pub fn quote(&mut self, text: &str) {
        self.gap();
        for line in text.trim_end().lines() {
            self.add(&format!("    {line}"));
        }
        self.gap();
    }

    /// Adds an empty line, unless this is the start or there is one already.
    pub fn gap(&mut self) {
        if self.all.last().is_some_and(|line| !line.text.is_empty()) {
            self.add("\n");
        }
    }

    pub fn append(&mut self, other: Lines) {
        self.all.extend(other.all);
    }

    /// Adds other lines as a paragraph of their own.
    pub fn paragraph(&mut self, other: Lines) {
        if other.count() > 0 {
            self.gap();
            self.append(other);
        }
    }

    /// Keeps at most `most` lines, and no empty ones at the end. A last line of `...` shows that some were cut.
    pub fn cut(mut self, most: usize) -> Lines {
        while self.all.pop_if(|line| line.text.is_empty()).is_some() {}
        if self.count() > most {
            self.all.truncate(most.saturating_sub(1));
            if most > 0 {
                self.add("    ...");
            }
        }
        self
    }

    /// A copy of these lines, broken so that none is wider than `width`.
    pub fn broken(&self, width: usize) -> Lines {
        let mut broken = Lines::default();
        for line in &self.all {
            for piece in textwrap::wrap(&line.text.replace('\t', " "), width) {
                broken.add_styled(line.style, &format!("{piece}\n"));
            }
        }
        broken
    }

    /// The text with the codes for a terminal's colours.
    pub fn coloured(&self) -> String {
        let mut text = String::new();
        for line in &self.all {
            let code = match line.style {
                Style::Plain | Style::Continued | Style::Same => 0,
                Style::Title => 1,
                Style::Actual | Style::Failed => 31,
                Style::Expected | Style::Passed => 32,
                Style::Unwritten => 33,
            };
            text += &format!("\x1b[{code}m{}\x1b[0m\n", line.text);
        }
        text
    }
}

impl fmt::Display for Lines {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for line in &self.all {
            writeln!(formatter, "{}", line.text)?;
        }
        Ok(())
    }
}

//! Finds the slips that the source shows more plainly than a wrong log does.

use super::suspects;
use crate::assignments::Exercise;
use crate::compile::Programs;
use crate::files::Files;
use crate::model::{Diagnostic, End, Evidence, Failure, Kind, Place, Slip, Suspect};
use crate::starter::{self, outline};
use crate::text;

/// Gives the failure the slip that explains it, or else adds the line that is likeliest to.
pub fn add(failure: &mut Failure, exercise: &Exercise, tree: &Files, programs: &Programs) {
    let mut files = Vec::new();
    for &(path, functions) in exercise.writes {
        files.push(File::read(tree, path, functions, programs));
    }
    if let Some(slip) = files.iter().find_map(|file| file.slip(failure)) {
        failure.kind = slip;
    } else if matches!(
        failure.kind,
        Kind::LogDiffers { .. } | Kind::Crashed(_) | Kind::EndedBadly(End::Crashed)
    ) && let Some(suspect) = files.iter().find_map(File::suspect)
    {
        failure.evidence.insert(0, suspect);
    }
}

/// One of the student's files.
struct File {
    path: String,
    code: String,
    /// The lines of the exercise's functions, and of those that they call, as far as they are written.
    reached_lines: Vec<usize>,
    warnings: Vec<Diagnostic>,
}

impl File {
    fn read(tree: &Files, path: &str, functions: &[&str], programs: &Programs) -> File {
        let code = starter::source(tree, path);
        let mut reached_lines = Vec::new();
        for function in outline::with_callees(&code, outline::items(&code), functions) {
            if !code[function.body.clone()].contains("todo!") {
                let first = code[..=function.signature.start].lines().count();
                reached_lines.extend(first..=code[..function.body.end].lines().count());
            }
        }
        let path = starter::place_in(tree, path);
        let warnings = programs.warnings(std::slice::from_ref(&path));
        File {
            path,
            code,
            reached_lines,
            warnings,
        }
    }

    /// A slip is named only if the log looks the way that this slip would make it look.
    fn slip(&self, failure: &Failure) -> Option<Kind> {
        let (expected, actual) = failure.logs()?;
        let right = text::equal_lines(expected, actual);
        let due = expected.lines().nth(right).unwrap_or("");
        let is_wrong_line = matches!(failure.kind, Kind::LogDiffers { .. });
        let has_ended = is_wrong_line || matches!(failure.kind, Kind::EndedBadly(End::Exited(_)));

        let mut slips = vec![(
            Slip::ReadsStdin,
            self.reached(self.lines_with(&["stdin", "keyboard"])),
        )];
        if has_ended && actual.len() < expected.len() {
            slips.push((Slip::Exits, self.reached(self.lines_with(&["exit"]))));
        }
        if is_wrong_line && actual.lines().skip(right).any(|line| line.ends_with(due)) {
            slips.push((
                Slip::Prints,
                self.lines_with(&["print", "println", "stdout"]),
            ));
        }
        for warning in &self.warnings {
            // A `writeln!` without its `?` still writes, so that is seldom the cause.
            if let Some(slip) = warning.slip()
                && is_wrong_line
                && !warning.quoted_line.contains("write")
            {
                slips.push((slip, self.reached(vec![warning.line])));
            }
        }
        let (slip, lines) = slips.into_iter().find(|(_, lines)| !lines.is_empty())?;
        Some(Kind::Slip(
            slip,
            lines.into_iter().map(|line| self.place(line)).collect(),
        ))
    }

    fn suspect(&self) -> Option<Evidence> {
        let mut all = suspects::find(&self.code);
        for warning in &self.warnings {
            match warning.code.as_str() {
                "unused_assignments" => all.push((Suspect::NeverRead, warning.line)),
                "unconditional_recursion" => all.insert(0, (Suspect::CallsItself, warning.line)),
                // A loop that only repeats has no use for its `i`.
                "unused_variables" if !warning.quoted_line.starts_with("for i ") => {
                    let name = warning.names.first().cloned().unwrap_or_default();
                    all.push((Suspect::NeverUsed(name), warning.line));
                }
                _ => {}
            }
        }
        let (suspect, line) = all
            .into_iter()
            .find(|(_, line)| self.reached_lines.contains(line))?;
        Some(Evidence::Suspect(suspect, self.place(line)))
    }

    fn place(&self, line: usize) -> Place {
        let code = self.code.lines().nth(line.saturating_sub(1)).unwrap_or("");
        let code = text::shortened(code.trim(), 200);
        Place {
            file: self.path.clone(),
            line,
            code,
        }
    }

    fn lines_with(&self, words: &[&str]) -> Vec<usize> {
        words
            .iter()
            .flat_map(|word| outline::lines_with(&self.code, word))
            .collect()
    }

    fn reached(&self, mut lines: Vec<usize>) -> Vec<usize> {
        lines.retain(|line| self.reached_lines.contains(line));
        lines
    }
}

//! Reads what a compiler has printed. rustc speaks JSON, and any other text is kept whole.

use serde::Deserialize;

use crate::files::text;
use crate::model::Diagnostic;
use crate::run::GAP;
use crate::starter::hidden::{BUILD_KEY, MODULE, SECRET};

/// The fields that we use of one line of `rustc --error-format=json`.
#[derive(Deserialize)]
struct Message {
    level: String,
    message: String,
    code: Option<Code>,
    spans: Vec<Span>,
    children: Vec<Message>,
    rendered: Option<String>,
}

#[derive(Deserialize)]
struct Code {
    code: String,
}

#[derive(Deserialize)]
struct Span {
    file_name: String,
    line_start: usize,
    is_primary: bool,
    label: Option<String>,
    text: Vec<SourceLine>,
    expansion: Option<Box<Expansion>>,
}

#[derive(Deserialize)]
struct SourceLine {
    text: String,
}

#[derive(Deserialize)]
struct Expansion {
    span: Span,
}

impl Span {
    fn is_hidden(&self) -> bool {
        self.file_name.ends_with(&*SECRET)
    }
}

/// Returns the errors and the warnings. The `scratch` folder is taken out of their texts.
pub fn read(printed: &str, scratch: &str) -> (Vec<Diagnostic>, Vec<Diagnostic>) {
    let mut errors = Vec::new();
    let mut warnings = Vec::new();
    let mut other_text = String::new();
    let printed = BUILD_KEY.replace_all(printed, "");
    // The reference's types lie in a hidden module, but students know them by the paths in their starter.
    for line in printed.replace(&format!("{MODULE}::"), "").lines() {
        match serde_json::from_str::<Message>(line) {
            Ok(message) if message.level == "warning" => warnings.push(of_rustc(message, scratch)),
            // This last line of rustc's would count warnings that the student is not shown.
            Ok(message) if message.message.starts_with("aborting due to") => {}
            Ok(message) => errors.push(of_rustc(message, scratch)),
            // In a flood of messages, the one in the middle is cut short.
            Err(_) if line.starts_with("{\"") || line.contains(GAP) => {}
            Err(_) => other_text += &format!("{}\n", line.replace(scratch, "")),
        }
    }
    if !other_text.trim().is_empty() {
        errors.push(of_another_compiler(other_text));
    }
    (errors, warnings)
}

fn of_rustc(mut message: Message, scratch: &str) -> Diagnostic {
    message.spans.sort_by_key(|span| !span.is_primary);
    let mut diagnostic = Diagnostic::default();
    add_files_and_remarks(&message, &mut diagnostic);
    diagnostic.names = diagnostic.remarks.lines().flat_map(quoted_names).collect();
    if let Some(span) = message.spans.first().map(outside_macros) {
        diagnostic.line = span.line_start;
        if !span.is_hidden() {
            diagnostic.quoted_line = span.text.first().map_or("", |line| line.text.trim()).into();
        }
    }
    if let Some(code) = &message.code {
        diagnostic.code = code.code.clone();
    }
    let headline = format!("{}: {}", message.level, message.message);
    diagnostic.headline = headline.replace(scratch, "").replace(&*SECRET, "");
    let text = without_hidden_code(&message).replace(scratch, "");
    diagnostic.text = text.replace("src/../", "");
    diagnostic
}

/// The message up to the name of the first hidden file. rustc names a file before it quotes any code from it.
fn without_hidden_code(message: &Message) -> String {
    let whole = message.rendered.as_deref().unwrap_or_default();
    let Some((start, _)) = whole.split_once(&*SECRET) else {
        return whole.into();
    };
    let mut text = format!("{start} (the model answer's, which is not shown)\n");
    // Advice on the student's own lines may come after that, such as a name that is spelt alike.
    for child in &message.children {
        let is_own = !child.spans.is_empty() && !child.spans.iter().any(Span::is_hidden);
        if is_own && !start.contains(&child.message) {
            text += &format!("{}: {}\n", child.level, child.message);
        }
    }
    text + "\n"
}

fn add_files_and_remarks(message: &Message, diagnostic: &mut Diagnostic) {
    diagnostic.remarks += &format!("{}\n", message.message);
    for span in &message.spans {
        let file = outside_macros(span).file_name.replace('\\', "/");
        diagnostic
            .files
            .push(file.replace("src/../", "").replace(&*SECRET, ""));
        if let Some(label) = &span.label {
            diagnostic.remarks += &format!("{label}\n");
        }
    }
    for child in &message.children {
        add_files_and_remarks(child, diagnostic);
    }
}

/// For a place inside a macro such as `println!`, this is where the macro is called.
fn outside_macros(mut span: &Span) -> &Span {
    while let Some(expansion) = &span.expansion {
        span = &expansion.span;
    }
    span
}

/// The JSON has no field for the names that a message is about, but rustc always puts them in backticks.
fn quoted_names(message: &str) -> Vec<String> {
    let quoted = message.split('`').skip(1).step_by(2);
    quoted.flat_map(text::words).map(String::from).collect()
}

fn of_another_compiler(text: String) -> Diagnostic {
    let error = text
        .lines()
        .find(|line| line.to_lowercase().contains("error"));
    let headline = error.or(text.lines().next()).unwrap_or_default();
    Diagnostic {
        headline: headline.trim().into(),
        text,
        ..Diagnostic::default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn span(file: &str, is_primary: bool, expansion: Value) -> Value {
        json!({ "file_name": file, "line_start": 7, "text": [{ "text": " call();" }], "is_primary": is_primary, "expansion": expansion })
    }

    #[test]
    fn an_error_in_a_macro_is_at_the_place_of_its_call() {
        let call = json!({ "span": span("src\\sea.rs", false, Value::Null) });
        let message = json!({
            "level": "error", "message": "no method named `is_afloat` for `&Ship`",
            "code": { "code": "E0599" }, "children": [], "rendered": "error: in /tmp/x/src\n",
            "spans": [span("src/ship.rs", false, Value::Null), span("/rustc/macros.rs", true, call)],
        });
        let (errors, warnings) = read(&format!("{message}\n{{\"cut"), "/tmp/x/");
        let expected = Diagnostic {
            headline: "error: no method named `is_afloat` for `&Ship`".into(),
            text: "error: in src\n".into(),
            code: "E0599".into(),
            files: vec!["src/sea.rs".into(), "src/ship.rs".into()],
            line: 7,
            quoted_line: "call();".into(),
            remarks: "no method named `is_afloat` for `&Ship`\n".into(),
            names: vec!["is_afloat".into(), "Ship".into()],
        };
        assert_eq!((errors, warnings), (vec![expected], vec![]));
    }

    #[test]
    fn the_ends_of_two_messages_around_a_gap_are_no_message() {
        let start = r#"{"level":"error","message":"","spans":[],"children":[],"rendered":"one"#;
        let end = r#"a hidden line"}"#;
        let printed = format!("{start}{GAP}{end}\n{GAP}{end}\n");
        assert_eq!(read(&printed, "/x/"), (vec![], vec![]));
    }

    #[test]
    fn another_compilers_text_is_one_error_that_is_headed_by_its_first() {
        let (errors, _) = read("a.c: In main:\n/x/a.c:1: error: oops\n{ oops }\n", "/x/");
        assert_eq!(errors[0].headline, "a.c:1: error: oops");
        assert_eq!(
            errors[0].text,
            "a.c: In main:\na.c:1: error: oops\n{ oops }\n"
        );
    }
}

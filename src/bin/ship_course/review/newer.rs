//! Recognises errors that may only mean that the student's Java or Python is newer than ours.

use std::sync::LazyLock;

use regex::Regex;

use crate::files::{self, Files};
use crate::kinds::Language;
use crate::text;

/// The first Java with a feature, and what an older one prints: a message, or the line of code.
const JAVA_FEATURES: &[(u32, &str)] = &[
    // The compiler names some features that it knows to be coming.
    (u32::MAX, "preview feature"),
    // Switch expressions, text blocks, records, patterns in `instanceof`, and sealed classes.
    (14, r"\bcase .*(->|,.*:)|(=|return) *switch\b|\byield "),
    (15, r#"""""#),
    (16, r"\brecord \w+ *[(<]|instanceof [\w.<>]+ \w"),
    (17, r"\bsealed (class|interface|abstract)"),
    // Patterns in a `switch` or of a record, and cases such as `Outcome.HIT`.
    (21, r"\b(case|instanceof) [\w.]+ *\(|unqualified name"),
    (21, r"symbol: +class Sequenced|Duration cannot be converted"),
    // Unnamed variables.
    (22, "'_' is a keyword|underscore"),
    // The class `IO`, imports of modules, and statements before `super()`.
    (
        25,
        r"symbol: +variable IO\b|import module |must be first statement",
    ),
];

/// The first Python 3 with a feature, and what an older one prints.
const PYTHON_FEATURES: &[(u32, &str)] = &[
    // Types such as `list[int]`, `match`, and `except*`.
    (9, r"'type'\s+object\s+is\s+not\s+subscriptable"),
    (10, r"^ *match [^=]+:|takes\s+no\s+keyword"),
    (11, r"^ *except *\*"),
    // Aliases with `type`, and generics in brackets.
    (12, r"^ *type \w+.*=|^ *(async def|def|class) \w+\["),
    // Quotes, backslashes and line breaks between the braces of an f-string.
    (12, r#"SyntaxError:\s+f-string|\bf["'].*\{[^}\n]*$"#),
    // `except A, B:`, template strings, and annotations such as `"Ship" | None`.
    (14, r#"^ *except [\w.]+ *,|[ =(]t["'].*\{"#),
    (14, r"unsupported\s+operand\s+type\(s\)\s+for\s+\|:"),
];

/// How javac and Python name the type, module or function in which something is missing.
const OWNERS: [&str; 6] = [
    r"location: (?:class|interface|variable \S+ of type) (?:\w+\.)*(\w+)(?:<.*>)?$",
    r"location: package (java\.\w+)",
    r"(?:method|constructor) (\w+)\.\S+ is not applicable",
    r"module\s+'(?:\w+\.)*(\w+)'\s+has\s+no\s+attribute",
    r"'([A-Z]\w*)'\s+(?:object\s+)?has\s+no\s+attribute",
    r"(\w+)(?:\.\w+)?\(\)\s+got\s+an\s+unexpected\s+keyword",
];

static UNDEFINED_NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"NameError:\s+name\s+'(\w+)'").unwrap());

/// Returns the student's or the compiler's line which shows that a newer version may be needed.
///
/// `version` is like `javac 17.0.8` or `Python 3.11.7`. `errors` is the compiler's text, or a
/// crash's message and its line of code.
pub fn sign(language: Language, version: &str, files: &Files, errors: &str) -> Option<String> {
    let (features, numbers) = match language {
        Language::Java => (JAVA_FEATURES, version.strip_prefix("javac ")?),
        Language::Python => (PYTHON_FEATURES, version.strip_prefix("Python 3.")?),
        Language::Rust | Language::C => return None,
    };
    let release: u32 = text::words(numbers).next()?.parse().ok()?;
    if errors.is_empty() {
        return None;
    }
    for (first_release, pattern) in features {
        if release < *first_release
            && let Some(line) = line_with(pattern, errors)
        {
            return Some(line);
        }
    }
    let found = match language {
        Language::Java if release < 25 => compact_source_file(files, errors),
        Language::Python if release < 14 => early_annotation(errors),
        _ => None,
    };
    found.or_else(|| missing_in_a_library(files, errors))
}

/// From Java 25, `main` may stand outside any class. A stray brace only makes it seem to.
fn compact_source_file(files: &Files, errors: &str) -> Option<String> {
    if !errors.contains("error: class, interface") {
        return None;
    }
    for bytes in files.values() {
        let code = text::decode(bytes);
        for (start, _) in code.match_indices("void main") {
            if has_paired_braces(&code[..start]) && has_paired_braces(&code) {
                return Some(lines_around(&code, start, start));
            }
        }
    }
    None
}

fn has_paired_braces(code: &str) -> bool {
    code.matches('{').count() == code.matches('}').count()
}

/// From Python 3.14, an annotation may name a class that is not defined yet.
fn early_annotation(errors: &str) -> Option<String> {
    let name = &UNDEFINED_NAME.captures(errors)?[1];
    let start_of_annotation = r"^ *(def .*|[\w, *)]*)(:|->)";
    line_with(
        &format!(r"{start_of_annotation}[\w\[\]., |]*\b{name}\b"),
        errors,
    )
}

/// What is missing in a type or a module that the student did not write may be in a newer one.
fn missing_in_a_library(files: &Files, errors: &str) -> Option<String> {
    for pattern in OWNERS {
        for found in regex(pattern).captures_iter(errors) {
            let owner = &found[1];
            // `None` has no attributes in any version.
            if owner != "NoneType" && !is_students_own(owner, files) {
                let whole = found.get(0)?;
                return Some(lines_around(errors, whole.start(), whole.end()));
            }
        }
    }
    None
}

/// Whether the student has a file, a folder, a type or a function of this name.
fn is_students_own(name: &str, files: &Files) -> bool {
    let definition = regex(&format!(
        r"\b(class|interface|enum|record|def)\s+{name}\b|^{name} *="
    ));
    files.iter().any(|(path, bytes)| {
        path.split('/').any(|part| files::stem(part) == name)
            || definition.is_match(&text::decode(bytes))
    })
}

fn line_with(pattern: &str, text: &str) -> Option<String> {
    let found = regex(pattern).find(text)?;
    Some(lines_around(text, found.start(), found.end()))
}

/// Returns the whole lines between two places in a text, joined, since a message may be wrapped.
fn lines_around(text: &str, start: usize, end: usize) -> String {
    let before = text[..start].rsplit('\n').next().unwrap_or_default();
    let after = text[end..].lines().next().unwrap_or_default();
    let lines = format!("{before}{}{after}", &text[start..end]);
    text::one_line(lines.trim())
}

/// In this file's patterns, `^` and `$` are the start and the end of a line.
fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?mR){pattern}")).unwrap()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn java(release: u32, code: &str, errors: &str) -> Option<String> {
        let files = Files::from([("Game.java".into(), code.into())]);
        let version = format!("javac {release}.0.1");
        sign(Language::Java, &version, &files, errors)
    }

    fn python(release: u32, errors: &str) -> Option<String> {
        let files = Files::from([("sea.py".into(), "class Ship: pass\ndef fire(): pass".into())]);
        let version = format!("Python 3.{release}.2");
        sign(Language::Python, &version, &files, errors)
    }

    #[test]
    fn java_syntax_is_a_sign_only_before_the_release_that_has_it() {
        for (release, line) in [
            (14, "case 1 -> 2;"),
            (15, r#"String s = """"#),
            (16, "record Ship(int size) {}"),
            (16, "if (o instanceof Ship ship) {"),
            (17, "sealed interface Outcome {}"),
            (21, "case Hit(int row, int column) -> {}"),
            (22, "error: as of release 9, '_' is a keyword"),
            (25, "symbol:   variable IO"),
            (25, "import module java.base;"),
        ] {
            let errors = format!("Game.java:1: error\n    {line}\n    ^\n");
            assert_eq!(java(release - 1, "", &errors).as_deref(), Some(line));
            assert_eq!(java(release, "", &errors), None);
        }
    }

    #[test]
    fn python_syntax_is_a_sign_only_before_the_release_that_has_it() {
        for (release, line) in [
            (10, "match answer:"),
            (12, "type Cell = tuple[int, int]"),
            (12, "def first[T](items: list[T]) -> T:"),
            (12, "SyntaxError: f-string: unmatched '['"),
            (14, "except ValueError, KeyError:"),
            (14, r#"text = t"{row}""#),
        ] {
            let errors = format!("  File \"game.py\", line 1\n    {line}\n");
            assert_eq!(python(release - 1, &errors).as_deref(), Some(line));
            assert_eq!(python(release, &errors), None);
        }
    }

    #[test]
    fn main_outside_a_class_is_a_sign_unless_a_stray_brace_put_it_there() {
        let errors = "Game.java:1: error: class, interface, enum, or record expected";
        let compact = "record Ship() {}\nvoid main() {\n}";
        assert_eq!(java(17, compact, errors).unwrap(), "void main() {");
        assert_eq!(java(25, compact, errors), None);
        assert_eq!(java(17, "class Game { } void main() {} }", errors), None);
        assert_eq!(java(17, "oops class Game { void main() {} }", errors), None);
    }

    #[test]
    fn an_undefined_name_is_a_sign_only_in_an_annotation() {
        let crash = |line| format!("NameError: name 'Ship' is not defined\n\n    {line}\n");
        for line in [
            "def touches(self, other: Ship):",
            "def fleet() -> list[Ship]:",
            "ships: dict[str, Ship | None] = {}",
            "self, other: Ship,",
        ] {
            assert_eq!(python(13, &crash(line)).as_deref(), Some(line));
            assert_eq!(python(14, &crash(line)), None);
        }
        for line in ["ship: int = Ship()", "else: print(Ship)", "row[1:Ship]"] {
            assert_eq!(python(13, &crash(line)), None);
        }
    }

    #[test]
    fn a_missing_member_is_a_sign_only_in_a_library() {
        let code = "class Game { record Ship() {} }";
        for line in [
            "location: variable ships of type List<Ship>",
            "location: class Math",
            "location: package java.util",
            "method Random.nextInt(int) is not applicable",
        ] {
            assert_eq!(java(25, code, line).as_deref(), Some(line));
        }
        for line in [
            "location: class Game",
            "location: variable ship of type Game.Ship",
            "location: variable row of type int[]",
        ] {
            assert_eq!(java(17, code, line), None);
        }
        let wrapped = "AttributeError: module 'itertools' has no\nattribute 'batched'";
        assert_eq!(python(11, wrapped).unwrap(), wrapped.replace('\n', " "));
        for message in [
            "AttributeError: module 'sea' has no attribute 'size'",
            "AttributeError: 'Ship' object has no attribute 'size'",
            "AttributeError: 'NoneType' object has no attribute 'size'",
            "AttributeError: 'list' object has no attribute 'push'",
            "TypeError: fire() got an unexpected keyword argument 'row'",
        ] {
            assert_eq!(python(11, message), None);
        }
    }

    #[test]
    fn a_plain_mistake_is_no_sign() {
        for errors in [
            "Game.java:6: error: ';' expected\n    int shots = 1\n",
            "Game.java:9: error: reached end of file while parsing\n    }\n",
        ] {
            assert_eq!(java(11, "class Game { void main() {", errors), None);
        }
        for errors in [
            "ZeroDivisionError: division by zero\n\n    print(f\"{1 / 0} don't\")\n",
            "NameError: name 'shots' is not defined\n\n    print(shots)\n",
            "    if hit\n          ^\nSyntaxError: expected ':'\n",
        ] {
            assert_eq!(python(8, errors), None);
        }
    }
}

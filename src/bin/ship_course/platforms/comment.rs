//! Feedback as a comment in a gradebook, and how to know it again in a later export.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::files::{self, Files};

/// Each comment of ours ends with these words and a checksum of the words before them.
const SIGNATURE: &str = "Checked by ship_course, ";
/// Matches each of our own tags, and each sign that HTML spells out.
static MARKUP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"</?pre[^>]*>|<br ?/?>|&#([0-9]+);|&(lt|gt|amp|quot);").unwrap());

/// The feedback in ASCII and on one line, with nothing that HTML or a spreadsheet would act on.
pub fn html(feedback: &str) -> String {
    let mut html = String::new();
    for letter in feedback.trim_end().chars() {
        // Some spreadsheets start a new cell at each `;`.
        let is_formula = "=+-@".contains(letter) && html.trim_end().ends_with(';');
        let is_plain = matches!(letter, ' '..='~') && letter != '"' && letter != '\\';
        match letter {
            '\n' => html += "<br>",
            '<' => html += "&lt;",
            '>' => html += "&gt;",
            '&' => html += "&amp;",
            _ if is_plain && !is_formula => html.push(letter),
            _ => html += &format!("&#{};", u32::from(letter)),
        }
    }
    format!("<pre>{html}<br><br>{SIGNATURE}{}</pre>", checksum(&html))
}

/// Whether the comment is one of ours, which nobody has changed.
pub fn is_ours(comment: &str) -> bool {
    let (words, signed) = comment.rsplit_once(SIGNATURE).unwrap_or_default();
    signed.trim_end_matches("</pre>") == checksum(words)
}

/// The checksum stays the same when an export strips the tags, but not when a person types into the comment.
fn checksum(comment: &str) -> String {
    let mut words = MARKUP.replace_all(comment, spelt_out).into_owned();
    words.retain(|letter| !letter.is_whitespace());
    files::fingerprint(words.trim_start_matches('\''), &Files::new())[..6].into()
}

fn spelt_out(markup: &Captures) -> String {
    if let Some(number) = markup.get(1) {
        return String::from_iter(number.as_str().parse().ok().and_then(char::from_u32));
    }
    let sign = match &markup[0] {
        "&lt;" => "<",
        "&gt;" => ">",
        "&amp;" => "&",
        "&quot;" => "\"",
        _ => "",
    };
    sign.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_known_without_its_tags_but_not_with_a_word_added() {
        let ours = html("Zoë: 1 < 2\n\nGood");
        assert!(is_ours(&ours));
        assert!(is_ours(&ours.replace("<br>", "").replace("&#235;", "ë")));
        assert!(is_ours(&ours.replace("<pre>", "<pre class=f1>")));
        assert!(!is_ours(&ours.replace("Good", "Good 好")));
        assert!(!is_ours(&format!("{ours} See me")));
        assert!(!is_ours("See me"));
    }
}

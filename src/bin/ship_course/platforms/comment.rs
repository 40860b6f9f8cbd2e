//! Feedback as a comment in a gradebook, and how to know it again in a later export.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::files::{self, Files};

static COMMENT: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"<pre[^>]*>.*?</pre>").unwrap());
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
    format!("<pre>{html}</pre>")
}

/// A name for a comment's words. It stays the same when an export strips the tags, but not when a person types into it.
pub fn fingerprint(comment: &str) -> String {
    let mut words = MARKUP.replace_all(comment, spelt_out).into_owned();
    words.retain(|letter| !letter.is_whitespace());
    files::fingerprint(words.trim_start_matches('\''), &Files::new())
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

/// The fingerprints of the comments in a gradebook that we have filled.
pub fn fingerprints_in(gradebook: &str) -> Vec<String> {
    let comments = COMMENT.find_iter(gradebook);
    comments
        .map(|comment| fingerprint(comment.as_str()))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_is_known_without_its_tags_but_not_with_a_word_added() {
        let ours = fingerprint(&html("Zoë: 1 < 2\n\nGood"));
        for exported in [
            "Zo&#235;: 1 &lt; 2Good",
            "Zoë: 1 < 2 Good",
            "<pre class=f1>Zoë: 1 &lt; 2<br />Good</pre>",
        ] {
            assert_eq!(fingerprint(exported), ours);
        }
        assert_ne!(fingerprint("Zo&#235;: 1 &lt; 2Good 好"), ours);
    }
}

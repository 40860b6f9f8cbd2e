//! The questions at which a program waits.

use std::sync::LazyLock;

use regex::Regex;

use super::reply::Reply;
use crate::course::reference;
use crate::whole_game::record::Exchange;

static HANDOUT_PROMPT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(Hide the ships\? \([^()]*\)|(Row|Column) \(0-[0-9]+, q to quit\)): ").unwrap()
});

/// The words of a reply's last line that has any. Where the program waits, they are its question.
pub fn question(reply: &Reply) -> String {
    let lines = reply
        .words()
        .filter(|line| line.contains(char::is_alphabetic));
    let words = lines
        .last()
        .unwrap_or("")
        .split(|sign: char| !sign.is_alphabetic());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ")
}

/// The words with which all of these questions end.
pub fn common_end(questions: &[String]) -> String {
    let mut end = questions.first().map_or("", String::as_str);
    while !questions.iter().all(|question| question.ends_with(end)) {
        end = end.split_once(' ').map_or("", |(_, rest)| rest);
    }
    end.into()
}

/// The last line that says something, just as it is.
pub fn last_line(text: &str) -> &str {
    text.trim_end().lines().next_back().unwrap_or("").trim()
}

/// The three prompts of our handout.
pub fn of_the_handout() -> Vec<String> {
    let log = reference::log("play_quit");
    let prompts = HANDOUT_PROMPT.find_iter(&log).take(3);
    prompts.map(|prompt| prompt.as_str().into()).collect()
}

/// Cuts the output after each of the handout's prompts, into this many replies. Returns `None` if it has too few.
pub fn cut(output: &str, count: usize) -> Option<Vec<String>> {
    let mut replies = Vec::new();
    let mut start = 0;
    for prompt in HANDOUT_PROMPT.find_iter(output).take(count - 1) {
        replies.push(output[start..prompt.end()].into());
        start = prompt.end();
    }
    replies.push(output[start..].into());
    (replies.len() == count).then_some(replies)
}

/// A program that does not flush prints each prompt after its answer. This moves the handout's prompts to
/// where they belong, so that the mistake costs once. Returns whether any had to be moved.
pub fn put_in_time(exchanges: &mut [Exchange]) -> bool {
    let output: String = exchanges
        .iter()
        .map(|exchange| exchange.reply.as_str())
        .collect();
    let replies = cut(&output, exchanges.len()).unwrap_or_default();
    let mut printed = 0;
    let mut due = 0;
    let mut is_late = false;
    for (exchange, reply) in exchanges.iter().zip(&replies) {
        printed += exchange.reply.len();
        due += reply.len();
        is_late |= printed + 1 < due;
    }
    if is_late {
        for (exchange, reply) in exchanges.iter_mut().zip(replies) {
            exchange.reply = reply;
        }
    }
    is_late
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Rules;
    use crate::whole_game::read::Layout;

    #[test]
    fn a_question_is_its_words_without_numbers_or_an_arrow() {
        let reply = Reply::read(
            "Hit!\nShot 12, row (0-9)?\n> ",
            Layout::new(&Rules::default()),
        );
        assert_eq!(question(&reply), "Shot row");
        let questions = ["First row please", "Miss Next row please"].map(String::from);
        assert_eq!(common_end(&questions), "row please");
        assert_eq!(common_end(&["Welcome".into(), "Miss".into()]), "");
    }
}

//! Types some lines at a `Human`, and writes down what it shows and what it returns.

use std::io::{self, BufWriter};

use ship_sinking::battleship::human::Human;
use ship_sinking::battleship::size::Size;

use crate::harness::probing::{case, does, gives, shows, tries};

const SHOT: &str = "Human::ask_for_shot";
const PLACE: &str = "Human::ask_for_place";

pub fn shot(Size { width, height }: Size) {
    for line in ["3 4", "0 0", "map", "ships", "hint", "help", "quit"] {
        good_shot(SHOT, width, height, &format!("{line}\n"));
    }
    // Other shots are accepted by now, so this one depends on the size that the parser was given.
    let corner = format!("{} {}\n", width - 1, height - 1);
    good_shot("Human::new", width, height, &corner);
}

fn good_shot(function: &str, width: usize, height: usize, typed: &str) {
    case("good_shot", &[&function, &width, &height, &typed]);
    tries("Human::new");
    let human = Human::new(Size::new(width, height));
    tries(function);
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    let answer = human.ask_for_shot(&mut input, &mut output);
    gives(answer.unwrap());
    let screen = String::from_utf8(output).unwrap();
    gives(screen);
}

pub fn place(Size { width, height }: Size) {
    let corner = format!("{} {} h", width - 1, height - 1);
    for line in [
        "1 0 v", &corner, "auto", "map", "ships", "hint", "help", "quit",
    ] {
        good_place(width, height, &format!("{line}\n"), "Raft", 2);
    }
    good_place(width, height, "0 1 h\n", "Old Tub", 5);
}

fn good_place(width: usize, height: usize, typed: &str, name: &str, length: usize) {
    case("good_place", &[&width, &height, &typed, &name, &length]);
    tries(PLACE);
    let human = Human::new(Size::new(width, height));
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    let answer = human.ask_for_place(&mut input, &mut output, name, length);
    gives(answer.unwrap());
    let screen = String::from_utf8(output).unwrap();
    gives(screen);
}

pub fn bad_shots(Size { width, height }: Size) {
    for lines in ["3", "", "1 2 h", "auto", "B7\nauto\nwhat"] {
        bad_shot(SHOT, width, height, &format!("{lines}\nq\n"));
    }
    let typed = format!("{width} 0\nq\n");
    bad_shot("Human::ask_for_shot or Human::new", width, height, &typed);
}

/// The prompt's words have a check of their own, so here it only matters where the prompt comes.
fn bad_shot(function: &str, width: usize, height: usize, typed: &str) {
    case("bad_shot", &[&function, &width, &height, &typed]);
    tries(function);
    let human = Human::new(Size::new(width, height));
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    let answer = human.ask_for_shot(&mut input, &mut output);
    gives(answer.unwrap());
    let mut prompt = Vec::new();
    let _ = human.ask_for_shot(&mut "q\n".as_bytes(), &mut prompt);
    let prompt = String::from_utf8(prompt).unwrap();
    let screen = String::from_utf8(output).unwrap();
    let screen = screen.replace(&prompt, "(the prompt)\n");
    shows(screen);
}

pub fn bad_places(Size { width, height }: Size) {
    for lines in ["3 h", "", "1 2", "B7\n1 2\nwhat"] {
        bad_place(PLACE, width, height, &format!("{lines}\nq\n"));
    }
    let typed = format!("0 {height} v\nq\n");
    bad_place("Human::ask_for_place or Human::new", width, height, &typed);
}

fn bad_place(function: &str, width: usize, height: usize, typed: &str) {
    case("bad_place", &[&function, &width, &height, &typed]);
    tries(function);
    let human = Human::new(Size::new(width, height));
    let (mut input, mut output) = (typed.as_bytes(), Vec::new());
    let answer = human.ask_for_place(&mut input, &mut output, "Raft", 2);
    gives(answer.unwrap());
    let mut prompt = Vec::new();
    let _ = human.ask_for_place(&mut "q\n".as_bytes(), &mut prompt, "Raft", 2);
    let prompt = String::from_utf8(prompt).unwrap();
    let screen = String::from_utf8(output).unwrap();
    let screen = screen.replace(&prompt, "(the prompt)\n");
    shows(screen);
}

pub fn streams(Size { width, height }: Size) {
    odd_shots(width, height);
    late_shot(width, height);
    for room in (0..150).step_by(10) {
        shot_on_a_full_screen(width, height, room);
    }
    shot_prompt(width, height);
    odd_places(width, height);
    late_place(width, height);
    for room in (0..150).step_by(10) {
        place_on_a_full_screen(width, height, room);
    }
    place_prompt(width, height);
}

/// All four calls read from one input, so none of them may take more than it needs.
fn odd_shots(width: usize, height: usize) {
    case("odd_shots", &[&width, &height]);
    tries(SHOT);
    let human = Human::new(Size::new(width, height));
    let mut input = b"help\r\n\xff\nmap\nships".as_slice();
    let mut ask = || human.ask_for_shot(&mut input, &mut io::sink());
    does(ask().unwrap());
    does(ask().unwrap());
    does(ask().unwrap());
    does(ask().unwrap());
}

fn odd_places(width: usize, height: usize) {
    case("odd_places", &[&width, &height]);
    tries(PLACE);
    let human = Human::new(Size::new(width, height));
    let mut input = b"help\r\n\xff\nmap\nships".as_slice();
    let mut ask = || human.ask_for_place(&mut input, &mut io::sink(), "Raft", 2);
    does(ask().unwrap());
    does(ask().unwrap());
    does(ask().unwrap());
    does(ask().unwrap());
}

fn late_shot(width: usize, height: usize) {
    case("late_shot", &[&width, &height]);
    tries(SHOT);
    let human = Human::new(Size::new(width, height));
    let typed = "?\n".repeat(200) + "map";
    let (mut input, mut output) = (typed.as_bytes(), io::sink());
    let answer = human.ask_for_shot(&mut input, &mut output);
    gives(answer.unwrap());
}

fn shot_prompt(width: usize, height: usize) {
    case("shot_prompt", &[&width, &height]);
    tries(SHOT);
    let human = Human::new(Size::new(width, height));
    let (mut input, mut output) = ("map\n".as_bytes(), BufWriter::new(vec![]));
    let _ = human.ask_for_shot(&mut input, &mut output);
    let is_flushed = !output.get_ref().is_empty();
    gives(is_flushed);
    // If the prompt comes first and cannot be written, no line is read.
    let (mut input, mut full) = ("map\n".as_bytes(), &mut [0; 0][..]);
    let _ = human.ask_for_shot(&mut input, &mut full);
    let prompts_before_reading = !input.is_empty();
    gives(prompts_before_reading);
}

fn late_place(width: usize, height: usize) {
    case("late_place", &[&width, &height]);
    tries(PLACE);
    let human = Human::new(Size::new(width, height));
    let typed = "?\n".repeat(200) + "map";
    let (mut input, mut output) = (typed.as_bytes(), io::sink());
    let answer = human.ask_for_place(&mut input, &mut output, "Raft", 2);
    gives(answer.unwrap());
}

fn place_prompt(width: usize, height: usize) {
    case("place_prompt", &[&width, &height]);
    tries(PLACE);
    let human = Human::new(Size::new(width, height));
    let (mut input, mut output) = ("map\n".as_bytes(), BufWriter::new(vec![]));
    let _ = human.ask_for_place(&mut input, &mut output, "Raft", 2);
    let is_flushed = !output.get_ref().is_empty();
    gives(is_flushed);
    // If the prompt comes first and cannot be written, no line is read.
    let (mut input, mut full) = ("map\n".as_bytes(), &mut [0; 0][..]);
    let _ = human.ask_for_place(&mut input, &mut full, "Raft", 2);
    let prompts_before_reading = !input.is_empty();
    gives(prompts_before_reading);
}

/// A slice is a writer that fails once it is full.
fn shot_on_a_full_screen(width: usize, height: usize, room: usize) {
    case("shot_on_a_full_screen", &[&width, &height, &room]);
    tries(SHOT);
    let human = Human::new(Size::new(width, height));
    let mut input = "?\n?\n?\n?\n?\n?\n?\n?\n?\n".as_bytes();
    let mut too_small = &mut vec![0; room][..];
    let answer = human.ask_for_shot(&mut input, &mut too_small);
    gives(answer.is_err());
}

fn place_on_a_full_screen(width: usize, height: usize, room: usize) {
    case("place_on_a_full_screen", &[&width, &height, &room]);
    tries(PLACE);
    let human = Human::new(Size::new(width, height));
    let mut input = "?\n?\n?\n?\n?\n?\n?\n?\n?\n".as_bytes();
    let mut too_small = &mut vec![0; room][..];
    let answer = human.ask_for_place(&mut input, &mut too_small, "Raft", 2);
    gives(answer.is_err());
}

/// Runs a probe on each board. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(Size)) {
    probe(Size::new(9, 6));
    probe(Size::new(5, 17));
}

/// The name of each probe's snapshot, and the function that runs it.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_human_shot", || run(shot)),
        ("project_human_place", || run(place)),
        ("project_human_bad_shots", || run(bad_shots)),
        ("project_human_bad_places", || run(bad_places)),
        ("project_human_streams", || run(streams)),
    ]
}

//! Reads and judges small records. No program runs here.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use ship_sinking::position::Position;

use super::{Findings, evidence, fleets, sizes};
use crate::course::Property::{self, *};
use crate::course::{Rules, Texts};
use crate::model::{End, Evidence, Kind, Puzzle};
use crate::whole_game::read::{Fleet, Game, Layout, Reply, Sample};
use crate::whole_game::record::{Exchange, Record, Turn};
use crate::whole_game::script::{self, ModeAnswer, Move, Plan};

const FLEET: &str = "AAA.. ..... ...B. ...B. .....";
const WIN: &[(usize, usize)] = &[(2, 3), (4, 4), (3, 3), (0, 0), (0, 1), (0, 2)];
const LOSS: &[(usize, usize)] = &[(1, 1), (0, 0), (1, 2), (1, 3)];
const QUIT: &[(usize, usize)] = &[(1, 1), (0, 0)];
const JUDGED: [Property; 10] = [
    Sea, CheatMode, Aim, Marks, Outcomes, ShipHits, Win, Loss, ShotCount, FinalSea,
];

fn rules() -> Rules {
    Rules {
        rows: 5,
        columns: 5,
        ships: 2,
        misses: 3,
        sizes: [(2, 50), (3, 50)].into(),
    }
}

fn cells(fleet: &str) -> Vec<Vec<char>> {
    fleet.split(' ').map(|row| row.chars().collect()).collect()
}

fn drawn(cells: &[Vec<char>], hides_ships: bool) -> String {
    let mut text = " 01234\n".to_string();
    for (number, row) in cells.iter().enumerate() {
        text += &format!("{number}{}\n", String::from_iter(row));
    }
    if hides_ships {
        return text.replace(['A', 'B'], ".");
    }
    text
}

/// The record of a correct game that gets these shots, and then a `q` unless it is over.
fn record(mode: &'static str, shots: &[(usize, usize)]) -> Record {
    let script = script::plain(Aim, ModeAnswer::Typed(mode), Plan::Win);
    let mut record = Record::new(script, "game".into(), None);
    record.is_hidden = mode == "y";
    record.end = End::Exited(0);
    record.exchanges[0].reply = "Mode? ".into();
    let mut sea = cells(FLEET);
    let opening = drawn(&sea, record.is_hidden) + "Row? ";
    add_turn(&mut record, None, &[(mode, &opening)]);
    let mut misses = 0;
    for (count, &(row, column)) in (1..).zip(shots) {
        let ship = sea[row][column];
        sea[row][column] = if ship == '.' { 'x' } else { '*' };
        let left = sea.concat().iter().filter(|sign| **sign == ship).count();
        let hits = FLEET.matches(ship).count().saturating_sub(left);
        let mut reply = format!("Fire at {row}, {column}.\n");
        if ship == '.' {
            misses += 1;
            reply += "Splash.\n";
        } else {
            let state = if left == 0 { "Sunk" } else { "Afloat" };
            reply += &format!("{state}, {left} left.\nShip {ship} has {hits} hits.\n");
        }
        if misses == 3 {
            reply += &format!("Lost: 3 misses in {count} shots.\n");
        } else if count - misses == 5 {
            reply += &format!("Won in {count} shots.\n");
        } else {
            reply += &(drawn(&sea, record.is_hidden) + "Row? ");
        }
        let shot = Move::shot(Position::new(row, column));
        let typed = (row.to_string(), column.to_string());
        add_turn(
            &mut record,
            Some(shot),
            &[(&typed.0, "Column? "), (&typed.1, &reply)],
        );
        if !reply.ends_with("Row? ") {
            return record;
        }
    }
    let farewell = format!("{}Left after {} shots.\n", drawn(&sea, false), shots.len());
    add_turn(&mut record, Some(Move::quit()), &[("q", &farewell)]);
    record
}

fn add_turn(record: &mut Record, planned: Option<Move>, exchanges: &[(&str, &str)]) {
    let start = record.turns.last().map_or(0, |turn| turn.exchanges.end);
    for (typed, reply) in exchanges {
        record.exchanges.push(Exchange {
            typed: Some(typed.to_string()),
            reply: reply.to_string(),
            ..Exchange::default()
        });
    }
    record.turns.push(Turn {
        planned,
        exchanges: start..record.exchanges.len(),
        goes_on: exchanges[exchanges.len() - 1].1.ends_with("Row? "),
        ..Turn::default()
    });
}

/// Each property that is broken or unread in these games.
fn charges(records: Vec<Record>) -> Vec<(Property, Kind)> {
    let rules = rules();
    let mut games = Vec::new();
    for record in records {
        games.push(Game::read(record, Layout::new(&rules), &rules, None));
    }
    let findings = Findings::new(&games, &Sample::new(&rules), Texts::Own);
    let mut charges = Vec::new();
    for property in JUDGED {
        if findings.is_charged(property) {
            charges.push((property, findings.failure(property).unwrap().kind));
        }
    }
    charges
}

/// A win, a loss and a game that is left, with these changes to what they print.
fn three_games(changes: &[(&str, &str)]) -> Vec<Record> {
    let mut records = vec![record("n", WIN), record("n", LOSS), record("n", QUIT)];
    for exchange in records.iter_mut().flat_map(|record| &mut record.exchanges) {
        for (old, new) in changes {
            exchange.reply = exchange.reply.replace(old, new);
        }
    }
    records
}

#[test]
fn every_rule_holds_in_correct_games() {
    let rules = rules();
    let read = |record| Game::read(record, Layout::new(&rules), &rules, None);
    let games: Vec<Game> = three_games(&[]).into_iter().map(read).collect();
    let findings = Findings::new(&games, &Sample::new(&rules), Texts::Own);
    for property in JUDGED {
        assert!(findings.failure(property).is_none(), "{property:?}");
    }
}

fn breaks(property: Property, seen: &str) -> [(Property, Kind); 1] {
    [(property, Kind::BrokeRule(seen.into()))]
}

#[test]
fn one_fault_breaks_one_rule_and_is_told_as_it_was_seen() {
    for (old, new, property, seen) in [
        (" 01234\n", "", Sea, "the columns are not all numbered"),
        (
            " 01234",
            " 12345",
            Sea,
            "the rows and the columns are numbered differently",
        ),
        ("x", "o", Marks, "a miss shows as o, at row 4, column 4"),
        (
            "Splash.\n",
            "",
            Outcomes,
            "a miss has no words of its own, only lines that every hit has too",
        ),
        (
            "Sunk",
            "Afloat",
            Outcomes,
            "a hit reads just like a ship's last hit",
        ),
        (
            "Ship B",
            "It",
            ShipHits,
            "a hit on ship B does not name that ship",
        ),
        (
            "Won in 6",
            "Won in 5",
            ShotCount,
            "the last message does not give the shots as 6",
        ),
        ("Won in", "Left after", Win, "a win has no words of its own"),
    ] {
        assert_eq!(charges(three_games(&[(old, new)])), breaks(property, seen));
    }
}

/// Three correct games, and one that is left after these shots, with a change to its last reply.
fn with_a_farewell(shots: &[(usize, usize)], old: &str, new: &str) -> Vec<Record> {
    let mut records = three_games(&[]);
    records.push(record("n", shots));
    let farewell = &mut records[3].exchanges.last_mut().unwrap().reply;
    *farewell = farewell.replace(old, new);
    records
}

#[test]
fn a_blind_shot_without_a_mark_is_called_neither_a_hit_nor_a_miss() {
    let mut blind = record("y", &[(1, 1)]);
    blind.exchanges[3].reply = blind.exchanges[3].reply.replace('x', ".");
    assert_eq!(
        charges(vec![blind]),
        breaks(Marks, "a shot shows as ., at row 1, column 1")
    );
}

#[test]
fn the_last_sea_keeps_its_marks() {
    let seen = "the last sea has lost the mark at row 1, column 1";
    assert_eq!(
        charges(with_a_farewell(QUIT, "x", ".")),
        breaks(FinalSea, seen)
    );
}

#[test]
fn one_shot_may_be_told_in_words_but_not_as_two() {
    assert_eq!(
        charges(with_a_farewell(&[(1, 1)], "1 shots", "a single shot")),
        []
    );
    let seen = "the last message does not give the shots as 1";
    assert_eq!(
        charges(with_a_farewell(&[(1, 1)], "1 shots", "2 shots")),
        breaks(ShotCount, seen)
    );
}

#[test]
fn a_drawing_above_the_sea_is_a_report_and_stays_on_the_screen() {
    let drawing = "hits.\n### # #\n#   # #\n 01234";
    let records = three_games(&[
        ("Sunk", "Afloat"),
        ("B has 2 hits.\n 01234", &format!("B has 2 {drawing}")),
    ]);
    let rules = rules();
    let win = Game::read(
        records.into_iter().next().unwrap(),
        Layout::new(&rules),
        &rules,
        None,
    );
    let failure = evidence::in_turn(&win, 3, Kind::Unwritten);
    assert!(
        matches!(&failure.evidence[..], [Evidence::Screen(screen)] if screen.contains(drawing))
    );
    assert_eq!(
        charges(three_games(&[
            ("Sunk", "Afloat"),
            ("B has 2 hits.\n 01234", &format!("B has 2 {drawing}"))
        ])),
        []
    );
}

#[test]
fn a_letter_within_a_word_holds_or_is_unread() {
    assert_eq!(
        charges(three_games(&[
            ("Ship A has ", "ShipAhas"),
            ("Ship B has ", "ShipBhas")
        ])),
        []
    );
    assert_eq!(
        charges(three_games(&[("Ship B has ", "SHIPBHAS")])),
        [(ShipHits, Kind::Unread(Puzzle::Letter))]
    );
}

#[test]
fn a_miss_that_is_only_a_line_of_some_hits_is_unread() {
    let changes = [("Splash.", "Boom."), ("Afloat,", "Boom.\nAfloat,")];
    assert_eq!(
        charges(three_games(&changes)),
        [(Outcomes, Kind::Unread(Puzzle::Words))]
    );
}

#[test]
fn a_game_without_a_question_for_the_mode_is_unread() {
    let mut game = record("y", QUIT);
    game.exchanges[0].reply = std::mem::replace(&mut game.exchanges[1].reply, "No.\nRow? ".into());
    assert_eq!(
        charges(vec![game]),
        [(Marks, Kind::Unread(Puzzle::Question))]
    );
}

#[test]
fn a_variation_in_which_no_rule_holds_has_not_passed() {
    let mut game = record("n", &[]);
    game.script = script::Script {
        is_plain: false,
        ..script::LOOK
    };
    game.turns.truncate(1);
    game.end = End::Stopped;
    game.exchanges[1].reply = "Row? ".into();
    let rules = rules();
    let games = [Game::read(game, Layout::new(&rules), &rules, None)];
    assert!(!Findings::new(&games, &Sample::new(&rules), Texts::Own).has_held(CheatMode));
}

#[test]
fn ships_that_share_a_letter_break_only_the_rule_about_letters() {
    let rules = rules();
    let mut sample = Sample::new(&rules);
    for fleet in [
        "III.. ..... ...I. ...I. .....",
        "IIIII ..... ..... ..... .....",
    ] {
        let sea = Reply::read(&drawn(&cells(fleet), false), Layout::new(&rules)).sea;
        sample.add(0, Fleet::read(&sea.unwrap()), None);
    }
    assert_eq!(
        [Letters, ShipCount, Shapes].map(|own| fleets::holds(&sample, own)),
        [false, true, true]
    );
}

#[test]
fn touching_ships_with_one_letter_are_no_sign_of_a_wrong_count() {
    let rules = rules();
    let add = |sample: &mut Sample, fleet: &str| {
        let sea = Reply::read(&drawn(&cells(fleet), false), Layout::new(&rules)).sea;
        let game = Game::read(record("n", QUIT), Layout::new(&rules), &rules, None);
        sample.add(0, Fleet::read(&sea.unwrap()), Some(game));
    };
    let mut sample = Sample::new(&rules);
    for start in 0..200 {
        let mut rows = ["....."; 5];
        rows[start % 4] = "III..";
        rows[start % 4 + 1] = ["..II.", "..III", "II..."][start % 3];
        add(&mut sample, &rows.join(" "));
    }
    assert!(!fleets::is_enough(&sample, &[ShipCount]));
    let failure = fleets::failure(&sample, ShipCount).unwrap();
    assert_eq!(failure.kind, Kind::Unread(Puzzle::Ships));

    add(&mut sample, "III.. ..... ...I. ...I. .....");
    assert!(fleets::is_enough(&sample, &[ShipCount]) && fleets::holds(&sample, ShipCount));
}

#[test]
fn what_cannot_be_read_is_not_broken() {
    let only_signs = [("Sunk", "Hit!!!"), ("Afloat", "Hit!")];
    assert_eq!(
        charges(three_games(&only_signs)),
        [(Outcomes, Kind::Unread(Puzzle::Words))]
    );
    let mut after_a_guess = three_games(&[("Won in 6", "Won in 5")]);
    after_a_guess[0].turns[6].is_guessed = true;
    assert_eq!(
        charges(after_a_guess),
        [(ShotCount, Kind::Unread(Puzzle::Question))]
    );
}

#[test]
fn a_score_line_may_give_the_shots() {
    let changes = [("Won in 6 shots.", "Shots: 6\nWon.")];
    assert_eq!(charges(three_games(&changes)), []);
}

/// The rules about endings count, and estimate nothing. So no luck of a correct game may break one,
/// not even where blind shots win it, or where its counts happen to be equal.
#[test]
fn no_order_of_shots_breaks_a_rule_in_a_correct_game() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut shots = [WIN, &[(1, 1), (1, 2), (4, 0)]].concat();
    let mut blind_wins = 0;
    for _ in 0..300 {
        let mut records = three_games(&[]);
        for mode in ["y", "n"] {
            shots.shuffle(&mut rng);
            records.push(record(mode, &shots[..rng.random_range(0..=shots.len())]));
        }
        if records[3].whole_log().contains("Won") {
            blind_wins += 1;
        }
        assert_eq!(charges(records), []);
    }
    assert!(blind_wins > 5);
}

/// What the sizes prove, once they are settled, if ships of sizes 2, 3 and 4 have these weights.
fn verdict_on_sizes(weights: [usize; 3], rng: &mut ChaCha8Rng) -> Option<String> {
    let rules = Rules::default();
    let mut sample = Sample::new(&rules);
    let sizes = [
        vec![2; weights[0]],
        vec![3; weights[1]],
        vec![4; weights[2]],
    ]
    .concat();
    for _ in 0..48 {
        for _ in 0..10 {
            let mut text = String::new();
            for (row, letter) in ('A'..='H').enumerate() {
                let ship = letter
                    .to_string()
                    .repeat(sizes[rng.random_range(0..sizes.len())]);
                text += &format!("{row}{ship:.<10}\n");
            }
            let sea = Reply::read(&text, Layout::new(&rules)).sea.unwrap();
            sample.add(0, Fleet::read(&sea), None);
        }
        if sizes::fault(&sample).is_some() || sizes::are_cleared(&sample) {
            break;
        }
    }
    sizes::fault(&sample)
}

#[test]
fn the_right_chances_pass_and_others_get_their_shares() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..20 {
        assert_eq!(verdict_on_sizes([2, 3, 5], &mut rng), None);
    }
    for weights in [[1, 1, 1], [5, 3, 2], [27, 32, 41], [1, 4, 5], [1, 3, 6]] {
        let seen = verdict_on_sizes(weights, &mut rng).expect("wrong chances");
        assert!(seen.ends_with("% have size 4"), "{seen}");
    }
}

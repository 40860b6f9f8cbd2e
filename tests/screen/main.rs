//! The full-screen game: its frames, what it may give away, and that nothing makes it panic.

mod game;
#[cfg(all(target_os = "linux", feature = "course"))]
mod terminal;

use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::Color;
use ship_sinking::battleship::game::{GameError, Phase};
use ship_sinking::battleship::map_printer::MapPrinter;

use game::{Game, keys, symbols};

const PROGRAM: &str = env!("CARGO_BIN_EXE_battleship_screen");

fn standard() -> Game {
    Game::new(42, 15, 15, 5)
}

#[test]
fn placing_shows_whether_the_ship_fits_and_can_be_taken_back() {
    let mut game = standard();
    game.press(">>vv!");
    assert_eq!(game.state.cursor(), (2, 3));
    game.press("^r");
    insta::assert_snapshot!("placing_across_another", game.frame());
    game.press("!");
    assert!(game.frame().contains("another ship is in the way"));
    game.press(">>>!<vvvv");
    let two_placed = game.frame();
    insta::assert_snapshot!("placing", two_placed);
    game.press("a");
    assert_eq!(game.phase(), Phase::Firing);
    game.press("u");
    assert_eq!(game.frame(), two_placed);
    game.press("uuu");
    assert!(game.state.game().own().ships().all().is_empty());
}

#[test]
fn a_place_that_leaves_no_room_for_the_other_ships_is_refused() {
    let mut game = Game::new(1, 5, 5, 5);
    game.press("!r>>!r<vvv");
    assert!(game.frame().contains("[!]"), "{}", game.frame());
    game.press("!");
    assert!(game.frame().contains("That leaves no room"));
    assert_eq!(game.state.game().own().ships().all().len(), 2);
}

#[test]
fn a_battle_is_shown_with_and_without_the_heat_map() {
    let mut game = standard();
    game.press("a");
    for _ in 0..34 {
        game.fire_well();
    }
    game.press("<<^");
    insta::assert_snapshot!("firing", game.frame());
    game.press("h");
    insta::assert_snapshot!("heat_map", game.frame());

    let colours = |game: &mut Game| {
        game.draw();
        let cells = &game.window.backend().buffer().content;
        cells
            .iter()
            .filter(|cell| cell.fg != Color::Reset || cell.bg != Color::Reset)
            .count()
    };
    assert!(colours(&mut game) > 0);
    game.has_colour = false;
    assert_eq!(colours(&mut game), 0);
}

#[test]
fn each_ending_reveals_both_boards_and_offers_a_rematch() {
    let mut won = standard();
    won.press("a");
    let mut lost = standard();
    lost.press("a");
    for (x, y) in (0..225).map(|cell| (cell % 15, cell / 15)) {
        if won.state.game().enemy().ships().find(x, y).is_some() {
            won.state.move_to((x, y));
            won.press("!");
        }
        lost.state.move_to((x, y));
        lost.press("!");
    }
    insta::assert_snapshot!("won", won.frame());
    insta::assert_snapshot!("lost", lost.frame());
    lost.press("r");
    assert_eq!(lost.phase(), Phase::Placing);
    assert_ne!(lost.state.settings().seed, 42);
}

#[test]
fn a_repeated_shot_costs_no_turn_and_a_shot_ends_all_undoing() {
    let mut game = standard();
    game.press("a!!");
    assert!(game.frame().contains("You have already fired there."));
    game.press("u");
    let game = game.state.game();
    assert_eq!(
        (
            game.your_shots().len(),
            game.their_shots().len(),
            game.phase()
        ),
        (1, 1, Phase::Firing)
    );
}

#[test]
fn a_large_board_scrolls_and_a_click_fires_at_what_is_shown_there() {
    let mut game = Game::new(42, 30, 30, 20);
    game.press(&format!("a{}{}", ">".repeat(16), "v".repeat(16)));
    let frame = game.frame();
    insta::assert_snapshot!("scrolled", frame);
    let (row, line) = frame
        .lines()
        .enumerate()
        .find(|(_, line)| line.contains('['))
        .unwrap();
    game.click(line.find('[').unwrap() as u16 + 3, row as u16 - 1);
    assert_eq!(game.state.game().your_shots()[0].point(), (17, 15));
    game.click(6, 6);
    assert_eq!(game.state.game().your_shots().len(), 1);
}

#[test]
fn a_small_window_says_so_and_the_game_goes_on_when_it_grows() {
    let mut game = standard();
    let before = game.frame();
    game.window.backend_mut().resize(60, 24);
    game.press("a!");
    assert!(game.frame().starts_with("This window is too small"));
    game.window.backend_mut().resize(80, 24);
    assert_eq!(game.frame(), before);
}

#[test]
fn q_and_ctrl_c_quit_but_a_plain_c_does_not() {
    let quits = |letter, modifiers| {
        keys::is_quit(&Event::Key(KeyEvent::new(KeyCode::Char(letter), modifiers)))
    };
    assert!(quits('q', KeyModifiers::NONE) && quits('c', KeyModifiers::CONTROL));
    assert!(!quits('c', KeyModifiers::NONE));
}

#[test]
fn a_letter_with_ctrl_is_not_that_letter() {
    let mut game = standard();
    let key = KeyEvent::new(KeyCode::Char('a'), KeyModifiers::CONTROL);
    game.send(Event::Key(key));
    assert_eq!(game.phase(), Phase::Placing);
}

#[test]
fn a_move_in_the_wrong_phase_is_an_error() {
    let mut game = standard().state.game().clone();
    let mut rng = rand::SeedableRng::seed_from_u64(1);
    assert_eq!(game.fire(0, 0, &mut rng), Err(GameError::WrongPhase));
    game.place_the_rest();
    assert_eq!(game.place(0, 0, true, &mut rng), Err(GameError::WrongPhase));
    assert!(game.your_shots().is_empty() && game.own().ships().all().len() == 5);
}

#[test]
fn a_scrolled_board_shows_the_shot_that_loses_the_game() {
    let mut game = Game::new(42, 30, 30, 1);
    game.press("a");
    for (x, y) in (0..900).map(|cell| (cell % 30, cell / 30)) {
        if game
            .state
            .game()
            .enemy()
            .cell(x, y)
            .unwrap()
            .ship()
            .is_none()
        {
            game.state.move_to((x, y));
            game.press("!");
        }
    }
    assert_eq!(game.phase(), Phase::Lost);
    assert!(game.frame().contains("(#)"));
}

#[test]
fn once_the_sunk_ships_account_for_every_hit_all_are_shown_as_sunk() {
    let mut settled = 0;
    for seed in 0..20 {
        let mut game = Game::new(seed, 6, 6, 7);
        game.press("a");
        while game.phase() == Phase::Firing {
            let ships = game.state.game().enemy().ships().all();
            if ships.iter().all(|ship| ship.is_sunk() || ship.hits() == 0) {
                assert!(
                    !symbols::enemy(&game.state).concat().contains(&'*'),
                    "seed {seed}"
                );
                settled += 1;
            }
            game.fire_well();
        }
    }
    assert!(settled > 20);
}

#[test]
fn on_crowded_boards_no_ship_afloat_is_shown_or_marked_as_sunk() {
    for seed in 0..40 {
        let mut game = Game::new(seed, 6, 6, 7);
        game.press("a");
        while game.phase() == Phase::Firing {
            let ships = game.state.game().enemy().ships();
            for (y, row) in symbols::enemy(&game.state).iter().enumerate() {
                for (x, symbol) in row.iter().enumerate() {
                    let is_sunk = ships
                        .find(x, y)
                        .is_some_and(|index| ships.all()[index].is_sunk());
                    assert!(
                        ".x*".contains(*symbol) || (*symbol == '#' && is_sunk),
                        "seed {seed}"
                    );
                }
            }
            game.fire_well();
        }
    }
}

#[test]
fn a_seed_gives_the_enemy_the_same_fleet_as_in_the_line_game() {
    let line_game = Command::new(env!("CARGO_BIN_EXE_battleship"))
        .args(["--seed", "42"])
        .output();
    let log = String::from_utf8(line_game.unwrap().stdout).unwrap();
    let lines: Vec<&str> = log.lines().collect();
    let game = standard();
    for (y, line) in lines[lines.len() - 17..lines.len() - 2].iter().enumerate() {
        for (x, symbol) in line.split_whitespace().skip(17).enumerate() {
            assert_eq!(
                game.state.game().enemy().ships().find(x, y).is_some(),
                symbol != "."
            );
        }
        assert_eq!(line.split_whitespace().count(), 32);
    }
}

#[test]
fn without_a_terminal_it_names_the_line_game() {
    for (flags, words) in [
        (["--seed", "1"], "play `battleship`"),
        (["--simulate", "1"], "is not a flag"),
    ] {
        let output = Command::new(PROGRAM).args(flags).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8(output.stderr).unwrap().contains(words));
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn the_same_moves_give_the_same_boards_in_both_faces(
        seed: u64,
        (width, height, ships) in (6..=9_usize, 6..=9_usize, 1..=6_usize),
        moves in prop::collection::vec((0..6_usize, 0..6_usize, 0..8_u8), 0..60),
    ) {
        let mut screen = Game::new(seed, width, height, ships);
        let mut rng = rand::SeedableRng::seed_from_u64(seed);
        let settings = screen.state.settings();
        let printer = MapPrinter::new(false);
        let (size, fleet, level) = (settings.size, &settings.fleet, settings.level);
        let lines = ship_sinking::battleship::game::Game::new(size, fleet, level, printer, &mut rng);
        let mut typed = String::new();
        for (x, y, kind) in moves {
            screen.state.move_to((x, y));
            if screen.phase() != Phase::Placing {
                typed += &format!("{x} {y}\n");
                screen.press("!");
            } else if kind == 0 {
                typed += "auto\n";
                screen.press("a");
            } else {
                screen.press(if kind % 2 == 0 { "r" } else { "" });
                typed += &format!("{x} {y} {}\n", if screen.state.is_horizontal() { 'h' } else { 'v' });
                let fits = screen.state.fits();
                screen.press("!");
                prop_assert_eq!(fits, screen.state.refusal().is_none());
            }
        }
        let mut output = Vec::new();
        lines.unwrap().play(&mut typed.as_bytes(), &mut output, &mut rng).unwrap();
        let game = screen.state.game();
        let (before_the_last_line, _) = str::from_utf8(&output).unwrap().trim_end().rsplit_once('\n').unwrap();
        prop_assert!(before_the_last_line.ends_with(printer.revealed(game.own(), game.enemy()).trim_end()));
    }

    #[test]
    fn no_keys_clicks_or_window_sizes_make_it_panic(
        seed: u64,
        (width, height, ships) in (5..=30_usize, 5..=30_usize, 1..=4_usize),
        moves in prop::collection::vec(("([<>^v!rauhR]|!|\\PC){0,6}", 0..140_u16, 0..45_u16, 0..8_u8), 0..120),
    ) {
        let mut game = Game::new(seed, width, height, ships);
        for (letters, column, row, kind) in moves {
            game.press(&letters);
            match kind {
                0 => game.window.backend_mut().resize(column, row),
                1 => game.window.backend_mut().resize(column + 70, row + 14),
                2 | 3 if game.phase() == Phase::Firing => (0..20).for_each(|_| {
                    if game.phase() == Phase::Firing {
                        game.fire_well();
                    }
                }),
                _ => game.click(column, row),
            }
            game.draw();
            let (x, y) = game.state.cursor();
            prop_assert!(x < width && y < height);
        }
    }
}

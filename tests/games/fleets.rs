//! Random fleets. Nothing here looks at letters: the tests' threads share their counter.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::game::{self, COLUMNS, ROWS, SHIPS};
use ship_sinking::position::Orientation;
use ship_sinking::sea::{Sea, SeaError};
use ship_sinking::ship::Ship;

fn fleet(seed: u64) -> Vec<Ship> {
    let mut sea = Sea::new(ROWS, COLUMNS);
    game::build_fleet(&mut sea, SHIPS, &mut ChaCha8Rng::seed_from_u64(seed)).unwrap();
    sea.ships().to_vec()
}

#[test]
fn sizes_2_3_and_4_have_chances_of_20_30_and_50_percent() {
    let ships: Vec<Ship> = (0..5_000).flat_map(fleet).collect();
    for (size, chance) in [(2, 0.2), (3, 0.3), (4, 0.5)] {
        let count = ships.iter().filter(|ship| ship.size() == size).count();
        let share = count as f64 / ships.len() as f64;
        assert!((share - chance).abs() < 0.01, "size {size}: {share}");
    }
}

#[test]
fn random_ships_of_both_orientations_reach_every_edge() {
    let ships: Vec<Ship> = (0..100).flat_map(fleet).collect();
    for way in [Orientation::Horizontal, Orientation::Vertical] {
        let along_and_across = |ship: &Ship| match way {
            Orientation::Horizontal => (ship.column(), ship.row()),
            Orientation::Vertical => (ship.row(), ship.column()),
        };
        let mut edges = [false; 4];
        for ship in ships.iter().filter(|ship| ship.orientation() == way) {
            let (along, across) = along_and_across(ship);
            edges[0] |= along == 0;
            edges[1] |= along + ship.size() == 10;
            edges[2] |= across == 0;
            edges[3] |= across == 9;
        }
        assert_eq!(edges, [true; 4], "{way:?}");
    }
}

/// Released fleets are a promise. If this fails, fix the code, not the snapshot.
#[test]
fn the_fleets_of_many_seeds_stay_fixed() {
    let mut text = String::from("seed: row, column, orientation and size of each ship\n");
    for seed in (0..200).chain([(1 << 31) - 1, 1 << 32, u64::MAX]) {
        text += &format!("{seed}:");
        for ship in fleet(seed) {
            let way = match ship.orientation() {
                Orientation::Horizontal => 'h',
                Orientation::Vertical => 'v',
            };
            text += &format!(" {}{}{way}{}", ship.row(), ship.column(), ship.size());
        }
        text += "\n";
    }
    insta::assert_snapshot!("of_many_seeds", text);
}

#[test]
fn other_seas_take_other_numbers_of_ships() {
    for (rows, columns, ships) in [(1, 30, 3), (30, 1, 3), (20, 25, 26)] {
        let mut sea = Sea::new(rows, columns);
        game::build_fleet(&mut sea, ships, &mut ChaCha8Rng::seed_from_u64(1)).unwrap();
        assert_eq!(sea.ships().len(), ships);
    }
}

#[test]
fn a_full_sea_is_found_out_without_the_generator() {
    for (rows, columns) in [(3, 3), (0, 0)] {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let placed = game::place_at_random(&mut Sea::new(rows, columns), 4, &mut rng);
        assert_eq!(placed, Err(SeaError::NoRoom));
        assert_eq!(rng, ChaCha8Rng::seed_from_u64(1));
    }
}

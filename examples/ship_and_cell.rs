//! The testing `main` of the homework `Ship` and `Cell`. It calls every method, checks the result
//! through the accessors, and exits with a failure as soon as a check fails.
//!
//! `cargo run --example ship_and_cell`

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use ship_sinking::battleship::descriptions::Descriptions;
use ship_sinking::battleship::ship::{Ship, ShipError};
use ship_sinking::battleship::size::Size;
use ship_sinking::cell::Cell;

fn main() -> Result<(), ShipError> {
    test_cell();
    println!("Cell passes.");
    test_ship()?;
    println!("Ship passes.");
    Ok(())
}

fn test_cell() {
    let mut cell = Cell::new();
    assert_eq!((cell.ship(), cell.is_hit()), (None, false));
    cell.set_ship(Some(3));
    assert_eq!((cell.ship(), cell.is_hit()), (Some(3), false));
    cell.set_hit(true);
    assert_eq!((cell.ship(), cell.is_hit()), (Some(3), true));
    cell.set_ship(None);
    cell.set_hit(false);
    assert_eq!((cell.ship(), cell.is_hit()), (None, false));
}

/// Checks every method of `Ship` with `assert!` and `assert_eq!`, as `test_cell` does for `Cell`.
/// It must pass on a correct `Ship`, and fail on as many faulty ones as you can think of.
fn test_ship() -> Result<(), ShipError> {
    // On a square board, a width in place of a height would go unseen.
    let board = Size::new(9, 6);
    let ship = Ship::new("Catalan", 2, 1, 4, true, board)?;
    assert_eq!((ship.name(), ship.length(), ship.hits()), ("Catalan", 4, 0));
    assert_eq!((ship.x_position(), ship.y_position()), (2, 1));
    assert!(ship.is_horizontal());
    assert_eq!(ship.to_string(), "Catalan @ (2,1)");
    assert!(Ship::new("Catalan", 6, 1, 4, true, board).is_err());

    test_mutators(ship.clone())?;
    test_hits(ship.clone())?;
    test_points(ship)?;
    test_random(board)
}

fn test_mutators(mut ship: Ship) -> Result<(), ShipError> {
    assert_eq!(ship.set_name(""), Err(ShipError::EmptyName));
    assert_eq!(ship.set_length(0), Err(ShipError::ZeroLength));
    assert_eq!(ship.set_length(8), Err(ShipError::OffBoard));
    assert_eq!(ship.set_x_position(6), Err(ShipError::OffBoard));
    assert_eq!(ship.set_y_position(6), Err(ShipError::OffBoard));
    assert_eq!(
        (ship.to_string().as_str(), ship.length()),
        ("Catalan @ (2,1)", 4)
    );

    ship.set_name("Canoe")?;
    ship.set_x_position(5)?;
    ship.set_y_position(5)?;
    assert_eq!(ship.to_string(), "Canoe @ (5,5)");
    assert_eq!(ship.set_horizontal(false), Err(ShipError::OffBoard));
    ship.set_length(1)?;
    ship.set_horizontal(false)?;
    assert_eq!((ship.is_horizontal(), ship.length()), (false, 1));
    assert_eq!(ship.set_x_position(9), Err(ShipError::OffBoard));
    Ok(())
}

fn test_hits(mut ship: Ship) -> Result<(), ShipError> {
    assert_eq!(ship.set_hits(5), Err(ShipError::TooManyHits));
    ship.set_hits(3)?;
    assert_eq!(ship.set_length(2), Err(ShipError::TooManyHits));
    assert!(!ship.is_sunk());
    ship.hit();
    assert!(ship.is_sunk());
    ship.hit();
    assert_eq!(ship.hits(), 4);
    Ok(())
}

fn test_points(mut ship: Ship) -> Result<(), ShipError> {
    assert!(ship.has_point(2, 1) && ship.has_point(5, 1));
    assert!(!ship.has_point(1, 1) && !ship.has_point(6, 1) && !ship.has_point(2, 2));
    ship.set_horizontal(false)?;
    assert!(ship.has_point(2, 1) && ship.has_point(2, 4));
    assert!(!ship.has_point(2, 0) && !ship.has_point(2, 5) && !ship.has_point(3, 1));
    Ok(())
}

fn test_random(board: Size) -> Result<(), ShipError> {
    let draw = |seed| {
        Ship::random(
            &mut Descriptions::new(),
            board,
            &mut ChaCha8Rng::seed_from_u64(seed),
        )
    };
    let mut places = Vec::new();
    for seed in 0..2_000 {
        let ship = draw(seed)?;
        assert_eq!(
            (ship.name(), ship.length(), ship.hits()),
            ("Destroyer", 2, 0)
        );
        assert_eq!(ship.to_string(), draw(seed)?.to_string());
        places.push((ship.is_horizontal(), ship.x_position(), ship.y_position()));
    }
    places.sort();
    places.dedup();
    // A ship of length 2 has 8 by 6 horizontal places here, and 9 by 5 vertical ones.
    assert_eq!(places.len(), 8 * 6 + 9 * 5);
    Ok(())
}

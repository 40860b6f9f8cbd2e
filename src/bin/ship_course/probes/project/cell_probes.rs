//! Each public function tries some methods of `Cell` with one ship's index.

use ship_sinking::cell::Cell;

use crate::harness::probing::{call, gives, shows};

fn show_whether_kept(is_kept: bool) {
    if is_kept {
        shows("the same as before");
    } else {
        shows("not the same as before");
    }
}

pub fn new(_index: usize) {
    call("Cell::new", "Cell::new()");
    let mut cell = Cell::new();

    // `new` goes through the mutators. If a value is wrong, and its mutator cannot put it right
    // either, then the mistake is not in `new`. A right `new` passes without the mutators.
    call(
        "Cell::set_ship or Cell::ship",
        "cell.set_ship(None);\ncell.ship()",
    );
    if cell.ship().is_some() {
        cell.set_ship(None);
    }
    gives(cell.ship());
    call(
        "Cell::set_hit or Cell::is_hit",
        "cell.set_hit(false);\ncell.is_hit()",
    );
    if cell.is_hit() {
        cell.set_hit(false);
    }
    gives(cell.is_hit());

    call("Cell::new", "Cell::new().ship()");
    gives(Cell::new().ship());
    call("Cell::new", "Cell::new().is_hit()");
    gives(Cell::new().is_hit());
}

pub fn ship(index: usize) {
    call("Cell::new", "Cell::new()");
    let mut cell = Cell::new();
    for (hit, ship) in [(true, Some(index)), (false, Some(0)), (true, None)] {
        let set_hit = format!("cell.set_hit({hit});");
        call(
            "Cell::set_hit or Cell::is_hit",
            &format!("{set_hit}\ncell.is_hit()"),
        );
        cell.set_hit(hit);
        let before = cell.is_hit();

        let text = format!("{set_hit}\ncell.set_ship({ship:?});");
        call(
            "Cell::set_ship or Cell::ship",
            &format!("{text}\ncell.ship()"),
        );
        cell.set_ship(ship);
        gives(cell.ship());

        let question = "cell.is_hit()  // before and after set_ship";
        call(
            "Cell::set_ship or Cell::is_hit",
            &format!("{text}\n{question}"),
        );
        show_whether_kept(cell.is_hit() == before);
    }
}

pub fn hit(index: usize) {
    for ship in [Some(index), None] {
        let set_ship = format!("cell.set_ship({ship:?});");
        call("Cell::set_ship", &set_ship);
        let mut cell = Cell::new();
        cell.set_ship(ship);
        let before = cell.ship();

        let mut set_hits = String::new();
        for hit in [true, true, false] {
            set_hits += &format!("cell.set_hit({hit}); ");
            let lines = format!("{set_ship}\n{}", set_hits.trim_end());
            call(
                "Cell::set_hit or Cell::is_hit",
                &format!("{lines}\ncell.is_hit()"),
            );
            cell.set_hit(hit);
            gives(cell.is_hit());

            let question = "cell.ship()  // before and after set_hit";
            call("Cell::set_hit", &format!("{lines}\n{question}"));
            show_whether_kept(cell.ship() == before);
        }
    }
}

/// Runs a probe with a ship's index. `cargo test` and `ship_course` both call this.
pub fn run(probe: fn(usize)) {
    probe(3);
}

/// The name of each probe's snapshot, and a function that writes down its calls.
pub fn all_probes() -> Vec<(&'static str, fn())> {
    vec![
        ("project_cell_new", || run(new)),
        ("project_cell_ship", || run(ship)),
        ("project_cell_hit", || run(hit)),
    ]
}

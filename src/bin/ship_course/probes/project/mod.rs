//! The probes of the Battleship project, part by part.

mod ai_probes;
mod board_probes;
mod cell_probes;
mod descriptions_probes;
mod human_probes;
mod map_printer_probes;
mod parser_probes;
mod ship_list_probes;
mod ship_probes;

use crate::harness::runner::{Assignment, Part};

pub fn assignment() -> Assignment {
    let parts = vec![
        Part {
            name: "cell",
            page: "docs/project/1-cell.md",
            needs: vec![],
            class: Some("src/cell.rs"),
            source: include_str!("cell_probes.rs"),
            probes: cell_probes::all_probes(),
        },
        Part {
            name: "ship",
            page: "docs/project/2-ship.md",
            needs: vec!["descriptions"],
            class: Some("src/battleship/ship.rs"),
            source: include_str!("../homework/probes.rs"),
            probes: ship_probes::all_probes(),
        },
        Part {
            name: "ship-list",
            page: "docs/project/3-ship-list.md",
            needs: vec!["ship"],
            class: Some("src/battleship/ship_list.rs"),
            source: include_str!("ship_list_probes.rs"),
            probes: ship_list_probes::all_probes(),
        },
        Part {
            name: "human",
            page: "docs/project/4-human.md",
            needs: vec!["parser"],
            class: Some("src/battleship/human.rs"),
            source: include_str!("human_probes.rs"),
            probes: human_probes::all_probes(),
        },
        Part {
            name: "ai",
            page: "docs/project/5-ai.md",
            needs: vec!["board"],
            class: Some("src/battleship/ai.rs"),
            source: include_str!("ai_probes.rs"),
            probes: ai_probes::all_probes(),
        },
        Part {
            name: "board",
            page: "docs/project/6-board.md",
            needs: vec!["cell", "ship-list"],
            class: Some("src/battleship/board.rs"),
            source: include_str!("board_probes.rs"),
            probes: board_probes::all_probes(),
        },
        Part {
            name: "descriptions",
            page: "docs/project/7-descriptions.md",
            needs: vec![],
            class: Some("src/battleship/descriptions.rs"),
            source: include_str!("descriptions_probes.rs"),
            probes: descriptions_probes::all_probes(),
        },
        Part {
            name: "parser",
            page: "docs/project/8-parser.md",
            needs: vec![],
            class: Some("src/battleship/parser.rs"),
            source: include_str!("parser_probes.rs"),
            probes: parser_probes::all_probes(),
        },
        Part {
            name: "map-printer",
            page: "docs/project/9-map-printer.md",
            needs: vec!["board"],
            class: Some("src/battleship/map_printer.rs"),
            source: include_str!("map_printer_probes.rs"),
            probes: map_printer_probes::all_probes(),
        },
    ];
    let hints = concat!(
        include_str!("../homework/hints.txt"),
        include_str!("hints.txt")
    );
    Assignment {
        parts,
        first_test: "part1_cell",
        hints,
    }
}

// A synthetic submission: enums and match, an ASCII frame numbered on all four sides, a side panel, reports with coordinates and "2 of 4", exit status 3 after a loss.
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::process::ExitCode;

#[derive(Clone, Copy, PartialEq)]
enum Cell { Water, Miss, Ship(usize), Hit }

struct Ship { size: usize, damage: usize }

struct Game { sea: [[Cell; 10]; 10], ships: Vec<Ship>, shots: u32, misses: u32 }

fn roll(sides: usize) -> usize { RandomState::new().hash_one(0u8) as usize % sides }

fn letter(id: usize) -> char { (b'A' + id as u8) as char }

fn prompt(text: &str) -> String {
    print!("{text}\n> ");
    io::stdout().flush().unwrap();
    io::stdin().lines().next().expect("no input").unwrap().trim().to_lowercase()
}

fn coordinate(text: &str) -> Option<usize> {
    loop {
        let answer = prompt(text);
        match answer.parse::<usize>() {
            Ok(n) if n < 10 => return Some(n),
            _ if answer == "q" => return None,
            Ok(n) => eprintln!("error: {n} is outside the sea"),
            Err(e) => eprintln!("error: {e}"),
        }
    }
}

impl Game {
    fn new() -> Self {
        let mut game = Game { sea: [[Cell::Water; 10]; 10], ships: vec![], shots: 0, misses: 0 };
        for id in 0..8 {
            let size = match roll(10) { 0..=1 => 2, 2..=4 => 3, _ => 4 };
            let cells = loop {
                let (r, c, (dr, dc)) = (roll(10), roll(10), [(0, 1), (1, 0)][roll(2)]);
                let cells: Vec<_> = (0..size).map(|i| (r + i * dr, c + i * dc)).collect();
                if cells.iter().all(|&(r, c)| r < 10 && c < 10 && game.sea[r][c] == Cell::Water) {
                    break cells;
                }
            };
            cells.into_iter().for_each(|(r, c)| game.sea[r][c] = Cell::Ship(id));
            game.ships.push(Ship { size, damage: 0 });
        }
        game
    }

    fn afloat(&self) -> usize { self.ships.iter().filter(|s| s.damage < s.size).count() }

    fn print(&self, reveal: bool) {
        let (numbers, edge) = ("    0 1 2 3 4 5 6 7 8 9", "  +---------------------+");
        println!("\n{numbers}\n{edge}");
        for (r, row) in self.sea.iter().enumerate() {
            let line: String = row.iter().flat_map(|cell| [match cell {
                Cell::Ship(id) if reveal => letter(*id),
                Cell::Miss => 'x',
                Cell::Hit => '*',
                _ => '.',
            }, ' ']).collect();
            let panel = match r {
                1 => format!("     ships afloat: {}", self.afloat()),
                2 => format!("     misses left: {}", 12 - self.misses),
                _ => String::new(),
            };
            println!("{r} | {line}| {r}{panel}");
        }
        println!("{edge}\n{numbers}");
    }

    fn fire(&mut self, r: usize, c: usize) -> String {
        self.shots += 1;
        match self.sea[r][c] {
            Cell::Water => { self.sea[r][c] = Cell::Miss; self.misses += 1; "open water".into() }
            Cell::Ship(id) => {
                self.sea[r][c] = Cell::Hit;
                let ship = &mut self.ships[id];
                ship.damage += 1;
                let verb = if ship.damage == ship.size { "sunk" } else { "damaged" };
                format!("ship {} {verb}, {} of {} cells hit", letter(id), ship.damage, ship.size)
            }
            _ => "nothing new".into(),
        }
    }
}

fn main() -> ExitCode {
    let cheat = prompt("Hide the fleet? (y/n)") != "y";
    let mut game = Game::new();
    while game.afloat() > 0 {
        game.print(cheat);
        let Some((r, c)) = coordinate("Target row").and_then(|r| Some((r, coordinate("Target column")?))) else {
            game.print(true);
            println!("Mission aborted. Shots fired: {}", game.shots);
            return ExitCode::SUCCESS;
        };
        println!("({r}, {c}): {}", game.fire(r, c));
        if game.misses == 12 {
            println!("Mission failed.\n  Misses: {}\n  Shots fired: {}", game.misses, game.shots);
            return ExitCode::from(3);
        }
    }
    println!("Mission complete.\n  Shots fired: {}\nThanks for playing!", game.shots);
    ExitCode::SUCCESS
}

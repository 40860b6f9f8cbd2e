//! Times the full-screen game's answer to a key, from the key to the drawn frame.
//!
//! `cargo bench --features screen --bench screen`

#[path = "../screen/game.rs"]
mod game;

use std::time::Instant;

use game::Game;
use ship_sinking::battleship::game::Phase;

fn main() {
    println!("30x30 against hard, with the heat map, in a window of 140 by 40");
    for ships in [5, 100] {
        let (mut placing, mut times) = (Vec::new(), Vec::new());
        for seed in 0..10 {
            let mut game = Game::new(seed, 30, 30, ships);
            game.window.backend_mut().resize(140, 40);
            for key in [">", "v", "r", "!"].repeat(4) {
                let started = Instant::now();
                game.press(key);
                game.draw();
                placing.push(started.elapsed().as_secs_f64() * 1_000.0);
            }
            game.press("ah");
            game.draw();
            while game.phase() == Phase::Firing {
                game.state.move_to(game.best_point());
                let started = Instant::now();
                game.press("!");
                game.draw();
                times.push(started.elapsed().as_secs_f64() * 1_000.0);
            }
        }
        report(&format!("{ships} ships, placing"), placing);
        report(&format!("{ships} ships, firing"), times);
    }
}

fn report(what: &str, mut times: Vec<f64>) {
    times.sort_by(f64::total_cmp);
    let count = times.len();
    let [median, slow, slowest] =
        [count / 2, count * 99 / 100, count - 1].map(|index| times[index]);
    println!(
        "{what}, {count} keys: median {median:.1} ms, 99% within {slow:.1} ms, slowest {slowest:.1} ms"
    );
}

//! Times the full-screen game's answer to a key, from the key to the drawn frame.
//!
//! `cargo bench --features screen --bench screen`

#[path = "../screen/game.rs"]
mod game;

use std::time::Instant;

use game::Game;
use game::state::Phase;

fn main() {
    println!("30x30 against hard, with the heat map, in a window of 140 by 40");
    for ships in [5, 100] {
        let mut times = Vec::new();
        for seed in 0..10 {
            let mut game = Game::new(seed, 30, 30, ships);
            game.window.backend_mut().resize(140, 40);
            game.press("ah");
            game.draw();
            while game.state.phase() == Phase::Firing {
                let started = Instant::now();
                game.fire_well();
                game.draw();
                times.push(started.elapsed().as_secs_f64() * 1_000.0);
            }
        }
        times.sort_by(f64::total_cmp);
        let count = times.len();
        let [median, slow, slowest] =
            [count / 2, count * 99 / 100, count - 1].map(|index| times[index]);
        println!(
            "{ships:>4} ships, {count} shots: median {median:.1} ms, 99% within {slow:.1} ms, slowest {slowest:.1} ms"
        );
    }
}

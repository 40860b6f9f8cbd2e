// A synthetic submission: terse and lower-case, a flat byte array, a clock-seeded xorshift, one "? " prompt for both coordinates, silent retries, column numbers below the sea, the sea before the report.
use std::io::{Write, stdin, stdout};
use std::time::{SystemTime, UNIX_EPOCH};

fn read(p: &str) -> String {
    print!("{p}");
    stdout().flush().ok();
    let mut s = String::new();
    if stdin().read_line(&mut s).unwrap_or(0) == 0 { std::process::exit(0) }
    s.trim().to_string()
}

fn show(b: &[u8; 100], all: bool) {
    for (r, row) in b.chunks(10).enumerate() {
        print!("{r} ");
        for &v in row { print!("{}", if v.is_ascii_uppercase() && !all { '.' } else { v as char }) }
        println!();
    }
    println!("  0123456789");
}

fn main() {
    let mut z = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_nanos() as u64 | 1;
    let mut rnd = |n: usize| { z ^= z << 13; z ^= z >> 7; z ^= z << 17; (z >> 20) as usize % n };
    let mut b = [b'.'; 100];
    for l in b'A'..=b'H' {
        let n = [2, 2, 3, 3, 3, 4, 4, 4, 4, 4][rnd(10)];
        loop {
            let (u, v) = (rnd(10), rnd(11 - n));
            let (p, d) = if rnd(2) == 0 { (u * 10 + v, 1) } else { (v * 10 + u, 10) };
            if (0..n).all(|i| b[p + i * d] == b'.') {
                (0..n).for_each(|i| b[p + i * d] = l);
                break;
            }
        }
    }
    let all = !matches!(&*read("play? "), "y" | "Y");
    let (mut shots, mut miss, mut hits) = (0, 0, [0; 256]);
    println!("row, then column; q quits");
    show(&b, all);
    loop {
        let mut at = vec![];
        while at.len() < 2 {
            let s = read("? ");
            if s == "q" || s == "Q" {
                show(&b, true);
                return println!("quit, {shots} shots");
            }
            if let Ok(k @ 0..=9) = s.parse::<usize>() { at.push(k) }
        }
        let p = at[0] * 10 + at[1];
        let l = b[p];
        shots += 1;
        let msg = if l.is_ascii_uppercase() {
            b[p] = b'*';
            hits[l as usize] += 1;
            format!("{} {} {}", if b.contains(&l) { "hit" } else { "sunk" }, l as char, hits[l as usize])
        } else {
            if l == b'.' { b[p] = b'x' }
            miss += 1;
            "miss".to_string()
        };
        show(&b, all);
        println!("{msg}");
        if !b.iter().any(u8::is_ascii_uppercase) { return println!("won, {shots} shots") }
        if miss == 12 { return println!("lost, {miss} misses, {shots} shots") }
    }
}

//! A synthetic submission: it does not compile.

fn main() {
    let ships: u32 = "eight";
    println!("Destroy {ships} ships before you miss 12 times.");
}

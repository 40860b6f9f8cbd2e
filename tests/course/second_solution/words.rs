//! A synthetic solution of the ten steps, unlike the reference. This is its extra module.

pub fn plural(count: usize, one: &str, ending: &str) -> String {
    format!("{count} {one}{}", if count == 1 { "" } else { ending })
}

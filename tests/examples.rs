//! Each lesson in `examples` is short, and prints what its page shows.

mod support;

use std::fs;

#[test]
fn each_lesson_prints_its_snapshot_and_a_steps_fits_on_one_screen() {
    let mut lessons = 0;
    for file in fs::read_dir("examples").unwrap() {
        let path = file.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        if name.starts_with("step") {
            let lines = fs::read_to_string(&path).unwrap().lines().count();
            assert!(lines <= 45, "{name} has {lines} lines");
        }
        if name != "ship_and_cell" {
            let run = support::run_example(name);
            support::compare(name, &run.output, &run);
            lessons += 1;
        }
    }
    assert_eq!(lessons, 19);
}

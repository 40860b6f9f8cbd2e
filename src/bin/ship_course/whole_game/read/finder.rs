//! Finds the seas among a program's lines: the runs of rows that belong together.

use std::collections::BTreeMap;
use std::ops::Range;

use super::grid::{Grid, Layout, WATER, is_mark};
use super::line::{self, FRAMES, LARGEST, Row, SMALLEST, is_cell};
use super::words::is_picture;

/// Borders and labels may stand between the rows and the column numbers, but not more lines than this.
const NEAR: usize = 4;

pub struct Found {
    pub sea: Grid,
    /// The lines that it takes up.
    pub span: Range<usize>,
    /// What those lines say besides: labels, borders, and panels at the side.
    pub words: Vec<String>,
}

pub fn find_all(lines: &[&str], layout: Layout) -> Vec<Found> {
    let rows: Vec<Option<Row>> = lines
        .iter()
        .map(|line| Row::read(line, layout.columns))
        .collect();
    let mut seas: Vec<Found> = Vec::new();
    let mut start = 0;
    while start < lines.len() {
        let run = without_text(run_from(start, lines, &rows), &rows, layout);
        if run.len() < SMALLEST {
            start += 1;
            continue;
        }
        let free = seas.last().map_or(0, |sea| sea.span.end);
        start = run[run.len() - 1] + 1;
        if let Some(found) = sea_of(&run, &rows, lines, free, layout) {
            start = found.span.end;
            seas.push(found);
        }
    }
    seas
}

/// The lines from here on whose numbers count up or down, or which all have none. Rules may lie between them.
fn run_from(start: usize, lines: &[&str], rows: &[Option<Row>]) -> Vec<usize> {
    let Some(first) = &rows[start] else {
        return Vec::new();
    };
    let mut run = vec![start];
    for index in start + 1..lines.len().min(start + 3 * LARGEST) {
        let follows = rows[index]
            .as_ref()
            .is_some_and(|row| match (first.number, row.number) {
                (Some(first), Some(own)) => {
                    own == first + run.len() || (first >= SMALLEST && own + run.len() == first)
                }
                (None, None) => row.signs.len() == first.signs.len(),
                _ => false,
            });
        if follows {
            run.push(index);
        } else if !is_decoration(lines[index]) || index > run[run.len() - 1] + 3 {
            break;
        }
    }
    run
}

/// A line next to the sea may happen to have the next number, as in "10 shots were used".
fn without_text(mut run: Vec<usize>, rows: &[Option<Row>], layout: Layout) -> Vec<usize> {
    let own: Vec<&Row> = run.iter().flat_map(|&index| &rows[index]).collect();
    let [first, middle @ .., last] = &own[..] else {
        return Vec::new();
    };
    if first.is_text(middle, layout) {
        return Vec::new();
    }
    if last.is_text(middle, layout) {
        run.pop();
    }
    run
}

/// The sea whose rows are the lines of this run, if they are a sea at all. It takes no line before `free`.
fn sea_of(
    run: &[usize],
    rows: &[Option<Row>],
    lines: &[&str],
    free: usize,
    layout: Layout,
) -> Option<Found> {
    let mut span = run[0]..run[run.len() - 1] + 1;
    let headers = headers(&span, lines, free, layout.columns);
    let mut column_numbers = 0..0;
    for &index in headers.iter().rev() {
        span = span.start.min(index)..span.end.max(index + 1);
        column_numbers = line::numbering(lines[index], layout.columns);
    }
    while span.start > free && is_border(lines[span.start - 1]) {
        span.start -= 1;
    }
    while span.end < lines.len() && is_border(lines[span.end]) {
        span.end += 1;
    }
    let mut words = Vec::new();
    for index in span.clone() {
        if run.contains(&index) {
            words.extend(line::panel(lines[index], layout));
        } else if headers.contains(&index) {
            words.extend(line::beside_the_numbers(lines[index]));
        } else if !lines[index].is_empty() {
            // What looks like a border may be a drawing, which comes only with some outcomes.
            words.push(lines[index].into());
        }
    }

    let mut rows: Vec<&Row> = run.iter().flat_map(|&index| &rows[index]).collect();
    rows.sort_by_key(|row| row.number);
    let water = layout.water.or_else(|| water(&rows))?;
    let sea = Grid {
        cells: cells(&rows, water, column_numbers.len(), layout.columns)?,
        water,
        row_numbers: rows[0]
            .number
            .map_or(0..0, |first| first..first + rows.len()),
        column_numbers,
        text: lines[span.clone()].join("\n"),
    };
    Some(Found { sea, span, words })
}

/// The lines with the column numbers: one above the rows, one below them, or both.
fn headers(rows: &Range<usize>, lines: &[&str], free: usize, columns: usize) -> Vec<usize> {
    let above = (free.max(rows.start.saturating_sub(NEAR))..rows.start).collect();
    let above = best_header(above, lines, columns);
    let mut below = Vec::new();
    for (index, line) in lines.iter().enumerate().skip(rows.end).take(NEAR) {
        below.insert(0, index);
        // After a gap or a title, a second line of numbers belongs to the next sea.
        if above.is_some() && !is_border(line) {
            break;
        }
    }
    above
        .into_iter()
        .chain(best_header(below, lines, columns))
        .collect()
}

/// The line that numbers the most columns. If several lines number as many, it is the last of them.
fn best_header(mut near: Vec<usize>, lines: &[&str], columns: usize) -> Option<usize> {
    near.retain(|&index| line::numbering(lines[index], columns).len() >= columns.div_ceil(2));
    near.into_iter()
        .max_by_key(|&index| line::numbering(lines[index], columns).len())
}

fn is_decoration(line: &str) -> bool {
    !line.contains(|sign: char| sign.is_alphanumeric() || is_picture(sign))
}

fn is_border(line: &str) -> bool {
    is_decoration(line) && line.trim().chars().count() >= SMALLEST
}

/// The sign for water is the dot, if there are plenty. Otherwise it is the commonest sign.
fn water(rows: &[&Row]) -> Option<char> {
    let mut counts = BTreeMap::new();
    for &sign in rows.iter().flat_map(|row| &row.signs) {
        if !FRAMES.contains(sign) {
            *counts.entry(sign).or_insert(0) += 1;
        }
    }
    if counts.get(&WATER) >= Some(&(2 * rows.len())) {
        return Some(WATER);
    }
    let (sign, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    (!sign.is_ascii_digit()).then_some(sign)
}

/// The rows' cells, unless they are numbered lines of text. `numbered` is how many columns have a number.
fn cells(rows: &[&Row], water: char, numbered: usize, columns: usize) -> Option<Vec<Vec<char>>> {
    let mut cells = without(rows, "", water, columns);
    if cells.iter().any(|row| row.len() != columns) {
        cells = without(rows, FRAMES, water, columns);
    }
    let has_full_stops = rows.iter().all(|row| row.has_full_stop);
    if has_full_stops
        && cells
            .iter()
            .all(|row| row.len() > columns && row[0] == WATER)
    {
        for row in &mut cells {
            row.remove(0);
        }
    }
    // Rows differ in length if a panel stands beside them.
    let mut width = cells.iter().map(Vec::len).min()?;
    if numbered > 0 && cells.iter().any(|row| row.len() > width) {
        width = width.min(numbered);
    }
    let mut open = 0;
    let mut text = 0;
    for row in &mut cells {
        row.truncate(width);
        for sign in row {
            if *sign == water {
                *sign = WATER;
            }
            if *sign == WATER || is_mark(*sign) {
                open += 1;
            } else if sign.is_alphanumeric() && !is_cell(*sign) {
                text += 1;
            }
        }
    }
    let has_size = (SMALLEST..=LARGEST).contains(&width) && rows.len() <= LARGEST;
    (has_size && 4 * open > width * rows.len() && text < open).then_some(cells)
}

/// The rows' signs without these frames, and without each border that has one sign all the way down.
fn without(rows: &[&Row], frames: &str, water: char, columns: usize) -> Vec<Vec<char>> {
    let mut rows: Vec<Vec<char>> = rows.iter().map(|row| row.signs.clone()).collect();
    for row in &mut rows {
        row.retain(|sign| !frames.contains(*sign));
    }
    for column in (0..rows[0].len()).rev() {
        if !is_cell(rows[0][column]) {
            remove_if_a_border(&mut rows, column, water);
        }
    }
    // A ship or marks can fill a column too. So such a sign is a border only at a side of rows that are too long.
    for side in [rows[0].len().saturating_sub(1), 0] {
        if rows.iter().all(|row| row.len() > columns) {
            remove_if_a_border(&mut rows, side, water);
        }
    }
    rows
}

fn remove_if_a_border(rows: &mut [Vec<char>], column: usize, water: char) {
    let sign = rows[0][column];
    if sign != water && rows.iter().all(|row| row.get(column) == Some(&sign)) {
        for row in rows {
            row.remove(column);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Rules;

    const ROWS: [&str; 10] = [
        "AAA......B",
        ".........B",
        "..x.......",
        "....C*C...",
        "..........",
        "D.........",
        "D.....EEEE",
        "..........",
        "...X......",
        "FF......GG",
    ];

    /// In `row`, # stands for the row's number and @ for its cells. In `cell`, @ is the cell.
    fn drawn(top: &str, row: &str, cell: &str, bottom: &str) -> String {
        let line = |(number, cells): (usize, &str)| {
            let cells: String = cells
                .chars()
                .map(|sign| cell.replace('@', &sign.to_string()))
                .collect();
            row.replace('#', &number.to_string()).replace('@', &cells) + "\n"
        };
        let rows: String = ROWS.into_iter().enumerate().map(line).collect();
        format!("Hit number 2!\n{top}\n{rows}{bottom}\nRow 0-9?")
    }

    fn seas(text: &str) -> Vec<Grid> {
        seas_of(text, 10)
    }

    fn seas_of(text: &str, columns: usize) -> Vec<Grid> {
        let layout = Layout::new(&Rules {
            columns,
            ..Rules::default()
        });
        let found = find_all(&Vec::from_iter(text.lines()), layout);
        found.into_iter().map(|found| found.sea).collect()
    }

    fn rows(grid: &Grid) -> Vec<String> {
        grid.cells.iter().map(String::from_iter).collect()
    }

    #[test]
    fn every_layout_gives_the_same_sea() {
        let numbers = "  0 1 2 3 4 5 6 7 8 9";
        for (top, row, cell, bottom) in [
            (numbers, "#@", " @", ""),
            (" 0123456789", "#@", "@", ""),
            ("", "#: @", "@\t", numbers),
            ("r\\c 00 01 02 03 04 05 06 07 08 09", "Row 0# @", "[@]", ""),
            (
                &format!("{numbers}\n ┌──────┐"),
                "# │@\n ├───┼───┤",
                " @ │",
                " └──────┘",
            ),
            (
                &format!("+------+\n{numbers}\n\n"),
                "| # |@| #",
                " @",
                &format!("+------+\n{numbers}"),
            ),
            (numbers, "* # : @ *", "@ ", "*********"),
            (numbers, "# [@]", "'@', ", ""),
            (numbers, "@ <- #", "@\t", ""),
            (numbers, "Ligne # * @*", "@ ", ""),
            (numbers, "#.  @", "@ ", ""),
            (&numbers.repeat(2), "# ..........    # @", "@", ""),
            (&numbers.repeat(2), "# @    # @", "@ ", ""),
        ] {
            let text = drawn(top, row, cell, bottom);
            let [sea] = &seas(&text)[..] else {
                panic!("{text}")
            };
            assert_eq!(rows(sea), ROWS, "{text}");
            assert_eq!(
                (&sea.row_numbers, &sea.column_numbers),
                (&(0..10), &(0..10)),
                "{text}"
            );
            assert!(
                !sea.text.contains("Hit") && !sea.text.contains('?'),
                "{text}"
            );
        }
    }

    #[test]
    fn a_line_that_happens_to_have_the_next_number_is_no_row() {
        let lines = [
            "Quitting early! 10 shots were used.",
            "10 misses left",
            "Faced 10 bad deeds",
            "10 SHOTS WERE FIRED...",
            "Turn 10 (0-9, q):",
            "10 ♥♥♥♥♥♥♥♥♥♥",
        ];
        for line in lines {
            let text = drawn(" 0123456789", "#@", "@", line)
                .replace("9FF......GG", "9FFFHHHH**x  Shots: 3");
            assert_eq!(seas(&text)[0].size(), (10, 10), "{line}");
        }
        let sea: String = (1..=10)
            .map(|number| format!("{number:2} ..........\n"))
            .collect();
        assert_eq!(
            seas(&format!("0 shots so far\n{sea}"))[0].row_numbers,
            1..11
        );
    }

    #[test]
    fn a_panel_beside_the_rows_is_no_part_of_the_sea() {
        let text = drawn(" 0123456789", "#@", "@", "").replace("B\n", "B   Shots: 12\n");
        assert_eq!(rows(&seas(&text)[0]), ROWS);
    }

    #[test]
    fn a_faulty_sea_is_read_as_it_is() {
        let bare = &seas(&drawn("", "@", "@ ", ""))[0];
        assert_eq!(rows(bare), ROWS);
        assert!(bare.row_numbers.is_empty() && bare.column_numbers.is_empty());

        let good = drawn(" 0123456789", "#@", "@", "");
        let waves = &seas(&good.replace('.', "~"))[0];
        assert_eq!(
            (rows(waves), waves.water),
            (ROWS.map(String::from).to_vec(), '~')
        );
        assert_eq!(
            rows(&seas(&good.replace("FF......GG", "ffffhhh.gg").to_lowercase())[0])[9],
            "ffffhhh.gg"
        );
        assert_eq!(seas(&good.replace("9FF......GG\n", ""))[0].size(), (9, 10));
        assert_eq!(
            seas(&drawn(" 0123456789", "#@.", "@", ""))[0].size(),
            (10, 11)
        );
        assert_eq!(rows(&seas(&good.replace('G', "["))[0])[9], "FF......[[");
    }

    #[test]
    fn numbers_may_start_at_1_and_rows_may_count_down() {
        let lines = ROWS
            .iter()
            .zip(1..)
            .map(|(cells, number)| format!("{number:2} {cells}\n"));
        let lines: Vec<String> = lines.collect();
        for text in [
            format!("   12345678910\n{}", lines.concat()),
            format!("   1234567891\n            0\n{}", lines.concat()),
            format!(
                "{}   12345678910",
                String::from_iter(lines.iter().rev().cloned())
            ),
        ] {
            let sea = &seas(&text)[0];
            assert_eq!(rows(sea), ROWS, "{text}");
            assert_eq!(
                [&sea.row_numbers, &sea.column_numbers],
                [&(1..11); 2],
                "{text}"
            );
        }
    }

    #[test]
    fn labels_of_two_digits_are_read_however_they_are_set() {
        let rows: String = (1..=12)
            .map(|row| format!("{row:2} .............\n"))
            .collect();
        for header in [
            " 1  2  3  4  5  6  7  8  9 10 11 12 13",
            "01 02 03 04 05 06 07 08 09 10 11 12 13",
            "12345678910111213",
            "         1111\n1234567890123",
            "1234567891111\n         0123",
        ] {
            let sea = &seas_of(&format!("{header}\n{rows}"), 13)[0];
            assert_eq!(sea.size(), (12, 13), "{header}");
            assert_eq!(
                (&sea.row_numbers, &sea.column_numbers),
                (&(1..13), &(1..14)),
                "{header}"
            );
        }
    }

    #[test]
    fn a_ship_or_misses_that_fill_a_column_are_no_border() {
        let text = "  01234\n0|Ax...|\n1|Ax...|\n2|Ax...|\n3|Ax...|\n4|Ax...|";
        assert_eq!(rows(&seas_of(text, 5)[0]), ["Ax..."; 5]);
        let text = "  01234\n0: ..*..\n1: ..*..\n2: ..*..\n3: ..*..\n4: ..*..";
        assert_eq!(rows(&seas_of(text, 5)[0]), ["..*.."; 5]);
    }

    #[test]
    fn small_ship_letters_run_as_far_as_the_fleet() {
        let layout = Layout::new(&Rules {
            ships: 26,
            ..Rules::default()
        });
        let due = [
            "iijjkkllzz",
            "aa........",
            "..........",
            "....bb....",
            "mmnnooppqq",
        ];
        let mut text = " 0123456789\n".to_string();
        for (number, cells) in due.iter().enumerate() {
            text += &format!("{number}{cells}\n");
        }
        let found = find_all(&Vec::from_iter(text.lines()), layout);
        assert_eq!(rows(&found[0].sea), due);
    }

    #[test]
    fn lists_and_banners_are_no_seas() {
        let list: String = (1..=8)
            .map(|number| format!("{number}. Type a row.\n"))
            .collect();
        let banner = "*********\n*  AHOY *\n*********\n".repeat(3);
        let log: String = (1..=8)
            .map(|number| format!("{number:02} [0.000 s] {number},0: miss\n"))
            .collect();
        assert_eq!(seas(&(list + &banner + &log)), []);
    }
}

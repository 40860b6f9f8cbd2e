//! Finds the seas among a program's lines, however they are spaced and framed.

use std::collections::BTreeMap;
use std::ops::Range;

use ship_sinking::position::Position;

use super::line::{FRAMES, LARGEST, Row, SMALLEST, is_cell, numbering, row};

pub const WATER: char = '.';
/// A sea as a program shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// Row by row, all of one length, with [`WATER`] in place of the program's own sign for it.
    pub cells: Vec<Vec<char>>,
    pub water: char,
    /// The numbers beside the rows, and those above or below the columns. Empty if there are none.
    pub row_numbers: Range<usize>,
    pub column_numbers: Range<usize>,
    /// All its lines, as they were printed.
    pub text: String,
}

impl Grid {
    pub fn size(&self) -> (usize, usize) {
        (self.cells.len(), self.cells[0].len())
    }

    /// Off the sea there is water.
    pub fn at(&self, cell: Position) -> char {
        let row = self.cells.get(cell.row);
        *row.and_then(|row| row.get(cell.column)).unwrap_or(&WATER)
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> + use<> {
        let (rows, columns) = self.size();
        (0..rows * columns).map(move |index| Position::new(index / columns, index % columns))
    }

    /// The cells that differ from those of an earlier sea.
    pub fn changes_since(&self, earlier: &Grid) -> Vec<Position> {
        let has_changed = |cell: &Position| self.at(*cell) != earlier.at(*cell);
        self.positions().filter(has_changed).collect()
    }
}

/// Each sea, and the lines that it takes up.
pub fn find_all(lines: &[&str], columns: usize) -> Vec<(Range<usize>, Grid)> {
    let rows: Vec<Option<Row>> = lines.iter().map(|line| row(line, columns)).collect();
    let (mut seas, mut start, mut free) = (Vec::new(), 0, 0);
    while start < lines.len() {
        let run = without_text(run_from(start, lines, &rows), &rows, columns);
        let (Some(last), true) = (run.last(), run.len() >= SMALLEST) else {
            start += 1;
            continue;
        };
        let (span, column_numbers) = with_frame(start..last + 1, free, lines);
        let mut run: Vec<&Row> = run.iter().flat_map(|&index| &rows[index]).collect();
        run.sort_by_key(|row| row.number);
        start = last + 1;
        if let Some((cells, water)) = cells(&run, column_numbers.len(), columns) {
            let grid = Grid {
                cells,
                water,
                row_numbers: run[0].number.map_or(0..0, |first| first..first + run.len()),
                column_numbers,
                text: lines[span.clone()].join("\n"),
            };
            (start, free) = (span.end, span.end);
            seas.push((span, grid));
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
                (Some(start), Some(own)) => {
                    own == start + run.len() || (start >= SMALLEST && own + run.len() == start)
                }
                (start, own) => start == own && row.signs.len() == first.signs.len(),
            });
        if follows {
            run.push(index);
        } else if lines[index].contains(char::is_alphanumeric) || index > run[run.len() - 1] + 3 {
            break;
        }
    }
    run
}

/// A line next to the sea may happen to have the next number, as in "10 shots were used".
fn without_text(mut run: Vec<usize>, rows: &[Option<Row>], columns: usize) -> Vec<usize> {
    let row = |index: &usize| rows[*index].as_ref();
    let dotted = run.iter().flat_map(row).filter(|row| row.dots(columns) > 0);
    let has_dots = 2 * dotted.count() > run.len();
    let is_text = |index: &usize| row(index).is_some_and(|row| row.is_text(columns, has_dots));
    run.pop_if(|last| is_text(last));
    if run.first().is_some_and(is_text) {
        run.clear();
    }
    run
}

/// The rows' lines with the borders and column numbers next to them, and those numbers.
/// No line before `free` is taken.
fn with_frame(mut span: Range<usize>, free: usize, lines: &[&str]) -> (Range<usize>, Range<usize>) {
    // The digits of a 10 may stand one above the other.
    let is_decoration = |index: &usize| {
        matches!(lines[*index].trim(), "0" | "1") || !lines[*index].contains(char::is_alphanumeric)
    };
    let has_numbers = |index: &usize| !numbering(lines[*index]).is_empty();
    let above = (free..span.start)
        .rev()
        .take(4)
        .find(|index| !is_decoration(index));
    let below = (span.end..lines.len())
        .take(4)
        .find(|index| !is_decoration(index));
    let above = above.filter(has_numbers);
    // After an empty line, the numbers belong to the next sea.
    let is_attached = |index: &usize| above.is_none() || !lines[span.end..*index].contains(&"");
    let below = below.filter(has_numbers).filter(is_attached);
    span = above.unwrap_or(span.start)..below.map_or(span.end, |index| index + 1);

    let is_border = |index: &usize| is_decoration(index) && lines[*index].trim().len() >= SMALLEST;
    span.start -= (free..span.start).rev().take_while(is_border).count();
    span.end += (span.end..lines.len()).take_while(is_border).count();
    (
        span,
        above
            .or(below)
            .map_or(0..0, |index| numbering(lines[index])),
    )
}

/// The rows' cells and the sign for water, if they are a sea at all.
fn cells(rows: &[&Row], numbered: usize, columns: usize) -> Option<(Vec<Vec<char>>, char)> {
    let water = water(rows)?;
    let mut cells = unframed(rows, water, columns);
    // Rows differ in length if a panel stands beside them.
    let mut width = cells.iter().map(Vec::len).min()?;
    if numbered > 0 && cells.iter().any(|row| row.len() > width) {
        width = width.min(numbered);
    }
    for row in &mut cells {
        row.truncate(width);
        row.iter_mut()
            .filter(|sign| **sign == water)
            .for_each(|sign| *sign = WATER);
    }
    // Numbered lines of text have many small letters or digits, and few of any one sign.
    let all = cells.concat();
    let open = all.iter().filter(|&&sign| sign == WATER).count();
    let text = all
        .iter()
        .filter(|&&sign| sign.is_alphanumeric() && !is_cell(sign));
    let has_size = (SMALLEST..=LARGEST).contains(&width) && cells.len() <= LARGEST;
    (has_size && 3 * open > all.len() && text.count() < open).then_some((cells, water))
}

/// Dots, if there are plenty. Otherwise it is the commonest sign.
fn water(rows: &[&Row]) -> Option<char> {
    let mut counts = BTreeMap::new();
    for &sign in rows.iter().flat_map(|row| &row.signs) {
        *counts.entry(sign).or_insert(0) += usize::from(!FRAMES.contains(sign));
    }
    if counts.get(&WATER) >= Some(&(SMALLEST * rows.len())) {
        return Some(WATER);
    }
    let (sign, _) = counts.into_iter().max_by_key(|(_, count)| *count)?;
    (!sign.is_ascii_digit()).then_some(sign)
}

/// The rows' signs without what stands around the cells.
fn unframed(rows: &[&Row], water: char, columns: usize) -> Vec<Vec<char>> {
    let without = |frames: &str| {
        let mut signs: Vec<Vec<char>> = rows.iter().map(|row| row.signs.clone()).collect();
        signs
            .iter_mut()
            .for_each(|row| row.retain(|sign| !frames.contains(*sign)));
        without_borders(signs, water, columns)
    };
    let mut cells = without("");
    if cells.iter().any(|row| row.len() != columns) {
        cells = without(FRAMES);
    }
    let has_one_more = |row: &Vec<char>| row.len() > columns && row[0] == WATER;
    if rows.iter().all(|row| row.has_full_stop) && cells.iter().all(has_one_more) {
        cells.iter_mut().for_each(|row| _ = row.remove(0));
    }
    cells
}

/// Drops each column that has one sign all the way down, other than water.
fn without_borders(mut rows: Vec<Vec<char>>, water: char, columns: usize) -> Vec<Vec<char>> {
    for column in (0..rows[0].len()).rev() {
        let sign = rows[0][column];
        let is_border = sign != water && rows.iter().all(|row| row.get(column) == Some(&sign));
        // Hits can fill a column too.
        if is_border && (sign != '*' || rows.iter().all(|row| row.len() > columns)) {
            rows.iter_mut().for_each(|row| _ = row.remove(column));
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::*;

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
        let found = find_all(&Vec::from_iter(text.lines()), 10);
        found.into_iter().map(|(_, grid)| grid).collect()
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
            rows(&seas(&good.replace("FF......GG", "ffffhhh.gg"))[0])[9],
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

//! A game's output, grouped into its parts: the opening, a turn for each shot, and the close.

use super::pieces::{self, Kind, Piece};

#[derive(Clone, Default)]
pub struct Part(pub Vec<Piece>);

impl Part {
    pub fn all(&self, kind: Kind) -> impl Iterator<Item = &Piece> {
        self.0.iter().filter(move |piece| piece.kind == kind)
    }

    pub fn find(&self, kind: Kind) -> Option<&Piece> {
        self.all(kind).next()
    }

    pub fn count(&self, kind: Kind) -> usize {
        self.all(kind).count()
    }

    /// The kinds of those pieces that pass the test, in order.
    pub fn kinds(&self, test: impl Fn(Kind) -> bool) -> Vec<Kind> {
        self.0
            .iter()
            .map(|piece| piece.kind)
            .filter(|&kind| test(kind))
            .collect()
    }

    pub fn is_hit(&self) -> bool {
        !self
            .kinds(|kind| matches!(kind, Kind::HitCount | Kind::Hit | Kind::Destroyed))
            .is_empty()
    }

    /// The seas that come after the last prompt.
    pub fn closing_seas(&self) -> Vec<&Piece> {
        let end = self
            .0
            .iter()
            .rev()
            .take_while(|piece| !piece.kind.is_prompt());
        end.filter(|piece| piece.kind == Kind::Sea).collect()
    }

    /// Takes texts that are beyond recognition for those that are missing, if their numbers agree.
    pub fn guess_from(&mut self, expected: &Part) {
        let is_text = |kind| kind != Kind::Sea && kind != Kind::Blank;
        let mut missing = expected.kinds(is_text);
        missing.retain(|&kind| self.count(kind) == 0);
        if self.count(Kind::Unknown) == missing.len() {
            let unknown = self
                .0
                .iter_mut()
                .filter(|piece| piece.kind == Kind::Unknown);
            unknown
                .zip(missing)
                .for_each(|(piece, kind)| piece.kind = kind);
        }
    }
}

#[derive(Clone)]
pub struct Log {
    /// Always at least two: the opening and the close.
    pub parts: Vec<Part>,
}

impl Log {
    pub fn parse(output: &str) -> Log {
        let mut pieces = pieces::cut(output);
        make_water_dots(&mut pieces);
        let starts_turn = |piece: &Piece| matches!(piece.kind, Kind::Sea | Kind::RowPrompt);
        let mut first_turn = pieces.iter().position(starts_turn).unwrap_or(pieces.len());
        if first_turn < pieces.len() && first_turn > 0 && pieces[first_turn - 1].kind == Kind::Blank
        {
            first_turn -= 1;
        }

        // A later text can only resemble these.
        for piece in &mut pieces[first_turn..] {
            if matches!(piece.kind, Kind::Greeting | Kind::Goal) {
                piece.kind = Kind::Unknown;
            }
        }

        let mut parts = vec![Part(pieces[..first_turn].to_vec())];
        let mut part = Part::default();
        let mut has_report = false;
        for (index, piece) in pieces.iter().enumerate().skip(first_turn) {
            let mut later = pieces[index + 1..]
                .iter()
                .filter(|piece| piece.kind != Kind::Blank);
            let next = later.next().map(|piece| piece.kind);
            let follows_target = part
                .0
                .iter()
                .rfind(|piece| piece.kind != Kind::Blank)
                .is_some_and(|piece| piece.kind == Kind::ColumnPrompt);
            // What stands between a target and the next sea reports the shot, unless it is an echo.
            let is_odd_report = piece.kind == Kind::Unknown
                && piece.text.len() > 2
                && follows_target
                && next == Some(Kind::Sea);
            has_report |= piece.kind.is_report() || is_odd_report;
            part.0.push(piece.clone());
            let goes_on = next.is_some_and(|next| {
                next.is_report() || (next == Kind::Unknown && later.next().is_some())
            });
            if has_report && !goes_on {
                parts.push(std::mem::take(&mut part));
                has_report = false;
            }
        }
        parts.push(part);
        Log { parts }
    }

    pub fn shots(&self) -> usize {
        self.parts.len() - 2
    }

    pub fn close(&self) -> &Part {
        &self.parts[self.parts.len() - 1]
    }

    pub fn ending(&self) -> Option<&Piece> {
        self.close().0.iter().find(|piece| piece.kind.is_ending())
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.parts.iter().flat_map(|part| &part.0)
    }

    pub fn seas(&self) -> impl Iterator<Item = &Piece> {
        self.pieces().filter(|piece| piece.kind == Kind::Sea)
    }

    /// Each part as a terminal would show it, with the typed lines after their prompts.
    pub fn shown(&self, input: &str) -> Vec<String> {
        let mut typed = input.lines();
        let mut line = |piece: &Piece| {
            let answer = if piece.kind.is_prompt() {
                typed.next()
            } else {
                None
            };
            format!("{}{}", piece.text, answer.unwrap_or(""))
                .trim_end()
                .to_string()
                + "\n"
        };
        self.parts
            .iter()
            .map(|part| part.0.iter().map(&mut line).collect())
            .collect()
    }
}

/// Whatever fills most of the first sea is water.
fn make_water_dots(pieces: &mut [Piece]) {
    let first = pieces.iter().find(|piece| piece.kind == Kind::Sea);
    let cells = first.map(|sea| sea.cells.concat()).unwrap_or_default();
    let is_most =
        |cell: &&char| 2 * cells.iter().filter(|other| other == cell).count() > cells.len();
    let Some(&water) = cells.iter().find(is_most) else {
        return;
    };
    for cell in pieces
        .iter_mut()
        .flat_map(|piece| &mut piece.cells)
        .flatten()
    {
        if *cell == water {
            *cell = '.';
        }
    }
}

//! A harmless habit never costs a correct game points, alone or with another.

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::tool::*;

/// A name, and the changes to the plain game.
type Habit = (&'static str, &'static [(&'static str, &'static str)]);

// Most habits add code next to one of these lines, which they keep for the next habit.
const START: &str = "    srand(time(NULL));";
const END: &str = "    play();";
const BEFORE_A_TURN: &str = "        draw(cheat);";
const AFTER_A_SHOT: &str = "        fire(row, column);";
const BELOW_THE_SEA: &str = "    // The sea ends here.";
const COMPLAINT: &str = "puts(\"That is not on the sea.\");";

/// In the new text, `@` stands for the old.
const HABITS: &[Habit] = &[
    // The looks.
    (
        "axis-label",
        &[("    for (int r = 0; r < ROWS; r++) {", "puts(\"row\");@")],
    ),
    (
        "title",
        &[(
            "    printf(\"\\n  \");",
            "puts(\"~~~ THE NORTH SEA ~~~\\n      column\");@",
        )],
    ),
    ("from-one", &[("FIRST = 0", "FIRST = 1")]),
    ("dense", &[("\"%3d\"", "\"%d\""), ("\"%3c\"", "\"%c\"")]),
    (
        "boxes",
        &[
            ("\"%3c\"", "\"| %c \""),
            (
                "        putchar('\\n');",
                "printf(\"|\\n  +---+---+---+\");@",
            ),
        ],
    ),
    ("colour", &[("\"%3c\"", "\"\\033[1;34m%3c\\033[0m\"")]),
    (
        "rows-count-down",
        &[("r = 0; r < ROWS; r++", "r = ROWS - 1; r >= 0; r--")],
    ),
    (
        "numbers-all-round",
        &[
            ("        putchar('\\n');", "printf(\" %d\", FIRST + r);@"),
            (
                BELOW_THE_SEA,
                "for (int c = 0; c < COLUMNS; c++) printf(\" %2d\", FIRST + c); puts(\"\");\n@",
            ),
        ],
    ),
    (
        "panel",
        &[(
            "        putchar('\\n');",
            "if (r == 1) printf(\"   Shots: %d\", shots); if (r == 2) printf(\"   Sunk: %d\", sunk);@",
        )],
    ),
    (
        "legend",
        &[(
            BELOW_THE_SEA,
            "puts(\"x = Splash, * = hit, . = unknown, A-H = ships\");\n@",
        )],
    ),
    ("capital-x", &[("= 'x'", "= 'X'")]),
    (
        "two-seas",
        &[(BEFORE_A_TURN, "if (cheat) draw(1); draw(0);")],
    ),
    (
        "clears-the-screen",
        &[(AFTER_A_SHOT, "printf(\"\\033[2J\\033[H\");@")],
    ),
    (
        "sea-after-every-ending",
        &[("    if (sunk == SHIPS) printf", "draw(1);@")],
    ),
    // The words.
    (
        "rules-first",
        &[(
            START,
            "puts(\"1. Pick a row.\\n2. Pick a column.\\n3. Sink 8 ships.\\n4. Miss under 12 \
             times.\\n5. Have fun.\");@",
        )],
    ),
    (
        "score-line",
        &[
            (
                AFTER_A_SHOT,
                "@printf(\"Shots: %d  Misses: %d\\n\", shots, misses);",
            ),
            ("You win with %d shots.\\n\", shots", "You win.\\n\""),
        ],
    ),
    (
        "fleet-list",
        &[(
            BEFORE_A_TURN,
            "@for (int s = 0; s < SHIPS; s++) printf(\"%c: %s\\n\", 'A' + s, hits[s] == length[s] \
             ? \"sunk\" : \"afloat\");",
        )],
    ),
    (
        "echo",
        &[(
            AFTER_A_SHOT,
            "printf(\"Firing at %d, %d...\\n\", FIRST + row, FIRST + column);@",
        )],
    ),
    (
        "random-taunts",
        &[(
            "puts(\"Splash.\");",
            "puts(rand() % 2 ? \"Only fish.\" : \"Try harder!\");",
        )],
    ),
    (
        "chinese",
        &[
            ("Splash.", "未命中"),
            ("Ship %c has %d hits.", "%c号船被击中%d次"),
            ("It goes down.", "击沉"),
            ("It is still afloat.", "命中"),
            ("\"Row\"", "\"行\""),
            ("\"Column\"", "\"列\""),
        ],
    ),
    (
        "debugging",
        &[(
            AFTER_A_SHOT,
            "fprintf(stderr, \"DEBUG %d %d\\n\", row, column);@",
        )],
    ),
    (
        "last-words-as-an-error",
        &[
            ("else printf(\"You lose", "else fprintf(stderr, \"You lose"),
            ("    return 0;\n}", "return 1; }"),
        ],
    ),
    (
        "block-letters",
        &[
            (
                "\"It goes down.\" : \"It is still afloat.\"",
                "\"### # #\\n#   # #\\n### ###\" : \"\"",
            ),
            ("printf(\"\\n  \");", "printf(\"  \");"),
        ],
    ),
    (
        "no-spaces",
        &[("Ship %c has %d hits.", "Ship%cwas hit%dtimes")],
    ),
    // The questions.
    ("arrow", &[("\"%s: \"", "\"%s\\n> \"")]),
    (
        "one-prompt",
        &[("\"Row\"", "\"Number\""), ("\"Column\"", "\"Number\"")],
    ),
    (
        "turn-number",
        &[(BEFORE_A_TURN, "@printf(\"Turn %d. \", shots + 1);")],
    ),
    (
        "name",
        &[(START, "printf(\"Ahoy, %s!\\n\", ask(\"Your name\"));@")],
    ),
    (
        "enter-to-start",
        &[("    while (sunk < SHIPS", "ask(\"Press Enter to begin\");@")],
    ),
    (
        "menu",
        &[(
            START,
            "while (strcmp(ask(\"1) Play\\n2) Help\\nChoose\"), \"1\")) puts(\"Sink them all.\");@",
        )],
    ),
    (
        "enter-to-go-on",
        &[(AFTER_A_SHOT, "@ask(\"Press Enter to fire again\");")],
    ),
    (
        "enter-after-a-sinking",
        &[(
            "\"It is still afloat.\");",
            "@if (hits[ship] == length[ship]) ask(\"Hit Enter to celebrate\");",
        )],
    ),
    (
        "enter-after-a-complaint",
        &[(COMPLAINT, "@ask(\"Enter for another try\");")],
    ),
    (
        "are-you-sure",
        &[(
            "            draw(1);",
            "if (*ask(\"Really give up (y/n)\") != 'y') continue;@",
        )],
    ),
    (
        "once-more",
        &[(
            END,
            "@if (*ask(\"Once more\") == 'y') execl(\"/proc/self/exe\", \"game\", NULL);",
        )],
    ),
    ("enter-to-exit", &[(END, "@ask(\"Press Enter to close\");")]),
    (
        "needs-a-terminal",
        &[(
            START,
            "struct termios keys; if (tcgetattr(0, &keys)) abort();@",
        )],
    ),
    ("bad-answer-is-a-miss", &[(COMPLAINT, "@misses++;")]),
    (
        "short-sleep",
        &[(AFTER_A_SHOT, "if (shots == 1) usleep(50000);@")],
    ),
];

const PAIRS: usize = 20;

/// Returns `None` if an earlier habit has changed a line that a later one needs.
fn with_habits(habits: &[&Habit]) -> Option<String> {
    let mut game = PLAIN_GAME.to_string();
    for (old, new) in habits.iter().flat_map(|(_, changes)| *changes) {
        if !game.contains(old) {
            return None;
        }
        game = game.replace(old, &new.replace('@', old));
    }
    Some(game)
}

#[test]
fn a_habit_gets_100_and_a_pair_of_habits_100_or_a_review() {
    cost_nothing(Share::Few);
}

#[test]
#[ignore = "the rest of a large table"]
fn the_other_habits_do_too() {
    cost_nothing(Share::Rest);
}

fn cost_nothing(share: Share) {
    needs(&["cc"]);
    let desk = Desk::new();
    let mut games = Vec::new();
    for habit in HABITS {
        games.push((habit.0.to_string(), with_habits(&[habit]).expect(habit.0)));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    while games.len() < HABITS.len() + PAIRS {
        let pair: Vec<&Habit> = HABITS.sample(&mut rng, 2).collect();
        if let Some(game) = with_habits(&pair) {
            games.push((format!("{}+{}", pair[0].0, pair[1].0), game));
        }
    }
    for (name, game) in share.of(&games) {
        desk.write(&format!("class/{name}/game.c"), game);
    }
    let rows = desk.grade("class --assignment game-own-words");
    let mut reviews = Vec::new();
    let mut marked_down = String::new();
    for (student, row) in &rows {
        if row["status"] == "needs_review" {
            reviews.push(student);
        } else if score(row) < 100.0 {
            marked_down += &desk.feedback(student);
        }
    }
    assert!(marked_down.is_empty(), "{marked_down}");
    assert!(reviews.iter().all(|name| name.contains('+')), "{reviews:?}");
    assert!(15 * reviews.len() <= rows.len(), "{reviews:?}");
}

//! `ship_course gradescope`: a bundle for Gradescope's autograder, and what that bundle runs.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::secrets::secrets;
use crate::checks::{self, Grader};
use crate::compile::{self, Builder};
use crate::course::reference::{self, template};
use crate::course::{Assignment, Rubric};
use crate::feedback::outcome::Outcome;
use crate::feedback::review::{self, Case};
use crate::feedback::terminal::say;
use crate::feedback::{gradescope, reviews};
use crate::files::kinds::Language;
use crate::files::{self, Files};
use crate::hand_in::{self, HandIn};
use crate::model::Assessment;
use crate::run;

#[derive(clap::Args)]
pub struct Options {
    /// The zip to write
    #[arg(value_name = "BUNDLE.zip")]
    bundle: PathBuf,
    /// The assignment to grade [default: the rubric's, or else steps]
    #[arg(long, value_name = "NAME")]
    assignment: Option<&'static Assignment>,
    /// A rubric with your own points for the checks. `ship_course rubric` prints one to edit
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// The autograder's time-out, as it is set on Gradescope. Grading ends a minute sooner
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(2..=40))]
    minutes: u32,
}

/// The bundle carries the tool's source, since a binary from here might not run there.
pub fn bundle(options: Options) -> Result<()> {
    let rubric = Rubric::choose(options.rubric.as_deref(), options.assignment)?;
    let path = &options.bundle;
    let shown = path.display();
    if path.exists() {
        bail!("{shown} exists already. Delete it, or name another file.");
    }
    let mut all = Files::new();
    for (name, bytes) in reference::FILES.iter() {
        all.insert(format!("tool/{name}"), bytes.clone());
    }
    let tools = match rubric.assignment.free_game() {
        Some(_) => "cc javac python3",
        None => "cc",
    };
    let setup = template("setup.sh").replace("TOOLS", tools);
    all.insert("setup.sh".into(), setup.into());
    let script = template("run_autograder").replace("MINUTES", &(options.minutes - 1).to_string());
    all.insert("run_autograder".into(), script.into());
    let no_result = gradescope::no_result(&rubric).to_string();
    all.insert("no-result.json".into(), no_result.into());
    all.insert("rubric.toml".into(), rubric.to_toml().into());
    files::write_whole(path, files::zipped(&all)?.as_slice(), files::beside(path))?;

    if !rubric.manual.is_empty() {
        say(
            "The bundle gives only the checks' points. Add the [manual] items to Gradescope's own rubric.",
        );
    }
    say(&format!(
        "Upload {shown} to Gradescope, under Configure Autograder."
    ));
    Ok(())
}

/// The bundle's `setup.sh` runs this, to build the dependencies while there is a network.
pub fn set_up(rubric: Option<&Path>) -> Result<()> {
    let builder = Builder::default();
    let mut result = compile::game::try_out(&builder, Language::Rust);
    if result.is_ok() && Rubric::choose(rubric, None)?.own_tests().is_some() {
        result = builder.with_insta().dependencies().map(drop);
    }
    if let Err(stop) = result {
        bail!("{}", reviews::stopped(&stop));
    }
    Ok(())
}

/// The bundle's `run_autograder` runs this. It prints the results, also when `timeout` interrupts it.
pub fn grade(root: &Path, has_own_users: bool) -> Result<()> {
    let rubric = Rubric::choose(Some(&root.join("rubric.toml")), None)?;
    let mut builder = Builder::default();
    builder.has_own_users = has_own_users;
    if run::check_confinement().is_ok() {
        builder.secrets = Some(secrets(&[root]));
    }
    let grader = Grader::new(&rubric, builder);
    let (assessment, hand_in) = match hand_in::read_one(&root.join("submission"), true) {
        Ok(hand_in) => (checks::assess(&grader, &hand_in.files), hand_in),
        Err(error) => (Assessment::stopped(error.into()), HandIn::default()),
    };
    let review = review::decide(&Case {
        grader: &grader,
        rubric: &rubric,
        hand_in: &hand_in,
        assessment: &assessment,
        is_for_a_grade: true,
    });
    let results = if run::interrupt::check().is_ok() {
        gradescope::results(&Outcome { assessment, review }, &rubric)
    } else {
        gradescope::out_of_time(&rubric, &grader.passes.lock().unwrap())
    };
    say(&serde_json::to_string_pretty(&results)?);
    Ok(())
}

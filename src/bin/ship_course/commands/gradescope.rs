//! `ship_course gradescope`: a bundle for Gradescope's autograder, and what that bundle runs.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::{Value, json};

use super::{say, secrets};
use crate::assess::Assessor;
use crate::assignments::Assignment;
use crate::checks::Examiner;
use crate::compile::Builder;
use crate::files::{self, Files};
use crate::kinds::Language;
use crate::model::{Assessment, Check, Status};
use crate::reference::{self, template};
use crate::report::{self, feedback};
use crate::rubric::Rubric;
use crate::{run, submissions, text};

#[derive(clap::Args)]
pub struct Options {
    /// The zip to write
    #[arg(value_name = "BUNDLE.zip")]
    bundle: PathBuf,
    /// [default: the rubric's, or else steps]
    #[arg(long, value_name = "NAME")]
    assignment: Option<&'static Assignment>,
    /// Your own points for the checks; see `ship_course rubric`
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
}

/// The bundle carries the tool's source, since a binary from here might not run there.
pub fn bundle(options: Options) -> Result<()> {
    let rubric = Rubric::choose(options.rubric.as_deref(), options.assignment)?;
    let shown = options.bundle.display();
    if options.bundle.exists() {
        bail!("{shown} exists already. Delete it, or name another file.");
    }
    let mut all: Files = reference::FILES
        .iter()
        .map(|(path, bytes)| (format!("tool/{path}"), bytes.clone()))
        .collect();
    let tools = if rubric.assignment.free_game().is_some() {
        "cc javac python3"
    } else {
        "cc"
    };
    all.insert(
        "setup.sh".into(),
        template("setup.sh").replace("TOOLS", tools).into(),
    );
    all.insert("run_autograder".into(), template("run_autograder").into());
    all.insert("rubric.toml".into(), rubric.to_toml().into());

    files::write_whole(&options.bundle, &files::zipped(&all)?)?;
    if !rubric.manual.is_empty() {
        say(
            "The bundle gives only the checks' points. Add the [manual] items to Gradescope's own rubric.",
        );
    }
    say(&text::printable(&format!(
        "Upload {shown} to Gradescope, under Configure Autograder."
    )));
    Ok(())
}

/// What the bundle's `setup.sh` runs: builds the dependencies while there is a network.
pub fn set_up() -> Result<()> {
    if let Err(stop) = Builder::new(None).try_out(Language::Rust) {
        bail!(Assessment::from(stop).notes.concat());
    }
    Ok(())
}

/// What the bundle's `run_autograder` runs. It prints the results, for root to store.
pub fn grade(root: &Path) -> Result<()> {
    let rubric = Rubric::choose(Some(&root.join("rubric.toml")), None)?;
    // Where Landlock is missing, the container is the only wall. It holds no other student's work.
    let secrets = run::check_confinement().ok().map(|()| secrets(&[root]));
    let assessor = Assessor::new(Examiner::new(
        rubric.assignment,
        rubric.names(),
        None,
        Builder::new(secrets),
    ));
    let assessment = match submissions::read_one(&root.join("submission"), true) {
        Ok(hand_in) => assessor.assess(&hand_in, &rubric),
        Err(error) => crate::model::Stop::from(error).into(),
    };
    run::interrupt::check()?;
    say(&serde_json::to_string_pretty(&results(
        &assessment,
        &rubric,
    ))?);
    Ok(())
}

fn results(assessment: &Assessment, rubric: &Rubric) -> Value {
    let notes = feedback::notes(assessment, 0);
    let verdicts = report::results(assessment, rubric);
    let groups = feedback::groups(assessment, rubric);
    let explanation = |check: &Check| {
        let group = groups
            .iter()
            .find(|group| group.checks.iter().any(|own| own.name == check.name))?;
        Some(match group.check.name {
            name if name == check.name => group.detail(feedback::DETAIL_LINES.1),
            name => format!("This has the same cause as {name}."),
        })
    };
    let mut tests = Vec::new();
    for (index, check) in rubric.checks.iter().enumerate() {
        let (has_passed, output) = match verdicts.get(index) {
            Some((_, None)) => (true, check.rule.to_string()),
            Some(_) => (false, explanation(check).unwrap_or_default()),
            None if index == 0 => (false, notes.clone()),
            None => (false, "Not tried. The first test says why.".into()),
        };
        tests.push(json!({
            "name": check.name,
            "score": if has_passed { check.points } else { 0.0 },
            "max_score": check.points,
            "status": if has_passed { "passed" } else { "failed" },
            "output": output,
            "output_format": "text",
        }));
    }
    // Gradescope has no empty score.
    let review = "These 0 points are not your grade. Fix what follows if you can, \
                  or else tell your instructor.\n\n";
    let review = if assessment.status == Status::NeedsReview {
        review
    } else {
        ""
    };
    json!({ "output": format!("{review}{notes}"), "output_format": "text", "tests": tests })
}

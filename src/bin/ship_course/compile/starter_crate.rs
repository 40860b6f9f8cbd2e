//! Builds a filled-in starter: one program for all its parts, since linking takes the most time.

use super::rust::{self, CRATE_NAME};
use super::{Builder, Stop, Workshop};
use crate::files::Files;
use crate::run::Program;
use crate::text;

/// Tells the joint program which part to be.
const PART: &str = "SHIP_COURSE_PART";

/// A file with a `main` that uses the student's library.
pub struct Driver {
    pub path: String,
    pub code: String,
    /// Statements to run after `main`.
    pub afterwards: String,
}

/// A program for each driver, or the compiler's reason why there is none.
pub struct Parts {
    pub programs: Vec<Result<Program, String>>,
    pub(super) _workshop: Workshop,
}

impl Builder {
    /// `tree` is a crate with `src/lib.rs`. `handed_in` are the files that it was made from.
    pub fn parts(
        &self,
        mut tree: Files,
        drivers: &[Driver],
        handed_in: &Files,
    ) -> Result<Parts, Stop> {
        let mut joint = text::decode(&tree["src/lib.rs"]);
        joint += &format!("\nextern crate self as {CRATE_NAME};\n");
        let mut arms = String::new();
        for (index, driver) in drivers.iter().enumerate() {
            tree.insert(driver.path.clone(), with_entry(driver).into());
            let module = format!(
                "#[path = \"../{}\"]\nmod grader_part_{index};\n",
                driver.path
            );
            let call = format!("grader_part_{index}::grader_main()");
            let alone = format!("{module}fn main() -> std::process::ExitCode {{ {call} }}\n");
            tree.insert(format!("grader/{index}.rs"), alone.into());
            joint += &module;
            arms += &format!("Ok(\"{index}\") => {call},\n");
        }
        joint += &format!(
            "fn main() -> std::process::ExitCode {{
                match std::env::var({PART:?}).as_deref() {{ {arms} _ => unreachable!() }}
            }}"
        );
        tree.insert("src/lib-with-examples.rs".into(), joint.into());

        let code = self.rust_crate(&tree)?;
        let indexes = 0..drivers.len();
        let programs = match code.program("src/lib-with-examples.rs", "all", None) {
            Ok(joint) => indexes
                .map(|index| Ok(joint.with(PART, &index.to_string())))
                .collect(),
            // Built singly, a changed signature costs only the parts that call it.
            Err(Stop::BuildFailed(_)) => {
                let library = code
                    .library("src/lib.rs", "own")
                    .map_err(|stop| rust::excuse(stop, handed_in))?;
                let alone = |index: usize| {
                    let is_own = drivers[index].afterwards.is_empty();
                    let root = if is_own {
                        drivers[index].path.clone()
                    } else {
                        format!("grader/{index}.rs")
                    };
                    match code.program(&root, &index.to_string(), Some(&library)) {
                        Err(Stop::BuildFailed(reason)) => Ok(Err(reason.replace("grader/../", ""))),
                        built => built.map(Ok),
                    }
                };
                indexes.map(alone).collect::<Result<_, Stop>>()?
            }
            Err(stop) => return Err(stop),
        };
        Ok(Parts {
            programs,
            _workshop: code.workshop,
        })
    }
}

/// The driver's code, with a public way into its private `main`.
fn with_entry(driver: &Driver) -> String {
    let Driver {
        code, afterwards, ..
    } = driver;
    format!(
        "{code}
pub fn grader_main() -> std::process::ExitCode {{
    fn afterwards() -> std::result::Result<(), Box<dyn std::error::Error>> {{
        {afterwards}
        Ok(())
    }}
    match std::process::Termination::report(main()) {{
        std::process::ExitCode::SUCCESS => std::process::Termination::report(afterwards()),
        failure => failure,
    }}
}}
"
    )
}

//! Keeps the reference's text from the student's code that is compiled with it.
//!
//! The rule is that this text lies only in files whose names end with [`SECRET`]. Code must spell
//! out a name to read a file while it is compiled, and the files are gone before it runs. Each build
//! has other names, so a program cannot leave a link for a later build to follow. Whatever
//! the compiler quotes from such a file is left out of its messages.

use std::sync::LazyLock;

use regex::Regex;

use super::layout::one_level_down;
use crate::files::{self, Files, text};

/// It is drawn anew in each run of the tool, so learning it is of no use to a submission.
pub static SECRET: LazyLock<String> =
    LazyLock::new(|| format!(".hidden-{:032x}", rand::random::<u128>()));

/// The name of the inner module that a hidden file becomes.
pub const MODULE: &str = "model_answer";

/// Finds the part of a hidden file's name that is drawn anew for each build.
pub static BUILD_KEY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\.build-[0-9a-f]{32}").unwrap());

static MACRO_CALL: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+![(\[{]").unwrap());

/// The reference's code, marked so that [`hide`] finds it wherever it is put or copied.
pub fn marked(code: &str) -> Vec<u8> {
    // A student could define a `vec!` that sees the reference's code. So each macro call names the standard library.
    let code = MACRO_CALL.replace_all(code, "real_std::$0");
    let code = one_level_down(&code);
    format!("{code}\nextern crate std as real_std;\n// {}\n", *SECRET).into()
}

/// Gives each marked file its secret name, and returns those names.
/// In its place comes a file that has it as an inner module, and offers the same items.
pub fn hide(tree: &mut Files) -> Vec<String> {
    let key = rand::random::<u128>();
    let mut hidden = Files::new();
    for (path, bytes) in tree.iter_mut() {
        if path.ends_with(".rs") && text::decode(bytes).contains(&*SECRET) {
            let secret_path = format!("{path}.build-{key:032x}{}", *SECRET);
            let name = files::name(&secret_path);
            let module = format!("#[path = {name:?}]\nmod {MODULE};\npub use {MODULE}::*;\n");
            hidden.insert(secret_path, std::mem::replace(bytes, module.into()));
        }
    }
    let paths = hidden.keys().cloned().collect();
    tree.extend(hidden);
    paths
}

//! Cuts the solution out of a reference source file.

use std::ops::Range;

use anyhow::Result;
use syn::spanned::Spanned;
use syn::{Block, ImplItem, Item, Signature, Visibility};

/// Private, but a part of the homework's starter.
const GIVEN: [&str; 2] = ["main", "test_cell"];

/// A function in a source file.
struct Function {
    /// `Ship::new`, or `welcome`.
    name: String,
    is_private: bool,
    /// With its doc comment.
    whole: Range<usize>,
    signature: Range<usize>,
    body: Range<usize>,
}

/// Drops the private functions, and turns each body that `task` names into a `todo!` with that text.
pub fn blank(source: &str, task: impl Fn(&str) -> Option<String>) -> Result<String> {
    let mut text = source.to_string();
    // From the end, so that the earlier spans stay true.
    for function in functions(source)?.into_iter().rev() {
        if let Some(task) = task(&function.name) {
            let line = source[..function.whole.start].rsplit('\n').next();
            let indent = line.unwrap_or_default();
            let body = format!("{{\n{indent}    todo!({task:?})\n{indent}}}");
            text.replace_range(function.body, &body);
        } else if function.is_private && !GIVEN.contains(&function.name.as_str()) {
            let start = source[..function.whole.start].trim_end().len();
            text.replace_range(start..function.whole.end, "");
        }
    }
    Ok(text)
}

/// The signatures of the named functions, each on one line.
pub fn signatures(source: &str, names: &[&str]) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for function in functions(source)? {
        if names.contains(&function.name.as_str()) {
            let words: Vec<&str> = source[function.signature].split_whitespace().collect();
            found.push(words.join(" ").replace("( ", "(").replace(", )", ")"));
        }
    }
    Ok(found)
}

fn functions(source: &str) -> Result<Vec<Function>> {
    let function =
        |owner: &str, is_private, whole: Range<usize>, sig: &Signature, body: &Block| Function {
            name: format!("{owner}{}", sig.ident),
            is_private,
            whole,
            signature: sig.span().byte_range(),
            body: body.span().byte_range(),
        };
    let mut found = Vec::new();
    for item in syn::parse_file(source)?.items {
        match item {
            Item::Fn(item) => {
                let is_private = matches!(item.vis, Visibility::Inherited);
                let whole = item.span().byte_range();
                found.push(function("", is_private, whole, &item.sig, &item.block));
            }
            Item::Impl(block) => {
                let owner = format!("{}::", &source[block.self_ty.span().byte_range()]);
                for item in &block.items {
                    let ImplItem::Fn(item) = item else { continue };
                    let is_private =
                        block.trait_.is_none() && matches!(item.vis, Visibility::Inherited);
                    let whole = item.span().byte_range();
                    found.push(function(&owner, is_private, whole, &item.sig, &item.block));
                }
            }
            _ => {}
        }
    }
    Ok(found)
}

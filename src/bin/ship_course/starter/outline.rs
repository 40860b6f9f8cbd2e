//! Finds where each item of a Rust file lies.

use std::ops::Range;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Block, ImplItem, ItemImpl, Signature, UseTree, Visibility};

/// The parser recurses, so a student's file gets a large stack, and must not be able to fill it.
const STACK: usize = 512 << 20;
const MOST_TOKENS: usize = 20_000;
const DEEPEST: usize = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    Function,
    /// An import, a constant or a static.
    Setting,
    /// A struct, an enum, or what a `pub use` offers as if it were declared here.
    Type,
    /// The frame of an `impl` block. Its functions are items of their own.
    Block,
    /// Anything that could hold a function which is not listed, such as a module.
    #[default]
    Other,
}

#[derive(Default)]
pub struct Item {
    pub kind: Kind,
    /// `Ship::new`, `welcome` or `Mode`.
    pub name: String,
    pub is_private: bool,
    /// With its doc comment.
    pub whole: Range<usize>,
    pub signature: Range<usize>,
    /// Of a constant, this is its value.
    pub body: Range<usize>,
    /// Of a method: the start of its `impl` block, up to the brace.
    pub header: Range<usize>,
    pub of_trait: Option<String>,
    /// Of a struct: the fields that other modules can reach.
    pub public_fields: Vec<String>,
}

/// An item's name without its type.
pub fn short_name(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or_default()
}

/// The items, in the order of the file.
pub fn read(source: &str) -> Result<Vec<Item>> {
    thread::scope(|scope| {
        let parser = thread::Builder::new().stack_size(STACK);
        let parser = parser.spawn_scoped(scope, || parse(source))?;
        parser.join().ok().context("the parser has failed")?
    })
}

fn parse(source: &str) -> Result<Vec<Item>> {
    let tokens: TokenStream = source.parse().map_err(|error| anyhow!("{error}"))?;
    ensure!(
        count(tokens.clone(), DEEPEST) <= MOST_TOKENS,
        "the file is too large to read"
    );
    let file: syn::File = syn::parse2(tokens).map_err(|error| anyhow!("{error}"))?;
    let mut items = Vec::new();
    for item in &file.items {
        let plain = |kind, name: &dyn ToString| Item {
            kind,
            name: name.to_string(),
            whole: item.span().byte_range(),
            ..Item::default()
        };
        items.push(match item {
            syn::Item::Fn(own) => function(item, &own.vis, &own.sig, &own.block),
            syn::Item::Use(own) if is_public(&own.vis) => plain(Kind::Type, &exported(&own.tree)),
            syn::Item::Use(_) | syn::Item::Static(_) => plain(Kind::Setting, &""),
            syn::Item::Const(own) => Item {
                body: own.expr.span().byte_range(),
                ..plain(Kind::Setting, &own.ident)
            },
            syn::Item::Struct(own) => Item {
                public_fields: public_fields(&own.fields),
                ..plain(Kind::Type, &own.ident)
            },
            syn::Item::Enum(own) => plain(Kind::Type, &own.ident),
            syn::Item::Impl(_) => plain(Kind::Block, &""),
            _ => plain(Kind::Other, &""),
        });
        if let syn::Item::Impl(block) = item {
            items.extend(methods(source, block));
        }
    }
    Ok(items)
}

fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

/// The name at the end of a `use`, if it has just one.
fn exported(tree: &UseTree) -> String {
    match tree {
        UseTree::Path(path) => exported(&path.tree),
        UseTree::Name(name) => name.ident.to_string(),
        _ => String::new(),
    }
}

fn public_fields(fields: &syn::Fields) -> Vec<String> {
    let all = fields.iter().enumerate();
    let public = all.filter(|(_, field)| is_public(&field.vis));
    let name = |(index, field): (usize, &syn::Field)| {
        field
            .ident
            .as_ref()
            .map_or(index.to_string(), ToString::to_string)
    };
    public.map(name).collect()
}

/// The lines on which the code has this word, also within a macro, but not in a comment, a text or a test.
pub fn lines_with(source: &str, wanted: &str) -> Vec<usize> {
    let (mut lines, mut open) = (Vec::new(), Vec::from_iter(source.parse::<TokenStream>()));
    while let Some(tokens) = open.pop() {
        let (mut is_a_lifetime, mut is_a_test) = (false, false);
        for token in tokens {
            match &token {
                // The item after the attribute ends with its body, or with a semicolon.
                TokenTree::Group(group) if is_a_test => {
                    is_a_test = group.delimiter() != Delimiter::Brace
                }
                TokenTree::Punct(sign) if is_a_test => is_a_test = sign.as_char() != ';',
                _ if is_a_test => {}
                TokenTree::Group(group)
                    if ["[cfg(test)]", "[test]"].contains(&&source[group.span().byte_range()]) =>
                {
                    is_a_test = true
                }
                TokenTree::Group(group) => open.push(group.stream()),
                TokenTree::Ident(word) if word == wanted && !is_a_lifetime => {
                    lines.push(word.span().start().line)
                }
                _ => {}
            }
            is_a_lifetime = matches!(token, TokenTree::Punct(sign) if sign.as_char() == '\'');
        }
    }
    lines
}

/// More than [`MOST_TOKENS`] if their brackets are nested too deep.
fn count(tokens: TokenStream, depth: usize) -> usize {
    let size = |token| match token {
        TokenTree::Group(_) if depth == 0 => MOST_TOKENS,
        TokenTree::Group(group) => 1 + count(group.stream(), depth - 1),
        _ => 1,
    };
    tokens.into_iter().map(size).sum()
}

fn function(
    whole: &impl Spanned,
    visibility: &Visibility,
    signature: &Signature,
    body: &Block,
) -> Item {
    Item {
        kind: Kind::Function,
        name: signature.ident.to_string(),
        is_private: !is_public(visibility),
        whole: whole.span().byte_range(),
        signature: signature.span().byte_range(),
        body: body.span().byte_range(),
        ..Item::default()
    }
}

fn methods(source: &str, block: &ItemImpl) -> Vec<Item> {
    let owner = block.self_ty.span().byte_range();
    let of_trait = block
        .trait_
        .as_ref()
        .and_then(|(path, _)| path.segments.last());
    let method = |item: &ImplItem| {
        let ImplItem::Fn(own) = item else { return None };
        let item = function(own, &own.vis, &own.sig, &own.block);
        Some(Item {
            name: format!("{}::{}", &source[owner.clone()], item.name),
            is_private: item.is_private && of_trait.is_none(),
            header: block.span().byte_range().start..owner.end,
            of_trait: of_trait.map(|last| last.ident.to_string()),
            ..item
        })
    };
    block.items.iter().filter_map(method).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_counts_only_in_the_programs_own_code() {
        let source = "// static\nconst A: &'static str = \"static\";\n#[cfg(test)]\nmod tests { static B: u8 = 0; }\n\
                      #[cfg(test)] static C: u8 = 0;\nfn f() { static D: u8 = 0; }";
        assert_eq!(lines_with(source, "static"), [6]);
    }

    #[test]
    fn no_file_overflows_the_stack() {
        for (start, middle, end) in [
            ("!", "1", ""),
            ("(", "1", ")"),
            ("1+", "1", ""),
            ("||", "1", ""),
            ("&", "1", ""),
        ] {
            for count in [MOST_TOKENS / start.len() - 50, 300_000] {
                let code = format!(
                    "fn f() {{ {}{middle}{} }}",
                    start.repeat(count),
                    end.repeat(count)
                );
                assert_eq!(
                    read(&code).is_ok(),
                    count < MOST_TOKENS && end.is_empty(),
                    "{start}"
                );
            }
        }
    }
}

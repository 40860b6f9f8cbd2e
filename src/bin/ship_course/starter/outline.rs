//! Finds where each item of a Rust file lies.

use std::ops::Range;
use std::thread;

use anyhow::{Context, Result, anyhow, ensure};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::{Block, ImplItem, ItemImpl, Signature, UseTree, Visibility};

use crate::files::text;

/// The parser recurses, so a student's file gets a large stack, and must not be able to fill it.
const STACK: usize = 512 << 20;
const MOST_TOKENS: usize = 20_000;
const DEEPEST: usize = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ItemKind {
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
    pub kind: ItemKind,
    /// `Ship::new`, `welcome` or `Mode`.
    pub name: String,
    pub is_private: bool,
    /// All of the item, with its doc comment.
    pub whole: Range<usize>,
    pub signature: Range<usize>,
    /// A function's body, or a constant's value.
    pub body: Range<usize>,
    /// The start of a method's `impl` block, up to the brace.
    pub header: Range<usize>,
    pub of_trait: Option<String>,
    /// The fields of a struct that other modules can reach.
    pub public_fields: Vec<String>,
}

/// An item's name without its type.
pub fn short_name(name: &str) -> &str {
    name.rsplit("::").next().unwrap_or_default()
}

impl Item {
    /// Whether both are versions of one item. `Display` and `Debug` each have a `fmt`.
    pub fn is_same(&self, other: &Item) -> bool {
        self.name == other.name && self.of_trait == other.of_trait
    }
}

/// The items of a student's file. A file that is not valid Rust has none.
pub fn items(source: &str) -> Vec<Item> {
    read(source).unwrap_or_default()
}

/// The functions that have these names, and the functions that they call, in the order of the file.
pub fn with_callees(source: &str, mut items: Vec<Item>, names: &[&str]) -> Vec<Item> {
    items.retain(|item| item.kind == ItemKind::Function);
    let mut found = Vec::new();
    let mut words = Vec::new();
    while let Some(index) = items.iter().position(|item| {
        names.contains(&item.name.as_str()) || words.contains(&short_name(&item.name))
    }) {
        let function = items.remove(index);
        words.extend(text::words(&source[function.body.clone()]));
        found.push(function);
    }
    found.sort_by_key(|item| item.whole.start);
    found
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
        items.push(describe(item));
        if let syn::Item::Impl(block) = item {
            items.extend(methods(source, block));
        }
    }
    Ok(items)
}

fn describe(item: &syn::Item) -> Item {
    let mut described = Item {
        whole: item.span().byte_range(),
        ..Item::default()
    };
    (described.kind, described.name) = match item {
        syn::Item::Fn(own) => return function(described.whole, &own.vis, &own.sig, &own.block),
        syn::Item::Use(own) if is_public(&own.vis) => (ItemKind::Type, exported(&own.tree)),
        syn::Item::Use(_) | syn::Item::Static(_) => (ItemKind::Setting, String::new()),
        syn::Item::Const(own) => {
            described.body = own.expr.span().byte_range();
            described.is_private = !is_public(&own.vis);
            (ItemKind::Setting, own.ident.to_string())
        }
        syn::Item::Struct(own) => {
            described.public_fields = public_fields(&own.fields);
            (ItemKind::Type, own.ident.to_string())
        }
        syn::Item::Enum(own) => (ItemKind::Type, own.ident.to_string()),
        syn::Item::Impl(_) => (ItemKind::Block, String::new()),
        _ => (ItemKind::Other, String::new()),
    };
    described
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
    let mut names = Vec::new();
    for (index, field) in fields.iter().enumerate() {
        if is_public(&field.vis) {
            // The fields of a tuple struct have numbers in place of names.
            let name = field.ident.as_ref().map(|name| name.to_string());
            names.push(name.unwrap_or(index.to_string()));
        }
    }
    names
}

/// The lines on which the code has this word, also within a macro, but not in a comment, a text or a test.
pub fn lines_with(source: &str, wanted: &str) -> Vec<usize> {
    let mut lines = Vec::new();
    // This uses a list in place of recursion, since brackets may be nested to any depth.
    let mut open: Vec<TokenStream> = source.parse().into_iter().collect();
    while let Some(tokens) = open.pop() {
        let mut tokens = tokens.into_iter();
        while let Some(token) = tokens.next() {
            match (&source[token.span().byte_range()], token) {
                // The item that follows is a test. It ends with its body, or with a semicolon.
                ("[cfg(test)]" | "[test]", _) => _ = tokens.find(ends_an_item),
                // The word that follows is a lifetime, such as 'static.
                (_, TokenTree::Punct(sign)) if sign.as_char() == '\'' => _ = tokens.next(),
                (_, TokenTree::Group(group)) => open.push(group.stream()),
                (_, TokenTree::Ident(word)) if word == wanted => {
                    lines.push(word.span().start().line);
                }
                _ => {}
            }
        }
    }
    lines.sort();
    lines
}

fn ends_an_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        TokenTree::Punct(sign) => sign.as_char() == ';',
        _ => false,
    }
}

/// Counts the tokens. Brackets that are nested deeper than `depth` count as too many.
fn count(tokens: TokenStream, depth: usize) -> usize {
    let mut sum = 0;
    for token in tokens {
        sum += match token {
            TokenTree::Group(_) if depth == 0 => MOST_TOKENS,
            TokenTree::Group(group) => 1 + count(group.stream(), depth - 1),
            _ => 1,
        };
    }
    sum
}

fn function(
    whole: Range<usize>,
    visibility: &Visibility,
    signature: &Signature,
    body: &Block,
) -> Item {
    Item {
        kind: ItemKind::Function,
        name: signature.ident.to_string(),
        is_private: !is_public(visibility),
        whole,
        signature: signature.span().byte_range(),
        body: body.span().byte_range(),
        ..Item::default()
    }
}

fn methods(source: &str, block: &ItemImpl) -> Vec<Item> {
    let owner = block.self_ty.span().byte_range();
    let mut methods = Vec::new();
    for item in &block.items {
        let ImplItem::Fn(own) = item else { continue };
        let mut method = function(own.span().byte_range(), &own.vis, &own.sig, &own.block);
        method.name = format!("{}::{}", &source[owner.clone()], method.name);
        method.header = block.span().byte_range().start..owner.end;
        if let Some((path, _)) = &block.trait_ {
            method.of_trait = path.segments.last().map(|last| last.ident.to_string());
            method.is_private = false;
        }
        methods.push(method);
    }
    methods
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

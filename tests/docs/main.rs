//! The pages in `docs`, and the book that is built from them.

mod book;
mod pages;

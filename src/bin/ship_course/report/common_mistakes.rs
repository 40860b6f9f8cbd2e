//! The general hints, for the errors and panics that beginners meet most often. In each table, the first row that fits counts.

const MISSING_QUESTION_MARK: &str = "This value is still a Result, which may hold an error. Put a `?` after the call that made it, to take the value out.";
const STILL_AN_OPTION: &str = "This value is still an Option, which may be None. Take the value out first, with `match` or `if let Some(value) = ...`.";

/// Each row has rustc's codes, words of its message, and the hint. In the words, `…` stands for any text.
#[rustfmt::skip]
pub const ERRORS: &[(&str, &str, &str)] = &[
    // Ownership and borrowing.
    ("E0382", "into_iter", "A `for` loop uses up the list that it is given. Lend it instead, as in `for item in &list`."),
    ("E0382", "", "The value was moved: after it is passed on or stored, you cannot use it again. Read what you need before that, or lend it with &, or clone it."),
    ("E0499 E0502 E0503 E0505 E0506", "", "Something is changed while a reference to it is still in use. Copy what you need into a variable first, or finish with the first reference before you take the second."),
    ("E0507 E0508", "", "A value cannot be moved out of something that you have only borrowed. Borrow it with & to read it, or with &mut to change it. Use .clone() only if you want a copy."),
    ("E0515 E0597 E0716", "", "A reference must not outlive its value, and this value ends too soon. Refer to the field or the item itself, not to a copy, or keep the value in a variable."),
    ("E0594 E0596", "`&` reference", "A & reference only lets you read. To change the value, get it with &mut, get_mut or iter_mut, in a method that takes &mut self."),
    ("E0384", "immutable argument", "This name is the parameter. To change the field of the same name, write `self.` before it."),
    ("E0596", "already a mutable borrow", "This is a &mut reference already, so pass it on as it is, without another &mut."),
    ("E0384 E0594 E0596", "", "A variable can be changed only if it is declared with `let mut`."),

    // Mismatched types.
    ("E0308", "this expression has type `String`", "A text in quotes is a &str, and does not match a String. Match on text.as_str()."),
    ("E0308", "this expression has type", "The pattern does not fit the value's type. A Result is Ok(...) or Err(...), unless a `?` takes the value out first. An Option is Some(...) or None."),
    ("E0308", "compare for equality", "One = assigns, and gives no value. To compare, write ==."),
    ("E0308", "found `()`…loops", "A `for` or a `while` may end without having returned, so a value must follow it. For a loop that ends only by `return`, write `loop`, not `while true`."),
    ("E0308", "expected `Result<…found `Result<", "Both are Results, but not of the same types. Take the value out with `?` and wrap your own in Ok(...), or change the error with map_err."),
    ("E0308", "expected `Result<…found `()`", "This function must end with a Result, such as Ok(()) or Ok(value), on every path. A last line with a `;` gives nothing."),
    ("E0308", "expected `Result<…found `Option<", "An Option is not a Result. Turn None into an error with .ok_or(...), or wrap the whole in Ok(...) if the function returns both."),
    ("E0308", "expected `Result<", "This function returns a Result, so wrap its value in Ok(...), or its error in Err(...)."),
    ("E0308", "expected `()`, found `Result<", "Nothing takes this Result. Put `return` before it to leave the function, or `?;` after it to go on unless it is an error."),
    ("E0308", "expected `()`", "Nothing takes this value. Only a function's last line returns by itself, so put `return` before it, or end it with a `;`."),
    ("E0308", "found `Result<", MISSING_QUESTION_MARK),
    ("E0308", "found `&Result<", MISSING_QUESTION_MARK),
    ("E0308", "found `()`", "A value is needed here, but this code gives none. Take the `;` off a last line, and see that every path, also after a loop, ends with a value."),
    ("E0308", "incompatible types", "Every branch must give the same type. Mind the quotes: 'x' is a char, \"x\" is a &str, and format! gives a String."),
    ("E0308", "expected `Option<…found `Option<", "Both are Options, but they hold different types. From Option<&T>, .copied() or .cloned() gives Option<T>. Otherwise take the value out, and wrap the right one in Some(...)."),
    ("E0308", "expected `Option<", "An Option is needed here, so wrap the value in Some(...)."),
    ("E0308", "found `Option<", STILL_AN_OPTION),
    ("E0308", "expected `String`, found `&str`", "A &str only borrows a text, while a String owns one. Make a String with .to_string()."),
    ("E0308", "expected `&str`, found `String`", "A String owns its text, while a &str only borrows one. Lend the String with & before it."),
    ("E0308", "`char`, found `&str`", "One character is a char, in single quotes: 'x'. Double quotes make a text."),
    ("E0308", "`&str`, found `char`", "A text is needed here, in double quotes. To add one char to a String, use push."),
    ("E0308", "you can convert", "Rust never mixes two types of number by itself. Convert one with `as`, as in `count as u8`."),
    ("E0308", "consider borrowing", "A reference is needed here. Put & before the value."),
    ("E0308", "consider mutably borrowing", "A reference is needed here. Put &mut before the value."),
    ("E0308", "consider dereferencing", "This is a reference, but the value itself is needed. Put * before it."),
    ("E0308", "expected `bool`", "A condition must be true or false. Each side of || and && needs a whole comparison of its own, as in a == 1 || a == 2."),
    ("E0308", "", "Two types do not match. The error says which was `expected` and which was `found`: change the value until it has the expected type."),
    ("E0317", "", "An `if` without an `else` gives no value when its condition is false. Add the `else`, or use `return` inside and put the other value after it."),

    // The question mark, and what a type cannot do.
    ("E0277", "only be used on `Result`s", "In a function that returns a Result, `?` does not work on an Option. Say which error None stands for, with .ok_or(...)?."),
    ("E0277", "only be used on `Option`s", "In a function that returns an Option, `?` does not work on a Result. Use .ok()?, which turns the error into None."),
    ("E0277", "couldn't convert the error", "`?` would pass on an error of another type than this function returns. Change it with .map_err(|_| ...), or handle it with `match`."),
    ("E0277", "`?` operator can only be used in", "`?` works only in a function that returns a Result or an Option. Here, handle both cases with `match`."),
    ("E0277", "that implement `Try`", "This call cannot fail, so take the `?` away."),
    ("E0277", "indexed by…`str`", "A text has no index, since its letters differ in size. Go through it with .chars()."),
    ("E0277", "cannot be indexed by", "An index must be a usize. Convert another number with `as usize`, and put * before a reference."),
    ("E0277 E0369 E0599 E0608 E0609", "`Result<", MISSING_QUESTION_MARK),
    ("E0277 E0369 E0599 E0608 E0609", "`Option<", STILL_AN_OPTION),
    ("E0277", "can't compare…`char`", "A text is compared with a text, in double quotes, and a char with a char, in single ones. If one side is a reference, put * before it."),
    ("E0277", "can't compare", "The two sides have different types. If one is a reference, put * before it."),
    ("E0608", "", "Square brackets work on a Vec, but not on a class that holds one. Call its method instead, such as get(index) or get_mut(index)."),
    ("E0277", "cannot divide", "Rust never mixes two types of number by itself. Convert one with `as`, as in `count as f64`."),
    ("E0277 E0369 E0368", "cannot add", "Both sides of + must be numbers of one type, so convert one with `as`. A char is no number, and texts are best joined with format!."),
    ("E0277", "Display`", "This type has no form for {} to show. Use {:?}, or show its fields one by one."),
    ("E0600 E0277", "cannot be negated", "A usize is never negative. Compare before you subtract, or use checked_sub."),

    // Names.
    ("E0425", "`null`", "Rust has no null. An Option without a value is None."),
    ("E0425", "the available field", "Rust has no hidden `this`. Write `self.` before a field."),
    ("E0425", "`Self`", "A function of the class needs `self.` before it, or `Self::` if it takes no self."),
    ("E0599", "in scope; perhaps you want to import", "This method comes from a trait, which the file must import. Add the `use` line that the compiler suggests."),
    ("E0412 E0425 E0432 E0433", "consider importing", "This name is not known in this file. Add the `use` line that the compiler suggests."),
    ("E0425", "cannot find function", "No free function has this name. If it is a method, call it with `self.` before it. Otherwise check its spelling."),
    ("E0425", "", "This name is not known here. Check its spelling, and remember that a variable exists only within the braces where it is declared."),
    ("E0599", "field, not a method", "This is a field, so it takes no brackets."),
    ("E0599", "associated function, not a method", "This function has no `self`, so call it on its type, as in Ship::new(...)."),
    ("E0599", "", "This type has nothing of that name. Check the spelling, and the type that the error names. If you have added it to another class, that class must compile too."),
    ("E0609", "", "This type has no field of that name. Check its spelling. The length of a list is a method: .len()."),
    ("E0615 E0616", "method", "This is a method, so it needs its brackets: ()."),
    ("E0616", "", "Another class's fields are private. Call its method instead, as in ship.name()."),
    ("E0164 E0532 E0533 E0769", "", "Write a variant as its enum declares it. Named fields go in braces, as in Parcel { kilos }, and unnamed ones in brackets, as in Some(n)."),
    ("E0004", "", "A `match` must cover every case. Add the one that the error names, or end with `_ => ...`."),
    ("E0061", "", "The call has too few or too many arguments. Compare it with the function's signature."),
    ("E0063", "", "A new struct needs a value for every one of its fields."),
    ("E0282 E0283 E0284", "", "The compiler cannot tell which type you want. Name it, as in `let words: Vec<&str> = ...` or `parse::<usize>()`."),
    ("E0529", "", "A pattern in square brackets fits a slice, not a Vec. Match on `words[..]`."),
];

/// Each row has words of a panic's message and of its line of code, and the hint.
#[rustfmt::skip]
pub const PANICS: &[(&str, &str)] = &[
    ("subtract with overflow", "A usize cannot go below 0. Compare the two numbers before you subtract, or add on the other side of the comparison instead."),
    ("with overflow", "The result is too large for its type. A u8 ends at 255, so count in a usize, and take the remainder with % before you convert."),
    ("the len is 0 ", "This list is empty. Assigning to an index does not make a Vec grow: use push, or vec![value; count]. If it may well be empty, look at its length first."),
    ("out of bounds…][", "An index runs from 0 to len - 1. Either this place is off the grid, so check first that both indexes are inside, or the grid lies the wrong way round. It is vec![vec![value; columns]; rows], and the row's index comes first."),
    ("out of bounds", "An index runs from 0 to len - 1. Check it before you use it, or call get, which gives None."),
    ("out of range for", "A slice must lie within its list. Look at the length first, and think of an empty list."),
    ("char boundary", "A text cannot be cut at any byte, since a letter such as é takes several. Go through it with .chars()."),
    ("empty range", "There is nothing to draw from. 0..n is empty if n is 0, so check that first, or use 0..=n if n itself is allowed."),
    ("divisor of zero", "The number after % is 0 here. Deal with the empty case first."),
    ("divide by zero", "The number after / is 0 here. Deal with the empty case first."),
    ("Option::unwrap", "unwrap panics on None. If None may happen here, handle it with `match` or `if let`. If it should not, find out which wrong value has led to it."),
    ("Result::unwrap", "unwrap panics on an error. If this one may happen, handle it with `match`, or pass it on with `?`. If it should not, find out which wrong value has led to it."),
    (".expect(", "expect panics on None or an error, and that can happen here. Handle it with `match`, or pass it on with `?`."),
];

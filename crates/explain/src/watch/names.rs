//! A game's names, as a scenario can hold them.
//!
//! A game may use any string. A scenario's names ignore case, and a plan file must be able to
//! hold them, so they have no spaces or parentheses.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Sort, Task};

/// Words that would be read as part of the language in some place where a name is written.
const KEYWORDS: [&str; 22] = [
    "and", "or", "not", "if", "then", "else", "true", "false", "of", "in", "bucket", "where",
    "min", "max", "abs", "floor", "ceil", "sqrt", "sum", "count", "all", "any",
];

/// The task, under names that a scenario can declare. All keep their positions.
pub fn renamed(mut task: Task) -> Task {
    respell(task.symbols.iter_mut().map(|it| &mut it.name), None);
    respell(task.actions.iter_mut().map(|it| &mut it.name), None);
    for symbol in &task.symbols {
        let Sort::Object(ty) = symbol.sort else { continue };
        let ty = &mut task.types[ty];
        ty.name.clone_from(&symbol.name);
        let members = &mut task.objects[ty.members[0].index()..][..ty.members.len()];
        // With a member of its own name, `at == at` would always be true.
        respell(members.iter_mut().map(|it| &mut it.name), Some(&symbol.name));
    }
    task
}

/// Makes some names fit and distinct. The first to have a name that is fit already keeps it.
fn respell<'a>(names: impl Iterator<Item = &'a mut String>, barred: Option<&str>) {
    let is_unfit = |c: char| c.is_whitespace() || c.is_control() || "();`".contains(c);
    let mut taken = FxHashSet::from_iter(barred.map(str::to_lowercase));
    let must_change = |name: &&mut String| {
        name.is_empty() || name.contains(is_unfit) || !taken.insert(name.to_lowercase())
    };
    // The last number that each was given, so that many of one name take linear time.
    let mut numbers = FxHashMap::<String, usize>::default();
    for name in Vec::from_iter(names.filter(must_change)) {
        let words = name.split(|c| is_unfit(c) || c == ',').filter(|word| !word.is_empty());
        let stem = words.map(str::to_owned).reduce(|all, next| all + "_" + &next);
        let stem = stem.unwrap_or_else(|| "unnamed".into());
        let number = numbers.entry(stem.to_lowercase()).or_insert(1);
        name.clone_from(&stem);
        while !taken.insert(name.to_lowercase()) {
            *number += 1;
            *name = format!("{stem}_{number}");
        }
    }
}

/// A name that is fit, as it is written in a scenario.
pub fn written(name: &str) -> String {
    let is_word = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !KEYWORDS.iter().any(|word| word.eq_ignore_ascii_case(name));
    if is_word { name.into() } else { format!("`{name}`") }
}

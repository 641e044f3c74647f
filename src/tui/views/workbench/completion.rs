//! The names that could finish the word being typed.

use crate::model::Role;
use crate::planner::GroundTask;

const WORDS: &str =
    "max( min( abs( floor( ceil( sqrt( sum( count( all( any( if then else and or not";

/// The task's own names first. One that takes arguments ends in its bracket.
pub fn vocabulary(ground_task: &GroundTask) -> Vec<String> {
    let task = ground_task.task();
    let applied = |name: &str, arity: usize| format!("{name}{}", if arity > 0 { "(" } else { "" });
    let symbols = task.symbols.iter().filter(|symbol| symbol.role != Role::Tally);
    let names = symbols
        .map(|symbol| applied(&symbol.name, symbol.params.len()))
        .chain(task.definitions.iter().map(|defined| applied(&defined.name, defined.params.len())))
        .chain(task.named_goals.iter().map(|goal| goal.name.clone()))
        .chain(WORDS.split(' ').map(String::from))
        .chain(ground_task.heuristics().into_iter().map(|choice| choice.name))
        .chain(task.types.iter().map(|ty| ty.name.clone()))
        .chain(task.objects.iter().map(|object| object.name.clone()));
    indexmap::IndexSet::<String>::from_iter(names).into_iter().collect()
}

/// The word that `text` ends in, which may be empty.
pub fn last_word(text: &str) -> &str {
    let rest = text.trim_end_matches(|c: char| c.is_alphanumeric() || "_@-".contains(c));
    text[rest.len()..].trim_start_matches('-')
}

pub fn candidates<'a>(vocabulary: &'a [String], word: &str) -> impl Iterator<Item = &'a String> {
    let word = word.to_lowercase();
    vocabulary.iter().filter(move |name| name.to_lowercase().starts_with(&word))
}

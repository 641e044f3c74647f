//! Short names that stay distinct, and keep their numbers whole.

use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

const LONGEST_STEM: usize = 16;

/// Each name with about this many letters before its numbers, or more where two would be alike.
pub fn shortened(names: &[&str], letters: usize) -> Vec<String> {
    let mut short = vec![None; names.len()];
    for letters in letters..LONGEST_STEM {
        let cuts: Vec<_> = names.iter().map(|name| cut(name, letters)).collect();
        let mut counts = FxHashMap::<&str, usize>::default();
        cuts.iter().for_each(|cut| *counts.entry(cut).or_default() += 1);
        for (short, cut) in short.iter_mut().zip(&cuts).filter(|it| counts[&it.1[..]] == 1) {
            short.get_or_insert_with(|| cut.clone());
        }
        if short.iter().all(Option::is_some) {
            break;
        }
    }
    short.into_iter().zip(names).map(|(short, &name)| short.unwrap_or(name.into())).collect()
}

/// `loc-x01-y2` is `l1-2` with one letter.
fn cut(name: &str, letters: usize) -> String {
    let (stem, rest) = name.split_at(name.find(|c: char| c.is_ascii_digit()).unwrap_or(name.len()));
    if stem.graphemes(true).count() <= letters {
        return name.into();
    }
    let stem: String = stem.graphemes(true).take(letters).collect();
    let numbers = rest.split(|c: char| !c.is_ascii_digit()).filter(|it| !it.is_empty());
    let numbers: Vec<_> =
        numbers.map(|it| &it[it.find(|c| c != '0').unwrap_or(it.len() - 1)..]).collect();
    stem + &numbers.join("-")
}

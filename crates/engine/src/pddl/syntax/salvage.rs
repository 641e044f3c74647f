//! Leaves out what has wrong characters or parentheses, so that the rest can still be checked.

use super::balance::anchors;
use super::token::{SexprToken, SexprTokenKind};
use crate::source::Source;

/// The tokens without the actions that are broken, and without a broken problem. `None` if a
/// domain's declarations are broken, since every use of their names would then be an error.
pub fn sound_parts(source: &Source, tokens: &[SexprToken]) -> Option<Vec<SexprToken>> {
    let anchors = anchors(source, tokens);
    let starts = |depth| anchors.iter().filter(move |it| it.depth == depth).map(|it| it.position);
    let is = |position: usize, word: &str| {
        tokens.get(position).is_some_and(|it| it.text(source).to_lowercase().ends_with(word))
    };
    let defines: Vec<_> = starts(0).chain([tokens.len()]).collect();
    let mut kept = Vec::new();
    (defines.len() > 1 && depth_after(&tokens[..defines[0]]) == Some(0)).then_some(())?;
    for define in defines.windows(2).map(|it| it[0]..it[1]) {
        let mut cuts: Vec<_> = starts(1).filter(|at| define.contains(at)).collect();
        let head = &tokens[define.start..*cuts.first().unwrap_or(&define.end)];
        cuts.push(define.end);
        let (mut parts, mut is_whole) = (head.to_vec(), depth_after(head) == Some(1));
        let mut are_declarations_whole = is_whole;
        // The last section also has the `)` of the whole, which is put back whatever it is like.
        let last = tokens[define.end - 1];
        for section in cuts.windows(2).map(|it| it[0]..it[1]) {
            let end = section.end - usize::from(section.end == define.end);
            let fields = starts(2).skip_while(|at| *at < section.start).take_while(|at| *at < end);
            let mut depths = fields.map(|at| (at, 1)).chain([(end, 0)]);
            let is_sound = tokens[section.start].kind == SexprTokenKind::Open
                && depths.all(|(at, depth)| depth_after(&tokens[section.start..at]) == Some(depth));
            if is_sound {
                parts.extend(&tokens[section.start..end]);
            }
            is_whole &= is_sound;
            are_declarations_whole &=
                is_sound || is(section.start, "action") || is(section.start + 1, "action");
        }
        parts.push(SexprToken::closing(last));
        if is(define.start + 3, "domain") {
            are_declarations_whole.then(|| kept.extend(parts))?;
        } else if is_whole {
            kept.extend(parts);
        }
    }
    Some(kept)
}

/// How many lists are open after some tokens. `None` if one is stray, or follows the end of the
/// first list.
fn depth_after(tokens: &[SexprToken]) -> Option<usize> {
    tokens.iter().enumerate().try_fold(0_usize, |depth, (position, token)| match token.kind {
        _ if position > 0 && depth == 0 => None,
        SexprTokenKind::Open => Some(depth + 1),
        SexprTokenKind::Close => depth.checked_sub(1),
        SexprTokenKind::Word => Some(depth),
        SexprTokenKind::Stray => None,
    })
}

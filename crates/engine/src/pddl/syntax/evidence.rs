//! Signs of where a parenthesis was lost: the number and kind of operands, and the indentation.

use super::blame::Segment;
use super::token::SexprTokenKind;

/// A list that has not closed yet.
struct Unclosed {
    position: usize,
    operands: usize,
}

impl Segment<'_> {
    /// The first list to hold more than its kind can, such as an atom with a list in it, and the
    /// item that does not belong.
    pub fn overfull(&self) -> Option<(usize, usize)> {
        self.first_offending_item(|list, item| {
            let head = self.text(list.position + 1).to_ascii_lowercase();
            let most = match head.as_str() {
                "and" | "or" | "+" | "*" | "define" | "(" => usize::MAX,
                "probabilistic" | "oneof" | "preference" => usize::MAX,
                "over" => 2,
                "at" if ["start", "end"].contains(&self.text(list.position + 2)) => 2,
                "not" => 1,
                "imply" | "when" | "forall" | "exists" | "=" | "<" | "<=" | ">" | ">=" | "-" => 2,
                "/" | "increase" | "decrease" | "assign" | "scale-up" | "scale-down" => 2,
                _ if head.starts_with(':') || self.text(item - 1) == "-" => usize::MAX,
                _ => return self.tokens[item].kind == SexprTokenKind::Open,
            };
            list.operands > most
        })
    }

    /// The first list that starts an indented line and holds a line indented no further.
    pub fn outdented(&self) -> Option<(usize, usize)> {
        self.first_offending_item(|list, item| {
            let outer = self.indent(list.position).filter(|indent| !indent.is_empty());
            list.position > self.range.start
                && outer.zip(self.indent(item)).is_some_and(|(outer, own)| outer.starts_with(own))
        })
    }

    fn first_offending_item(
        &self,
        offends: impl Fn(&Unclosed, usize) -> bool,
    ) -> Option<(usize, usize)> {
        let mut open: Vec<Unclosed> = Vec::new();
        for position in self.range.clone() {
            let kind = self.tokens[position].kind;
            if kind == SexprTokenKind::Close {
                open.pop();
            } else if let Some(list) = open.last_mut().filter(|l| position > l.position + 1) {
                list.operands += 1;
                if offends(list, position) {
                    return Some((list.position, position));
                }
            }
            if kind == SexprTokenKind::Open {
                open.push(Unclosed { position, operands: 0 });
            }
        }
        None
    }

    /// The first word that stands where only a list can, as in `(and on ?a))`.
    pub fn bare_word(&self) -> Option<usize> {
        let is_word = |position: usize| self.tokens[position].kind == SexprTokenKind::Word;
        let value = self.range.start + 1;
        if self.enclosing.len() == 2 && value < self.range.end && is_word(value) {
            return Some(value);
        }
        let takes_lists = "and or not imply when forall exists :init :goal :predicates :derived";
        let offender = self.first_offending_item(|list, item| {
            let head = self.text(list.position + 1);
            is_word(item) && takes_lists.split(' ').any(|known| known.eq_ignore_ascii_case(head))
        });
        offender.map(|(_, word)| word)
    }

    /// The blanks before a token that starts its line.
    fn indent(&self, position: usize) -> Option<&str> {
        let before = &self.source.text[..self.tokens[position].bytes().start];
        let line_start = before.trim_end_matches([' ', '\t']);
        line_start.ends_with('\n').then(|| &before[line_start.len()..])
    }
}

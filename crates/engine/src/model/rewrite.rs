//! Changes expressions in place.

use super::{Effect, Expr, ExprKind};

impl Expr {
    /// Offers this expression to `change`, and then, if that returns true, those inside it.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Expr) -> bool) {
        use ExprKind::*;
        if !change(self) {
            return;
        }
        let (filter, parts): (_, &mut [Expr]) = match &mut self.kind {
            Truth(_) | Number(_) | Object(_) | Param(_) | NodeProperty(_) => return,
            Read(_, parts) | And(parts) | Or(parts) | Fold(_, parts) => (None, parts),
            Not(inner) | Unary(_, inner) | Numeral(inner) => (None, std::slice::from_mut(inner)),
            Compare(_, sides) | Probe(_, sides) => (None, &mut sides[..]),
            If(parts) => (None, &mut parts[..]),
            Over { filter, body, .. } => (filter.as_deref_mut(), std::slice::from_mut(body)),
        };
        filter.into_iter().chain(parts).for_each(|part| part.rewrite(change));
    }
}

impl Effect {
    /// [`Expr::rewrite`] for every condition, argument and value in it.
    pub fn rewrite(&mut self, change: &mut dyn FnMut(&mut Expr) -> bool) {
        match self {
            Self::Assign(it) => {
                it.args.iter_mut().chain([&mut it.value]).for_each(|part| part.rewrite(change));
            }
            Self::When(condition, inner) => {
                condition.rewrite(change);
                inner.iter_mut().for_each(|effect| effect.rewrite(change));
            }
            Self::ForAll(_, inner) => inner.iter_mut().for_each(|effect| effect.rewrite(change)),
        }
    }
}

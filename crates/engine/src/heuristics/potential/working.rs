//! The formula with a state's values, and the actions that hold each price down.

use super::prices::Gains;
use super::text::{factor, product, signed_sum};
use super::{Formula, Potential, numbers};
use crate::ground::NumberId;
use crate::heuristics::Explanation;
use crate::model::exact;
use crate::source::text;
use crate::space::factored::ANY;

/// What a price is on.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Priced {
    Number(NumberId),
    Value(u32),
}

/// Something that an action gets or gives up, and how far that lowers the formula.
struct Item {
    about: [Priced; 2],
    gain: f64,
    change: f64,
}

impl Potential {
    pub(super) fn working(&self, state: &[u64]) -> Explanation {
        let values = self.formulas.iter().rev().map(|it| (it, self.value(it, state)));
        let Some((formula, value)) = values.max_by(|a, b| a.1.total_cmp(&b.1)) else {
            let why = self.gave_up.unwrap_or("no prices were found that would raise it");
            return Explanation::new(format!("0, since {why}"));
        };
        let Formula { prices, variables, shortfalls } = formula;
        let (ground, domains) = (self.task.space.ground(), &self.task.domains);
        let (view, reasons) = (self.task.space.layout().view(state), self.reasons(formula));
        let reason = |priced| reasons.get(&priced).map(|(case, items)| self.trade(*case, items));
        let (mut terms, mut rows) = (Vec::new(), Vec::new());
        for &at in shortfalls {
            let (sum, price) = (&self.numbers.shortfalls[at], prices.price(prices.shortfalls[at]));
            let name = |number| ground.task.show_variable(&ground.variables.numbers[number]);
            let (sign, what) = factor(sum, &name, &number);
            let amount = numbers::value(sum, &view);
            let why = sum.terms.iter().find_map(|term| reason(Priced::Number(term.0)));
            let term = signed_sum(vec![(sign, product(number(price), "×", what))]);
            let side = if amount == 0.0 { sign } else { amount };
            terms.push((side, product(number(price), "×", number(amount.abs()))));
            rows.push((term, exact::multiply(price, amount), why));
        }
        for value in variables.iter().map(|&variable| domains.value(variable, state)) {
            let price = prices.price(prices.values[value as usize]);
            if price != 0.0 {
                terms.push((price, number(price.abs())));
                rows.push((domains.show_value(ground, value), price, reason(Priced::Value(value))));
            }
        }
        let (sum, h) = (signed_sum(terms), self.rounded([value].into_iter()));
        let summary = match value {
            ..0.0 => format!("0, since {sum} is less"),
            _ if h > value + super::ROUNDING => format!("{sum} = {}, rounded up", number(value)),
            _ => sum,
        };
        let row = |(term, value, why): (_, _, Option<_>)| {
            vec![term, number(value), why.unwrap_or_default()]
        };
        Explanation::new(summary).with_table(
            &["Term", "Here", "What sets the price"],
            rows.into_iter().map(row).collect(),
        )
    }

    /// For each price, the simplest case that gains all that it costs, and owes some of it to that.
    fn reasons(
        &self,
        formula: &Formula,
    ) -> rustc_hash::FxHashMap<Priced, (usize, std::rc::Rc<[Item]>)> {
        let prices = &formula.prices;
        let gains = Gains::new(prices, &self.task, &self.numbers);
        let mut reasons = rustc_hash::FxHashMap::<_, (usize, std::rc::Rc<[Item]>)>::default();
        let mut ranks = rustc_hash::FxHashMap::default();
        for ((at, case), total) in self.task.cases.iter().enumerate().zip(gains.totals()) {
            if prices.price(total) < case.cost * (1.0 - 1e-6) {
                continue;
            }
            let of_numbers = gains.of_numbers(at).map(|(number, change, gain)| Item {
                about: [Priced::Number(number); 2],
                gain,
                change,
            });
            let of_moves = gains.of_moves(case).map(|(step, gain)| Item {
                about: [step.from, step.to].map(Priced::Value),
                gain,
                change: 0.0,
            });
            let items: std::rc::Rc<[Item]> =
                of_numbers.chain(of_moves).filter(|it| it.gain != 0.0).collect();
            for item in items.iter() {
                let rank = (item.gain < 0.0, items.len());
                // A price above 0 is held down by a way to be rid of it, and one below by a way to earn it.
                let explains = |&(side, priced): &(usize, Priced)| match priced {
                    Priced::Number(_) => true,
                    Priced::Value(it) => {
                        it != ANY && (prices.values[it as usize] < 0.0) == (side == 1)
                    }
                };
                let mut about: Vec<_> =
                    item.about.into_iter().enumerate().filter(explains).map(|it| it.1).collect();
                if let [Priced::Value(ANY), Priced::Value(to)] = item.about {
                    let values = self.task.domains.values(self.task.domains.variable_of(to));
                    let gain = |it: u32| prices.values[it as usize] - prices.values[to as usize];
                    about.extend(values.filter(|&it| gain(it) == item.gain).map(Priced::Value));
                }
                for priced in about {
                    if ranks.get(&priced).is_none_or(|&best| rank < best) {
                        ranks.insert(priced, rank);
                        reasons.insert(priced, (at, items.clone()));
                    }
                }
            }
        }
        reasons
    }

    /// "Sleep buys 20 health for 3".
    fn trade(&self, case: usize, items: &[Item]) -> String {
        let (ground, case) = (self.task.space.ground(), &self.task.cases[case]);
        let show = |item: &Item| match item.about {
            [Priced::Number(id), _] => {
                let name = ground.task.show_variable(&ground.variables.numbers[id]);
                let direction = match (item.gain > 0.0, item.change > 0.0) {
                    (true, false) => "less ",
                    (false, true) => "more ",
                    _ => "",
                };
                format!("{} {direction}{name}", number(item.change.abs()))
            }
            [Priced::Value(from), _] if item.gain < 0.0 && from != ANY => {
                self.task.domains.show_value(ground, from)
            }
            [_, Priced::Value(to)] => self.task.domains.show_value(ground, to),
            [_, Priced::Number(_)] => String::new(),
        };
        let bought = items.iter().filter(|item| item.gain > 0.0).map(show).collect();
        let spent = items.iter().filter(|item| item.gain < 0.0).map(show);
        let spent = [number(case.cost)].into_iter().chain(spent).collect();
        let action = ground.task.show_call(&ground.operators[case.operator].call);
        format!("{action} buys {} for {}", listed(bought), listed(spent))
    }
}

/// A small price would otherwise show all its digits.
fn number(value: f64) -> String {
    let rounded = format!("{value:.3e}").parse().ok().filter(|_| value.abs() < 0.001);
    text::number(rounded.unwrap_or(value))
}

fn listed(mut items: Vec<String>) -> String {
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

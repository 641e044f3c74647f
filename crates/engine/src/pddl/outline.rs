//! Finds the domain and the problem among the files, and sorts each into sections.

use super::sink::DiagnosticSink;
use super::syntax::{DOMAIN_SECTIONS, PROBLEM_SECTIONS, Sexpr};
use super::unsupported;
use crate::source::{Diagnostic, Error, did_you_mean, nearest};

/// A domain or a problem.
pub struct DefineBlock<'a> {
    pub name: &'a Sexpr,
    sections: Vec<(&'static str, Section<'a>)>,
}

#[derive(Clone, Copy)]
pub struct Section<'a> {
    pub keyword: &'a Sexpr,
    pub body: &'a [Sexpr],
}

impl<'a> DefineBlock<'a> {
    pub fn sections(&self, keyword: &'static str) -> impl Iterator<Item = Section<'a>> {
        self.sections.iter().filter(move |(kind, _)| *kind == keyword).map(|&(_, section)| section)
    }

    /// The sections of several kinds, in the order written.
    pub fn sections_among(&self, keywords: &[&str]) -> impl Iterator<Item = Section<'a>> {
        self.sections.iter().filter(|(kind, _)| keywords.contains(kind)).map(|it| it.1)
    }

    /// A section that may be given only once.
    pub fn single(&self, keyword: &'static str, sink: &mut DiagnosticSink) -> Option<Section<'a>> {
        let mut sections = self.sections(keyword);
        let first = sections.next()?;
        if let Some(second) = sections.next() {
            sink.add(given_twice(second.keyword, first.keyword));
        }
        Some(first)
    }
}

pub fn given_twice(second: &Sexpr, first: &Sexpr) -> Diagnostic {
    let error = second.error(format!("`{}` is given twice", second.text()));
    error.with_label(&first.span, "first given here").with_help("keep one, or merge the two")
}

/// The problem may be absent, so that a domain's own mistakes can still be reported.
pub fn definitions<'a>(
    files: &'a [Sexpr],
    sink: &mut DiagnosticSink,
) -> Result<(DefineBlock<'a>, Option<DefineBlock<'a>>), Error> {
    const SHAPE: &str =
        "a file holds `(define (domain NAME) ...)` or `(define (problem NAME) ...)`";
    let (mut domain, mut problem) = (None::<DefineBlock>, None::<DefineBlock>);
    for file in files {
        let forms = file.items().unwrap_or_default();
        if forms.is_empty() {
            let error = file.error(format!("`{}` holds no PDDL", file.span.source.name));
            sink.add(error.with_help(SHAPE));
        }
        // The files of the first competitions open with this line of Lisp.
        let is_lisp = |form: &Sexpr| form.call().is_some_and(|(head, _)| head.is("in-package"));
        for form in forms.iter().filter(|form| !is_lisp(form)) {
            let (kind, name, body) = match header(form) {
                Ok(header) => header,
                Err(error) => {
                    sink.add(error.with_help(SHAPE));
                    break;
                }
            };
            let is_domain = kind.is("domain");
            let sections = body.iter().filter_map(|s| section(s, is_domain, sink)).collect();
            let slot = if is_domain { &mut domain } else { &mut problem };
            if let Some(first) = slot.replace(DefineBlock { name, sections }) {
                let error = name.error(format!("this is a second {}", kind.key()));
                let error = error.with_label(&first.name.span, "the first is here");
                sink.add(error.with_help("give one domain and one problem"));
            }
        }
    }
    if domain.is_some() { sink.stop_on_error() } else { sink.finish() }?;
    let error = match (domain, problem) {
        (Some(domain), problem) => return Ok((domain, problem)),
        (None, Some(problem)) => problem.name.error("this problem needs its domain"),
        (None, None) => Diagnostic::error("there is no domain and no problem"),
    };
    Err(error.with_help("give both files, as in `domain.pddl problem.pddl`").into())
}

pub fn has_domain(file: &Sexpr) -> bool {
    file.items()
        .unwrap_or_default()
        .iter()
        .any(|form| header(form).is_ok_and(|it| it.0.is("domain")))
}

/// The word `domain` or `problem`, the name, and the sections.
fn header(form: &Sexpr) -> Result<(&Sexpr, &Sexpr, &[Sexpr]), Diagnostic> {
    let (title, body) = match form.call() {
        Some((define, [title, body @ ..])) if define.is("define") => (title, body),
        _ => return Err(form.is_not("`(define ...)`")),
    };
    match title.call() {
        Some((kind, [name])) if kind.is_any(&["domain", "problem"]) && name.is_word() => {
            Ok((kind, name, body))
        }
        Some((kind, _)) if kind.is_any(&["domain", "problem"]) => {
            Err(title.error(format!("a {} needs a name of exactly one word", kind.key())))
        }
        _ => Err(title.is_not("`(domain NAME)` or `(problem NAME)`")),
    }
}

fn section<'a>(
    form: &'a Sexpr,
    in_domain: bool,
    sink: &mut DiagnosticSink,
) -> Option<(&'static str, Section<'a>)> {
    let (own, other, home) = match in_domain {
        true => (DOMAIN_SECTIONS, PROBLEM_SECTIONS, "problem"),
        false => (PROBLEM_SECTIONS, DOMAIN_SECTIONS, "domain"),
    };
    let known = || format!("the sections here are `{}`", own.join("`, `"));
    let Some((keyword, body)) = form.call() else {
        sink.is_new("stray section", "").then_some(())?;
        return sink.fail(form.is_not("a section").with_help(known()));
    };
    if let Some(kind) = own.iter().find(|kind| keyword.is(kind)) {
        return Some((kind, Section { keyword, body }));
    }
    sink.is_new("section", keyword.text()).then_some(())?;
    let name = keyword.text();
    let near = nearest(name, own.iter().copied());
    if near == Some(":action") && sink.errors.is_empty() {
        // The other actions do not depend on this one, so they can still be read.
        sink.add(
            keyword
                .error(format!("there is no section `{name}`"))
                .with_help(did_you_mean(":action")),
        );
        sink.set_errors_aside();
        return None;
    }
    sink.fail(if keyword.is(":length") {
        keyword.warning("`:length` is ignored").with_help("it is a hint from PDDL 1.2; remove it")
    } else if let Some(refusal) = unsupported::introduced_by(keyword) {
        refusal
    } else if keyword.is_any(other) {
        let help = match keyword.key().as_ref() {
            ":objects" => "a domain's own objects are its `:constants`",
            ":constants" => "a problem's own objects are its `:objects`",
            _ => "move it there",
        };
        keyword.error(format!("`{name}` belongs in the {home}")).with_help(help)
    } else if let Some(near) = near {
        let help = did_you_mean(near);
        keyword.error(format!("there is no section `{name}`")).with_help(help)
    } else if name == ":" {
        keyword.error("a keyword follows its colon directly").with_help("remove the space")
    } else if keyword.is_keyword() {
        keyword.error(format!("there is no section `{name}`")).with_help(known())
    } else {
        form.is_not("a section").with_help("a `)` before it may have ended its section too early")
    })
}

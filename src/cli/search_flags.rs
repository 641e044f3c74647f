//! A flag for each switch of the search, from the table of options.

use std::sync::LazyLock;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

use crate::planner::conflicts::{CONFLICTS, Conflict};
use crate::planner::{Form, SWITCHES, SearchOption, SearchOptions, SearchRequest};
use crate::source::Error;

pub struct SearchArgs {
    pub settings: SearchOptions,
    /// Whether `--ties` or `--order` was typed, if only with its default.
    pub names_tie_rule: bool,
}

impl SearchArgs {
    /// With what `-H` said, if it was given.
    pub fn request(&self, label: Option<&str>) -> Result<SearchRequest, Error> {
        SearchRequest::given(label, self.settings)
    }
}

fn sentence(words: &str) -> String {
    words[..1].to_uppercase() + &words[1..]
}

fn flag(option: &'static SearchOption) -> Arg {
    let name = option.name;
    let refusals = CONFLICTS.iter().flat_map(|Conflict { options, with, .. }| {
        let own = options.iter().filter(move |it| it.split('=').next() == Some(name));
        let with = Vec::from_iter(with.iter().map(|it| Conflict::show(it))).join(", ");
        own.map(move |option| format!("\n`{option}` does not go with {with}"))
    });
    let help = sentence(option.about);
    let flag = Arg::new(name).long(name).help_heading("Search").help(&help);
    let flag = flag.long_help(help + &String::from_iter(refusals));
    match option.form {
        Form::Word(_) | Form::Negation(..) => flag.action(ArgAction::SetTrue),
        Form::Choice(values) => {
            let possible = values.iter().map(|it| PossibleValue::new(it.0).help(sentence(it.1)));
            let flag = flag.value_name("RULE").default_value(values[0].0).ignore_case(true);
            flag.value_parser(PossibleValuesParser::new(possible))
        }
        Form::Number(_) => flag.value_name("N").value_parser(move |text: &str| {
            let read = SearchOptions::default().with_option(&format!("{name}={text}"));
            read.map(|_| text.to_owned()).map_err(|mistake| Error::from(mistake).summary())
        }),
    }
}

impl Args for SearchArgs {
    fn augment_args(command: Command) -> Command {
        // Every start builds the flags of all commands.
        static FLAGS: LazyLock<Vec<Arg>> = LazyLock::new(|| SWITCHES.iter().map(flag).collect());
        command.args(&*FLAGS)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SearchArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = SWITCHES.iter().filter_map(|&SearchOption { name, ref form, .. }| match form {
            Form::Word(_) | Form::Negation(..) => matches.get_flag(name).then(|| name.into()),
            _ => matches.get_one::<String>(name).map(|it| format!("{name}={}", it.to_lowercase())),
        });
        let add = |settings: SearchOptions, option: String| {
            settings.with_option(&option).expect("the flag's parser has accepted it")
        };
        let is_typed = |name: &&str| matches.value_source(name) == Some(ValueSource::CommandLine);
        let names_tie_rule = ["ties", "order"].iter().any(is_typed);
        Ok(Self { settings: typed.fold(SearchOptions::default(), add), names_tie_rule })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|new| *self = new)
    }
}

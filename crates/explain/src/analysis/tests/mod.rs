mod reward;
mod stopping;

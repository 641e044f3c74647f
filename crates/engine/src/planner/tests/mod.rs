mod builtin;
mod formula;
mod quick;
mod rounding;

mod builtin;
mod fallback;
mod formula;
mod quick;
mod rounding;

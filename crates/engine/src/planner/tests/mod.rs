mod builtin;
mod quick;
mod rounding;

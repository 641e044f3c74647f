mod models;
mod orders;
mod programs;

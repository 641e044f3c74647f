//! Screens as pictures: one as SVG, or several as slides.

pub mod slides;
pub mod svg;

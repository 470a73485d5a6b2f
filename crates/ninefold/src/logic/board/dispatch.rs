//! Dispatch from a shape to its geometry.

use super::general::General;

/// The most recently used tables for shapes up to 16x16 (`small`) and above (`large`).
#[derive(Default)]
pub struct GeometryCache {
    pub small: Option<General<4>>,
    pub large: Option<General<64>>,
}

/// Evaluates `$body` with `$geometry` bound to the fastest geometry that fits `$shape`.
macro_rules! with_geometry {
    ($cache:expr, $shape:expr, |$geometry:ident| $body:expr) => {{
        use $crate::logic::board::{Classic, General};
        let shape: $crate::grid::Shape = $shape;
        if shape == $crate::grid::Shape::CLASSIC {
            let $geometry = Classic;
            $body
        } else if shape.get_size() <= 16 {
            let $geometry = General::get_or_create(&mut $cache.small, shape);
            $body
        } else {
            let $geometry = General::get_or_create(&mut $cache.large, shape);
            $body
        }
    }};
}
pub(crate) use with_geometry;

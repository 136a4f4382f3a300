//! The pictures on the posters.

use crate::thief::Crook;

/// In the order of the gang.
const PORTRAITS: [&str; Crook::COUNT] = [
    include_str!("portraits/tansy.svg"),
    include_str!("portraits/lou.svg"),
    include_str!("portraits/finch.svg"),
    include_str!("portraits/vera.svg"),
    include_str!("portraits/dunn.svg"),
    include_str!("portraits/abe.svg"),
    include_str!("portraits/crowbar.svg"),
    include_str!("portraits/moss.svg"),
    include_str!("portraits/quill.svg"),
    include_str!("portraits/nash.svg"),
];

/// A thief's portrait, as an SVG picture that is 6 wide to 7 high.
pub fn portrait(crook: Crook) -> &'static str {
    PORTRAITS[crook.index()]
}

//! A link as a QR code.

use qrcode::{Color, EcLevel, QrCode};

/// The standard asks for four, but two are read as well, and fit a terminal of 24 rows.
const MARGIN: usize = 2;

/// Row by row, whether each module is dark.
pub fn modules(link: &str) -> Option<Vec<Vec<bool>>> {
    let code = QrCode::with_error_correction_level(link, EcLevel::L).ok()?;
    let inside = |at: usize| at.checked_sub(MARGIN).filter(|&at| at < code.width());
    let is_dark = |x, y| inside(x).zip(inside(y)).is_some_and(|at| code[at] == Color::Dark);
    let side = 0..code.width() + 2 * MARGIN;
    Some(side.clone().map(|y| side.clone().map(|x| is_dark(x, y)).collect()).collect())
}

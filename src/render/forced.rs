//! The moves that a thief's choice would force on him, in words.

use crate::engine::ThiefChoice;
use crate::thief::Sound;

/// Says where the thief must go after `choice`, before he can choose again. `None` if he has a
/// choice at his very next move.
pub fn forced_line(choice: &ThiefChoice) -> Option<String> {
    if choice.forced.is_empty() {
        return None;
    }
    let mut text = String::from("Then you must go on");
    for (index, (space, clue)) in choice.forced.iter().enumerate() {
        let joint = match index {
            0 => "",
            _ if index + 1 == choice.forced.len() => ", and then",
            _ => ", then",
        };
        let alarm = if clue.sound() == Sound::Crime { ", which sets off an alarm" } else { "" };
        text += &format!("{joint} to {space}{alarm}");
    }
    Some(text + ".")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Space;
    use crate::thief::Clue;
    use crate::thief::Sound::{Crime, Door, Floor};

    /// The sentence for a choice that forces these moves, each given as a space and its sound.
    fn sentence(moves: &[(u16, Sound)]) -> Option<String> {
        let with_clue = |(number, sound)| {
            let space = Space::new(number).unwrap();
            (space, Clue::new(space.area(), sound))
        };
        let (space, clue) = with_clue((148, Door));
        forced_line(&ThiefChoice {
            letter: None,
            command: space.to_string(),
            space,
            via: None,
            clue,
            is_trick: false,
            suspects: None,
            steps: None,
            threats: Vec::new(),
            robs: false,
            forced: moves.iter().copied().map(with_clue).collect(),
        })
    }

    #[test]
    fn names_every_forced_move_and_each_alarm() {
        assert_eq!(sentence(&[]), None);
        assert_eq!(sentence(&[(147, Floor)]).unwrap(), "Then you must go on to 147.");
        assert_eq!(
            sentence(&[(147, Floor), (146, Crime)]).unwrap(),
            "Then you must go on to 147, and then to 146, which sets off an alarm."
        );
        assert_eq!(
            sentence(&[(146, Crime), (145, Floor), (144, Door)]).unwrap(),
            "Then you must go on to 146, which sets off an alarm, then to 145, and then to 144."
        );
    }
}

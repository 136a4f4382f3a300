//! What a game supplies to the shared prompt, and what it may call on.

use anyhow::Result;
use serde_json::Value;
use stop_thief::picture::Picture;
use stop_thief::table::{Game, Seat, Table};
use stop_thief::text::listed;

use crate::cli::Console;
use crate::cli::prompt::Command;

/// What one game adds to the shared prompt.
pub trait Front {
    type Game: Game;

    fn commands(&self) -> Vec<Command>;

    /// What `help` says under the commands.
    fn guide(&self) -> String;

    /// What a person is told before the first move.
    fn banner(&self, table: &Table<Self::Game>) -> String;

    /// The moves that one of [`Self::commands`] makes. One that only shows something makes none.
    fn run(
        &mut self,
        console: &mut Console,
        table: &Table<Self::Game>,
        command: &str,
        args: &str,
    ) -> Result<Vec<<Self::Game as Game>::Move>>;

    /// The command that a line without one stands for.
    fn shorthand(&self, _table: &Table<Self::Game>, _line: &str) -> Option<String> {
        None
    }

    fn tell(
        &mut self,
        console: &mut Console,
        table: &Table<Self::Game>,
        events: &[<Self::Game as Game>::Event],
    );

    /// Shows the position. A spectator sees no hand.
    fn show(
        &mut self,
        console: &mut Console,
        table: &Table<Self::Game>,
        spectator: bool,
    ) -> Result<()>;

    /// The commands that can be given now.
    fn legal(&self, table: &Table<Self::Game>) -> Vec<String>;

    /// What completion may offer, which must give no hand away.
    fn choices(&self, table: &Table<Self::Game>) -> Vec<String>;

    /// Further fields for the `turn` and `over` objects.
    fn state(&self, table: &Table<Self::Game>) -> Value;

    /// How the game ended, in words.
    fn ending(&self, table: &Table<Self::Game>, winners: &[Seat]) -> String {
        match winners {
            [] => "It is a draw.".into(),
            _ => format!(
                "{} won!",
                listed(winners.iter().map(|&seat| table.players().name(seat)), "and")
            ),
        }
    }

    /// What the prompt says after the player's name.
    fn prompt_note(&self, _table: &Table<Self::Game>) -> String {
        String::new()
    }
}

/// Whether hands and tips must be hidden from the other people at the keyboard.
pub fn is_shared<G: Game>(console: &Console, table: &Table<G>) -> bool {
    console.live && table.players().people() > 1
}

/// Shows a picture to the player in `seat`, and to no other.
pub fn confide<G: Game>(console: &mut Console, table: &Table<G>, seat: Seat, picture: &Picture) {
    if is_shared(console, table) {
        console.show_secret(&table.players().name(seat), picture);
    } else {
        console.draw(picture);
    }
}

/// One JSON object with the fields of both.
pub fn merged(mut object: Value, more: Value) -> Value {
    if let (Some(object), Value::Object(more)) = (object.as_object_mut(), more) {
        object.extend(more);
    }
    object
}

// Presses CLUE four times, prints the likeliest spaces, and tries an arrest on the first of them.

use stop_thief::engine::{Client, Command, Error, Event, Seat, Session, View, Viewer};
use stop_thief::save::{Mode, Setup};

fn main() -> Result<(), Error> {
    let mut session = Session::new(Setup::new(Mode::Scanner, 3))?;

    // Whoever holds the scanner has the first seat. With `assist`, views include the chances.
    let mut client = Client::owner().held_by(Viewer::Seat(Seat(0)));
    client.assist = Some(true);

    for event in session.run(client, Command::Clue(4))?.events(client.viewer) {
        if let Event::Clue(clue) = event {
            println!("Clue {}: {}", clue.n, clue.display);
        }
    }

    let View::Case(case) = session.view(client) else { unreachable!("a scanner shows a case") };
    for chance in case.chances.iter().take(3) {
        println!("Space {}: {:.0}%", chance.space, 100.0 * chance.p);
    }

    let likeliest = case.chances[0].space;
    for event in session.run(client, Command::Arrest(likeliest))?.events(client.viewer) {
        if let Event::Arrest { space, outcome, .. } = event {
            println!("Arrest at {space}: {outcome}");
        }
    }
    Ok(())
}

// Ann plays the full game against a bot. The game is saved after her third turn, and then resumed.

use stop_thief::engine::{
    Client, Command, Error, Event, OfferTarget, Reply, Seat, Session, View, Viewer,
};
use stop_thief::save::{Mode, Record, Setup};

fn main() -> Result<(), Error> {
    let mut setup = Setup::new(Mode::Play(None), 7);
    setup.players = "Ann,medium".parse()?;
    let mut session = Session::new(setup)?;

    let mut ann = Client::guest(Viewer::Seat(Seat(0)));
    ann.assist = Some(true);

    // A watcher has no seat, and so cannot move.
    if let Err(error) = session.run(Client::guest(Viewer::Table), Command::End) {
        println!("A watcher is refused: {error}");
    }

    for _ in 0..3 {
        play_round(&mut session, ann)?;
    }

    // A real program would write this text to a file, and read it back later.
    let saved = session.record().text();
    let mut session = Session::restore(Record::from_bytes(saved.as_bytes())?)?;
    println!("The game is saved and resumed.");

    while session.turn().is_some() {
        play_round(&mut session, ann)?;
    }

    let View::Chase(view) = session.view(ann) else { unreachable!("this is the full game") };
    for detective in &view.detectives {
        println!("{} ends with {}.", detective.player, detective.money);
    }
    Ok(())
}

/// Plays the bot's turn if it is due, and then Ann's. Ann follows the hints.
fn play_round(session: &mut Session, ann: Client) -> Result<(), Error> {
    while session.is_bots_turn() {
        print_arrests(&session.step_bot()?, ann.viewer);
    }
    while session.actor() == ann.viewer {
        let hint = session.offers(ann, OfferTarget::Hint)?.remove(0);
        print_arrests(&session.run(ann, hint.command)?, ann.viewer);
    }
    Ok(())
}

fn print_arrests(reply: &Reply<'_>, viewer: Viewer) {
    for event in reply.events(viewer) {
        if let Event::Arrest { by: Some(player), space, outcome, .. } = event {
            println!("{} tries an arrest at {space}: {outcome}", player.name);
        }
    }
}

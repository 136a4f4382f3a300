//! What a front end is offered for a square or a card, against what then happens.

use serde_json::json;
use stop_thief::board::Square;
use stop_thief::engine::{
    Client, Command, Event, Offer, OfferKind, OfferTarget, Seat, View, Viewer,
};
use stop_thief::page::{Layout, PickTarget, Picked};
use stop_thief::save::{Mode, Setup};

use crate::hot_seat::HotSeat;

fn game(seed: u64) -> HotSeat {
    let mut setup = Setup::new(Mode::Play(None), seed);
    setup.players = "Ann,Bob,Cy".parse().unwrap();
    HotSeat::new(setup).unwrap()
}

/// The labels of the buttons that the page shows for a tap on a place.
fn labels(engine: &mut HotSeat, place: &str) -> Vec<String> {
    let client = Client::owner().held_by(engine.actor());
    let target = PickTarget::At { place: Some(place.into()), card: None };
    let picked = json!(Picked::new(engine, client, &target).unwrap());
    let buttons = picked["choices"].as_array().unwrap();
    buttons.iter().map(|button| button["label"].as_str().unwrap().into()).collect()
}

/// Takes an offer, and checks that it does what it said.
fn take(engine: &mut HotSeat, offer: &Offer) {
    let (mut path, mut leap, mut ended): (Vec<Square>, _, _) = (Vec::new(), None, false);
    for event in engine.run(offer.command.clone()).unwrap().events(Viewer::Table) {
        match event {
            Event::Go { path: walked, .. } => path.extend(walked),
            Event::Ride { to, .. } | Event::Card { to: Some(to), .. } => leap = Some(to.square),
            Event::End { .. } | Event::Arrest { .. } => ended = true,
            _ => {}
        }
    }
    assert_eq!((&path, leap, ended), (&offer.path, offer.leap, offer.ends_turn), "{offer:?}");
}

#[test]
fn every_offer_can_be_taken_and_does_what_it_says() {
    let mut kinds = Vec::new();
    for seed in 0..6 {
        let mut engine = game(seed);
        let squares = Layout::new(&engine.setup().board).unwrap().squares;
        for round in 0..60 {
            let (View::Chase(view), Viewer::Seat(seat)) =
                (engine.view(Viewer::Table), engine.actor())
            else {
                break;
            };
            let far =
                squares[(round * 131 + seed as usize * 17) % squares.len()].square.to_string();
            let near = view.reach.get(round * 7 % view.reach.len().max(1)).map(Square::to_string);
            let places = [Some(&*far), near.as_deref(), Some("500")].into_iter().flatten();
            let mut offers: Vec<Offer> = places
                .flat_map(|place| engine.offers(OfferTarget::Place(place)).unwrap())
                .collect();
            for (number, card) in (1..).zip(engine.inventory(Viewer::All, seat).unwrap().cards) {
                let uses =
                    engine.offers(OfferTarget::Card(number, card.needs_place.then_some(&far)));
                assert_eq!(
                    uses.as_ref().is_ok_and(|uses| !uses.is_empty()),
                    card.refusal.is_none()
                );
                offers.extend(uses.into_iter().flatten());
            }
            offers.extend(engine.offers(OfferTarget::End).unwrap());
            for offer in &offers {
                take(&mut engine, offer);
                engine.run(Command::Undo).unwrap();
                kinds.push(offer.kind);
            }
            take(&mut engine, &offers[round * 5 % offers.len()]);
        }
    }
    for kind in
        [OfferKind::Walk, OfferKind::Ride, OfferKind::Card, OfferKind::Arrest, OfferKind::End]
    {
        assert!(kinds.contains(&kind), "{kind:?} was never offered");
    }
}

#[test]
fn a_near_number_offers_its_arrest_a_far_one_the_way_and_a_station_its_rides() {
    let mut engine = game(7);
    assert_eq!(
        labels(&mut engine, "509"),
        ["Arrest at 509", "Walk to 509", "Walk, keeping my turn"]
    );
    assert_eq!(labels(&mut engine, "376"), ["Walk toward 376", "Walk, keeping my turn"]);
    while !labels(&mut engine, "500").contains(&"Ride to 799".into()) {
        let toward = engine.offers(OfferTarget::Place("500")).unwrap();
        take(&mut engine, toward.iter().find(|offer| offer.kind == OfferKind::Walk).unwrap());
    }
    let rides = labels(&mut engine, "500").into_iter().filter(|label| label.starts_with("Ride"));
    assert_eq!(rides.count(), 4);
    assert!(labels(&mut engine, "779").contains(&"Ride to 799".into()));
}

#[test]
fn what_cannot_be_offered_is_refused() {
    let mut engine = game(7);
    for target in [
        OfferTarget::Hint,
        OfferTarget::Card(0, None),
        OfferTarget::Card(4, None),
        OfferTarget::Place("0.99"),
    ] {
        assert!(engine.offers(target).is_err(), "{target:?}");
    }
    for moves in ["", "end, fly", "walk 37.2", "arrest 376"] {
        assert!(engine.run(Command::Move(moves.into())).is_err(), "{moves}");
    }
    assert_eq!((engine.inventory(Viewer::All, Seat(3)), engine.can_undo()), (None, false));
    assert!(HotSeat::new(Setup::new(Mode::Scanner, 7)).unwrap().offers(OfferTarget::End).is_err());
}

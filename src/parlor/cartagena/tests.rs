use super::tunnel::{PIECES, PIRATES_PER_PLAYER};
use super::*;
use crate::table::harness::{Inspect, is_clearly_better, play_random_games};
use crate::table::{GameTable, play_match};

fn table(players: &str, forward: Forward) -> GameTable<Cartagena> {
    let players = players.parse().unwrap();
    GameTable::new(CartagenaRules::new(forward, &players).unwrap(), players, 1)
}

/// Ann is to move, on the pieces in their listed order, with her pirates on these places.
fn game_with(pirates: [usize; PIRATES_PER_PLAYER], hand: CardCounts) -> Cartagena {
    let mut game = table("Ann,Bob", Forward::Vacant).game().clone();
    game.tunnel.pieces = PIECES;
    game.hands[0] = hand;
    for place in pirates {
        game.tunnel.shift(Seat(0), TunnelPlace::JAIL, TunnelPlace(place));
    }
    game
}

fn run(game: &mut Cartagena, text: &str) -> Result<String, String> {
    let mut events = Vec::new();
    game.play(game.read(text).unwrap(), &mut events)
        .map_err(|refusal| refusal.secret.clone().unwrap_or(refusal.to_string()))?;
    Ok(events.remove(0).description)
}

#[test]
fn bottles_from_the_jail_land_on_the_reference_spaces() {
    for (full, expected) in [(1, [1, 8, 16, 20, 30, 34, 37]), (3, [1, 1, 1, 8, 8, 8, 16])] {
        let mut tunnel = Tunnel::new(PIECES, 2, full);
        let landed = [0, 1, 0, 1, 0, 1, 0].map(|seat| {
            let to = tunnel.ahead(TunnelPlace::JAIL, Symbol::Bottle);
            tunnel.shift(Seat(seat), TunnelPlace::JAIL, to);
            to.0
        });
        assert_eq!(landed, expected);
    }
}

#[test]
fn the_track_is_the_six_pieces_either_way_round() {
    let tracks: Vec<_> =
        (0..20).map(|seed| Tunnel::lay(&mut Dice::new(seed, Stream::Track, 0))).collect();
    let reversed = |mut piece: [Symbol; 6]| {
        piece.reverse();
        piece
    };
    assert!(tracks.iter().all(|tunnel| {
        PIECES.iter().all(|&piece| tunnel.contains(&piece) || tunnel.contains(&reversed(piece)))
    }));
    assert!(tracks.iter().any(|tunnel| tunnel.contains(&reversed(PIECES[0]))));
}

#[test]
fn falling_back_skips_full_spaces_and_draws_for_those_there() {
    let mut game = game_with([3, 3, 9, 9, 9, 37], [0; 6]);
    assert_eq!(
        run(&mut game, "back 3").unwrap_err(),
        "no space behind that pirate holds one or two pirates"
    );
    assert_eq!(run(&mut game, "back boat").unwrap(), "fell back from boat to 3 and drew 2 cards");
}

#[test]
fn a_turn_is_one_to_three_actions() {
    let mut game = game_with([0; 6], [5, 0, 0, 0, 0, 0]);
    assert!(run(&mut game, "end").is_err() && run(&mut game, "pass").is_err());
    assert_eq!(run(&mut game, "forward jail hat").unwrap_err(), "you have no hat card");
    let seats =
        [(); 3].map(|()| run(&mut game, "forward jail bottle").map(|_| game.seat.0).unwrap());
    assert_eq!(seats, [0, 0, 1]);
}

#[test]
fn discards_are_shuffled_in_during_a_draw_and_empty_piles_give_nothing() {
    for (pile, discards, description) in [(1, 1, "2 cards"), (1, 0, "1 card"), (0, 0, "0 cards")] {
        let mut game = game_with([3, 3, 9, 0, 0, 0], [0; 6]);
        game.pile = vec![Symbol::Hat; pile];
        game.discards = vec![Symbol::Key; discards];
        assert!(run(&mut game, "back 9").unwrap().ends_with(description));
    }
}

#[test]
fn a_player_with_no_action_draws_one_card() {
    let mut game = game_with([0; 6], [0; 6]);
    assert_eq!(game.legal(), [PirateMove::Pass]);
    run(&mut game, "pass").unwrap();
    assert_eq!((game.hands[0].iter().sum::<u8>(), game.seat), (1, Seat(1)));
}

#[test]
fn the_sixth_pirate_aboard_wins() {
    let mut game = game_with([37, 37, 37, 37, 37, 35], [1, 0, 0, 0, 0, 0]);
    run(&mut game, "forward 35 bottle").unwrap();
    assert_eq!(game.status(), Status::Over(vec![Seat(0)]));
}

#[test]
fn better_bots_win_more_and_finish_their_games() {
    for players in ["hard,easy", "medium,easy", "hard,medium"] {
        let tally = play_match::<Cartagena>(&table(players, Forward::Vacant), 30, || {}).unwrap();
        assert!(is_clearly_better(&tally), "{players}: {tally:?}");
    }
}

impl Inspect for Cartagena {
    fn check(&self) {
        for symbol in Symbol::ALL {
            let held: usize =
                self.hands.iter().map(|hand| usize::from(hand[symbol as usize])).sum();
            assert_eq!(
                held + self
                    .pile
                    .iter()
                    .chain(&self.discards)
                    .filter(|&&card| card == symbol)
                    .count(),
                CARDS_OF_EACH
            );
        }
        for (place, &crowd) in self.tunnel.crowd.iter().enumerate() {
            let there = self.tunnel.pirates[..self.hands.len()]
                .iter()
                .flatten()
                .filter(|pirate| pirate.0 == place)
                .count();
            assert!(
                there == usize::from(crowd) && (crowd <= 3 || place % TunnelPlace::BOAT.0 == 0)
            );
        }
    }

    fn disturb_secrets(&mut self, me: Option<Seat>, dice: &mut Dice) {
        dice.shuffle(&mut self.pile);
        self.shuffler = Dice::new(dice.word(), Stream::Deck, 0);
        for seat in (0..self.hands.len()).filter(|&seat| Some(Seat(seat)) != me) {
            self.hands[seat].rotate_left(1);
        }
    }

    fn dump(&self) -> String {
        format!(
            "{:?}",
            (
                self.tunnel,
                &self.hands,
                &self.pile,
                &self.discards,
                self.shuffler.clone().word(),
                self.seat,
                self.actions
            )
        )
    }
}

#[test]
fn random_games_keep_every_invariant() {
    play_random_games(&table("Ann,Bob", Forward::Vacant), 0..3);
    play_random_games(&table("Ann,Bob,Cy,Di,Ed", Forward::Shared), 3..5);
}

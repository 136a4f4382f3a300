//! A test for each rule and each card, and random games.

mod modern;
mod reasons;

use super::game::roll_off;
use super::*;
use crate::board::{Board, Square};
use crate::dice::Stream;
use crate::table::harness::{Inspect, is_clearly_better, play_random_games};
use crate::table::{GameTable, Players, SeatedGame, Status, play_match};
use crate::thief::Wanted;
use crate::thief::harness::{rerouted, retraced};
use crate::thief::{Grab, HouseRules};

fn table_on(
    board: Board,
    players: &str,
    house: HouseRules,
    limit: Option<u64>,
) -> GameTable<Chase> {
    let players = players.parse().unwrap();
    GameTable::new(ChaseRules::new(board, house, limit, &players).unwrap(), players, 1)
}

fn table(players: &str) -> GameTable<Chase> {
    table_on(Board::original(), players, HouseRules::default(), None)
}

fn escaping(percent: u8, most: Option<u32>) -> HouseRules {
    HouseRules::default().with_escape(percent).unwrap().with_max_escapes(most)
}

/// A game in which Ann, the first seat, is to act, with 7 steps.
struct Rig {
    game: Chase,
    players: Players,
}

impl Rig {
    fn of(table: GameTable<Chase>) -> Self {
        let players = table.players().clone();
        let rules = Chase::rules_for_match(table.game().rules.clone());
        let mut game = Chase::start(&rules, 1, &mut Vec::new());
        game.scene.turn.steps = if game.scene.awaits_movement() { 0 } else { 7 };
        Self { game, players }
    }

    fn new() -> Self {
        Self::of(table("Ann,Bob"))
    }

    fn holding(card: Card) -> Self {
        let mut rig = Self::new();
        rig.game.hands[0][0] = card;
        rig
    }

    fn square(&self, name: &str) -> Square {
        let paths = self.game.paths();
        name.parse()
            .map_or_else(|_| paths.read_square(name).unwrap(), |space| paths.square_of(space))
    }

    fn put(mut self, seat: usize, name: &str) -> Self {
        self.game.scene.detectives[seat].square = self.square(name);
        self
    }

    fn run(&mut self, line: &str) -> Result<Vec<ChaseEvent>> {
        let (command, args) = crate::text::first_word(line);
        let (slot, target) = crate::text::first_word(args);
        let order = match command {
            "go" => Order::Go(args),
            "walk" => Order::Walk(args),
            "ride" => Order::Ride(args),
            "card" => Order::Card(read_slot(slot)?, target),
            "arrest" => Order::Arrest(args.parse()?),
            "use" => Order::Use(Movement::read(args)?, None),
            _ => Order::End,
        };
        let mut events = Vec::new();
        for step in
            Interpreter::new(&self.game, &[], &[], false).interpret(&order, &self.players)?
        {
            self.game.play(step, &mut events)?;
        }
        Ok(events)
    }

    fn refusal(&mut self, line: &str) -> String {
        let before = self.game.dump();
        let refusal = self.run(line).unwrap_err();
        assert_eq!(self.game.dump(), before);
        refusal.secret.clone().unwrap_or(refusal.to_string())
    }

    fn arrest_the_thief(&mut self) -> Vec<ChaseEvent> {
        let space = self.game.case.space().unwrap();
        let square =
            self.game.scene.free_near(self.game.paths(), self.game.paths().square_of(space));
        self.game.scene.detectives[self.game.scene.turn.seat.0].square = square;
        self.run(&format!("arrest {space}")).unwrap()
    }

    fn is_on(&self, seat: usize, name: &str) -> bool {
        self.game.scene.detectives[seat].square == self.square(name)
    }

    fn money(&self) -> Vec<u64> {
        self.game.scene.detectives.iter().map(|detective| detective.money.0).collect()
    }

    fn seat(&self) -> usize {
        self.game.scene.turn.seat.0
    }
}

fn clues(events: &[ChaseEvent]) -> usize {
    events.iter().filter(|event| matches!(event, ChaseEvent::Clue(_))).count()
}

#[test]
fn everybody_starts_on_the_agency_and_the_thief_robs_before_the_first_clue() {
    let table = table("Ann,Bob,Cy");
    let scene = table.game().scene();
    for detective in &scene.detectives {
        assert_eq!((detective.square.to_string(), detective.money), ("1.18".into(), Dollars(300)));
    }
    assert_eq!(table.game().deck.len(), 32 - 9);
    let [
        ChaseEvent::Starts { seat, .. },
        ChaseEvent::Poster(_),
        ChaseEvent::Clue(crime),
        ChaseEvent::Clue(_),
        ChaseEvent::Roll { seat: roller, .. },
    ] = table.opening()[..]
    else {
        panic!("{:?}", table.opening())
    };
    assert_eq!((crime.clue.sound(), roller), (Sound::Crime, seat));
}

#[test]
fn the_highest_roll_goes_first_and_ties_roll_again() {
    let mut ties = 0;
    for seed in 0..200 {
        let mut dice = Dice::new(seed, Stream::Rolls, 1);
        let mut throws =
            std::iter::repeat_with(|| [(); 2].map(|()| dice.pair().iter().sum::<u8>()));
        let [ann, bob] = throws
            .find(|[ann, bob]| {
                ties += u32::from(ann == bob);
                ann != bob
            })
            .unwrap();
        let winner = Seat(usize::from(bob > ann));
        assert_eq!(roll_off(seed, vec![Seat(0), Seat(1)]), (winner, ann.max(bob)));
    }
    assert!(ties > 0);
}

#[test]
fn the_deck_and_the_posters_are_those_of_the_box() {
    let deck = Card::deck();
    let counts: Vec<_> =
        deck.chunk_by(Card::eq).map(|same| format!("{} {}", same.len(), same[0].id())).collect();
    assert_eq!(
        counts.join(", "),
        "3 another-turn, 3 lose-turn, 2 anywhere, 1 squares-3, 2 squares-4, 1 squares-5, 1 squares-6, 4 tip-0, 3 tip-50, \
         2 tip-100, 1 clues-3, 1 clues-4, 1 clues-5, 1 clues-6, 2 collect-100, 2 collect-200, 2 agency"
    );
    for used in [0, 10] {
        let mut rewards: Vec<_> = (used..used + 10)
            .map(|caught| Poster::turned_up(Wanted::Classic, 5, caught).reward.0)
            .collect();
        rewards.sort_unstable();
        assert_eq!(rewards, [800, 800, 800, 900, 900, 900, 1000, 1000, 1000, 1000]);
    }
    assert!((0..10).any(|caught| Poster::turned_up(Wanted::Classic, 5, caught)
        != Poster::turned_up(Wanted::Classic, 5, caught + 10)));
}

#[test]
fn a_turn_starts_with_one_clue_and_two_dice() {
    let mut rig = Rig::new();
    let [ChaseEvent::End { .. }, ChaseEvent::Clue(_), ChaseEvent::Roll { seat: Seat(1), dice }] =
        rig.run("end").unwrap()[..]
    else {
        panic!()
    };
    assert_eq!(rig.game.scene.turn.steps, u16::from(dice[0] + dice[1]));
}

#[test]
fn a_walk_goes_as_far_as_the_roll_allows() {
    let mut rig = Rig::new();
    rig.run("walk 507").unwrap();
    assert_eq!(rig.game.scene.turn.steps, 4);
    rig.run("walk 500").unwrap();
    assert!(rig.is_on(0, "503"));
    assert!(rig.refusal("go 500").contains("no steps left"));
    let too_far = Rig::new().game.play(Move::Walk(rig.square("501")), &mut Vec::new());
    assert!(too_far.unwrap_err().to_string().contains("out of reach"));
}

#[test]
fn nobody_walks_through_a_window_but_it_counts_for_an_arrest() {
    let mut rig = Rig::new().put(0, "2.26");
    let (window, inside) = (rig.square("148"), rig.square("4.26"));
    assert_eq!(rig.game.paths().to(inside).from(rig.square("2.26")), 7);
    let onto_window = rig.game.play(Move::Walk(window), &mut Vec::new());
    assert!(onto_window.unwrap_err().to_string().contains("window"));
    assert!(matches!(rig.run("arrest 148").unwrap()[0], ChaseEvent::Arrest { .. }));
}

#[test]
fn detectives_pass_each_other_but_share_only_the_agency_and_stations() {
    let mut rig = Rig::new().put(1, "507");
    assert!(!rig.game.scene.reach(rig.game.paths()).contains(&rig.square("507")));
    rig.run("walk 505").unwrap();
    assert!(rig.is_on(0, "505"));
    for (from, shared) in [("509", "1.18"), ("899", "0.0")] {
        let mut rig = Rig::new().put(0, from).put(1, shared);
        rig.run(&format!("walk {shared}")).unwrap();
        assert!(rig.is_on(0, shared));
    }
}

#[test]
fn a_full_roll_that_ends_on_somebody_may_step_aside() {
    let beyond = |rig: Rig| rig.game.scene.reach(rig.game.paths()).contains(&rig.square("14.18"));
    assert!(beyond(Rig::new().put(1, "503")));
    assert!(!beyond(Rig::new().put(1, "505")));
}

#[test]
fn a_ride_starts_the_move_or_ends_it() {
    let mut rig = Rig::new().put(0, "0.0");
    rig.run("ride 699").unwrap();
    assert!(rig.is_on(0, "36.36") && rig.game.scene.turn.steps == 7);
    assert!(rig.refusal("ride 599").contains("cannot ride"));

    let mut rig = Rig::new().put(0, "879");
    assert!(rig.refusal("ride 148").contains("not a station"));
    rig.run("walk 0.0").unwrap();
    rig.game.play(Move::Ride(rig.square("19.18")), &mut Vec::new()).unwrap();
    assert_eq!((rig.game.scene.turn.steps, rig.game.scene.can_ride(rig.game.paths())), (0, false));
    assert!(Rig::new().refusal("ride 699").contains("away"));
}

#[test]
fn go_ends_the_turn_unless_an_arrest_or_a_ride_is_in_sight() {
    let after = |from, line| {
        let mut rig = Rig::new().put(0, from);
        rig.game.scene.last_clue =
            crate::thief::Clue::new("117".parse::<Space>().unwrap().area(), Sound::Door);
        rig.run(line).unwrap();
        rig.seat()
    };
    assert_eq!(after("509", "go 505"), 1);
    assert_eq!(after("509", "walk 505"), 0);
    assert_eq!(after("509", "go 507"), 0);
    assert_eq!(after("879", "go 0.0"), 0);
}

#[test]
fn an_arrest_needs_a_touching_square() {
    let mut rig = Rig::new();
    assert!(rig.refusal("arrest 709").contains("go 709"));
    assert!(rig.game.play(Move::Arrest("507".parse().unwrap()), &mut Vec::new()).is_err());
}

#[test]
fn a_capture_pays_for_every_further_crime_and_brings_a_new_thief() {
    let mut rig = Rig::of(table_on(Board::original(), "Ann,Bob", escaping(0, None), None));
    while rig.game.scene.crimes < 3 || rig.seat() != 0 {
        rig.run("end").unwrap();
    }
    let expected = 300 + rig.game.scene.poster.reward.0 + 100 * (rig.game.scene.crimes - 1);
    let events = rig.arrest_the_thief();
    assert_eq!((rig.money(), rig.seat()), (vec![expected, 300], 1));
    assert!(matches!(
        events[..],
        [
            ChaseEvent::Arrest { .. },
            ChaseEvent::Poster(_),
            ChaseEvent::Clue(Report { number: 1, .. }),
            ChaseEvent::Clue(_),
            ChaseEvent::Roll { .. }
        ]
    ));
    assert!(!rig.is_on(0, "1.18"));
}

#[test]
fn an_escape_ends_the_turn_and_its_crimes_raise_the_reward() {
    let mut rig = Rig::of(table_on(Board::original(), "Ann,Bob", escaping(100, Some(99)), None));
    let mut crimes_in_flight = 0;
    for turn in 1..20 {
        let ChaseEvent::Arrest { arrest, reward: Dollars(0), .. } = &rig.arrest_the_thief()[0]
        else {
            panic!()
        };
        crimes_in_flight +=
            arrest.clues.iter().filter(|report| report.clue.sound() == Sound::Crime).count();
        let crimes =
            rig.game.recent_clues().filter(|report| report.clue.sound() == Sound::Crime).count()
                as u64;
        assert_eq!(rig.seat(), turn % 2);
        assert_eq!(rig.game.scene.reward().0, rig.game.scene.poster.reward.0 + 100 * (crimes - 1));
    }
    assert!(crimes_in_flight > 0);
}

#[test]
fn a_wrong_arrest_costs_the_next_turn_and_a_fine_and_gives_no_clue() {
    for (money, left) in [(300, 200), (50, 0)] {
        let mut rig = Rig::new();
        rig.game.scene.detectives[0].money = Dollars(money);
        rig.run("arrest 509").unwrap();
        assert_eq!((rig.seat(), rig.money()[0]), (1, money));
        let events = rig.run("end").unwrap();
        assert_eq!((rig.seat(), rig.money()[0], clues(&events)), (1, left, 1));
    }
}

#[test]
fn the_first_to_hold_2500_wins() {
    for (short, status) in [(0, Status::Over(vec![Seat(0)])), (50, Status::Turn(Seat(1)))] {
        let mut rig = Rig::of(table_on(Board::original(), "Ann,Bob", escaping(0, None), None));
        rig.game.scene.detectives[0].money = Dollars(2500 - short - rig.game.scene.reward().0);
        rig.arrest_the_thief();
        assert_eq!(rig.game.status(), status);
    }
}

#[test]
fn one_card_a_turn_goes_under_the_pile_and_is_replaced() {
    let mut rig = Rig::holding(Card::ExtraSquares(4));
    let top = rig.game.deck[0];
    rig.run("walk 507").unwrap();
    rig.run("card 1").unwrap();
    assert_eq!(rig.game.hands[0][0], top);
    assert_eq!(rig.game.deck.back(), Some(&Card::ExtraSquares(4)));
    assert_eq!(rig.game.scene.turn.steps, 8);
    rig.game.hands[0][1] = Card::AnotherTurn;
    assert!(rig.refusal("card 2").contains("already played"));
}

#[test]
fn another_turn_comes_once_with_its_own_clue() {
    let mut rig = Rig::holding(Card::AnotherTurn);
    rig.run("card 1").unwrap();
    assert_eq!((clues(&rig.run("end").unwrap()), rig.seat()), (1, 0));
    rig.run("end").unwrap();
    assert_eq!(rig.seat(), 1);
}

#[test]
fn the_chosen_detective_loses_one_turn() {
    let mut rig = Rig::of(table("Ann,Bob,Cy"));
    rig.game.hands[0][0] = Card::LoseTurn;
    assert!(rig.refusal("card 1").contains("needs a detective"));
    assert!(rig.refusal("card 1 ann").contains("another detective"));
    rig.run("card 1 cy").unwrap();
    let seats = [(); 4].map(|()| rig.run("end").map(|_| rig.seat()).unwrap());
    assert_eq!(seats, [1, 0, 1, 2]);
}

#[test]
fn moving_anywhere_is_instead_of_walking() {
    let mut rig = Rig::holding(Card::Anywhere);
    rig.run("card 1 697").unwrap();
    assert!(rig.is_on(0, "697") && rig.seat() == 1);
    let mut rig = Rig::holding(Card::Anywhere);
    rig.run("walk 509").unwrap();
    assert!(rig.refusal("card 1 697").contains("instead of walking"));
}

#[test]
fn a_tip_costs_its_price_and_only_its_buyer_learns_it() {
    for price in [0, 50, 100] {
        let mut rig = Rig::holding(Card::Tip(Dollars(price)));
        let space = rig.game.case.space().unwrap();
        assert_eq!(rig.run("card 1").unwrap()[1], ChaseEvent::Tip { seat: Seat(0), space });
        assert_eq!(rig.money()[0], 300 - price);
        assert_eq!(rig.game.detectives_view().known.last(), Some(&Observation::At(space)));
        rig.run("end").unwrap();
        assert!(!rig.game.detectives_view().known.contains(&Observation::At(space)));
    }
    let mut rig = Rig::holding(Card::Tip(Dollars(100)));
    rig.game.scene.detectives[0].money = Dollars(50);
    assert!(rig.refusal("card 1").contains("costs $100"));
}

#[test]
fn a_fresh_tip_steers_only_private_suggestions() {
    let mut rig = Rig::holding(Card::Tip(Dollars(0)));
    let before = Interpreter::new(&rig.game, &[], &[], true).suspects;
    rig.run("card 1").unwrap();
    let tipped = vec![rig.game.case.space().unwrap()];
    assert_ne!(before, tipped);
    assert_eq!(Interpreter::new(&rig.game, &[], &[], true).suspects, tipped);
    assert_eq!(Interpreter::new(&rig.game, &[], &[], false).suspects, before);
}

#[test]
fn a_private_letter_is_secret_in_every_way_of_naming_its_place() {
    let rig = Rig::new();
    let interpreter = Interpreter::new(&rig.game, &[], &[], false).in_private(&[], &[]);
    for private in ["z", "Z", "tip z", "mark z?", "the door z", "station by z (3 steps)"] {
        assert!(interpreter.may_be_secret(private), "{private}");
    }
    for public in ["a", "tip a", "148", "door 148", "station", "agency"] {
        assert!(!interpreter.may_be_secret(public), "{public}");
    }
}

#[test]
fn with_assistance_only_possible_spaces_are_suspected() {
    let mut rig = Rig::new();
    for _ in 0..6 {
        rig.run("end").unwrap();
    }
    let chances = rig.game.detectives_view().public_tracker().unwrap().chances();
    let [assisted, plain] = [&chances[..], &[]]
        .map(|known| Interpreter::new(&rig.game, known, &[], false).knowing(known, &[]).suspects);
    assert!(assisted.len() == chances.len() && plain.is_empty());
    assert!(chances.iter().any(|chance| chance.space == assisted[0] && chance.p == chances[0].p));
}

#[test]
fn extra_clues_come_at_once() {
    for count in 3..=6 {
        let events = Rig::holding(Card::ExtraClues(count)).run("card 1").unwrap();
        assert_eq!(clues(&events), usize::from(count));
    }
}

#[test]
fn collecting_takes_at_most_what_the_other_has_and_can_win() {
    for (amount, before, after) in
        [(100, [300, 300], [400, 200]), (200, [300, 50], [350, 0]), (200, [2300, 300], [2500, 100])]
    {
        let mut rig = Rig::holding(Card::Collect(Dollars(amount)));
        for (detective, money) in rig.game.scene.detectives.iter_mut().zip(before) {
            detective.money = Dollars(money);
        }
        rig.run("card 1").unwrap();
        assert_eq!((rig.money(), rig.game.winners.is_some()), (after.to_vec(), after[0] == 2500));
    }
}

#[test]
fn anybody_can_be_sent_back_to_the_agency() {
    for (name, seat) in [("Ann", 0), ("Bob", 1)] {
        let mut rig = Rig::holding(Card::BackToAgency).put(0, "697").put(1, "797");
        rig.run(&format!("card 1 {name}")).unwrap();
        assert!(rig.is_on(seat, "1.18") && !rig.is_on(1 - seat, "1.18"));
    }
}

#[test]
fn a_team_wins_with_three_captures_and_loses_with_one_crime_too_many() {
    let team = || Rig::of(table_on(Board::original(), "Ann", escaping(0, None), Some(9)));
    let mut rig = team();
    let over = [(); 3].map(|()| (rig.arrest_the_thief(), rig.game.winners.clone()).1);
    assert_eq!(over, [None, None, Some(vec![Seat(0)])]);

    let mut rig = team();
    while rig.game.winners.is_none() {
        rig.run("end").unwrap();
    }
    assert_eq!((rig.game.status(), rig.game.scene.all_crimes()), (Status::Over(Vec::new()), 10));
}

#[test]
fn every_offered_command_is_accepted() {
    let mut rig = Rig::holding(Card::LoseTurn).put(0, "879");
    let mut dice = Dice::new(1, Stream::Bot, 0);
    for _ in 0..30 {
        let commands = Interpreter::new(&rig.game, &[], &[], false).commands(true);
        for command in commands.iter().step_by(3) {
            let mut copy = Rig { game: rig.game.clone(), players: rig.players.clone() };
            copy.run(command).expect(command);
        }
        rig.run(dice.pick(&commands).unwrap()).unwrap();
    }
}

#[test]
fn better_bots_win_more() {
    for (players, games) in [("medium,easy", 30), ("hard,medium", 150)] {
        let tally = play_match::<Chase>(&table(players), games, || {}).unwrap();
        assert!(is_clearly_better(&tally), "{players}: {tally:?}");
    }
}

#[test]
fn hard_finishes_a_game_in_which_waiting_costs_nothing() {
    let board =
        "500 crime 501 502\n501 street 500 502\n502 street 500 501\nrow A 500 501\nrow . . 502";
    let ring = table_on(board.parse().unwrap(), "hard", HouseRules::default(), Some(6));
    assert_eq!(play_match::<Chase>(&ring, 6, || {}).unwrap().wins, [6]);
}

impl Inspect for Chase {
    fn check(&self) {
        let mut cards: Vec<Card> = self.hands.iter().flatten().chain(&self.deck).copied().collect();
        let mut deck = self.rules.house.edition().sleuth_cards();
        cards.sort_unstable();
        deck.sort_unstable();
        assert_eq!(cards, deck);
        assert!(self.scene.is_free(self.paths(), self.scene.active().square));
    }

    fn disturb_secrets(&mut self, me: Option<Seat>, dice: &mut Dice) {
        let is_thief = me.is_some() && me == self.rules.thief;
        let is_partner = self.is_open() && !is_thief || self.is_team() && me.is_some() && !is_thief;
        let knows = |seat: Seat| is_partner || Some(seat) == me;
        dice.shuffle(self.deck.make_contiguous());
        for other in self.scene.seats().take(self.hands.len()).filter(|&seat| !knows(seat)) {
            dice.shuffle(self.deck.make_contiguous());
            for slot in 0..HAND_SIZE {
                std::mem::swap(&mut self.hands[other.0][slot], &mut self.deck[slot]);
            }
        }
        self.rolls = Dice::new(dice.word(), Stream::Rolls, 0);
        if is_thief || self.case.space().is_none() {
            return;
        }
        let mut start = Case::new(self.case.board.clone(), self.case.rules, self.case.seed);
        start.has_ruses = self.case.has_ruses;
        let start = retraced(start, &self.closed_cases(false).concat());
        let known = self.tips.iter().filter(|&&(owner, ..)| knows(owner));
        let known = Vec::from_iter(known.map(|&(_, after, space)| (after, space)));
        let (case, entries) = rerouted(start, &Vec::from_iter(self.history_from(0)), &known, dice);
        let told = |&(owner, after, _): &(Seat, usize, Space)| {
            let last = entries[..after].iter().rev().find_map(|entry| entry.report());
            (owner, after, last.unwrap().space)
        };
        self.tips = self.tips.iter().map(told).collect();
        self.case = case;
        self.history = entries.into_iter().rev().collect();
    }

    fn dump(&self) -> String {
        let tips: Vec<_> = self.tips.iter().collect();
        let secrets = (self.case.space(), &self.hands, &self.deck, self.rolls.clone().word(), tips);
        let history = (self.history.len(), self.history.first());
        format!("{:?}", (&self.scene, secrets, history, &self.winners))
    }

    /// Mostly a random move, but now and then one that heads straight for the thief.
    fn random_move(&self, dice: &mut Dice) -> Move {
        let legal = self.legal();
        let is_moving = self.thief_to_act().is_none() && !self.scene.awaits_movement();
        let thief = match self.case.space() {
            Some(space) if is_moving => space,
            _ => return *dice.pick(&legal).unwrap(),
        };
        let chase =
            self.scene.walk_to(self.scene.toward(self.paths(), self.paths().square_of(thief)));
        let arrest = Move::Arrest(thief);
        let aimed = if legal.contains(&arrest) { arrest } else { chase.unwrap_or(Move::End) };
        // Blind guesses would run up debts that no reward can pay.
        let aims = if self.scene.active().debt.is_nothing() { 35 } else { 100 };
        if dice.percent(aims) { aimed } else { *dice.pick(&legal).unwrap() }
    }
}

#[test]
fn random_games_keep_every_invariant() {
    let restless = HouseRules::default().with_stay(0).unwrap().with_grab(Grab::Never);
    let harbor = include_str!("../../../boards/harbor.txt").parse().unwrap();
    play_random_games(&table("Ann,Bob"), 0..4);
    play_random_games(&table_on(Board::original(), "Ann,Bob,Cy,Di", restless, None), 4..6);
    play_random_games(&table_on(Board::original(), "Ann", HouseRules::default(), Some(12)), 6..9);
    play_random_games(&table_on(harbor, "Ann,Bob,Cy", escaping(100, Some(1)), None), 9..15);
}

fn against(thief: &str, players: &str, wanted: &str, limit: u64) -> GameTable<Chase> {
    let players = players.parse::<Players>().unwrap().with_thief(&thief.parse().unwrap());
    let house = HouseRules::default().with_wanted(wanted.parse().unwrap());
    GameTable::new(
        ChaseRules::new(Board::original(), house, Some(limit), &players).unwrap(),
        players,
        1,
    )
}

#[test]
fn random_games_against_a_thief_who_chooses_keep_every_invariant() {
    for (seed, wanted) in (0..).zip(["classic", "abe", "quill", "nash", "finch"]) {
        play_random_games(&against("Tom", "Ann,Bob", wanted, 9), seed..seed + 1);
    }
}

#[test]
fn a_thief_who_will_not_rob_loses() {
    let mut table = against("Tom", "Ann", "classic", 1000);
    let (mut idle, mut dice) = (0, Dice::new(1, Stream::Bot, 0));
    while table.seat_to_act().is_ok() {
        let game = table.game();
        if game.thief_to_act().is_none() {
            table.play(&[Move::End]).unwrap();
            continue;
        }
        let options = game.case().options();
        let mut names = Vec::from_iter(options.names().into_iter().zip(&options.choices));
        dice.shuffle(&mut names);
        let (pick, choice) =
            names.into_iter().min_by_key(|(_, choice)| choice.sound == Sound::Crime).unwrap();
        idle = if choice.sound == Sound::Crime { 0 } else { idle + 1 };
        table.play(&[Move::Thief(pick)]).unwrap();
    }
    assert_eq!((idle, table.game().status()), (30, Status::Over(vec![Seat(0)])));
}

#[test]
fn the_hard_thief_wins_far_more_often_than_one_who_moves_by_chance() {
    let wins = |thief| {
        let table = against(thief, "medium,medium", "classic", 16);
        play_match(&table, 40, || {}).unwrap().undecided
    };
    let (easy, hard) = (wins("easy"), wins("hard"));
    assert!(hard >= easy + 12, "{hard} against {easy}");
}

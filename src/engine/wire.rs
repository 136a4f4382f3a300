//! Events and views on their way from a host to a terminal that has joined it.
//!
//! The JSON for scripts leaves out many fields that a screen needs, and cannot be read back. This
//! form has every field, in order and without names, so both ends must be the same release. Reading
//! checks each space, square and seat against the game's setup, since a host is not trusted.

use serde_json::{Value, json};

use super::*;
use crate::board::{Area, Kind, Space, Square};
use crate::chase::{self, Move, Movement, Movements, Target};
use crate::save::Setup;
use crate::table::Status;
use crate::thief::{Clue, Crook, HouseRules, Outcome, Ruse, Sound};
use crate::tracker::{Chance, Observation};

/// All that a client is sent of a game.
pub struct Snapshot {
    /// The events that the client has missed, and then the answer to its command.
    pub events: Vec<Event>,
    pub view: View,
    pub standing: Option<Event>,
    pub thief_view: Option<ThiefView>,
    /// What only a person's screen shows. A script and a program are sent none of it.
    pub waiting_thief_view: Option<ThiefView>,
    pub inventory: Option<Inventory>,
    /// `None` if they have not changed.
    pub completions: Option<Vec<String>>,
}

pub trait Wire: Sized {
    fn write(&self) -> Value;
    fn read(value: &Value, setup: &Setup) -> Option<Self>;
}

/// For a type that is sent as one JSON value: how to write `this`, and how to read it back.
macro_rules! scalar {
    ($type:ty, |$this:pat_param| $write:expr, |$value:pat_param, $setup:pat_param| $read:expr) => {
        impl Wire for $type {
            fn write(&self) -> Value {
                let $this = self;
                Value::from($write)
            }

            fn read($value: &Value, $setup: &Setup) -> Option<Self> {
                $read
            }
        }
    };
}

macro_rules! with_serde {
    ($($type:ty),+) => {
        $(scalar!($type, |this| json!(this), |value, _| serde::Deserialize::deserialize(value).ok());)+
    };
}

/// For a struct, with all its fields. What is read must pass the check after `if`.
macro_rules! fields {
    ($type:ident { $($field:ident),+ } $(if $check:expr)?) => {
        scalar!($type, |this| vec![$(this.$field.write()),+], |value, setup| {
            let mut values = value.as_array()?.iter();
            let this = Self { $($field: Wire::read(values.next()?, setup)?),+ };
            $(if !$check(&this, setup) { return None })?
            Some(this)
        });
    };
}

/// For an enum, with all its variants. Those after `except` belong to modes that no host runs.
macro_rules! variants {
    ($type:ident {
        $($variant:ident $(($($item:ident),+))? $({ $($field:ident),+ })?),+
    } $(except $($unsent:ident),+)?) => {
        scalar!(
            $type,
            |this| match this {
                $(Self::$variant $(($($item),+))? $({ $($field),+ })? => {
                    vec![json!(stringify!($variant)) $($(, $item.write())+)? $($(, $field.write())+)?]
                })+
                $($(Self::$unsent { .. } => Vec::<Value>::new(),)+)?
            },
            |value, _setup| {
                let mut values = value.as_array()?.iter();
                match values.next()?.as_str()? {
                    $(stringify!($variant) => {
                        $($(let $item = Wire::read(values.next()?, _setup)?;)+)?
                        $($(let $field = Wire::read(values.next()?, _setup)?;)+)?
                        Some(Self::$variant $(($($item),+))? $({ $($field),+ })?)
                    })+
                    _ => None,
                }
            }
        );
    };
}

impl<T: Wire> Wire for Option<T> {
    fn write(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::write)
    }

    fn read(value: &Value, setup: &Setup) -> Option<Self> {
        if value.is_null() { Some(None) } else { T::read(value, setup).map(Some) }
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn write(&self) -> Value {
        self.iter().map(T::write).collect()
    }

    fn read(value: &Value, setup: &Setup) -> Option<Self> {
        value.as_array()?.iter().map(|item| T::read(item, setup)).collect()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn write(&self) -> Value {
        vec![self.0.write(), self.1.write()].into()
    }

    fn read(value: &Value, setup: &Setup) -> Option<Self> {
        Some((A::read(&value[0], setup)?, B::read(&value[1], setup)?))
    }
}

impl<T: Wire> Wire for Box<T> {
    fn write(&self) -> Value {
        T::write(self)
    }

    fn read(value: &Value, setup: &Setup) -> Option<Self> {
        T::read(value, setup).map(Box::new)
    }
}

with_serde!(bool, char, u8, u16, u32, String, [u8; 2]);
// No game counts beyond 32 bits, so no sum of these can overflow.
scalar!(u64, |this| *this, |value, setup| u32::read(value, setup).map(u64::from));
scalar!(usize, |this| *this, |value, setup| u32::read(value, setup)?.try_into().ok());
// A chance is sent as bits, since parsing its decimal text could change the last digit.
scalar!(f64, |this| this.to_bits(), |value, _| {
    Some(f64::from_bits(value.as_u64()?)).filter(|chance| (0.0..1.01).contains(chance))
});
scalar!(Dollars, |this| this.0, |value, setup| u64::read(value, setup).map(Dollars));
scalar!(Seat, |this| this.0, |value, setup| {
    usize::read(value, setup).map(Seat).filter(|seat| seat.0 < setup.seats().count())
});
scalar!(Space, |this| this.number(), |value, setup| {
    Some(setup.board.get(Space::new(u16::read(value, setup)?)?)?.space())
});
scalar!(Square, |this| vec![this.row(), this.column()], |value, setup| {
    let (row, column) = Wire::read(value, setup)?;
    Some(setup.board.squares()?.cell(row, column)?.0)
});
scalar!(Area, |this| this.digit(), |value, setup| Area::new(u8::read(value, setup)?));
scalar!(Clue, |this| (this.area(), this.sound()).write(), |value, setup| {
    Wire::read(value, setup).map(|(area, sound)| Clue::new(area, sound))
});
scalar!(Crook, |this| this.key(), |value, _| Crook::all().find(|crook| value == crook.key()));
// The only static texts in these events are the name and the trick on a poster.
scalar!(&'static str, |this| *this, |value, _| {
    Crook::all().flat_map(|crook| [crook.name(), crook.trick()]).find(|text| value == text)
});
scalar!(Movements, |this| Vec::from_iter(this.iter()).write(), |value, setup| {
    Some(Movements::from_iter(Vec::read(value, setup)?))
});
scalar!([Vec<Space>; 2], |this| this.to_vec().write(), |value, setup| {
    Vec::read(value, setup)?.try_into().ok()
});
scalar!(Observation, |_| (), |_, _| None);
// The client has the setup already, apart from its seed.
scalar!(HouseRules, |_| (), |_, setup| Some(setup.rules));
scalar!(crate::save::Summary, |_| (), |_, setup| Some(setup.without_seed()));
scalar!(Setup, |this| this.seed, |value, setup| Some(Setup {
    seed: value.as_u64()?,
    ..setup.clone()
}));

variants!(Sound { Crime, Floor, Door, Window, Street, Subway, Stay, Silent, Muffled, Unheard });
variants!(Kind { Crime, Floor, Door, Window, Street, Subway });
variants!(Outcome { Wrong, Escaped, Caught });
variants!(Ruse { Muffle, Dash, Slip });
variants!(Movement { Cab, Run, Stroll, Climb, Regroup, Ask });
variants!(Lead { Tip, Mark, Chance, Area, Door, Station });
variants!(SuggestionBasis { LastClue, Chances, Tip });
variants!(MomentKind { MissedArrest, ImpossibleArrest, LostMarks, Walk, Card, Exposed });
variants!(Status { Turn(seat), Over(winners) });
variants!(Target { None, Square(square), Detective(seat) });
variants!(Move {
    Use(card), Walk(square), Ride(square), Card(slot, target), Arrest(space), End
} except Thief, Ruse);
type SleuthCard = chase::Card;
variants!(SleuthCard {
    AnotherTurn, LoseTurn, Anywhere, ExtraSquares(steps), Tip(price), ExtraClues(count),
    Collect(amount), BackToAgency
});
variants!(View { Case(view), Chase(view) } except Puzzle, Parlor);
variants!(Command {
    Clue(count), Tip, Arrest(space), Replay(back), History, Where(presses), Trail, New, Undo, Rules,
    Help(topic), Go(place), Walk(place), Ride(place), Card(slot, target), End, Hand, Hint, Continue,
    Move(moves), Roll, Near(space), Mark(spaces), Unmark(spaces), Why(space), Review, Step(spaces),
    StepBack, NearAll(spaces), MarkAt(spaces, n), WhyIn(space, case, n), Use(card), Ruse(card),
    Choose(choice), Plan(moves)
} except Observe, Solve, Example);
variants!(OfferQuery { Square(square), Card(number, square), Hint, Command(command) });
variants!(OfferKind { End, Walk, Ride, Card, Arrest });
variants!(Event {
    Clue(heard), Tip { by, space, private }, Replay { clue }, History { clues, arrests, undos },
    Arrest { by, space, outcome, clues, crimes, wanted, after, is_slip, reward },
    Trail { spaces, numbers, close_calls, tricks }, Where(chances), Why { why, owner },
    Review(review), New { gave_up }, Undo { what, by }, Rules { seed, board, rules, thief },
    Settings(setup), SettingsWithoutSeed(summary), Help { text },
    Near { space, spaces, sides, rides, by_trick, wanted, owner, of_several },
    Marks { spaces, notes, owner, partners }, Start { by, roll },
    Poster { name, reward, face, wanted, trick }, Roll { by, dice }, Use { by, card, steps },
    Go { by, to, steps, path }, Ride { by, to }, Card { by, card, paid, to, target }, End { by },
    Fine { by, paid, debt }, LostTurn { by }, Hand { cards, partners }, Hint(hint),
    Turn { by, legal, view }, ThiefTurn { by, space, legal, prospects }, Over { seats, winners, view }
} except Observations, Puzzle, PuzzleClues, Guess, Solve, Solution, Example, Move, Moves);

fields!(Snapshot {
    events,
    view,
    standing,
    thief_view,
    waiting_thief_view,
    inventory,
    completions
});
fields!(HeardClue { n, sound, area, display, crimes, wanted, space, kind, fleeing });
fields!(Player { seat, name, is_bot });
fields!(Place { square, space });
fields!(CardView { id, title, sleuth });
fields!(Hand { seat, cards, tip, open });
fields!(Partner { player, cards });
fields!(PartnersMarks { player, notes });
fields!(Neighbour { space, kind });
fields!(PastArrest { after, space, outcome });
fields!(TrickUse { n, space, text });
fields!(Chance { space, p });
fields!(Chances { spaces, approximate, presses, after, without_tips });
fields!(Hint { commands, owner, moves });
fields!(Notes { marks, clues, next, onward, has_earlier, escape, past });
fields!(Mark { space, behind });
fields!(MarkedClue { n, display, behind });
fields!(Escape { space, clue });
fields!(Why { space, p, route, numbers, ruled_out_by, text });
fields! { Review {
    case, wanted, approximate, clues, arrests, thief, moments, secrets_of, earlier_cases
} }
fields!(ReviewedClue { n, display, space, suspects, spaces, p, trick, marks } if counts_its_spaces);
fields!(ReviewedArrest { after, space, outcome, p, best, seat, text });
fields!(Moment { seat, case, after, kind, text, square });
fields! { ThiefView {
    space, wanted, choices, suspects, stocked, flight, moves_left, ruses, ruse, tipped
} }
fields!(ThiefTurnDetails { choices, suspects, stocked, flight, moves_left });
fields!(ThiefChoice {
    letter,
    command,
    space,
    via,
    clue,
    is_trick,
    suspects,
    steps,
    threats,
    robs,
    forced
});
fields!(Offer { command, kind, path, leap, ends_turn, moves, card, toward, short, steps });
fields!(Inventory { hand, cards, notes });
fields!(HeldCard { title, effect, needs_place, refusal });
fields!(Threat { player, card });
fields!(Score { crimes, captures, crime_limit, thief_won });
fields!(CaptureView { seat, thief, wanted, face, reward });
fields!(SuggestionView { letter, place, steps, lead, is_detour });
fields!(DetectiveView {
    player,
    is_bot,
    money,
    place,
    fined,
    lost_turns,
    cards,
    movements,
    debt,
    fines
});
fields! { CaseView {
    at_large, last_move, last_clue, wanted, score, has_trail, jailed, recent, notes, chances
} }
// No host runs a lesson or a case.
scalar!(SoloView, |_| Value::Null, |_, _| None);
fields!(ChaseView {
    steps, hand, suggestions, shortcuts, detectives, thief, face, wanted, reward, caught, crimes,
    crime_limit, thief_cards, card_reach, awaits_movement, movement, cards_to, thief_space, moves_left,
    story, chances, omits_tips, reach, notes, basis, captures, active, dice, status, clues, last_clue,
    latest, fitting, arrests, is_close, rides, has_moved, numbered_clues, solo
} if has_every_detective);

fn counts_its_spaces(clue: &ReviewedClue, _: &Setup) -> bool {
    clue.suspects == clue.spaces.len()
}

fn has_every_detective(view: &ChaseView, setup: &Setup) -> bool {
    let is_detective = |seat: Seat| seat.0 < view.detectives.len();
    view.detectives.len() == setup.players.count()
        && view.crime_limit.is_some() == setup.team().is_some()
        && is_detective(view.active)
        && view.captures.iter().all(|capture| is_detective(capture.seat))
}

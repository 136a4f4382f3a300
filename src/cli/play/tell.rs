//! Tells what happens in the full game: a person's turn in full, and a bot's in a line or two.

use serde_json::{Value, json};
use stop_thief::board::{Ground, Square};
use stop_thief::chase::{Card, Chase, Event, Target, Town};
use stop_thief::picture::{Ink, Picture};
use stop_thief::table::{Seat, Table};
use stop_thief::text::counted;
use stop_thief::thief::{Outcome, Report};

use crate::cli::Console;
use crate::cli::scanner::tell::Teller;
use crate::cli::sound::{self, Effect};
use crate::cli::table::{confide, merged};

/// A square as people would name it.
pub fn place(town: &Town, square: Square) -> String {
    match town.ground(square) {
        Ground::Numbered(space, _) => space.to_string(),
        Ground::Agency => "the agency".into(),
        Ground::Station => town
            .space_at_station(square)
            .map_or(format!("station {square}"), |space| format!("station {space}")),
        _ => town
            .spaces_beside(square)
            .next()
            .map_or(square.to_string(), |space| format!("{square} (by {space})")),
    }
}

pub struct Narrator {
    pub reveal: bool,
    /// Whether the listener holds no seat, and so may see no tip.
    spectator: bool,
    /// The start of a line, which the rest of the turn is added to.
    pending: Option<(Seat, String)>,
}

impl Narrator {
    pub fn new(reveal: bool, spectator: bool) -> Self {
        Self { reveal, spectator, pending: None }
    }

    pub fn tell(&mut self, console: &mut Console, table: &Table<Chase>, events: &[Event]) {
        let teller = Teller { board: table.game().town().board(), reveal: self.reveal };
        let mut events = events.iter().peekable();
        while let Some(event) = events.next() {
            if console.json {
                console.emit(&self.object(table, teller, event));
                continue;
            }
            match (event, events.peek()) {
                (Event::Clue(report), Some(&&Event::Roll { seat, .. }))
                    if table.players().level(seat).is_some() =>
                {
                    self.add(console, table, seat, &format!("heard {}", self.display(report)));
                    console.play(sound::for_clue(report.clue.sound()));
                }
                (&Event::Card { seat, card: Card::ExtraClues(count), .. }, _) => {
                    self.tell_one(console, table, teller, event);
                    let mut heard = String::from("heard");
                    for event in events.by_ref().take(count.into()) {
                        if let Event::Clue(report) = event {
                            heard += &format!(" {}", self.display(report));
                            console.play(sound::for_clue(report.clue.sound()));
                        }
                    }
                    self.add(console, table, seat, &heard);
                }
                _ => self.tell_one(console, table, teller, event),
            }
        }
    }

    fn display(&self, report: &Report) -> String {
        if self.reveal {
            format!("{} [{}]", report.clue, report.space)
        } else {
            report.clue.to_string()
        }
    }

    fn may_see_tip(&self, table: &Table<Chase>, seat: Seat) -> bool {
        self.reveal || !self.spectator && table.players().level(seat).is_none()
    }

    fn add(&mut self, console: &mut Console, table: &Table<Chase>, seat: Seat, deed: &str) {
        match &mut self.pending {
            Some((same, line)) if *same == seat => *line += &format!(", {deed}"),
            _ => {
                self.flush(console);
                self.pending = Some((seat, format!("{} {deed}", table.players().name(seat))));
            }
        }
    }

    /// Finishes the line that is being built.
    pub fn flush(&mut self, console: &mut Console) {
        if let Some((_, line)) = self.pending.take() {
            console.say(line + ".");
        }
    }

    fn tell_one(
        &mut self,
        console: &mut Console,
        table: &Table<Chase>,
        teller: Teller<'_>,
        event: &Event,
    ) {
        let (town, name) = (table.game().town(), |seat| table.players().name(seat));
        let (seat, deed) = match *event {
            Event::Starts { seat, roll } => {
                (seat, format!("had the highest roll, {roll}, and went first"))
            }
            Event::Roll { seat, dice: [one, other] } => (seat, format!("rolled {}", one + other)),
            Event::Walk { seat, to, .. } => (seat, format!("walked to {}", place(town, to))),
            Event::Ride { seat, to } => (seat, format!("rode to {}", place(town, to))),
            Event::Card { seat, card, target, paid } => {
                let detail = match (card, target) {
                    (Card::Collect(_), Target::Detective(other)) => {
                        format!(" and got {paid} from {}", name(other))
                    }
                    (_, Target::Detective(other)) => format!(" on {}", name(other)),
                    (_, Target::Square(square)) => format!(" to {}", place(town, square)),
                    _ => String::new(),
                };
                (seat, format!("played \"{card}\"{detail}"))
            }
            Event::Fine { seat, paid } => (seat, format!("spent a turn paying a fine of {paid}")),
            Event::LostTurn { seat } => (seat, "lost a turn".into()),
            Event::Tip { seat, .. } if !self.may_see_tip(table, seat) => return,
            Event::Arrest { seat, ref arrest, reward } => {
                self.add(console, table, seat, &format!("tried an arrest at {}", arrest.space));
                self.flush(console);
                let verdict = match arrest.outcome {
                    Outcome::Wrong => "Wrong! A raspberry, and a fine next turn.".into(),
                    Outcome::Escaped => "Right, but he escaped! He jeers and runs:".into(),
                    _ => format!(
                        "Caught, after {}! {} took the reward of {reward}.",
                        counted(arrest.crimes, "crime"),
                        name(seat)
                    ),
                };
                return teller.arrest(console, arrest, &verdict, true);
            }
            _ => {
                self.flush(console);
                return tell_aside(console, table, teller, event);
            }
        };
        self.add(console, table, seat, &deed);
        if matches!(event, Event::Fine { .. } | Event::LostTurn { .. }) {
            self.flush(console);
        }
    }

    fn object(&self, table: &Table<Chase>, teller: Teller<'_>, event: &Event) -> Value {
        let by = |name: &str, seat: Seat, more: Value| {
            merged(json!({"event": name, "seat": seat, "player": table.players().name(seat)}), more)
        };
        let to = |square: Square| {
            json!({
                "square": square.to_string(), "space": table.game().town().ground(square).space(),
            })
        };
        match *event {
            Event::Starts { seat, roll } => by("start", seat, json!({"roll": roll})),
            Event::Poster(poster) => {
                json!({"event": "poster", "name": poster.name, "reward": poster.reward})
            }
            Event::Clue(ref report) => json!(teller.object(report)),
            Event::Roll { seat, dice } => by("roll", seat, json!({"dice": dice})),
            Event::Walk { seat, to: square, steps } => {
                by("go", seat, merged(to(square), json!({"steps": steps})))
            }
            Event::Ride { seat, to: square } => by("ride", seat, to(square)),
            Event::Card { seat, card, target, paid } => {
                let target = match target {
                    Target::None => Value::Null,
                    Target::Square(square) => to(square),
                    Target::Detective(seat) => json!({"target": seat}),
                };
                by("card", seat, merged(json!({"card": card.id(), "paid": paid}), target))
            }
            Event::Tip { seat, space } if self.may_see_tip(table, seat) => {
                by("tip", seat, json!({"space": space}))
            }
            Event::Tip { seat, .. } => by("tip", seat, Value::Null),
            Event::Arrest { seat, ref arrest, reward } => {
                by("arrest", seat, merged(teller.arrest_object(arrest), json!({"reward": reward})))
            }
            Event::End { seat } => by("end", seat, Value::Null),
            Event::Fine { seat, paid } => by("fine", seat, json!({"paid": paid})),
            Event::LostTurn { seat } => by("lost_turn", seat, Value::Null),
        }
    }
}

/// Tells the events that are nobody's deed.
fn tell_aside(console: &mut Console, table: &Table<Chase>, teller: Teller<'_>, event: &Event) {
    match *event {
        Event::Poster(poster) => {
            console.say(format!("Wanted: {}, for {}.", poster.name, poster.reward))
        }
        Event::Clue(ref report) => teller.clue(console, report),
        Event::Tip { seat, space } => {
            console.chirp(Effect::Tip);
            let mut tip = Picture::default();
            tip.plain("The tip: he is on ").ink(space, Ink::Strong).plain(".");
            if teller.reveal {
                console.draw(&tip);
            } else {
                confide(console, table, seat, &tip);
            }
        }
        _ => {}
    }
}

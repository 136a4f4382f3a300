//! Clues and arrests in words and sounds.

use std::fmt::Write;

use super::Cue::{self, Pause, Play};
use super::beat::BeatSink;
use super::{Audience, Beat, Effect, Shown, Subject};
use crate::board::{Board, Space};
use crate::chase::{Dollars, EACH_FURTHER_CRIME, Penalty};
use crate::engine::{HeardClue, PastArrest};
use crate::save::Setup;
use crate::text::counted;
use crate::thief::{Clue, Crook, Outcome, Sound};

/// What a clue sounds like, in words. A thief has his own if his trick makes the usual ones untrue.
pub fn meaning(board: &Board, clue: Clue, wanted: Option<Crook>) -> String {
    meaning_in_parts(board, clue, wanted).concat()
}

fn meaning_in_parts(board: &Board, clue: Clue, wanted: Option<Crook>) -> [&str; 4] {
    let usual = match clue.sound() {
        Sound::Crime => "An alarm rings",
        Sound::Floor => "A floorboard squeaks",
        Sound::Door => "A door creaks",
        Sound::Window => "Glass breaks",
        Sound::Street => "Footsteps hurry",
        Sound::Subway => "A train rumbles, and the thief comes up",
        Sound::Unheard => return ["The thief dashes one move, unheard.", "", "", ""],
        Sound::Silent | Sound::Muffled => "Not a sound, but he has moved, and is now",
        Sound::Stay => return ["All is quiet. The thief has not moved.", "", "", ""],
    };
    let start = wanted.and_then(|crook| crook.words_for(clue.sound())).unwrap_or(usual);
    let joint = if clue.area().is_indoors() { " in " } else { " on " };
    [start, joint, board.area_name(clue.area()), "."]
}

/// Changes "he" to "she" if the thief is a woman. `text` must hold no name of a player or a place.
pub fn with_pronouns(wanted: Option<Crook>, text: &str) -> String {
    if !wanted.is_some_and(Crook::is_woman) {
        return text.into();
    }
    text.replace("He ", "She ").replace(" he ", " she ").replace(" his ", " her ")
}

/// What a poster says of a thief with a trick.
pub fn poster(crook: Crook, reward: Option<Dollars>) -> Beat {
    let reward = reward.map(|reward| format!(", for {reward}")).unwrap_or_default();
    Beat::say(format!("Wanted: {}{reward}. {}", crook.name(), crook.trick()))
        .about(Subject::Poster(crook))
}

/// A clue in words, with the count of crimes, and the thief's space if the viewer knows it.
pub fn line(board: &Board, clue: &HeardClue, audience: Audience) -> String {
    let mut line = String::with_capacity(80);
    if audience != Audience::Keypad {
        let _ = clue.display.write_to(&mut line);
        line += "  ";
    }
    line.extend(meaning_in_parts(board, clue.display, clue.wanted));
    if clue.sound == Sound::Crime {
        line.extend([" That makes ", &counted(clue.crimes, "crime"), "."]);
    }
    if let Some((space, kind)) = clue.space.zip(clue.kind) {
        let _ = write!(line, " [{space} {kind}]");
    }
    line
}

pub fn beat(board: &Board, clue: &HeardClue, audience: Audience) -> Beat {
    let beat = Beat::say(line(board, clue, audience)).about(Subject::Clue(*clue));
    let display = Some(clue.display.text());
    Beat { waits: clue.fleeing, display, cues: Cue::for_clue(clue.sound), ..beat }
}

/// How a guess at a puzzle ended.
pub fn guess(space: Space, outcome: Outcome, audience: Audience) -> Beat {
    let beat = if outcome == Outcome::Wrong {
        let solve = audience.pick(", or type solve", "");
        Beat::say(format!("Wrong: the thief is not on {space}. Try again{solve}."))
            .with(audience.pick(&[], &[Play(Effect::Raspberry)]))
    } else {
        let how = audience.pick("This is how they lead there:", "Step through them to see how.");
        Beat::say(format!("Caught on {space}! The clues leave no other space. {how}"))
            .with(audience.pick(&[], &[Play(Effect::Caught)]))
    };
    beat.about(Subject::Verdict(outcome))
}

/// The reward that the scanner announces. It announces none for the classic thief, whose poster is
/// in the box, or against a thief who chooses, when money does not matter.
pub fn offered(setup: &Setup, wanted: Option<Crook>) -> Option<Dollars> {
    if setup.thief.is_some() { None } else { Some(Dollars(wanted?.reward())) }
}

/// How an arrest ended, in the scanner mode. `offered` is the reward that the scanner announced.
pub fn verdict(
    setup: &Setup,
    space: Space,
    outcome: Outcome,
    crimes: u64,
    offered: Option<Dollars>,
    audience: Audience,
) -> String {
    match outcome {
        Outcome::Wrong => {
            let cost = match setup.penalty() {
                Penalty::TurnAndFine(fine) => format!("You lose a turn and pay {fine}."),
                Penalty::Fine(fine) => format!("Pay {fine}, out of your next reward if need be."),
                Penalty::Crime => "That counts as one crime.".into(),
                Penalty::Stars => String::new(),
            };
            format!("Wrong! Nobody is on {space}, and the thief stays where he is.\n{cost}")
        }
        Outcome::Escaped => format!("Escaped! He was on {space}, but he jeers and runs:"),
        Outcome::Caught => {
            let reward = match (offered, Dollars(EACH_FURTHER_CRIME * (crimes - 1))) {
                _ if setup.thief.is_some() => String::new(),
                (None, Dollars(0)) => "Take the poster's reward, with nothing added.\n".into(),
                (None, extra) => format!("Add {extra} to the poster's reward.\n"),
                (Some(offered), Dollars(0)) => format!("Take the reward of {offered}.\n"),
                (Some(offered), extra) => format!(
                    "Take {}: the poster's {offered}, and {extra} more.\n",
                    Dollars(offered.0 + extra.0)
                ),
            };
            let next = audience.pick("Type clue", "Press Clue");
            format!(
                "Caught on {space}! Off to jail he goes, for {}.\n{reward}\
                 {next} now for a new thief. The next turn then has its own clue as usual.{}",
                counted(crimes, "crime"),
                audience.pick("\nType review to go over this case, clue by clue.", "")
            )
        }
    }
}

/// The wait for an arrest's verdict, in step with its sounds.
pub fn sirens(space: Space, outcome: Outcome, sink: BeatSink<'_>) {
    let suspense = |text| Beat::new(Shown::Suspense(text));
    sink(suspense("Sirens wail...").displaying(space).waiting_for(&[Play(Effect::Sirens)]));
    sink(match outcome {
        Outcome::Wrong => suspense("").waiting_for(&[Pause(900)]),
        _ => suspense(" Shots ring out!").waiting_for(&[Play(Effect::Shots), Pause(1200)]),
    });
    sink(suspense("\n"));
}

/// The verdict, and any escape. If `brief`, an escape's clues go on the verdict's line.
pub fn arrest(
    board: &Board,
    outcome: Outcome,
    verdict: String,
    clues: &[HeardClue],
    audience: Audience,
    brief: bool,
    sink: BeatSink<'_>,
) {
    let one_line = brief && clues.first().is_some_and(|clue| clue.space.is_none());
    let verdict = Beat::new(if one_line { Shown::Part(verdict) } else { Shown::Lines(verdict) });
    let verdict = verdict.about(Subject::Verdict(outcome));
    sink(match outcome {
        Outcome::Wrong => verdict.displaying(" no").with(&[Play(Effect::Raspberry)]),
        Outcome::Caught => verdict.displaying("Got").with(&[Play(Effect::Caught)]),
        Outcome::Escaped => {
            verdict.displaying("run").waiting_for(&[Play(Effect::Taunt), Pause(200)])
        }
    });
    for clue in clues {
        let mut beat = beat(board, clue, audience);
        if one_line {
            beat.shown = Shown::Part(format!(" {}", clue.display));
        }
        sink(beat);
    }
    if one_line {
        sink(Beat::new(Shown::Part("\n".into())));
    }
}

/// A thief's history, with the key that replays each of his last ten moves.
pub fn history(board: &Board, clues: &[HeardClue], arrests: &[PastArrest], sink: BeatSink<'_>) {
    let mut later_moves = clues.iter().filter(|clue| clue.sound != Sound::Stay).count();
    let mut arrests = arrests.iter().peekable();
    sink(Beat::say(if later_moves == 0 { "No clues yet." } else { "clue  key  what was heard" }));
    for (count, clue) in (1..).zip(clues) {
        let moved = clue.sound != Sound::Stay;
        later_moves -= usize::from(moved);
        let key = if moved && later_moves < 10 { later_moves.to_string() } else { String::new() };
        sink(Beat::say(format!("{:4}  {key:^3}  {}", clue.n, line(board, clue, Audience::Reader))));
        while let Some(arrest) = arrests.next_if(|arrest| arrest.after == count) {
            sink(Beat::say(format!("{:11}Arrest at {}: {}.", "", arrest.space, arrest.outcome)));
        }
    }
}

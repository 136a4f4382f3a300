//! The rules in short, a screen to a topic. Together they are enough to play well.

use serde::Serialize;
use strum::VariantArray;

use super::modern;
use crate::chase::{Dollars, EACH_FURTHER_CRIME, GOAL, Movement, TEAM_GOAL};
use crate::save::{Mode, Setup};
use crate::text::listed;
use crate::thief::{Crook, Grab, MAX_MOVES_WITHOUT_CRIME};

/// One part of the rules, with this game's own numbers in it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Topic {
    /// What follows `help` to get it.
    pub name: &'static str,
    pub title: &'static str,
    /// Its paragraphs, which are not wrapped and name no command.
    pub paragraphs: Vec<String>,
    /// What to type, at the prompt of the full game.
    #[serde(skip)]
    pub(crate) typed: &'static str,
}

fn topic(name: &'static str, title: &'static str, text: &str, typed: &'static str) -> Topic {
    Topic { name, title, paragraphs: text.lines().map(String::from).collect(), typed }
}

fn thief(setup: &Setup) -> Topic {
    let grab = match setup.rules.grab() {
        Grab::All => {
            "Each crime space holds loot. If loot is one move away, he must go and rob it."
        }
        Grab::Indoor => {
            "Each crime space holds loot. Indoors, he must rob any loot that is one move away."
        }
        Grab::Never => "Each crime space holds loot, which he robs if he happens to step on it.",
    };
    let text = format!(
        "The thief hides on the numbered spaces, and starts with a crime. Each clue is one move, to a \
         number that touches his own or has one square between. It gives the area that he is now \
         in (1 to 4 are buildings, 5 to 8 streets) and what he is on: Cr a crime, FL floor, dr a \
         door, GL a window, St street, Sb a station after a ride.\n\
         He never turns straight back, and he goes through a door or a window to its other side.{}\n\
         {grab} A robbed space sounds like floor until he has left the building.\n\
         To find him, list the spaces that fit his first clue. After each later clue, keep only \
         their neighbours that fit it.{}",
        match setup.rules.stay() {
            0 => String::new(),
            percent => format!(" {percent}% of the time he waits instead (---)."),
        },
        if setup.rules.wanted().is_classic() {
            ""
        } else {
            " The trick on his poster bends these rules."
        }
    );
    topic(
        "thief",
        "How the thief moves",
        &text,
        "Type mark and some spaces to note where he may be. After the next clue, step moves your marks on.",
    )
}

fn subway(setup: &Setup) -> Topic {
    if setup.board.stations().is_empty() {
        return topic("subway", "The subway", "This board has no subway.", "");
    }
    let optional = setup.board.locations().filter(|location| location.is_ride_optional());
    let mut optional = listed(optional.map(|location| location.space()), "and");
    if !optional.is_empty() {
        optional = format!(" At {optional} he may walk past instead.");
    }
    let stations = listed(setup.board.stations(), "and");
    let text = format!(
        "The subway joins {stations}. A thief who walks onto one of those spaces (St) must ride with his next move \
         (Sb), to any of them, even the same one.{optional} Then he walks on.\n\
         Detectives ride between the stations behind those spaces, for free. Start your turn on a \
         station, and you may ride and then walk all your steps. Reach one on foot, and you may \
         ride, which ends your move."
    );
    topic(
        "subway",
        "The subway",
        &text,
        "To ride, type ride and one of those numbers. You walk to a station first if need be.",
    )
}

fn arrests(setup: &Setup) -> Topic {
    let limit = setup.rules.max_escapes().map(|most| format!(", but at most {most} in all"));
    let escape = match setup.rules.escape() {
        0 => "If he is there, he is caught, and the reward is yours.".into(),
        chance => format!(
            "If he is there, he still escapes {chance}% of arrests{}. Then he runs five or six spaces, with a \
             clue for each, so whoever stands near his route gets the next chance. Otherwise he is \
             caught, and the reward is yours.",
            limit.unwrap_or_default()
        ),
    };
    let slip = if setup.thief_seat().is_some() && setup.rules.edition().has_ruses() {
        "Each thief slips away from the first right arrest. After that: "
    } else {
        ""
    };
    let advice = match setup.team() {
        Some(_) => "",
        None => " If a rival is close, a one-in-two chance is worth trying.",
    };
    let text = format!(
        "Once a turn you may name the space that you stand on, or one that touches it, windows \
         included. That ends your turn.\n\
         If he is not there, {}, and everybody knows one place where he is not.\n{slip}{escape}\n\
         He moves before every turn, so a sure arrest never gets better by waiting.{advice}",
        modern::cost(setup.penalty()),
    );
    topic(
        "arrests",
        "Arrests",
        &text,
        "arrest SPACE walks until you touch the space, if your steps allow, and names it.",
    )
}

fn winning(setup: &Setup) -> Topic {
    let text = match setup.mode {
        Mode::Play(Some(team)) => format!(
            "You are a team. Catch {TEAM_GOAL} thieves before they commit more than {} crimes \
             between them, opening crimes included.\n\
             Cards and tips are open to the team. Spread out to cover the ways that he may go, and \
             remember that every clue may bring a crime.",
            team.crime_limit
        ),
        _ => format!(
            "Everybody starts with $300, and the first to hold {GOAL} wins.\n\
             A capture pays the poster's reward, $800 to $1,000, and {} more for each crime after \
             the thief's first. Then a new thief appears. It usually takes two or three captures.\n\
             Head for where he will be, rather than where he was. When a rival is sure to get there \
             first, wait near a station for your next chance.",
            Dollars(EACH_FURTHER_CRIME)
        ),
    };
    topic("winning", "Winning", &text, "status shows the money and the reward.")
}

fn turn_alone() -> Topic {
    let cards = Movement::VARIANTS.iter().filter(|&&card| card != Movement::Ask);
    let cards: String = cards.map(|card| format!("{card}: {}\n", card.effect())).collect();
    let text = format!(
        "The thief moves once, and gives a clue. You play one card, and walk up to its number of \
         steps. A step may cross a corner. Then you may arrest at a space that you stand on or \
         beside.\n{cards}A card stays played until you regroup, so use the shortest that will do."
    );
    let typed = "run 148 plays that card and walks to or toward 148. run arrest 148 also arrests \
        there. run end plays the card and stays put.";
    topic("turn", "A turn", &text, typed)
}

fn stars() -> Topic {
    let text = "One star is for catching the thief within the limit of turns.\n\
        The second is for proving it: the clues left only that space, and no arrest was wrong.\n\
        The third is for doing so within par, the turns that a careful detective needs. Every \
        route can be proved in that time, without a guess.\n\
        A hint, the chances, asking why, or an undo limits a try to one star. The notebook is free.\n\
        Another try gives a new route that is just as hard.";
    topic(
        "stars",
        "Stars",
        text,
        "solve gives up and shows a way to three stars. retry opens another try.",
    )
}

fn heist(setup: &Setup) -> Topic {
    let limit = setup.heist_terms().crime_limit;
    let (reach, hidden) = if setup.rules.edition().is_original() {
        ("A pawn walks up to 12 steps, and a card can take it anywhere.", "cards, tips or marks")
    } else {
        ("It also shows who could get there, and with which card.", "marks")
    };
    let text = format!(
        "The thief chooses every move, by the same rules that chance follows. Chance still decides \
         when he stays put, whether he escapes an arrest, and for how many moves he runs. When he stays put, the clue is ---, and he loses that move.\n\
         The detectives are a team, and win with the third capture. He wins with crime number {}. \
         Each new thief's opening crime counts. If he makes {MAX_MOVES_WITHOUT_CRIME} moves in a row without a \
         crime, he has lost.\n\
         Each choice shows its clue, and how many spaces the detectives could then suspect. If only \
         one space is left, they know where he is. {reach} So keep them guessing, but keep robbing, even in an escape. A building gets new loot when he steps onto the street.\n\
         He sees the pawns, but not the team's {hidden}.",
        limit + 1
    );
    topic(
        "heist",
        "Playing the thief",
        &text,
        "Type a choice's letter. With only one, Enter will do.",
    )
}

fn gang() -> Topic {
    let member = |crook: Crook| format!("{}: {}\n", crook.name(), crook.trick());
    let start =
        "Each thief of the gang has one trick, and otherwise moves as the classic one does.\n";
    let members: String = Crook::all().map(member).collect();
    topic("gang", "The gang", &format!("{start}{members}"), "")
}

/// The topics that apply to a game.
pub fn topics(setup: &Setup) -> Vec<Topic> {
    let turn = "A turn starts with one clue and a roll of two dice. Walk up to that many squares, \
        corners included, but never onto a window. You may pass other detectives, and share only \
        the agency and the stations with them.\n\
        Before, during or after your walk you may play one card. Last, you may try one arrest.\n\
        While the thief is far, just head for the area of his last clue. When he is near, work out \
        which spaces he can be on.";
    let cards = "You hold three cards, which the 1979 box calls sleuth cards. You may play one a turn, and you then draw another. \
        So even a weak card is worth playing.\n\
        A tip, free or bought, shows his exact space. It is best when he is within your roll.\n\
        Extra squares add to your roll. Move anywhere replaces your walk. Take another turn \
        gives you a second clue and roll.\n\
        Extra clues move him on at once, which may take him from a rival or bring him to you.\n\
        Lose a turn, Collect and Back to the agency are played on another detective. The last also \
        works on yourself.";
    let mut topics = match setup.mode {
        Mode::Scanner | Mode::Play(_) => vec![
            thief(setup),
            topic(
                "turn",
                "A turn",
                turn,
                "go 148 walks to or toward that space, and usually ends your turn. walk 148 keeps your turn, and end finishes it. \
                 near 148 lists where the thief can go from there, and mark 148 notes that he may be there.",
            ),
            topic(
                "cards",
                "Sleuth cards",
                cards,
                "card 1 plays the first. Add a name or a place if it needs one: card 2 Bob.",
            ),
            subway(setup),
            arrests(setup),
            winning(setup),
            gang(),
        ],
        Mode::Solo(_) => vec![thief(setup), turn_alone(), stars(), subway(setup), gang()],
        Mode::Track | Mode::Puzzle(_) => vec![thief(setup), subway(setup), gang()],
        _ => Vec::new(),
    };
    if matches!(setup.mode, Mode::Scanner | Mode::Play(_)) && !setup.rules.edition().is_original() {
        let cards = topic(
            "cards",
            "Movement cards",
            &modern::cards(),
            "Type a card's name and a place, as in run 148. The board shows that card's reach while you type.",
        );
        topics.splice(1..3, [topic("turn", "A turn", modern::TURN, modern::TURN_TYPED), cards]);
    }
    if setup.thief_seat().is_some() && setup.rules.edition().has_ruses() {
        let typed = "use muffle plays that card. Then choose your move.";
        topics.insert(1, topic("ruses", "The thief's cards", &modern::ruses(), typed));
    }
    if setup.thief_seat().is_some() {
        topics.retain(|topic| topic.name != "winning");
        topics.insert(1, heist(setup));
    }
    topics
}

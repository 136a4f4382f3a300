//! The answer to `help`, with or without a word after it.

use itertools::Itertools;

use super::gang;
use super::listing::{Availability, listing};
use super::topics::topics;
use super::vocabulary::{Usage, find, unknown};
use crate::error::{Result, refuse};
use crate::picture::Picture;
use crate::save::{Mode, Setup};
use crate::text::{listed, nearest, quoted};
use crate::thief::{Crook, Ruse};

fn is_topic_of_play(name: &str) -> bool {
    topics(&Setup::new(Mode::Play(None), 0))
        .iter()
        .any(|topic| topic.name.eq_ignore_ascii_case(name))
}

/// The help on one command or topic, or for an empty topic the list of them with `guide` under it.
pub(crate) fn help(
    setup: &Setup,
    usages: &[Usage],
    availability: &dyn Fn(&Usage) -> Availability,
    guide: &str,
    topic: &str,
) -> Result<String> {
    let topics = topics(setup);
    if let Some(text) = gang::help(setup, topic) {
        return Ok(Picture::from(text.as_str()).wrapped(79).text().join("\n"));
    } else if let Some(found) = topics.iter().find(|found| found.name.eq_ignore_ascii_case(topic)) {
        let typed = setup.mode.has_pawns().then_some(found.typed);
        let text = found.paragraphs.iter().map(String::as_str).chain(typed).join("\n\n");
        return Ok(Picture::from(text.as_str()).wrapped(79).text().join("\n"));
    } else if let (Some(_), Ok(ruse)) = (find(usages, "use"), topic.parse::<Ruse>()) {
        return Ok(format!("{ruse}, one of the thief's cards: {}", ruse.effect()));
    } else if !topic.is_empty() {
        let names = topics.iter().map(|topic| topic.name).chain(Crook::all().map(Crook::key));
        let meant = if setup.mode.has_thief() { nearest(topic, names) } else { None };
        let usage = match (find(usages, topic), meant) {
            (Some(usage), _) => usage,
            _ if matches!(setup.mode, Mode::Track | Mode::Puzzle(_)) && is_topic_of_play(topic) => {
                refuse!(Syntax, "{} is a topic of the scanner and of play", quoted(topic))
            }
            (None, Some(meant)) => {
                refuse!(Syntax, "unknown topic {}: did you mean {meant}?", quoted(topic))
            }
            (None, None) => return Err(unknown(usages, topic)),
        };
        return Ok(format!("{}: {}", usage.title(), usage.help));
    }
    let names = listed(topics.iter().map(|topic| topic.name), "or");
    let rules = if names.is_empty() { names } else { format!("\nThe rules: help {names}.") };
    Ok(listing(&setup.mode, usages, availability, guide.lines().count()) + guide + &rules)
}

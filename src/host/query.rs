//! What a screen asks, on the page or in a terminal. None of it changes a table.

use serde::Deserialize;
use serde_json::{Value, json};

use super::qr::modules;
use super::refusal::{Result, decline};
use super::secrets::TableCode;
use super::table::HostedTable;
use crate::engine::wire::Wire;
use crate::engine::{Client, OfferQuery, Seat};
use crate::page::{Invitation, Log, PickTarget, Picked, chapters};

const MAX_LINK_BYTES: usize = 300;

#[derive(Deserialize)]
#[serde(tag = "what", rename_all = "snake_case")]
pub enum PageQuery {
    Pick {
        place: Option<String>,
        card: Option<usize>,
    },
    End,
    Hint,
    /// From a terminal: an [`OfferQuery`] in its [`Wire`] form.
    Offers {
        query: Value,
    },
    Log,
    Review,
    /// With the page's own address, if a guest can use that.
    Invitation {
        base: Option<String>,
    },
}

impl PageQuery {
    pub fn answer(self, table: &mut HostedTable, seat: Option<Seat>) -> Result<String> {
        let client = table.client(seat);
        let mut pick = |pointed| Picked::new(&mut table.game.session, client, &pointed);
        let answer = match self {
            Self::Pick { place, card } => json!(pick(PickTarget::At { place, card })?),
            Self::End => json!(pick(PickTarget::End)?),
            Self::Hint => json!(pick(PickTarget::Hint)?),
            Self::Offers { query } => {
                let session = &table.game.session;
                let Some(query) = OfferQuery::read(&query, session.setup()) else {
                    decline!(BAD_REQUEST, "that is not a request for offers");
                };
                let client = Client { at_prompt: true, ..client };
                match session.offers_for(client, client.viewer, &query) {
                    Ok(offers) => offers.write(),
                    Err(error) => {
                        decline!(BAD_REQUEST, "{}", session.reason(&error, client.viewer))
                    }
                }
            }
            Self::Log => {
                let log = Log::new(&table.game.session, client.viewer, &table.announcements());
                json!(log.into_lines())
            }
            Self::Review => json!(chapters(&table.game.session, client, &mut |_| {})?),
            Self::Invitation { .. } => unreachable!("that needs no table"),
        };
        Ok(answer.to_string())
    }
}

pub fn invitation(base: &str, code: &TableCode) -> Result<String> {
    let link = format!("{base}#table={code}");
    let rows = if link.len() <= MAX_LINK_BYTES { modules(&link) } else { None };
    let Some(rows) = rows else { decline!(BAD_REQUEST, "that address is too long for a QR code") };
    let mut path = String::new();
    for (y, row) in rows.iter().enumerate() {
        path.extend((0..row.len()).filter(|&x| row[x]).map(|x| format!("M{x} {y}h1v1h-1z")));
    }
    Ok(json!(Invitation { link, side: rows.len(), path }).to_string())
}

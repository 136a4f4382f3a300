//! Damaged requests and tables. A host that panics answers 500, and says that it ran into a fault.

use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use super::{Device, send};
use crate::common::{damaged, sealed, seeded};
use crate::sandbox::Sandbox;

const OPENINGS: [&str; 4] = [
    r#"{"players": "Ann,Bob", "seed": 1, "assist": true }"#,
    r#"{"players": "Ann", "thief": "Cy", "rules": "modern", "coop": "easy", "seed": 2 }"#,
    r#"{"players": "Ann,Bob,easy", "rules": "modern", "wanted": "gang", "stay": 0 , "seed": 3 }"#,
    r#"{"mode": "scanner", "thief": "Cy", "escape": 90 , "max-escapes": 1 , "seed": 4 }"#,
];

const COMMANDS: &str = "a,end,clue 2,go a,run 148,use ask,regroup end,cab ride 799,arrest 509,dash,\
    card 1 2,take go 4.22,move 123,mark 123 at 1,step 124,step back,why 148 case 1 at 1,where 2,\
    map 1,near 148,replay 1,undo,agree,refuse,review,new,hint,help map,board,show";

/// Each as its method, its path and its body.
const OTHERS: [&str; 19] = [
    "GET ?now=1&after= 1 &form=prompt |",
    "GET ?now=1&form=page&start=1&after= 0 &seen= x |",
    "GET /save?game= 1 |",
    r#"POST /page |{"what": "pick", "place": " 4.22 ", "card": 1 }"#,
    r#"POST /page |{"what": "invitation", "base": " x " }"#,
    r#"POST /page |{"what": "review" }"#,
    r#"POST /page |{"what": "hint" }"#,
    r#"POST /commands |{"command": "end", "version": 1 , "id": " x " }"#,
    r#"POST /seats/ 1 |{"id": " 0123456789abcdef " }"#,
    r#"POST /seats/ 0 /requests |{"id": " 0123456789abcdef " }"#,
    r#"DELETE /seats/ 9 /requests |{"id": " 0123456789abcdef " }"#,
    r#"POST /requests/ 1234 |{"admit": true }"#,
    "GET ?after= 0 &skip_undone=1 |",
    "GET ?form=page&after= 0 &looked= 1 &hidden= 1 |",
    "GET ?after= 1 &looked= 0 |",
    r#"POST /next-table |{"table": " 8CB1V71PABNC " }"#,
    "POST /seats/ 1 /bot |",
    "DELETE /seats/ 7 |",
    "DELETE /seats/ 1 /bot |",
];

fn text(
    texts: impl IntoIterator<Item = &'static str>,
    whole: u32,
) -> impl Strategy<Value = String> {
    select(Vec::from_iter(texts)).prop_flat_map(move |text| {
        let broken = damaged(text).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        prop_oneof![whole => Just(text.to_owned()), 1 => broken]
    })
}

#[track_caller]
fn has_no_fault((_, answer): (u16, Value), request: &str) {
    assert!(!answer.to_string().contains("run into a fault"), "{request:?}");
}

/// Sends each from one of the devices, and after it a request of another kind.
fn pester(devices: &[Device], requests: &[(usize, String, String)]) {
    for (index, (who, command, other)) in requests.iter().enumerate() {
        let device = &devices[who % devices.len()];
        let (_, news) = device.call("GET", "?now=1&form=script");
        let form = ["events", "page", "prompt"][index % 3];
        let body = json!({ "command": command, "version": news["version"] }).to_string();
        let url = device.api(&format!("/commands?form={form}"));
        has_no_fault(send("POST", &url, &device.key, &body), command);

        let (line, body) = other.split_once('|').unwrap_or((other, ""));
        let method = ["POST", "DELETE"].into_iter().find(|it| line.starts_with(it));
        let path = line.split(' ').skip(1).flat_map(str::chars);
        let path =
            String::from_iter(path.filter(|c| c.is_ascii_alphanumeric() || "/?&=-.".contains(*c)));
        // Damage can leave a correct request to close the table.
        let route = path.split('?').next().unwrap_or_default().trim_matches('/');
        if method == Some("DELETE") && route.is_empty() {
            continue;
        }
        let end = if path.contains('?') { "&now=1" } else { "?now=1" };
        let url = device.api(&format!("{path}{end}"));
        has_no_fault(send(method.unwrap_or("GET"), &url, &device.key, body), other);
    }
}

fn requests(count: usize) -> impl Strategy<Value = Vec<(usize, String, String)>> {
    prop::collection::vec((0..12_usize, text(COMMANDS.split(','), 2), text(OTHERS, 1)), count)
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn damaged_requests_get_refusals_and_the_table_still_opens(
        opening in select(&OPENINGS[..]),
        broken in prop::collection::vec(text(OPENINGS, 0), 4),
        requests in requests(30),
    ) {
        let sandbox = Sandbox::new();
        let host = sandbox.host("");
        for body in broken {
            has_no_fault(send("POST", &format!("{}api/tables", host.url), &host.key, &body), &body);
        }
        let table = host.open(serde_json::from_str(opening).unwrap());
        pester(&[table.sit(0), table.sit(1), table.clone(), table.with_key(&host.key)], &requests);
        let version = table.version();
        drop(host);
        let host = sandbox.host("");
        prop_assert!(table.at(&host.url).version() >= version);
    }

    #[test]
    fn a_table_with_wrong_facts_and_right_checksums_is_refused_or_plays(
        line in 1..6_usize,
        digits in prop::collection::vec((any::<prop::sample::Index>(), 0..10_u8), 1..3),
        requests in requests(4),
    ) {
        let sample = include_str!("../../samples/table-1/8CB1V71PABNC.table");
        let facts = sample.lines().skip(1).map(|line| line.rsplit_once(" #").unwrap().0.to_owned());
        let mut facts = Vec::from_iter(facts);
        let at = facts.len() - line;
        for (place, digit) in digits {
            let is_number = |(at, c): &(usize, char)| {
                c.is_ascii_digit() && facts[facts.len() - line][..*at].ends_with([':', '[', ','])
            };
            let places = Vec::from_iter(facts[at].char_indices().filter(is_number));
            if !places.is_empty() {
                let (place, _) = *place.get(&places);
                facts[at].replace_range(place..=place, &digit.to_string());
            }
        }
        let sandbox = Sandbox::new();
        std::fs::create_dir(sandbox.path("tables")).unwrap();
        let file = format!("stop-thief table 1\n{}", sealed("", &facts.join("\n")));
        sandbox.write("tables/8CB1V71PABNC.table", file);
        let host = sandbox.host("");
        let table = Device { url: host.url.clone(), code: "8CB1V71PABNC".into(), key: host.key.clone() };
        pester(&[table], &requests);
    }
}

//! The JSON of every event in every mode. `UPDATE_EXPECT=1 cargo test snapshots` rewrites the
//! files: objects may gain fields and wording may change, but nothing else may.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::common::HARBOR;
use crate::sandbox::Sandbox;

const TEAM: &str = "hand,go 4.7,go 2.9,card 1 9.6,go 516,card 2 1,arrest 500,card 2,go e,arrest 806,\
    arrest 510,end,card 1,arrest 121,go 802,card 1,ride 500,card 2 6.17,end,ride 806,arrest 514,\
    ride 500,go 2.1,arrest 514,card 1,go 2.5,arrest 502,arrest 700,card 2,ride 806,arrest 230";

/// Each snapshot's name, and the runs in it: their flags, and their commands separated by commas.
const SNAPSHOTS: &[(&str, &[(&str, &str)])] = &[
    (
        "scanner",
        &[
            (
                "--seed 7 --max-escapes 1 --escape 100 --save game",
                "clue 2,tip,arrest 148,arrest 386,replay 1,history,where,where 1,map 3,arrest 357,\
                 undo,new,trail,roll,near 386,near 599,rules,sound off,save copy,help tip,fly,quit",
            ),
            ("--seed 7 --reveal --escape 0", "clue,0,history,arrest 376"),
            ("playback game", ""),
            ("playback game --reveal", ""),
            ("--board nowhere", ""),
        ],
    ),
    (
        "track",
        &[
            ("track --save game", "1Cr dr,not 113 ---,8GL,where,history,undo,new,rules,7Sb,map 1"),
            ("playback game", ""),
        ],
    ),
    (
        "solo",
        &[
            ("solo lesson-7", "cab arrest 122,status,solve"),
            ("solo lou-1", "example,cab end,solve"),
        ],
    ),
    (
        "puzzle",
        &[("puzzle --seed 7 --clues 4", "arrest 113,mark 113,history,rules,solve,new,arrest 165")],
    ),
    (
        "play",
        &[
            ("play --board harbor --players Ann,Bob --coop easy --seed 11 --save game", TEAM),
            ("playback game --reveal", ""),
        ],
    ),
    (
        "play-commands",
        &[(
            "play --board harbor --players Ann,Bob --seed 3 --assist --reveal --escape 0",
            "status,hand,mark 121,unmark,history,replay,where,map 1,rules,hint,end,undo,continue,new,go 99",
        )],
    ),
    (
        "gang",
        &[
            ("--seed 7 --wanted dunn --stay 0", "clue 5,near 384,rules,new,trail"),
            ("puzzle --seed 7 --clues 4 --wanted gang", ""),
            ("play --board harbor --players A,B --seed 3 --wanted lou", "status"),
            ("play --board harbor --players hard --coop hard --seed 3 --wanted gang", ""),
        ],
    ),
    (
        "thief-seat",
        &[
            (
                "--thief Ann --seed 7 --escape 100",
                "clue,move 376,clue,move 148,386,arrest 386,a,rules",
            ),
            ("play --board harbor --thief Ann --players Bob --seed 3", "a,a,end,rules"),
        ],
    ),
    (
        "modern",
        &[
            (
                "play --rules modern --board harbor --players Ann,Bob --seed 3",
                "use cab,arrest 510,ask end,run arrest 510,status,rules",
            ),
            (
                "play --rules modern --board harbor --thief Ann --players Bob --seed 3",
                "a,muffle,a,status",
            ),
            ("play --rules modern --board harbor --players easy,easy --seed 37", "status"),
            ("play --rules modern --board harbor --players hard --thief easy --seed 4", ""),
            ("--rules modern --thief Ann --seed 7 --stay 0", "clue,a,clue,use dash,a,a,rules"),
        ],
    ),
    (
        "review",
        &[
            (
                "--seed 7 --wanted lou --stay 0 --escape 0",
                "clue,mark 337,clue 3,why 384,why 148,near,step 328,arrest 148,arrest 384,review",
            ),
            ("play --board harbor --players easy --coop hard --seed 3", "review"),
            (
                "--thief Ann --seed 7 --stay 0 --escape 100",
                "clue,376,arrest 376,a,a,a,a,a,a,mark,new,review",
            ),
            (
                "play --board harbor --players Ann,Bob --coop easy --seed 3",
                "mark 706 at 1,end,mark",
            ),
        ],
    ),
    ("play-watched", &[("play --seed 1 --save game", "card 2"), ("playback game", "")]),
    ("play-bots", &[("play --board harbor --players medium,medium --escape 0 --seed 2", "")]),
    (
        "parlor",
        &[
            (
                "parlor connect4 --columns 3 --rows 3 --align 2 --players A,B --seed 1",
                "1,hint,show,history,undo,rules,1,3,1,new",
            ),
            ("parlor sos --players A,B --seed 1", "s 1 1,o 1 2,rules,s 1 3"),
            (
                "parlor cartagena --players A,B --seed 1 --save game",
                "f jail key,f jail hat,hand,rules",
            ),
            ("playback game", ""),
            ("parlor tiles 3x20 --seed 1", "rules"),
        ],
    ),
    (
        "tools",
        &[
            ("simulate --board harbor --seed 1 --cases 10", ""),
            ("board check harbor", ""),
            ("board show ring", ""),
            ("games", ""),
            ("board svg ring", ""),
            ("board new --seed 7 --size small", ""),
            ("board kit harbor", ""),
            ("sounds --export wav", ""),
            ("parlor sos --players easy,easy --games 10 --seed 1", ""),
            ("play --players easy,easy --coop hard --games 2 --seed 1", ""),
            ("parlor connect4 solve 112233", ""),
            ("parlor tiles solve 3x20", ""),
            ("parlor tiles solve 3x20 --count", ""),
        ],
    ),
];

const RING: &str =
    "500 crime 501 502\n501 street 500 502\n502 street 500 501\nrow 500 501\nrow . 502";

fn path(name: &str) -> String {
    format!("{}/tests/snapshots/{name}.txt", env!("CARGO_MANIFEST_DIR"))
}

#[test]
#[cfg_attr(windows, ignore = "the snapshots hold Unix's paths and messages")]
fn every_event_keeps_its_json() {
    for (name, runs) in SNAPSHOTS {
        let sandbox = Sandbox::new();
        sandbox.write("harbor", HARBOR);
        sandbox.write("ring", RING);
        let kept = sandbox.path("state/stop-thief/scanner-1.save");
        std::fs::create_dir_all(kept.parent().unwrap()).unwrap();
        std::fs::write(&kept, include_str!("../samples/format-1/scanner.save")).unwrap();
        let file = std::fs::File::options().write(true).open(&kept).unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        let mut text = String::new();
        for (args, script) in *runs {
            let run = sandbox.run(&format!("{args} --json"), script.replace(',', "\n"));
            // The kit's sheets are long, and have tests of their own.
            let cut = run.out.split_once("<style>").map(|(head, _)| format!("{head}\"}}\n"));
            text += &format!("$ {args}\n{}status {}\n", cut.unwrap_or(run.out), run.status);
        }
        let text = text.replace(sandbox.path("state").to_str().unwrap(), "STATE");
        expect_test::expect_file![path(name)].assert_eq(&text);
    }
}

/// Adds an object's fields to its event's. A clue inside it counts as an event of its own.
fn gather(value: &Value, event: &str, fields: &mut BTreeSet<(String, String)>) {
    let event = value["event"].as_str().unwrap_or(event);
    value.as_array().into_iter().flatten().for_each(|item| gather(item, event, fields));
    for (key, inner) in value.as_object().into_iter().flatten() {
        fields.insert((event.into(), key.clone()));
        // The keys of these are spaces, sounds and kinds.
        if !["visits", "sounds", "kinds"].contains(&key.as_str()) {
            gather(inner, event, fields);
        }
    }
}

fn pinned_fields() -> BTreeSet<(String, String)> {
    let mut fields = BTreeSet::new();
    for (name, _) in SNAPSHOTS {
        for line in std::fs::read_to_string(path(name))
            .unwrap()
            .lines()
            .filter(|line| line.starts_with('{'))
        {
            gather(&serde_json::from_str(line).unwrap(), "", &mut fields);
        }
    }
    fields
}

#[test]
fn the_manual_lists_exactly_the_events_and_fields_of_the_snapshots() {
    let quoted = |text: &'static str| text.split('`').skip(1).step_by(2);
    let mut listed = BTreeSet::new();
    for table in
        include_str!("../../docs/scripting.md").split("| `event` | Fields |\n|---|---|\n").skip(1)
    {
        for row in table.lines().map_while(|row| row.strip_prefix('|')) {
            let (events, fields) = row.split_once('|').unwrap();
            for event in quoted(events) {
                listed.extend(
                    quoted(fields).chain(["event"]).map(|field| (event.into(), field.into())),
                );
            }
        }
    }
    let differing: Vec<_> = listed.symmetric_difference(&pinned_fields()).cloned().collect();
    assert_eq!(differing, []);
}

#[test]
fn every_event_in_the_source_has_a_snapshot() {
    let pinned: BTreeSet<_> =
        pinned_fields().into_iter().map(|(event, _)| event.replace('_', "")).collect();
    let mut found = BTreeSet::new();
    for source in
        [include_str!("../../src/engine/event.rs"), include_str!("../../src/cli/notice.rs")]
    {
        let variants = source.lines().skip_while(|line| !line.starts_with("pub enum"));
        let mut renamed = None;
        for line in
            variants.take_while(|line| *line != "}").filter_map(|line| line.strip_prefix("    "))
        {
            if let Some(name) = line.strip_prefix("#[serde(rename = \"") {
                renamed = name.split('"').next();
            } else if line.starts_with(char::is_uppercase) {
                let name = renamed.take().or(line.split(|c: char| !c.is_alphabetic()).next());
                found.extend(name.map(str::to_lowercase));
            }
        }
    }
    // The reports are structs of their own.
    found.extend(["board", "case", "match", "saved", "simulation"].map(String::from));
    assert_eq!(found, pinned);
}

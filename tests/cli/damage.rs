//! Damaged commands and saves. The sandbox fails any run that crashes.

use proptest::prelude::*;
use proptest::sample::select;
use stop_thief::table::Record;

use crate::common::{damaged, seeded};
use crate::sandbox::{Sandbox, run};
use crate::saves::{SAMPLES, sample};

const SCRIPTS: [(&str, &str); 8] = [
    ("--seed 1", "clue 3,arrest 148,replay 1,where 2,map 1,undo,new,trail,help map,sound on"),
    ("track", "1Cr 1 door ?,not 148 stay,at 1 2 6,dr,where 1,map furs,undo,new"),
    ("puzzle --seed 1", "arrest 148,map 2,history,solve,new"),
    (
        "play --seed 1 --assist",
        "card 1 2,go a,walk 4.22,ride 799,arrest 509,card 2 148,where 1,replay 1,map 5,undo,end",
    ),
    ("parlor connect4 --players A,B", "drop 4,4,1,undo,history"),
    ("parlor sos --seed 1", "s 1 1,o 2 2,hint,undo,new"),
    ("parlor cartagena --seed 1", "forward jail hat,f 0 key,back 12,hint,pass,end"),
    ("parlor tiles", "turn F,flip L,place F 1 2,place I 6 1 1,remove F"),
];

/// A save whose settings or commands were damaged, and then given valid checksums.
fn resealed(name: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let record = Record::parse(&sample(name)).unwrap().record;
    let settings: String =
        record.setup.settings().map(|(key, value)| format!("{key} {value}\n")).collect();
    let parts = prop_oneof![
        (Just(settings.clone().into_bytes()), damaged(record.body().to_owned())),
        (damaged(settings), Just(record.body().into())),
    ];
    parts.prop_map(move |(settings, body): (Vec<u8>, Vec<u8>)| {
        let mut setup = record.setup.clone();
        for (key, value) in
            String::from_utf8_lossy(&settings).lines().filter_map(|line| line.split_once(' '))
        {
            setup = setup.with(key, value);
        }
        let (mut text, mut seal) = Record::new(setup).head();
        seal.write(&String::from_utf8_lossy(&body), &mut text);
        text.into_bytes()
    })
}

proptest! {
    #![proptest_config(seeded(240))]

    #[test]
    fn damaged_commands_get_errors_in_json(
        (args, scripts) in select(&SCRIPTS[..]).prop_flat_map(|(args, script)| {
            (Just(args), prop::collection::vec(damaged(script.replace(',', "\n")), 6))
        })
    ) {
        let result = run(&format!("{args} --json"), scripts.join(&b'\n'));
        let errors = result.objects().iter().filter(|object| object["event"] == "error").count();
        prop_assert_eq!(result.status, i32::from(errors > 0));
        prop_assert!(!result.err.contains('\x1b'));
    }

    #[test]
    fn a_damaged_save_is_left_alone_or_plays(
        (mode, bytes) in select(&SAMPLES[..]).prop_flat_map(|(name, mode, _)| {
            (Just(mode), prop_oneof![1 => damaged(sample(name)), 2 => resealed(name)])
        })
    ) {
        let sandbox = Sandbox::new();
        sandbox.write("game", &bytes);
        let opened = sandbox.run(&format!("{mode} --save game"), "history\nrules\nnew");
        if opened.status == 0 {
            let watched = sandbox.run("playback game", "");
            prop_assert!(watched.status == 0 || watched.out.is_empty() && watched.err.contains("damaged"));
        } else {
            opened.fails(1, "game");
            prop_assert_eq!(sandbox.bytes("game"), bytes);
        }
    }
}

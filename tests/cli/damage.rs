//! Damaged commands and saves. The sandbox fails any run that crashes.

use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{damaged, sealed, seeded, unsealed};
use crate::sandbox::{Sandbox, run};
use crate::saves::{SAMPLES, sample};

const SCRIPTS: [(&str, &str); 13] = [
    ("--seed 1", "clue 3,arrest 148,replay 1,where 2,map 1,undo,new,trail,help map,sound on"),
    ("track", "1Cr 1 door ?,not 148 stay,at 1 2 6,dr,where 1,map furs,undo,new"),
    ("puzzle --seed 1", "arrest 148,map 2,history,solve,new"),
    (
        "play --seed 1 --assist",
        "card 1 2,go a,walk 4.22,ride 799,arrest 509,card 2 148,where 1,replay 1,map 5,undo,end",
    ),
    (
        "play --seed 1 --rules modern --players A,B",
        "run 148,use climb,go 4.22,cab ride 799,ask end,stroll arrest 509,regroup a,mark 1 at 1",
    ),
    ("--seed 1 --rules modern --thief A", "clue,a,clue,use dash,move 113,b,clue,muffle,a,undo"),
    ("solo lesson-1", "651,arrest 136,mark 125 at 1,step 115,why 125,undo,hint,help,solve,retry"),
    ("solo lesson-7", "cab arrest 123,run a,use climb,walk 4.4,where 2,example,undo,next,cases"),
    ("solo lou-1", "run a,cab arrest 148,example,hint,why 148 at 1,undo,review,solve,cases daily"),
    ("parlor connect4 --players A,B", "drop 4,4,1,undo,history"),
    ("parlor sos --seed 1", "s 1 1,o 2 2,hint,undo,new"),
    ("parlor cartagena --seed 1", "forward jail hat,f 0 key,back 12,hint,pass,end"),
    ("parlor tiles", "turn F,flip L,place F 1 2,place I 6 1 1,remove F"),
];

/// Saves of every kind, each with its mode.
fn saves() -> Vec<(String, &'static str)> {
    let later = [
        ("modern/heist", "play"),
        ("modern/rivals", "play"),
        ("modern/scanner", ""),
        ("seats/named-clues", ""),
        ("seats/waiting", "play"),
    ];
    let later = later.map(|(name, mode)| (sample(&format!("../format-1-{name}")), mode));
    SAMPLES.map(|(name, mode, _)| (sample(name), mode)).into_iter().chain(later).collect()
}

/// A save whose settings or commands were damaged, and then given valid checksums.
fn resealed(save: &str) -> impl Strategy<Value = Vec<u8>> + use<> {
    let (head, body) = unsealed(save);
    let (settings, board) = head.split_at(head.find("\nboard ").map_or(head.len(), |end| end + 1));
    let board = board.to_owned();
    let parts = prop_oneof![
        (Just(settings.into()), damaged(body.clone())),
        (damaged(settings.to_owned()), Just(body.into())),
    ];
    parts.prop_map(move |(settings, body): (Vec<u8>, Vec<u8>)| {
        let [settings, body] = [&settings, &body].map(|bytes| String::from_utf8_lossy(bytes));
        sealed(&format!("{settings}\n{board}"), &body).into_bytes()
    })
}

/// The files of `solo`, each with the arguments that read it as the file `game`.
const SOLO_FILES: [(&str, &str); 4] = [
    (include_str!("../samples/solo-1/case.save"), "solo --save game"),
    (include_str!("../samples/solo-1/lesson.save"), "solo --save game"),
    (include_str!("../samples/solo-1/record.txt"), "solo --import game"),
    (include_str!("../samples/page-1/record.json"), "solo --import game"),
];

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
    fn a_damaged_save_gets_one_verdict_and_is_left_alone_or_plays(
        (mode, bytes) in select(saves()).prop_flat_map(|(save, mode)| {
            (Just(mode), prop_oneof![1 => damaged(save.clone()), 2 => resealed(&save)])
        })
    ) {
        let sandbox = Sandbox::new();
        sandbox.write("game", &bytes);
        let watched = sandbox.run("playback game", "");
        let opened = sandbox.run(&format!("{mode} --save game"), "history\nrules");
        prop_assert_eq!(watched.status, opened.status, "{} {}", watched.err, opened.err);
        if opened.status != 0 {
            opened.fails(1, "game");
            prop_assert_eq!(watched.out, "");
            prop_assert_eq!(sandbox.bytes("game"), bytes);
        } else {
            let played = sandbox.run(&format!("{mode} --save game"), "new");
            let is_put_off = played.err.contains("must move first");
            prop_assert!(played.status == 0 || is_put_off, "{}", played.err);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_damaged_case_or_record_opens_or_is_refused_and_left_alone(
        (args, bytes) in select(&SOLO_FILES[..]).prop_flat_map(|(text, args)| {
            let is_save = args.contains("--save");
            (Just(args), if is_save { resealed(text).boxed() } else { damaged(text).boxed() })
        })
    ) {
        let sandbox = Sandbox::new();
        sandbox.write("game", &bytes);
        let opened = sandbox.run(args, "");
        if opened.status == 0 {
            sandbox.run("solo --list", "").ok();
            sandbox.run(args, "status\nhint\nwhy 123\nrun a\nsolve\nreview\nretry");
        } else {
            opened.fails(1, "game");
            prop_assert_eq!(sandbox.bytes("game"), bytes);
            prop_assert!(!sandbox.path("state/stop-thief/record.txt").exists());
        }
    }
}

//! Board files: their forms, their faults and their limits.

use proptest::prelude::*;
use stop_thief::board::{Area, Board, Kind};
use stop_thief::thief::{HouseRules, Scanner};
use stop_thief::tracker::Chain;

use crate::common::{HARBOR, ORIGINAL, damaged, seeded, tangled_board, utf16, without_lists};
use crate::model::boards;
use crate::space;

const SMALL: &str = "110 door 111 501
111 crime 110 112
112 window 111 502
500 subway 501 502
501 street 110 500 502
502 street 112 500 501
";

fn faults(text: impl AsRef<[u8]>) -> Vec<String> {
    let error = Board::from_bytes(text.as_ref()).unwrap_err();
    error.faults().iter().map(ToString::to_string).collect()
}

#[test]
fn the_1979_board_has_the_known_spaces_and_every_link_runs_both_ways() {
    let board = Board::original();
    let count = |kind| board.locations().filter(|location| location.kind() == kind).count();
    assert_eq!(Kind::ALL.iter().copied().map(count).collect::<Vec<_>>(), [19, 44, 44, 20, 51, 5]);
    assert_eq!(board.links().count(), 324);
    for location in board.locations() {
        let returns = |&other| board.get(other).unwrap().neighbours().contains(&location.space());
        assert!(location.neighbours().iter().all(returns));
    }
}

#[test]
fn every_form_of_a_file_gives_the_same_board() {
    let is_space = |line: &&str| line.starts_with(|c: char| c.is_ascii_digit());
    let rows: Vec<Vec<&str>> =
        ORIGINAL.lines().filter(is_space).map(|line| line.split_whitespace().collect()).collect();
    let written = |form: &dyn Fn(&str, &str, &[&str]) -> String| -> String {
        rows.iter().map(|row| form(row[0], row[1], &row[2..]) + "\n").collect()
    };
    let joined =
        |joint: &str| written(&|number, kind, near| [&[number, kind], near].concat().join(joint));
    let clean = joined(" ");
    let dashed = |number: &str| format!("{}-{}", &number[..1], &number[1..]);
    let codes = [
        ("crime", "Cr"),
        ("floor", "FL"),
        ("door", "dr"),
        ("window", "GL"),
        ("street", "St"),
        ("subway", "Sb"),
    ];
    let forms = [
        joined(","),
        joined("; "),
        joined("\t"),
        written(&|number, kind, near| format!("\"{number}\",\"{kind}\",\"{}\"", near.join(", "))),
        written(&|number, kind, near| format!("{number} {kind} [{}]", near.join(","))),
        written(&|number, kind, near| format!(",{number},{kind},,{},,\n,,,,", near.join(","))),
        written(&|number, kind, near| {
            format!("{number},Street {},{kind},{},,", &number[..1], near.join(","))
        }),
        written(&|number, kind, near| format!("{number},Glass Works,{kind},{}", near.join(","))),
        written(&|number, kind, near| {
            format!(
                "{} {kind} {}",
                dashed(number),
                near.iter().rev().map(|n| dashed(n)).collect::<Vec<_>>().join(" ")
            )
        }),
        format!("Stop Thief, 1979 edition\nNumber,Area,Type,Connections\n{clean}"),
        codes.iter().fold(clean.clone(), |text, (kind, code)| text.replace(kind, code)),
        clean.replace("window", "glass").to_uppercase(),
        clean.replace('\n', " # note\r\n"),
        format!("\u{feff}{}", clean.trim_end()),
        clean.lines().rev().collect::<Vec<_>>().join("\n"),
        clean.replace("500 subway", "500 subway 599 699"),
    ];
    let encoded = [utf16(&clean, u16::to_le_bytes), utf16(&clean, u16::to_be_bytes)];
    let expected: Board = clean.parse().unwrap();
    for (number, form) in forms.map(String::into_bytes).iter().chain(&encoded).enumerate() {
        assert!(Board::from_bytes(form).unwrap() == expected, "form {number}");
    }
}

#[test]
fn directives_survive_a_spreadsheet_and_windows_1252() {
    let head = b"NAME,\"Caf\xe9, \"\"Noir\"\"\",,\r\nArea,1,Caf\xe9,,\r\nOptional-Ride,500,,\r\n";
    let board = Board::from_bytes(&[head, SMALL.as_bytes()].concat()).unwrap();
    assert_eq!((board.name(), board.area_name(Area::new(1).unwrap())), ("Café, \"Noir\"", "Café"));
    assert!(board.get(space(500)).unwrap().is_ride_optional());
    let cells = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(",") + ",,\n";
    assert_eq!(ORIGINAL.lines().map(cells).collect::<String>().parse(), Ok(Board::original()));
}

#[test]
fn each_fault_is_named_with_its_line() {
    let cases = [
        ("111 crime", "111 crme", "line 2: unknown kind 'crme'"),
        ("111 crime", "111 crime floor", "line 2: unknown neighbour 'floor'"),
        ("110 112", "110 112 113", "line 2: unknown neighbour 113"),
        (
            "500 subway",
            "111 floor 110 112\n500 subway",
            "line 4: space 111 is repeated from line 2",
        ),
        ("112 500 501", "112 500", "line 5: one-way link: 501 lists 502"),
        ("110 112", "110 111 112", "line 2: 111 is its own neighbour"),
        ("500 502\n", "500 502 503\n503 street 501\n", "line 6: 503 is a dead end"),
        ("500 subway", "600 subway 500\n500 subway", "line 4: station 600 is a dead end"),
        ("110 door 111 501", "110 door 111 501 |", "line 1: doorway 110 has an empty side"),
        ("111", "211", "line 1: 110 and 211 are linked, but lie in two buildings"),
        (
            "110 door",
            "110 floor",
            "line 1: 110 is linked to the street at 501, but is not a doorway",
        ),
        ("501 street", "501 floor", "line 5: 501 cannot be a floor"),
        ("111 crime", "111 street", "line 2: 111 cannot be a street"),
        ("crime", "floor", "the board has no crime space"),
        ("110 door", "110 is my title\n110 door", "line 1: unknown kind"),
        ("110 door", "optinal-ride 500\n110 door", "line 1: unknown directive 'optinal-ride'"),
        ("110 door", "aera 1 Furs\n110 door", "line 1: unknown directive 'aera'"),
        ("110 door", "optional-ride 501\n110 door", "line 1: optional-ride names 501"),
        ("110 door", "row 110 x\n110 door", "line 1: row 0, column 1: 'x'"),
    ];
    for (good, bad, fault) in cases {
        let found = faults(SMALL.replace(good, bad));
        assert!(found.iter().any(|found| found.starts_with(fault)), "{fault}: {found:?}");
    }
    assert_eq!(faults(SMALL.replace("door", "dor").replace("subway", "tube")).len(), 2);
}

#[test]
fn each_limit_is_named() {
    let hub: String = (501..518).map(|number| format!(" {number}")).collect();
    let cases = [
        (vec![b'#'; Board::MAX_FILE_SIZE + 1], "1 MiB"),
        (format!("500 crime{hub}").into(), "the limit is 16"),
        (tangled_board(200, 65).into(), "at most 64 crime spaces"),
        (b"PK\x03\x04\0\0".into(), "binary"),
        (b" \n".into(), "empty"),
    ];
    for (text, limit) in cases {
        assert!(faults(text).concat().contains(limit), "{limit}");
    }
    assert!(tangled_board(200, 64).parse::<Board>().is_ok());
}

#[test]
fn a_bar_parts_a_doorway_that_the_numbers_get_wrong() {
    let mut scanner =
        Scanner::new(HARBOR.parse().unwrap(), HouseRules::default().with_stay(0).unwrap(), 1);
    let route: Vec<u16> = scanner.clues(5000).map(|report| report.space.number()).collect();
    let passes: Vec<_> = route.windows(3).filter(|three| three[1] == 222).collect();
    assert!(passes.len() > 20 && passes.iter().all(|three| (three[0] == 211) != (three[2] == 211)));
    assert!(faults(HARBOR.replace("| 211", "211")).concat().contains("empty side"));
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn a_board_is_written_as_it_is_read(board in boards()) {
        prop_assert_eq!(board.to_string().parse(), Ok(board));
    }

    #[test]
    fn a_damaged_board_is_refused_or_plays(bytes in damaged(HARBOR)) {
        match Board::from_bytes(&bytes) {
            Err(error) => prop_assert!(!error.faults().is_empty() && !error.to_string().contains('\x1b')),
            Ok(board) => {
                let mut scanner = Scanner::new(board.clone(), HouseRules::default(), 1);
                prop_assert_eq!(scanner.clues(300).count(), 300);
                prop_assert!(Chain::new(&board, HouseRules::default()).is_ok());
                prop_assert_eq!(board.to_string().parse(), Ok(board));
            }
        }
    }
}

/// Harbor's spaces as rows made from each one's number, kind and neighbours, under a header.
fn harbor_as(header: &str, row: impl Fn(&str, &str, &[&str]) -> String) -> String {
    let words =
        |line: &'static str| Vec::from_iter(line.split('#').next().unwrap().split_whitespace());
    let line = |line| match words(line)[..] {
        [number, kind, ref links @ ..] if number.parse::<u16>().is_ok() => {
            row(number, kind, links) + "\n"
        }
        _ => format!("{line}\n"),
    };
    format!("{header}\n") + &HARBOR.lines().map(line).collect::<String>()
}

#[test]
fn a_header_says_which_column_is_which() {
    let forms = [
        harbor_as("Kind,Neighbours,Space", |number, kind, links| {
            format!("{kind},{},{number}", links.join(" "))
        }),
        harbor_as("Links;Type;No.", |number, kind, links| {
            format!("{};{kind};{number}", links.join(";"))
        }),
        harbor_as("Space,Kind,Neighbours,Remarks", |number, kind, links| {
            format!("{number},{kind},\"{}\",\"by 500, a \"\"door\"\"\n# 2\"", links.join(", "))
        }),
        harbor_as("Space,Kind,Neighbours,Notes", |number, kind, links| {
            format!("{number},{kind},{},500", links.join(" "))
        }),
        harbor_as("Space,Kind,Neighbours,Notes", |number, kind, links| {
            format!("{number},{kind},{},a door", links.join(","))
        }),
        harbor_as("Notes\tArea\tType\tName\tLinks\tID", |number, kind, links| {
            format!("\tArea 1\t{kind}\tStreet door\t{}\t{number}", links.join(" "))
        }),
        harbor_as("#,Space,Type,Links", |number, kind, links| {
            format!("7,{number},{kind},{}", links.join(" "))
        }),
        harbor_as("#,Space,Type,Links", |number, kind, links| {
            format!("#7,{number},{kind},{}", links.join(" "))
        }),
        harbor_as("Space,Notes,Type,Links", |number, kind, links| {
            format!("{number},\"a, b\nsecond line\",{kind},{}", links.join(" "))
        }),
        harbor_as("#;Type;Links", |number, kind, links| {
            format!("{number};{kind};{}", links.join(" "))
        }),
        harbor_as("No.,Room type,Kind,Square,Space,Links,No. of links", |number, kind, links| {
            format!("100,big,{kind},4.22,{number},{},{}", links.join(" "), links.len())
        }),
        harbor_as("kind space neighbours remarks", |number, kind, links| {
            format!("{kind} {number} {} by 500", links.join(" "))
        }),
    ];
    for text in forms {
        assert_eq!(text.parse(), HARBOR.parse::<Board>(), "{text}");
    }
    let twice = harbor_as("Kind,Space,Type,Links", |number, kind, links| {
        format!("{kind},{number},floor,{}", links.join(" "))
    });
    let fault = twice.parse::<Board>().unwrap_err().to_string();
    assert!(fault.starts_with("line 1:") && fault.contains("'Kind' and 'Type'"), "{fault}");
}

#[test]
fn a_name_is_not_taken_for_a_header() {
    for line in ["name Types and Links", "name,Types and Links", "name \"Types and Links\""] {
        let board: Board =
            HARBOR.replace("name Harbor", line).replace("Depot", "Kind Links").parse().unwrap();
        assert_eq!(
            (board.name(), board.area_name(space(120).area())),
            ("Types and Links", "Kind Links")
        );
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    for header in ["Name,Type,Links", "Name Type Links"] {
        assert_eq!(
            HARBOR.replace("name Harbor", header).parse::<Board>().unwrap().name(),
            "Unnamed board"
        );
    }
}

#[test]
fn a_markdown_fence_makes_no_difference() {
    let bare: String = HARBOR
        .lines()
        .filter(|line| !line.starts_with('#'))
        .map(|line| format!("{line}\n"))
        .collect();
    for text in [
        format!("```text\n{HARBOR}```\n"),
        format!("Here it is:\n~~~\n{HARBOR}~~~\nThen run:\n```sh\nstop-thief\n```\nHave fun!"),
        format!("```{}```", bare.trim()),
        format!("{HARBOR}```"),
    ] {
        assert_eq!(text.parse(), HARBOR.parse::<Board>(), "{text}");
    }
}

#[test]
fn a_board_without_neighbour_lists_takes_its_links_from_its_drawing() {
    for text in [ORIGINAL, HARBOR] {
        let bare = without_lists(text);
        assert_eq!(bare.parse::<Board>().unwrap(), text.parse().unwrap());
        let found = faults(bare.replacen("\nrow ", "\nrow x ", 1));
        assert!(found.iter().all(|fault| fault.contains(", column ")), "{found:?}");
    }
}

#[test]
fn fences_and_titles_swallow_no_comment_name_or_setting() {
    let read = |text: String| text.parse::<Board>().unwrap();
    let (first, rest) = SMALL.split_once('\n').unwrap();
    assert_eq!(read(format!("{first}\n# ~~~ Spaces ~~~\n{rest}")), read(SMALL.into()));
    assert_eq!(read(format!("name Mine\n```\n{SMALL}```\n")).name(), "Mine");
    for name in ["Kinder Connection", "Typed Links", "Types, Links"] {
        assert_eq!(read(format!("name {name}\n{SMALL}")).name(), name);
    }
}

#[test]
fn a_drawing_with_only_a_few_lists_is_told_the_rule() {
    let found = faults("500 crime 501\n501 street\n502 street\nrow 500 501\nrow . 502");
    assert_eq!(found.len(), 1);
    assert!(found[0].contains("list all, or none"), "{found:?}");
}

#[test]
fn a_header_decides_the_columns_of_a_directive_too() {
    let rows = |form: &str| {
        let row = |line: &str| {
            let words: Vec<_> = line.splitn(3, ' ').collect();
            form.replace('N', words[0]).replace('K', words[1]).replace('L', words[2]) + "\n"
        };
        SMALL.lines().map(row).collect::<String>()
    };
    let expected =
        format!("name Old Town\narea 1 Big Shop\noptional-ride 500\n{SMALL}").parse::<Board>();
    for (head, form) in [
        (
            "Space,Kind,Links,Notes\nname,Old Town,,mine\narea,1,Big Shop,new\noptional-ride,500,,501?",
            "N,K,L,",
        ),
        ("#,Space,Kind,Links\n1,name,Old Town\n2,area,1,Big Shop\n3,optional-ride,500", "9,N,K,L"),
        ("Space,Area,Kind,Links\nname,Old Town\narea,1,Big Shop\noptional-ride,500", "N,x,K,L"),
        (
            "Notes,Space,Kind,Links\nname it,name Old Town\n,area 1 Big Shop\nok,optional-ride 500",
            ",N,K,L",
        ),
    ] {
        assert_eq!(format!("{head}\n{}", rows(form)).parse(), expected, "{head}");
    }
}

#[test]
fn a_name_may_follow_a_colon_or_an_equals_sign() {
    let spaces =
        HARBOR.lines().filter(|line| !line.starts_with("name")).collect::<Vec<_>>().join("\n");
    for line in
        ["Name: Harbor", "name = Harbor", "NAME:Harbor", "name=\"Harbor\"", "Name:,Harbor,,"]
    {
        let board: Board = format!("{line}\n{spaces}").parse().expect(line);
        assert_eq!(board.name(), "Harbor", "{line}");
    }
    for title in ["221 Baker Street", "Area map of the docks", "Optional board", "500 Club"] {
        let error = format!("\n{title}\n{HARBOR}").parse::<Board>().unwrap_err().to_string();
        assert_eq!(error.matches("If this line is a title, put # in front").count(), 1, "{error}");
        assert!(format!("# {title}\n{HARBOR}").parse::<Board>().is_ok());
    }
}

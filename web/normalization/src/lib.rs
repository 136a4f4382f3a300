//! Replaces the crate `unicode-normalization` in the page, because a browser has the same large
//! tables built in. It has only what the check of names and `unicode-security` call.

use std::str::Chars;
use std::vec::IntoIter;

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    type JsString;

    #[wasm_bindgen(js_name = String)]
    fn js_string(text: &str) -> JsString;

    #[wasm_bindgen(method)]
    fn normalize(this: &JsString, form: &str) -> String;

    type RegExp;

    #[wasm_bindgen(constructor)]
    fn new(pattern: &str, flags: &str) -> RegExp;

    #[wasm_bindgen(method)]
    fn test(this: &RegExp, text: &str) -> bool;
}

pub trait UnicodeNormalization<Letters>: Sized {
    fn normalize(self, form: &str) -> IntoIter<char>;

    fn nfd(self) -> IntoIter<char> {
        self.normalize("NFD")
    }

    fn nfkd(self) -> IntoIter<char> {
        self.normalize("NFKD")
    }
}

impl<'a> UnicodeNormalization<Chars<'a>> for &'a str {
    fn normalize(self, form: &str) -> IntoIter<char> {
        let letters: Vec<char> = js_string(self).normalize(form).chars().collect();
        letters.into_iter()
    }
}

impl<Letters: Iterator<Item = char>> UnicodeNormalization<Letters> for Letters {
    fn normalize(self, form: &str) -> IntoIter<char> {
        self.collect::<String>().as_str().normalize(form)
    }
}

pub mod char {
    pub fn is_combining_mark(letter: char) -> bool {
        super::RegExp::new(r"\p{M}", "u").test(&letter.to_string())
    }
}

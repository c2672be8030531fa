#!/usr/bin/env run-script
/* A block comment /* with another inside */ at the top. */

fn main() {
    let whole = [0, 1_000u32, 0xFf, 0o17, 0b1010_i8];
    let reals = [1., 2.5e-3, 1E6f64, -0.0];
    let chars = ('a', '\'', '\u{e9}', '界', b'\n');
    let text = ("", "grüße, 世界", "tab\t \"quoted\"", "/* no */ // comment");
    let bytes = (b"raw\x00", br"\d", c"zero");
    let r#type = r#"a "raw" one"#;
    let continued = "first \
                     second";
    let block = call(r"
  kept as written
", false);
    let sentence = "a line of text that goes on and on until it stops just short of the margin....";
}

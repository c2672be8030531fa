fn describe(token: Token, n: i32) -> u8 {
    match never() {}
    match (n) { 0 => (), _ => {} };
    match token {
        Token::End => 0, // nothing left
        | Token::Plus | Token::Minus => { 1 },
        Token::OpenParenthesis | Token::CloseParenthesis | Token::OpenBracket | Token::Semicolon => 2,
        Token::Star
        | Token::Slash |
        Token::Percent =>
            3,

        // guarded arms
        Token::Number(v) if v > 0 => (4),
        Token::Number(v)
            if v < -10
                && n != 0 =>
        {
            touch(v);
            5
        }
        #[cfg(test)]
        Token::Probe => return 6,
        Token::Group(inner) => match *inner {
            Token::End => unsafe { read() }
            _ => if n > 0 { 7 } else { 8 },
        },
        _ => /* unknown */ 9
    }
}

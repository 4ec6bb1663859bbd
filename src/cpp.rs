//! Putting values into the C++ programs that an export holds.

/// `fields` are in the order of the program's `struct Settings`.
pub fn with_settings(program: &str, fields: &[(&str, String)]) -> String {
    let lines: String = fields
        .iter()
        .map(|(name, value)| format!("    {value},  // {name}\n"))
        .collect();
    program.replacen("P = {};", &format!("P = {{\n{lines}}};"), 1)
}

/// Whatever could end the literal or begin a trigraph is written in octal.
pub fn literal(text: impl AsRef<[u8]>) -> String {
    let escaped = text.as_ref().iter().map(|&byte| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

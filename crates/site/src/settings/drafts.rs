//! What looks like a way to keep an essay back. It must do so, or stop the build.

use upstar_claims::nearest;

/// Whether `line` has an entry like `draft: true`, in what may have been meant as front matter.
pub(super) fn says_draft(line: &str) -> bool {
    let words = Vec::from_iter(line.split(" #").next().unwrap_or(line).split_whitespace());
    let is_pair = |pair: &[&str]| pair[1].len() > 2 && withholds(pair[0], pair[1]);
    let is_entry = |entry: &str| {
        entry
            .split_once([':', '='])
            .is_some_and(|(key, value)| value.trim().len() > 1 && withholds(key, value))
    };
    !line.starts_with('#')
        && (words.join(" ").split([',', '{', '}']).any(is_entry)
            || (line.starts_with("--") || words.len() == 2 && line.ends_with(" true"))
                && words.windows(2).any(is_pair))
}

/// Whether a key and its value are like `draft: true` or like `published: false`.
pub(super) fn withholds(key: &str, value: &str) -> bool {
    let plain = |text: &str| text.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
    let (key, value) = (plain(key), plain(value));
    if key.len() > 20 || key.starts_with("extra.") || key.contains(char::is_whitespace) {
        return false;
    }
    let says =
        |word: &str, others: [&str; 4]| nearest(&value, [word]).is_some() || others.contains(&value.as_str());
    let is_yes = says("true", ["yes", "y", "on", "1"]);
    let is_no = says("false", ["no", "n", "off", "0"]) || ["never", "not yet"].contains(&value.as_str());
    let is_like = |word: &str| key.ends_with(word) || nearest(&key, [word]).is_some() && !key.ends_with("er");
    let hides = is_like("draft") || key.starts_with("unpublish") || key == "private";
    match (hides, is_like("publish") || is_like("published")) {
        (true, _) => is_yes,
        (_, is_about_publishing) => is_about_publishing && is_no,
    }
}

/// Whether they are `status: draft`. Outside the front matter, that may be meant for the reader.
pub(super) fn is_draft_status(key: &str, value: &str) -> bool {
    key.eq_ignore_ascii_case("status") && value.trim_matches('"').eq_ignore_ascii_case("draft")
}

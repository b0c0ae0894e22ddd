//! The addresses of pages, which the gate checks and the renderer writes.

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

/// The pages that every site has, unless an essay takes their place.
pub(crate) const GENERATED: [&str; 6] =
    ["index.html", "positions.html", "search.html", "404.html", "feed.xml", "sitemap.xml"];

/// The way from `page` up to the site's root.
pub(crate) fn root_from(page: &str) -> String {
    "../".repeat(page.matches('/').count())
}

/// Where the social card of `page` is.
pub(crate) fn card_path(page: &str) -> String {
    format!("{}.card.png", page.trim_end_matches(".html"))
}

/// The page that a Markdown file becomes, if `name` is one.
pub(crate) fn page_of(name: &str) -> Option<String> {
    let (stem, extension) = name.rsplit_once('.')?;
    ["md", "markdown"].contains(&extension.to_lowercase().as_str()).then(|| format!("{stem}.html"))
}

/// A path made safe to stand in an address.
pub(crate) fn encoded(path: &str) -> String {
    const UNSAFE: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    utf8_percent_encode(path, UNSAFE).to_string()
}

pub(crate) fn scheme(address: &str) -> Option<String> {
    let scheme = address.split_once(':').map(|(scheme, _)| scheme.to_lowercase());
    scheme.filter(|scheme| !scheme.contains(['/', '#', '?'])).or(address.starts_with("//").then(String::new))
}

/// The path from the site's root that `address` names on `page`, and its anchor. It starts `..` if it leaves the site.
pub(crate) fn resolve(page: &str, address: &str) -> (String, String) {
    let (path, anchor) = address.split_once('#').unwrap_or((address, ""));
    let [path, anchor] = [path.split('?').next().unwrap_or(path), anchor]
        .map(|part| percent_decode_str(part).decode_utf8_lossy().into_owned());
    if path.is_empty() {
        return (page.to_string(), anchor);
    }
    let mut parts: Vec<&str> = if path.starts_with('/') { vec![""] } else { page.split('/').collect() };
    parts.pop();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." if parts.last().is_some_and(|last| *last != "..") => drop(parts.pop()),
            part => parts.push(part),
        }
    }
    parts.extend((path.ends_with(['/', '.'])).then_some("index.html"));
    let path = parts.join("/");
    (page_of(&path).unwrap_or(path), anchor)
}

/// `address` as it should stand on `page`: relative, so that it works from disk and under any base.
pub(crate) fn href(page: &str, address: &str) -> String {
    match scheme(address).as_deref() {
        // No browser follows the scheme itself.
        Some("doi") => return format!("https://doi.org/{}", &address["doi:".len()..]),
        Some(_) => return address.to_string(),
        None => {}
    }
    let (path, anchor) = resolve(page, address);
    let path =
        if path == page && !anchor.is_empty() { String::new() } else { root_from(page) + &encoded(&path) };
    if anchor.is_empty() { path } else { format!("{path}#{}", encoded(&anchor)) }
}

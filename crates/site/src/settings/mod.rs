//! `site.toml` and front matter. Keys that Upstar does not know are kept for templates.

mod drafts;
mod front;
mod keys;
mod site;

pub(crate) use front::FrontMatter;
pub(crate) use keys::NamedFile;
pub(crate) use site::{SiteSettings, is_address, with_slash};

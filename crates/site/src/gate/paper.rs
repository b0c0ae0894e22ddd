//! Checking one essay, to be exported.

use super::{checks::Gate, site::Site};
use crate::{
    Diagnostic, FileError, Kind, Report,
    addresses::{page_of, resolve, scheme},
    files, folder,
};
use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

/// An essay in which every claim holds.
pub struct Paper {
    /// It has that essay, and those from which its links take their words.
    pub(crate) site: Site,
    pub(crate) page: String,
    pub(crate) content: PathBuf,
}

impl Gate {
    /// Checks the essay at `path`, and returns it for export if there is no error.
    pub fn check_paper(&mut self, path: &Path) -> Result<(Report, Option<Paper>), FileError> {
        let (mut report, essay, settings) = self.check_alone(path)?;
        let Some(essay) = essay.filter(|_| report.errors.is_empty()) else { return Ok((report, None)) };
        let absolute = files::resolved(path).map_err(FileError::at(path))?;
        let content = folder::content_around(&absolute).to_path_buf();
        let name = files::shown(absolute.strip_prefix(&content).unwrap_or(&absolute));
        let page = page_of(&name).ok_or_else(|| FileError::new(path, "an essay's name must end in `.md`"))?;
        let mut essays = BTreeMap::from([(page.clone(), essay.clone())]);
        for link in essay
            .content
            .gathered
            .links
            .iter()
            .filter(|own| own.borrows_words() && scheme(&own.address).is_none())
        {
            let (other, anchor) = resolve(&page, &link.address);
            let file = ["md", "markdown"]
                .map(|own| content.join(&other).with_extension(own))
                .into_iter()
                .find(|own| own.is_file());
            if let Some(file) = file.filter(|_| !essays.contains_key(&other)) {
                essays.extend(self.check_alone(&file)?.1.map(|essay| (other.clone(), essay)));
            }
            if essays.get(&other).is_none_or(|own| !own.content.targets.contains_key(&anchor)) {
                let hint =
                    "only a link to a figure, a heading, a theorem or an equation gets its words filled in";
                report.errors.push(Diagnostic::new(
                    Kind::Link,
                    link.place.clone(),
                    "this link has no words",
                    hint,
                ));
            }
        }
        let root = content.parent().filter(|_| content.ends_with("content")).unwrap_or(&content);
        let site = Site::new(root, self.files.clone(), !self.options.without_solutions, settings, essays);
        let paper = report.errors.is_empty().then_some(Paper { site, page, content });
        Ok((report, paper))
    }
}

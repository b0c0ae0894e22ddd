//! From a checked site to its files. Essay text never passes through the template engine as a template.

mod body;
mod figure;
mod fonts;
mod games;
mod ledger;
mod pages;
mod positions;
mod rendered;
mod subset;
mod theme;
mod used;
mod writing;

use crate::{Checked, FileError, Output, Report, addresses::card_path, files};
use rayon::prelude::*;

impl Checked {
    /// Renders every file of the site. A preview leaves out the social cards.
    ///
    /// `None` if one of the site's own templates fails. That error goes into `report`, as does the warning that
    /// names the files which are left out.
    pub fn render(&self, is_preview: bool, report: &mut Report) -> Result<Option<Output>, FileError> {
        let site = self.site();
        let withheld = site.drafts.iter().flat_map(|page| [page.clone(), card_path(page)]).collect();
        let mut output = Output { root: site.root.clone(), withheld, ..Output::default() };
        theme::assets(&mut output);
        site.essays.par_iter().for_each(|(page, essay)| _ = body::rendered(site, essay, page));
        let pages = pages::Pages::new(site);
        if let Err(fault) = theme::Theme::load(site)?.and_then(|theme| pages.write(&theme, &mut output)) {
            report.errors.push(*fault);
            return Ok(None);
        }
        if !is_preview {
            output.files.extend(pages.cards().map_err(|error| FileError::new(&site.root, error))?);
        }
        for (path, file) in &site.statics {
            output.put(path, files::read(file)?);
        }
        report.warnings.extend(used::add(site, &mut output)?);
        fonts::add(&mut output, is_preview);
        Ok(Some(output))
    }
}

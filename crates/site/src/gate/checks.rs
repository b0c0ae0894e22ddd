//! Checking a site, or one essay of it.

use super::{
    common::{Common, Works},
    desk::{Answer, Stage},
    essay::Essay,
    input::Input,
    live::{Live, Workers},
    memory::Start,
    prelude::Prelude,
    site::Site,
};
use crate::{
    Diagnostic, FileError, Files, Kind, Place, Report, Source,
    addresses::page_of,
    files,
    folder::{self, Folder, Listing, SETTINGS},
    settings::{self, NamedFile, SiteSettings},
};
use rayon::prelude::*;
use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};
use upstar_claims::{Checker, Fault, Limits};
use upstar_document::Typesetter;

static CONTROLS: LazyLock<Result<usize, Box<Fault>>> = LazyLock::new(Checker::run_controls);

/// How to check a site.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What each essay may use.
    pub limits: Limits,
    /// Whether drafts are checked and published too.
    pub drafts: bool,
    /// Whether solutions are left out of what is written, once they have been checked.
    pub without_solutions: bool,
    /// The address at which the site will stand, in place of the one in `site.toml`.
    pub base_url: Option<String>,
}

/// Checks sites. Run again, it checks only the essays that have changed.
pub struct Gate {
    pub(super) options: Options,
    typesetter: Typesetter,
    known: HashMap<PathBuf, (Input, Arc<Essay>)>,
    pub(super) files: Arc<Files>,
    pub(super) live: Option<Live>,
    /// The file of each page.
    pub(super) pages: Listing,
}

/// A site in which every claim holds and every link leads somewhere.
pub struct Checked {
    pub(super) site: Site,
}

impl Checked {
    pub(crate) fn site(&self) -> &Site {
        &self.site
    }
}

impl Gate {
    /// A gate that has checked nothing yet.
    pub fn new(options: Options) -> Gate {
        let (typesetter, known, files, live, pages) = Default::default();
        Gate { options, typesetter, known, files, live, pages }
    }

    /// A gate for a preview or an editor. Its checks return soon, with the answers that there are so far, and the rest
    /// is done by `workers`. It checks drafts too, but holds the other essays to a site that has none.
    pub fn live(limits: Limits, workers: &Workers) -> Gate {
        Gate { live: Some(Live::new(workers)), ..Gate::new(Options { limits, ..Options::default() }) }
    }

    /// Checks these texts in place of their files, from now on.
    pub fn set_unsaved<'a>(&mut self, texts: impl IntoIterator<Item = (&'a Path, &'a str)>) {
        self.files = Files::with_unsaved(texts).into();
    }

    /// What the last check read, with what was read to render its site.
    pub fn files(&self) -> &Files {
        &self.files
    }

    /// Whether a live gate would now find something else: a file has changed, or an essay has its answer.
    pub fn is_stale(&self) -> bool {
        self.live.as_ref().is_some_and(Live::has_news) || self.files.has_changed()
    }

    /// Forgets what was read, and starts a report.
    fn begin(&mut self) -> Report {
        self.files = self.files.afresh(self.live.is_some()).into();
        self.live.iter_mut().for_each(Live::begin);
        let fault = CONTROLS.clone().err().map(|fault| Diagnostic::of(*fault, Place::file("upstar")));
        Report { errors: Vec::from_iter(fault), ..Report::default() }
    }

    /// Checks the site in the folder `root`, and returns it for rendering if there is no error.
    pub fn check_site(&mut self, root: &Path) -> Result<(Report, Option<Checked>), FileError> {
        let mut report = self.begin();
        let mut folder = Folder::read(&self.files, root, &mut report.errors)?;
        let (mut settings, common) = self.read_settings(root, &folder.content, &mut report)?;
        let way = files::shown(&folder.content.join(SETTINGS));
        if let Some(path) = &folder.misplaced {
            let (source, fault) = self.files.text(path)?;
            report.errors.extend(SiteSettings::check_misplaced(&source, &way).into_iter().chain(fault));
        }
        if let Some(error) = settings.check_linked(&folder.linked, way.trim_end_matches(SETTINGS)) {
            // Not a word of what may be private goes into a report, and no edit is made to it.
            folder
                .essays
                .retain(|name, _| !folder.linked.iter().any(|link| Path::new(name).starts_with(link)));
            report.errors.push(error);
        }
        if let Some(url) = self.options.base_url.as_deref() {
            settings.base_url = settings::with_slash(url);
            report.errors.extend((!settings::is_address(url)).then(|| {
                let place = Place::new(&Source::new("--base-url", url), 0..url.len());
                Diagnostic::new(
                    Kind::Setting,
                    place,
                    "the base URL has no scheme",
                    "start it with `https://`",
                )
            }));
        }
        if let Some(prelude) = &settings.prelude {
            folder.essays.remove(&prelude.path);
            folder.others.remove(&prelude.path);
        }
        let (mut inputs, mut pages, mut drafts, mut waiting) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for (page, path) in folder.essays.iter().filter_map(|(name, path)| Some((page_of(name)?, path))) {
            let input = Input::read(&self.files, path, &common)?;
            let is_left_out = input.front.draft && !self.options.drafts;
            drafts.extend(is_left_out.then(|| page.clone()));
            if !is_left_out || self.live.is_some() {
                pages.push((page, path.clone()));
                inputs.push((path.clone(), input));
            }
        }
        self.pages = pages.iter().cloned().collect();
        let mut essays = BTreeMap::new();
        for ((page, _), answer) in pages.into_iter().zip(self.check_essays(inputs, &mut report)) {
            let is_waiting = answer.stage == Stage::Waiting;
            waiting.extend(is_waiting.then(|| page.clone()));
            let Some(essay) = (if is_waiting { answer.good } else { answer.essay }) else { continue };
            let place = Place::new(&essay.source, 0..0);
            if essays.insert(page.clone(), essay).is_some() || folder.statics.contains_key(&page) {
                let message = format!("another file also becomes `{page}`");
                report.errors.push(Diagnostic::new(Kind::File, place, message, "rename one of them"));
            }
        }
        let own = essays.values().filter_map(|essay| essay.common.works.as_ref());
        let bibliographies = own
            .chain(&common.works)
            .map(|works| &works.path)
            .filter_map(|path| path.canonicalize().ok())
            .collect();
        let Folder { others, statics, templates, .. } = folder;
        let bare = Site::new(root, self.files.clone(), !self.options.without_solutions, settings, essays);
        let site = Site { drafts, waiting, others, statics, templates, bibliographies, ..bare };
        super::links::check_site(&site, &mut report);
        report.settle();
        let checked = report.errors.is_empty().then_some(Checked { site });
        Ok((report, checked))
    }

    /// Checks one essay, which needs no site around it. In one, it takes that site's settings.
    pub fn check_file(&mut self, path: &Path) -> Result<Report, FileError> {
        self.check_alone(path).map(|own| own.0)
    }

    /// The same, with the essay if it has an answer, and the settings.
    pub(super) fn check_alone(
        &mut self,
        path: &Path,
    ) -> Result<(Report, Option<Arc<Essay>>, SiteSettings), FileError> {
        let mut report = self.begin();
        let absolute = files::resolved(path).map_err(FileError::at(path))?;
        let content = folder::content_around(&absolute);
        let (settings, common) = self.read_settings(content, content, &mut report)?;
        let input = Input::read(&self.files, path, &common)?;
        self.pages = [(String::new(), path.to_path_buf())].into();
        let answer = self.check_essays(vec![(path.to_path_buf(), input)], &mut report).pop();
        let essay = answer.filter(|own| own.stage != Stage::Waiting).and_then(|own| own.essay);
        essay
            .iter()
            .for_each(|essay| super::links::check_alone(&self.files, essay, &absolute, content, &mut report));
        report.settle();
        Ok((report, essay, settings))
    }

    fn read_settings(
        &self,
        root: &Path,
        content: &Path,
        report: &mut Report,
    ) -> Result<(SiteSettings, Common), FileError> {
        let path = content.join(SETTINGS);
        let name = files::shown(&path);
        let (source, fault) =
            if self.files.is_file(&path) { self.files.text(&path)? } else { (Source::new(&name, ""), None) };
        report.errors.extend(fault);
        let settings = SiteSettings::read(&source, report);
        let prelude = settings.prelude.as_ref().and_then(|NamedFile { path, place, unset }| {
            let refuse = |error: FileError| {
                let (message, hint) = (
                    format!("cannot read the prelude: {error}"),
                    "name a file beside the essays, such as `prelude.md`",
                );
                report
                    .errors
                    .push(Diagnostic::new(Kind::Setting, place.clone(), message, hint).with(unset.clone()));
            };
            self.files
                .text(&content.join(path))
                .map_err(refuse)
                .ok()
                .map(|(source, fault)| Arc::new(Prelude::of(source, fault)))
        });
        let read = |named: NamedFile| {
            Arc::new(Works::read(&self.files, content.join(&named.path), named, &mut report.errors))
        };
        let (works, root) = (settings.bibliography.clone().map(read), files::shown(root).into());
        let common = Common {
            settings: source,
            strict: settings.strict,
            is_black_and_white: settings.is_black_and_white,
            prelude,
            works,
            style: settings.style,
            ruleset: settings.ruleset.clone(),
            root,
        };
        Ok((settings, common))
    }

    /// Each essay has its own store and one thread, so its verdicts do not depend on the others.
    fn check_essays(&mut self, inputs: Vec<(PathBuf, Input)>, report: &mut Report) -> Vec<Answer> {
        let names = Vec::from_iter(inputs.iter().map(|(_, input)| input.source.name.clone()));
        let answers = match &mut self.live {
            Some(live) => live.answers(inputs, &self.options.limits),
            None => self.check_now(inputs),
        };
        for (name, answer) in names.into_iter().zip(&answers) {
            match (&answer.essay, answer.stage) {
                (None, _) | (_, Stage::Waiting) => report.waiting.push(name),
                (Some(essay), stage) => {
                    report.absorb(&essay.report);
                    report.unconfirmed.extend((stage == Stage::Likely).then_some(name));
                }
            }
        }
        answers
    }

    fn check_now(&mut self, inputs: Vec<(PathBuf, Input)>) -> Vec<Answer> {
        let check = |(path, input): &(PathBuf, Input)| match self.known.get(path) {
            Some((old, essay)) if old == input => essay.clone(),
            _ => Essay::check(input, &self.options.limits, &self.typesetter, Start::Afresh(false)).0.into(),
        };
        let essays: Vec<Arc<Essay>> = inputs.par_iter().with_max_len(1).map(check).collect();
        self.known = inputs
            .into_iter()
            .zip(&essays)
            .map(|((path, input), essay)| (path, (input, essay.clone())))
            .collect();
        essays
            .into_iter()
            .map(|essay| Answer { stage: Stage::Sure, essay: Some(essay), good: None })
            .collect()
    }
}

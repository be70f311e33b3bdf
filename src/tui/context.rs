//! What every screen shares: the settings and what follows from them, the progress, and jobs.

use std::collections::BTreeSet;
use std::sync::mpsc::Sender;
use std::time::Duration;

use super::alarm::Alarm;
use super::capabilities::{Detected, ImageSupport};
use super::event::Event;
use super::job::Job;
use super::keymap::{Action, Keymap};
use super::own_art::OwnArt;
use super::theme::Theme;
use super::widget::Notices;
use crate::search::{Budget, Limits};
use crate::store::Progress;
use crate::store::settings::{ImageMode, Settings, SettingsFile};

pub struct Context {
    pub settings: Settings,
    pub settings_file: SettingsFile,
    pub theme: Theme,
    pub keymap: Keymap,
    pub progress: Progress,
    pub notices: Notices,
    pub alarm: Alarm,
    /// Text on its way to the terminal's clipboard.
    pub clipboard: Option<String>,
    /// The settings and the actions whose last change could not be written.
    unsaved_settings: BTreeSet<String>,
    own_art: OwnArt,
    detected: Detected,
    events: Sender<Event>,
}

impl Context {
    /// Reads the settings. Their mistakes become warnings, and the game starts anyway.
    pub fn new(
        settings_file: SettingsFile,
        progress: Progress,
        detected: Detected,
        events: Sender<Event>,
    ) -> Self {
        let mut notices = Notices::default();
        let text = settings_file.read().unwrap_or_else(|error| {
            notices.warn(format!("Using the default settings: {error:#}"));
            String::new()
        });
        let (settings, mut mistakes) = Settings::parse_among(&text, &settings_file.own_looks());
        let (keymap, key_mistakes) = Keymap::new(&settings);
        mistakes.extend(key_mistakes);
        mistakes.sort_by_key(|mistake| mistake.line);
        for (index, mistake) in mistakes.iter().enumerate() {
            // The whole path would take a row of its own each time.
            notices.warn(match index {
                0 => format!("{settings_file}: {mistake}"),
                _ => format!("{}: {mistake}", SettingsFile::NAME),
            });
        }
        let own_art = OwnArt::load(&settings, |text| notices.warn(text));
        Self {
            theme: Theme::new(&settings, &own_art, detected),
            own_art,
            settings,
            settings_file,
            keymap,
            progress,
            notices,
            alarm: Alarm::default(),
            clipboard: None,
            unsaved_settings: BTreeSet::new(),
            detected,
            events,
        }
    }

    pub fn detected(&self) -> Detected {
        self.detected
    }

    /// Whether boards would be images, if the terminal turned out to have them.
    pub fn wants_images(&self) -> bool {
        self.settings.graphics != ImageMode::Blocks
            && self.theme.draws_pixels()
            && self.detected.may_have_images()
    }

    /// Brings the theme into line with what the terminal has answered.
    pub fn adapt_to(&mut self, images: ImageSupport) {
        let before = self.detected.graphics(self.settings.graphics);
        self.detected.images = images;
        if self.detected.graphics(self.settings.graphics) != before {
            self.theme = Theme::new(&self.settings, &self.own_art, self.detected);
        }
    }

    /// Applies a change to one setting, and saves it.
    pub fn save_setting(&mut self, name: &str) {
        if matches!(name, "theme" | "tiles") {
            self.own_art = OwnArt::load(&self.settings, |text| self.notices.warn(text));
        }
        let saved = self.settings_file.save(&self.settings, name);
        self.settings_changed(name.to_owned(), saved);
    }

    /// Applies a change to one action's keys, and saves it.
    pub fn save_keys(&mut self, action: &str) {
        let binding = self.settings.keys.iter().find(|it| it.action == action);
        let saved = self
            .settings_file
            .save_keys(action, binding.map(|it| &it.keys[..]));
        self.settings_changed(format!("keys.{action}"), saved);
    }

    pub fn are_settings_saved(&self) -> bool {
        self.unsaved_settings.is_empty()
    }

    /// Brings the theme and the keymap into line with changed settings.
    fn settings_changed(&mut self, entry: String, saved: anyhow::Result<()>) {
        self.theme = Theme::new(&self.settings, &self.own_art, self.detected);
        self.keymap = Keymap::new(&self.settings).0;
        self.unsaved_settings.remove(&entry);
        if let Err(error) = saved {
            self.unsaved_settings.insert(entry);
            self.notices
                .refuse(format!("Changed only until you quit: {error:#}"));
        }
    }

    /// Terminals never say whether they set the clipboard, so the notice names the other way.
    pub fn copy(&mut self, text: String, what: &str) {
        self.clipboard = Some(text);
        let save = self.keymap.label(Action::Save);
        let news =
            format!("Copied the {what}, if your terminal allows. In play, {save} saves a file.");
        self.notices.tell(news);
    }

    /// Runs work on another thread, with a budget of this many seconds.
    pub fn spawn<T: Send + 'static>(
        &self,
        seconds: f64,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Job<T> {
        let limits = Limits {
            time: Duration::try_from_secs_f64(seconds).ok(),
            ..Limits::default()
        };
        Job::spawn(self.events.clone(), self.alarm.clone(), limits, work)
    }

    /// Runs work that has no time limit on another thread.
    pub fn spawn_task<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Job<T> {
        self.spawn(f64::INFINITY, work)
    }
}

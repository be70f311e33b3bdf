//! Pasted text, within a limit.

use crate::tui::event::Event;

/// The same as for a file.
const MAX_PASTE_BYTES: usize = 64 << 20;

/// Gathers a paste, and stops growing once it is too long to be taken.
#[derive(Default)]
pub struct PastedText(Vec<u8>);

impl PastedText {
    pub fn extend(&mut self, bytes: &[u8]) {
        if self.0.len() <= MAX_PASTE_BYTES {
            self.0.extend(bytes);
        }
    }

    pub fn finish(self) -> Event {
        if self.0.len() > MAX_PASTE_BYTES {
            let limit = MAX_PASTE_BYTES >> 20;
            return Event::Warning(format!("The paste was ignored: it is over {limit} MiB."));
        }
        Event::Paste(String::from_utf8_lossy(&self.0).into_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_paste_past_the_limit_is_refused_and_stops_growing() {
        let (mut text, half) = (PastedText::default(), vec![b'#'; MAX_PASTE_BYTES / 2]);
        (0..5).for_each(|_| text.extend(&half));
        assert_eq!(text.0.len(), 3 * half.len());
        assert!(matches!(text.finish(), Event::Warning(_)));
    }
}

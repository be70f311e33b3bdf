//! The player's second try at a mistake, on a board of its own that keeps nothing.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::play::{Coach, History, Judgement, Loss, PlayCommand, PlayMode, Retry, ReviewMoment};
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::game::marks::{self, Marks};
use crate::tui::game::{Playable, Session};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note};
use crate::wording;

pub struct SecondTry<G: Playable> {
    retry: Retry<G>,
    session: Session<G>,
    /// How many moves led to the mistake.
    start: usize,
    crossed_out: Marks,
    /// Whether the arrows move on the board. Until then they step through the review.
    has_keys: bool,
    /// The moves up to and including the last push that was sent to be judged.
    judged: usize,
    job: Option<Job<Judgement<G::Move>>>,
    judgement: Option<Judgement<G::Move>>,
}

impl<G: Playable> SecondTry<G> {
    /// `None` if no better move is known.
    pub fn new(coach: &Coach<G>, moment: &ReviewMoment<G>, context: &Context) -> Option<Self> {
        let retry = Retry::new(coach, moment)?;
        let history = History::after(coach.level(), moment.before());
        let mut session = Session::new(history, PlayMode::Practice, context);
        session.orient_as_saved(context);
        let start = moment.before().len();
        Some(Self {
            retry,
            session,
            start,
            crossed_out: marks::ruled_out(&moment.played),
            has_keys: false,
            judged: start,
            job: None,
            judgement: None,
        })
    }

    pub fn has_keys(&self) -> bool {
        self.has_keys
    }

    pub fn is_accepted(&self) -> bool {
        self.judgement.as_ref().is_some_and(Judgement::is_accepted)
    }

    /// How the try has lost the level, if it has.
    pub fn loss(&self) -> Option<&Loss<G::Move>> {
        match &self.judgement {
            Some(Judgement::Lost(loss)) => Some(loss),
            _ => None,
        }
    }

    pub fn moves(&self) -> Vec<G::Move> {
        self.session.history().moves()
    }

    /// Puts the board back as it stood before the mistake.
    fn reset(&mut self, context: &Context) {
        self.session.run(PlayCommand::GoTo(self.start), context);
        (self.job, self.judgement) = (None, None);
        self.judged = self.start;
    }

    /// What can be done on the board, once it has the keys.
    pub fn commands(&self) -> Vec<Command> {
        let steers = |action: &Action| {
            use Action::{Back, Confirm, Dash, Go, NextPiece, Select};
            matches!(
                action,
                Go(_) | Dash(_) | Select | Confirm | NextPiece | Back
            )
        };
        let mut commands = self.session.commands();
        commands.retain(|it| self.loss().is_none() && it.actions.iter().all(steers));
        commands.extend([
            Command::main([Action::Undo], "try again"),
            Command::extra([Action::Restart], "try again"),
            Command::main([Action::Back], "stop trying"),
        ]);
        commands
    }

    /// The first action only takes the keys.
    pub fn act(&mut self, action: Action, context: &mut Context) {
        match action {
            _ if !self.has_keys => self.has_keys = true,
            Action::Undo | Action::Restart => self.reset(context),
            Action::Back if !self.session.is_busy() => {
                self.reset(context);
                self.has_keys = false;
            }
            _ => self.session.act(action, context),
        }
    }

    pub fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) {
        self.has_keys |= mouse.kind == MouseEventKind::Down(MouseButton::Left);
        match mouse.kind {
            // The wheel would otherwise undo its way back past the mistake.
            MouseEventKind::ScrollUp => self.reset(context),
            MouseEventKind::ScrollDown => {}
            _ if self.loss().is_none() => self.session.mouse(mouse, context),
            _ => {}
        }
    }

    /// Has the try judged after each push.
    pub fn update(&mut self, context: &Context) {
        self.session.update(context);

        let history = self.session.history();
        let unjudged = &history.played()[self.judged..];
        if let Some(last) = unjudged.iter().rposition(|&it| G::is_push(it)) {
            self.judged += last + 1;
            let (retry, moves) = (self.retry.clone(), history.moves());
            let judge = move |budget: &_| retry.judge(&moves, budget);
            self.job = Some(context.spawn(context.settings.hint_seconds, judge));
            self.judgement = None;
        }
        // A loss takes over the board, so the move is first shown to its end.
        if self.session.is_moving() && !history.is_won() {
            return;
        }
        if let Some(judgement) = Job::finish(&mut self.job) {
            self.judgement = Some(judgement);
        }
    }

    pub fn note(&self, context: &Context) -> Note {
        if let Some(job) = &self.job {
            return Note::new(Ink::Hint, job.progress("Checking"));
        }
        let Some(judgement) = &self.judgement else {
            let push = G::PUSH_NOUNS[0];
            let task =
                format!("The board is yours. Find a better {push} than the crossed-out one.");
            return Note::new(Ink::Hint, task);
        };
        let text = wording::judgement::<G>(judgement);
        let ink = match judgement {
            Judgement::AsGood | Judgement::Safe => return Note::new(Ink::Good, text),
            Judgement::Wasted(_) | Judgement::Undecided(_) => Ink::Accent,
            Judgement::Lost(_) => Ink::Danger,
        };
        let undo = context.keymap.label(Action::Undo);
        Note::new(ink, format!("{text} Press {undo} to try again."))
    }

    pub fn draw(&mut self, hud: Hud, area: Rect, buffer: &mut Buffer, context: &Context) {
        self.session.mark(match self.judged == self.start {
            true => self.crossed_out.clone(),
            false => Marks::new(),
        });
        self.session.draw(hud, area, buffer, context);
    }
}

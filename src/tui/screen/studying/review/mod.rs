//! Stepping through the mistakes of a win or a record, and trying each again.

mod second_try;

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::grid::Direction;
use crate::play::{self, Coach, History, Loss, Misplay, Review, ReviewMoment};
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::game::marks::{self, Marks};
use crate::tui::game::{BoardView, LossView, Playable};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::theme::Ink;
use crate::tui::widget::{Gauge, Hud, Note};
use crate::wording;
use second_try::SecondTry;

/// A moment that lost takes two slides: first why, and then the choice that the player had.
#[derive(Clone, Copy)]
enum Slide {
    Summary,
    Cause(usize),
    Choice(usize),
}

pub struct ReviewScreen<G: Playable> {
    title: String,
    coach: Coach<G>,
    moves: Vec<G::Move>,
    job: Option<Job<Review<G>>>,
    percent_done: Arc<AtomicU8>,
    review: Option<Review<G>>,
    slides: Vec<Slide>,
    current: usize,
    /// The board shows a loss if there is one, and otherwise the try if there is one.
    loss_view: Option<LossView<G>>,
    second_try: Option<SecondTry<G>>,
    /// With neither, it shows the end of the game, or a choice with the better move marked.
    still: History<G>,
    view: BoardView<G>,
}

impl<G: Playable> ReviewScreen<G> {
    /// Reviews winning moves, and the other lines that were tried on the way.
    pub fn new(
        coach: &Coach<G>,
        title: &str,
        moves: Vec<G::Move>,
        lines: Vec<Vec<G::Move>>,
        context: &Context,
    ) -> Self {
        let percent_done = Arc::new(AtomicU8::new(0));
        let work = {
            let (coach, moves, percent) = (coach.clone(), moves.clone(), percent_done.clone());
            let note =
                move |part: f32| _ = percent.fetch_max((100.0 * part) as u8, Ordering::Relaxed);
            move |budget: &_| play::review(&coach, &moves, &lines, budget, &note)
        };
        Self {
            title: title.to_owned(),
            job: Some(context.spawn(context.settings.hint_seconds, work)),
            loss_view: None,
            second_try: None,
            still: History::after(coach.level(), &moves),
            view: BoardView::as_saved(coach.level(), context),
            coach: coach.clone(),
            moves,
            percent_done,
            review: None,
            slides: vec![Slide::Summary],
            current: 0,
        }
    }

    fn moment(&self) -> Option<&ReviewMoment<G>> {
        match self.slides[self.current] {
            Slide::Summary => None,
            Slide::Cause(index) | Slide::Choice(index) => self.review.as_ref()?.moments.get(index),
        }
    }

    fn is_last_slide(&self) -> bool {
        self.current + 1 == self.slides.len()
    }

    /// The try that has the keys, if one has.
    fn active_try(&self) -> Option<&SecondTry<G>> {
        self.second_try.as_ref().filter(|it| it.has_keys())
    }

    /// Whether the slide is the one that says why a move lost.
    fn is_cause(&self) -> bool {
        matches!(self.slides[self.current], Slide::Cause(_))
    }

    fn turn_to(&mut self, slide: usize, context: &Context) {
        self.current = slide.min(self.slides.len() - 1);
        let moves = self.moment().map_or(&self.moves[..], ReviewMoment::before);
        self.still = History::after(self.coach.level(), moves);
        (self.loss_view, self.second_try) = match self.moment().map(|it| (it, &it.mistake)) {
            Some((moment, Misplay::Lost(loss))) if self.is_cause() => {
                let view = LossView::new(&self.coach, moment.line(), loss.as_ref().clone());
                (Some(view), None)
            }
            Some((moment, _)) => (None, SecondTry::new(&self.coach, moment, context)),
            None => (None, None),
        };
    }

    /// The mistake, and the better move.
    fn still_marks(&self) -> Marks {
        let Some(moment) = self.moment() else {
            return Marks::new();
        };
        let mut marks = marks::ruled_out(&moment.played);
        if let Some(better) = &moment.better {
            // A piece has room for one arrow, and it must be the one that the sentence is about.
            marks.retain(|&(at, _)| at != better.trip.piece);
            marks.extend(marks::trip::<G>(&better.trip, true));
        }
        marks
    }

    /// Plays out the loss on show, or else shows the better move.
    fn show_more(&mut self, context: &Context) {
        match self.loss_view.as_mut().filter(|view| view.has_attempt()) {
            Some(view) => view.toggle_attempt(context),
            None => (self.loss_view, self.second_try) = (None, None),
        }
    }

    fn hint_command(&self) -> Option<Command> {
        let label = match (&self.loss_view, &self.second_try) {
            (Some(view), _) if view.is_playing_out() => "show the cause",
            (Some(view), _) if view.has_attempt() => "play it out",
            (_, Some(_)) => "show me",
            _ => return None,
        };
        Some(Command::main([Action::Hint], label))
    }

    fn note(&self, context: &Context) -> Option<Note> {
        if let Some(job) = &self.job {
            return Some(Note::new(Ink::Hint, job.progress("Reviewing")));
        } else if let Some(text) = self.loss_view.as_ref().and_then(LossView::attempt_note) {
            return Some(Note::new(Ink::Danger, text));
        } else if let Some(second_try) = self.active_try() {
            return Some(second_try.note(context));
        }
        let Some(moment) = self.moment() else {
            let mut summary = wording::review(self.review.as_ref()?);
            if !self.is_last_slide() {
                summary += &format!(
                    " Press {} to begin.",
                    context.keymap.label(Action::Go(Direction::Right))
                );
            }
            return Some(Note::new(Ink::Good, summary));
        };
        let mistake = match moment.mistake {
            Misplay::Lost(_) => format!("The crossed-out {} loses.", G::PUSH_NOUNS[0]),
            Misplay::Wasted(_) => wording::mistake(moment),
        };
        let sequel = match self.second_try {
            None if self.is_cause() => {
                return Some(Note::new(Ink::Danger, wording::mistake(moment)));
            }
            None => wording::better_in(moment, self.view.orientation()).unwrap_or_default(),
            Some(_) => {
                let [take, show] =
                    [Action::Select, Action::Hint].map(|it| context.keymap.label(it));
                format!("Can you do better? Press {take} to try, or {show} to be shown.")
            }
        };
        Some(Note::new(Ink::Hint, format!("{mistake} {sequel}")))
    }
}

impl<G: Playable> Screen for ReviewScreen<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let name = match (self.slides[self.current], &self.review) {
            (Slide::Cause(index) | Slide::Choice(index), Some(review)) => {
                format!("Review, {} of {}", index + 1, review.moments.len())
            }
            _ => "Review".to_owned(),
        };
        let gauge = self.job.as_ref().map(|_| Gauge {
            part: f32::from(self.percent_done.load(Ordering::Relaxed)) / 100.0,
            ink: Ink::Hint,
        });
        let hud = Hud {
            notes: Vec::from_iter(self.note(context)),
            path: vec![&self.title, &name],
            gauge,
            ..Hud::default()
        };
        let orientation = self.view.orientation();
        if let Some(view) = &mut self.loss_view {
            view.draw(hud, orientation, area, buffer, context);
        } else if let Some(second_try) = &mut self.second_try {
            second_try.draw(hud, area, buffer, context);
        } else {
            let marks = self.still_marks();
            let pointer = marks.last().map(|it| it.0);
            self.view
                .draw(&self.still, hud, (marks, pointer), area, buffer, context);
        }
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.job.is_some() {
            commands.push(Command::main([Action::Confirm], "show what it has found"));
        } else if let Some(second_try) = self.active_try() {
            let label = if self.is_last_slide() {
                "finish"
            } else {
                "next"
            };
            commands.extend(
                (second_try.is_accepted()).then(|| Command::main([Action::Confirm], label)),
            );
            commands.extend(second_try.commands());
            commands.extend(self.hint_command());
        } else if self.slides.len() > 1 {
            let can_try = self.second_try.is_some() || self.is_cause();
            commands.extend(can_try.then(|| Command::main([Action::Select], "try")));
            commands.extend(self.hint_command());
            commands.push(Command::main(Action::LEFT_RIGHT, "previous, next"));
            commands.push(Command::extra([Action::Confirm], "next"));
        }
        commands
    }

    fn guide(&self) -> &'static str {
        "Each mistake shows what you played, crossed out. Take the board and look for a better \
        move: any that is as good is accepted, and any other gets its reason. You can also ask to \
        be shown one. Nothing that you do here changes a record."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        if let Some(job) = &self.job {
            job.hurry();
            return Flow::Stay;
        }
        // The board to try on is the one before the loss, on the next slide.
        if action == Action::Select && self.is_cause() {
            self.turn_to(self.current + 1, context);
            if self.second_try.is_none() {
                return Flow::Stay;
            }
        }
        let is_accepted = self.active_try().is_some_and(SecondTry::is_accepted);
        let is_last = self.is_last_slide();
        match (action, &mut self.second_try) {
            (Action::Hint, _) => self.show_more(context),
            (Action::Confirm, _) if is_accepted && is_last => return Flow::Back,
            (Action::Confirm, _) if is_accepted => self.turn_to(self.current + 1, context),
            (_, Some(it)) if it.has_keys() || action == Action::Select => it.act(action, context),
            (Action::Go(Direction::Left), _) => {
                self.turn_to(self.current.saturating_sub(1), context)
            }
            _ => self.turn_to(self.current + 1, context),
        }
        Flow::Stay
    }

    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        if let Some(second_try) = &mut self.second_try {
            second_try.mouse(mouse, context);
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        if let Some(second_try) = &mut self.second_try {
            second_try.update(context);
            let show =
                |loss: &Loss<_>| LossView::new(&self.coach, &second_try.moves(), loss.clone());
            let shown = self.loss_view.take();
            self.loss_view = second_try
                .loss()
                .map(|loss| shown.unwrap_or_else(|| show(loss)));
        }
        if let Some(review) = Job::finish(&mut self.job) {
            for (index, moment) in review.moments.iter().enumerate() {
                let is_loss = matches!(moment.mistake, Misplay::Lost(_));
                self.slides.extend(is_loss.then_some(Slide::Cause(index)));
                self.slides.push(Slide::Choice(index));
            }
            self.review = Some(review);
        }
        match self.job.is_some() || self.review.is_some() {
            true => Flow::Stay,
            false => Flow::Back,
        }
    }
}

//! Stepping through the moments that mattered in a win or a record.

use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Instant;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::grid::Direction;
use crate::play::{self, Coach, History, Misplay, Review};
use crate::tui::context::Context;
use crate::tui::game::{BoardView, LossView, Playable, marks};
use crate::tui::job::Job;
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::theme::Ink;
use crate::tui::widget::{Gauge, Hud, Note};
use crate::wording;

/// A moment that lost takes two pages: first why, and then what was better.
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
    history: History<G>,
    view: BoardView<G>,
    loss_view: Option<LossView<G>>,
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
            history: History::after(coach.level(), &moves),
            view: BoardView::as_saved(coach.level(), context),
            coach: coach.clone(),
            moves,
            percent_done,
            review: None,
            slides: vec![Slide::Summary],
            current: 0,
            loss_view: None,
        }
    }

    fn turn_to(&mut self, slide: usize) {
        let Some(review) = &self.review else { return };
        (self.current, self.loss_view) = (slide.min(self.slides.len() - 1), None);
        let moves = match self.slides[self.current] {
            Slide::Summary => &self.moves,
            Slide::Choice(index) => &review.moments[index].before,
            Slide::Cause(index) => {
                let moment = &review.moments[index];
                if let Misplay::Lost { loss, moves } = &moment.mistake {
                    self.loss_view = Some(LossView::new(&self.coach, moves, loss.as_ref().clone()));
                }
                &moment.before
            }
        };
        self.history = History::after(self.coach.level(), moves);
    }
}

impl<G: Playable> Screen for ReviewScreen<G> {
    fn draw(&mut self, area: Rect, buffer: &mut Buffer, context: &Context) {
        let mut hud = Hud {
            keys: context.keymap.legend(&self.commands()),
            ..Hud::default()
        };
        let (mut name, mut marks) = ("Review".to_owned(), Vec::new());
        match (&self.review, self.slides[self.current]) {
            (None, _) => {
                let (part, ink) = (
                    f32::from(self.percent_done.load(Ordering::Relaxed)) / 100.0,
                    Ink::Hint,
                );
                hud.gauge = Some(Gauge { part, ink });
                hud.notes.extend(
                    self.job
                        .as_ref()
                        .map(|job| Note::new(ink, job.progress("Reviewing"))),
                );
            }
            (Some(review), Slide::Summary) => hud
                .notes
                .push(Note::new(Ink::Good, wording::review(review))),
            (Some(review), slide @ (Slide::Cause(index) | Slide::Choice(index))) => {
                let moment = &review.moments[index];
                name += &format!(", {} of {}", index + 1, review.moments.len());
                let better =
                    wording::better_in(moment, self.view.orientation()).unwrap_or_default();
                let attempt = self.loss_view.as_ref().and_then(LossView::attempt_note);
                hud.notes.push(match (slide, &moment.mistake) {
                    (Slide::Cause(_), _) => Note::new(
                        Ink::Danger,
                        attempt.unwrap_or_else(|| wording::mistake(moment)),
                    ),
                    (_, Misplay::Lost { .. }) => Note::new(
                        Ink::Hint,
                        format!("The crossed-out {} loses. {better}", G::PUSH_NOUNS[0]),
                    ),
                    (_, Misplay::Wasted { .. }) => {
                        Note::new(Ink::Hint, format!("{} {better}", wording::mistake(moment)))
                    }
                });
                marks.extend(
                    moment
                        .better
                        .iter()
                        .flat_map(|(better, _)| marks::trip::<G>(better, true)),
                );
                marks.extend(marks::ruled_out(&moment.played));
            }
        }
        hud.path = vec![&self.title, &name];
        let pointer = marks.last().map(|it| it.0);
        match &mut self.loss_view {
            Some(view) => view.draw(hud, self.view.orientation(), area, buffer, context),
            None => self
                .view
                .draw(&self.history, hud, (marks, pointer), area, buffer, context),
        }
    }

    fn commands(&self) -> Vec<Command> {
        let mut commands = Vec::new();
        if self.job.is_some() {
            commands.push(Command::main([Action::Confirm], "show what there is"));
        } else if self.slides.len() > 1 {
            commands.push(Command::main(Action::LEFT_RIGHT, "back, on"));
            commands.push(Command::extra([Action::Confirm], "on"));
        }
        if let Some(view) = self.loss_view.as_ref().filter(|view| view.has_attempt()) {
            let label = if view.is_playing_out() {
                "show the cause"
            } else {
                "play it out"
            };
            commands.push(Command::main([Action::Hint], label));
        }
        commands
    }

    fn guide(&self) -> &'static str {
        "Each moment shows what you played, crossed out, and a better move beside it."
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        match (action, &self.job) {
            (_, Some(job)) => job.hurry(),
            (Action::Hint, _) => self
                .loss_view
                .iter_mut()
                .for_each(|view| view.toggle_attempt(context)),
            (Action::Go(Direction::Left), _) => self.turn_to(self.current.saturating_sub(1)),
            _ => self.turn_to(self.current + 1),
        }
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.loss_view.iter_mut().for_each(LossView::update);
        match Job::finish(&mut self.job) {
            Some(Ok(review)) => {
                for (index, moment) in review.moments.iter().enumerate() {
                    let is_loss = matches!(moment.mistake, Misplay::Lost { .. });
                    self.slides.extend(is_loss.then_some(Slide::Cause(index)));
                    self.slides.push(Slide::Choice(index));
                }
                self.review = Some(review);
            }
            Some(Err(crash)) => {
                context.notices.warn(crash.to_string());
                return Flow::Back;
            }
            None => {}
        }
        Flow::Stay
    }

    fn wake_at(&self) -> Option<Instant> {
        let working = self.job.as_ref().map(Job::next_frame);
        working.or_else(|| self.loss_view.as_ref()?.wake_at())
    }
}

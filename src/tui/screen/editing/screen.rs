//! The screen on which a level is drawn.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::any_sketch::AnySketch;
use super::credits::Credits;
use super::document::{Document, SaveTarget, file_name};
use super::palette::BrushPalette;
use super::request::{LastSaved, SketchRequest, SketchSource};
use super::reshape::{self, reshape};
use super::save::Saver;
use super::selection::{AreaSelection, SelectionOutcome};
use super::sketch::{Diagnostic, NoRoom, Sketch};
use super::solver_query::SolverQuery;
use super::stroke::Stroke;
use crate::collection::Collection;
use crate::tui::board::{Mark, Tone, Viewport};
use crate::tui::context::Context;
use crate::tui::event::{MouseButton, MouseEvent, MouseEventKind};
use crate::tui::keymap::{Action, Command};
use crate::tui::screen::flow::{Flow, Screen};
use crate::tui::screen::route::{GameRoute, Route, Routed};
use crate::tui::screen::shared::PASTED;
use crate::tui::screen::shared::background_save::LONGEST_WAIT;
use crate::tui::theme::Ink;
use crate::tui::widget::{Hud, Note, take_bottom};

/// Shorter windows have no row to spare for the palette.
const PALETTE_FROM_HEIGHT: u16 = 10;

/// The screen, or a refusal and no screen. A broken Sokoban level opens to be mended, unless its
/// symbols cannot be read.
pub fn open(request: SketchRequest, context: &mut Context) -> Option<Box<dyn Screen>> {
    let SketchRequest {
        source,
        target,
        last_saved,
    } = request;
    let (start, pasted) = match source {
        SketchSource::Level(entry) => (AnySketch::of(&entry), None),
        SketchSource::Blank(shape) => (Ok(AnySketch::blank(shape)), None),
        // The board is the first change to a new level, so that its draft can be found again.
        SketchSource::Pasted(text) => (AnySketch::blank_for(&text), Some(text)),
    };
    let mut screen = match start.map_err(|why| context.notices.refuse(why)).ok()? {
        AnySketch::Fling(board) => EditorScreen::open(board, target, last_saved, context),
        AnySketch::Sokoban(sketch) => EditorScreen::open(sketch, target, last_saved, context),
    };
    if let Some(text) = pasted {
        _ = screen.paste(text, context);
    }
    Some(screen)
}

struct EditorScreen<S: Sketch> {
    document: Document<S>,
    palette: BrushPalette,
    viewport: Viewport,
    /// While a mouse button is down.
    stroke: Option<Stroke<S>>,
    selection: Option<AreaSelection<S>>,
    /// The drawing that `query` is about.
    asked: String,
    query: Option<SolverQuery<S::Level>>,
    /// Whether to show the solution as soon as there is one.
    wants_answer: bool,
    saver: Saver<S>,
}

impl<S: Sketch<Level: Routed>> EditorScreen<S> {
    fn open(
        sketch: S,
        target: SaveTarget,
        last_saved: LastSaved,
        context: &mut Context,
    ) -> Box<dyn Screen> {
        let document = Document::open(sketch, target, &context.progress);
        if document.is_changed() {
            let [restart, undo] =
                [Action::Restart, Action::Undo].map(|it| context.keymap.label(it));
            context.notices.tell(match document.undo_steps() {
                1 => format!("This is your unsaved draft. Press {restart} to start again."),
                many => format!("This is the last of {many} drafts from different windows. Press {undo} for the one before."),
            });
        }
        Box::new(Self {
            document,
            palette: BrushPalette::new(S::BRUSHES),
            viewport: Viewport::default(),
            stroke: None,
            selection: None,
            asked: String::new(),
            query: None,
            wants_answer: false,
            saver: Saver::new(last_saved),
        })
    }

    fn end_stroke(&mut self, context: &Context) {
        if let Some(stroke) = self.stroke.take() {
            self.document.commit(stroke.before, &context.progress);
        }
    }

    /// Makes an undo step of what has been done with the selection.
    fn end_selection(&mut self, context: &Context) {
        if let Some(selection) = self.selection.take() {
            self.document.commit(selection.before, &context.progress);
        }
    }

    fn follow_selection(
        &mut self,
        outcome: Result<SelectionOutcome, NoRoom>,
        context: &mut Context,
    ) {
        match outcome {
            Ok(SelectionOutcome::Continues) => {}
            Ok(SelectionOutcome::Ended) => self.end_selection(context),
            Err(NoRoom(why)) => context.notices.refuse(why),
        }
    }

    fn reshape(&mut self, action: Action, context: &mut Context) {
        let before = self.document.now.clone();
        match reshape(action, &mut self.document.now) {
            Ok(()) => self.document.commit(before, &context.progress),
            Err(NoRoom(why)) => context.notices.refuse(why),
        }
    }

    /// The actions that move the cursor or draw.
    fn draw_by_key(&mut self, action: Action, context: &Context) {
        let (before, brush) = (self.document.now.clone(), self.palette.brush());
        let now = &mut self.document.now;
        match action {
            Action::Go(direction) => now.cursor = now.sketch.step(now.cursor, direction),
            Action::Dash(direction) => {
                now.sketch.paint(now.cursor, brush);
                now.cursor = now.sketch.step(now.cursor, direction);
                now.sketch.paint(now.cursor, brush);
            }
            Action::Select => _ = Stroke::begin(now, now.cursor, brush),
            _ => {
                now.sketch.paint(now.cursor, action);
                match now.sketch.after_typing(now.cursor) {
                    Some(next) => now.cursor = next,
                    None => self.palette.choose(action),
                }
            }
        }
        self.document.commit(before, &context.progress);
    }

    /// The actions that need a valid level.
    fn use_level(&mut self, action: Action, level: S::Level, context: &mut Context) -> Flow {
        match action {
            Action::Confirm => return Flow::Push(Routed::route(GameRoute::Trial(level))),
            Action::CopyLevel => context.copy(level.to_string(), "level"),
            Action::Save | Action::SaveAs | Action::Rename => {
                return self
                    .saver
                    .save(action, level.into(), &mut self.document, context);
            }
            _ => {
                self.wants_answer = action == Action::Replay;
                self.asked = self.document.text().to_owned();
                let start = || SolverQuery::start(level, context);
                self.query.get_or_insert_with(start).think_longer(context);
            }
        }
        Flow::Stay
    }

    fn is_thinking(&self) -> bool {
        self.query.as_ref().is_some_and(SolverQuery::is_thinking)
    }

    /// What there is to say about the sketch, and in which ink.
    fn diagnostic(&self, context: &Context) -> Option<(Ink, Diagnostic)> {
        if let Some(selection) = &self.selection {
            return Some((
                Ink::Chosen,
                Diagnostic::new(selection.advice(&context.keymap), []),
            ));
        }
        let sketch = &self.document.now.sketch;
        let level = match sketch.level() {
            Ok(level) => level,
            // A board that has only just been begun is not wrong.
            Err(flaw) if self.document.target.saved.is_none() && flaw.squares.is_empty() => {
                return Some((Ink::Accent, flaw));
            }
            Err(flaw) => return Some((Ink::Danger, flaw)),
        };
        let [ask, play] = [Action::Hint, Action::Confirm].map(|it| context.keymap.label(it));
        let fine = format!("A valid level. Press {ask} to ask the solver, or {play} to try it.");
        let fine = self.query.is_none().then(|| Diagnostic::new(fine, []));
        let warning = sketch.warning(&level).map(|mut warning| {
            if warning.is_lost && self.query.is_some() {
                warning.text += " That is proved.";
                return (Ink::Danger, warning);
            }
            (Ink::Accent, warning)
        });
        warning.or(fine.map(|fine| (Ink::Wall, fine)))
    }
}

impl<S: Sketch<Level: Routed>> Screen for EditorScreen<S> {
    fn draw(&mut self, mut area: Rect, buffer: &mut Buffer, context: &Context) {
        if area.height >= PALETTE_FROM_HEIGHT {
            self.palette
                .draw(take_bottom(&mut area, 1), buffer, context);
        }
        let (now, target) = (&self.document.now, &self.document.target);
        let file = target.file.as_deref().map(file_name);
        let saved_title = target.saved.as_ref().map(|it| &it.1.title);
        let titles = [
            Some(&now.pasted.level.title),
            saved_title,
            Some(&target.suggested.level.title),
        ];
        let title = titles.into_iter().flatten().find(|it| !it.is_empty());
        let title = title.map_or("New level", String::as_str);
        let star = if self.document.is_changed() { " *" } else { "" };
        let title = format!("{title}{star}");
        let mut hud = Hud {
            path: [Some("Editor"), file.as_deref(), Some(&title)]
                .into_iter()
                .flatten()
                .collect(),
            aside: match (self.document.is_changed(), &target.saved) {
                (true, _) => "not saved".to_owned(),
                (false, Some(_)) => "✓ saved".to_owned(),
                (false, None) => String::new(),
            },
            figures: now.sketch.figures(),

            notes: Vec::from_iter(
                self.saver
                    .saving
                    .progress()
                    .map(|it| Note::new(Ink::Hint, it)),
            ),
            ..Hud::default()
        };
        let diagnostic = self.diagnostic(context);
        // A board that is plainly lost has one verdict, and it is the one with the reason.
        let query = self
            .query
            .as_ref()
            .filter(|_| !diagnostic.as_ref().is_some_and(|it| it.1.is_lost));
        hud.notes.extend(query.map(|it| it.note(&context.keymap)));
        let mut marks = Vec::new();
        if let Some((ink, diagnostic)) = diagnostic {
            hud.notes.push(Note::new(ink, diagnostic.text));
            marks.extend(
                diagnostic
                    .squares
                    .into_iter()
                    .map(|at| (at, Mark::Piece(Tone::Loss))),
            );
        }
        let selected = self.selection.iter().flat_map(AreaSelection::squares);
        marks.extend(selected.map(|at| (at, Mark::Piece(Tone::Hand))));
        marks.push((now.cursor, Mark::Cursor));
        // A scrolling view holds still while the mouse draws.
        let focus = self
            .stroke
            .as_ref()
            .map_or(now.cursor, |it| it.before.cursor);
        let scene = now.sketch.scene(focus, marks);
        hud.draw(&scene, &mut self.viewport, area, buffer, &context.theme);
    }

    fn commands(&self) -> Vec<Command> {
        if let Some(selection) = &self.selection {
            return selection.commands();
        }
        let mut commands = Vec::new();
        if self.is_thinking() {
            commands.push(Command::main([Action::Back], "stop"));
        }
        if self
            .query
            .as_ref()
            .is_some_and(SolverQuery::can_think_longer)
        {
            commands.push(Command::main([Action::ThinkLonger], "think longer"));
        }
        commands.extend([
            Command::main([Action::Select], "paint"),
            Command::main([Action::Undo], "undo"),
            Command::main([Action::Hint], "solve"),
            Command::main([Action::Replay], "answer"),
            Command::main([Action::Confirm], "try"),
            Command::main([Action::Save], "save"),
            Command::extra(Action::GO, "cursor"),
            Command::extra(Action::DASH, "paint a line"),
            Command::extra([Action::SelectArea], "select an area"),
            Command::extra([Action::Redo], "redo"),
            Command::extra([Action::Restart], "drop every change"),
            Command::extra([Action::SaveAs], "save as a new level"),
            Command::extra([Action::CopyLevel], "copy the level"),
        ]);
        commands.extend(reshape::commands());
        commands.extend(S::commands());
        commands.push(match self.document.target.saved {
            Some(_) => Command::extra([Action::Rename], "title, author, notes"),
            None => Command::extra([Action::Rename], "name and save the level"),
        });
        commands
    }

    fn guide(&self) -> &'static str {
        S::GUIDE
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Flow {
        self.end_stroke(context);
        self.wants_answer = false;
        if let Some(selection) = &mut self.selection {
            let outcome = selection.act(action, &mut self.document.now);
            self.follow_selection(outcome, context);
            return Flow::Stay;
        }
        let progress = &context.progress;
        match action {
            Action::SelectArea => self.selection = Some(AreaSelection::begin(&self.document.now)),
            Action::Rotate
            | Action::Mirror
            | Action::InsertRow
            | Action::RemoveRow
            | Action::InsertColumn
            | Action::RemoveColumn => self.reshape(action, context),
            Action::Back => self.query.iter().for_each(SolverQuery::stop),
            Action::NextPiece => self.palette.next(),
            Action::Rename if self.document.target.saved.is_some() => {
                return self.saver.describe(&mut self.document, context);
            }
            Action::Undo => self.document.undo(progress),
            Action::Redo => self.document.redo(progress),
            Action::Restart => {
                self.document
                    .replace(self.document.original.clone(), Credits::default(), progress)
            }
            Action::Go(_)
            | Action::Dash(_)
            | Action::Select
            | Action::Paint(_)
            | Action::TypeBall
            | Action::TypeGap => self.draw_by_key(action, context),
            _ => match self.document.now.sketch.level() {
                Ok(level) => return self.use_level(action, level, context),
                Err(flaw) => context
                    .notices
                    .refuse(format!("This is not a level yet. {}", flaw.text)),
            },
        }
        Flow::Stay
    }

    /// The left button paints, the right one erases, and the wheel undoes and redoes.
    fn mouse(&mut self, mouse: MouseEvent, context: &mut Context) -> Flow {
        // The sheet may have changed since it was last drawn.
        let square = self.viewport.square_at(mouse.at);
        let square = square.filter(|&at| self.document.now.sketch.contains(at));
        if let Some(selection) = &mut self.selection {
            let outcome = square.map(|at| selection.mouse(mouse.kind, at, &mut self.document.now));
            self.follow_selection(Ok(outcome.unwrap_or(SelectionOutcome::Continues)), context);
            return Flow::Stay;
        }
        match (mouse.kind, square, &mut self.stroke) {
            (MouseEventKind::ScrollUp, ..) => return self.act(Action::Undo, context),
            (MouseEventKind::ScrollDown, ..) => return self.act(Action::Redo, context),
            (MouseEventKind::Down(_), None, _) => self.palette.click(mouse.at),
            (MouseEventKind::Down(button), Some(at), None) => {
                let brush = match button {
                    MouseButton::Right => S::ERASER,
                    _ => self.palette.brush(),
                };
                self.stroke = Some(Stroke::begin(&mut self.document.now, at, brush));
            }
            (MouseEventKind::Drag(_), Some(at), Some(stroke)) => {
                stroke.extend(&mut self.document.now, at);
            }
            (MouseEventKind::Up(_) | MouseEventKind::Down(_), ..) => self.end_stroke(context),
            _ => {}
        }
        Flow::Stay
    }

    /// A pasted board replaces the sketch, or opens beside it if it is of the other game.
    fn paste(&mut self, text: String, context: &mut Context) -> Flow {
        self.end_stroke(context);
        self.end_selection(context);
        let pasted = Collection::from_text_even_if_broken(PASTED, &text).ok();
        let Some((sketch, pasted)) = pasted.and_then(|it| Some((S::of(&it.entries[0])?, it)))
        else {
            let target = SaveTarget {
                file: self.document.target.file.clone(),
                ..SaveTarget::default()
            };
            return Flow::Push(Route::Sketch(Box::new(SketchRequest {
                source: SketchSource::Pasted(text),
                target,
                last_saved: self.saver.last_saved.clone(),
            })));
        };
        let credits = Credits::of(&pasted, 0);
        let what = match pasted.entries.len() {
            1 if credits.is_empty() => String::new(),
            1 => " with its details".to_owned(),
            many => format!(" the first of {many} levels"),
        };
        self.document.replace(sketch, credits, &context.progress);
        let undo = context.keymap.label(Action::Undo);
        context
            .notices
            .tell(format!("Pasted{what}. Press {undo} for the board before."));
        Flow::Stay
    }

    fn update(&mut self, context: &mut Context) -> Flow {
        self.saver.wait(Duration::ZERO, &mut self.document, context);
        if self.stroke.is_some() || self.selection.is_some() || self.asked != self.document.text() {
            (self.query, self.wants_answer) = (None, false);
        }
        let Some(query) = &mut self.query else {
            return Flow::Stay;
        };
        query.update(context);
        if let Some(solution) = query.solution()
            && std::mem::take(&mut self.wants_answer)
            && let Ok(level) = self.document.now.sketch.level()
        {
            return Flow::Push(Routed::route(GameRoute::Answer(level, solution.to_vec())));
        }
        Flow::Stay
    }

    fn hide(&mut self, context: &mut Context) {
        self.end_stroke(context);
        self.end_selection(context);
        self.saver.wait(LONGEST_WAIT, &mut self.document, context);
        self.document.renew_draft(&context.progress);
    }
}

//! A level's lines of play: a list, with a picture of the chosen one. Lines are switched to, named
//! and deleted here.

use std::cell::OnceCell;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Span};

use super::{BoardView, Playable};
use crate::grid::Direction;
use crate::play::{History, LineSummary, LineVerdict, PlayCommand, PlayLine, Side, shared_len};
use crate::text;
use crate::text::count;
use crate::tui::context::Context;
use crate::tui::event::MouseEvent;
use crate::tui::keymap::{Action, Command};
use crate::tui::theme::{Ink, Theme};
use crate::tui::widget::{self, Click, List, TextField, capitalized, fit};

/// The list has half the screen, up to the width that shows a long name whole.
const WIDEST_LIST: u16 = 64;
/// A count with the gap before it, and the longest verdict with its gap and its mark of help.
const COUNT_WIDTH: usize = 7;
const VERDICT_WIDTH: usize = 12;
/// The rows of words at the foot.
const CAPTION_ROWS: u16 = 2;
const LONGEST_NAME: usize = 60;

fn name<Move>(line: &PlayLine<Move>) -> String {
    line.name
        .clone()
        .unwrap_or_else(|| format!("Line {}", line.number))
}

struct Row<Move> {
    summary: LineSummary<Move>,
    /// Worked out when the row is first drawn, since it takes a replay.
    verdict: OnceCell<Option<LineVerdict>>,
}

pub struct LinesList<G: Playable> {
    rows: Vec<Row<G::Move>>,
    list: List,
    /// The game as it would be after going to the point that is pictured.
    pictured: History<G>,
    view: BoardView<G>,
    pub naming: Option<TextField>,
    /// The lines that have been deleted here, the latest last.
    deleted: Vec<usize>,
    /// The line to choose when the rows are next made.
    wanted: Option<usize>,
    pub is_closed: bool,
}

impl<G: Playable> LinesList<G> {
    pub const GUIDE: &str = "Nothing that you play is lost: a move after an undo starts a new line. Choose a line, step \
         along it if you like, and go there. A + marks a line that had help, and the word beside it \
         is what is known of its end. The faint lines add nothing but steps to another.";

    pub fn new(history: &History<G>, context: &Context) -> Self {
        let mut list = Self {
            rows: Vec::new(),
            list: List::default(),
            pictured: history.clone(),
            view: BoardView::as_saved(history.level(), context),
            naming: None,
            deleted: Vec::new(),
            wanted: None,
            is_closed: false,
        };
        list.relist(history);
        list
    }

    /// Makes the rows anew.
    pub fn relist(&mut self, history: &History<G>) {
        let row = |summary| Row {
            summary,
            verdict: OnceCell::new(),
        };
        self.rows = history.summaries().into_iter().map(row).collect();
        let wanted = self.wanted.take();
        let found = self
            .rows
            .iter()
            .position(|row| Some(row.summary.line.number) == wanted);
        self.list.selected =
            found.unwrap_or(self.list.selected.min(self.rows.len().saturating_sub(1)));
        self.picture(history, usize::MAX);
    }

    fn chosen(&self) -> Option<&LineSummary<G::Move>> {
        self.rows.get(self.list.selected).map(|row| &row.summary)
    }

    /// Pictures the chosen line after this many moves, or at its end.
    fn picture(&mut self, history: &History<G>, moves: usize) {
        self.pictured = history.clone();
        if let Some(number) = self.chosen().map(|it| it.line.number) {
            self.pictured.switch_to(number, moves);
        }
    }

    /// Moves the picture along its line, a push at a time.
    fn scrub(&mut self, history: &History<G>, way: Direction) {
        let pictured = &self.pictured;
        let (moves, pushes) = (pictured.played().len(), G::pushes(pictured.played()));
        let this_push = pictured.moves_to_push(pushes).filter(|&it| it < moves);
        let target = match way {
            Direction::Left => {
                this_push.or_else(|| pictured.moves_to_push(pushes.saturating_sub(1)))
            }
            _ => pictured.moves_to_push(pushes + 1),
        };
        self.picture(history, target.unwrap_or(usize::MAX));
    }

    fn rename(&mut self, number: usize, typed: &str) -> PlayCommand<G> {
        let name = text::clean(&String::from_iter(typed.trim().chars().take(LONGEST_NAME)));
        let name = Some(name).filter(|name| !name.is_empty());
        self.wanted = Some(number);
        PlayCommand::RenameLine { number, name }
    }

    fn delete(&mut self, line: &PlayLine<G::Move>, context: &mut Context) -> PlayCommand<G> {
        let (name, undo) = (name(line), context.keymap.label(Action::Undo));
        context
            .notices
            .tell(format!("Deleted {name}. Press {undo} to bring it back."));
        self.deleted.push(line.number);
        PlayCommand::DeleteLine(line.number)
    }

    fn switch(&mut self) -> Option<PlayCommand<G>> {
        self.is_closed = true;
        self.chosen().map(|chosen| PlayCommand::SwitchLine {
            number: chosen.line.number,
            moves: self.pictured.played().len(),
        })
    }

    fn caption(&self, history: &History<G>, width: u16, theme: &Theme) -> Vec<Line<'_>> {
        if let Some(field) = &self.naming {
            return vec![Line::default(), field.line("Name: ", width, theme)];
        }
        let Some(LineSummary { line, pushes, .. }) = self.chosen() else {
            return widget::wrap("No lines are left.", width, theme.faint());
        };
        let (played, [push, _]) = (self.pictured.played(), G::PUSH_NOUNS);
        let step = if G::MOVES_ARE_STEPS { "move" } else { push };
        let mut place = format!("After {step} {} of {}", played.len(), line.moves.len());
        if G::MOVES_ARE_STEPS && *pushes > 0 {
            place += &format!(", {push} {} of {pushes}", G::pushes(played));
        }
        let (here, shared) = (history.played().len(), |it: &PlayLine<_>| {
            shared_len(&it.moves, &line.moves)
        });
        let relation = match history
            .line()
            .map(|it| (it.number == line.number, shared(it)))
        {
            Some((true, _)) if here == played.len() => "You are here.".to_owned(),
            Some((true, _)) => format!("You are after {step} {here}."),
            Some((false, 0)) | None => String::new(),
            Some((false, shared)) => format!("The same as yours up to {step} {shared}."),
        };
        let help = match line.own {
            own if own >= played.len() => String::new(),
            0 => "Going on from here counts as assisted.".to_owned(),
            own => format!("Unaided only up to {step} {own}."),
        };
        vec![
            Line::from_iter([
                Span::styled(place + ".  ", theme.strong()),
                Span::styled(relation, theme.faint()),
            ]),
            Line::styled(help, theme.ink(Ink::Hint)),
        ]
    }
}

/// A row's columns, in this width. Fling has one count, where Sokoban has two.
fn columns<G: Playable>(name: &str, [moves, pushes]: [String; 2], width: usize) -> String {
    let counts = match G::MOVES_ARE_STEPS {
        true => format!("{moves:>COUNT_WIDTH$}{pushes:>COUNT_WIDTH$}"),
        false => format!("{pushes:>COUNT_WIDTH$}"),
    };
    fit(name, width.saturating_sub(counts.len() + VERDICT_WIDTH)) + &counts
}

fn row_line<G: Playable>(
    summary: &LineSummary<G::Move>,
    verdict: Option<LineVerdict>,
    width: usize,
    theme: &Theme,
) -> Line<'static> {
    let LineSummary {
        line,
        pushes,
        is_minor,
    } = summary;
    let (word, ink) = match verdict {
        Some(LineVerdict::Won) => ("won", Ink::Good),
        Some(LineVerdict::Winnable) => ("winnable", Ink::Hint),
        Some(LineVerdict::Lost) => ("lost", Ink::Danger),
        None => ("", Ink::Text),
    };
    let style = match (is_minor, &line.name) {
        (true, _) => theme.faint(),
        (false, Some(_)) => theme.strong(),
        (false, None) => theme.ink(Ink::Text),
    };
    let counts = [line.moves.len(), *pushes].map(|it| it.to_string());
    Line::from_iter([
        Span::styled(columns::<G>(&name(line), counts, width), style),
        Span::styled(
            if line.is_assisted() { " + " } else { "   " },
            theme.ink(Ink::Hint),
        ),
        Span::styled(word, theme.ink(ink)),
    ])
}

impl<G: Playable> LinesList<G> {
    /// `path` names the level.
    pub fn draw(
        &mut self,
        path: &[&str],
        side: &Side<G>,
        mut area: Rect,
        buffer: &mut Buffer,
        context: &Context,
    ) {
        let (theme, history) = (&context.theme, side.history());
        let path = [path, &["Lines of play"]].concat();
        let aside = count(self.rows.len(), ["line", "lines"]);
        widget::header(&path, aside, &mut area, buffer, theme);
        widget::take_top(&mut area, 1);
        widget::take_bottom(&mut area, 1);
        let caption = widget::take_bottom(&mut area, CAPTION_ROWS).inner(Margin::new(2, 0));
        widget::take_bottom(&mut area, 1);
        let list_width = (area.width * 11 / 20).min(WIDEST_LIST);
        let mut list = widget::take_left(&mut area, list_width);
        let width = List::text_width(list);
        let heading = columns::<G>("", ["Moves".into(), capitalized(G::PUSH_NOUNS[1])], width);
        let heading = Line::styled(format!("  {heading}"), theme.faint());
        widget::write([heading], widget::take_top(&mut list, 1), buffer);
        let row = |index: usize| {
            let Row { summary, verdict } = &self.rows[index];
            let judge = || history.verdict(&summary.line, side.coach(), context.settings.warnings);
            row_line::<G>(summary, *verdict.get_or_init(judge), width, theme)
        };
        self.list.draw(self.rows.len(), &row, list, buffer, theme);

        self.view
            .draw_preview(&self.pictured, area.inner(Margin::new(1, 0)), buffer, theme);
        widget::write(self.caption(history, caption.width, theme), caption, buffer);
    }

    pub fn commands(&self, can_restore: bool) -> Vec<Command> {
        if self.naming.is_some() {
            return vec![
                Command::main([Action::Confirm], "name it"),
                Command::main([Action::Back], "cancel"),
            ];
        }
        let mut commands = Vec::new();
        if !self.rows.is_empty() {
            commands.extend([
                Command::main([Action::Confirm], "go there"),
                Command::main(Action::LEFT_RIGHT, "step"),
                Command::main([Action::Rename], "name"),
                Command::main([Action::Delete], "delete"),
                Command::extra(
                    [Direction::Left, Direction::Right].map(Action::Dash),
                    "to its start, its end",
                ),
            ]);
        }
        if can_restore && !self.deleted.is_empty() {
            commands.push(Command::main([Action::Undo], "bring back"));
        }
        commands.extend(List::commands("choose"));
        commands.push(Command::main([Action::Back], "back"));
        commands.push(Command::extra([Action::Lines], "back"));
        commands
    }

    pub fn act(
        &mut self,
        action: Action,
        history: &History<G>,
        context: &mut Context,
    ) -> Option<PlayCommand<G>> {
        let line = self.chosen().map(|it| it.line.clone());

        match (action, line, self.naming.take()) {
            (Action::Confirm, Some(line), Some(field)) => {
                return Some(self.rename(line.number, field.text()));
            }
            (_, _, Some(_)) => {}
            (Action::Lines | Action::Back, ..) => self.is_closed = true,
            (Action::Undo, ..) => {
                self.wanted = self.deleted.pop();
                return Some(PlayCommand::RestoreLine);
            }
            (Action::Confirm, ..) => return self.switch(),
            (Action::Rename, Some(line), _) => {
                self.naming = Some(TextField::new(line.name.as_deref().unwrap_or_default()));
            }
            (Action::Delete, Some(line), _) => return Some(self.delete(&line, context)),
            (Action::Go(way @ (Direction::Left | Direction::Right)), ..) => {
                self.scrub(history, way)
            }
            (Action::Dash(Direction::Left), ..) => self.picture(history, 0),
            _ => {
                self.list.act(action, self.rows.len());
                self.picture(history, usize::MAX);
            }
        }
        None
    }

    /// A click chooses a line, and a click on the chosen one goes there.
    pub fn mouse(&mut self, mouse: MouseEvent, history: &History<G>) -> Option<PlayCommand<G>> {
        let before = self.list.selected;
        if self.naming.is_none() && self.list.mouse(mouse, self.rows.len()) == Some(Click::Again) {
            return self.switch();
        }
        if self.list.selected != before {
            self.picture(history, usize::MAX);
        }
        None
    }
}

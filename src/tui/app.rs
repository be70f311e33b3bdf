//! The stack of screens, and the way from an event to the one on top. No terminal is involved.

use std::ops::ControlFlow;
use std::time::Instant;

use ratatui::buffer::Buffer;

use super::capabilities::Charset;
use super::context::Context;
use super::event::{Event, MouseButton, MouseEvent, MouseEventKind};
use super::image::Images;
use super::keymap::{Action, Command, Key, Keymap};
use super::screen::{Flow, Menu, Route, Screen, build};
use super::widget::{self, Footer};

pub struct App {
    /// Never empty: the home screen is at the bottom.
    screens: Vec<Box<dyn Screen>>,
    footer: Footer,
    pub context: Context,
    /// What the terminal has said that it can show. It outlasts a change of theme.
    pub charset: Charset,
}

impl App {
    /// Starts with these on top of the home screen.
    pub fn new(above_home: Vec<Route>, mut context: Context) -> Self {
        let routes = [Route::Menu(Menu::Home)]
            .into_iter()
            .chain(above_home)
            .collect();
        let screens = build(Route::Stack(routes), &mut context);
        let mut app = Self {
            screens,
            footer: Footer::default(),
            context,
            charset: Charset::Unicode,
        };
        app.show();
        app
    }

    fn top(&self) -> &dyn Screen {
        self.screens.last().expect("the home screen").as_ref()
    }

    fn on_top<T>(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context) -> T) -> T {
        let screen = self.screens.last_mut().expect("the home screen");
        call(screen.as_mut(), &mut self.context)
    }

    pub fn show(&mut self) {
        self.on_top(|screen, context| screen.show(context));
    }

    pub fn hide(&mut self) {
        self.on_top(|screen, context| screen.hide(context));
    }

    /// Lets the top screen answer, and follows where that leads.
    fn visit(&mut self, call: impl FnOnce(&mut dyn Screen, &mut Context) -> Flow) {
        let (closed, route) = match self.on_top(call) {
            Flow::Stay => return,
            Flow::Push(route) => (0, Some(route)),
            Flow::Replace(route) => (1, Some(route)),
            Flow::ReplaceBoth(route) => (2, Some(route)),
            Flow::FromHome(route) => (self.screens.len(), Some(route)),
            Flow::Back => (1, None),
        };
        self.hide();
        self.screens.truncate((self.screens.len() - closed).max(1));
        if let Some(route) = route {
            self.screens.extend(build(route, &mut self.context));
        }
        self.show();
        self.update();
    }

    fn commands(&self) -> Vec<Command> {
        let offered = self.top().commands();
        let back = (self.screens.len() > 1).then(|| Command::main([Action::Back], "back"));
        let others = [
            Command::extra([Action::Settings], "settings"),
            Command::main([Action::Help], "help"),
            Command::main([Action::Quit], "quit"),
        ];
        // An action means what the first command to name it says.
        let mut commands = Vec::new();
        for command in offered.into_iter().chain(back).chain(others) {
            if !command.actions.iter().all(|&it| offers(&commands, it)) {
                commands.push(command);
            }
        }
        commands
    }

    fn keymap(&mut self) -> Keymap {
        match self.on_top(|screen, _| screen.is_typing()) {
            true => self.context.keymap.while_typing(),
            false => self.context.keymap.clone(),
        }
    }

    /// Saves what is still unsaved, and tells whether all of it could be.
    pub fn close(self) -> bool {
        self.context.progress.close()
    }

    /// Breaks when the player quits.
    pub fn handle(&mut self, event: Event) -> ControlFlow<()> {
        self.update();
        match event {
            Event::Key(key) => return self.key(key),
            Event::Mouse(mouse) => return self.mouse(mouse),
            Event::Paste(text) => {
                self.context.notices.key_pressed();
                self.visit(|screen, context| screen.paste(undoubled(text), context));
            }
            Event::Focus(is_focused) => {
                self.on_top(|screen, context| screen.focus(is_focused, context))
            }
            Event::Warning(text) => self.context.notices.warn(text),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn key(&mut self, key: Key) -> ControlFlow<()> {
        let key = self.context.keymap.meant_by(key);
        self.context.notices.key_pressed();
        if self.on_top(|screen, context| screen.intercept(key, context)) {
            return ControlFlow::Continue(());
        }
        match self.keymap().resolve(key, &self.commands()) {
            Some(action) => self.act(action),
            None => ControlFlow::Continue(()),
        }
    }

    fn mouse(&mut self, mouse: MouseEvent) -> ControlFlow<()> {
        if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
            self.context.notices.key_pressed();
            let clicked = self.footer.action_at(mouse.at);
            if let Some(action) = clicked.filter(|&action| offers(&self.commands(), action)) {
                return self.act(action);
            }
        }
        self.visit(|screen, context| screen.mouse(mouse, context));
        ControlFlow::Continue(())
    }

    fn act(&mut self, action: Action) -> ControlFlow<()> {
        match action {
            _ if offers(&self.top().commands(), action) => {
                self.visit(|screen, context| screen.act(action, context));
            }
            Action::Back => self.visit(|_, _| Flow::Back),
            Action::Settings => self.visit(|_, _| Flow::Push(Route::Settings)),
            Action::Help => {
                let help = Route::Help {
                    guide: self.top().guide(),
                    commands: self.commands(),
                    keymap: self.keymap(),
                };
                self.visit(|_, _| Flow::Push(help));
            }
            _ => return ControlFlow::Break(()),
        }
        ControlFlow::Continue(())
    }

    pub fn update(&mut self) {
        self.context.notices.expire();
        self.visit(|screen, context| screen.update(context));
    }

    /// When the last frame will be out of date.
    pub fn wake_at(&self) -> Option<Instant> {
        self.context.alarm.time()
    }

    /// Draws the text of a frame, and returns the images that go with it.
    pub fn draw(&mut self, buffer: &mut Buffer) -> Option<Images> {
        self.context.alarm.clear();
        self.context.alarm.set(self.context.notices.expires_at());
        self.context.theme.keep_to(self.charset);
        let mut area = buffer.area;
        buffer.set_style(area, self.context.theme.page());
        let footer = widget::take_bottom(&mut area, u16::from(buffer.area.height > 2));
        let Context { notices, theme, .. } = &self.context;
        notices.draw_warnings(&mut area, buffer, theme);
        self.on_top(|screen, context| screen.draw(area, buffer, context));
        let (commands, keymap, theme) = (self.commands(), self.keymap(), &self.context.theme);
        self.footer.draw(&commands, &keymap, footer, buffer, theme);
        self.context.notices.draw_replies(area, buffer, theme);
        theme.finish(buffer)
    }
}

/// Terminals paste each LF as CR, so the lines of a CRLF file arrive ending in two.
fn undoubled(paste: String) -> String {
    let halved = paste.replace("\r\r", "\n");
    if paste.contains('\n') || halved.contains('\r') {
        paste
    } else {
        halved
    }
}

fn offers(commands: &[Command], action: Action) -> bool {
    commands.iter().any(|it| it.actions.contains(&action))
}

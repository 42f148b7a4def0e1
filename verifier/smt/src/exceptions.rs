//! Exceptions on their way to a handler. One that no handler can take is an event at once.

use sharpgate_ir::*;

use crate::control::{Frame, State};
use crate::encoder::{Encoder, Slot};
use crate::encoding::{Event, Happening, Mode};
use crate::term::{BOOL, Purpose, Term, Terms};

#[derive(Clone)]
pub(crate) struct Raised {
    /// What to record if it leaves the callable.
    event: Event,
    object: Term,
}

/// How many of the running blocks have a handler, and how many of those a filter.
#[derive(Clone, Copy, Default)]
pub(crate) struct Guarding {
    pub handlers: u32,
    pub filters: u32,
}

impl Guarding {
    pub(crate) fn with(self, handler: Option<Handler>) -> Self {
        Self {
            handlers: self.handlers + u32::from(handler.is_some()),
            filters: self.filters + u32::from(handler.is_some_and(|it| it.is_filtered)),
        }
    }
}

impl Encoder<'_> {
    pub(crate) fn throw(&mut self, declared: Thrown, object: Slot, guard: Term, site: Site) {
        let made = object.and_then(|it| self.memory.allocation(&self.terms, it));
        let thrown = made.map_or(declared, |(ty, _)| Thrown { ty, is_exact: true });
        let what = Happening::Effect(Effect::Throws(thrown));
        if self.guarding.handlers == 0 {
            return self.record(what, guard, site);
        }
        let object =
            object.unwrap_or_else(|| self.memory.allocate(&mut self.terms, thrown.ty, None));
        self.raised.push(Raised { event: self.event(what, guard, site), object });
    }

    /// Something that is not executed may throw. Gives the guard on which it does not.
    pub(crate) fn may_throw(
        &mut self,
        thrown: Thrown,
        actor: &str,
        guard: Term,
        site: Site,
    ) -> Term {
        let what = Happening::PossibleEffect(Effect::Throws(thrown), actor.to_owned());
        if self.guarding.handlers == 0 {
            self.record(what, guard, site);
            return guard;
        }
        if self.mode == Mode::Search || guard == Terms::FALSE {
            return guard;
        }
        self.is_exact = false;
        let throws = self.terms.variable(BOOL, Purpose::Scalar, true);
        let object = self.terms.any_value(Sort::Reference).expect("a reference has a term");
        self.classes.insert(object, thrown);
        let is_object = self.is_not_null(object);
        let is_thrown = self.terms.and(throws, is_object);
        let (on_throw, returns) = (self.terms.and(guard, is_thrown), self.terms.not(is_thrown));
        self.raised.push(Raised { event: self.event(what, on_throw, site), object });
        self.terms.and(guard, returns)
    }

    pub(crate) fn rethrow(&mut self, frame: &Frame<'_>, state: &State, exception: Register) {
        let held = self.read(frame.function, state, exception);
        for Raised { event, object } in frame.caught.get(&exception).cloned().unwrap_or_default() {
            self.steps += 1;
            let is_it = self.terms.equal(held, object);
            let is_caught = self.terms.and(event.guard, is_it);
            let event = Event { guard: self.terms.and(state.guard, is_caught), ..event };
            match self.guarding.handlers {
                _ if event.guard == Terms::FALSE => {}
                0 => self.events.push(event),
                _ => self.raised.push(Raised { event, object }),
            }
        }
    }

    /// Also for code that is not executed, and may have a `finally` block that stores.
    pub(crate) fn filter_meets_finally(&mut self, guard: Term, site: Site) {
        if self.guarding.filters > 0 {
            let what = "a `finally` block under an exception filter".to_owned();
            self.gap(Gap { what, kind: GapKind::Construct, reach: Reach::EVERYTHING }, guard, site);
        }
    }

    /// Sends to the handler all that has been raised since `first`.
    pub(crate) fn catch(
        &mut self,
        frame: &mut Frame<'_>,
        handler: Handler,
        first: usize,
        registers: &[Slot],
    ) {
        for raised in self.raised.split_off(first) {
            let Event { guard, site, .. } = raised.event;
            if handler.cleans_up && self.guarding.filters > 0 {
                self.filter_meets_finally(guard, site);
                continue;
            }
            let mut registers = registers.to_vec();
            registers[handler.exception.0] = Some(raised.object);
            self.steps += registers.len() / 16;
            frame.waiting[handler.block.0].push(State { guard, registers });
            frame.caught.entry(handler.exception).or_default().push(raised);
        }
    }
}

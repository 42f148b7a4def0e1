//! `gates corpus`. Each rule is seen to fail on a planted fault.

mod allowances;
mod bad_input;
mod evidence;
mod fixture;
mod labels;
mod ratchet;
mod real_code;
mod repository;
mod snapshot;
mod sources;
mod update;

//! The front end, without .NET.

mod binding;
mod syntax;

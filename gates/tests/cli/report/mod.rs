//! `gates report`, on evidence that the gates have really written.

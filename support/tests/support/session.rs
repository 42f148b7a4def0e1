use std::time::Duration;

use sharpgate_support::process::{Ending, ExchangeError, Limits, Session};

use crate::{AMPLE, assert_dies, shell};

fn start(script: &str) -> Session {
    Session::start(&mut shell(script), Limits::default()).unwrap()
}

#[test]
fn each_request_gets_its_own_reply_even_after_the_starting_thread_ends() {
    let mut session = std::thread::spawn(|| start("cat")).join().unwrap();
    for request in [b"one".to_vec(), Vec::new(), vec![b'x'; 3_000_000], b"two".to_vec()] {
        assert_eq!(session.exchange(&request, AMPLE).unwrap(), request);
    }
    assert!(session.finish(AMPLE).unwrap().succeeded());
}

#[test]
fn a_reply_just_before_exit_is_delivered() {
    for _ in 0..30 {
        let mut session = start("read -r line; echo \"$line\"; exit 4");
        assert_eq!(session.exchange(b"last", AMPLE).unwrap(), b"last");
        let failure = session.exchange(b"more", AMPLE).unwrap_err();
        assert!(matches!(failure, ExchangeError::Ended { ending: Ending::Exited(4), .. }));
    }
}

#[test]
fn a_crash_carries_the_error_stream_and_half_a_reply_is_none() {
    let failure = start("printf half; echo boom >&2; exit 3").exchange(b"?", AMPLE).unwrap_err();
    assert_eq!(failure.to_string(), "exited with code 3 before it replied:\nboom");
}

#[test]
fn a_child_that_does_not_read_times_out_for_good() {
    let mut session = start("sleep 600");
    let failure = session.exchange(&vec![b'x'; 3_000_000], Duration::from_millis(50)).unwrap_err();
    assert!(matches!(failure, ExchangeError::Ended { ending: Ending::TimedOut, .. }));
    assert_eq!(session.exchange(b"again", AMPLE), Err(failure));
}

#[test]
fn an_endless_reply_is_refused() {
    let limits = Limits { output: 1000, ..Limits::default() };
    let mut session = Session::start(&mut shell("cat /dev/zero"), limits).unwrap();
    assert_eq!(session.exchange(b"?", AMPLE), Err(ExchangeError::ReplyTooLong));
}

#[test]
fn dropping_a_session_kills_its_descendants() {
    let grandchild = start("sleep 600 & echo $!; wait").exchange(b"?", AMPLE).unwrap();
    assert_dies(str::from_utf8(&grandchild).unwrap());
}

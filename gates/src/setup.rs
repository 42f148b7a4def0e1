//! `gates setup`: makes sure that there is a .NET SDK and that the host runs on it.

use serde_json::json;
use sharpgate_oracles::dotnet::{self, Host, PINNED_VERSION, Sdk};

use crate::error::{Error, Result};
use crate::exit::Exit;
use crate::output::{Answer, note};

pub(crate) fn run() -> Result<Answer> {
    let (sdk, passed_over) = match Sdk::find() {
        Ok(sdk) => (sdk.clone(), sdk.passed_over),
        Err(missing) => {
            note(format_args!("installing the .NET SDK {PINNED_VERSION}"));
            (dotnet::install()?, missing.rejected)
        }
    };
    for unusable in passed_over {
        note(format_args!("passed over: {unusable}"));
    }
    Host::start(&sdk)?;
    let root = sdk.root.display().to_string();
    let text = format!("The .NET SDK {} is ready in {root}, from {}.", sdk.version, sdk.origin);
    Ok(Answer::new(Exit::Passed, &json!({ "sdk": { "version": sdk.version, "root": root } }), text))
}

impl From<dotnet::Error> for Error {
    fn from(error: dotnet::Error) -> Self {
        match error {
            dotnet::Error::Interrupted => Self::Interrupted,
            dotnet::Error::Rejected(message) => Self::Input(message),
            other => Self::infrastructure(other),
        }
    }
}

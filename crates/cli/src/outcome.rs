//! How a command ends.

use std::error::Error;

/// Whether all holds. An error is one of usage or of input and output.
pub(crate) type Outcome = Result<bool, Box<dyn Error>>;

//! The messages for passes that could not be run as asked.

use super::life_setup::Plane;
use crate::error::Error;
use crate::ops::rules::{Failure, Unsettled};

/// The error for a failure on this plane.
pub fn explain(failure: Failure, plane: &Plane) -> Error {
    match failure {
        Failure::Board(why @ Unsettled::Moves { .. }) => {
            Error::new(cause("the board", why), "use --passes N, or --cycle to see how it moves")
        }
        Failure::Board(why) => Error::new(cause("the board", why), "change the rule, or use --passes N"),
        Failure::Stage(why) => Error::new(cause("a stage", why), "change its rules, or end it with --then"),
        Failure::Limit(error) => match plane {
            Plane::Bounded { .. } => error,
            Plane::Endless { .. } => Error::limit(error.cause(), "ask for fewer --passes, or use --wrap"),
        },
    }
}

fn cause(subject: &str, why: Unsettled) -> String {
    let passes = |period| if period == 1 { "pass".to_owned() } else { format!("{period} passes") };
    match why {
        Unsettled::Cycles { period } => format!("{subject} never settles, but cycles every {}", passes(period)),
        Unsettled::Moves { period } => format!("{subject} never settles, but moves on every {}", passes(period)),
        Unsettled::TooManyPasses => format!("{subject} still changes after the limit of 1,000,000 passes"),
    }
}

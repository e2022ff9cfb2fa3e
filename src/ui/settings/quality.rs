//! How much the 3D view draws.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(in crate::ui) enum Quality {
    Low,
    Medium,
    High,
}

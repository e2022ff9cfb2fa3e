pub struct Launch { pub origin: Option<crate::disk::Origin>, pub edits: Vec<crate::spec::Edit>, pub sprites: crate::sprite::SpriteMode, pub screenshot: Option<std::path::PathBuf>, pub window: Option<[u16;2]> }
#[derive(Debug, thiserror::Error)] pub enum StudioError { #[error("")] Window(String), #[error("")] B }
pub fn run(_: Launch) -> Result<(), StudioError> { Ok(()) }

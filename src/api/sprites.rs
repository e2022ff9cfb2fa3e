//! Sprites, whose catalogs and art are loaded only when one is asked for.

use super::{Error, World};
use crate::sprite::{Group, LARGEST, Sprite};

const SMALLEST: u32 = 8;

impl World {
    /// A square of `size` pixels, from 8 to 512, as rows of RGBA bytes from the top. The colours are not
    /// multiplied by alpha. It is the authored art where there is some, and else the procedural stand-in.
    ///
    /// An id may start with its group, as `units/elf_scout` does, and then it need not be in any catalog.
    pub fn sprite(&self, id: &str, size: u32) -> Result<Vec<u8>, Error> {
        Error::unless_within(size, SMALLEST, LARGEST, "size")?;
        let load = || self.compiled().load_sprites().map_err(|problems| Error::invalid(&problems));
        let set = self.0.sprites.get_or_make(load).as_ref().map_err(Error::clone)?;
        if let Some(sprite) = set.find(id) {
            return Ok(sprite.render(size).into_raw());
        }
        let Some((group, id)) = id.split_once('/') else {
            let known = set.sprites.iter().map(|sprite| sprite.id.as_str());
            return Err(Error::unknown("sprite", id, known));
        };
        let groups = set.groups();
        let Some(group) = groups.iter().find(|one| one.name() == group) else {
            return Err(Error::unknown("group of sprites", group, groups.iter().map(Group::name)));
        };
        let picture = match set.sprites.iter().find(|one| one.group == *group && one.id == id) {
            Some(listed) => listed.render(size),
            None => Sprite::unlisted(group.clone(), id).render(size),
        };
        Ok(picture.into_raw())
    }
}

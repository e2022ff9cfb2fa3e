//! Writes sprites into a folder, over nothing but what an earlier run wrote there.

use std::collections::BTreeMap;
use std::path::Path;

use image::RgbaImage;
use rayon::prelude::*;
use serde_json::Value;

use super::{DiskError, Folder, write_atomically};
use crate::base::file_names::DistinctPaths;
use crate::base::files::FileSource;
use crate::base::limits::ASSET_BYTES;
use crate::bundle::{hash, is_contained};
use crate::raster::{decode_picture, encode_png};
use crate::sprite::{Atlas, SpriteSet, TEXTURE_PACKER, file_stem};

const INDEX: &str = "atlas.json";
const SHEET: &str = "atlas.png";

fn picture(bytes: &[u8]) -> Option<RgbaImage> {
    Some(decode_picture(bytes, |_, _| Ok(())).ok()?.into_rgba8())
}

/// The hash of each file that an earlier run wrote and that is still as it was, the index included.
fn own_files(folder: &Folder) -> Option<BTreeMap<String, String>> {
    let read =
        |path: &str| if is_contained(path) { folder.read(path, ASSET_BYTES).ok() } else { None };
    let written = read(INDEX)?;
    let index: Value = serde_json::from_slice(&written).ok()?;
    let sprites = index["sprites"].as_array()?;
    let mut own = BTreeMap::from([(INDEX.to_owned(), hash(&written))]);
    if let Some(listed) = index["files"].as_object() {
        for (path, listed_hash) in listed {
            let Some(bytes) = read(path) else { continue };
            let found_hash = hash(&bytes);
            if *listed_hash == found_hash {
                own.insert(path.clone(), found_hash);
            }
        }
        return Some(own);
    }
    // The first release listed no hashes. Its files are those that the sheet shows.
    let sheet_bytes = read(SHEET)?;
    let sheet = picture(&sheet_bytes)?;
    own.insert(SHEET.to_owned(), hash(&sheet_bytes));
    for sprite in sprites {
        let path =
            format!("{}/{}.png", sprite["group"].as_str()?, file_stem(sprite["id"].as_str()?));
        // An index that does not give each sprite's source was written by another program.
        if !sprite["source"].is_string() {
            return None;
        }
        let on_sheet = Atlas::cut_out(&sheet, sprite)?;
        if let Some(bytes) = read(&path)
            && picture(&bytes) == Some(on_sheet)
        {
            own.insert(path, hash(&bytes));
        }
    }
    Some(own)
}

/// `<group>/<id>.png` for each sprite, and the atlas. Nothing is written unless all of it can be.
pub(crate) fn write_sprites(set: &SpriteSet, atlas: Atlas, out: &Path) -> Result<(), DiskError> {
    let mut names = DistinctPaths::default();
    let paths: Vec<String> =
        set.sprites.iter().map(|sprite| names.of(&(sprite.name() + ".png"))).collect();
    let for_engines = format!("{:#}\n", atlas.for_texture_packer());
    let Atlas { sheet, mut index, pictures } = atlas;
    let pictures = pictures.into_par_iter().map(encode_png);
    let mut files: Vec<(String, Vec<u8>)> = paths.into_par_iter().zip(pictures).collect();
    files.push((SHEET.to_owned(), encode_png(sheet)));
    files.push((TEXTURE_PACKER.to_owned(), for_engines.into_bytes()));

    let own = own_files(&Folder(out.to_owned())).unwrap_or_default();
    // What an earlier catalog left stays listed, so that a later one may replace it.
    let mut listed = own.clone();
    listed.remove(INDEX);
    listed.extend(files.iter().map(|(path, bytes)| (path.clone(), hash(bytes))));
    index["files"] = listed.into_iter().collect();
    files.push((INDEX.to_owned(), format!("{index:#}\n").into_bytes()));

    for (path, bytes) in files.iter().filter(|(path, _)| !own.contains_key(path)) {
        super::check_free_for(&out.join(path), bytes)?;
    }
    let ((index_path, index_bytes), pictures) =
        files.split_last().expect("the index is among them");
    pictures.par_iter().try_for_each(|(path, bytes)| write_plainly(&out.join(path), bytes))?;
    write_atomically(&out.join(index_path), index_bytes)
}

/// Nothing is written if any file would replace one that differs from it.
pub(crate) fn write_new_files(files: &[(String, Vec<u8>)], out: &Path) -> Result<(), DiskError> {
    files.iter().try_for_each(|(name, bytes)| super::check_free_for(&out.join(name), bytes))?;
    files.iter().try_for_each(|(name, bytes)| write_plainly(&out.join(name), bytes))
}

/// Not atomic, which would be slow for thousands of sprites, each of which can be made again.
fn write_plainly(path: &Path, bytes: &[u8]) -> Result<(), DiskError> {
    let written =
        std::fs::create_dir_all(super::parent_of(path)).and_then(|()| std::fs::write(path, bytes));
    written.map_err(|error| DiskError::new("write", path, &error))
}

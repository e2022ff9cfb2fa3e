//! What GDAL writes as XML: in a TIFF's own tag, and in an `.aux.xml` beside any file.

use roxmltree::{Document, Node};

use super::crs::Crs;
use super::file::{Channel, Header};
use super::georeference::Placing;

fn set_property(channel: &mut Channel, role: &str, item: Node) {
    let text = item.text().unwrap_or_default().trim();
    match role {
        "scale" => channel.scale = text.parse().ok(),
        "offset" => channel.offset = text.parse().ok(),
        "nodatavalue" => channel.nodata = text.parse().ok(),
        "unittype" if !text.is_empty() => channel.unit = Some(text.to_owned()),
        // A colour's channel goes on being called by its colour.
        "description" if !text.is_empty() && channel.name.parse::<usize>().is_ok() => {
            channel.name = text.to_owned();
        }
        _ => {}
    }
}

/// The tag counts bands from 0.
pub(super) fn read_tag(xml: &str, channels: &mut [Channel]) {
    let Ok(document) = Document::parse(xml) else { return };
    for item in document.root_element().children() {
        let band = item.attribute("sample").and_then(|band| band.parse::<usize>().ok());
        if let Some(channel) = band.and_then(|band| channels.get_mut(band)) {
            set_property(channel, item.attribute("role").unwrap_or_default(), item);
        }
    }
}

/// Whether this is a sidecar that says more than the statistics which viewers leave in one.
pub(super) fn describes_samples(xml: &str) -> bool {
    const USEFUL_TAGS: [&str; 6] =
        ["SRS", "GeoTransform", "NoDataValue", "Scale", "Offset", "UnitType"];
    let Ok(document) = Document::parse(xml) else { return false };
    document.root_element().has_tag_name("PAMDataset")
        && document.descendants().any(|node| USEFUL_TAGS.contains(&node.tag_name().name()))
}

/// As in GDAL, the sidecar wins over the file. It counts bands from 1.
pub(super) fn read_sidecar(xml: &str, header: &mut Header) {
    let Ok(document) = Document::parse(xml) else { return };
    for part in document.root_element().children() {
        let text = part.text().unwrap_or_default();
        match part.tag_name().name() {
            "SRS" => header.crs = Crs::from_text(text).unwrap_or(header.crs),
            "GeoTransform" => {
                let numbers: Vec<f64> =
                    text.split(',').map_while(|number| number.trim().parse().ok()).collect();
                if let [x, a, b, y, c, d] = numbers[..] {
                    header.placing = Placing::from_corner([x, y], [a, c], [b, d], header.shape);
                }
            }
            "PAMRasterBand" => {
                let band = part.attribute("band").and_then(|band| band.parse::<usize>().ok());
                let position = band.and_then(|band| band.checked_sub(1));
                if let Some(channel) = position.and_then(|at| header.channels.get_mut(at)) {
                    for item in part.children() {
                        set_property(channel, &item.tag_name().name().to_lowercase(), item);
                    }
                }
            }
            _ => {}
        }
    }
}

//! The file type that the extension of an output path declares.

use std::path::Path;

use anyhow::ensure;

/// Extensions of documents, images, binary data and archives. Any other name may hold any content.
const RESERVED_EXTENSIONS: &str = "\
    pdf ps eps html htm xhtml epub rtf doc docx odt ppt pptx odp \
    svg svgz png jpg jpeg gif webp avif heic bmp tif tiff ico \
    xls xlsx xlsm xlsb ods npy npz parquet feather arrow avro orc pkl pickle h5 hdf5 sqlite sqlite3 \
    zip 7z rar tar tgz bz2 xz zst lz4";

/// The content that a command writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileType {
    Text,
    Pdf,
    Svg,
    Html,
}

impl FileType {
    /// Fails if the extension of `path` is reserved for another file type than `self`.
    pub fn validate_path(self, path: &Path) -> anyhow::Result<()> {
        let Some(extension) = get_extension(path) else { return Ok(()) };
        let (type_name, own_extensions): (_, &[&str]) = match self {
            Self::Text => ("plain text", &[]),
            Self::Pdf => ("PDF", &["pdf"]),
            Self::Svg => ("SVG", &["svg"]),
            Self::Html => ("HTML", &["html", "htm"]),
        };
        ensure!(
            own_extensions.contains(&&*extension)
                || !RESERVED_EXTENSIONS.split(' ').any(|reserved| reserved == extension),
            "cannot write {}: this output is {type_name}, not .{extension}; name a .{} file{}",
            path.display(),
            own_extensions.first().unwrap_or(&"txt"),
            if self == Self::Text { ", or use `ninefold print` for a .pdf or .svg" } else { "" }
        );
        Ok(())
    }
}

/// Whether `path` ends in `.gz`, in any case.
pub fn has_gzip_extension(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The lowercase extension of `path`, ignoring a final `.gz`.
pub fn get_extension(path: &Path) -> Option<String> {
    let path = if has_gzip_extension(path) { Path::new(path.file_stem()?) } else { path };
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

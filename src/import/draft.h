/// What a converter writes to its standard output: a model as glTF, before the files that it
/// names have been looked for. Finishing a draft is cheap, so the draft is what is cached.
///
/// After any amount of chatter comes IMPORT_DRAFT_MARK, the sizes of the two parts in decimal and
/// a line break. The first part is a glTF document, and the second is its one buffer. Beyond glTF:
///
/// - `draft.warnings` lists texts.
/// - `draft.files` lists the files that Blender read or missed, as `name`, `path` and `is_image`.
/// - A material's `maps` has members named color, opacity, roughness, metallic, normal, bump,
///   emissive and occlusion. Each has the `name` of a file, an `offset` and `size` past the end of
///   the buffer if that is embedded, `clamp`, and in `info` the rest of a glTF textureInfo.
#pragma once

#define IMPORT_DRAFT_MARK "\nORRERY-DRAFT "
/// Raise it when a converter's output changes.
#define IMPORT_DRAFT_VERSION 2

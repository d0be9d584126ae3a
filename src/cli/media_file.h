/// What `info` and `convert` do with a file that is an image or a sound, as its name ends.
#pragma once

#include "base/json.h"

bool cli_is_media(const char *path);
/// Decodes it, so that damage is an error, and adds its facts to `report`.
bool cli_media_describe(Arena *arena, const char *path, JsonValue *report, OrrError *error);
/// An image becomes a PNG, and a sound a WAV. `layer` chooses among an image's.
bool cli_media_convert(const char *in, const char *out, uint32_t layer, OrrError *error);

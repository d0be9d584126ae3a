/// The Quite OK Audio format, which libsndfile doesn't read.
#pragma once

#include "asset/sound.h"

/// The bytes start with "qoaf". On failure, the caller still frees the sound.
bool asset_qoa_decode(const uint8_t *bytes, size_t size, AssetSound *sound, OrrError *error);

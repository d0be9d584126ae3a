/// The asset types that every project has.
#pragma once

#include "asset/loader.h"

void asset_register_types(OrrAssets *assets);

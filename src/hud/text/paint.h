/// From a layout to quads in pixels.
#pragma once

#include "hud/text/atlas.h"

void hud_text_paint(Atlas *atlas, const HudTextLayout *layout, const HudTextPaint *paint,
                    HudTextQuads *quads);

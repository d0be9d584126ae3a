/// The fonts installed on the system.
#pragma once

#include "base/core.h"

typedef struct SystemFonts SystemFonts;

typedef struct SystemFont {
    const char *path; ///< Lasts as long as the SystemFonts.
    int index;        ///< Of the face within the file.
} SystemFont;

/// Reads the system's font list, which takes some milliseconds.
SystemFonts *platform_fonts_open(void);
void platform_fonts_close(SystemFonts *fonts);

/// Finds the outline font that best suits an interface, among those that have the character.
bool platform_fonts_find(const SystemFonts *fonts, uint32_t code_point, SystemFont *font);

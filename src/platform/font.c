#include "platform/font.h"

#include "base/memory.h"

#include <fontconfig/fontconfig.h>

struct SystemFonts {
    FcConfig *config;
    FcFontSet *sorted; ///< Best first. NULL if the system has no fonts.
};

SystemFonts *platform_fonts_open(void) {
    SystemFonts *fonts = BASE_NEW(MEMORY_GENERAL, SystemFonts);
    fonts->config = FcInitLoadConfigAndFonts();
    if (fonts->config) {
        FcPattern *pattern = FcNameParse((const FcChar8 *)"sans-serif:scalable=true:color=false");
        FcConfigSubstitute(fonts->config, pattern, FcMatchPattern);
        FcDefaultSubstitute(pattern);
        FcResult result;
        fonts->sorted = FcFontSort(fonts->config, pattern, FcFalse, NULL, &result);
        FcPatternDestroy(pattern);
    }
    return fonts;
}

void platform_fonts_close(SystemFonts *fonts) {
    if (!fonts) {
        return;
    }
    if (fonts->sorted) {
        FcFontSetDestroy(fonts->sorted);
    }
    if (fonts->config) {
        FcConfigDestroy(fonts->config);
    }
    base_free(fonts);
}

bool platform_fonts_find(const SystemFonts *fonts, uint32_t code_point, SystemFont *font) {
    for (int i = 0; fonts->sorted && i < fonts->sorted->nfont; i++) {
        FcPattern *pattern = fonts->sorted->fonts[i];
        FcCharSet *characters;
        FcChar8 *path;
        FcBool outline;
        if (FcPatternGetBool(pattern, FC_OUTLINE, 0, &outline) == FcResultMatch && outline &&
            FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters) == FcResultMatch &&
            FcCharSetHasChar(characters, code_point) &&
            FcPatternGetString(pattern, FC_FILE, 0, &path) == FcResultMatch) {
            *font = (SystemFont){.path = (const char *)path};
            FcPatternGetInteger(pattern, FC_INDEX, 0, &font->index);
            return true;
        }
    }
    return false;
}

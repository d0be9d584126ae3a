#include "editor/inspector/labels.h"

#include "base/utf8.h"
#include "editor/node_icon.h"
#include "editor/shell/wording.h"
#include "scene/animation.h"
#include "scene/library.h"
#include "ui/paint.h"
#include "ui/widgets.h"

#include <ctype.h>
#include <string.h>

/// A number may follow, as in "uv0".
static bool is_acronym(const char *word, size_t length) {
    static const char *const acronyms[] = {"aces", "agx",  "fov", "fxaa", "id",  "ior", "json",
                                           "lod",  "msaa", "pcf", "pcss", "rgb", "url", "uv"};
    while (length > 0 && isdigit((unsigned char)word[length - 1])) {
        length--;
    }
    for (size_t i = 0; i < ORR_COUNT(acronyms); i++) {
        if (strlen(acronyms[i]) == length && memcmp(acronyms[i], word, length) == 0) {
            return true;
        }
    }
    return false;
}

const char *inspector_title(Ui *ui, const char *name) {
    char *title = base_arena_copy(ui_arena(ui), name, strlen(name));
    for (char *word = title; *word;) {
        size_t length = strcspn(word, "_.");
        size_t capitals = is_acronym(word, length) ? length : BASE_MIN(length, 1);
        for (size_t i = 0; i < capitals; i++) {
            word[i] = (char)toupper((unsigned char)word[i]);
        }
        word += length;
        if (*word) {
            *word++ = ' ';
        }
    }
    return title;
}

const char *inspector_number(Ui *ui, size_t number) {
    return shell_count_text(ui, number, "", "");
}

const char *inspector_count(Ui *ui, size_t count, const char *noun) {
    return shell_count_text(ui, count, ui_format(ui, " %s", noun), ui_format(ui, " %ss", noun));
}

static const char *skip_to_character(const char *text) {
    while (base_utf8_continues(*text)) {
        text++;
    }
    return text;
}

const char *inspector_shorten(Ui *ui, const char *name, float width) {
    if (ui_text_width(ui, name, UI_FONT_BODY) <= width) {
        return name;
    }
    width -= ui_text_width(ui, "…", UI_FONT_BODY) + 1;
    size_t low = 0, high = strlen(name);
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (ui_text_width(ui, skip_to_character(name + middle), UI_FONT_BODY) <= width) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    return ui_format(ui, "…%s", skip_to_character(name + low));
}

UiItem inspector_named_row(Ui *ui, UiRect rect, const char *name, UiRow row, GpuTexture thumbnail) {
    float room = rect.width - row.indent - UI_ICON_SIZE - 3 * UI_PADDING;
    const char *shown = inspector_shorten(ui, name, room);
    const char *detail = row.detail;
    if (detail &&
        ui_text_width(ui, name, row.font) + UI_PADDING + ui_text_width(ui, detail, UI_FONT_BODY) >
            room) {
        row.detail = NULL;
    }
    ui_next_rect(ui, rect);
    UiRowResult result = ui_row(ui, shown, row);
    if (thumbnail.id) {
        UiRect square = ui_rect_inset(result.icon_rect, -2, 2);
        ui_draw_checkers(ui, square);
        ui_draw_image(ui, square, thumbnail);
    }
    if (result.item.hovered && (shown != name || detail != row.detail)) {
        ui_tooltip(ui, detail ? ui_format(ui, "%s\n%s", name, detail) : name, 0);
    }
    return result.item;
}

const char *inspector_entity_name(Ui *ui, const OrrWorld *world, OrrEntity entity) {
    SceneLabel storage;
    return ui_format(ui, "%s", scene_label(world, entity, &storage));
}

const char *inspector_component_icon(const OrrComponentDesc *component) {
    return component->icon && ui_icon_exists(component->icon) ? component->icon : "puzzle";
}

const char *inspector_entity_icon(const OrrWorld *world, OrrEntity entity) {
    for (OrrComponent kind = SCENE_DOCUMENT; kind < SCENE_COMPONENT_END; kind++) {
        if (orr_entity_get(world, entity, kind)) {
            return inspector_component_icon(orr_registry_get(orr_world_registry(world), kind));
        }
    }
    return editor_node_icon(world, entity, scene_is_joint(world, entity)).name;
}

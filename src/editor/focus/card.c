#include "editor/focus/card.h"

#include "base/hash.h"
#include "base/math.h"
#include "edit/inspect.h"
#include "editor/inspector/labels.h"
#include "editor/node_icon.h"
#include "editor/play/rewind.h"
#include "editor/timeline/timeline.h"
#include "inspect/census.h"
#include "scene/library.h"
#include "ui/fields.h"
#include "ui/plot.h"
#include "ui/popup.h"
#include "ui/widgets.h"
#include "world/field.h"

#include <string.h>

#define CARD_WIDTH 290.0f
#define CARD_COLOR 0x1a1b1fe8u
#define HEADER_HEIGHT 28.0f
#define LINE_HEIGHT 18.0f
#define NAME_SHARE 0.38f
#define SPARK_WIDTH 48.0f
#define ICON_SIZE 12.0f
/// How long a frame may spend reading the recording.
#define RECALL_SECONDS 0.001

void focus_card_update(FocusCard *card, const Panel *panel, bool on) {
    const OrrWorld *world = panel->world;
    OrrEntity held = orr_entity_find(world, card->held);
    card->subject = held.index ? held : edit_selection_active(panel->selection);
    if (!on || !orr_entity_get(world, card->subject, SCENE_TRANSFORM)) {
        card->subject = ORR_NO_ENTITY;
        card->seen = 0;
        focus_tracks_free(&card->tracks);
        return;
    }
    const char *filter = base_cvar_text(panel->settings, FOCUS_FILTER_SETTING);
    uint64_t seen =
        base_hash(filter, strlen(filter),
                  world_version(world) ^ base_hash_mix(world_entity_key(card->subject)));
    PlayTimeline timeline = play_timeline(panel->editor);
    bool counts_ticks = timeline.source != PLAY_NO_SOURCE;
    if (counts_ticks != card->counts_ticks) {
        focus_tracks_free(&card->tracks);
        card->counts_ticks = counts_ticks;
        card->seen = 0;
    }
    if (seen != card->seen) {
        focus_tracks_update(&card->tracks, edit_document_model(panel->document), card->subject,
                            filter, counts_ticks ? timeline.shown : world_version(world));
        card->seen = seen;
    }
    if (counts_ticks && panel->visible && !card->folded &&
        !focus_tracks_recall(&card->tracks, world, play_recording(panel->editor), timeline.shown,
                             RECALL_SECONDS)) {
        editor_request_redraw(panel->editor);
    }
}

void focus_card_close(FocusCard *card, bool same_entities) {
    card->subject = ORR_NO_ENTITY;
    card->seen = 0;
    if (!same_entities) {
        focus_tracks_free(&card->tracks);
        *card = (FocusCard){0};
    }
}

// Lines

typedef enum LineKind { LINE_SOURCE, LINE_FIELD, LINE_TRANSITION } LineKind;

typedef struct Line {
    LineKind kind;
    const FocusTrack *track;
    uint32_t transition;
} Line;

static size_t list_lines(Ui *ui, const FocusTracks *tracks, Line **lines) {
    size_t count = 0;
    *lines = BASE_ARENA_NEW(ui_arena(ui), Line, tracks->all.count * (2 + FOCUS_TRANSITIONS));
    const FocusTrack *last = NULL;
    BASE_EACH (each, &tracks->all) {
        const FocusTrack *track = *each;
        if (!track->listed) {
            continue;
        }
        if (!last || last->component != track->component ||
            last->source.index != track->source.index) {
            (*lines)[count++] = (Line){LINE_SOURCE, track};
        }
        (*lines)[count++] = (Line){LINE_FIELD, track};
        for (uint32_t i = 0; i < track->transition_count; i++) {
            (*lines)[count++] = (Line){LINE_TRANSITION, track, i};
        }
        last = track;
    }
    return count;
}

static const char *option_text(Ui *ui, const OrrField *field, uint32_t option) {
    return option < world_field_option_count(field) ? field->options[option]
                                                    : ui_format(ui, "%u", option);
}

/// About four digits, as it is read while it changes.
static const char *number_text(Ui *ui, float number, int most_decimals) {
    float size = fabsf(number);
    int decimals = BASE_MIN(size >= 1000 ? 0 : size >= 100 ? 1 : 2, most_decimals);
    return ui_format(ui, size >= 1e7f ? "%.*e" : "%.*f", size >= 1e7f ? 2 : decimals,
                     size < 0.5f * powf(10, (float)-decimals) ? 0 : number);
}

static const char *floats_text(Ui *ui, const OrrField *field, const float *numbers) {
    uint32_t count = world_type_floats(field->type);
    bool is_angle = field->hint == ORR_HINT_ANGLE;
    const char *text = "";
    for (uint32_t i = 0; i < count; i++) {
        float number = is_angle ? glm_deg(numbers[i]) : numbers[i];
        text = ui_format(ui, "%s%s%s", text, i ? "  " : "",
                         number_text(ui, number, count == 3 ? 1 : 2));
    }
    return is_angle                    ? ui_format(ui, "%s°", text)
           : field->unit && count == 1 ? ui_format(ui, "%s %s", text, field->unit)
                                       : text;
}

static const char *value_text(const Panel *panel, const FocusTrack *track) {
    Ui *ui = panel->ui;
    const OrrField *field = track->field;
    const char *value = orr_entity_get(panel->world, track->source, track->component);
    const void *member = value + field->offset;
    switch (field->type) {
    case ORR_BOOL:
        return *(const bool *)member ? "true" : "false";
    case ORR_U8:
        return ui_format(ui, "%u", *(const uint8_t *)member);
    case ORR_I32:
        return ui_format(ui, "%d", *(const int32_t *)member);
    case ORR_U32:
        return ui_format(ui, "%u", *(const uint32_t *)member);
    case ORR_ENUM:
        return option_text(ui, field, *(const uint32_t *)member);
    case ORR_NAME:
        return *(const OrrName *)member ? orr_name_text(*(const OrrName *)member) : "none";
    case ORR_ENTITY:
        return orr_entity_alive(panel->world, *(const OrrEntity *)member)
                   ? inspector_entity_name(ui, panel->world, *(const OrrEntity *)member)
                   : "none";
    case ORR_F32:
    case ORR_VEC2:
    case ORR_VEC3:
    case ORR_VEC4:
    case ORR_QUAT:
        return floats_text(ui, field, member);
    case ORR_MAT4:
    case ORR_TEXT:
        break;
    }
    return "";
}

static bool has_varied(const FocusTrack *track) {
    for (uint32_t i = 1; i < track->sample_count; i++) {
        if (track->samples[i] != track->samples[0]) {
            return true;
        }
    }
    return false;
}

static void draw_source(const FocusCard *card, const Panel *panel, const FocusTrack *track,
                        const InspectFeature *feature, UiRect rect) {
    Ui *ui = panel->ui;
    NodeIcon icon = editor_kind_icon(feature->icon, feature->color);
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, ICON_SIZE)), icon.name, ICON_SIZE,
                 icon.color);
    ui_cut_left(&rect, UI_GAP);
    ui_draw_text(ui,
                 ui_cut_left(&rect, ui_text_width(ui, feature->name, UI_FONT_SMALL) + UI_PADDING),
                 feature->name, (UiTextStyle){UI_FONT_SMALL, icon.color});
    if (!orr_entity_equal(track->source, card->subject)) {
        ui_draw_text(ui, rect, inspector_entity_name(ui, panel->world, track->source),
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT, UI_ALIGN_RIGHT});
    }
}

/// A field that has held still has no sparkline, so the eye goes to those that move.
static void draw_field(const Panel *panel, const FocusTrack *track, UiColor color, UiRect rect) {
    Ui *ui = panel->ui;
    const char *value = value_text(panel, track);
    bool varied = has_varied(track);
    ui_push_id(ui, track->key);
    ui_area(ui, track->field->name, rect);
    ui_describe(ui, value, UI_STATE_VALUE);
    if (ui_begin_context_menu(ui, "Field")) {
        timeline_field_items(panel, track->source, track->component, track->field);
        ui_end_popup(ui);
    }
    ui_pop_id(ui);
    UiRect name = ui_cut_left(&rect, floorf(rect.width * NAME_SHARE));
    ui_cut_left(&name, ICON_SIZE + UI_GAP);
    ui_draw_text(ui, name, track->field->name, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    OrrType type = track->field->type;
    if (varied && type != ORR_ENUM && type != ORR_NAME && type != ORR_ENTITY) {
        UiRect spark = ui_rect_inset(ui_cut_right(&rect, SPARK_WIDTH), 0, 3);
        ui_sparkline(ui, spark, track->samples, track->sample_count, color);
        ui_report(ui, ui_format(ui, "%s history", track->field->name), spark,
                  ui_format(ui, "%u", track->sample_count), UI_STATE_STATIC);
    }
    ui_draw_text(ui, ui_rect_inset(rect, UI_GAP, 0), value,
                 (UiTextStyle){UI_FONT_SMALL, varied ? UI_COLOR_WHITE : UI_COLOR_TEXT_DIM});
}

static void draw_transition(const FocusCard *card, const Panel *panel, Line line, UiRect rect) {
    Ui *ui = panel->ui;
    const OrrField *field = line.track->field;
    FocusTransition transition = line.track->transitions[line.transition];
    const char *text = ui_format(ui, "%s → %s", option_text(ui, field, transition.from),
                                 option_text(ui, field, transition.to));
    ui_push_id(ui, line.track->key + line.transition);
    UiItem item = ui_area(ui, ui_format(ui, "%s transition", field->name), rect);
    ui_describe(ui, text, 0);
    if (card->counts_ticks) {
        ui_tooltip(ui, "Go to this tick", 0);
    }
    ui_pop_id(ui);
    if (card->counts_ticks && item.clicked) {
        play_seek(panel->editor, transition.moment);
    }
    UiTextStyle style = {UI_FONT_SMALL,
                         card->counts_ticks && item.hovered ? UI_COLOR_WHITE : UI_COLOR_TEXT_FAINT};
    UiRect when = ui_cut_left(&rect, floorf(rect.width * NAME_SHARE));
    if (card->counts_ticks) {
        ui_cut_left(&when, ICON_SIZE + UI_GAP + UI_PADDING);
        ui_draw_text(ui, when, ui_format(ui, "tick %s", inspector_number(ui, transition.moment)),
                     style);
    }
    ui_draw_text(ui, ui_rect_inset(rect, UI_GAP, 0), text, style);
}

static void draw_lines(FocusCard *card, const Panel *panel, const Line *lines, size_t count) {
    Ui *ui = panel->ui;
    const InspectModel *model = edit_document_model(panel->document);
    card->list.row_height = LINE_HEIGHT;
    ui_begin_list(ui, "Fields", &card->list, count);
    for (size_t i = card->list.first; i < card->list.end; i++) {
        const FocusTrack *track = lines[i].track;
        const InspectFeature *feature = inspect_feature(model, track->component);
        UiRect rect = ui_rect_inset(ui_list_row_rect(ui, &card->list, i), UI_PADDING, 0);
        ui_push_name(ui, inspector_entity_name(ui, panel->world, track->source));
        ui_push_name(ui, feature->name);
        if (lines[i].kind == LINE_SOURCE) {
            draw_source(card, panel, track, feature, rect);
        } else if (lines[i].kind == LINE_FIELD) {
            draw_field(panel, track, feature->color << 8 | 0xff, rect);
        } else {
            draw_transition(card, panel, lines[i], rect);
        }
        ui_pop_id(ui);
        ui_pop_id(ui);
    }
    ui_end_list(ui);
}

// The card

static bool header_button(const Panel *panel, UiRect *rect, const char *label, const char *icon,
                          bool on) {
    ui_next_rect(panel->ui, ui_cut_right(rect, UI_ROW_HEIGHT));
    UiButton button = {icon, .kind = UI_BUTTON_FLAT, .icon_only = true, .on = on};
    bool clicked = ui_button_with(panel->ui, label, button);
    if (clicked) {
        editor_request_redraw(panel->editor);
    }
    return clicked;
}

static void draw_header(FocusCard *card, const Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    OrrId id = orr_entity_id(panel->world, card->subject);
    rect = ui_rect_inset(rect, 2, 2);
    card->folded ^=
        header_button(panel, &rect, "Fold", card->folded ? "chevron-down" : "chevron-up", false);
    if (header_button(panel, &rect, "Stay on This Entity", "pin", card->held == id)) {
        card->held = card->held == id ? 0 : id;
    }
    if (header_button(panel, &rect, "Filter Fields", "filter-variant",
                      *base_cvar_text(panel->settings, FOCUS_FILTER_SETTING))) {
        card->focus_filter = card->filtering = !card->filtering || card->folded;
        card->folded = false;
    }
    const char *name = inspector_entity_name(ui, panel->world, card->subject);
    ui_cut_left(&rect, UI_PADDING - 2);
    ui_draw_text(ui, rect, name, (UiTextStyle){UI_FONT_BOLD});
    ui_report(ui, "Subject", rect, name, UI_STATE_STATIC | UI_STATE_VALUE);
}

static void draw_filter(FocusCard *card, const Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    Buffer text = {0};
    base_buffer_set_text(&text, base_cvar_text(panel->settings, FOCUS_FILTER_SETTING));
    if (card->focus_filter) {
        ui_focus_next(ui);
        card->focus_filter = false;
    }
    ui_next_rect(ui, (UiRect){rect.x + UI_GAP, rect.y, rect.width - 2 * UI_GAP, UI_ROW_HEIGHT});
    UiEdit edit = ui_text_field(
        ui, "Filter", &text, (UiTextField){.hint = "Words allow, -words deny", .clearable = true});
    if (edit.changed || edit.cancelled) {
        base_cvar_set_text(panel->settings, FOCUS_FILTER_SETTING, base_buffer_text(&text));
        editor_request_redraw(panel->editor);
    }
    base_buffer_free(&text);
}

void focus_card_draw(FocusCard *card, const Panel *panel, UiRect room) {
    Ui *ui = panel->ui;
    room = ui_rect_inset(room, UI_PADDING, UI_PADDING);
    if (!card->subject.index || room.width < CARD_WIDTH / 2 || room.height < 3 * HEADER_HEIGHT) {
        return;
    }
    Line *lines;
    size_t count = list_lines(ui, &card->tracks, &lines);
    const char *note = card->tracks.cut_short ? "There is more. A filter or a child shows it."
                       : count                ? NULL
                                              : "No field passes the filter.";
    bool folded = card->folded, filtering = card->filtering;
    float body =
        (float)(count + (note != NULL)) * LINE_HEIGHT + UI_GAP + (filtering ? HEADER_HEIGHT : 0);
    UiRect rect = ui_cut_right(&room, fminf(CARD_WIDTH, room.width));
    rect.height = fminf(HEADER_HEIGHT + (folded ? 0 : body), rect.height);

    ui_push_name(ui, "Focus");
    ui_area(ui, "Card", rect); // Keeps clicks from the picture.
    ui_draw_rect(ui, rect, CARD_COLOR, UI_RADIUS + 2);
    ui_draw_outline(ui, rect, UI_COLOR_BORDER, UI_RADIUS + 2, 1);
    draw_header(card, panel, ui_cut_top(&rect, HEADER_HEIGHT));
    if (!folded) {
        ui_cut_bottom(&rect, UI_GAP);
        if (filtering) {
            draw_filter(card, panel, ui_cut_top(&rect, HEADER_HEIGHT));
        }
        if (note) {
            UiRect line = ui_rect_inset(ui_cut_bottom(&rect, LINE_HEIGHT), UI_PADDING, 0);
            ui_draw_text(ui, line, note, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
            ui_report(ui, "Note", line, note, UI_STATE_STATIC);
        }
        if (count) {
            ui_next_rect(ui, rect);
            draw_lines(card, panel, lines, count);
        }
    }
    ui_pop_id(ui);
}

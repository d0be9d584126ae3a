/// What the Inspector shows of a field's animation.
#include "edit/mirror.h"
#include "editor/keys/sheet.h"
#include "ui/popup.h"
#include "ui/widgets.h"

typedef struct Mark {
    bool can_key;
    EditPlayhead playhead;
    AnimationTrack track;
    OrrEntity channel;
    bool has_key; ///< At the playhead.
} Mark;

static Mark read_mark(const Panel *panel, const InspectorPlace *place) {
    const OrrWorld *world = panel->world;
    Mark mark = {.playhead = edit_playhead(panel->document),
                 .track = animation_track_for(world, place->subject->active, place->component,
                                              place->field)};
    mark.can_key = !edit_mirror_origin(panel->document) &&
                   animation_track_field(world, mark.track, &(AnimationField){0}, NULL);
    mark.channel = mark.can_key ? animation_track_channel(world, mark.playhead.clip, mark.track)
                                : ORR_NO_ENTITY;
    AnimationCurve curve = animation_curve_load(world, mark.channel);
    mark.has_key = animation_curve_find(&curve, mark.playhead.time, &(size_t){0});
    animation_curve_free(&curve);
    return mark;
}

static void insert(Panel *panel, const InspectorPlace *place, const Mark *mark) {
    EditKeying keying = {keys_clip_for_key(panel, mark->track.target), mark->playhead.time,
                         mark->track.field};
    keys_post(panel, edit_keys_insert(ui_arena(panel->ui), keying, NULL, 0),
              place->subject->entities, place->subject->count);
    keys_show_playhead(panel);
}

static void delete_keys(Panel *panel, const InspectorPlace *place, const Mark *mark, bool all) {
    EditKeyArray keys = {0};
    for (size_t i = 0; i < place->subject->count; i++) {
        AnimationTrack track = {place->subject->entities[i], mark->track.field};
        OrrEntity channel = animation_track_channel(panel->world, mark->playhead.clip, track);
        AnimationCurve curve = animation_curve_load(panel->world, channel);
        BASE_EACH (key, &curve.keys) {
            if (all || fabsf(key->time - mark->playhead.time) <= ANIMATION_INSTANT) {
                base_array_push(&keys, (EditKey){channel, key->time});
            }
        }
        animation_curve_free(&curve);
    }
    EditKeysChange change = {EDIT_KEYS_DELETE};
    keys_post(panel, edit_keys_change(ui_arena(panel->ui), change, keys.items, keys.count), NULL,
              0);
    base_array_free(&keys);
}

void keys_field_mark(Panel *panel, const InspectorPlace *place, UiRect name) {
    Ui *ui = panel->ui;
    Mark mark = read_mark(panel, place);
    bool is_near = ui_region_hovered(ui) && ui_rect_contains(name, ui_mouse(ui)->position);
    if (!mark.can_key || !(mark.channel.index || mark.playhead.previewing || is_near)) {
        return;
    }
    bool is_held = edit_playhead_holds(panel->document, mark.track);
    UiRect rect = ui_cut_right(&name, 14);
    UiItem item = ui_area(ui, "Key", rect);
    ui_describe(ui,
                is_held              ? "changed"
                : mark.has_key       ? "keyed"
                : mark.channel.index ? "animated"
                                     : "",
                0);
    ui_tooltip(ui,
               is_held        ? "Changed in the preview only. Click to key it"
               : mark.has_key ? "Click to delete this key"
                              : "Click to key it at the playhead",
               0);
    if (item.clicked && mark.has_key && !is_held) {
        delete_keys(panel, place, &mark, false);
    } else if (item.clicked) {
        insert(panel, place, &mark);
    }
    UiColor color = is_held              ? 0xf5873dffu
                    : mark.has_key       ? UI_COLOR_WARNING
                    : mark.channel.index ? UI_COLOR_SUCCESS
                    : item.hovered       ? UI_COLOR_TEXT
                                         : ui_color_fade(UI_COLOR_TEXT_FAINT, 0.6f);
    ui_draw_rect(ui, ui_rect_inset(rect, 0, UI_GAP), UI_COLOR_PANEL, 0);
    keys_draw_diamond(ui, ui_rect_center(rect), mark.has_key && !is_held ? 5 : 4, color,
                      mark.has_key && !is_held);
}

void keys_field_items(Panel *panel, const InspectorPlace *place) {
    Ui *ui = panel->ui;
    Mark mark = read_mark(panel, place);
    if (!mark.can_key) {
        return;
    }
    ui_separator(ui);
    if (ui_menu_item(ui, "Insert Key", (UiMenuItem){.icon = "key-plus"})) {
        insert(panel, place, &mark);
    }
    if (mark.has_key && ui_menu_item(ui, "Delete Key", (UiMenuItem){.icon = "key-minus"})) {
        delete_keys(panel, place, &mark, false);
    }
    if (mark.channel.index &&
        ui_menu_item(ui, "Remove Animation", (UiMenuItem){.icon = "key-remove"})) {
        delete_keys(panel, place, &mark, true);
    }
}

/// The bars above and below the keys, and the menus of clips and keys.
#include "base/math.h"
#include "editor/keys/sheet.h"
#include "scene/library.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

/// By SceneKeyMode.
static const char *const modes[] = {"Smooth", "Linear", "Constant", "Flat", "Free", "Broken", NULL};

static void tool(KeysSheet *sheet, const char *command) {
    ui_same_line(sheet->ui);
    editor_tool_button(sheet->panel->editor, command);
}

static void choose_clip(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    const OrrWorld *world = sheet->panel->world;
    OrrEntity library = scene_library(world, SCENE_CLIPS);
    size_t most = orr_entity_child_count(world, library) + 1;
    const char **names = BASE_ARENA_NEW(ui_arena(ui), const char *, most);
    OrrEntity *clips = BASE_ARENA_NEW(ui_arena(ui), OrrEntity, most);
    int count = 0, index = -1;
    for (OrrEntity each = orr_entity_first_child(world, library); each.index;
         each = orr_entity_next_sibling(world, each), count++) {
        SceneLabel storage;
        names[count] = ui_format(ui, "%s", scene_label(world, each, &storage));
        clips[count] = each;
        index = orr_entity_equal(each, sheet->playhead.clip) ? count : index;
    }
    ui_next_width(ui, glm_clamp(ui_available(ui).width - 430, 90, 180));
    if (ui_combo(ui, "Clip", &index, names)) {
        EditPlayhead playhead = {clips[index]};
        keys_post(sheet->panel, edit_playhead_move(ui_arena(ui), playhead, EDIT_PLAYHEAD_CLIP),
                  NULL, 0);
    }
}

static void clip_menu(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    Panel *panel = sheet->panel;
    OrrEntity clip = sheet->playhead.clip;
    bool renames = false;
    ui_same_line(ui);
    if (ui_icon_button(ui, "Clip Actions", "dots-vertical")) {
        ui_open_popup(ui, "Clip Menu");
    }
    if (ui_begin_popup(ui, "Clip Menu", 0)) {
        editor_menu_item(panel->editor, "new-clip");
        renames = ui_menu_item(ui, "Rename", (UiMenuItem){.icon = "rename-box"});
        bool has_node =
            orr_entity_get(panel->world, edit_selection_active(panel->selection), SCENE_TRANSFORM);
        if (ui_menu_item(ui, "Play on Selection",
                         (UiMenuItem){.icon = "run", .disabled = !has_node})) {
            EditCommand command = edit_clip_assign(ui_arena(ui), clip);
            edit_post_on_selection(panel->document, &command);
        }
        ui_separator(ui);
        if (ui_menu_item(ui, "Delete Clip", (UiMenuItem){.icon = "delete"})) {
            keys_post(panel, edit_clip_delete(), &clip, 1);
        }
        ui_end_popup(ui);
    }
    if (renames) {
        SceneLabel storage;
        base_buffer_set_text(&sheet->text, scene_label(panel->world, clip, &storage));
        ui_open_popup(ui, "Rename Clip");
    }
    if (ui_begin_popup(ui, "Rename Clip", 220)) {
        if (ui_popup_appearing(ui)) {
            ui_focus_next(ui);
        }
        UiEdit edit = ui_text_field(ui, "Name", &sheet->text, (UiTextField){0});
        if (edit.submitted) {
            keys_post(panel, edit_clip_rename(base_buffer_text(&sheet->text)), &clip, 1);
        }
        if (edit.submitted || edit.escaped) {
            ui_close_popup(ui);
        }
        ui_end_popup(ui);
    }
}

static void move_playhead(KeysSheet *sheet, EditPlayhead playhead, uint32_t parts) {
    keys_post(sheet->panel, edit_playhead_move(ui_arena(sheet->ui), playhead, parts), NULL, 0);
}

void keys_toolbar(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    EditPlayhead playhead = sheet->playhead;
    choose_clip(sheet);
    tool(sheet, "new-clip");
    clip_menu(sheet);
    ui_divider(ui);
    UiButton record = {"record", .kind = UI_BUTTON_FLAT, .color = UI_COLOR_ERROR, .icon_only = true,
                       .on = playhead.auto_key};
    if (ui_button_with(ui, "Auto-Key", record)) {
        move_playhead(sheet, (EditPlayhead){.auto_key = !playhead.auto_key},
                      EDIT_PLAYHEAD_AUTO_KEY);
    }
    ui_same_line(ui);
    if (ui_icon_toggle(ui, "Preview", "eye", &playhead.previewing)) {
        sheet->playing = false;
        move_playhead(sheet, playhead, EDIT_PLAYHEAD_PREVIEW);
    }
    ui_divider(ui);
    editor_tool_button(sheet->panel->editor, "clip-start");
    tool(sheet, "previous-key");
    tool(sheet, "play-clip");
    tool(sheet, "next-key");
    tool(sheet, "clip-end");
    ui_same_line(ui);
    ui_next_width(ui, 52);
    double frame = roundf(playhead.time * sheet->settings.rate);
    if (ui_number(ui, "Frame", &frame, (UiNumber){0, INFINITY, 0.25, .integer = true}).changed) {
        keys_scrub(sheet, (float)frame / sheet->settings.rate);
    }
    ui_tooltip(ui, ui_format(ui, "The frame at the playhead: %.3g s", playhead.time), 0);
    ui_divider(ui);
    editor_tool_button(sheet->panel->editor, "insert-key");
    tool(sheet, "tool-vertices");
}

static void clip_settings(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    Panel *panel = sheet->panel;
    SceneClipSettings settings = sheet->settings;
    ui_next_width(ui, 64);
    UiEdit edit = ui_float(ui, "Rate", &settings.rate,
                           (UiNumber){1, 240, 0.25, .integer = true, .unit = "fps"});
    ui_same_line(ui);
    if (ui_checkbox(ui, "Loop", &settings.loop, false) || edit.changed) {
        EditCommand command = edit_clip_configure(ui_arena(ui), settings);
        command.gesture = edit.changed ? (uintptr_t)&sheet->settings : 0;
        keys_post(panel, command, &sheet->playhead.clip, 1);
    }
    if (edit.ended || edit.cancelled) {
        EditKind kind = edit.ended ? EDIT_END_GESTURE : EDIT_CANCEL_GESTURE;
        keys_post(panel, (EditCommand){kind, .gesture = (uintptr_t)&sheet->settings}, NULL, 0);
    }
}

/// What the selected keys have in common.
typedef struct Summary {
    size_t count;
    int mode;          ///< Negative if they differ.
    float time, value; ///< The earliest, and that of the first.
    bool values_differ;
} Summary;

static Summary summarise(KeysSheet *sheet) {
    Summary summary = {.time = INFINITY};
    BASE_EACH (track, &sheet->tracks) {
        for (size_t key = 0; sheet->selected.count && key < track->curve.keys.count; key++) {
            uint64_t elements = keys_selected(sheet, track, key);
            for (uint32_t i = 0; elements && i < track->elements; i++) {
                if (elements >> i & 1) {
                    AnimationKey at = track->curve.keys.items[key];
                    float value =
                        sheet->shows_curves ? keys_shown(track, key, ANIMATION_VALUE, i) : 0;
                    summary.mode =
                        !summary.count || summary.mode == (int)at.mode ? (int)at.mode : -1;
                    summary.value = summary.count++ ? summary.value : value;
                    summary.values_differ |= value != summary.value;
                    summary.time = fminf(summary.time, at.time);
                }
            }
        }
    }
    return summary;
}

static void key_fields(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    Summary summary = summarise(sheet);
    // A change takes a frame to arrive, and meanwhile the selection is ahead of the keys.
    if (!summary.count && !sheet->has_posted) {
        return;
    }
    ui_divider(ui);
    ui_next_width(ui, 92);
    if (ui_combo(ui, "Interpolation", &summary.mode, modes)) {
        keys_change_selection(
            sheet, (EditKeysChange){.has_mode = true, .mode = (SceneKeyMode)summary.mode});
    }
    float frame = summary.count ? summary.time * sheet->settings.rate : 0, value = summary.value;
    ui_same_line(ui);
    ui_next_width(ui, 56);
    UiEdit edit = ui_float(ui, "Key Frame", &frame, (UiNumber){0, INFINITY, 0.25, .integer = true});
    ui_tooltip(ui, "The frame of the first selected key", 0);
    UiEdit raised = {0};
    if (sheet->shows_curves && !summary.values_differ) {
        ui_same_line(ui);
        ui_next_width(ui, 72);
        raised = ui_float(ui, "Key Value", &value, (UiNumber){.speed = sheet->units_high / 200});
        ui_tooltip(ui, "The value of the selected keys", 0);
    }
    if (edit.began || raised.began) {
        keys_grip_selection(sheet);
        sheet->grip_time = summary.time;
        sheet->grip_value = summary.value;
    }
    if (edit.changed || raised.changed) {
        float shift = edit.changed ? frame / sheet->settings.rate - sheet->grip_time : 0;
        keys_change_grips(sheet, (EditKeysChange){.shift = shift},
                          raised.changed ? value - sheet->grip_value : 0, true);
    }
    if (edit.ended || raised.ended || edit.cancelled || raised.cancelled) {
        keys_end_gesture(sheet, edit.ended || raised.ended);
    }
}

void keys_footer(KeysSheet *sheet) {
    static const char *const views[] = {"Dope Sheet", "Curves", NULL};
    int view = sheet->shows_curves;
    ui_next_width(sheet->ui, 168);
    if (ui_segments(sheet->ui, "View", &view, views, NULL) && view != sheet->shows_curves) {
        sheet->shows_curves = view;
        keys_frame(sheet, false);
        editor_request_redraw(sheet->panel->editor);
    }
    ui_divider(sheet->ui);
    clip_settings(sheet);
    key_fields(sheet);
}

void keys_key_items(KeysSheet *sheet) {
    static const char *const commands[] = {"cut-selected-keys",       "copy-selected-keys",
                                           "paste-copied-keys",       "paste-keys-on-selection",
                                           "duplicate-selected-keys", "delete-selected-keys"};
    Ui *ui = sheet->ui;
    Summary summary = summarise(sheet);
    for (int mode = 0; summary.count && modes[mode]; mode++) {
        if (ui_menu_item(ui, modes[mode], (UiMenuItem){.checked = summary.mode == mode})) {
            keys_change_selection(sheet,
                                  (EditKeysChange){.has_mode = true, .mode = (SceneKeyMode)mode});
        }
    }
    if (summary.count) {
        ui_separator(ui);
    }
    editor_menu_list(sheet->panel->editor, commands, ORR_COUNT(commands));
}

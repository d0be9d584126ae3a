/// The Animation panel: which clip it shows, playing that, and its commands.
#include "animation/clips.h"
#include "base/math.h"
#include "edit/mirror.h"
#include "editor/keys/sheet.h"
#include "scene/animation.h"
#include "scene/library.h"
#include "ui/widgets.h"

static void open_document(Panel *panel) {
    KeysSheet *sheet = panel->state;
    WorldWatchDesc desc = {{SCENE_CHANNEL, SCENE_POINTER, SCENE_KEY_MODES}};
    *sheet = (KeysSheet){panel,
                         panel->ui,
                         .watch = world_watch_create(panel->world, &desc),
                         .shows_curves = sheet->shows_curves,
                         .seconds_wide = 2,
                         .units_high = 2,
                         .settings = scene_clip_settings(panel->world, ORR_NO_ENTITY)};
}

static void close_document(Panel *panel) {
    KeysSheet *sheet = panel->state;
    edit_playhead_stop(panel->document);
    world_watch_destroy(sheet->watch);
    keys_tracks_free(sheet);
    base_array_free(&sheet->rows);
    base_array_free(&sheet->grips);
    base_map_free(&sheet->toggled);
    base_map_free(&sheet->picked);
    base_map_free(&sheet->selected);
    base_buffer_free(&sheet->text);
}

static bool moves_within(const OrrWorld *world, OrrEntity clip, OrrEntity root) {
    for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        OrrEntity target = animation_track_of(world, each).target;
        if (target.index && world_is_within(world, target, root)) {
            return true;
        }
    }
    return false;
}

/// The clip that goes with the selection, or else the present one.
static OrrEntity clip_for(const KeysSheet *sheet, OrrEntity active) {
    const OrrWorld *world = sheet->panel->world;
    OrrEntity library = scene_library(world, SCENE_CLIPS), present = sheet->playhead.clip;
    if (active.index && orr_entity_equal(orr_entity_parent(world, active), library)) {
        return active;
    }
    OrrEntity root = animation_animator_above(world, active);
    if (root.index && !sheet->playhead.auto_key && !moves_within(world, present, root)) {
        AnimationRig rig = animation_rig_of(world, root);
        AnimationMix mix;
        const OrrAnimator *animator = orr_entity_get(world, root, SCENE_ANIMATOR);
        animation_mix_find(&rig, animator->clip, animator->parameter, &mix, NULL);
        if (mix.count && !mix.clips[0].instance.index) {
            return mix.clips[0].entity;
        }
    }
    return present.index ? present : orr_entity_first_child(world, library);
}

static void advance(KeysSheet *sheet) {
    sheet->played += (float)(ui_time(sheet->ui) - sheet->clock);
    sheet->clock = ui_time(sheet->ui);
    if (sheet->played >= sheet->duration) {
        sheet->playing = sheet->settings.loop && sheet->duration > 0;
        sheet->played = sheet->playing ? fmodf(sheet->played, sheet->duration) : sheet->duration;
    }
    keys_scrub(sheet, sheet->played);
}

static void update(Panel *panel) {
    KeysSheet *sheet = panel->state;
    if (edit_mirror_origin(panel->document)) {
        return;
    }
    sheet->playhead = edit_playhead(panel->document);
    sheet->settings = scene_clip_settings(panel->world, sheet->playhead.clip);
    sheet->duration = panel->visible ? scene_clip_duration(panel->world, sheet->playhead.clip) : 0;
    uint64_t version = edit_selection_version(panel->selection);
    if (version != sheet->selection_version || !sheet->playhead.clip.index) {
        sheet->selection_version = version;
        EditPlayhead next = {clip_for(sheet, edit_selection_active(panel->selection))};
        if (!orr_entity_equal(next.clip, sheet->playhead.clip)) {
            keys_post(panel, edit_playhead_move(ui_arena(panel->ui), next, EDIT_PLAYHEAD_CLIP),
                      NULL, 0);
        }
    }
    // Nothing else says that a pose is a preview.
    if (sheet->was_visible && !panel->visible && sheet->playhead.previewing) {
        keys_end_gesture(sheet, false);
        keys_post(panel,
                  edit_playhead_move(ui_arena(panel->ui), (EditPlayhead){0}, EDIT_PLAYHEAD_PREVIEW),
                  NULL, 0);
    }
    sheet->was_visible = panel->visible;
    sheet->playing &= panel->visible && sheet->playhead.clip.index;
    if (sheet->playing) {
        advance(sheet);
    }
    if (panel->visible) {
        keys_tracks_update(sheet);
    }
    size_t count;
    const EditKey *pasted = edit_keys_pasted(panel->document, &count);
    for (size_t i = 0; sheet->awaits_paste && i < count; i++) {
        base_map_put(&sheet->selected, keys_id(pasted[i].channel, pasted[i].time), UINT64_MAX);
    }
    sheet->awaits_paste = false;
}

static void bar(KeysSheet *sheet, const char *label, UiRect rect, void (*build)(KeysSheet *sheet)) {
    ui_next_rect(sheet->ui, rect);
    ui_begin_region(sheet->ui, label, 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    build(sheet);
    ui_end_region(sheet->ui);
}

/// While the panel has the keyboard, the shortcuts that act on nodes act on keys.
static void take_shortcuts(const Panel *panel) {
    static const char *const pairs[][2] = {
        {"cut", "cut-selected-keys"},       {"copy", "copy-selected-keys"},
        {"paste", "paste-copied-keys"},     {"duplicate", "duplicate-selected-keys"},
        {"delete", "delete-selected-keys"}, {"select-all", "select-all-keys"},
        {"frame-selection", "frame-keys"},  {"frame-all", "frame-clip"},
    };
    for (size_t i = 0; i < ORR_COUNT(pairs); i++) {
        Chord chord = editor_shortcut(panel->editor, pairs[i][0]);
        if (chord && ui_take_key(panel->ui, chord)) {
            editor_invoke(panel->editor, pairs[i][1]);
        }
    }
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    KeysSheet *sheet = panel->state;
    Ui *ui = panel->ui;
    if (edit_mirror_origin(panel->document)) {
        ui_empty_state(ui, "movie", "The game is playing", "Stop it to edit clips.", NULL);
        return true;
    }
    if (!sheet->playhead.clip.index) {
        if (ui_empty_state(ui, "movie", "No clips",
                           "Select what should move, and make a clip for it.", "Create Clip")) {
            editor_invoke(panel->editor, "new-clip");
        }
        return true;
    }
    keys_tracks_update(sheet);
    if (sheet->wants_framing) {
        sheet->wants_framing = false;
        keys_frame(sheet, false);
    }
    UiRect rest = ui_available(ui);
    bar(sheet, "Toolbar", ui_cut_top(&rest, UI_BAR_HEIGHT), keys_toolbar);
    UiRect footer = ui_cut_bottom(&rest, UI_BAR_HEIGHT);
    UiRect names = ui_cut_left(&rest, floorf(glm_clamp(rest.width * 0.24f, 150, 280)));
    UiRect ruler = ui_cut_top(&rest, UI_ROW_HEIGHT), header = ui_cut_top(&names, UI_ROW_HEIGHT);
    sheet->area = rest;
    bar(sheet, "Footer", footer, keys_footer);
    if (rest.width >= UI_ROW_HEIGHT && rest.height >= UI_PADDING) {
        ui_next_rect(ui, ui_rect_inset(header, UI_GAP, 0));
        keys_add_property(sheet);
        keys_names(sheet, names);
        keys_ruler(sheet, ruler);
        keys_canvas(sheet);
    }
    take_shortcuts(panel);
    return true;
}

static KeysSheet *sheet_of(const ScriptCall *call) {
    return editor_call_panel(call)->state;
}

static bool can_edit(const ScriptCall *call) {
    return !edit_mirror_origin(call->context);
}

static bool has_clip(const ScriptCall *call) {
    return can_edit(call) && edit_playhead(call->context).clip.index;
}

static bool can_key(const ScriptCall *call) {
    return can_edit(call) && edit_selection_count(edit_document_selection(call->context));
}

static bool has_keys(const ScriptCall *call) {
    return has_clip(call) && sheet_of(call)->selected.count;
}

static bool can_paste(const ScriptCall *call) {
    return has_clip(call) && edit_keys_can_paste(call->context);
}

static bool is_playing(const ScriptCall *call) {
    return sheet_of(call)->playing;
}

static bool run_new(const ScriptCall *call) {
    EditCommand command = edit_clip_create(NULL);
    edit_post_on_selection(call->context, &command);
    editor_show_panel(sheet_of(call)->panel->editor, KEYS_PANEL_NAME);
    return true;
}

static bool run_insert(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    EditKeying keying = {
        keys_clip_for_key(sheet->panel, edit_selection_active(sheet->panel->selection)),
        edit_playhead(call->context).time};
    EditCommand command = edit_keys_insert(ui_arena(sheet->ui), keying, NULL, 0);
    edit_post_on_selection(call->context, &command);
    keys_show_playhead(sheet->panel);
    return true;
}

static bool run_play(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    sheet->playing = !sheet->playing;
    sheet->clock = ui_time(sheet->ui);
    sheet->played =
        sheet->playing && sheet->playhead.time >= sheet->duration ? 0 : sheet->playhead.time;
    keys_scrub(sheet, keys_snap(sheet, sheet->played));
    return true;
}

static bool run_step(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    sheet->playing = false;
    keys_scrub(sheet, keys_snap(sheet, sheet->playhead.time +
                                           (float)call->row->variant / sheet->settings.rate));
    return true;
}

static bool run_to_end(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    sheet->played = call->row->variant > 0 ? sheet->duration : 0;
    keys_scrub(sheet, sheet->played);
    return true;
}

static bool run_to_key(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    float nearest = INFINITY, time = sheet->playhead.time;
    BASE_EACH (track, &sheet->tracks) {
        BASE_EACH (key, &track->curve.keys) {
            float distance = (key->time - sheet->playhead.time) * (float)call->row->variant;
            if (distance > ANIMATION_INSTANT && distance < nearest) {
                nearest = distance;
                time = key->time;
            }
        }
    }
    sheet->playing = false;
    keys_scrub(sheet, time);
    return true;
}

enum { COPIES = 1, DELETES = 2 };

static bool run_take(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    if (call->row->variant & COPIES) {
        keys_change_selection(sheet, (EditKeysChange){EDIT_KEYS_COPY});
    }
    if (call->row->variant & DELETES) {
        keys_change_selection(sheet, (EditKeysChange){EDIT_KEYS_DELETE});
        base_map_free(&sheet->selected);
    }
    return true;
}

static bool run_paste(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    Panel *panel = sheet->panel;
    OrrEntity node = edit_selection_active(panel->selection);
    keys_post(panel,
              edit_keys_paste(ui_arena(sheet->ui), sheet->playhead.clip, sheet->playhead.time),
              &node, call->row->variant && node.index);
    base_map_free(&sheet->selected);
    sheet->awaits_paste = true;
    return true;
}

static bool run_duplicate(const ScriptCall *call) {
    KeysSheet *sheet = sheet_of(call);
    keys_grip_selection(sheet);
    float earliest = INFINITY;
    BASE_EACH (grip, &sheet->grips) {
        earliest = fminf(earliest, grip->key.time);
    }
    keys_change_grips(sheet, (EditKeysChange){EDIT_KEYS_DUPLICATE, sheet->playhead.time - earliest},
                      0, false);
    return true;
}

static bool run_select_all(const ScriptCall *call) {
    keys_select_tracks(sheet_of(call), 0, sheet_of(call)->tracks.count);
    return true;
}

static bool run_frame(const ScriptCall *call) {
    keys_frame(sheet_of(call), call->row->variant);
    return true;
}

static const ScriptRow commands[] = {
    {"insert-key", "Insert Key", "Edit/Animation", 430, "key-plus", "I", .run = run_insert,
     .enabled = can_key,
     .help = "Keys what has been changed in the preview, or else the selection."},
    {"new-clip", "New Clip", "Edit/Animation", 431, "plus", .run = run_new, .enabled = can_edit,
     .help = "Makes a clip for the selected node."},
};

#define ON_KEYS .enabled = has_keys
#define ON_CLIP .enabled = has_clip

static const ScriptRow focus_commands[] = {
    {"play-clip", "Play Clip", .icon = "play", .shortcut = "Space", .run = run_play, ON_CLIP,
     .checked = is_playing, .help = "Plays or pauses the clip in the Scene view."},
    {"next-frame", "Next Frame", .shortcut = "Right", .run = run_step, ON_CLIP, .variant = 1,
     .help = "Moves the playhead on."},
    {"previous-frame", "Previous Frame", .shortcut = "Left", .run = run_step, ON_CLIP,
     .variant = -1, .help = "Moves the playhead back."},
    {"next-key", "Next Key", .icon = "step-forward", .shortcut = "Up", .run = run_to_key, ON_CLIP,
     .variant = 1, .help = "Moves the playhead to the next key."},
    {"previous-key", "Previous Key", .icon = "step-backward", .shortcut = "Down", .run = run_to_key,
     ON_CLIP, .variant = -1, .help = "Moves the playhead to the key before."},
    {"clip-start", "Start of Clip", .icon = "skip-previous", .shortcut = "Shift+Left",
     .run = run_to_end, ON_CLIP, .help = "Moves the playhead to the first frame."},
    {"clip-end", "End of Clip", .icon = "skip-next", .shortcut = "Shift+Right", .run = run_to_end,
     ON_CLIP, .variant = 1, .help = "Moves the playhead to the last key."},
    {"cut-selected-keys", "Cut Keys", .icon = "content-cut", .run = run_take, ON_KEYS,
     .variant = COPIES | DELETES, .help = "Copies and deletes the selected keys."},
    {"copy-selected-keys", "Copy Keys", .icon = "content-copy", .run = run_take, ON_KEYS,
     .variant = COPIES, .help = "Copies the selected keys."},
    {"delete-selected-keys", "Delete Keys", .icon = "delete", .run = run_take, ON_KEYS,
     .variant = DELETES, .help = "Deletes the selected keys."},
    {"paste-copied-keys", "Paste Keys", .icon = "content-paste", .run = run_paste,
     .enabled = can_paste, .help = "Pastes keys at the playhead."},
    {"paste-keys-on-selection", "Paste Keys on Selection", .icon = "content-paste",
     .shortcut = "Ctrl+Shift+V", .run = run_paste, .enabled = can_paste, .variant = 1,
     .help = "Pastes one node's keys on the selected node."},
    {"duplicate-selected-keys", "Duplicate Keys", .icon = "content-duplicate", .run = run_duplicate,
     ON_KEYS, .help = "Repeats the selected keys at the playhead."},
    {"select-all-keys", "Select All Keys", .run = run_select_all, ON_CLIP,
     .help = "Selects every key that shows."},
    {"frame-keys", "Frame Selected Keys", .run = run_frame, ON_CLIP, .variant = 1,
     .help = "Fits the view to the selected keys."},
    {"frame-clip", "Frame Clip", .run = run_frame, ON_CLIP, .help = "Fits the view to the clip."},
};

const PanelDesc editor_animation_panel = {
    KEYS_PANEL_NAME,
    "movie",
    UI_REGION_FIXED,
    .state_size = sizeof(KeysSheet),
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
    .commands = commands,
    .command_count = ORR_COUNT(commands),
    .focus_commands = focus_commands,
    .focus_command_count = ORR_COUNT(focus_commands),
};

/// What other panels' context menus offer about the past.
#include "editor/inspector/labels.h"
#include "editor/timeline/state.h"
#include "ui/popup.h"

enum { MOST_WRITERS_LISTED = 8 };

/// Of each frame, for reading the recording.
static const double peek_seconds = 0.02;

static bool biggest_item(Ui *ui, const LinkChange *change) {
    const char *text =
        ui_format(ui, "Biggest jump: %s by %s, at tick %s", timeline_jump_text(ui, change),
                  change->writer, inspector_number(ui, change->tick));
    return ui_menu_item(ui, "Biggest Jump", (UiMenuItem){"flash", text});
}

static bool writer_item(Ui *ui, const TimelineLedger *ledger, const TimelineWriter *writer) {
    const char *name = orr_name_text(writer->name);
    size_t count = writer->changes.count;
    const char *text = count == 1
                           ? ui_format(ui, "%s: once, at tick %s", name,
                                       inspector_number(ui, ledger->changes[writer->biggest].tick))
                           : ui_format(ui, "%s: %s", name, inspector_count(ui, count, "time"));
    return ui_menu_item(ui, name, (UiMenuItem){"pencil", text});
}

/// The changes that stand out. Returns the place of the one that was chosen, or SIZE_MAX.
static size_t suspect_items(Ui *ui, const TimelineLedger *ledger) {
    ui_separator(ui);
    // A list that is still growing would move under the mouse.
    if (!ledger->complete || !ledger->count) {
        ui_menu_heading(ui, ledger->complete ? "Nothing has changed it" : "Reading the recording…");
        return SIZE_MAX;
    }
    size_t biggest = timeline_ledger_biggest(ledger, NULL), chosen = SIZE_MAX;
    if (timeline_jump(&ledger->changes[biggest]) != 0 &&
        biggest_item(ui, &ledger->changes[biggest])) {
        chosen = biggest;
    }
    ui_menu_heading(ui, "Writers, rarest first");
    for (size_t i = 0; i < BASE_MIN(ledger->writers.count, MOST_WRITERS_LISTED); i++) {
        const TimelineWriter *writer = &ledger->writers.items[i];
        chosen = writer_item(ui, ledger, writer) ? writer->biggest : chosen;
    }
    return chosen;
}

void timeline_field_items(const Panel *panel, OrrEntity entity, OrrComponent component,
                          const OrrField *field) {
    Ui *ui = panel->ui;
    Editor *editor = panel->editor;
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(panel->world), component);
    TimelineTopic topic = {orr_entity_id(panel->world, entity), orr_name(desc->name),
                           orr_name(field->name)};
    TimelineChanges *changes = timeline_changes(editor);
    changes->peeking = true;
    timeline_ledger_open(&changes->peeked, topic);
    timeline_ledger_update(&changes->peeked, play_recording(editor), peek_seconds);
    if (!changes->peeked.complete) {
        editor_request_redraw(editor);
    }

    bool show = ui_menu_item(ui, "Plot and History", (UiMenuItem){"chart-line"});
    UiMenuItem pause = {"pause-octagon-outline", .checked = timeline_breaks_on(editor, topic)};
    if (ui_menu_item(ui, "Pause When It Changes", pause)) {
        timeline_toggle_break(editor, topic);
    }
    size_t suspect = play_recording(editor) ? suspect_items(ui, &changes->peeked) : SIZE_MAX;
    if (show || suspect != SIZE_MAX) {
        timeline_raise(editor, TIMELINE_PANEL_NAME);
        timeline_changes_show(editor, &changes->peeked,
                              inspector_entity_name(ui, panel->world, entity),
                              field->hint == ORR_HINT_ANGLE ? "rad" : field->unit);
    }
    if (suspect != SIZE_MAX) {
        timeline_changes_go(editor, suspect);
    }
}

void timeline_life_item(Editor *editor, OrrId entity, const char *name) {
    UiMenuItem item = {"history", .disabled = !play_recording(editor)};
    if (ui_menu_item(editor_ui(editor), "Who Spawned or Destroyed It?", item)) {
        TimelineLedger ledger = {0};
        timeline_ledger_open(&ledger, (TimelineTopic){entity});
        timeline_changes_show(editor, &ledger, name, NULL);
    }
}

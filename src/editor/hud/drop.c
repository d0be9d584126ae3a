/// Pictures and prefabs that are dragged onto the board from the Project panel.
#include "editor/hud/board.h"

#include "editor/project/drop.h"
#include "ui/list.h"

/// The container under the pointer, or else the active node's canvas, or else the frontmost.
static const HudBox *find_holder(const Board *board, const HudBox *under) {
    const HudBoxes *boxes = hud_boxes(board->hud);
    if (!under) {
        const HudBox *active = hud_find(board->hud, edit_selection_active(board->panel->selection));
        return &boxes->items[(active ? active : &base_array_last(boxes))->canvas];
    }
    while (!edit_hud_holds_others(board->panel->world, under->entity)) {
        under = &boxes->items[under->parent];
    }
    return under;
}

/// An image keeps its texture unless it is selected, or a backdrop would take every drop.
static bool takes_texture(const Board *board, OrrEntity element) {
    const Panel *panel = board->panel;
    const OrrHudImage *image = orr_entity_get(panel->world, element, SCENE_HUD_IMAGE);
    return image && !orr_entity_alive(panel->world, image->camera) &&
           (!orr_entity_alive(panel->world, image->texture) ||
            edit_selection_has(panel->selection, element));
}

static void offer_picture(Board *board, const char *path, const HudBox *box) {
    const Panel *panel = board->panel;
    UiRect mark = board_place(board, box->rect, box->scale);
    if (!ui_drop_accept(panel->ui, mark)) {
        return;
    }
    UiPoint mouse = ui_mouse(panel->ui)->position;
    UiPoint middle = ui_rect_center(board_place(board, box->content, box->scale));
    float points = board_points_per_unit(board, box->scale);
    const float offset[] = {roundf((mouse.x - middle.x) / points),
                            roundf((mouse.y - middle.y) / points)};
    EditCommand command = takes_texture(board, box->entity)
                              ? edit_hud_set_picture(panel->world, &box->entity, path)
                              : edit_hud_add_picture(box->entity, path, offset);
    edit_post(panel->document, &command);
    editor_show_panel(panel->editor, panel->name);
}

void board_accept_drops(Board *board) {
    Panel *panel = board->panel;
    ProjectPaths files = project_drop_target(panel->ui);
    if (!files.count) {
        return;
    }
    OrrEntity hovered = board_pick(board, ui_mouse(panel->ui)->position);
    const HudBox *under = hud_find(board->hud, hovered), *holder = find_holder(board, under);
    if (!asset_path_is_image(files.items[0])) {
        project_offer_instances(panel, files, board_place(board, holder->rect, holder->scale),
                                (EditCommand){.parent = holder->entity});
    } else if (files.count > 1) {
        ui_drop_refuse(panel->ui, "Drop pictures one at a time");
    } else {
        offer_picture(board, files.items[0], takes_texture(board, hovered) ? under : holder);
    }
}

#include "editor/library/details.h"

#include "base/math.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "editor/material/preview.h"
#include "editor/shell/wording.h"
#include "scene/animation.h"
#include "ui/widgets.h"

#include <string.h>

// Models

typedef struct ModelCounts {
    size_t vertices, triangles, morph_targets, bytes;
    uint32_t attributes; ///< A bit for each of a primitive's fields that holds anything.
} ModelCounts;

static const OrrComponentDesc *primitive_schema(const OrrWorld *world) {
    return orr_registry_get(orr_world_registry(world), SCENE_PRIMITIVE);
}

static ModelCounts count_model(const OrrWorld *world, OrrEntity model) {
    const OrrComponentDesc *schema = primitive_schema(world);
    ModelCounts counts = {0};
    for (OrrEntity child = orr_entity_first_child(world, model); child.index;
         child = orr_entity_next_sibling(world, child)) {
        const ScenePrimitive *primitive = orr_entity_get(world, child, SCENE_PRIMITIVE);
        if (!primitive) {
            continue;
        }
        counts.vertices += scene_primitive_vertex_count(primitive);
        counts.triangles += scene_primitive_triangle_count(primitive);
        counts.morph_targets =
            BASE_MAX(counts.morph_targets, scene_primitive_morph_count(primitive));
        for (uint32_t i = 0; i < schema->field_count; i++) {
            size_t count = 0;
            if (schema->fields[i].list) {
                world_field_elements(&schema->fields[i], primitive, &count);
            }
            counts.bytes += count * world_type_size(schema->fields[i].type);
            counts.attributes |= (uint32_t)(count > 0) << i;
        }
    }
    return counts;
}

static const char *attribute_names(Ui *ui, const OrrWorld *world, uint32_t attributes) {
    const OrrComponentDesc *schema = primitive_schema(world);
    const char *names = NULL;
    for (uint32_t i = 0; i < schema->field_count; i++) {
        if (attributes & 1u << i && schema->fields[i].offset != offsetof(ScenePrimitive, indices)) {
            const char *name = inspector_title(ui, schema->fields[i].name);
            names = names ? ui_format(ui, "%s, %s", names, name) : name;
        }
    }
    return names ? names : "None";
}

/// A slot for each primitive. They belong to the model, whichever node they are reached through.
static void material_slots(InspectorForm *form, OrrEntity model) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    uint32_t count = orr_entity_child_count(world, model), index = 0;
    if (count > 1 && !ui_subsection(ui, "Materials", true)) {
        return;
    }
    for (OrrEntity primitive = orr_entity_first_child(world, model); primitive.index;
         primitive = orr_entity_next_sibling(world, primitive), index++) {
        float top = ui_available(ui).y;
        if (top > 2 * ui_screen(ui).height) {
            ui_allocate(ui, 0, (float)(count - index) * (UI_ROW_HEIGHT + UI_GAP) - UI_GAP);
            break;
        }
        if (top < -ui_screen(ui).height || !orr_entity_get(world, primitive, SCENE_PRIMITIVE)) {
            ui_allocate(ui, 0, UI_ROW_HEIGHT);
            continue;
        }
        InspectorSubject subject = inspector_subject_of(world, &primitive);
        InspectorPlace place = inspector_place(&subject, SCENE_PRIMITIVE, "material");
        inspector_field(form, &place, count > 1 ? ui_format(ui, "Material %u", index) : NULL);
    }
}

/// Saves adding a mesh's weights one by one. They start as the model's.
static void weights_button(InspectorForm *form, OrrEntity model) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    const ScenePrimitive *first =
        orr_entity_get(world, orr_entity_first_child(world, model), SCENE_PRIMITIVE);
    size_t count = first ? scene_primitive_morph_count(first) : 0;
    InspectorPlace place = inspector_place(&form->subject, SCENE_MESH, "weights");
    if (count == 0 || *(OrrBlob *const *)inspector_place_value(&place, form->subject.active) ||
        inspector_place_mixed(&place)) {
        return;
    }
    UiButton button = {"tune",
                       ui_format(ui, "Pose %s", inspector_count(ui, count, "Morph Target"))};
    if (ui_button_with(ui, "Pose", button)) {
        const SceneModel *rest = orr_entity_get(world, model, SCENE_MODEL);
        float *weights = BASE_ARENA_NEW(ui_arena(ui), float, count);
        memcpy(weights, orr_blob_data(rest->weights),
               BASE_MIN(orr_blob_size(rest->weights), count * sizeof(float)));
        OrrBlob *list = orr_blob_create(weights, count * sizeof(float));
        inspector_set(form, &place, &list);
        orr_blob_release(list);
    }
    ui_tooltip(ui, "Gives this mesh weights of its own, one for each target", 0);
}

static void mesh_details(InspectorForm *form) {
    InspectorPlace place = inspector_place(&form->subject, SCENE_MESH, "model");
    if (!inspector_place_mixed(&place)) {
        const OrrEntity *model = inspector_place_value(&place, form->subject.active);
        weights_button(form, *model);
        material_slots(form, *model);
    }
}

/// To the millimetre, unless that would leave nothing.
static double rounded(double metres) {
    return metres < 0.001 ? metres : round(metres * 1000) / 1000;
}

static void model_details(InspectorForm *form, OrrEntity model) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    ModelCounts counts = count_model(world, model);
    SceneBounds bounds = scene_model_bounds(world, model);
    vec3s size =
        scene_bounds_empty(bounds) ? GLMS_VEC3_ZERO : glms_vec3_sub(bounds.max, bounds.min);
    inspector_fact(ui, "Primitives", inspector_number(ui, orr_entity_child_count(world, model)));
    inspector_fact(ui, "Vertices", inspector_number(ui, counts.vertices));
    inspector_fact(ui, "Triangles", inspector_number(ui, counts.triangles));
    inspector_fact(ui, "Morph Targets", inspector_number(ui, counts.morph_targets));
    inspector_fact(ui, "Attributes", attribute_names(ui, world, counts.attributes));
    inspector_fact(
        ui, "Size",
        ui_format(ui, "%g × %g × %g m", rounded(size.x), rounded(size.y), rounded(size.z)));
    inspector_fact(ui, "Memory", shell_size_text(ui, counts.bytes));
}

// Images

static bool inspect_image(const OrrWorld *world, OrrEntity image, AssetImageInfo *info,
                          OrrError *error) {
    const SceneImage *value = orr_entity_get(world, image, SCENE_IMAGE);
    *info = (AssetImageInfo){0};
    if (!value) {
        return orr_fail(error, "it has no image. Choose one above");
    }
    if (!value->bytes) {
        return orr_fail(error, "its file is missing");
    }
    return asset_image_inspect(orr_blob_data(value->bytes), orr_blob_size(value->bytes), info,
                               error);
}

static size_t texture_bytes(const Gpu *gpu, GpuTexture texture) {
    GpuTextureDesc desc = gpu_texture_desc(gpu, texture);
    size_t bytes = 0;
    for (uint32_t level = 0; level < desc.levels; level++) {
        bytes += gpu_format_size(desc.format, BASE_MAX(desc.width >> level, 1),
                                 BASE_MAX(desc.height >> level, 1));
    }
    return bytes;
}

static void image_details(InspectorForm *form, OrrEntity image) {
    Ui *ui = form->ui;
    Panel *panel = form->panel;
    AssetImageInfo info;
    OrrError error = {"its pixels are damaged, or in a form that isn't supported"};
    bool readable = inspect_image(panel->world, image, &info, &error);
    RenderImageInfo loaded = {.state = RENDER_IMAGE_BROKEN};
    if (readable) {
        loaded = render_image(panel->renderer, image);
    }
    if (loaded.state == RENDER_IMAGE_BROKEN) {
        ui_banner(ui, "alert", UI_COLOR_WARNING,
                  ui_format(ui, "This can't be shown: %s.", error.message));
    }
    if (info.format) {
        const SceneImage *value = orr_entity_get(panel->world, image, SCENE_IMAGE);
        inspector_fact(ui, "Format", info.format);
        inspector_fact(ui, "File Size", shell_size_text(ui, orr_blob_size(value->bytes)));
    }
    if (readable) {
        inspector_fact(ui, "Size", ui_format(ui, "%u × %u", info.width, info.height));
    }
    if (loaded.state == RENDER_IMAGE_READY) {
        inspector_fact(ui, "Mip Levels", inspector_number(ui, loaded.levels));
        inspector_fact(ui, "Memory",
                       shell_size_text(ui, texture_bytes(panel->gpu, loaded.texture)));
    }
}

// Any kind

static const char *duration(Ui *ui, const OrrWorld *world, OrrEntity clip) {
    return ui_format(ui, "%.2f s", scene_clip_duration(world, clip));
}

void library_details(InspectorForm *form, OrrComponent component) {
    Ui *ui = form->ui;
    OrrWorld *world = form->panel->world;
    OrrEntity entity = form->subject.active;
    if (component == SCENE_MESH) {
        mesh_details(form);
    }
    if (form->subject.count > 1 || !library_of_kind(world, component).index) {
        return;
    }
    if (component == SCENE_SCENE) {
        inspector_fact(ui, "Root Nodes",
                       inspector_number(ui, orr_entity_child_count(world, entity)));
        return;
    }
    if (component == SCENE_CLIP) {
        inspector_fact(ui, "Duration", duration(ui, world, entity));
        inspector_fact(ui, "Channels", inspector_number(ui, orr_entity_child_count(world, entity)));
        return;
    }
    if (component == SCENE_MODEL) {
        model_details(form, entity);
    } else if (component == SCENE_TEXTURE || component == SCENE_IMAGE) {
        image_details(form, material_image_of(world, entity));
    }
    inspector_fact(ui, "Users",
                   inspector_number(ui, library_count_users(&form->users, world, entity)));
    if (component == SCENE_MODEL) {
        material_slots(form, entity);
    }
}

const char *library_summary(Ui *ui, const OrrWorld *world, OrrEntity entity) {
    const SceneSkin *skin = orr_entity_get(world, entity, SCENE_SKIN);
    OrrEntity image = material_image_of(world, entity);
    AssetImageInfo info;
    if (skin) {
        return inspector_count(ui, scene_skin_joint_count(skin), "joint");
    }
    if (image.index) {
        return inspect_image(world, image, &info, NULL)
                   ? ui_format(ui, "%u × %u", info.width, info.height)
                   : "Unreadable";
    }
    if (orr_entity_get(world, entity, SCENE_MODEL)) {
        return inspector_count(ui, count_model(world, entity).triangles, "tri");
    }
    return orr_entity_get(world, entity, SCENE_CLIP) ? duration(ui, world, entity) : NULL;
}

// A custom shader's part of the material editor: its error, and a widget for each uniform.

#include "editor/material/material.h"

#include "base/blob.h"
#include "base/json.h"
#include "base/path.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "render/shader.h"
#include "scene/library.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <ctype.h>

static const char starter[] =
    "// Each uniform is a field in the material editor. Save this file to see a change.\n"
    "uniform vec3 stripe_color = vec3(1.0, 0.35, 0.05); // color\n"
    "uniform float stripes = 8.0; // 1..40 How many there are across the UVs\n"
    "\n"
    "// Given the material's own values. Change any of f.color, alpha, metallic, roughness,\n"
    "// normal, emission and occlusion, from f.position, to_eye, facing, tangent, bitangent, uv,\n"
    "// uv1 and time.\n"
    "void surface(inout Fragment f) {\n"
    "    float wave = sin(2.0 * PI * stripes * f.uv.y);\n"
    "    f.color = mix(f.color, stripe_color, smoothstep(-0.1, 0.1, wave));\n"
    "}\n";

/// From the project's root, after the material.
static const char *unused_path(InspectorForm *form, const char *root) {
    Arena *arena = ui_arena(form->ui);
    SceneLabel label;
    char *stem = base_arena_format(arena, "%.60s",
                                   scene_label(form->panel->world, form->subject.active, &label));
    for (char *letter = stem; *letter; letter++) {
        *letter = (char)(isalnum((unsigned char)*letter) ? tolower(*letter) : '_');
    }
    const char *path = base_arena_format(arena, "shaders/%s" RENDER_SHADER_EXTENSION, stem);
    for (int i = 2; base_file_info(base_path_join(arena, root, path)).exists; i++) {
        path = base_arena_format(arena, "shaders/%s_%d" RENDER_SHADER_EXTENSION, stem, i);
    }
    return path;
}

static void make_file(InspectorForm *form, AssetProject *project) {
    Arena *arena = ui_arena(form->ui);
    const char *path = unused_path(form, asset_project_root(project));
    const char *whole = base_path_join(arena, asset_project_root(project), path);
    OrrError error;
    if (!base_folder_create(base_path_folder(arena, whole), &error) ||
        !base_file_write(whole, starter, strlen(starter), &error)) {
        editor_notify(form->panel->editor, NOTICE_ERROR, "%s", error.message);
        return;
    }
    asset_catalog_refresh(asset_project_catalog(project), NULL);
    InspectorPlace place = inspector_place(&form->subject, SCENE_SHADER, "file");
    inspector_set(form, &place, &(OrrName){orr_name(path)});
    editor_notify(form->panel->editor, NOTICE_SUCCESS, "Made %s. Edit it in any text editor", path);
}

static void offer_file(InspectorForm *form) {
    AssetProject *project = editor_project(form->panel->editor);
    if (!asset_project_root(project)) {
        ui_note(form->ui, "Shaders are files of a project. Save the scene in one to use them.");
    } else if (ui_button_with(form->ui, "New Shader", (UiButton){.icon = "plus"})) {
        make_file(form, project);
    }
}

static const SceneShader *shader_of(const InspectorForm *form, size_t index) {
    return orr_entity_get(form->panel->world, form->subject.entities[index], SCENE_SHADER);
}

/// The parameters with one changed, or taken out if `value` is NULL. Release it.
static OrrBlob *with_value(Arena *arena, const OrrBlob *old, const RenderUniform *uniform,
                           const vec4s *value) {
    JsonValue *json =
        old ? base_json_parse(arena, orr_blob_data(old), orr_blob_size(old), NULL) : NULL;
    json = base_json_is(json, JSON_OBJECT) ? json : base_json_new(arena, JSON_OBJECT);
    if (!value) {
        base_json_remove(json, uniform->name);
        return json->count ? base_blob_from_text(base_json_format(arena, json)) : NULL;
    }
    JsonValue *member =
        uniform->type == RENDER_UNIFORM_BOOL ? base_json_new_bool(arena, value->x != 0)
        : uniform->count == 1                ? base_json_new_float(arena, value->x)
                              : base_json_new_floats(arena, value->raw, uniform->count);
    base_json_set(arena, json, uniform->name, member);
    return base_blob_from_text(base_json_format(arena, json));
}

/// Each material keeps its other parameters.
static void follow(InspectorForm *form, const RenderUniform *uniform, UiEdit edit,
                   const vec4s *value) {
    Arena *arena = ui_arena(form->ui);
    size_t count = edit.changed ? form->subject.count : 0;
    OrrBlob **texts = BASE_ARENA_NEW(arena, OrrBlob *, count + 1);
    for (size_t i = 0; i < count; i++) {
        texts[i] = with_value(arena, shader_of(form, i)->parameters, uniform, value);
    }
    InspectorPlace place = inspector_place(&form->subject, SCENE_SHADER, "parameters");
    const char *label = ui_format(form->ui, "%s %s", value ? "Set" : "Reset", uniform->name);
    inspector_follow(form, &place, edit,
                     (EditCommand){.value = texts, .per_target = true, .label = label});
    for (size_t i = 0; i < count; i++) {
        orr_blob_release(texts[i]);
    }
}

static UiEdit value_widget(Ui *ui, const char *label, const RenderUniform *uniform, vec4s *value,
                           uint32_t mixed) {
    if (uniform->type == RENDER_UNIFORM_BOOL) {
        bool on = value->x != 0;
        bool clicked = ui_checkbox(ui, label, &on, mixed);
        value->x = on;
        return (UiEdit){.changed = clicked, .ended = clicked};
    }
    if (uniform->is_color && uniform->count >= 3) {
        return ui_color_field(ui, label, value->raw, uniform->count, mixed);
    }
    bool bounded = uniform->min < uniform->max;
    UiNumber number = {bounded ? uniform->min : -FLT_MAX, bounded ? uniform->max : FLT_MAX,
                       .integer = uniform->type == RENDER_UNIFORM_INT, .slider = bounded,
                       .mixed = mixed};
    return uniform->count > 1 ? ui_vector(ui, label, value->raw, uniform->count, number)
                              : ui_float(ui, label, value->raw, number);
}

static void parameter_row(InspectorForm *form, const RenderUniform *uniform, vec4s value,
                          uint32_t mixed) {
    Ui *ui = form->ui;
    const char *label = inspector_title(ui, uniform->name);
    ui_begin_property(ui, label, uniform->help);
    if (ui_begin_context_menu(ui, "Field")) {
        form->busy = true;
        if (ui_menu_item(ui, "Reset", (UiMenuItem){.icon = "backup-restore"})) {
            follow(form, uniform, (UiEdit){.changed = true, .ended = true}, NULL);
        }
        ui_end_popup(ui);
    }
    UiEdit edit = value_widget(ui, label, uniform, &value, mixed);
    follow(form, uniform, edit, &value);
    ui_end_property(ui);
}

static void uniform_rows(InspectorForm *form, const RenderShader *shader) {
    vec4s values[CUSTOM_PARAMETERS], others[CUSTOM_PARAMETERS];
    uint32_t mixed[CUSTOM_PARAMETERS] = {0};
    render_shader_values(shader, shader_of(form, form->subject.count - 1)->parameters, values);
    for (size_t i = 0; i + 1 < form->subject.count; i++) {
        render_shader_values(shader, shader_of(form, i)->parameters, others);
        for (uint32_t j = 0; j < 4 * shader->parameter_count; j++) {
            mixed[j / 4] |= (uint32_t)(others[j / 4].raw[j % 4] != values[j / 4].raw[j % 4])
                            << j % 4;
        }
    }
    for (uint32_t i = 0; i < shader->parameter_count; i++) {
        parameter_row(form, &shader->parameters[i], values[i], mixed[i]);
    }
    for (uint32_t i = 0; i < shader->sampler_count; i++) {
        InspectorPlace place =
            inspector_place(&form->subject, SCENE_SHADER, ui_format(form->ui, "texture_%u", i));
        inspector_field(form, &place, inspector_title(form->ui, shader->samplers[i].name));
    }
}

void material_shader_fields(InspectorForm *form) {
    InspectorPlace place = inspector_place(&form->subject, SCENE_SHADER, "file");
    OrrName file = *(const OrrName *)inspector_place_value(&place, form->subject.active);
    if (inspector_place_mixed(&place)) {
        return;
    }
    if (!file) {
        offer_file(form);
        return;
    }
    const RenderShader *shader = render_shader(form->panel->renderer, file);
    if (!shader) {
        ui_progress(form->ui, "Compiling", -1);
        return;
    }
    if (shader->problem) {
        ui_banner(form->ui, "alert-circle", UI_COLOR_ERROR, shader->problem);
    }
    uniform_rows(form, shader);
}

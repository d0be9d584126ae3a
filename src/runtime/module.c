/// Loading the game's code, and what it registers.
#include "platform/library.h"
#include "runtime/state.h"
#include "world/field.h"
#include "world/migrate.h"

RuntimeModule *runtime_registering(OrrGame *game, const char *call) {
    if (!game->registering) {
        runtime_misuse(game, call, "it works only inside orr_game_register");
    }
    return game->registering;
}

static const char *keep_text(const char *text) {
    return text ? orr_name_text(orr_name(text)) : NULL;
}

static void copy_field(Arena *arena, OrrField *field) {
    const char **texts[] = {&field->name, &field->refers_to, &field->unit, &field->help,
                            &field->when};
    for (size_t i = 0; i < ORR_COUNT(texts); i++) {
        *texts[i] = keep_text(*texts[i]);
    }
    uint32_t count = world_field_option_count(field);
    const char **options = count ? BASE_ARENA_NEW(arena, const char *, count + 1) : NULL;
    for (uint32_t i = 0; i < count; i++) {
        options[i] = keep_text(field->options[i]);
    }
    field->options = options;
}

static const OrrAction *copy_actions(Arena *arena, const OrrAction *actions) {
    size_t count = 0;
    while (actions[count].label) {
        count++;
    }
    OrrAction *copies = BASE_ARENA_NEW(arena, OrrAction, count + 1);
    for (size_t i = 0; i < count; i++) {
        copies[i] = (OrrAction){keep_text(actions[i].label), keep_text(actions[i].command)};
    }
    return copies;
}

static OrrComponentDesc copy_component(Arena *arena, OrrComponentDesc desc) {
    desc.name = keep_text(desc.name);
    desc.icon = keep_text(desc.icon);
    desc.help = keep_text(desc.help);
    desc.group = keep_text(desc.group);
    desc.defaults = desc.defaults ? base_arena_copy(arena, desc.defaults, desc.size) : NULL;
    desc.actions = desc.actions ? copy_actions(arena, desc.actions) : NULL;
    if (desc.fields) {
        OrrField *fields = base_arena_copy(arena, desc.fields, desc.field_count * sizeof *fields);
        for (uint32_t i = 0; i < desc.field_count; i++) {
            copy_field(arena, &fields[i]);
        }
        desc.fields = fields;
    }
    return desc;
}

OrrComponent orr_game_add_component(OrrGame *game, const OrrComponentDesc *desc) {
    RuntimeModule *module = runtime_registering(game, __func__);
    if (!module || !RUNTIME_IS_GIVEN(game, desc) || !RUNTIME_IS_TEXT(game, desc->name)) {
        return 0;
    }
    OrrComponent known = orr_registry_find(game->registry, desc->name);
    if (known && known <= game->timer) {
        return RUNTIME_MISUSE(game, "the engine has a component named %s", desc->name);
    }
    if (desc->derived_from) {
        return RUNTIME_MISUSE(game, "%s is derived, which a game's can't be", desc->name);
    }
    OrrError error;
    OrrComponentDesc copy = copy_component(&game->arena, *desc);
    if (!world_registry_add(module->components, &copy, &error)) {
        return RUNTIME_MISUSE(game, "%s", error.message);
    }
    return known ? known : world_registry_count(game->registry) + ++module->new_components;
}

static void add_system(OrrGame *game, const char *call, RuntimeSystem system) {
    RuntimeModule *module = runtime_registering(game, call);
    if (!module || !runtime_is_text(game, call, "name", system.desc.name)) {
        return;
    }
    if (system.phase > ORR_MENU || !(system.run || system.desc.run)) {
        runtime_misuse(game, call, "%s needs a phase and a function to run", system.desc.name);
        return;
    }
    system.desc.name = keep_text(system.desc.name);
    base_array_push(&module->systems, system);
}

void orr_game_add_system(OrrGame *game, OrrPhase phase, const char *name,
                         void (*run)(OrrGame *game)) {
    add_system(game, __func__, (RuntimeSystem){game, phase, run, {name}});
}

/// A component that is added after the system that names it is still zero, and would end the query.
static bool has_gap(const OrrQuery *query) {
    bool gap = !query->terms[0].component;
    for (size_t i = 1; i < ORR_MAX_TERMS; i++) {
        const OrrTerm *term = &query->terms[i];
        gap |= term->component ? !term[-1].component : term->access != ORR_READ;
    }
    return gap;
}

void orr_game_add_parallel_system(OrrGame *game, OrrPhase phase, const OrrSystemDesc *desc) {
    if (!RUNTIME_IS_GIVEN(game, desc)) {
        return;
    }
    if (desc->name && has_gap(&desc->query)) {
        RUNTIME_MISUSE(game, "the query of %s lacks a component. Add components first", desc->name);
        return;
    }
    add_system(game, __func__, (RuntimeSystem){game, phase, NULL, *desc});
}

void runtime_module_destroy(RuntimeModule *module) {
    if (!module) {
        return;
    }
    world_registry_destroy(module->components);
    script_table_destroy(module->console);
    base_cvars_destroy(module->variables);
    base_array_free(&module->systems);
    base_array_free(&module->actions);
    base_array_free(&module->archetypes);
    base_array_free(&module->views);
    base_arena_free(&module->arena);
    base_free(module);
}

/// A library stays loaded to the end, since an asset type or a pointer to text may still be its.
static bool load_library(OrrGame *game, RuntimeCode *code, OrrError *error) {
    Library *library = platform_library_open(code->library, error);
    if (!library) {
        return false;
    }
    base_array_push(&game->libraries, library);
    code->entry = (void (*)(OrrGame *))platform_library_find(library, "orr_game_register");
    return code->entry || orr_fail(error, "the game's code doesn't define orr_game_register");
}

static void keep_tuned_variables(const Cvars *old, Cvars *variables) {
    for (size_t i = 0; i < base_cvars_count(old); i++) {
        const char *name = base_cvars_at(old, i)->name;
        if (!base_cvar_is_default(old, name) && base_cvars_find(variables, name)) {
            base_cvar_set(variables, name, base_cvar_number(old, name));
        }
    }
}

/// A component that the new code lacks stays, with its values, in case the next has it again.
static void take_up(OrrGame *game, RuntimeModule *module) {
    for (OrrComponent each = 1; each <= world_registry_count(module->components); each++) {
        const OrrComponentDesc *added = orr_registry_get(module->components, each);
        OrrComponentDesc desc = *added;
        desc.defaults = base_arena_copy(&game->arena, added->defaults, added->size);
        if (orr_registry_find(game->registry, desc.name)) {
            world_migrate(game->world, game->registry, &desc);
        } else {
            runtime_add_own_component(game, &desc);
        }
    }
    world_registry_destroy(module->components);
    module->components = NULL;
    if (game->module) {
        keep_tuned_variables(game->module->variables, module->variables);
    }
    runtime_module_destroy(game->module);
    game->module = module;
    runtime_archetypes_publish(game);
    runtime_schedule(game);
}

bool runtime_reload(OrrGame *game, RuntimeCode code, OrrError *error) {
    if (code.library && !load_library(game, &code, error)) {
        return false;
    }
    RuntimeModule *module = BASE_NEW(MEMORY_GENERAL, RuntimeModule);
    module->components = world_registry_create();
    module->variables = base_cvars_create();
    module->console = runtime_console_create();
    game->registering = module;
    if (code.entry) {
        asset_loader_outdate_types(asset_project_assets(game->project));
        runtime_set_running("orr_game_register");
        code.entry(game);
        runtime_set_running(NULL);
    }
    runtime_players_add_actions(game);
    game->registering = NULL;
    if (module->fault.message[0]) {
        orr_fail(error, "%s", module->fault.message);
        runtime_module_destroy(module);
        return false;
    }
    take_up(game, module);
    return true;
}

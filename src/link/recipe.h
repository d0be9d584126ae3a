/// What a project's build consists of, before any of it is run.
#pragma once

#include "link/build.h"

typedef struct LinkRecipe {
    LinkWords sources; ///< Absolute.
    LinkWords folders; ///< Those that were searched for sources.
    LinkWords compile; ///< The compiler and its flags.
    LinkWords libraries;
    bool checks_addresses; ///< It uses AddressSanitizer.
} LinkRecipe;

/// The words are in the arena. Free the recipe either way.
bool link_recipe_read(Arena *arena, const char *root, LinkRecipe *recipe, OrrError *error);
void link_recipe_free(LinkRecipe *recipe);
/// Writes compile_commands.json in the root, unless it would be the same.
bool link_recipe_export(const LinkRecipe *recipe, const char *root, OrrError *error);

/// Adds to the build what a compiler or linker printed, and the diagnostics in it.
void link_diagnostics_add(LinkBuild *build, const char *root, const char *output);

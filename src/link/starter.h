/// What a new project starts with: a little code, or a copy of a sample.
#pragma once

#include "base/arena.h"
#include "link/build.h"

typedef struct LinkTemplate {
    const char *name; ///< As typed after --template.
    const char *title, *summary;
    bool is_sample; ///< It is a copy of the sample of that name.
} LinkTemplate;

enum { LINK_TEMPLATE_COUNT = 2 };

/// The first is the default.
extern const LinkTemplate link_templates[LINK_TEMPLATE_COUNT];

/// Makes a project that is named after its folder, which is new or empty.
bool link_project_create(const char *folder, const LinkTemplate *template, OrrError *error);

/// The folder of a sample project that came with this program. NULL if it didn't.
const char *link_sample_find(Arena *arena, const char *name, OrrError *error);
/// Appends a sample's files, named from its root. What is in hidden folders is left out.
bool link_sample_list(Arena *arena, const char *sample, LinkWords *files, OrrError *error);
/// Copies those files into the folder `to`, and with them what is known of the game's components.
bool link_sample_copy(const char *sample, const LinkWords *files, const char *to, OrrError *error);

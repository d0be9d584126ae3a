/// String tables: a game's words in each language. See docs/text.md.
#pragma once

#include "base/core.h"

/// A project's table, from its root. Nothing refers to it, so a packed game takes it by name.
#define HUD_STRINGS_FILE "strings.csv"

typedef struct AssetProject AssetProject;
typedef struct HudStrings HudStrings;

/// `project` may be NULL or lack a table, and then every key stands for itself.
HudStrings *hud_strings_create(AssetProject *project);
void hud_strings_destroy(HudStrings *strings);
/// Takes up a changed file. Returns a number that grows whenever a translation may have changed.
uint64_t hud_strings_update(HudStrings *strings);

/// The key's text in the current language, or failing that in the first, or else `key` itself.
/// A translation lasts until the process ends.
const char *hud_strings_get(const HudStrings *strings, const char *key);

/// The table's languages in the order of its columns, and then NULL.
const char *hud_strings_language_at(const HudStrings *strings, size_t index);
/// It starts as the first. "" without a table.
const char *hud_strings_language(const HudStrings *strings);
/// "pt-BR" and "pt_BR.UTF-8" also find "pt". Fails, and changes nothing, if the table lacks it.
bool hud_strings_set_language(HudStrings *strings, const char *language);

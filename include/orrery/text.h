/// Translation, through the project's strings.csv. See docs/text.md.
///
/// A label whose text is a key is translated already. These are for text that code puts together.
/// A translation lasts until the game ends. Parallel systems can't call them.
#pragma once

#include <orrery/game.h>

/// The key's text in the current language, or failing that in the first, or else `key` itself.
const char *orr_translate(const OrrGame *game, const char *key);

/// Writes the translation with {0} to {9} replaced by the values, of which the last is followed
/// by NULL. Like snprintf, it returns the length that all of it needs, but it cuts no character
/// in half.
__attribute__((sentinel)) size_t orr_translate_with(const OrrGame *game, char *text, size_t size,
                                                    const char *key, ...);

/// The table's languages in the order of its columns, and then NULL.
const char *orr_language_at(const OrrGame *game, size_t index);
/// It starts as the first, and is "" without a table.
const char *orr_language(const OrrGame *game);
/// "pt-BR" and "pt_BR.UTF-8" also find "pt". Returns false if the table lacks the language.
bool orr_language_set(OrrGame *game, const char *language);

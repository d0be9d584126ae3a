/// What git needs to know about a project.
#pragma once

#include "base/core.h"

/// Writes .gitignore and .gitattributes.
bool asset_git_prepare(const char *root, OrrError *error);
/// Git takes a merge driver's command only from its own configuration, which no clone inherits.
/// If the project is in a repository and its attributes name the driver, this adds it there.
void asset_git_configure(const char *root);

/// The effects that the Create menu offers.
#pragma once

#include "edit/command.h"

/// Makes a new node into one of the objects from EDIT_WATER to EDIT_SNOW.
void edit_furnish_effect(OrrWorld *world, OrrEntity node, EditObject object);

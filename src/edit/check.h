/// What a value must satisfy before it enters a document.
#pragma once

#include "scene/components.h"

bool edit_check_name(OrrName name, OrrError *error);
/// Checks one element that is not text, and scales a quaternion to unit length. Of a vector, only
/// the floats in the `touched` mask must be in range, since a file may hold anything in the rest.
bool edit_check_element(const OrrWorld *world, const OrrField *field, void *element,
                        uint32_t touched, OrrError *error);
/// Checks text or a list, and gives the blob to store, for the caller to release.
bool edit_check_blob(const OrrWorld *world, const OrrField *field, const OrrBlob *blob,
                     OrrBlob **checked, OrrError *error);
/// The rules that join a component's fields, such as a spot's inner angle being the smaller.
bool edit_check_value(OrrComponent component, const void *value, OrrError *error);
/// Whether its arrays fit each other, and its indices its vertices.
bool edit_check_primitive(const ScenePrimitive *primitive);
/// That a world from outside has the shape and the geometry that the engine relies on.
bool edit_check_world(const OrrWorld *world, OrrError *error);

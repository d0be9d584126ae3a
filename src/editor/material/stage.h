/// A small world that shows one material or model of a document, by itself.
#pragma once

#include "scene/bounds.h"
#include "scene/shapes.h"

typedef struct MaterialStage MaterialStage;

/// The document's world must outlive it.
MaterialStage *material_stage_create(const OrrWorld *document);
void material_stage_destroy(MaterialStage *stage);
OrrWorld *material_stage_world(const MaterialStage *stage);

/// Shows a model, or a material on `shape`. The stage's world changes only if they have.
/// Returns the bounds of what is shown.
SceneBounds material_stage_show(MaterialStage *stage, OrrEntity entity, SceneShape shape);

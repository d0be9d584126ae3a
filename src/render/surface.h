/// Materials as draws need them: their values and images, custom shaders, variants and decals.
#pragma once

#include "render/device.h"
#include "render/shader.h"
#include "render/shader_material.h"
#include "scene/materials.h"
#include "world/watch.h"

// surface.c

/// An image and how to read it.
typedef struct RenderMap {
    GpuTexture texture;
    GpuSampler sampler;
} RenderMap;

typedef struct RenderSurface {
    ShaderMaterial values;
    uint32_t variant;
    uint32_t maps, features;    ///< MAP_BIT and FEATURE bits.
    const RenderShader *shader; ///< NULL unless it has a custom one.
    SceneAlphaMode alpha_mode;
    bool double_sided;
    bool is_loading;         ///< It goes without its maps for now.
    bool lets_light_through; ///< It is clear enough to cast no shadow.
    bool is_water;           ///< It stands in for water, where that pass doesn't draw.
    RenderMap slots[SLOT_COUNT];
} RenderSurface;

/// Whether what is behind it may show even where its base colour's alpha says otherwise. Such a
/// surface must be left out of any depth that stands in for the picture's.
static inline bool render_surface_is_see_through(const RenderSurface *surface) {
    bool cuts_own_holes = surface->shader || surface->features & FEATURE_PARALLAX;
    return surface->alpha_mode == SCENE_BLEND || surface->features & FEATURE_TRANSMISSION ||
           (surface->alpha_mode == SCENE_MASK && cuts_own_holes);
}

/// It lasts until render_materials_update next returns true.
RenderSurface render_materials_resolve(Renderer *renderer, OrrEntity material);
/// The slot of a map that the surface has.
uint32_t render_surface_slot(const RenderSurface *surface, uint32_t map);

// shader.c

/// A file that some material has named.
typedef struct RenderShaderFile {
    OrrName name;
    OrrAsset *asset; ///< NULL while there is no such file.
    uint64_t seen;   ///< A digest of its state when that was last reported.
    RenderShader *missing;
} RenderShaderFile;

typedef struct RenderShaders {
    AssetProject *project; ///< Retained, since its assets are.
    BASE_ARRAY(RenderShaderFile) files;
    uint64_t catalog_revision;
    float time;
} RenderShaders;

void render_shaders_free(RenderShaders *shaders);
/// Returns whether any has loaded, changed or gone.
bool render_shaders_update(Renderer *renderer);
size_t render_shaders_loading(const RenderShaders *shaders);
void render_shaders_wait(RenderShaders *shaders);

// decals.c

/// A map that has been copied into a layer of the decals' array.
typedef struct RenderDecalLayer {
    uint64_t key; ///< Zero if it holds nothing.
    bool used;
} RenderDecalLayer;

typedef struct RenderDecal {
    OrrEntity node;
    SceneDecal source;
    mat4s box; ///< From a cube that reaches 1 each way, to the world.
} RenderDecal;

typedef struct RenderDecals {
    BASE_ARRAY(RenderDecal) shown;
    Map by_node;
    BASE_ARRAY(ShaderDecal) looks; ///< One for each of their materials, without a place.
    Map by_material;
    bool looks_stale;
    uint32_t features;
    GpuTexture maps; ///< None until some decal has a map.
    BASE_ARRAY(RenderDecalLayer) layers;
} RenderDecals;

void render_decals_free(Renderer *renderer);
void render_decals_update_node(Renderer *renderer, OrrEntity node, uint32_t index);
/// Brings the looks and the array up to date, if they are stale.
void render_decals_update(Renderer *renderer);

// materials.c

typedef struct RenderMaterials {
    WorldWatch *watch, *layer_watch, *variant_watch;
    Map images;                   ///< From an image entity and a use, to a RenderImage.
    BASE_ARRAY(uint64_t) loading; ///< Keys of `images`.
    Map outgoing; ///< Like `images`: those that are drawn until their successors have loaded.
    Map reported;
    OrrName variant;
    RenderShaders shaders;
    RenderDecals decals;
} RenderMaterials;

void render_materials_init(Renderer *renderer);
void render_materials_free(Renderer *renderer);
/// Returns whether any surface may have changed.
bool render_materials_update(Renderer *renderer);
/// Starts loading a texture's image. `map` stays empty if the entity is no texture.
RenderImageState render_materials_request(Renderer *renderer, OrrEntity texture,
                                          AssetTextureUse use, RenderMap *map);
/// Whether this is the first time of asking about the entity.
bool render_materials_first_report(Renderer *renderer, OrrEntity entity);
/// Its bits of ShaderInstance.flags.
uint32_t render_tint_flags(const SceneTint *tint, size_t element);

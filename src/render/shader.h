/// Custom materials: GLSL files that define a surface function. docs/materials.md has the language.
#pragma once

#include "render/render.h"
#include "render/shader_material.h"
#include "scene/materials.h"

#define RENDER_SHADER_EXTENSION ".glsl"

typedef enum RenderUniformType {
    RENDER_UNIFORM_BOOL,
    RENDER_UNIFORM_INT,
    RENDER_UNIFORM_FLOATS,
    RENDER_UNIFORM_SAMPLER,
} RenderUniformType;

/// Something that a shader leaves to each material.
typedef struct RenderUniform {
    const char *name;
    const char *help; ///< May be NULL.
    RenderUniformType type;
    uint32_t count; ///< Of its numbers.
    vec4s fallback;
    float min, max; ///< Bounds, unless the two are equal.
    bool is_color;
} RenderUniform;

/// One version of a file.
typedef struct RenderShader {
    const char *problem; ///< Why it can't be drawn, or NULL.
    RenderUniform parameters[CUSTOM_PARAMETERS], samplers[SCENE_SHADER_TEXTURES];
    uint32_t parameter_count, sampler_count;
    bool reads_time;
    bool is_logged; ///< Its problem is, by the first of the renderers that share it.
    Buffer code;
    uint32_t hash; ///< Of `code`.
    Arena arena;
} RenderShader;

/// The shader in a file of the device's project. The first call starts loading it, and until that
/// is done the result is NULL, as it is for no name or no project. Ask again after each
/// render_update.
const RenderShader *render_shader(Renderer *renderer, OrrName name);
/// A value for each parameter: from a SceneShader's JSON, or else the shader's own.
void render_shader_values(const RenderShader *shader, const OrrBlob *json,
                          vec4s values[CUSTOM_PARAMETERS]);
/// What shaders see as `time`. It redraws nothing unless one of them reads it.
void render_set_time(Renderer *renderer, double seconds);

/// For a package: the code of the file at `path`, if that is a shader. A failure is a warning.
void render_shader_precompile(const char *path, Buffer *derived);

// shader_compile.c

/// Fills the shader's `code`, or else its `problem`.
bool render_shader_compile(RenderShader *shader, const char *file, const Buffer *glsl);

// shader_source.c

/// Finds the uniforms, and appends the text as it must follow the engine's own. Returns false,
/// with the shader's `problem` set, if it declares what it can't have.
bool render_shader_translate(RenderShader *shader, const char *file, const char *text,
                             Buffer *glsl);
/// The compiler's messages about that, in the words of the file.
const char *render_shader_explain(Arena *arena, const char *file, const char *messages);

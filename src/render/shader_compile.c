/// The shader compiler, in a file of its own so that a packed game can be without it.
#include "platform/process.h"
#include "render/shader.h"

#define COMPILER "glslc"

bool render_shader_compile(RenderShader *shader, const char *file, const Buffer *glsl) {
    const char *const arguments[] = {
        COMPILER, "--target-env=vulkan1.2", "-fshader-stage=frag", "-w", "-o", "-", "-", NULL};
    ProcessDesc desc = {arguments, .input = glsl->data, .input_size = glsl->size, .time_limit = 60};
    ProcessResult result;
    OrrError error;
    if (!platform_process_run(&desc, &result, &error)) {
        shader->problem =
            base_arena_format(&shader->arena, "%s: isn't in the cache, and can't be compiled: %s",
                              file, error.message);
    } else if (result.status != 0) {
        shader->problem =
            render_shader_explain(&shader->arena, file, base_buffer_text(&result.errors));
    } else {
        base_buffer_append(&shader->code, result.output.data, result.output.size);
    }
    platform_process_result_free(&result);
    return !shader->problem;
}

/// Passes, and the commands inside them.
#include "gpu/internal.h"

/// Bits of `hollow_slots`, past those of the bindings.
enum { SLOT_VERTICES = GPU_BINDING_COUNT, SLOT_INSTANCES, SLOT_INDICES, SLOT_PIPELINE };

static void stamp(Gpu *gpu, bool is_end) {
    GpuFrame *frame = gpu->frame;
    if (gpu->live && gpu->pass.timed && gpu->timestamp_seconds > 0) {
        uint32_t query = 2 * (uint32_t)(frame->pass_names.count - 1) + is_end;
        if (!is_end) {
            vkCmdResetQueryPool(frame->commands, frame->timestamps, query, 2);
        }
        vkCmdWriteTimestamp(frame->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT,
                            frame->timestamps, query);
    }
}

static VkRenderingAttachmentInfo attach(Gpu *gpu, const GpuPassDesc *desc, GpuTexture texture,
                                        VkImageLayout layout) {
    if (!texture.id) {
        return (VkRenderingAttachmentInfo){0};
    }
    GpuObject *object = gpu_object(gpu, texture.id);
    bool keep = desc->keep || (desc->keep_depth && texture.id == desc->depth.id);
    BASE_ASSERT(object->desc.target && desc->level < object->desc.levels);
    gpu->pass.hollow |= object->hollow;
    gpu->pass.width = BASE_MAX(object->desc.width >> desc->level, 1);
    gpu->pass.height = BASE_MAX(object->desc.height >> desc->level, 1);
    return (VkRenderingAttachmentInfo){
        .sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
        .imageView = gpu_texture_part(gpu, object, desc->level, desc->layer),
        .imageLayout = layout,
        .loadOp = keep ? VK_ATTACHMENT_LOAD_OP_LOAD : VK_ATTACHMENT_LOAD_OP_CLEAR,
        .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
    };
}

static void begin_drawing(Gpu *gpu, const GpuPassDesc *desc) {
    VkRenderingAttachmentInfo color =
        attach(gpu, desc, desc->color, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
    VkRenderingAttachmentInfo depth =
        attach(gpu, desc, desc->depth, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL);
    for (size_t i = 0; i < 4; i++) {
        color.clearValue.color.float32[i] = desc->clear[i];
    }
    VkRenderingInfo info = {
        .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
        .renderArea.extent = {gpu->pass.width, gpu->pass.height},
        .layerCount = 1,
        .colorAttachmentCount = desc->color.id != 0,
        .pColorAttachments = &color,
        .pDepthAttachment = desc->depth.id ? &depth : NULL,
    };
    if (gpu->live && !gpu->pass.hollow) {
        vkCmdBeginRendering(gpu->frame->commands, &info);
    }
    gpu->pass.draws = true;
    gpu_set_viewport(gpu, (GpuRect){0, 0, gpu->pass.width, gpu->pass.height});
    gpu_set_faces(gpu, false, false);
}

void gpu_pass_begin(Gpu *gpu, const GpuPassDesc *desc) {
    BASE_ASSERT(!gpu->pass.open);
    GpuUse targets[2];
    size_t count = 0;
    if (desc->color.id) {
        targets[count++] = (GpuUse){GPU_DRAW_TO, .texture = desc->color};
    }
    if (desc->depth.id) {
        targets[count++] = (GpuUse){GPU_DRAW_TO, .texture = desc->depth};
    }
    gpu_use(gpu, targets, count);

    gpu->stats.passes++;
    gpu->pass = (GpuPass){.open = true, .timed = gpu->frame->pass_names.count < GPU_TIMED_PASSES};
    if (gpu->pass.timed) {
        base_array_push(&gpu->frame->pass_names, desc->name ? desc->name : "unnamed");
    }
    stamp(gpu, false);
    gpu_capture_begin_pass(gpu, desc);
    if (count) {
        begin_drawing(gpu, desc);
    }
}

void gpu_pass_end(Gpu *gpu) {
    BASE_ASSERT(gpu->pass.open);
    if (gpu->live && gpu->pass.draws && !gpu->pass.hollow) {
        gpu_capture_end_drawing(gpu);
        vkCmdEndRendering(gpu->frame->commands);
    }
    stamp(gpu, true);
    GpuCapturedPass *captured = gpu->pass.captured;
    gpu->pass = (GpuPass){0};
    gpu_capture_end_pass(gpu, captured);
}

/// Whether to record a command that belongs inside a pass.
static bool recording(const Gpu *gpu) {
    BASE_ASSERT(gpu->pass.open);
    return gpu->live && !gpu->pass.hollow;
}

/// Whether to record the binding of an object.
static bool binding_to(Gpu *gpu, uint32_t slot, const GpuObject *object) {
    gpu->pass.hollow_slots &= ~((uint64_t)1 << slot);
    gpu->pass.hollow_slots |= (uint64_t)object->hollow << slot;
    return recording(gpu) && !object->hollow;
}

/// Whether to record a draw or a dispatch.
static bool calling(Gpu *gpu, uint32_t indirect_draws, uint64_t groups) {
    BASE_ASSERT(gpu->pass.open);
    if (gpu->pass.hollow || gpu->pass.hollow_slots) {
        return false;
    }
    gpu_capture_call(gpu, indirect_draws, groups);
    return gpu->live;
}

static VkPipelineBindPoint bind_point(const Gpu *gpu) {
    return gpu->pass.draws ? VK_PIPELINE_BIND_POINT_GRAPHICS : VK_PIPELINE_BIND_POINT_COMPUTE;
}

static VkPipelineLayout layout_of_pass(const Gpu *gpu) {
    return gpu->pass.draws ? gpu->graphics.pipeline : gpu->compute.pipeline;
}

void gpu_set_pipeline(Gpu *gpu, GpuPipeline pipeline) {
    const GpuObject *object = gpu_object(gpu, pipeline.id);
    gpu->pass.pipeline = pipeline;
    if (binding_to(gpu, SLOT_PIPELINE, object)) {
        vkCmdBindPipeline(gpu->frame->commands, bind_point(gpu), object->pipeline);
    }
}

void gpu_set_viewport(Gpu *gpu, GpuRect rect) {
    VkViewport viewport = {(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height,
                           .maxDepth = 1};
    gpu->pass.state.viewport = rect;
    if (recording(gpu)) {
        vkCmdSetViewport(gpu->frame->commands, 0, 1, &viewport);
    }
    gpu_set_scissor(gpu, rect);
}

void gpu_set_scissor(Gpu *gpu, GpuRect rect) {
    uint32_t x = BASE_MIN(rect.x, gpu->pass.width);
    uint32_t y = BASE_MIN(rect.y, gpu->pass.height);
    VkRect2D scissor = {
        {(int32_t)x, (int32_t)y},
        {BASE_MIN(rect.width, gpu->pass.width - x), BASE_MIN(rect.height, gpu->pass.height - y)},
    };
    if (recording(gpu)) {
        vkCmdSetScissor(gpu->frame->commands, 0, 1, &scissor);
    }
}

void gpu_set_faces(Gpu *gpu, bool cull_back, bool mirrored) {
    gpu->pass.state.cull_back = cull_back;
    gpu->pass.state.mirrored = mirrored;
    if (recording(gpu)) {
        vkCmdSetCullMode(gpu->frame->commands,
                         cull_back ? VK_CULL_MODE_BACK_BIT : VK_CULL_MODE_NONE);
        vkCmdSetFrontFace(gpu->frame->commands,
                          mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    }
}

void gpu_clear_depth(Gpu *gpu, GpuRect rect) {
    const VkClearAttachment depth = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT};
    const VkClearRect part = {{{(int32_t)rect.x, (int32_t)rect.y}, {rect.width, rect.height}},
                              .layerCount = 1};
    if (recording(gpu)) {
        vkCmdClearAttachments(gpu->frame->commands, 1, &depth, 1, &part);
    }
}

void gpu_set_constants(Gpu *gpu, const void *data, size_t size) {
    BASE_ASSERT(size <= GPU_CONSTANTS_SIZE);
    if (recording(gpu)) {
        vkCmdPushConstants(gpu->frame->commands, layout_of_pass(gpu), GPU_STAGES, 0, (uint32_t)size,
                           data);
    }
}

static void push(Gpu *gpu, uint32_t binding, const GpuObject *object,
                 const VkDescriptorBufferInfo *buffer, const VkDescriptorImageInfo *image) {
    VkWriteDescriptorSet write = {
        .sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
        .dstBinding = binding,
        .descriptorCount = 1,
        .descriptorType = gpu_binding_type(binding, !gpu->pass.draws),
        .pImageInfo = image,
        .pBufferInfo = buffer,
    };
    if (binding_to(gpu, binding, object)) {
        gpu->push_descriptors(gpu->frame->commands, bind_point(gpu), layout_of_pass(gpu), 0, 1,
                              &write);
    }
}

/// Catches a missing GpuUse without the validation layers, and on the null backend.
static const GpuObject *declared(const Gpu *gpu, uint64_t id) {
    const GpuObject *object = gpu_object(gpu, id);
    if (!object->mapped && object->access != GPU_READ && object->access != GPU_WRITE) {
        base_panic("a GPU pass binds a %s that gpu_use has not readied",
                   object->size ? "buffer" : "texture");
    }
    return object;
}

void gpu_set_buffer(Gpu *gpu, uint32_t binding, GpuSlice slice) {
    const GpuObject *object = declared(gpu, slice.buffer.id);
    size_t size = slice.size ? slice.size : object->size - slice.offset;
    BASE_ASSERT(binding < GPU_FIRST_TEXTURE && size <= gpu->info.max_storage_size);
    gpu->pass.state.buffer_sizes[binding] = size;
    push(gpu, binding, object, &(VkDescriptorBufferInfo){object->buffer, slice.offset, size}, NULL);
}

/// Whether the blank texture takes its place, which needs it to be of the same type to a shader.
static bool is_blank(const GpuObject *texture) {
    return !texture || (texture->hollow && !texture->desc.layers && texture->desc.samples == 1 &&
                        texture->desc.format != GPU_DEPTH32 && texture->desc.format != GPU_RGBA32U);
}

void gpu_set_texture(Gpu *gpu, uint32_t binding, GpuTexture texture, GpuSampler sampler) {
    BASE_ASSERT(binding >= GPU_FIRST_TEXTURE && (gpu->pass.draws || binding < GPU_FIRST_IMAGE));
    const GpuObject *object =
        declared(gpu, is_blank(gpu_object_find(gpu, texture.id)) ? gpu->blank.id : texture.id);
    gpu_capture_image(gpu, (GpuCapturedImage){GPU_ROLE_SAMPLED, binding, .source = {object->id}});
    VkImageLayout layout = object->access == GPU_WRITE ? VK_IMAGE_LAYOUT_GENERAL
                                                       : VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    if (recording(gpu)) {
        push(gpu, binding, object, NULL,
             &(VkDescriptorImageInfo){gpu_sampler(gpu, sampler), object->view, layout});
    }
}

void gpu_set_image(Gpu *gpu, uint32_t binding, GpuTexture texture, uint32_t level) {
    GpuObject *object = gpu_object(gpu, texture.id);
    BASE_ASSERT(binding >= GPU_FIRST_IMAGE && !gpu->pass.draws);
    BASE_ASSERT(object->desc.storage && object->access == GPU_WRITE && level < object->desc.levels);
    gpu_capture_image(gpu, (GpuCapturedImage){GPU_ROLE_WRITTEN, binding, level, .source = texture});
    VkImageView view = gpu_texture_part(gpu, object, level, GPU_ALL_LAYERS);
    push(gpu, binding, object, NULL,
         &(VkDescriptorImageInfo){VK_NULL_HANDLE, view, VK_IMAGE_LAYOUT_GENERAL});
}

static void set_stream(Gpu *gpu, uint32_t binding, GpuSlice slice) {
    const GpuObject *object = declared(gpu, slice.buffer.id);
    if (binding_to(gpu, SLOT_VERTICES + binding, object)) {
        vkCmdBindVertexBuffers(gpu->frame->commands, binding, 1, &object->buffer,
                               &(VkDeviceSize){slice.offset});
    }
}

void gpu_set_vertices(Gpu *gpu, GpuSlice slice) {
    set_stream(gpu, 0, slice);
}

void gpu_set_instances(Gpu *gpu, GpuSlice slice) {
    set_stream(gpu, 1, slice);
}

void gpu_set_indices(Gpu *gpu, GpuSlice slice, size_t index_size) {
    const GpuObject *object = declared(gpu, slice.buffer.id);
    if (binding_to(gpu, SLOT_INDICES, object)) {
        vkCmdBindIndexBuffer(gpu->frame->commands, object->buffer, slice.offset,
                             index_size == 2 ? VK_INDEX_TYPE_UINT16 : VK_INDEX_TYPE_UINT32);
    }
}

void gpu_draw(Gpu *gpu, uint32_t vertex_count) {
    gpu->stats.draws++;
    if (calling(gpu, 0, 0)) {
        vkCmdDraw(gpu->frame->commands, vertex_count, 1, 0, 0);
    }
}

void gpu_draw_indexed(Gpu *gpu, GpuDraw draw) {
    gpu->stats.draws++;
    if (calling(gpu, 0, 0)) {
        vkCmdDrawIndexed(gpu->frame->commands, draw.index_count, draw.instance_count,
                         draw.first_index, draw.first_vertex, draw.first_instance);
    }
}

void gpu_draw_indirect(Gpu *gpu, GpuSlice draws, uint32_t count) {
    const uint32_t most = UINT16_MAX; // All that Vulkan promises for one call.
    const GpuObject *object = declared(gpu, draws.buffer.id);
    gpu->stats.draws++;
    bool calls = !object->hollow && calling(gpu, count, 0);
    for (uint32_t done = 0; done < count && calls; done += most) {
        vkCmdDrawIndexedIndirect(gpu->frame->commands, object->buffer,
                                 draws.offset + done * sizeof(GpuDraw),
                                 BASE_MIN(count - done, most), sizeof(GpuDraw));
    }
}

void gpu_dispatch(Gpu *gpu, uint32_t x, uint32_t y) {
    gpu->stats.dispatches++;
    if (calling(gpu, 0, (uint64_t)x * y)) {
        vkCmdDispatch(gpu->frame->commands, x, y, 1);
    }
}

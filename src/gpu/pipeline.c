#include "base/profile.h"
#include "gpu/internal.h"

#define MAX_ATTRIBUTES ORR_COUNT(((GpuPipelineDesc *)0)->attributes)

VkDescriptorType gpu_binding_type(uint32_t binding, bool compute) {
    BASE_ASSERT(binding < GPU_BINDING_COUNT);
    if (compute && binding >= GPU_FIRST_IMAGE) {
        return VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    }
    if (binding >= GPU_FIRST_TEXTURE) {
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    }
    return binding >= GPU_FIRST_STORAGE ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                                        : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
}

static void create_layout(Gpu *gpu, GpuLayout *made, bool compute) {
    VkDescriptorSetLayoutBinding bindings[GPU_BINDING_COUNT];
    for (uint32_t i = 0; i < GPU_BINDING_COUNT; i++) {
        bindings[i] =
            (VkDescriptorSetLayoutBinding){i, gpu_binding_type(i, compute), 1, GPU_STAGES};
    }
    VkDescriptorSetLayoutCreateInfo set = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .flags = VK_DESCRIPTOR_SET_LAYOUT_CREATE_PUSH_DESCRIPTOR_BIT_KHR,
        .bindingCount = GPU_BINDING_COUNT,
        .pBindings = bindings,
    };
    VkPipelineLayoutCreateInfo layout = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = 1,
        .pSetLayouts = &made->set,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){GPU_STAGES, 0, GPU_CONSTANTS_SIZE},
    };
    if (gpu->live) {
        gpu_check(gpu, vkCreateDescriptorSetLayout(gpu->device, &set, NULL, &made->set), "start");
    }
    if (gpu->live) {
        gpu_check(gpu, vkCreatePipelineLayout(gpu->device, &layout, NULL, &made->pipeline),
                  "start");
    }
}

void gpu_layouts_create(Gpu *gpu) {
    create_layout(gpu, &gpu->graphics, false);
    create_layout(gpu, &gpu->compute, true);
}

void gpu_layouts_destroy(Gpu *gpu) {
    const GpuLayout layouts[] = {gpu->graphics, gpu->compute};
    for (size_t i = 0; i < ORR_COUNT(layouts); i++) {
        vkDestroyPipelineLayout(gpu->device, layouts[i].pipeline, NULL);
        vkDestroyDescriptorSetLayout(gpu->device, layouts[i].set, NULL);
    }
}

typedef struct Stages {
    VkPipelineShaderStageCreateInfo items[2];
    uint32_t count;
    VkSpecializationInfo variant;
    VkResult result;
} Stages;

static void add_stage(const Gpu *gpu, Stages *stages, GpuShader shader,
                      VkShaderStageFlagBits stage) {
    VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = shader.size,
        .pCode = shader.code,
    };
    VkShaderModule module;
    if (!shader.code || stages->result < 0) {
        return;
    }
    stages->result = vkCreateShaderModule(gpu->device, &info, NULL, &module);
    if (stages->result == VK_SUCCESS) {
        stages->items[stages->count++] = (VkPipelineShaderStageCreateInfo){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = module,
            .pName = "main",
            .pSpecializationInfo = &stages->variant,
        };
    }
}

typedef struct VertexInput {
    VkVertexInputBindingDescription bindings[2];
    VkVertexInputAttributeDescription attributes[MAX_ATTRIBUTES];
    VkPipelineVertexInputStateCreateInfo state;
} VertexInput;

static void describe_input(const GpuPipelineDesc *desc, VertexInput *input) {
    static const VkFormat formats[] = {
        [GPU_FLOAT2] = VK_FORMAT_R32G32_SFLOAT,
        [GPU_FLOAT3] = VK_FORMAT_R32G32B32_SFLOAT,
        [GPU_UINT] = VK_FORMAT_R32_UINT,
        [GPU_UNORM8X4] = VK_FORMAT_R8G8B8A8_UNORM,
        [GPU_UNORM16X4] = VK_FORMAT_R16G16B16A16_UNORM,
        [GPU_SNORM16X4] = VK_FORMAT_R16G16B16A16_SNORM,
    };
    VkPipelineVertexInputStateCreateInfo *state = &input->state;
    *state = (VkPipelineVertexInputStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .pVertexBindingDescriptions = input->bindings,
        .pVertexAttributeDescriptions = input->attributes,
    };
    if (desc->vertex_stride) {
        input->bindings[state->vertexBindingDescriptionCount++] =
            (VkVertexInputBindingDescription){0, desc->vertex_stride, VK_VERTEX_INPUT_RATE_VERTEX};
    }
    if (desc->instance_stride) {
        input->bindings[state->vertexBindingDescriptionCount++] = (VkVertexInputBindingDescription){
            1, desc->instance_stride, VK_VERTEX_INPUT_RATE_INSTANCE};
    }
    for (uint32_t i = 0; i < MAX_ATTRIBUTES; i++) {
        GpuAttribute attribute = desc->attributes[i];
        if (attribute.type != GPU_ATTRIBUTE_NONE) {
            input->attributes[state->vertexAttributeDescriptionCount++] =
                (VkVertexInputAttributeDescription){i, attribute.per_instance,
                                                    formats[attribute.type], attribute.offset};
        }
    }
}

static VkPipelineColorBlendAttachmentState describe_blend(GpuBlend blend) {
    VkBlendOp operation = blend == GPU_BLEND_MAX ? VK_BLEND_OP_MAX : VK_BLEND_OP_ADD;
    bool straight = blend == GPU_BLEND_ALPHA || blend == GPU_BLEND_ALPHA_TO_TWO;
    VkBlendFactor kept =
        blend == GPU_BLEND_ADD ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    return (VkPipelineColorBlendAttachmentState){
        .blendEnable = blend != GPU_BLEND_OFF,
        .srcColorBlendFactor = straight ? VK_BLEND_FACTOR_SRC_ALPHA : VK_BLEND_FACTOR_ONE,
        .dstColorBlendFactor = kept,
        .colorBlendOp = operation,
        .srcAlphaBlendFactor =
            blend == GPU_BLEND_ALPHA_TO_TWO ? VK_BLEND_FACTOR_CONSTANT_ALPHA : VK_BLEND_FACTOR_ONE,
        .dstAlphaBlendFactor = kept,
        .alphaBlendOp = operation,
        .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT |
                          VK_COLOR_COMPONENT_B_BIT | VK_COLOR_COMPONENT_A_BIT,
    };
}

static VkResult create_graphics(const Gpu *gpu, const GpuPipelineDesc *desc, const Stages *stages,
                                VkPipeline *pipeline) {
    static const VkPrimitiveTopology topologies[] = {
        [GPU_TRIANGLES] = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
        [GPU_LINES] = VK_PRIMITIVE_TOPOLOGY_LINE_LIST,
        [GPU_POINTS] = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
    };
    static const VkDynamicState dynamic[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR,
                                             VK_DYNAMIC_STATE_CULL_MODE,
                                             VK_DYNAMIC_STATE_FRONT_FACE};
    VertexInput input;
    describe_input(desc, &input);
    VkPipelineColorBlendAttachmentState blend = describe_blend(desc->blend);
    VkFormat color_format = gpu_format_to_vulkan(desc->color_format);
    VkGraphicsPipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        .stageCount = stages->count,
        .pStages = stages->items,
        .pVertexInputState = &input.state,
        .layout = gpu->graphics.pipeline,
    };
    info.pNext = &(VkPipelineRenderingCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = desc->color_format != GPU_FORMAT_NONE,
        .pColorAttachmentFormats = &color_format,
        .depthAttachmentFormat = gpu_format_to_vulkan(desc->depth_format),
    };
    info.pInputAssemblyState = &(VkPipelineInputAssemblyStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = topologies[desc->topology],
    };
    info.pViewportState = &(VkPipelineViewportStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1,
    };
    info.pRasterizationState = &(VkPipelineRasterizationStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .depthClampEnable = desc->clamp_depth,
        .polygonMode = desc->wireframe ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .lineWidth = 1,
    };
    info.pMultisampleState = &(VkPipelineMultisampleStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = (VkSampleCountFlagBits)BASE_MAX(desc->samples, 1),
    };
    info.pDepthStencilState = &(VkPipelineDepthStencilStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = desc->depth != GPU_DEPTH_OFF,
        .depthWriteEnable = desc->depth == GPU_DEPTH_WRITE,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
    };
    info.pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = desc->color_format != GPU_FORMAT_NONE,
        .pAttachments = &blend,
        .blendConstants[3] = 2,
    };
    info.pDynamicState = &(VkPipelineDynamicStateCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = ORR_COUNT(dynamic),
        .pDynamicStates = dynamic,
    };
    return vkCreateGraphicsPipelines(gpu->device, gpu->cache.handle, 1, &info, NULL, pipeline);
}

static VkResult create_compute(const Gpu *gpu, const Stages *stages, VkPipeline *pipeline) {
    VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = stages->items[0],
        .layout = gpu->compute.pipeline,
    };
    return vkCreateComputePipelines(gpu->device, gpu->cache.handle, 1, &info, NULL, pipeline);
}

VkResult gpu_pipeline_compile(const Gpu *gpu, const GpuPipelineDesc *desc, VkPipeline *pipeline) {
    Zone zone = base_zone_begin("compile pipeline");
    VkSpecializationMapEntry constants[GPU_VARIANT_WORDS];
    for (uint32_t i = 0; i < GPU_VARIANT_WORDS; i++) {
        constants[i] =
            (VkSpecializationMapEntry){i, i * (uint32_t)sizeof(uint32_t), sizeof(uint32_t)};
    }
    Stages stages = {
        .variant = {GPU_VARIANT_WORDS, constants, sizeof desc->variants, desc->variants}};
    add_stage(gpu, &stages, desc->vertex, VK_SHADER_STAGE_VERTEX_BIT);
    add_stage(gpu, &stages, desc->fragment, VK_SHADER_STAGE_FRAGMENT_BIT);
    add_stage(gpu, &stages, desc->compute, VK_SHADER_STAGE_COMPUTE_BIT);
    VkResult result = stages.result < 0    ? stages.result
                      : desc->compute.code ? create_compute(gpu, &stages, pipeline)
                                           : create_graphics(gpu, desc, &stages, pipeline);
    for (uint32_t i = 0; i < stages.count; i++) {
        vkDestroyShaderModule(gpu->device, stages.items[i].module, NULL);
    }
    base_zone_end(zone);
    return result;
}

/// What is left of a shader once its caller's memory may have gone.
static GpuShader remembered(GpuShader shader) {
    const char *name =
        shader.name ? orr_name_text(orr_name(shader.name)) : "(compiled while running)";
    return (GpuShader){NULL, shader.size, shader.code ? name : NULL};
}

/// From the LocalSize execution mode in its SPIR-V, or zero if it has none.
static uint64_t group_size_of(GpuShader shader) {
    enum { HEADER_WORDS = 5, LOCAL_SIZE_INSTRUCTION = 6 << 16 | 16, LOCAL_SIZE = 17 };
    const uint32_t *words = shader.code;
    size_t count = shader.size / sizeof *words;
    for (size_t at = HEADER_WORDS; at + 6 <= count; at += BASE_MAX(words[at] >> 16, 1)) {
        if (words[at] == LOCAL_SIZE_INSTRUCTION && words[at + 2] == LOCAL_SIZE) {
            return (uint64_t)words[at + 3] * words[at + 4] * words[at + 5];
        }
    }
    return 0;
}

GpuPipeline gpu_pipeline_create(Gpu *gpu, const GpuPipelineDesc *desc) {
    BASE_ASSERT(desc->compute.code ? !desc->vertex.code && !desc->fragment.code
                                   : desc->vertex.code != NULL);
    GpuObject *object = gpu_object_create(gpu);
    object->recipe = BASE_NEW(MEMORY_RENDER, GpuPipelineDesc);
    *object->recipe = *desc;
    object->group_size = group_size_of(desc->compute);
    object->recipe->vertex = remembered(desc->vertex);
    object->recipe->fragment = remembered(desc->fragment);
    object->recipe->compute = remembered(desc->compute);
    if (gpu->desc.recipes) {
        gpu_recipes_add(gpu->desc.recipes, desc);
    }
    if (gpu->live) {
        gpu_check(gpu, gpu_pipeline_compile(gpu, desc, &object->pipeline), "compile a shader");
    }
    gpu->stats.pipelines++;
    return (GpuPipeline){object->id};
}

void gpu_pipeline_destroy(Gpu *gpu, GpuPipeline pipeline) {
    gpu->stats.pipelines -= gpu_object_retire(gpu, pipeline.id);
}

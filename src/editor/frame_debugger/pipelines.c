/// What a captured pass did: its statistics, and the state of each pipeline that it used.
#include "editor/frame_debugger/state.h"
#include "editor/shell/wording.h"
#include "ui/widgets.h"

/// Only so many open at first, since a pass may have hundreds.
enum { OPEN_RUNS = 2 };

static void row(Ui *ui, const char *label, const char *text) {
    UiRect rect = ui_rect_inset(ui_allocate(ui, 0, UI_LINE_HEIGHT), UI_GAP, 0);
    UiRect name = ui_cut_left(&rect, BASE_MIN(rect.width / 2, 124));
    float height = ui_text_height(ui, text, UI_FONT_BODY, rect.width);
    if (height > UI_LINE_HEIGHT + UI_GAP) {
        ui_allocate(ui, 0, height - UI_LINE_HEIGHT - UI_GAP);
    }
    ui_draw_text(ui, name, label, (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    rect.height = BASE_MAX(height, UI_LINE_HEIGHT);
    ui_draw_text(ui, rect, text, (UiTextStyle){.wrap = true});
    ui_report(ui, label, rect, text, UI_STATE_STATIC | UI_STATE_VALUE);
}

/// Counts of zero are of stages that the pass doesn't have.
static void count_row(Ui *ui, const char *label, uint64_t count) {
    if (count) {
        row(ui, label, shell_count_text(ui, count, "", ""));
    }
}

static void draw_statistics(Ui *ui, const GpuCapture *capture, const GpuCapturedPass *pass) {
    uint64_t calls = 0;
    BASE_EACH (run, &pass->runs) {
        calls += run->calls;
    }
    row(ui, "GPU time", ui_format(ui, "%.3f ms", pass->seconds * 1e3));
    row(ui, "Calls", shell_count_text(ui, calls, "", ""));
    count_row(ui, "Vertices", pass->statistics.vertices);
    count_row(ui, "Vertex shaders", pass->statistics.vertex_shaders);
    count_row(ui, "Primitives", pass->statistics.primitives);
    count_row(ui, "After clipping", pass->statistics.clipped_primitives);
    count_row(ui, "Fragment shaders", pass->statistics.fragment_shaders);
    count_row(ui, "Compute shaders", pass->statistics.compute_shaders);
    if (!capture->has_statistics) {
        ui_note(ui, "This driver doesn't count what draws do.");
    }
}

static const char *blend_name(GpuBlend blend) {
    switch (blend) {
    case GPU_BLEND_OFF:
        break;
    case GPU_BLEND_ALPHA:
        return "Alpha";
    case GPU_BLEND_MAX:
        return "Greatest";
    case GPU_BLEND_ADD:
        return "Add";
    case GPU_BLEND_PREMULTIPLIED:
        return "Premultiplied";
    case GPU_BLEND_ALPHA_TO_TWO:
        return "Alpha, towards 2";
    }
    return "Off";
}

static void draw_raster_state(Ui *ui, const GpuCapturedRun *run) {
    static const char *const topologies[] = {
        [GPU_TRIANGLES] = "Triangles", [GPU_LINES] = "Lines", [GPU_POINTS] = "Points"};
    static const char *const depths[] = {
        [GPU_DEPTH_OFF] = "Off", [GPU_DEPTH_TEST] = "Test", [GPU_DEPTH_WRITE] = "Test and write"};
    const GpuPipelineDesc *desc = &run->pipeline;
    row(ui, "Vertex shader", desc->vertex.name);
    row(ui, "Fragment shader", desc->fragment.name ? desc->fragment.name : "None");
    row(ui, "Topology",
        ui_format(ui, "%s%s", topologies[desc->topology], desc->wireframe ? ", wireframe" : ""));
    row(ui, "Culling",
        ui_format(ui, "%s%s", run->cull_back ? "Back faces" : "Off",
                  run->mirrored ? ", mirrored" : ""));
    row(ui, "Depth",
        ui_format(ui, "%s%s", depths[desc->depth], desc->clamp_depth ? ", clamped" : ""));
    row(ui, "Blending", blend_name(desc->blend));
    row(ui, "Targets",
        ui_format(ui, "%s, %s, %u×", gpu_format_name(desc->color_format),
                  gpu_format_name(desc->depth_format), BASE_MAX(desc->samples, 1)));
    row(ui, "Viewport",
        ui_format(ui, "%u × %u at %u, %u", run->viewport.width, run->viewport.height,
                  run->viewport.x, run->viewport.y));
    count_row(ui, "Vertex bytes", desc->vertex_stride);
}

static void draw_run(Ui *ui, const GpuCapturedRun *run) {
    const GpuPipelineDesc *desc = &run->pipeline;
    count_row(ui, desc->compute.name ? "Dispatches" : "Draw calls", run->calls);
    count_row(ui, "Indirect draws", run->indirect_draws);
    if (!desc->compute.name) {
        draw_raster_state(ui, run);
    }
    for (uint32_t i = 0; i < GPU_VARIANT_WORDS; i++) {
        if (desc->variants[i]) {
            row(ui, ui_format(ui, "Variant %u", i), ui_format(ui, "0x%x", desc->variants[i]));
        }
    }
    for (uint32_t i = 0; i < GPU_FIRST_TEXTURE; i++) {
        if (run->buffer_sizes[i]) {
            row(ui, ui_format(ui, "%s at %u", i < GPU_FIRST_STORAGE ? "Uniforms" : "Storage", i),
                shell_size_text(ui, run->buffer_sizes[i]));
        }
    }
}

void frame_debugger_draw_state(Panel *panel, const GpuCapturedPass *pass, UiRect rect) {
    const FrameDebugger *debugger = panel->state;
    Ui *ui = panel->ui;
    ui_next_rect(ui, rect);
    ui_begin_region(ui, "State", 0, 0, UI_REGION_PADDED);
    if (ui_section(ui, "Statistics", "chart-bar", true)) {
        draw_statistics(ui, debugger->capture, pass);
    }
    for (size_t i = 0; i < pass->runs.count; i++) {
        const GpuPipelineDesc *desc = &pass->runs.items[i].pipeline;
        const char *shader = desc->compute.name    ? desc->compute.name
                             : desc->fragment.name ? desc->fragment.name
                                                   : desc->vertex.name;
        const char *title = ui_format(ui, "%zu. %s", i + 1, shader);
        if (ui_section(ui, title, desc->compute.name ? "chip" : "image", i < OPEN_RUNS)) {
            ui_push_name(ui, title);
            draw_run(ui, &pass->runs.items[i]);
            ui_pop_id(ui);
        }
    }
    ui_end_region(ui);
}

#include "level/brush/mapping.h"

#include "base/math.h"

/// From the parent's space to the brush's axes.
static vec3s turn_in(const BrushSolid *solid, vec3s vector) {
    return glms_mat3_mulv(glms_mat3_transpose(solid->axes), vector);
}

static vec3s in_unit_cube(const BrushSolid *solid, vec3s position) {
    return glms_vec3_div(turn_in(solid, glms_vec3_sub(position, solid->origin)), solid->size);
}

BrushMapping brush_mapping(const BrushSolid *solid, const BrushSide *side,
                           const SceneSurface *surface) {
    vec3s outwards = brush_side_normal(side);
    BrushMapping mapping = {
        solid,
        *surface,
        .normal = solid->brush.operation == SCENE_SUBTRACT ? glms_vec3_negate(outwards) : outwards,
        .is_round = brush_side_is_round(solid, side),
        .cosine = cosf(surface->rotation),
        .sine = sinf(surface->rotation),
    };
    if (mapping.is_round) {
        vec3s own = glms_vec3_mul(turn_in(solid, outwards), solid->size);
        mapping.heading = atan2f(own.z, own.x);
        return mapping;
    }
    bool locked = surface->flags & SCENE_SURFACE_LOCKED;
    vec3s right = locked ? solid->axes.col[0] : GLMS_XUP,
          up = locked ? solid->axes.col[1] : GLMS_YUP;
    bool is_level = fabsf(glms_vec3_dot(up, mapping.normal)) > 0.9999f;
    mapping.right = is_level ? right : glms_vec3_normalize(glms_vec3_cross(up, mapping.normal));
    mapping.down = glms_vec3_cross(mapping.right, mapping.normal);
    mapping.origin = locked ? solid->origin : GLMS_VEC3_ZERO;
    return mapping;
}

/// In metres round the shape, and down it.
static vec2s unroll(const BrushMapping *mapping, vec3s position) {
    const BrushSolid *solid = mapping->solid;
    vec3s own = in_unit_cube(solid, position), size = glms_vec3_abs(solid->size);
    float across = hypotf(own.x, own.z);
    // Measured from the facet's middle, so that no facet spans the seam.
    float aside =
        across < 1e-3f ? 0 : remainderf(atan2f(own.z, own.x) - mapping->heading, 2 * GLM_PIf);
    float along = (mapping->heading + aside) * (size.x + size.z) / 4;
    float height =
        solid->brush.shape == SCENE_BRUSH_SPHERE ? atan2f(own.y, across) / 2 : own.y + 0.5f;
    return (vec2s){{solid->brush.operation == SCENE_SUBTRACT ? along : -along, -height * size.y}};
}

vec2s brush_mapping_uv(const BrushMapping *mapping, vec3s position) {
    vec3s arm = glms_vec3_sub(position, mapping->origin);
    vec2s flat =
        mapping->is_round
            ? unroll(mapping, position)
            : (vec2s){{glms_vec3_dot(arm, mapping->right), glms_vec3_dot(arm, mapping->down)}};
    const SceneSurface *surface = &mapping->surface;
    return (vec2s){
        {(flat.x * mapping->cosine - flat.y * mapping->sine) / surface->scale[0] + surface->pan[0],
         (flat.x * mapping->sine + flat.y * mapping->cosine) / surface->scale[1] +
             surface->pan[1]}};
}

vec3s brush_mapping_normal(const BrushMapping *mapping, vec3s position) {
    const BrushSolid *solid = mapping->solid;
    if (!mapping->is_round || !solid->brush.smooth) {
        return mapping->normal;
    }
    vec3s own = in_unit_cube(solid, position);
    own.y = solid->brush.shape == SCENE_BRUSH_SPHERE ? own.y : 0;
    vec3s normal =
        glms_vec3_normalize(glms_mat3_mulv(solid->axes, glms_vec3_div(own, solid->size)));
    normal = solid->brush.operation == SCENE_SUBTRACT ? glms_vec3_negate(normal) : normal;
    return glms_vec3_dot(normal, mapping->normal) > 0 ? normal : mapping->normal;
}

void brush_surface_fit(BrushSolid *solid, uint32_t index, SceneSurface *surface) {
    SceneSurface plain = {.scale = {1, 1}, .rotation = surface->rotation, .flags = surface->flags};
    vec2s min = {{FLT_MAX, FLT_MAX}}, max = {{-FLT_MAX, -FLT_MAX}};
    brush_solid_outline(solid);
    BASE_EACH (facet, &solid->facets) {
        BrushMapping mapping = brush_mapping(solid, facet->side, &plain);
        for (size_t i = 0; facet->side->surface == index && i < facet->corner_count; i++) {
            vec2s uv = brush_mapping_uv(&mapping, solid->corners.items[facet->first_corner + i]);
            min = glms_vec2_minv(min, uv);
            max = glms_vec2_maxv(max, uv);
        }
    }
    for (int i = 0; i < 2 && min.x < max.x && min.y < max.y; i++) {
        surface->scale[i] = max.raw[i] - min.raw[i];
        surface->pan[i] = 0 - min.raw[i] / surface->scale[i];
    }
}

static const BrushFacet *first_facet(BrushSolid *solid, uint32_t surface) {
    brush_solid_outline(solid);
    BASE_EACH (facet, &solid->facets) {
        if (facet->side->surface == surface) {
            return facet;
        }
    }
    return NULL;
}

void brush_surface_hold(BrushSolid *old, const SceneSurface *was, BrushSolid *solid, uint32_t index,
                        SceneSurface *surface) {
    const BrushFacet *before = first_facet(old, index), *after = first_facet(solid, index);
    if (!before || !after || brush_side_is_round(solid, after->side)) {
        return;
    }
    BrushMapping from = brush_mapping(old, before->side, was);
    BrushMapping to = brush_mapping(solid, after->side, surface);
    float turn = atan2f(glms_vec3_dot(to.right, from.down), glms_vec3_dot(to.right, from.right));
    surface->rotation = was->rotation + (fabsf(turn) < 1e-6f ? 0 : turn);
    surface->pan[0] = surface->pan[1] = 0;
    to = brush_mapping(solid, after->side, surface);
    vec3s corner = solid->corners.items[after->first_corner];
    vec2s pan = glms_vec2_sub(brush_mapping_uv(&from, corner), brush_mapping_uv(&to, corner));
    for (int i = 0; i < 2; i++) {
        surface->pan[i] = fabsf(pan.raw[i]) < 1e-5f ? 0 : pan.raw[i];
    }
}

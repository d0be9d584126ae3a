/// Everything is measured from the eye, which keeps its precision far from the world's origin.
#include "editor/viewport/lens.h"

#include "base/math.h"

/// The sine of the shallowest angle at which a ray still meets a plane.
#define GRAZING 0.005f

/// Along the screen's x, its y, which runs down, and into it.
static vec3s to_view(const ViewportLens *lens, vec3s vector) {
    return (vec3s){{glms_vec3_dot(vector, lens->right), -glms_vec3_dot(vector, lens->up),
                    -glms_vec3_dot(vector, lens->back)}};
}

static vec2s to_screen(const ViewportLens *lens, vec3s seen) {
    float size = lens->point_size * (lens->orthographic ? 1 : seen.z);
    return (vec2s){{lens->center.x + seen.x / size, lens->center.y + seen.y / size}};
}

float viewport_lens_depth(const ViewportLens *lens, vec3s position) {
    return glms_vec3_dot(glms_vec3_sub(lens->eye, position), lens->back);
}

float viewport_lens_point_size(const ViewportLens *lens, vec3s position) {
    return lens->point_size * (lens->orthographic ? 1 : viewport_lens_depth(lens, position));
}

vec3s viewport_lens_toward(const ViewportLens *lens, vec3s position) {
    return lens->orthographic ? lens->back
                              : glms_vec3_normalize(glms_vec3_sub(lens->eye, position));
}

bool viewport_lens_project(const ViewportLens *lens, vec3s position, vec2s *point) {
    vec3s seen = to_view(lens, glms_vec3_sub(position, lens->eye));
    if (!(seen.z >= lens->near)) {
        return false;
    }
    *point = to_screen(lens, seen);
    return isfinite(point->x) && isfinite(point->y);
}

bool viewport_lens_project_line(const ViewportLens *lens, vec3s from, vec3s to, vec2s ends[2]) {
    vec3s seen[2] = {to_view(lens, glms_vec3_sub(from, lens->eye)),
                     to_view(lens, glms_vec3_sub(to, lens->eye))};
    if (!(seen[0].z >= lens->near || seen[1].z >= lens->near)) {
        return false;
    }
    for (int i = 0; i < 2; i++) {
        vec3s end = seen[i], other = seen[1 - i];
        if (end.z < lens->near) {
            end = glms_vec3_lerp(end, other, (lens->near - end.z) / (other.z - end.z));
            end.z = lens->near;
        }
        ends[i] = to_screen(lens, end);
    }
    return isfinite(ends[0].x + ends[0].y + ends[1].x + ends[1].y);
}

vec2s viewport_lens_direction(const ViewportLens *lens, vec3s position, vec3s vector) {
    vec3s seen = to_view(lens, glms_vec3_sub(position, lens->eye));
    vec3s step = to_view(lens, vector);
    // In perspective, what recedes also drifts towards the centre.
    float drift = lens->orthographic ? 0 : step.z / seen.z;
    return (vec2s){{step.x - seen.x * drift, step.y - seen.y * drift}};
}

ViewportRay viewport_lens_ray(const ViewportLens *lens, vec2s point) {
    vec2s offset = glms_vec2_scale(glms_vec2_sub(point, lens->center), lens->point_size);
    vec3s aside =
        glms_vec3_sub(glms_vec3_scale(lens->right, offset.x), glms_vec3_scale(lens->up, offset.y));
    if (lens->orthographic) {
        return (ViewportRay){glms_vec3_add(lens->eye, aside), glms_vec3_negate(lens->back)};
    }
    return (ViewportRay){lens->eye, glms_vec3_normalize(glms_vec3_sub(aside, lens->back))};
}

bool viewport_lens_meet_plane(const ViewportLens *lens, vec2s point, vec3s origin, vec3s normal,
                              vec3s *position) {
    ViewportRay ray = viewport_lens_ray(lens, point);
    float approach = glms_vec3_dot(ray.direction, normal);
    if (!(fabsf(approach) > GRAZING)) {
        return false;
    }
    float distance = glms_vec3_dot(glms_vec3_sub(origin, ray.origin), normal) / approach;
    if (distance <= 0 && !lens->orthographic) {
        return false;
    }
    *position = glms_vec3_muladds(ray.direction, distance, ray.origin);
    return true;
}

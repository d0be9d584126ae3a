#include "scene/zones.h"

#include "base/math.h"
#include "scene/library.h"
#include "scene/transform.h"
#include "world/field.h"

#include <stdlib.h>
#include <string.h>

static SceneZone place(const OrrZone *settings, mat4s matrix) {
    SceneZone zone = {.settings = *settings, .center = glms_vec3(matrix.col[3])};
    vec3s scale = glms_decompose_scalev(matrix);
    SceneTransform transform = scene_transform_from_matrix(matrix);
    versors rotation;
    memcpy(rotation.raw, transform.rotation, sizeof rotation.raw);
    mat3s axes = glms_quat_mat3(rotation);
    for (int i = 0; i < 3; i++) {
        zone.axes[i] = axes.col[i];
        zone.half_size.raw[i] =
            fmaxf(settings->shape == ORR_SPHERE_ZONE ? settings->radius * glms_vec3_max(scale)
                                                     : settings->size[i] * scale.raw[i] / 2,
                  0);
    }
    return zone;
}

bool scene_zone_of(const OrrWorld *world, OrrEntity node, SceneZone *zone) {
    const OrrZone *settings = orr_entity_get(world, node, SCENE_ZONE);
    if (settings) {
        *zone = place(settings, scene_world_matrix(world, node));
        zone->node = node;
    }
    return settings;
}

float scene_zone_distance(const SceneZone *zone, vec3s point) {
    vec3s offset = glms_vec3_sub(point, zone->center), beyond;
    if (zone->settings.shape == ORR_SPHERE_ZONE) {
        return glms_vec3_norm(offset) - zone->half_size.x;
    }
    for (int i = 0; i < 3; i++) {
        beyond.raw[i] = fabsf(glms_vec3_dot(offset, zone->axes[i])) - zone->half_size.raw[i];
    }
    float farthest = glms_vec3_max(beyond);
    return farthest <= 0 ? farthest : glms_vec3_norm(glms_vec3_maxv(beyond, GLMS_VEC3_ZERO));
}

float scene_zone_weight(const SceneZone *zone, vec3s point) {
    float distance = zone->settings.enabled ? scene_zone_distance(zone, point) : INFINITY;
    if (distance <= 0) {
        return 1;
    }
    return distance < zone->settings.blend ? 1 - glm_smoothstep(0, zone->settings.blend, distance)
                                           : 0;
}

static float volume_of(const SceneZone *zone) {
    float shape = zone->settings.shape == ORR_SPHERE_ZONE ? 4 * GLM_PIf / 3 : 8;
    return shape * zone->half_size.x * zone->half_size.y * zone->half_size.z;
}

static int weakest_first(const void *left, const void *right) {
    const SceneZone *a = left, *b = right;
    if (a->settings.priority != b->settings.priority) {
        return a->settings.priority < b->settings.priority ? -1 : 1;
    }
    int by_size = (volume_of(a) < volume_of(b)) - (volume_of(a) > volume_of(b));
    return by_size ? by_size : (a->id < b->id) - (a->id > b->id);
}

void scene_zones_gather(OrrWorld *world, OrrComponent component, SceneZones *zones) {
    OrrQuery query = {{{SCENE_ZONE}, {component}, {SCENE_TRANSFORM}}};
    zones->count = 0;
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            SceneZone zone;
            if (scene_zone_of(world, rows.entities[i], &zone) && zone.settings.enabled &&
                world_is_within(world, zone.node, scene_active(world))) {
                zone.id = orr_entity_id(world, zone.node);
                base_array_push(zones, zone);
            }
        }
    }
    if (zones->count > 1) {
        qsort(zones->items, zones->count, sizeof *zones->items, weakest_first);
    }
}

const SceneZone *scene_zones_find(const SceneZones *zones, vec3s point, float reach) {
    for (size_t i = zones->count; i-- > 0;) {
        if (scene_zone_distance(&zones->items[i], point) <= reach) {
            return &zones->items[i];
        }
    }
    return NULL;
}

void scene_value_blend(const OrrComponentDesc *desc, void *value, const void *goal, float share) {
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        void *member = (char *)value + field->offset;
        const void *wanted = (const char *)goal + field->offset;
        uint32_t floats = world_type_floats(field->type);
        if (share >= (floats ? 1 : 0.5f)) {
            memcpy(member, wanted, field->size);
            continue;
        }
        for (uint32_t i = 0; i < floats; i++) {
            ((float *)member)[i] =
                glm_lerp(((float *)member)[i], ((const float *)wanted)[i], share);
        }
    }
}

bool scene_zones_blend(const OrrWorld *world, const SceneZones *zones, OrrComponent component,
                       vec3s point, void *value) {
    bool has_any = false;
    BASE_EACH (zone, zones) {
        float weight = scene_zone_weight(zone, point);
        if (weight > 0) {
            scene_value_blend(orr_registry_get(orr_world_registry(world), component), value,
                              orr_entity_get(world, zone->node, component), weight);
            has_any = true;
        }
    }
    return has_any;
}

OrrWind scene_wind_at(const OrrWorld *world, const SceneZones *winds, vec3s point) {
    const OrrWind *everywhere = orr_entity_get(world, scene_active(world), SCENE_WIND);
    OrrWind wind = everywhere ? *everywhere : (OrrWind){0};
    scene_zones_blend(world, winds, SCENE_WIND, point, &wind);
    return wind;
}

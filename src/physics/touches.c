/// Who touches whom, and the events that mark each beginning and end.
#include "base/math.h"
#include "physics/state.h"

#include <stdlib.h>
#include <string.h>

/// Going by the velocity that it began the step with.
static vec3s velocity_at(const PhysicsObject *object, vec3s point) {
    vec3s arm = glms_vec3_sub(point, physics_mass_pose(object, object->previous).position);
    return glms_vec3_add(object->velocity.linear, glms_vec3_cross(object->velocity.angular, arm));
}

void physics_touch(void *user, const BulletContact *contact) {
    Physics *physics = user;
    const PhysicsObject *a = contact->first, *b = contact->second;
    bool is_trigger = a->role == PHYSICS_TRIGGER || b->role == PHYSICS_TRIGGER;
    vec3s normal = contact->normal;
    if (is_trigger ? b->role == PHYSICS_TRIGGER : b->id < a->id) {
        a = contact->second;
        b = contact->first;
        normal = glms_vec3_negate(normal);
    }
    if (is_trigger && orr_entity_equal(a->carrier, b->entity)) {
        return;
    }
    bool is_firm = contact->pressed || contact->distance <= 0;
    const PhysicsTouch *last = physics->touches.count ? &base_array_last(&physics->touches) : NULL;
    if (last && last->ids[0] == a->id && last->ids[1] == b->id && last->is_trigger == is_trigger &&
        last->is_firm >= is_firm) {
        return;
    }
    vec3s closing =
        glms_vec3_sub(velocity_at(b, contact->position), velocity_at(a, contact->position));
    PhysicsTouch touch = {{a->id, b->id},
                          is_trigger,
                          is_firm,
                          (uint32_t)physics->touches.count,
                          {.entity = a->entity,
                           .other = b->entity,
                           .value = fmaxf(physics_tame(glms_vec3_dot(closing, normal)), 0)}};
    memcpy(touch.event.position, physics_vector(contact->position.raw).raw, sizeof(vec3));
    memcpy(touch.event.normal, physics_vector(normal.raw).raw, sizeof(vec3));
    base_array_push(&physics->touches, touch);
}

static int compare_pairs(const PhysicsTouch *a, const PhysicsTouch *b) {
    for (int i = 0; i < 2; i++) {
        if (a->ids[i] != b->ids[i]) {
            return a->ids[i] < b->ids[i] ? -1 : 1;
        }
    }
    return a->is_trigger - b->is_trigger;
}

/// A pair's earliest firm touch comes first.
static int compare_touches(const void *left, const void *right) {
    const PhysicsTouch *a = left, *b = right;
    int order = compare_pairs(a, b);
    order = order ? order : b->is_firm - a->is_firm;
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

static void announce(Physics *physics, const PhysicsTouch *touch, bool begins) {
    static const char *const names[2][2] = {{"contact_end", "contact"},
                                            {"trigger_exit", "trigger_enter"}};
    OrrEvent event = touch->event;
    event.name = orr_name(names[touch->is_trigger][begins]);
    event.value = begins ? event.value : 0;
    base_array_push(&physics->events, event);
    if (!touch->is_trigger) {
        event.entity = touch->event.other;
        event.other = touch->event.entity;
        glm_vec3_negate(event.normal);
        base_array_push(&physics->events, event);
    }
}

void physics_touches_report(Physics *physics) {
    PhysicsTouches now = physics->touches, old = physics->old_touches;
    if (now.count > 1) {
        qsort(now.items, now.count, sizeof *now.items, compare_touches);
    }
    size_t kept = 0, next_old = 0;
    for (size_t i = 0; i < now.count; i++) {
        const PhysicsTouch *touch = &now.items[i];
        if (kept && compare_pairs(&now.items[kept - 1], touch) == 0) {
            continue;
        }
        while (next_old < old.count && compare_pairs(&old.items[next_old], touch) < 0) {
            announce(physics, &old.items[next_old++], false);
        }
        bool goes_on = next_old < old.count && compare_pairs(&old.items[next_old], touch) == 0;
        next_old += goes_on;
        if (!goes_on && touch->is_firm) {
            announce(physics, touch, true);
        }
        if (goes_on || touch->is_firm) {
            now.items[kept++] = *touch;
        }
    }
    while (next_old < old.count) {
        announce(physics, &old.items[next_old++], false);
    }
    now.count = kept;
    old.count = 0;
    physics->old_touches = now;
    physics->touches = old;
}

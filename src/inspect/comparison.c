/// Terms of the form COMPONENT.FIELD<VALUE.
#include "base/number.h"
#include "inspect/query.h"
#include "inspect/state.h"
#include "world/field.h"

#include <ctype.h>
#include <stdlib.h>
#include <strings.h>

// Finding the field

/// The place in a vector of a letter such as y or g, or UINT32_MAX.
static uint32_t axis_of(const char *letter) {
    static const char letters[] = "xyzwrgba";
    const char *found = letter[0] && !letter[1] ? strchr(letters, tolower((uint8_t)*letter)) : NULL;
    return found ? (uint32_t)(found - letters) % 4 : UINT32_MAX;
}

static bool aim_at_field(const OrrComponentDesc *desc, const char *name,
                         InspectComparison *comparison) {
    for (const OrrField *field = desc->fields; field && field < desc->fields + desc->field_count;
         field++) {
        if (!inspect_starts_with(name, field->name)) {
            continue;
        }
        const char *rest = name + strlen(field->name);
        uint32_t floats = field->list ? 0 : world_type_floats(field->type);
        bool names_axis = *rest == '.' && floats > 1 && axis_of(rest + 1) < floats;
        if (!*rest || names_axis) {
            comparison->field = field;
            comparison->first = names_axis ? axis_of(rest + 1) : 0;
            comparison->count = names_axis ? 1 : BASE_MAX(floats, 1);
            return true;
        }
    }
    return false;
}

static OrrComponent find_component(const OrrRegistry *registry, const char *name) {
    OrrComponent component = world_registry_count(registry);
    while (component && strcasecmp(orr_registry_get(registry, component)->name, name) != 0) {
        component--;
    }
    return component;
}

bool inspect_comparison_aim(const InspectModel *model, const char *name, Arena *arena,
                            InspectComparison *comparison, OrrError *error) {
    const OrrRegistry *registry = orr_world_registry(model->world);
    size_t dot = strcspn(name, ".");
    const char *start = base_arena_copy(arena, name, dot), *field = name + dot + (name[dot] != 0);
    OrrComponent exact = find_component(registry, start), known = 0;
    for (OrrComponent each = 1; each <= world_registry_count(registry); each++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, each);
        bool is_offered = model->ranks[each] || each == SCENE_TRANSFORM;
        if (exact ? each == exact : is_offered && inspect_starts_with(desc->name, start)) {
            comparison->component = known = each;
            if (aim_at_field(desc, field, comparison)) {
                return true;
            }
        }
    }
    return known ? orr_fail(error, "%s has no field \"%s\"", model->components[known].name, field)
                 : orr_fail(error, "there is no component \"%s\"", start);
}

/// Whether more typing could make a comparison of it, which is not so for "Light.001".
static bool is_start_of_field(const InspectModel *model, const char *name, Arena *arena) {
    const OrrRegistry *registry = orr_world_registry(model->world);
    size_t dot = strcspn(name, ".");
    OrrComponent component = find_component(registry, base_arena_copy(arena, name, dot));
    const OrrComponentDesc *desc = component ? orr_registry_get(registry, component) : NULL;
    for (uint32_t i = 0; desc && i < desc->field_count; i++) {
        if (inspect_starts_with(base_arena_format(arena, "%s.", desc->fields[i].name),
                                name + dot + 1)) {
            return true;
        }
    }
    return desc && aim_at_field(desc, name + dot + 1, &(InspectComparison){0});
}

// Reading the value

/// One number for all that are compared, or one for each with commas between.
static InspectReading read_numbers(const char *text, InspectComparison *comparison) {
    bool is_float = !comparison->field->list && world_type_floats(comparison->field->type);
    uint32_t count = 0;
    for (char *end; count < comparison->count; text = end + 1) {
        double number = base_parse_double(text, &end);
        comparison->numbers[count++] = is_float ? (double)base_parse_float(text, NULL) : number;
        if (end == text || (*end && *end != ',')) {
            bool may_go_on = end == text
                                 ? !end[strspn(end, "+-.")]
                                 : tolower((uint8_t)*end) == 'e' && !end[1 + strspn(end + 1, "+-")];
            return may_go_on ? INSPECT_HALF_TYPED : INSPECT_FAULTY;
        }
        if (!*end) {
            for (uint32_t i = 1; count == 1 && i < comparison->count; i++) {
                comparison->numbers[i] = comparison->numbers[0];
            }
            return count == 1 || count == comparison->count ? INSPECT_WHOLE : INSPECT_HALF_TYPED;
        }
    }
    return INSPECT_FAULTY;
}

/// The option of just that name, or else the first that starts so, or else a number.
static InspectReading read_option(const char *text, const char *const *options,
                                  InspectComparison *comparison) {
    bool found = false;
    for (uint32_t i = 0; options[i]; i++) {
        if (strcasecmp(options[i], text) == 0 ||
            (!found && inspect_starts_with(options[i], text))) {
            comparison->numbers[0] = i;
            found = true;
        }
    }
    return found ? INSPECT_WHOLE : read_numbers(text, comparison);
}

static bool is_compared_as_text(const OrrField *field) {
    return !field->list &&
           (field->type == ORR_NAME || field->type == ORR_TEXT || field->type == ORR_ENTITY);
}

static InspectReading read_value(const char *text, bool quoted, InspectComparison *comparison) {
    static const char *const truths[] = {"false", "true", NULL};
    const OrrField *field = comparison->field;
    if (is_compared_as_text(field)) {
        comparison->text = text;
        return *text || quoted ? INSPECT_WHOLE : INSPECT_HALF_TYPED;
    }
    if (*text && !field->list && (field->type == ORR_ENUM || field->type == ORR_BOOL)) {
        return read_option(text, field->type == ORR_ENUM ? field->options : truths, comparison);
    }
    return read_numbers(text, comparison);
}

InspectReading inspect_comparison_read(const InspectModel *model, const InspectWord *word,
                                       Arena *arena, InspectComparison *comparison,
                                       OrrError *error) {
    size_t length = strcspn(word->text, "<>=!"), dot = strcspn(word->text, ".");
    if (length > word->bare || dot == 0 || dot >= length) {
        return INSPECT_OTHER;
    }
    const char *name = base_arena_copy(arena, word->text, length), *sign = word->text + length;
    bool has_equals = length + 1 < word->bare && sign[0] != '=' && sign[1] == '=';
    if (length == word->bare || (*sign == '!' && !has_equals)) {
        bool is_all = !word->quoted && !(sign[0] && sign[1]);
        return is_all && is_start_of_field(model, name, arena) ? INSPECT_HALF_TYPED : INSPECT_OTHER;
    }
    if (!inspect_comparison_aim(model, name, arena, comparison, error)) {
        return INSPECT_FAULTY;
    }
    comparison->inverted = *sign == '!';
    comparison->accepted = (*sign == '<' ? INSPECT_LESS : 0) |
                           (*sign == '>' ? INSPECT_GREATER : 0) |
                           (*sign == '=' || has_equals ? INSPECT_EQUAL : 0);
    const char *value = sign + 1 + has_equals;
    value += *sign == '=' && *value == '=' && length + 1 < word->bare; // As C spells it.
    InspectReading reading = read_value(value, word->quoted, comparison);
    if (reading == INSPECT_FAULTY) {
        orr_fail(error, "\"%s\" is not a value of %s", value, name);
    }
    return reading;
}

// Comparing

/// Zero if either is not a number.
static uint32_t order_of(double a, double b) {
    return (a < b ? INSPECT_LESS : 0) | (a == b ? INSPECT_EQUAL : 0) |
           (a > b ? INSPECT_GREATER : 0);
}

static double number_at(const OrrField *field, const void *value, uint32_t place) {
    size_t count;
    const void *member = world_field_elements(field, value, &count);
    return field->list                                        ? (double)count
           : field->type == ORR_BOOL || field->type == ORR_U8 ? (double)*(const uint8_t *)member
           : field->type == ORR_I32                           ? (double)*(const int32_t *)member
           : field->type == ORR_U32 || field->type == ORR_ENUM
               ? (double)*(const uint32_t *)member
               : (double)((const float *)member)[place];
}

static int compare_target(const OrrWorld *world, OrrEntity target, const char *text) {
    if (!orr_entity_alive(world, target)) {
        return strcasecmp("none", text);
    }
    if (*text == '#') {
        return orr_entity_id(world, target) != strtoull(text + 1, NULL, 16);
    }
    SceneLabel storage;
    return strcasecmp(scene_label(world, target, &storage), text);
}

static int compare_text(const InspectComparison *comparison, const OrrWorld *world,
                        const char *value) {
    const void *member = value + comparison->field->offset;
    if (comparison->field->type == ORR_ENTITY) {
        return compare_target(world, *(const OrrEntity *)member, comparison->text);
    }
    const char *text = comparison->field->type == ORR_NAME
                           ? orr_name_text(*(const OrrName *)member)
                           : orr_blob_data(*(OrrBlob *const *)member);
    return strcasecmp(text, comparison->text);
}

/// A vector is equal if all its numbers are, and less or greater if any is.
bool inspect_comparison_holds(const InspectComparison *comparison, const OrrWorld *world,
                              OrrEntity entity) {
    const void *value = orr_entity_get(world, entity, comparison->component);
    if (!value) {
        return false;
    }
    uint32_t any = 0, all = INSPECT_EQUAL;
    for (uint32_t i = 0; i < comparison->count; i++) {
        uint32_t order = comparison->text
                             ? order_of(compare_text(comparison, world, value), 0)
                             : order_of(number_at(comparison->field, value, comparison->first + i),
                                        comparison->numbers[i]);
        any |= order;
        all &= order;
    }
    uint32_t found = comparison->accepted == INSPECT_EQUAL ? all : any;
    return ((found & comparison->accepted) != 0) != comparison->inverted;
}

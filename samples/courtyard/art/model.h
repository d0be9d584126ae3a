/// Models are tables. Each is a tree of parts, and a part is shapes turned on a lathe.
#pragma once

#include "art.h"
#include "base/array.h"

/// Each fills a cube of size 1 round its origin, with its axis along Y.
typedef enum Form {
    BALL = 1,
    DOME, ///< The top half of a ball.
    PEAK, ///< A cone with hollow sides.
    ROD,  ///< Narrows by `taper`, which at 1 makes a cone.
    BOX,  ///< Likewise, with four sides.
    RING, ///< As thick as it is tall.
} Form;

typedef enum Finish { PAINT, METAL, GLOW, FINISH_COUNT } Finish;

typedef struct Shape {
    Form form;
    float at[3], size[3];
    uint32_t color, top; ///< It shades from one to the other, if there is a `top`.
    float turn[3];       ///< About Z, then X, then Y.
    Finish finish;
    int sides;
    float taper;
    float rough; ///< How far its vertices stray, as a share of its size.
    bool faceted;
    bool grassy;   ///< It is lit as the ground under it is.
    int leaves;    ///< Stuck all over it.
    int copies;    ///< Evenly round the part's Y.
    float variety; ///< How much those differ in size and in distance from the middle.
    bool mirrored; ///< There is another across X.
} Shape;

typedef struct Part {
    const char *name, *parent;
    float at[3];
    const Shape *shapes;
} Part;

enum { KEYS = 5 };

/// A part's motion, as values that are evenly spaced through a clip.
typedef struct Move {
    const char *part;
    float pitch[KEYS], yaw[KEYS], roll[KEYS], lift[KEYS];
} Move;

typedef struct Clip {
    const char *name;
    float seconds;
    const Move *moves;
} Clip;

typedef struct Model {
    const char *name;
    const Part *parts;
    const Clip *clips;
    uint32_t glow; ///< The colour that its GLOW shapes give off.
} Model;

/// Makes any of those lists, which end in a zeroed item.
#define LIST(Type, ...) ((const Type[]){__VA_ARGS__, {0}})
#define SHAPES(...) LIST(Shape, __VA_ARGS__)
#define ONE_PART(name, ...) LIST(Part, {name, .shapes = SHAPES(__VA_ARGS__)})

extern const Model cast_models[], nature_models[], prop_models[];

typedef struct Vertex {
    vec3s position, normal, color;
} Vertex;

/// Three for each triangle.
typedef BASE_ARRAY(Vertex) Vertices;

static inline vec3s vector_of(const float values[3]) {
    return (vec3s){{values[0], values[1], values[2]}};
}

void lathe_shape(const Shape *shape, int seed, Vertices *out);
versors turn_of(const float degrees[3]);
vec3s linear_of(vec3s color);

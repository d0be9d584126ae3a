#include "physics/bullet_shim.h"

#include <LinearMath/btConvexHullComputer.h>
#include <btBulletDynamicsCommon.h>

namespace {

/// Bullet rounds corners by its margin, which is 4 cm unless it is told otherwise.
constexpr btScalar MARGIN = 0.01, HULL_MARGIN = 0.002;

btVector3 in(vec3s v) {
    return {v.raw[0], v.raw[1], v.raw[2]};
}

btTransform in(const PhysicsPose &pose) {
    const float *q = pose.rotation.raw;
    return btTransform(btQuaternion(q[0], q[1], q[2], q[3]), in(pose.position));
}

vec3s out(const btVector3 &v) {
    return {{float(v.x()), float(v.y()), float(v.z())}};
}

btRigidBody *in(BulletBody *body) {
    return reinterpret_cast<btRigidBody *>(body);
}
const btRigidBody *in(const BulletBody *body) {
    return reinterpret_cast<const btRigidBody *>(body);
}
btCollisionShape *in(BulletShape *shape) {
    return reinterpret_cast<btCollisionShape *>(shape);
}

btConvexShape *convex(const BulletShape *shape) {
    return static_cast<btConvexShape *>(in(const_cast<BulletShape *>(shape)));
}

BulletShape *out(btCollisionShape *shape, btScalar margin) {
    shape->setMargin(btMin(shape->getMargin(), margin));
    return reinterpret_cast<BulletShape *>(shape);
}

PhysicsObject *object_of(const btCollisionObject *body) {
    return static_cast<PhysicsObject *>(body->getUserPointer());
}

PhysicsObject *object_of(const btBroadphaseProxy *proxy) {
    return object_of(static_cast<const btCollisionObject *>(proxy->m_clientObject));
}

struct Filter : btOverlapFilterCallback {
    bool (*may_touch)(const PhysicsObject *, const PhysicsObject *) = nullptr;

    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override {
        return may_touch(object_of(a), object_of(b));
    }
};

struct Dynamics : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    /// Kinematic bodies are told their velocities.
    void saveKinematicState(btScalar) override {
    }

    void solveConstraints(btContactSolverInfo &info) override {
        for (int i = 0; i < m_dispatcher1->getNumManifolds(); i++) {
            btPersistentManifold *pair = m_dispatcher1->getManifoldByIndexInternal(i);
            for (int j = 0; j < pair->getNumContacts(); j++) {
                pair->getContactPoint(j).m_combinedRestitution =
                    btMax(pair->getBody0()->getRestitution(), pair->getBody1()->getRestitution());
            }
        }
        btDiscreteDynamicsWorld::solveConstraints(info);
    }
};

struct Waker : btBroadphaseAabbCallback {
    bool process(const btBroadphaseProxy *proxy) override {
        static_cast<btCollisionObject *>(proxy->m_clientObject)->activate();
        return true;
    }
};

/// A callback of Bullet's that asks the query what it may hit.
template <typename Callback> struct Search : Callback {
    const BulletQuery *query = nullptr;
    BulletHit hit = {};

    bool needsCollision(btBroadphaseProxy *proxy) const override {
        return query->accepts(query->user, object_of(proxy));
    }
};

struct RaySearch : Search<btCollisionWorld::RayResultCallback> {
    btScalar addSingleResult(btCollisionWorld::LocalRayResult &result, bool in_world) override {
        m_collisionObject = result.m_collisionObject;
        const btVector3 &normal = result.m_hitNormalLocal;
        const btMatrix3x3 &basis = m_collisionObject->getWorldTransform().getBasis();
        hit = {object_of(m_collisionObject),
               {},
               out(in_world ? normal : basis * normal),
               float(result.m_hitFraction)};
        return m_closestHitFraction = result.m_hitFraction;
    }
};

struct SweepSearch : Search<btCollisionWorld::ConvexResultCallback> {
    btVector3 direction;

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool in_world) override {
        const btCollisionObject *body = result.m_hitCollisionObject;
        const btVector3 &given = result.m_hitNormalLocal;
        btVector3 normal = in_world ? given : body->getWorldTransform().getBasis() * given;
        if (normal.dot(direction) < -1e-4 && result.m_hitFraction < m_closestHitFraction) {
            m_closestHitFraction = result.m_hitFraction;
            hit = {object_of(body), out(result.m_hitPointLocal), out(normal),
                   float(result.m_hitFraction)};
        }
        return m_closestHitFraction;
    }
};

struct OverlapSearch : Search<btCollisionWorld::ContactResultCallback> {
    btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *a, int, int,
                             const btCollisionObjectWrapper *b, int, int) override {
        if (-point.getDistance() > hit.amount) {
            PhysicsObject *first = object_of(a->getCollisionObject());
            hit = {first ? first : object_of(b->getCollisionObject()),
                   out(first ? point.m_positionWorldOnA : point.m_positionWorldOnB),
                   out(first ? -point.m_normalWorldOnB : point.m_normalWorldOnB),
                   float(-point.getDistance())};
        }
        return 0;
    }
};

struct Triangles : btBvhTriangleMeshShape {
    explicit Triangles(btStridingMeshInterface *mesh, bool is_small)
        : btBvhTriangleMeshShape(mesh, is_small) {
    }
    ~Triangles() override {
        delete m_meshInterface;
    }
};

struct Surface : btConcaveShape {
    btVector3 low, high, scaling{1, 1, 1};
    BulletListTriangles *list = nullptr;
    const void *source = nullptr;

    Surface() {
        m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; // Bullet takes the custom type for an SDF.
    }
    void processAllTriangles(btTriangleCallback *callback, const btVector3 &from,
                             const btVector3 &to) const override {
        auto take = [](void *user, const vec3s corners[3]) {
            btVector3 triangle[] = {in(corners[0]), in(corners[1]), in(corners[2])};
            static_cast<btTriangleCallback *>(user)->processTriangle(triangle, 0, 0);
        };
        list(source, out(from), out(to), take, callback);
    }
    void getAabb(const btTransform &pose, btVector3 &from, btVector3 &to) const override {
        btTransformAabb(low, high, MARGIN, pose, from, to);
    }
    void setLocalScaling(const btVector3 &) override {
    }
    const btVector3 &getLocalScaling() const override {
        return scaling;
    }
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
        inertia.setZero();
    }
    const char *getName() const override {
        return "surface";
    }
};

btCollisionShape *combine(const BulletPart *parts, size_t count) {
    if (count == 1 && in(parts->pose) == btTransform::getIdentity()) {
        return in(parts->shape);
    }
    if (count == 0) {
        return new btEmptyShape;
    }
    auto *compound = new btCompoundShape(count > 4, int(count));
    for (size_t i = 0; i < count; i++) {
        compound->addChildShape(in(parts[i].pose), in(parts[i].shape));
    }
    return compound;
}

btTypedConstraint *constrain(const BulletJointDesc *desc, btRigidBody &own, btRigidBody &other) {
    auto *joint =
        new btGeneric6DofSpring2Constraint(own, other, in(desc->frames[0]), in(desc->frames[1]));
    for (int axis = 0; axis < 6; axis++) {
        joint->setLimit(axis, 0, desc->freedom == BULLET_SWIVELS && axis >= 3 ? -1 : 0);
    }
    bool turns = desc->freedom == BULLET_TURNS;
    if (turns || desc->freedom == BULLET_SLIDES) {
        // Bullet measures the first body's angle, but the second's offset.
        int axis = turns ? 3 : 0;
        joint->setLimit(axis, turns ? desc->lower : -desc->upper,
                        turns ? desc->upper : -desc->lower);
        joint->enableMotor(axis, desc->motor_force > 0);
        joint->setTargetVelocity(axis, desc->motor_speed);
        joint->setMaxMotorForce(axis, desc->motor_force);
        joint->enableSpring(axis, desc->stiffness > 0 || desc->damping > 0);
        joint->setStiffness(axis, desc->stiffness);
        joint->setDamping(axis, desc->damping);
    }
    return joint;
}

} // namespace

struct BulletWorld {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    Filter filter;
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    btRigidBody ground{0, nullptr, nullptr}; ///< What joints to the world hold on to.
    Dynamics dynamics{&dispatcher, &broadphase, &solver, &configuration};
};

BulletWorld *bullet_world_create(bool (*may_touch)(const PhysicsObject *, const PhysicsObject *)) {
    auto *world = new BulletWorld;
    world->filter.may_touch = may_touch;
    world->broadphase.getOverlappingPairCache()->setOverlapFilterCallback(&world->filter);
    world->dynamics.setForceUpdateAllAabbs(false);
    world->dynamics.setGravity({0, 0, 0});
    world->dynamics.getSolverInfo().m_restitutionVelocityThreshold = 0.5;
    // Overlaps are undone without adding speed, which would make bounces too high.
    world->dynamics.getSolverInfo().m_splitImpulsePenetrationThreshold = 0;
    return world;
}

void bullet_world_destroy(BulletWorld *world) {
    delete world;
}

void bullet_world_step(BulletWorld *world, float seconds) {
    world->dynamics.stepSimulation(seconds, 0);
}

BulletShape *bullet_box(vec3s half_size) {
    return out(new btBoxShape(in(half_size)), MARGIN);
}

BulletShape *bullet_sphere(float radius) {
    return out(new btSphereShape(radius), radius);
}

BulletShape *bullet_capsule(float radius, float half_height) {
    return out(new btCapsuleShape(radius, 2 * (half_height - radius)), radius);
}

BulletShape *bullet_cylinder(float radius, float half_height) {
    return out(new btCylinderShape({radius, half_height, radius}), MARGIN);
}

BulletShape *bullet_convex(const vec3s *points, size_t count) {
    auto *hull = new btConvexHullShape;
    for (size_t i = 0; i < count; i++) {
        hull->addPoint(in(points[i]), false);
    }
    hull->optimizeConvexHull();
    hull->setMargin(HULL_MARGIN);
    hull->recalcLocalAabb();
    return out(hull, HULL_MARGIN);
}

BulletShape *bullet_triangles(const vec3s *corners, size_t count) {
    auto *mesh = new btTriangleMesh;
    for (size_t i = 0; i + 2 < count; i += 3) {
        mesh->addTriangle(in(corners[i]), in(corners[i + 1]), in(corners[i + 2]));
    }
    // The compact tree has only so many bits for a triangle's number.
    return out(new Triangles(mesh, count / 3 < 1u << (31 - MAX_NUM_PARTS_IN_BITS)), 0);
}

BulletShape *bullet_surface(vec3s low, vec3s high, BulletListTriangles *list, const void *source) {
    auto *surface = new Surface;
    surface->low = in(low);
    surface->high = in(high);
    surface->list = list;
    surface->source = source;
    return out(surface, 0);
}

void bullet_shape_destroy(BulletShape *shape) {
    delete in(shape);
}

void bullet_hull(const vec3s *points, size_t count, void (*take)(void *, const vec3s[3]),
                 void *user) {
    btConvexHullComputer hull;
    hull.compute(points->raw, sizeof *points, int(count), 0, 0);
    for (int i = 0; i < hull.faces.size(); i++) {
        const btConvexHullComputer::Edge *first = &hull.edges[hull.faces[i]];
        for (auto *edge = first->getNextEdgeOfFace(); edge->getNextEdgeOfFace() != first;
             edge = edge->getNextEdgeOfFace()) {
            vec3s corners[] = {out(hull.vertices[first->getSourceVertex()]),
                               out(hull.vertices[edge->getSourceVertex()]),
                               out(hull.vertices[edge->getTargetVertex()])};
            take(user, corners);
        }
    }
}

BulletBody *bullet_body_create(BulletWorld *world, const BulletBodyDesc *desc) {
    bool is_dynamic = desc->kind == BULLET_DYNAMIC;
    btRigidBody::btRigidBodyConstructionInfo info(is_dynamic ? desc->mass : 0, nullptr,
                                                  combine(desc->parts, desc->part_count),
                                                  in(desc->inertia));
    info.m_startWorldTransform = in(desc->pose);
    info.m_friction = desc->friction;
    info.m_restitution = desc->restitution;
    info.m_linearDamping = desc->linear_damping;
    info.m_angularDamping = desc->angular_damping;
    info.m_linearSleepingThreshold = 0.03;
    info.m_angularSleepingThreshold = 0.05;
    auto *body = new btRigidBody(info);
    body->setUserPointer(desc->object);
    body->setFlags(BT_DISABLE_WORLD_GRAVITY |
                   (in(desc->inertia).isZero() ? 0 : BT_ENABLE_GYROSCOPIC_FORCE_IMPLICIT_BODY));
    body->setCcdSweptSphereRadius(desc->swept_radius);
    body->setCcdMotionThreshold(desc->swept_radius);
    if (!is_dynamic && desc->kind != BULLET_STATIC) {
        body->setCollisionFlags(
            btCollisionObject::CF_STATIC_OBJECT | btCollisionObject::CF_KINEMATIC_OBJECT |
            (desc->kind == BULLET_GHOST ? btCollisionObject::CF_NO_CONTACT_RESPONSE : 0));
    }
    world->dynamics.addRigidBody(body, btBroadphaseProxy::DefaultFilter,
                                 btBroadphaseProxy::AllFilter);
    return reinterpret_cast<BulletBody *>(body);
}

void bullet_body_destroy(BulletWorld *world, BulletBody *body) {
    world->dynamics.removeRigidBody(in(body));
    btCollisionShape *shape = in(body)->getCollisionShape();
    if (shape->isCompound() || shape->getShapeType() == EMPTY_SHAPE_PROXYTYPE) {
        delete shape;
    }
    delete in(body);
}

PhysicsPose bullet_body_pose(const BulletBody *body) {
    btQuaternion q = in(body)->getOrientation();
    return {out(in(body)->getCenterOfMassPosition()),
            {{float(q.x()), float(q.y()), float(q.z()), float(q.w())}}};
}

void bullet_body_set_pose(BulletWorld *world, BulletBody *body, PhysicsPose pose) {
    in(body)->setWorldTransform(in(pose));
    in(body)->setCenterOfMassTransform(in(pose));
    world->dynamics.updateSingleAabb(in(body));
}

PhysicsVelocity bullet_body_velocity(const BulletBody *body) {
    return {out(in(body)->getLinearVelocity()), out(in(body)->getAngularVelocity())};
}

void bullet_body_set_velocity(BulletBody *body, PhysicsVelocity velocity) {
    in(body)->setLinearVelocity(in(velocity.linear));
    in(body)->setAngularVelocity(in(velocity.angular));
}

void bullet_body_push(BulletBody *body, vec3s linear, vec3s angular) {
    in(body)->applyCentralImpulse(in(linear));
    in(body)->applyTorqueImpulse(in(angular));
    in(body)->activate();
}

void bullet_body_set_gravity(BulletBody *body, vec3s gravity) {
    in(body)->setGravity(in(gravity));
}

bool bullet_body_is_awake(const BulletBody *body) {
    return in(body)->isActive();
}

void bullet_body_set_awake(BulletBody *body, bool awake) {
    int state = in(body)->isKinematicObject() ? DISABLE_DEACTIVATION : ACTIVE_TAG;
    in(body)->forceActivationState(awake ? state : ISLAND_SLEEPING);
    in(body)->setDeactivationTime(0);
}

void bullet_body_wake_neighbours(BulletWorld *world, const BulletBody *body) {
    Waker waker;
    const btBroadphaseProxy *proxy = in(body)->getBroadphaseProxy();
    world->broadphase.aabbTest(proxy->m_aabbMin, proxy->m_aabbMax, waker);
}

BulletJoint *bullet_joint_create(BulletWorld *world, const BulletJointDesc *desc) {
    btRigidBody *own = in(desc->bodies[0]);
    btRigidBody *other = desc->bodies[1] ? in(desc->bodies[1]) : &world->ground;
    btTypedConstraint *joint = constrain(desc, *own, *other);
    if (desc->break_impulse > 0) {
        joint->setBreakingImpulseThreshold(desc->break_impulse);
    }
    joint->setOverrideNumSolverIterations(30);
    world->dynamics.addConstraint(joint, !desc->collides);
    own->activate();
    other->activate();
    return reinterpret_cast<BulletJoint *>(joint);
}

void bullet_joint_destroy(BulletWorld *world, BulletJoint *joint) {
    auto *constraint = reinterpret_cast<btTypedConstraint *>(joint);
    constraint->getRigidBodyA().activate();
    constraint->getRigidBodyB().activate();
    world->dynamics.removeConstraint(constraint);
    delete constraint;
}

bool bullet_joint_is_broken(const BulletJoint *joint) {
    return !reinterpret_cast<const btTypedConstraint *>(joint)->isEnabled();
}

void bullet_world_contacts(BulletWorld *world, void (*take)(void *, const BulletContact *),
                           void *user) {
    for (int i = 0; i < world->dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold *pair = world->dispatcher.getManifoldByIndexInternal(i);
        for (int j = 0; j < pair->getNumContacts(); j++) {
            const btManifoldPoint &point = pair->getContactPoint(j);
            BulletContact contact = {object_of(pair->getBody0()),   object_of(pair->getBody1()),
                                     out(point.m_positionWorldOnB), out(point.m_normalWorldOnB),
                                     float(point.getDistance()),    point.getAppliedImpulse() > 0};
            take(user, &contact);
        }
    }
}

BulletHit bullet_sweep(BulletWorld *world, const BulletQuery *query, vec3s motion) {
    btTransform from = in(query->pose), to(from.getBasis(), from.getOrigin() + in(motion));
    if (in(motion).length2() < 1e-14) {
        return {};
    }
    if (query->shape) {
        SweepSearch search;
        search.query = query;
        search.direction = in(motion).normalized();
        world->dynamics.convexSweepTest(convex(query->shape), from, to, search);
        return search.hit;
    }
    RaySearch search;
    search.query = query;
    world->dynamics.rayTest(from.getOrigin(), to.getOrigin(), search);
    search.hit.position = out(from.getOrigin().lerp(to.getOrigin(), search.m_closestHitFraction));
    return search.hit;
}

BulletHit bullet_deepest_overlap(BulletWorld *world, const BulletQuery *query) {
    btCollisionObject probe;
    probe.setCollisionShape(convex(query->shape));
    probe.setWorldTransform(in(query->pose));
    OverlapSearch search;
    search.query = query;
    world->dynamics.contactTest(&probe, search);
    return search.hit;
}

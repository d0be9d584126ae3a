#include "fixture.h"

#include "base/math.h"
#include "scene/bounds.h"

/// A triangle with sides of 100 cm, in a file where Z is up. It turns about a pivot at its second
/// corner, by a quarter in one second. It has a blend shape with no normals.
static const char triangle_fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n"
    "  P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n  P: \"UpAxisSign\", \"int\", \"Integer\", "
    "\"\",1\n"
    "  P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n  P: \"FrontAxisSign\", \"int\", "
    "\"Integer\", \"\",-1\n"
    "  P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",1\n  P: \"TimeMode\", \"enum\", \"\", "
    "\"\",11\n }\n}\n"
    "Objects: {\n"
    " Geometry: 1, \"Geometry::\", \"Mesh\" {\n  Vertices: *9 {\n a: 0,0,0,100,0,0,0,0,100\n }\n"
    "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n  Layer: 0 {\n }\n }\n"
    " Model: 2, \"Model::door-col\", \"Mesh\" {\n  Version: 232\n  Properties70: {\n"
    "   P: \"RotationPivot\", \"Vector3D\", \"Vector\", \"\",100,0,0\n"
    "   P: \"locked.\", \"int\", \"Integer\", \"U\",1\n  }\n }\n"
    " Geometry: 7, \"Geometry::Bent\", \"Shape\" {\n  Indexes: *1 {\n a: 2\n }\n"
    "  Vertices: *3 {\n a: 0,0,0\n }\n }\n"
    " Deformer: 8, \"Deformer::\", \"BlendShape\" {\n }\n"
    " Deformer: 9, \"SubDeformer::Bent\", \"BlendShapeChannel\" {\n }\n"
    " AnimationStack: 3, \"AnimStack::open\", \"\" {\n }\n"
    " AnimationLayer: 4, \"AnimLayer::base\", \"\" {\n }\n"
    " AnimationCurveNode: 5, \"AnimCurveNode::R\", \"\" {\n }\n"
    " AnimationCurve: 6, \"AnimCurve::\", \"\" {\n  KeyTime: *2 {\n a: 0,46186158000\n }\n"
    "  KeyValueFloat: *2 {\n a: 0,90\n }\n }\n}\n"
    "Connections: {\n C: \"OO\",2,0\n C: \"OO\",1,2\n C: \"OO\",4,3\n C: \"OO\",5,4\n"
    " C: \"OO\",8,1\n C: \"OO\",9,8\n C: \"OO\",7,9\n"
    " C: \"OP\",5,2, \"Lcl Rotation\"\n C: \"OP\",6,5, \"d|Z\"\n}\n";

/// A channel with the id 1N and its shape, 2N, which moves the first vertex by N metres along Z.
#define SHAPE(n, name)                                                                             \
    " Deformer: 1" #n ", \"SubDeformer::" name "\", \"BlendShapeChannel\" {\n }\n"                 \
    " Geometry: 2" #n ", \"Geometry::" name "\", \"Shape\" {\n  Indexes: *1 {\n a: 0\n }\n"        \
    "  Vertices: *3 {\n a: 0,0," #n "00\n }\n }\n"

/// A triangle with sides of 100 cm, on a node that doubles it, below one that is 300 cm along X.
/// It is bound to a bone at the origin, which has since risen by 100 cm. Of its three blend shapes,
/// the second in the file has a key.
static const char skinned_fbx[] =
    "; FBX 7.4.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7400\n}\n"
    "GlobalSettings: {\n Properties70: {\n P: \"TimeMode\", \"enum\", \"\", \"\",11\n }\n}\n"
    "Objects: {\n"
    " Geometry: 1, \"Geometry::\", \"Mesh\" {\n  Vertices: *9 {\n a: 0,0,0,100,0,0,0,100,0\n }\n"
    "  PolygonVertexIndex: *3 {\n a: 0,1,-3\n }\n  Layer: 0 {\n }\n }\n"
    " Model: 2, \"Model::body\", \"Mesh\" {\n  Version: 232\n  Properties70: {\n"
    "   P: \"Lcl Scaling\", \"Lcl Scaling\", \"\", \"A\",2,2,2\n  }\n }\n"
    " Model: 3, \"Model::group\", \"Null\" {\n  Version: 232\n  Properties70: {\n"
    "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",300,0,0\n  }\n }\n"
    " Model: 4, \"Model::bone\", \"LimbNode\" {\n  Version: 232\n  Properties70: {\n"
    "   P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",0,100,0\n  }\n }\n"
    " Deformer: 5, \"Deformer::\", \"Skin\" {\n }\n"
    " Deformer: 6, \"SubDeformer::\", \"Cluster\" {\n"
    "  Indexes: *3 {\n a: 0,1,2\n }\n  Weights: *3 {\n a: 1,1,1\n }\n"
    "  Transform: *16 {\n a: 2,0,0,0,0,2,0,0,0,0,2,0,300,0,0,1\n }\n"
    "  TransformLink: *16 {\n a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n }\n }\n"
    " Deformer: 7, \"Deformer::\", \"BlendShape\" {\n }\n" SHAPE(1, "b") SHAPE(2, "c") SHAPE(
        3, "a") " AnimationStack: 30, \"AnimStack::talk\", \"\" {\n }\n"
                " AnimationLayer: 31, \"AnimLayer::base\", \"\" {\n }\n"
                " AnimationCurveNode: 32, \"AnimCurveNode::DeformPercent\", \"\" {\n }\n"
                " AnimationCurve: 33, \"AnimCurve::\", \"\" {\n  KeyTime: *2 {\n a: "
                "0,46186158000\n }\n"
                "  KeyValueFloat: *2 {\n a: 0,100\n }\n }\n}\n"
                "Connections: {\n C: \"OO\",3,0\n C: \"OO\",2,3\n C: \"OO\",4,0\n C: \"OO\",1,2\n"
                " C: \"OO\",5,1\n C: \"OO\",6,5\n C: \"OO\",4,6\n C: \"OO\",7,1\n"
                " C: \"OO\",11,7\n C: \"OO\",12,7\n C: \"OO\",13,7\n"
                " C: \"OO\",21,11\n C: \"OO\",22,12\n C: \"OO\",23,13\n C: \"OO\",31,30\n C: "
                "\"OO\",32,31\n"
                " C: \"OP\",32,12, \"DeformPercent\"\n C: \"OP\",33,32, \"d|DeformPercent\"\n}\n";

static Model open_painted(const char *paint) {
    test_write("paint.mtl", base_arena_format(test_arena(), "newmtl paint\n%s", paint));
    return model_open((ImportDesc){test_write("square.obj", SQUARE_OBJ)});
}

static const char *failure_of(ImportDesc desc) {
    OrrError error;
    ImportResult result;
    assert_false(import_model(&desc, &result, &error));
    return base_arena_format(test_arena(), "%s", error.message);
}

TEST(an_obj_from_windows_keeps_its_first_vertex_and_finds_its_texture) {
    write_pixel("Été/Bois É.png", 0x102030ff);
    test_write("wood.mtl", "newmtl wood\r\nmap_Kd été\\bois é.PNG\r\n");
    Model model = model_open((ImportDesc){
        test_write("marked.obj", "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nv 5 5 5\r\n"
                                 "mtllib wood.mtl\r\nusemtl wood\r\nf 1 2 3\r\n")});
    assert_bounds(&model, GLMS_VEC3_ZERO, (vec3s){{1, 1, 0}});
    const SceneMaterial *material = model_get(&model, SCENE_MATERIAL, "wood");
    assert_int_equal(model_pixel(&model, material->base_color_map), 0x102030ff);
    model_close(&model);
}

TEST(an_obj_keeps_its_shape_and_its_material) {
    Model model = open_painted("Kd 1 0.5 0\nd 0.25\nKe 0 0 1\nNs 250\n");
    const ScenePrimitive *primitive = model_get(&model, SCENE_PRIMITIVE, NULL);
    assert_int_equal(scene_primitive_vertex_count(primitive), 4);
    assert_int_equal(scene_primitive_triangle_count(primitive), 2);
    assert_float_equal(((const float *)orr_blob_data(primitive->uv0))[1], 1, 0);
    assert_bounds(&model, GLMS_VEC3_ZERO, (vec3s){{1, 1, 0}});
    const SceneMaterial *material = model_get(&model, SCENE_MATERIAL, "paint");
    assert_memory_equal(material->base_color, ((float[]){1, 0.5f, 0, 0.25f}), 16);
    assert_int_equal(material->alpha_mode, SCENE_BLEND);
    assert_float_equal(material->emissive[2], 1, 0);
    assert_float_equal(material->roughness, 0.5f, 1e-6f);
    assert_float_equal(material->metallic, 0, 0);
    model_close(&model);
}

TEST(an_image_that_gltf_cannot_hold_becomes_a_png) {
    const char tga[] = {0, 0, 2, [12] = 1, [14] = 1, [16] = 24, [18] = 3, 2, 1};
    assert_true(base_file_write(test_write("maps/Wood.TGA", ""), tga, sizeof tga, NULL));
    Model model = open_painted("map_Kd C:\\art\\wood.tga\n");
    const SceneMaterial *material = model_get(&model, SCENE_MATERIAL, NULL);
    assert_int_equal(model_pixel(&model, material->base_color_map), 0x010203ff);
    assert_float_equal(material->base_color[0], 1, 0);
    model_close(&model);
}

TEST(grey_maps_are_packed_into_channels) {
    write_pixel("red.png", 0xff0000ff);
    write_pixel("dark.png", 0x202020ff);
    write_pixel("light.png", 0x808080ff);
    Model model = open_painted(
        "map_Kd red.png\nmap_d light.png\nmap_Pr dark.png\nmap_Pm light.png\nbump dark.png\n");
    const SceneMaterial *material = model_get(&model, SCENE_MATERIAL, NULL);
    assert_int_equal(model_pixel(&model, material->base_color_map), 0xff000080);
    assert_int_equal(material->alpha_mode, SCENE_BLEND);
    assert_int_equal(model_pixel(&model, material->metallic_roughness_map), 0xff2080ff);
    assert_int_equal(model_pixel(&model, material->normal_map), 0x8080ffff);
    model_close(&model);
}

TEST(a_missing_or_damaged_texture_is_a_warning) {
    test_write("broken.tga", "nothing like an image");
    Model model = open_painted("map_Kd nowhere.png\nmap_Ke broken.tga\n");
    GltfTexts warnings = gltf_warnings(model.file);
    assert_int_equal(warnings.count, 2);
    assert_contains(warnings.items[0], "\"nowhere.png\" is missing");
    assert_contains(warnings.items[1], "\"broken.tga\" is left out");
    assert_int_equal(model_count(&model, SCENE_TEXTURE), 0);
    model_close(&model);
}

TEST(polypaint_becomes_vertex_colors) {
    Model model = model_open((ImportDesc){test_write(
        "painted.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff0000ff00ff00ff0000ff\nf 1 2 3\n")});
    const ScenePrimitive *primitive = model_get(&model, SCENE_PRIMITIVE, NULL);
    assert_memory_equal(orr_blob_data(primitive->colors), ((float[]){1, 0, 0, 1, 0, 1, 0, 1}), 32);
    model_close(&model);
}

TEST(combining_leaves_one_primitive_for_each_material) {
    test_write("two.mtl", "newmtl a\nKd 1 0 0\nnewmtl b\nKd 0 1 0\n");
    const char *path =
        test_write("three.obj", "mtllib two.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                                "o x\nusemtl a\nf 1 2 3\no y\nusemtl b\nf 1 3 4\n"
                                "o z\nusemtl a\nf 1 4 2\n");
    Model apart = model_open((ImportDesc){path});
    Model whole = model_open((ImportDesc){path, .combine_meshes = true});
    assert_int_equal(model_count(&apart, SCENE_MESH), 3);
    assert_int_equal(model_count(&whole, SCENE_TRANSFORM), 1);
    assert_int_equal(model_count(&whole, SCENE_PRIMITIVE), 2);
    assert_same_shape(&whole, &apart, 1, 0);
    model_close(&apart);
    model_close(&whole);
}

TEST(an_fbx_arrives_in_metres_with_y_up_and_turns_about_its_pivot) {
    Model model =
        model_open((ImportDesc){test_write("door.fbx", triangle_fbx), .combine_meshes = true});
    assert_int_equal(model_count(&model, SCENE_TRANSFORM), 1);
    assert_bounds(&model, GLMS_VEC3_ZERO, (vec3s){{1, 1, 0}});
    model_find(&model, orr_registry_find(model.registry, "collider"), "door-col");
    model_find(&model, SCENE_LOCKED, "door-col");
    assert_int_equal(scene_primitive_morph_count(model_get(&model, SCENE_PRIMITIVE, NULL)), 1);
    model_pose(&model, 1);
    assert_bounds(&model, (vec3s){{1, 0, 0}}, (vec3s){{1, 1, 1}});
    model_close(&model);
}

TEST(an_fbx_skin_keeps_the_place_of_its_mesh) {
    Model model = model_open((ImportDesc){test_write("skinned.fbx", skinned_fbx)});
    Points points = model_points(&model);
    assert_int_equal(points.count, 3);
    const vec3s expected[] = {{{3, 1, 0}}, {{5, 1, 0}}, {{3, 3, 0}}};
    for (size_t i = 0; i < ORR_COUNT(expected); i++) {
        assert_float_equal(glms_vec3_distance(points.items[i], expected[i]), 0, 1e-5f);
    }
    base_array_free(&points);
    model_close(&model);
}

TEST(blend_shapes_and_their_keys_come_in_order_of_name) {
    Model model = model_open((ImportDesc){test_write("skinned.fbx", skinned_fbx)});
    model_pose(&model, 0.5f);
    const SceneMesh *mesh = model_get(&model, SCENE_MESH, NULL);
    const ScenePrimitive *primitive = model_get(&model, SCENE_PRIMITIVE, NULL);
    const float *weights = orr_blob_data(mesh->weights);
    const float *offsets = orr_blob_data(primitive->morph_positions);
    for (size_t i = 0; i < 3; i++) {
        assert_float_equal(offsets[9 * i + 2], ((float[]){3, 1, 2})[i], 1e-5f);
        assert_float_equal(weights[i], i == 2 ? 0.5f : 0, 1e-5f);
    }
    model_close(&model);
}

TEST(damage_is_an_error_that_names_the_file) {
    assert_contains(failure_of((ImportDesc){test_write("empty.obj", "")}),
                    "empty.obj: can't import it: the file is empty");
    assert_contains(
        failure_of((ImportDesc){test_write("words.obj", "# only a comment, and no faces\n")}),
        "no geometry");
    assert_contains(failure_of((ImportDesc){test_write("far.obj", "v 0 0 0\nv 1 0 0\nf 1 2 9\n")}),
                    "out of range");
    const char *cut = base_arena_copy(test_arena(), triangle_fbx, sizeof triangle_fbx / 2);
    assert_contains(failure_of((ImportDesc){test_write("cut.fbx", cut)}),
                    "cut.fbx: can't import it: FBX");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_obj_from_windows_keeps_its_first_vertex_and_finds_its_texture),
        cmocka_unit_test(an_obj_keeps_its_shape_and_its_material),
        cmocka_unit_test(an_image_that_gltf_cannot_hold_becomes_a_png),
        cmocka_unit_test(grey_maps_are_packed_into_channels),
        cmocka_unit_test(a_missing_or_damaged_texture_is_a_warning),
        cmocka_unit_test(polypaint_becomes_vertex_colors),
        cmocka_unit_test(combining_leaves_one_primitive_for_each_material),
        cmocka_unit_test(an_fbx_arrives_in_metres_with_y_up_and_turns_about_its_pivot),
        cmocka_unit_test(an_fbx_skin_keeps_the_place_of_its_mesh),
        cmocka_unit_test(blend_shapes_and_their_keys_come_in_order_of_name),
        cmocka_unit_test(damage_is_an_error_that_names_the_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

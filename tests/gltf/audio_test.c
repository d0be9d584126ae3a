#include "base/file.h"
#include "gltf/fixture.h"
#include "scene/audio.h"

static const char *write_radio(const char *name, const char *audio) {
    test_write("sounds/hum.wav", "RIFF hum");
    return fixture_write(
        name,
        base_arena_format(
            test_arena(),
            FIXTURE_BUFFER FIXTURE_VIEWS
            "'extensionsRequired':['KHR_audio_emitter'],"
            "'extensionsUsed':['KHR_audio_emitter'],'extensions':{'KHR_audio_emitter':{"
            "'audio':[%s],'sources':[{'audio':0,'gain':0.5,'playbackRate':2,'loop':true,"
            "'autoplay':true},{'audio':0}],'emitters':[{'type':'positional','gain':0.5,"
            "'sources':[0],'positional':{'shapeType':'cone','coneInnerAngle':1,"
            "'coneOuterAngle':2,'distanceModel':'linear','refDistance':3,'maxDistance':9}},"
            "{'type':'global','sources':[1]}]}},'scene':0,'scenes':[{'name':'Room','nodes':[0,1],"
            "'extensions':{'KHR_audio_emitter':{'emitters':[1]}}}],'nodes':["
            "{'name':'Radio','extensions':{'KHR_audio_emitter':{'emitters':[0]}}},"
            "{'name':'Lost','extensions':{'KHR_audio_emitter':{'emitter':7}}}]",
            audio));
}

TEST(nodes_and_scenes_get_their_emitters) {
    Opened opened = fixture_open(write_radio("radio.gltf", "{'uri':'sounds/hum.wav'}"));
    const OrrEmitter *radio = fixture_get(&opened, "Radio", SCENE_EMITTER);
    assert_true(radio->playing && radio->loop && radio->positional);
    assert_true(radio->volume == 0.25f && radio->pitch == 2 && radio->near == 3 && radio->far == 9);
    assert_true(radio->falloff == ORR_LINEAR_FALLOFF && radio->outer_angle == 2);
    assert_memory_equal(orr_blob_data(radio->bytes), "RIFF hum", 8);
    const OrrEmitter *room = fixture_get(&opened, "Room", SCENE_EMITTER);
    assert_true(!room->playing && !room->positional && room->bytes == radio->bytes);
    assert_null(orr_entity_get(opened.world, fixture_find(&opened, "Lost"), SCENE_EMITTER));
    assert_int_equal(gltf_warnings(opened.file).count, 1);
    assert_contains(gltf_warnings(opened.file).items[0], "emitters has no item 7");
    fixture_close(&opened);
}

TEST(a_sound_goes_with_its_file_wherever_it_is_kept) {
    const char *places[] = {"{'uri':'sounds/hum.wav'}", "{'uri':'data:audio/wav;base64,UklGRg=='}",
                            "{'bufferView':2,'mimeType':'audio/wav'}"};
    assert_true(base_folder_create(test_path("elsewhere"), NULL));
    for (size_t i = 0; i < ORR_COUNT(places); i++) {
        const char *path = write_radio("radio.gltf", places[i]);
        Opened opened = fixture_open(path);
        assert_non_null(((const OrrEmitter *)fixture_get(&opened, "Radio", SCENE_EMITTER))->bytes);
        assert_string_equal(fixture_differences(path, fixture_save(&opened, "elsewhere/a.gltf")),
                            "");
        assert_string_equal(fixture_differences(path, fixture_save(&opened, "elsewhere/a.glb")),
                            "");
        fixture_close(&opened);
    }
}

TEST(edits_to_an_emitter_are_saved) {
    Opened opened = fixture_open(write_radio("radio.gltf", "{'uri':'sounds/hum.wav'}"));
    fixture_set(&opened, "Radio", "emitter.volume", "2");
    orr_entity_remove(opened.world, fixture_find(&opened, "Room"), SCENE_EMITTER);
    const char *path = fixture_save(&opened, "edited.gltf");
    assert_string_equal(fixture_at(path, "nodes/0/extensions/ORRERY_components"),
                        "{'emitter':{'volume':2}}");
    fixture_close(&opened);
}

TEST(a_missing_sound_is_a_warning) {
    Opened opened = fixture_open(write_radio("radio.gltf", "{'uri':'gone.mp3'}"));
    assert_contains(gltf_warnings(opened.file).items[0], "KHR_audio_emitter.audio[0]");
    assert_contains(gltf_warnings(opened.file).items[0], "gone.mp3");
    fixture_save(&opened, "missing.gltf");
    fixture_close(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_and_scenes_get_their_emitters),
        cmocka_unit_test(a_sound_goes_with_its_file_wherever_it_is_kept),
        cmocka_unit_test(edits_to_an_emitter_are_saved),
        cmocka_unit_test(a_missing_sound_is_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

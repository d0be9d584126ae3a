#include "asset/files.h"
#include "asset/package.h"
#include "asset/package_format.h"
#include "base/disk.h"
#include "base/hash.h"
#include "support/studio.h"

#include <string.h>

static const char *pack(Studio *studio, const char *folder, const char *name, Jobs *jobs) {
    const char *path = studio_path(studio, name);
    assert_ok(
        asset_package_write(studio_path(studio, folder), path, NULL, jobs, NULL, &studio->error),
        &studio->error);
    return path;
}

static const char *make_kit(Studio *studio) {
    studio_write_sign(studio, "../kit/signs");
    studio_shell(studio,
                 "cd ../kit; yes words | head -c 9000 > signs.txt; touch signs-empty.txt .hidden");
    return pack(studio, "../kit", "kit.orrpack", studio->jobs);
}

static const char *list(Studio *studio, const char *folder) {
    FolderListing listing;
    assert_true(asset_vfs_list(asset_project_vfs(studio->project), test_arena(),
                               studio_path(studio, folder), &listing, NULL));
    const char *text = "";
    for (size_t i = 0; i < listing.count; i++) {
        text = base_arena_format(test_arena(), "%s%s%s ", text, listing.entries[i].name,
                                 listing.entries[i].info.is_folder ? "/" : "");
    }
    return text;
}

TEST(the_same_files_give_the_same_small_package) {
    Studio *studio = *state;
    assert_true(base_file_info(make_kit(studio)).size < 2000);
    studio_shell(studio, "cp -r ../kit ../again; touch -d 2001-01-01 ../again/signs.txt");
    pack(studio, "../again", "../again/self.orrpack", NULL);
    pack(studio, "../again", "../again/self.orrpack", NULL);
    studio_shell(studio, "cmp kit.orrpack ../again/self.orrpack; mkdir empty");
    assert_false(asset_package_write(studio_path(studio, "empty"), studio_path(studio, "a"), NULL,
                                     NULL, NULL, &studio->error));
    assert_contains(studio->error.message, "empty: has no files to pack");
}

TEST(a_mounted_package_is_a_read_only_folder_whose_files_have_ids) {
    Studio *studio = *state;
    const char *path = make_kit(studio);
    studio_open(studio, false);
    assert_true(asset_project_mount(studio->project, path, NULL));
    OrrAssetId id = studio_id(studio, "kit.orrpack/signs/sign.png");
    studio_open(studio, false);
    assert_int_equal(asset_catalog_counts(studio->catalog).hashed, 0);
    assert_contains(list(studio, ""), " kit.orrpack/ ");
    assert_string_equal(list(studio, "kit.orrpack"), "signs/ signs-empty.txt signs.txt ");
    assert_string_equal(list(studio, "kit.orrpack/signs"), "sign.bin sign.gltf sign.png ");
    Buffer contents = {0};
    AssetVfs *vfs = asset_project_vfs(studio->project);
    assert_true(asset_vfs_read(vfs, studio_path(studio, "kit.orrpack/signs.txt"), &contents, NULL));
    assert_string_equal(contents.data, test_read(studio_path(studio, "../kit/signs.txt")));
    assert_false(asset_vfs_read(vfs, studio_path(studio, "kit.orrpack/sign"), &contents, NULL));

    AssetTrashed trashed;
    assert_false(asset_files_trash(studio->project, studio_path(studio, "kit.orrpack/signs"),
                                   &trashed, &studio->error));
    assert_contains(studio->error.message, "is in a package");
    assert_true(asset_files_rename(studio->project, path, "new.orrpack", NULL));
    assert_string_equal(studio_where(studio, id), "new.orrpack/signs/sign.png");
    assert_true(asset_project_unmount(studio->project, studio_path(studio, "new.orrpack"), NULL));
    assert_string_equal(studio_where(studio, id), "missing");
    assert_contains(test_read(studio_path(studio, "project.orrery")), "\"packages\":[]");
}

TEST(a_package_can_take_the_place_of_the_folder_that_it_was_made_from) {
    Studio *studio = *state;
    studio_write_sign(studio, "art");
    studio_open(studio, false);
    OrrAssetId id = studio_id(studio, "art/sign.gltf");
    assert_true(
        asset_project_mount(studio->project, pack(studio, "art", "art.orrpack", NULL), NULL));
    assert_string_equal(studio_where(studio, id), "art/sign.gltf");
    studio_shell(studio, "rm -r art");
    studio_open(studio, false);
    assert_string_equal(studio_where(studio, id), "art.orrpack/sign.gltf");
    assert_int_equal(asset_catalog_users(studio->catalog, test_arena(),
                                         studio_path(studio, "art.orrpack/sign.png"))
                         .count,
                     1);
}

TEST(a_new_version_of_a_mounted_package_is_taken_up_unless_it_is_damaged) {
    Studio *studio = *state;
    make_kit(studio);
    studio_open(studio, true);
    assert_true(
        asset_project_mount(studio->project, pack(studio, "../kit", "../out.orrpack", NULL), NULL));
    OrrAssetId id = studio_id(studio, "../out.orrpack/signs/sign.gltf");
    uint64_t digest = asset_catalog_digest(studio->catalog, id);
    studio_write_png(studio, "../kit/signs/sign.png", 0xff0000);
    pack(studio, "../kit", "../out.orrpack", NULL);
    STUDIO_AWAIT(asset_catalog_digest(studio->catalog, id) != digest, (void)0);
    assert_string_not_equal(studio_where(studio, id), "missing");

    studio_shell(studio, "truncate -s 40 ../out.orrpack");
    STUDIO_AWAIT(strstr(studio_warnings(), "out.orrpack: is damaged"), (void)0);
    Buffer contents = {0};
    assert_false(asset_vfs_read(asset_project_vfs(studio->project),
                                asset_catalog_get(studio->catalog, id).path, &contents, NULL));
    studio_open(studio, false);
    assert_contains(studio_warnings(), "The project opens without it");
}

/// Whether it opens and every file reads. An error must name the package.
static bool reads_whole(Studio *studio, const char *data, size_t size) {
    static const char *const names[] = {"signs/sign.bin", "signs/sign.gltf", "signs/sign.png",
                                        "signs.txt"};
    const char *path = studio_path(studio, "bad.orrpack");
    base_file_remove(path, NULL);
    assert_true(base_file_write_unsynced(path, data, size, NULL));
    AssetPackage *package = asset_package_open(path, &studio->error);
    bool whole = package != NULL;
    Buffer contents = {0};
    for (size_t i = 0; whole && i < ORR_COUNT(names); i++) {
        whole = asset_package_read(package, names[i], &contents, &studio->error);
        if (whole) {
            const char *original =
                studio_path(studio, base_arena_format(test_arena(), "../kit/%s", names[i]));
            assert_memory_equal(contents.data, test_read(original), base_file_info(original).size);
        }
    }
    base_buffer_free(&contents);
    asset_package_release(package);
    if (!whole) {
        assert_contains(studio->error.message, path);
    }
    return whole;
}

TEST(damage_anywhere_in_a_package_is_reported_by_name) {
    Studio *studio = *state;
    Buffer file = {0};
    assert_true(base_file_read(make_kit(studio), &file, NULL));
    assert_true(reads_whole(studio, file.data, file.size));
    size_t unnoticed = 0;
    for (size_t at = 0; at < file.size; at += 3) {
        assert_false(reads_whole(studio, file.data, at));
        file.data[at] ^= 0x41;
        unnoticed += reads_whole(studio, file.data, file.size);
        file.data[at] ^= 0x41;
    }
    assert_true(unnoticed < 8); // Padding, and bits that zstd has no use for.

    PackageHeader *header = (PackageHeader *)file.data;
    char *table = file.data + header->table_offset;
    memcpy(table + header->count * sizeof(PackageEntry), (char[]){'.', '.', '/'}, 3);
    header->table_hash = base_hash(table, file.size - header->table_offset, header->count);
    assert_false(reads_whole(studio, file.data, file.size));
    assert_contains(studio->error.message, "entry 0 has a bad name");
    header->version = 2;
    assert_false(reads_whole(studio, file.data, file.size));
    assert_contains(studio->error.message, "is a package of version 2");
    base_buffer_free(&file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STUDIO_TEST(the_same_files_give_the_same_small_package),
        STUDIO_TEST(a_mounted_package_is_a_read_only_folder_whose_files_have_ids),
        STUDIO_TEST(a_package_can_take_the_place_of_the_folder_that_it_was_made_from),
        STUDIO_TEST(a_new_version_of_a_mounted_package_is_taken_up_unless_it_is_damaged),
        STUDIO_TEST(damage_anywhere_in_a_package_is_reported_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

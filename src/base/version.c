#include "base/version.h"

#include "base/disk.h"

bool base_version_may_replace(const char *path, VersionCheck *check, OrrError *error) {
    MappedFile old;
    if (!base_file_map(path, &old, NULL)) {
        return true;
    }
    bool is_known = check(old.data, old.info.size, error);
    base_file_unmap(&old);
    return is_known || base_error_prefix(error, "%s", path);
}

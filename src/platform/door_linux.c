#define _GNU_SOURCE
#include "platform/door.h"

#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

/// A socket is named "PROCESS-TITLE".
enum { LONGEST_TITLE = 48 };

struct Door {
    int folder, socket;
    int visitor; ///< One that has connected and has yet to hand over its memory, or -1.
    char name[LONGEST_TITLE + 16];
};

static const char *folder_path(Arena *arena) {
    const char *runtime = getenv("XDG_RUNTIME_DIR");
    return runtime && runtime[0] == '/' && access(runtime, W_OK) == 0
               ? base_path_join(arena, runtime, "orrery")
               : base_path_join(arena, base_path_user(arena, USER_STATE), "running");
}

/// Makes it if need be, and closes it to other users. Returns -1 if it is another's.
static int open_folder(OrrError *error) {
    Arena arena = {0};
    const char *path = folder_path(&arena);
    bool made = base_folder_create(path, error);
    int folder = made ? open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC) : -1;
    struct stat info;
    if (made &&
        (fstat(folder, &info) != 0 || info.st_uid != geteuid() || fchmod(folder, S_IRWXU) != 0)) {
        orr_fail(error, "%s: is not a folder of this user's own", path);
        close(folder);
        folder = -1;
    }
    base_arena_free(&arena);
    return folder;
}

/// Through the descriptor, since a socket's path can't be long.
static struct sockaddr_un address_in(int folder, const char *name) {
    struct sockaddr_un address = {AF_UNIX};
    snprintf(address.sun_path, sizeof address.sun_path, "/proc/self/fd/%d/%s", folder, name);
    return address;
}

static bool is_same_user(int connection) {
    struct ucred peer;
    return getsockopt(connection, SOL_SOCKET, SO_PEERCRED, &peer, &(socklen_t){sizeof peer}) == 0 &&
           peer.uid == geteuid();
}

Door *platform_door_open(const char *title, OrrError *error) {
    int folder = open_folder(error);
    if (folder < 0) {
        return NULL;
    }
    Arena arena = {0};
    platform_doors_list(&arena, &(size_t){0}); // Clears away what others have left.
    base_arena_free(&arena);
    Door *door = BASE_NEW(MEMORY_GENERAL, Door);
    *door = (Door){folder, socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0), -1};
    int length = (int)strnlen(title, LONGEST_TITLE);
    while (length && base_utf8_continues(title[length])) { // Not within a character.
        length--;
    }
    snprintf(door->name, sizeof door->name, "%d-%.*s", getpid(), length, title);
    for (char *slash; (slash = strchr(door->name, '/'));) {
        *slash = '-';
    }
    // It gets the name that lists look for only once it answers.
    char early[32];
    snprintf(early, sizeof early, "opening-%d", getpid());
    unlinkat(folder, early, 0);
    struct sockaddr_un address = address_in(folder, early);
    if (bind(door->socket, (struct sockaddr *)&address, sizeof address) != 0 ||
        fchmodat(folder, early, S_IRUSR | S_IWUSR, 0) != 0 || listen(door->socket, 1) != 0 ||
        renameat(folder, early, folder, door->name) != 0) {
        orr_fail(error, "can't open a socket: %s", strerror(errno));
        unlinkat(folder, early, 0);
        platform_door_close(door);
        return NULL;
    }
    return door;
}

void platform_door_close(Door *door) {
    if (door) {
        unlinkat(door->folder, door->name, 0);
        close(door->visitor);
        close(door->socket);
        close(door->folder);
        base_free(door);
    }
}

/// A program that crashed has left its socket behind, which goes now.
DoorEntry *platform_doors_list(Arena *arena, size_t *count) {
    const char *path = folder_path(arena);
    FolderListing listing = {0};
    *count = 0;
    if (!base_folder_list(arena, path, &listing, NULL)) {
        return NULL;
    }
    DoorEntry *entries = BASE_ARENA_NEW(arena, DoorEntry, listing.count + 1);
    for (size_t i = 0; i < listing.count; i++) {
        char *end;
        long process = strtol(listing.entries[i].name, &end, 10);
        const char *file = base_path_join(arena, path, listing.entries[i].name);
        struct stat info;
        if (process <= 0 || process > INT32_MAX || *end != '-' || lstat(file, &info) != 0 ||
            !S_ISSOCK(info.st_mode)) {
            continue;
        }
        if (kill((pid_t)process, 0) == 0) {
            entries[(*count)++] = (DoorEntry){(int)process, end + 1};
        } else {
            unlink(file);
        }
    }
    return entries;
}

/// One byte, which carries one descriptor.
typedef struct Parcel {
    struct msghdr message;
    struct iovec part;
    char byte;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
} Parcel;

static void wrap(Parcel *parcel) {
    *parcel = (Parcel){.part = {&parcel->byte, 1}};
    parcel->message = (struct msghdr){.msg_iov = &parcel->part,
                                      .msg_iovlen = 1,
                                      .msg_control = parcel->control,
                                      .msg_controllen = sizeof parcel->control};
}

int platform_door_answer(Door *door, int *memory) {
    if (door->visitor < 0) {
        door->visitor = accept4(door->socket, NULL, NULL, SOCK_CLOEXEC);
    }
    int visitor = door->visitor;
    if (visitor < 0) {
        return -1;
    }
    Parcel parcel;
    wrap(&parcel);
    ssize_t size = is_same_user(visitor)
                       ? recvmsg(visitor, &parcel.message, MSG_DONTWAIT | MSG_CMSG_CLOEXEC)
                       : 0;
    if (size < 0 && errno == EAGAIN) {
        return -1;
    }
    door->visitor = -1;
    const struct cmsghdr *header = size > 0 ? CMSG_FIRSTHDR(&parcel.message) : NULL;
    if (!header || header->cmsg_type != SCM_RIGHTS || header->cmsg_len != CMSG_LEN(sizeof(int))) {
        close(visitor);
        return -1;
    }
    memcpy(memory, CMSG_DATA(header), sizeof *memory);
    return visitor;
}

static bool hand_over(int connection, int memory) {
    Parcel parcel;
    wrap(&parcel);
    struct cmsghdr header = {CMSG_LEN(sizeof memory), SOL_SOCKET, SCM_RIGHTS};
    memcpy(parcel.control, &header, sizeof header);
    memcpy(parcel.control + CMSG_LEN(0), &memory, sizeof memory);
    return sendmsg(connection, &parcel.message, MSG_NOSIGNAL) == 1;
}

int platform_door_knock(int process, int memory, OrrError *error) {
    Arena arena = {0};
    size_t count;
    const DoorEntry *entries = platform_doors_list(&arena, &count);
    const char *name = NULL;
    for (size_t i = 0; i < count; i++) {
        if (entries[i].process == process) {
            name = base_arena_format(&arena, "%d-%s", process, entries[i].title);
        }
    }
    int folder = -1, connection = -1;
    if (!name) {
        orr_fail(error, "process %d is no game that can be attached to", process);
    } else if ((folder = open_folder(error)) >= 0) {
        struct sockaddr_un address = address_in(folder, name);
        connection = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
        errno = EACCES;
        if (connect(connection, (struct sockaddr *)&address, sizeof address) != 0 ||
            !is_same_user(connection) || !hand_over(connection, memory)) {
            orr_fail(error, "can't attach to process %d: %s", process, strerror(errno));
            close(connection);
            connection = -1;
        }
        close(folder);
    }
    base_arena_free(&arena);
    return connection;
}

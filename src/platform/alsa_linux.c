#include "platform/alsa.h"

#include <dlfcn.h>
#include <string.h>

typedef void Handler(const char *file, int line, const char *function, int error,
                     const char *format, ...);

static void ignore(const char *file, int line, const char *function, int error, const char *format,
                   ...) {
    (void)file, (void)line, (void)function, (void)error, (void)format;
}

void platform_alsa_hush(void) {
    // It stays open, or it would forget the handler.
    void *library = dlopen("libasound.so.2", RTLD_LAZY);
    void *symbol = library ? dlsym(library, "snd_lib_error_set_handler") : NULL;
    if (symbol) {
        int (*set_handler)(Handler *);
        memcpy(&set_handler, &symbol, sizeof set_handler); // C has no cast from data to code.
        set_handler(ignore);
    }
}

/// Hot reload of the renderer's shaders, for people who work on Orrery itself.
#pragma once

#include "render/render.h"

typedef struct RenderReloader RenderReloader;

typedef struct RenderReloaderDesc {
    /// The folder that holds render/. NULL is the one that this build was made from.
    const char *sources;
    /// Called on another thread when render_reloader_update has something to do. May be NULL.
    void (*wake)(void *user);
    void *user;
} RenderReloaderDesc;

/// Watches the sources, and compiles those that change in a child process. Returns NULL, which
/// the other functions accept, if there are no sources: this isn't a development build.
RenderReloader *render_reloader_create(const RenderReloaderDesc *desc);
void render_reloader_destroy(RenderReloader *reloader);
/// Gives the device what has been compiled, and returns whether there was any. After a change
/// that doesn't compile there is none, and the compiler's message is in the log.
bool render_reloader_update(RenderReloader *reloader, RenderDevice *device);

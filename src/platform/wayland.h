/// What must be known of a Wayland compositor before SDL is started on it.
#pragma once

#include <stdbool.h>

/// Whether the compositor can be reached, and has no group of input devices, as a headless one may.
bool platform_wayland_lacks_seat(void);

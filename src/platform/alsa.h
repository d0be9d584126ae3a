/// Linux's sound library, which OpenAL loads for itself.
#pragma once

/// Stops it from printing to standard error, as it does at length where there is no sound card.
void platform_alsa_hush(void);

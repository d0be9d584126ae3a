/// Writes the sample game's sounds into the working folder.
#include "base/buffer.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/math.h"

#include <stdio.h>

enum { RATE = 22050 };

static float tone(float hertz, float seconds) {
    return sinf(2 * GLM_PIf * hertz * seconds);
}

static float noise(float seconds) {
    return base_random_between(&(uint64_t){(uint64_t)(seconds * RATE)}, -1, 1);
}

static float step(float seconds) {
    return (0.5f * tone(110, seconds) + 0.15f * noise(seconds)) * expf(-45 * seconds);
}

static float jump(float seconds) {
    return 0.4f * tone(220 + 600 * seconds, seconds) * expf(-18 * seconds);
}

static float knock(float seconds) {
    float ring = 0.45f * tone(160, seconds) + 0.25f * tone(395, seconds);
    return ring * expf(-22 * seconds) + 0.25f * noise(seconds) * expf(-120 * seconds);
}

static float chime(float seconds) {
    float note = seconds < 0.08f ? tone(1000, seconds) : tone(1500, seconds);
    return 0.35f * note * expf(-9 * seconds);
}

/// Each part makes a whole number of cycles in a second, so that it loops without a click.
static float hum(float seconds) {
    float chord = 0.2f * tone(196, seconds) + 0.12f * tone(294, seconds);
    return chord * (0.8f + 0.2f * tone(2, seconds));
}

static void put(Buffer *out, uint32_t number, size_t size) {
    base_buffer_append(out, &number, size);
}

static bool write_wave(const char *path, float (*sample)(float), float seconds, OrrError *error) {
    uint32_t count = (uint32_t)(seconds * RATE);
    Buffer out = {0};
    base_buffer_append_text(&out, "RIFF");
    put(&out, 36 + 2 * count, 4);
    base_buffer_append_text(&out, "WAVEfmt ");
    put(&out, 16, 4);       // The size of what follows:
    put(&out, 1, 2);        // whole numbers,
    put(&out, 1, 2);        // in one channel,
    put(&out, RATE, 4);     // with samples a second,
    put(&out, 2 * RATE, 4); // bytes a second,
    put(&out, 2, 2);        // bytes a sample
    put(&out, 16, 2);       // and bits a sample.
    base_buffer_append_text(&out, "data");
    put(&out, 2 * count, 4);
    for (uint32_t i = 0; i < count; i++) {
        put(&out, (uint32_t)lroundf(sample((float)i / RATE) * INT16_MAX), 2);
    }
    bool written = base_file_write(path, out.data, out.size, error);
    base_buffer_free(&out);
    return written;
}

int main(void) {
    OrrError error;
    if (!base_folder_create("sounds", &error) ||
        !write_wave("sounds/step.wav", step, 0.15f, &error) ||
        !write_wave("sounds/jump.wav", jump, 0.3f, &error) ||
        !write_wave("sounds/knock.wav", knock, 0.3f, &error) ||
        !write_wave("sounds/chime.wav", chime, 0.7f, &error) ||
        !write_wave("sounds/hum.wav", hum, 1, &error)) {
        fprintf(stderr, "error: %s\n", error.message);
        return 1;
    }
    return 0;
}

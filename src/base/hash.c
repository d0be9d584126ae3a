#include "base/hash.h"

#include <xxhash.h>

#if defined(__x86_64__) && defined(__ELF__)
/// The same hash, with the widest vectors that the processor has. Some builds of xxHash lack it.
extern __typeof__(XXH3_64bits_withSeed) XXH3_64bits_withSeed_dispatch __attribute__((weak));
#endif

uint64_t base_hash(const void *data, size_t size, uint64_t seed) {
#if defined(__x86_64__) && defined(__ELF__)
    enum { LEAST_FOR_VECTORS = 256 };
    if (size >= LEAST_FOR_VECTORS && XXH3_64bits_withSeed_dispatch) {
        uint64_t hash = XXH3_64bits_withSeed_dispatch(data, size, seed);
        // xxHash 0.8.1 leaves the wide registers in use, which slows the SSE code that follows.
        if (__builtin_cpu_supports("avx")) {
            __asm__ volatile("vzeroupper");
        }
        return hash;
    }
#endif
    return XXH3_64bits_withSeed(data, size, seed);
}

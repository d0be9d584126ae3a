/// Hashes and random numbers that are the same on every machine.
#pragma once

#include "base/core.h"

uint64_t base_hash(const void *data, size_t size, uint64_t seed);

/// Scrambles a number. No two inputs give the same output.
static inline uint64_t base_hash_mix(uint64_t x) {
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
    x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
    return x ^ (x >> 31);
}

/// SplitMix64: any state is a good seed.
static inline uint64_t base_random(uint64_t *state) {
    return base_hash_mix(*state += 0x9e3779b97f4a7c15u);
}

static inline uint32_t base_random_below(uint64_t *state, size_t limit) {
    return (uint32_t)(((base_random(state) >> 32) * limit) >> 32);
}

static inline float base_random_between(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)(base_random(state) >> 40) * 0x1p-24f;
}

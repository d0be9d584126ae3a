#include "base/bitset.h"

#include <string.h>

static void grow(Bitset *set, uint32_t word) {
    Bitset old = *set;
    set->word_limit = BASE_MAX(old.word_limit * 2, (word / 64 + 1) * 64);
    set->words = base_alloc(set->tag, (set->word_limit + set->word_limit / 64) * sizeof(uint64_t));
    set->summary = set->words + set->word_limit;
    if (old.used_words) {
        memcpy(set->words, old.words, old.word_limit * sizeof(uint64_t));
        memcpy(set->summary, old.summary, old.word_limit / 64 * sizeof(uint64_t));
    }
    base_free(old.words);
}

void base_bitset_open_word(Bitset *set, uint32_t word) {
    if (word >= set->word_limit) {
        grow(set, word);
    }
    set->summary[word / 64] |= (uint64_t)1 << word % 64;
    set->used_words++;
}

uint32_t base_bitset_next_word(const Bitset *set, uint32_t word) {
    for (; set->used_words && word < set->word_limit; word = (word / 64 + 1) * 64) {
        uint64_t rest = set->summary[word / 64] >> word % 64;
        if (rest) {
            return word + (uint32_t)__builtin_ctzll(rest);
        }
    }
    return set->word_limit;
}

void base_bitset_list(const Bitset *set, IndexArray *list) {
    BASE_EACH_WORD (word, set) {
        base_array_reserve(list, list->count + 64);
        uint32_t *next = list->items + list->count;
        if (set->words[word] == UINT64_MAX) {
            for (uint32_t bit = 0; bit < 64; bit++) {
                *next++ = word * 64 + bit;
            }
        } else {
            for (uint64_t bits = set->words[word]; bits; bits &= bits - 1) {
                *next++ = word * 64 + (uint32_t)__builtin_ctzll(bits);
            }
        }
        list->count = (size_t)(next - list->items);
    }
}

void base_bitset_clear(Bitset *set) {
    for (uint32_t group = 0; set->used_words; group++) {
        for (uint64_t used = set->summary[group]; used; used &= used - 1) {
            set->words[group * 64 + __builtin_ctzll(used)] = 0;
            set->used_words--;
        }
        set->summary[group] = 0;
    }
}

void base_bitset_free(Bitset *set) {
    base_free(set->words);
    *set = (Bitset){.tag = set->tag};
}

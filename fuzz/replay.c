/* modref-fuzz-replay TARGET FILE...: runs any target on inputs, without an engine. */
#include "oracles/oracles.h"

#include "core/text.h"

static const struct {
    const char *name;
    void (*run)(const uint8_t *data, size_t size);
} TARGETS[] = {
#define ENTRY(name) {#name, fuzz_##name},
#include "fuzz_targets.inc"
};

int main(int count, char **words)
{
    size_t target = 0;
    while (count > 1 && target < COUNT_OF(TARGETS) && !equal(TARGETS[target].name, words[1]))
        target++;
    if (count < 2 || target == COUNT_OF(TARGETS)) {
        fputs("usage: modref-fuzz-replay TARGET FILE...\n", stderr);
        return MODREF_UNJUDGED;
    }
    for (int i = 2; i < count; i++) {
        struct bytes input = bytes_of_file(words[i]);
        FUZZ_REQUIRE(input.data);
        TARGETS[target].run(input.data, input.size);
        bytes_free(&input);
    }
    return 0;
}

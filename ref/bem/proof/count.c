/* diagram_count of diagram.h. Counts reach 64^64, so they are arrays of decimal limbs, the
 * least significant first. */
#include "bem/proof/diagram.h"
#include "core/text.h"

enum { LIMB = 1000000000, BITS_PER_LIMB = 29 };

struct counter {
    const struct diagram *diagram;
    struct arena scratch;
    size_t limbs;
    uint32_t **counts; /* by node */
};

static void multiply(uint32_t *number, size_t limbs, uint32_t factor)
{
    uint64_t carry = 0;
    for (size_t i = 0; i < limbs; i++, carry /= LIMB) {
        carry += (uint64_t)number[i] * factor;
        number[i] = (uint32_t)(carry % LIMB);
    }
}

static void divide(uint32_t *number, size_t limbs, uint32_t divisor)
{
    uint64_t rest = 0;
    for (size_t i = limbs; i-- > 0; rest %= divisor) {
        rest = rest * LIMB + number[i];
        number[i] = (uint32_t)(rest / divisor);
    }
}

static void add(uint32_t *sum, const uint32_t *number, size_t limbs)
{
    uint32_t carry = 0;
    for (size_t i = 0; i < limbs; i++) {
        sum[i] += number[i] + carry;
        carry = sum[i] >= LIMB;
        sum[i] -= carry * LIMB;
    }
}

/* Every count is over all levels. A child is then indifferent to its parent's level, and gives
 * the parent one choice's share of its members. */
static const uint32_t *count_of(struct counter *counter, node_id set)
{
    const struct diagram *diagram = counter->diagram;
    if (counter->counts[set])
        return counter->counts[set];
    uint32_t *count = counter->counts[set] = NEW(&counter->scratch, uint32_t, counter->limbs);
    if (!count || set == NEVER)
        return count;
    if (set == ALWAYS) {
        count[0] = 1;
        for (uint32_t level = 0; level < diagram->level_count; level++)
            multiply(count, counter->limbs, diagram->arity[level]);
        return count;
    }
    uint32_t level = diagram->nodes.items[set].level;
    for (uint32_t choice = 0; choice < diagram->arity[level]; choice++) {
        const uint32_t *child = count_of(counter, diagram_child(diagram, set, level, choice));
        if (!child)
            return NULL;
        add(count, child, counter->limbs);
    }
    divide(count, counter->limbs, diagram->arity[level]);
    return count;
}

const char *diagram_count(struct diagram *diagram, node_id set)
{
    size_t bits = 0;
    for (uint32_t level = 0; level < diagram->level_count; level++) {
        for (uint32_t arity = diagram->arity[level]; arity; arity /= 2)
            bits++;
    }
    /* One limb rounds up, and one holds a sum before its division. */
    struct counter counter = {
        diagram, {.job = diagram->arena->job}, bits / BITS_PER_LIMB + 2, NULL};
    counter.counts = NEW(&counter.scratch, uint32_t *, diagram->nodes.count);
    const uint32_t *count = counter.counts ? count_of(&counter, set) : NULL;

    struct text text = {.arena = diagram->arena};
    for (size_t i = counter.limbs; count && i-- > 0;) {
        if (text.length || count[i] || i == 0)
            text_add(&text, "%0*u", text.length ? 9 : 1, count[i]);
    }
    arena_clear(&counter.scratch);
    return text_string(&text);
}

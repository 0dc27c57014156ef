/* Which actors are shown together (spec/x4.md 5.3 and 5.4). */
#include "core/text.h"
#include "x4/reading.h"

#include <stdlib.h>

enum slot { HEAD, TORSO, SLOT_COUNT };
static const char *const SLOT_NAMES[] = {"head", "torso"};

/* An actor that no macro names. */
struct stray {
    const struct x4_file *actor;
    enum slot slot;
    size_t rank; /* a head goes with the first torso, before a face or hair does */
    const char *grandparent, *prefix;
};

struct maker {
    struct x4_mod *mod;
    struct arena *arena, scratch;
    struct names listed_actors, listed_sets;
    LIST(struct stray) strays;
};

static struct x4_variant *add_variant(struct maker *maker, const char *name)
{
    struct x4_variant *variant = LIST_ADD(maker->arena, maker->mod->variants);
    if (variant)
        variant->name = name;
    return variant;
}

static void add_part(struct arena *arena, struct x4_variant *variant, const char *slot,
                     const struct x4_file *actor)
{
    struct x4_part *part = variant ? LIST_ADD(arena, variant->parts) : NULL;
    if (part)
        *part = (struct x4_part){slot, actor};
}

/* The mod's own actors among the choices of one slot. */
struct options {
    const char *slot;
    struct x4_file_list actors;
};

/* x4.md 5.3: a set of actors that an earlier variant has is dropped. */
static void add_combination(struct maker *maker, const struct x4_macro *macro,
                            const struct options *options, size_t count, size_t turn)
{
    struct arena scratch = {.job = maker->arena->job};
    struct x4_file_list set = {0};
    struct x4_variant draft = {0};
    struct text signature = {.arena = &scratch};
    for (size_t i = 0; i < count; i++) {
        const struct x4_file *actor =
            options[i].actors.files.items[turn < options[i].actors.files.count ? turn : 0];
        add_part(&scratch, &draft, options[i].slot, actor);
        x4_list_add(&scratch, &set, actor);
        names_add(&maker->listed_actors, actor->key, 0);
    }
    x4_list_sort(&set);
    for (size_t i = 0; i < set.files.count; i++)
        text_add(&signature, "%s\n", set.files.items[i]->key);

    if (names_find(&maker->listed_sets, text_string(&signature)) == NONE) {
        names_add(&maker->listed_sets, copy_string(&maker->scratch, text_string(&signature)), 0);
        const char *label = x4_macro_label(maker->arena, macro->name);
        struct x4_variant *variant = add_variant(
            maker, turn ? format_string(maker->arena, "%s #%zu", label, turn + 1) : label);
        for (size_t i = 0; variant && i < draft.parts.count; i++) {
            variant->macro = macro->name;
            variant->component = macro->component;
            variant->source = macro;
            variant->turn = turn;
            add_part(maker->arena, variant, draft.parts.items[i].slot, draft.parts.items[i].actor);
        }
    }
    arena_clear(&scratch);
}

/* x4.md 5.3: of the choices that lead to the mod's actors, variant n takes each slot's nth, or its
 * first if it has fewer. */
static void add_macro(struct maker *maker, const struct x4_macro *macro)
{
    struct arena scratch = {.job = maker->arena->job};
    struct options *options = NEW(&scratch, struct options, macro->slots.count);
    size_t count = 0, turns = 0;
    for (size_t i = 0; options && i < macro->slots.count; i++) {
        const struct x4_slot *slot = macro->slots.items[i];
        options[count].slot = slot->type;
        for (size_t k = 0; k < slot->choices.count; k++) {
            if (slot->choices.items[k].is_own)
                x4_list_add(&scratch, &options[count].actors, slot->choices.items[k].actor);
        }
        turns = MAX(turns, options[count].actors.files.count);
        count += options[count].actors.files.count > 0;
    }
    /* Each variant repeats the other slots, so this much is gone through. */
    job_charge_decoded(scratch.job, (uint64_t)turns * count * X4_LONGEST_PATH);
    for (size_t turn = 0; turn < turns && !scratch.job->failed; turn++)
        add_combination(maker, macro, options, count, turn);
    arena_clear(&scratch);
}

/* Where the last of the words starts in the name, or NULL. */
static const char *last_word(const char *name, const char *const *words, size_t *rank)
{
    for (const char *at = name + strlen(name); at-- > name;) {
        for (*rank = 0; words[*rank]; ++*rank) {
            if (starts_with(at, words[*rank]))
                return at;
        }
    }
    return NULL;
}

/* x4.md 5.4: a word in its file's name makes an actor a head or a torso. False if there is none. */
static bool add_stray(struct maker *maker, const struct x4_file *actor)
{
    static const char *const head_words[] = {"head", "face", "hair", NULL};
    static const char *const torso_words[] = {"body",  "torso", "jacket", "suit", "cloth",
                                              "shirt", "armor", "outfit", NULL};
    const char *name = path_name(actor->key);
    size_t rank;
    const char *head = last_word(name, head_words, &rank);
    const char *end = head ? head : last_word(name, torso_words, &rank);
    struct stray *stray = end ? LIST_ADD(&maker->scratch, maker->strays) : NULL;
    if (!stray)
        return false;
    while (end > name && strchr("_-. ", end[-1]))
        end--;
    *stray = (struct stray){actor, head ? HEAD : TORSO, rank,
                            path_folder(&maker->scratch, path_folder(&maker->scratch, actor->key)),
                            copy_text(maker->arena, name, (size_t)(end - name))};
    return true;
}

static int compare_strays(const void *a, const void *b)
{
    const struct stray *first = a, *second = b;
    int order = strcmp(first->grandparent, second->grandparent);
    order = order ? order : strcmp(first->prefix, second->prefix);
    order = order ? order : (int)first->slot - (int)second->slot;
    order = order ? order : (int)first->rank - (int)second->rank;
    return order ? order : strcmp(first->actor->key, second->actor->key);
}

/* x4.md 5.4: a group's nth head and nth torso make its nth variant. Makes the variants of the group
 * that starts at `first`, and gives the start of the next. */
static size_t add_group(struct maker *maker, size_t first)
{
    const struct stray *strays = maker->strays.items, *leader = &strays[first];
    const char *label = *leader->prefix ? leader->prefix : maker->mod->name;
    size_t base = maker->mod->variants.count, filled[SLOT_COUNT] = {0}, i = first;
    for (; i < maker->strays.count; i++) {
        bool is_related = equal(strays[i].grandparent, leader->grandparent) &&
                          starts_with(strays[i].prefix, leader->prefix);
        bool is_complete = filled[HEAD] && filled[HEAD] == filled[TORSO];
        /* npc10 starts with npc1, but is not needed to complete it. */
        if (!is_related || (is_complete && !equal(strays[i].prefix, strays[i - 1].prefix)))
            break;
        size_t turn = filled[strays[i].slot]++;
        if (base + turn == maker->mod->variants.count &&
            !add_variant(maker,
                         turn ? format_string(maker->arena, "%s #%zu", label, turn + 1) : label))
            return maker->strays.count;
        add_part(maker->arena, &maker->mod->variants.items[base + turn], SLOT_NAMES[strays[i].slot],
                 strays[i].actor);
    }
    return i;
}

/* x4.md 5.4: every actor that no macro names is placed by its file's name, or else in "others". */
static void add_unlisted(struct maker *maker)
{
    struct x4_file_list others = {0};
    for (size_t i = 0; i < maker->mod->actors.files.count; i++) {
        const struct x4_file *actor = maker->mod->actors.files.items[i];
        if (names_find(&maker->listed_actors, actor->key) == NONE && !add_stray(maker, actor))
            x4_list_add(&maker->scratch, &others, actor);
    }
    if (maker->strays.count)
        qsort(maker->strays.items, maker->strays.count, sizeof(struct stray), compare_strays);
    for (size_t i = 0; i < maker->strays.count;)
        i = add_group(maker, i);
    struct x4_variant *variant = others.files.count ? add_variant(maker, "others") : NULL;
    for (size_t i = 0; i < others.files.count; i++)
        add_part(maker->arena, variant, "other", others.files.items[i]);
}

/* x4.md 5.5: two variants from file names, of one actor each, with one label and different
 * slots, merge. */
static void merge_halves(struct maker *maker)
{
    struct x4_variant *variants = maker->mod->variants.items;
    struct names halves = {.arena = &maker->scratch};
    size_t kept = 0;
    for (size_t i = 0; i < maker->mod->variants.count; i++) {
        const struct x4_part *part =
            variants[i].parts.count == 1 && !variants[i].macro ? variants[i].parts.items : NULL;
        uint32_t other = part ? names_find(&halves, variants[i].name) : NONE;
        if (other != NONE && variants[other].parts.count == 1 &&
            !equal(variants[other].parts.items[0].slot, part->slot)) {
            add_part(maker->arena, &variants[other], part->slot, part->actor);
            continue;
        }
        if (part)
            names_add(&halves, variants[i].name, (uint32_t)kept);
        variants[kept++] = variants[i];
    }
    maker->mod->variants.count = kept;
}

void x4_make_variants(struct x4_mod *mod, struct arena *arena)
{
    struct maker maker = {.mod = mod, .arena = arena, .scratch.job = arena->job};
    maker.listed_actors.arena = maker.listed_sets.arena = &maker.scratch;
    /* The mod's own macros come first, so that theirs are the names that repeats give way to. */
    for (int own = 1; own >= 0; own--) {
        for (size_t i = 0; i < mod->macros.count; i++) {
            if (mod->macros.items[i].is_own == own)
                add_macro(&maker, &mod->macros.items[i]);
        }
    }
    add_unlisted(&maker);
    merge_halves(&maker);
    if (!arena->job->failed)
        x4_make_names_unique(mod, arena);
    arena_clear(&maker.scratch);
}

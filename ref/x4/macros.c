/* character_macros.xml: slots, <select> and inheritance (spec/x4.md 5.1). */
#include "core/text.h"
#include "x4/document.h"
#include "x4/reading.h"

enum { MOST_CHOICES = 1000000 };

/* What inheritance needs to know of each macro. */
struct lineage {
    const xmlNode *element;
    enum { UNSEEN, ON_PATH, COMPLETE } state;
    uint32_t parent, child; /* the child is the one that the walk came from */
};

struct reader {
    struct x4_mod *mod;
    struct arena *arena, scratch;
    LIST(struct lineage) lineages;
    uint64_t choices;
};

/* x4.md 5.1: a choice has weight 1 by default, and is empty if its ref is absent, blank, "none",
 * "null" or "-". */
static void add_choice(struct reader *reader, struct x4_slot *slot, const xmlNode *element)
{
    static const char *const empty[] = {"none", "null", "-", "", NULL};
    struct x4_choice *choice = LIST_ADD(reader->arena, slot->choices);
    if (!choice)
        return;
    const char *ref = xml_attribute(element, "ref"), *weight = xml_attribute(element, "weight");
    if (!weight || !scan_number(weight, strlen(weight), &choice->weight))
        choice->weight = 1;
    ref = ref ? ref + strspn(ref, " ") : "";
    struct arena scratch = {.job = reader->arena->job};
    if (word_index(lower_case(&scratch, ref), empty) < 0) {
        choice->ref = copy_string(reader->arena, ref);
        choice->actor = x4_resolve(&scratch, reader->mod, x4_changed_by(element), ref, ".xac");
        choice->is_own = choice->actor && choice->actor->owner != X4_IN_GAME;
    }
    arena_clear(&scratch);
}

static void add_slot(struct reader *reader, struct x4_macro *macro, const struct x4_slot *slot)
{
    const struct x4_slot **item = LIST_ADD(reader->arena, macro->slots);
    if (item)
        *item = slot;
    reader->choices += MAX(slot->choices.count, 1);
    if (reader->choices > MOST_CHOICES) {
        job_over_limit(reader->arena->job, "the macros have more than %s choices in all",
                       grouped(MOST_CHOICES));
    }
}

/* x4.md 5.1: each model is a slot, whose choices are its own ref and its select children. */
static void read_slots(struct reader *reader, struct x4_macro *macro, const xmlNode *element)
{
    XML_FOR_EACH (model, xml_child(xml_child(element, "properties"), "models"), "model") {
        const char *type = xml_attribute(model, "type");
        struct x4_slot *slot = NEW(reader->arena, struct x4_slot, 1);
        if (!slot)
            return;
        slot->type = lower_case(reader->arena, type ? type : "other");
        slot->macro = macro->name;
        if (xml_attribute(model, "ref"))
            add_choice(reader, slot, model);
        XML_FOR_EACH (select, model, "select")
            add_choice(reader, slot, select);
        add_slot(reader, macro, slot);
    }
}

static void read_macro(struct reader *reader, const xmlNode *element)
{
    const char *name = xml_copy_attribute(reader->arena, element, "name");
    struct lineage *lineage = name ? LIST_ADD(&reader->scratch, reader->lineages) : NULL;
    struct x4_macro *macro = lineage ? LIST_ADD(reader->arena, reader->mod->macros) : NULL;
    if (!macro)
        return;
    lineage->element = element;
    *macro = (struct x4_macro){
        .name = name,
        .parent = xml_copy_attribute(reader->arena, element, "ref"),
        .component = xml_copy_attribute(reader->arena, xml_child(element, "component"), "ref"),
        .is_own = x4_changed_by(element),
    };
    read_slots(reader, macro, element);
}

/* x4.md 5.1: the parent supplies the slots of each type that the macro does not state, and the
 * component if it states none. */
static void inherit(struct reader *reader, struct x4_macro *macro, const struct x4_macro *parent)
{
    struct arena scratch = {.job = reader->arena->job};
    struct names stated = {.arena = &scratch};
    for (size_t i = 0; i < macro->slots.count; i++)
        names_add(&stated, macro->slots.items[i]->type, 0);
    for (size_t i = 0; i < parent->slots.count; i++) {
        if (names_find(&stated, parent->slots.items[i]->type) == NONE)
            add_slot(reader, macro, parent->slots.items[i]);
    }
    macro->component = macro->component ? macro->component : parent->component;
    arena_clear(&scratch);
}

/* x4.md 5.1: no macro should be its own ancestor. */
static void report_cycle(const struct reader *reader, uint32_t start)
{
    uint32_t index = start;
    do {
        const xmlNode *element = reader->lineages.items[index].element;
        if (x4_changed_by(element)) {
            x4_report(reader->arena->job, x4_changed_by(element), X4_MACRO_CYCLE, AT_ROOT,
                      "the macro %s is its own ancestor", reader->mod->macros.items[index].name);
            return;
        }
        index = reader->lineages.items[index].parent;
    } while (index != start);
}

/* Walks up to an ancestor that is complete, then inherits on the way back: a chain may be too long
 * for recursion. */
static void complete(struct reader *reader, uint32_t start)
{
    struct lineage *all = reader->lineages.items;
    struct x4_macro *macros = reader->mod->macros.items;
    uint32_t last = NONE, index = start;
    for (; index != NONE && all[index].state == UNSEEN; last = index, index = all[index].parent) {
        all[index].state = ON_PATH;
        all[index].child = last;
    }
    if (index != NONE && all[index].state == ON_PATH) {
        report_cycle(reader, index);
        all[last].parent = NONE;
    }
    for (index = last; index != NONE && !reader->arena->job->failed; index = all[index].child) {
        if (all[index].parent != NONE)
            inherit(reader, &macros[index], &macros[all[index].parent]);
        all[index].state = COMPLETE;
    }
}

/* x4.md 5.1: a macro's ref names its parent, the last macro of that name. */
void x4_read_macros(struct x4_mod *mod, struct arena *arena, const xmlNode *root)
{
    struct reader reader = {.mod = mod, .arena = arena, .scratch.job = arena->job};
    struct names names = {.arena = &reader.scratch};
    XML_FOR_EACH (element, root, "macro")
        read_macro(&reader, element);
    for (size_t i = mod->macros.count; i-- > 0;)
        names_add(&names, lower_case(&reader.scratch, mod->macros.items[i].name), (uint32_t)i);
    for (size_t i = 0; i < mod->macros.count; i++) {
        const char *parent = mod->macros.items[i].parent;
        reader.lineages.items[i].parent =
            parent ? names_find(&names, lower_case(&reader.scratch, parent)) : NONE;
    }
    for (size_t i = 0; i < mod->macros.count && !arena->job->failed; i++)
        complete(&reader, (uint32_t)i);
    arena_clear(&reader.scratch);
}

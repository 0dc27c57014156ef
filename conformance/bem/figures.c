/* A validator's result (spec/bem.md 12), by trying every combination. A case with too many to
 * try states its figures itself. */
#include "model.h"

#include "builder/words.h"

enum { MOST_TRIED = 5000 };
enum { BINDINGS, DECODED, RESIDENT, DRAWS, INDICES, FIGURES };

typedef struct {
    uint64_t value;
    size_t reached_by;
    const char *first_choice;
} maximum;

static bool few_enough(const combination *c)
{
    size_t total = 1;
    for (size_t group = 0; group < length_of(c->groups) && total <= MOST_TRIED; group++)
        total *= length_of(choices_of(c, group));
    return total <= MOST_TRIED;
}

static bool advance(combination *c)
{
    for (size_t group = 0; group < length_of(c->groups); group++) {
        if (++c->saved[group] < length_of(choices_of(c, group)))
            return true;
        c->saved[group] = 0;
    }
    return false;
}

static bool is_distinct(const combination *c)
{
    for (size_t group = 0; group < length_of(c->groups); group++)
        if (!c->available[group] && !same(saved_choice(c, group), default_of(c, group)))
            return false;
    return true;
}

static void measure(const combination *c, maximum worst[FIGURES])
{
    const model *m = c->model;
    usage u = no_usage(m);
    for (size_t i = 0; i < length_of(at(at(m->manifest, "target"), "components")); i++)
        use_component(&u, c, i, NULL);
    uint64_t values[FIGURES] = {
        [RESIDENT] = u.resident, [DRAWS] = u.most_draws, [INDICES] = u.most_indices};
    for (size_t i = 0, count = length_of(at(m->manifest, "textures")); i < count; i++)
        values[BINDINGS] += u.textures[i];
    for (size_t id = 0; id < m->count; id++)
        values[DECODED] += u.payloads[id] ? m->payloads[id].size : 0;
    for (int i = 0; i < FIGURES; i++) {
        if (values[i] > worst[i].value || !worst[i].reached_by)
            worst[i] = (maximum){values[i], 0, c->groups->child ? saved_choice(c, 0) : ""};
        worst[i].reached_by += values[i] == worst[i].value;
    }
}

/* The selection is asked only where it has one spelling: one group, not at its default. */
static void add_witness(cJSON *figure, const combination *c, const maximum *worst)
{
    if (worst->reached_by != 1 || length_of(c->groups) != 1 ||
        same(worst->first_choice, default_of(c, 0)))
        return;
    if (c->model->minor == 0)
        cJSON_AddStringToObject(figure, "appearance", worst->first_choice);
    else
        cJSON_AddStringToObject(
            figure, "options",
            text_format("%s:%s", word(c->groups->child, "id"), worst->first_choice));
}

static void add_worst(cJSON *proof, const combination *c, const maximum *worst, bool skipping)
{
    static const char *const names[FIGURES] = {"bindings", "decoded_bytes", "resident_bytes",
                                               "draws", "indices"};
    int minor = c->model->minor;
    double bytes_limit = (minor == 0 ? 512 : minor == 1 ? 768 : 1536) * 1048576.0;
    const double limits[FIGURES] = {minor >= 2 || skipping ? 64 : 32, bytes_limit, bytes_limit, 256,
                                    16777216};
    cJSON *all = cJSON_AddObjectToObject(proof, "worst");
    for (int i = 0; i < FIGURES; i++) {
        cJSON *figure = cJSON_AddObjectToObject(all, names[i]);
        cJSON_AddNumberToObject(figure, "value", (double)worst[i].value);
        cJSON_AddNumberToObject(figure, "limit", limits[i]);
        cJSON_AddTrueToObject(figure, "exact");
        add_witness(figure, c, &worst[i]);
    }
}

cJSON *package_figures(const input *file, const cJSON *request)
{
    model m = read_back(file);
    cJSON *result = cJSON_CreateObject();
    cJSON_AddStringToObject(result, "format", package_version(file->package));
    cJSON_AddStringToObject(result, "container", package_container(file->package));
    cJSON_AddStringToObject(result, "package_id", word(m.manifest, "package_id"));
    combination c = first_combination(&m);
    if (!few_enough(&c))
        return result;
    maximum worst[FIGURES] = {0};
    size_t legal = 0, distinct = 0;
    do {
        if (!settle(&c))
            continue;
        legal++;
        distinct += is_distinct(&c);
        measure(&c, worst);
    } while (advance(&c));
    cJSON *proof = cJSON_AddObjectToObject(result, "proof");
    cJSON_AddStringToObject(proof, "legal_combinations", text_format("%zu", legal));
    cJSON_AddStringToObject(proof, "distinct_combinations", text_format("%zu", distinct));
    add_worst(proof, &c, worst, cJSON_IsTrue(at(request, "skip_validation")));
    return result;
}

/* Edits of a file set (model/file_set.h): of its request, of its list of files, or of one file by
 * the mutator that suits its content. */
#include "model/file_set.h"

#include "mutator/mutator.h"

#include <math.h>

static const char *any_name(struct dice *dice, const struct file_set *set)
{
    return set->count ? set->files[roll(dice, set->count)].name : "";
}

static cJSON *object_in(cJSON *request, const char *key)
{
    if (!cJSON_IsObject(loose_member(request, key)))
        loose_set(request, key, cJSON_CreateObject());
    return loose_member(request, key);
}

/* A selection of the package that the request is about. */
static void choose_selection(struct dice *dice, struct file_set *set)
{
    static const char *const parts[] = {"appearance", "options", "parameters", "resource",
                                        "platform"};
    const struct set_file *file =
        file_set_find(set, loose_string(loose_member(set->request, "file")));
    struct draft draft;
    struct bytes lines = {0};
    draft_read(&draft, file ? file->content.data : NULL, file ? file->content.size : 0);
    compose_request(dice, &lines, draft.manifest);
    cJSON *selection = cJSON_CreateObject();
    char *line = (char *)lines.data;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char *end = line + strcspn(line, "\n"), *next = end + (*end != '\0');
        *end = '\0';
        if (*line)
            cJSON_AddStringToObject(selection, parts[i], line);
        line = next;
    }
    loose_set(set->request, "selection", selection);
    bytes_free(&lines);
    draft_free(&draft);
}

static double any_magnitude(struct dice *dice, uint32_t bits)
{
    return roll(dice, (size_t)2 << roll(dice, bits));
}

/* The members that every operation takes (oracles/sandbox.h). The rest come from other inputs. */
static void edit_options(struct dice *dice, struct file_set *set)
{
    static const char *const limits[] = {"memory", "decoded_bytes", "proof_work", "zstd_window"};
    static const char *const switches[] = {"skip_validation", "in_memory", "ignore_findings"};
    static const char *const roles[] = {"baseline", "motion", "rig", "profile", "teammate"};
    uint32_t kind = roll(dice, 10);
    if (kind == 0) {
        loose_set(set->request, "threads", cJSON_CreateNumber(roll(dice, 4)));
    } else if (kind == 1) {
        loose_set(object_in(set->request, "limits"), ONE_OF(dice, limits),
                  cJSON_CreateNumber(any_magnitude(dice, 20)));
    } else if (kind < 5) {
        loose_set(set->request, "refused_allocation", cJSON_CreateNumber(any_magnitude(dice, 12)));
    } else if (kind < 7) {
        const char *key = ONE_OF(dice, switches);
        loose_set(set->request, key,
                  cJSON_CreateBool(!cJSON_IsTrue(loose_member(set->request, key))));
    } else if (kind == 7) {
        bool is_input = ONE_IN(dice, 3);
        loose_set(is_input ? set->request : object_in(set->request, "files"),
                  is_input ? "file" : ONE_OF(dice, roles), cJSON_CreateString(any_name(dice, set)));
    } else {
        choose_selection(dice, set);
    }
}

static const cJSON *any_member(struct dice *dice, const cJSON *object)
{
    int count = loose_first_member(object) ? cJSON_GetArraySize(object) : 0;
    return count ? cJSON_GetArrayItem(object, (int)roll(dice, (size_t)count)) : NULL;
}

static void edit_request(struct mutator *mutator, struct file_set *set, const cJSON *other)
{
    struct dice *dice = &mutator->dice;
    const cJSON *lent = any_member(dice, other), *own = any_member(dice, set->request);
    uint32_t kind = roll(dice, 6);
    if (kind < 2 && lent && strncmp(lent->string, "file", strlen("file")) != 0)
        loose_set(set->request, lent->string, cJSON_Duplicate(lent, true));
    else if (kind == 2 && own && strcmp(own->string, "file") != 0)
        cJSON_Delete(cJSON_DetachItemViaPointer(set->request, (cJSON *)own));
    else if (kind == 3)
        edit_json(mutator, set->request, set->request);
    else
        edit_options(dice, set);
}

static const char *ending_of(const char *name)
{
    return strrchr(name, '.') ? strrchr(name, '.') : "";
}

/* A file of another input takes the place of one of its kind, or joins the set. */
static void borrow_file(struct dice *dice, struct file_set *set, const struct file_set *other)
{
    const struct set_file *lent = &other->files[roll(dice, other->count)];
    struct set_file *own = NULL;
    for (uint32_t i = 0, seen = 0; i < set->count; i++) {
        if (strcmp(ending_of(set->files[i].name), ending_of(lent->name)) == 0 &&
            ONE_IN(dice, ++seen))
            own = &set->files[i];
    }
    if (own && !ONE_IN(dice, 4)) {
        bytes_free(&own->content);
        bytes_add(&own->content, lent->content.data, lent->content.size);
    } else {
        file_set_add(set, lent->name, lent->content);
    }
}

static void edit_list(struct dice *dice, struct file_set *set, struct set_file *file)
{
    bool drops = !ONE_IN(dice, 3);
    if (!drops || ONE_IN(dice, 2)) {
        struct bytes name = near_miss(dice, file->name);
        file_set_add(set, (const char *)name.data, file->content);
        bytes_free(&name);
    }
    if (drops) {
        bytes_free(&file->content);
        *file = set->files[--set->count];
    }
}

/* Actors, motions and buffers are mostly floats, at any alignment. One, or each at a stride, gets a
 * value that a reader takes, so that the edit reaches the code behind the reader. */
static void edit_floats(struct dice *dice, struct bytes content)
{
    static const float factors[] = {-1, 0, 0.01F, 0.9F, 1.1F, 2, 100, 1e30F, INFINITY, NAN};
    size_t at = 0, stride = 4 * (1 + roll(dice, 5));
    for (int tries = 0; tries < 32; tries++) {
        at = roll(dice, content.size - 3);
        float size = fabsf(load_f32(content.data + at));
        if (size > 1e-2F && size < 1e3F)
            break;
    }
    float factor = ONE_OF(dice, factors), shift = ONE_IN(dice, 3) ? (float)roll(dice, 21) - 10 : 0;
    for (size_t left = ONE_IN(dice, 2) ? 1 : 1 + (size_t)any_magnitude(dice, 9);
         left > 0 && at + 4 <= content.size; left--, at += stride) {
        float value = load_f32(content.data + at);
        if (value == 0 || (fabsf(value) > 1e-6F && fabsf(value) < 1e6F))
            store_f32(content.data + at, shift != 0 ? value + shift : value * factor);
    }
}

/* One line of a file of JSON lines. */
static struct bytes mutate_json_line(struct mutator *mutator, struct bytes input)
{
    struct bytes output = {0};
    size_t start = roll(&mutator->dice, input.size);
    while (start > 0 && input.data[start - 1] != '\n')
        start--;
    size_t end = start + strcspn((const char *)input.data + start, "\n");
    struct bytes line = mutate_json_text(mutator, (struct bytes){input.data + start, end - start});
    if (line.data) {
        bytes_add(&output, input.data, start);
        bytes_add(&output, line.data, line.size);
        bytes_add(&output, input.data + end, input.size - end);
    }
    bytes_free(&line);
    return output;
}

static void edit_file(struct mutator *mutator, struct set_file *file, struct bytes other)
{
    static const char *const aims[] = {"",           "bem_manifest", "bem_proof",   "bem_streams",
                                       "bem_deltas", "bem_media",    "bem_textures"};
    static struct bytes (*const formats[])(struct mutator *, struct bytes) = {
        mutate_package, mutate_archive, mutate_gltf};
    struct dice *dice = &mutator->dice;
    struct bytes *content = &file->content;
    mutator->target = ONE_OF(dice, aims);
    mutator->other = other;
    bool is_lines = strcmp(ending_of(file->name), ".jsonl") == 0;
    for (size_t i = ONE_IN(dice, 8) ? COUNT_OF(formats) : 0; i < COUNT_OF(formats); i++) {
        if (replace_bytes(content, (is_lines ? mutate_json_line : formats[i])(mutator, *content)))
            return;
    }
    bool is_binary = content->size >= 8 && memchr(content->data, 0, content->size);
    if (is_binary && ONE_IN(dice, 2))
        edit_floats(dice, *content);
    else if (is_binary && ONE_IN(dice, 2))
        edit_integer(dice, content->data + roll(dice, content->size - 3), ONE_IN(dice, 2) ? 1 : 4);
    else if (is_binary || !replace_bytes(content, mutate_text(mutator, *content)))
        edit_bytes(mutator, content);
}

struct bytes mutate_file_set(struct mutator *mutator, struct bytes input)
{
    struct file_set set, other = {0};
    struct bytes output = {0};
    struct mutator inner = *mutator;
    struct dice *dice = &inner.dice;
    if (file_set_read(&set, input.data, input.size)) {
        if (mutator->other.size)
            file_set_read(&other, mutator->other.data, mutator->other.size);
        struct set_file *file = &set.files[roll(dice, set.count)];
        const struct set_file *lent = file_set_find(&other, any_name(dice, &other));
        uint32_t kind = roll(dice, 16);
        if (kind < 3 || !set.count || (lent && kind < 6))
            edit_request(&inner, &set, other.request);
        else if (kind == 15)
            edit_list(dice, &set, file);
        else if (lent && kind < 12)
            borrow_file(dice, &set, &other);
        else
            edit_file(&inner, file, lent ? lent->content : (struct bytes){0});
        output = file_set_write(&set, 1);
    }
    mutator->dice = inner.dice;
    file_set_free(&set);
    file_set_free(&other);
    return output;
}

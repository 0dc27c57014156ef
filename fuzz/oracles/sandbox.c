#include "oracles/sandbox.h"

#include "import/import.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *inner_path(struct sandbox *box, const char *name)
{
    if (!name || strlen(name) >= SET_NAME_SIZE || !path_stays_inside(name))
        return NULL;
    return format_string(&box->job.arena, "%s/in%s%s", box->folder.path, *name ? "/" : "", name);
}

static void make_parents(struct sandbox *box, const char *path)
{
    char *copy = (char *)copy_string(&box->job.arena, path);
    char *slash = copy + strlen(box->folder.path) + strlen("/in");
    while (*slash && (slash = strchr(slash + 1, '/'))) {
        *slash = '\0';
        mkdir(copy, 0700);
        *slash = '/';
    }
}

/* A name may clash with another's folder; such a file is left out. */
static void write_files(struct sandbox *box)
{
    for (struct set_file *file = box->set.files; file < box->set.files + box->set.count; file++) {
        const char *path = inner_path(box, file->name);
        if (path)
            make_parents(box, path);
        FILE *stream = path ? fopen(path, "wbx") : NULL;
        if (!stream) {
            *file->name = '\0';
            continue;
        }
        size_t size = file->content.size;
        FUZZ_REQUIRE(fwrite(file->content.data, 1, size, stream) == size && fclose(stream) == 0);
    }
}

static void make_links(struct sandbox *box)
{
    const cJSON *links = loose_member(box->request, "links");
    for (const cJSON *link = loose_first_member(links); link; link = link->next) {
        const char *path = inner_path(box, link->string), *name = loose_string(link);
        const char *outside = folder_path(&box->folder, "outside");
        if (!*name && mkdir(outside, 0700) == 0)
            folder_write(&box->folder, "outside/file.xac", "XAC ", strlen("XAC "));
        const char *target = *name ? inner_path(box, name) : outside;
        if (path && target && symlink(target, path) != 0)
            continue;
    }
}

static void make_folder(struct sandbox *box)
{
    if (*box->folder.path)
        return;
    box->folder = folder_make();
    FUZZ_REQUIRE(mkdir(folder_path(&box->folder, "in"), 0700) == 0);
    write_files(box);
    make_links(box);
}

const char *sandbox_path(struct sandbox *box, const char *name)
{
    if (name)
        make_folder(box);
    return inner_path(box, name);
}

const char *sandbox_output(struct sandbox *box, const char *name)
{
    make_folder(box);
    mkdir(folder_path(&box->folder, "out"), 0700);
    return format_string(&box->job.arena, "%s/out/%s", box->folder.path, name);
}

/* A string, or those of an array. */
static modref_texts texts_of(struct sandbox *box, const cJSON *json, bool are_paths)
{
    enum { MOST_TEXTS = 8 };
    const char **items = NEW(&box->job.arena, const char *, MOST_TEXTS);
    size_t count = 0;
    bool is_list = cJSON_IsArray(json);
    for (const cJSON *item = is_list ? json->child : json; item && count < MOST_TEXTS;
         item = is_list ? item->next : NULL) {
        const char *text = cJSON_GetStringValue(item);
        items[count] = are_paths ? sandbox_path(box, text) : text;
        count += items[count] != NULL;
    }
    return (modref_texts){items, count};
}

modref_texts sandbox_paths(struct sandbox *box, const char *role)
{
    return texts_of(box, loose_member(loose_member(box->request, "files"), role), true);
}

const char *sandbox_file(struct sandbox *box, const char *role)
{
    return sandbox_paths(box, role).items[0];
}

const modref_input *sandbox_input(struct sandbox *box)
{
    const char *name = asked_text(box, "file");
    const struct set_file *file =
        name && asks(box, "in_memory") ? file_set_find(&box->set, name) : NULL;
    modref_input *input = NEW(&box->job.arena, modref_input, 1);
    if (!file) {
        input->path = sandbox_path(box, name);
        return input->path ? input : NULL;
    }
    /* A block of the exact size, so that a read past its end is caught. */
    uint8_t *exact = NEW(&box->job.arena, uint8_t, MAX(file->content.size, 1));
    *input = (modref_input){.path = "input",
                            .data = memcpy(exact, file->content.data, file->content.size),
                            .size = file->content.size};
    return input;
}

bool sandbox_may_be_left(const struct sandbox *box)
{
    for (uint32_t i = 0; i < box->set.count; i++) {
        struct bytes text = box->set.files[i].content;
        if (starts_with((const char *)text.data, "BEM") ||
            starts_with((const char *)text.data, "PK"))
            continue;
        /* JSON's strings name the game's objects too, so only those of a task count. */
        bool is_task = strstr((const char *)text.data, "\"output\"");
        for (size_t at = 1; (is_task || *text.data != '{') && at < text.size; at++) {
            uint8_t byte = text.data[at], before = text.data[at - 1];
            bool starts_word = before <= ' ' || before == '=' || before == '"';
            if (byte == '.' ? before == '.' : (byte == '/' || byte == '\\') && starts_word)
                return true;
        }
    }
    return false;
}

bool asks(const struct sandbox *box, const char *key)
{
    return cJSON_IsTrue(loose_member(box->request, key));
}

const char *asked_text(const struct sandbox *box, const char *key)
{
    return cJSON_GetStringValue(loose_member(box->request, key));
}

modref_texts asked_texts(struct sandbox *box, const char *key)
{
    return texts_of(box, loose_member(box->request, key), false);
}

double asked_number(const struct sandbox *box, const char *key, double least, double most)
{
    const cJSON *number = loose_member(box->request, key);
    return fmin(fmax(cJSON_IsNumber(number) ? number->valuedouble : 0, least), most);
}

modref_game asked_game(struct sandbox *box)
{
    return (modref_game){.folder = sandbox_file(box, "game"),
                         .component = asked_text(box, "component")};
}

modref_rig asked_rig(struct sandbox *box)
{
    return (modref_rig){sandbox_file(box, "rig"), asked_number(box, "unit", 0, 1e6),
                        asked_texts(box, "play"), asked_text(box, "up")};
}

modref_scene asked_scene(struct sandbox *box)
{
    modref_scene scene = {.baseline = sandbox_file(box, "baseline"),
                          .motion_files = sandbox_paths(box, "motion"),
                          .rig = asked_rig(box),
                          .game = asked_game(box),
                          .variants = asked_texts(box, "variants"),
                          .head = sandbox_file(box, "head"),
                          .torso = sandbox_file(box, "torso"),
                          .baseline_head = sandbox_file(box, "baseline_head"),
                          .baseline_torso = sandbox_file(box, "baseline_torso"),
                          .stock = asks(box, "stock")};
    /* A name that no motion has is tried as a path. */
    scene.animations = asked_texts(box, "animation");
    for (size_t i = 0; i < scene.animations.count; i++) {
        if (!path_stays_inside(scene.animations.items[i]))
            scene.animations.count = i;
    }
    return scene;
}

/* ASTC is slow, and is encoded by a library that gives the fuzzer no feedback. */
modref_conversion asked_conversion(struct sandbox *box)
{
    const cJSON *normals = loose_member(box->request, "normals");
    modref_normal_label *labels =
        NEW(&box->job.arena, modref_normal_label, (size_t)cJSON_GetArraySize(normals));
    size_t count = 0;
    for (const cJSON *item = loose_first_member(normals); item; item = item->next)
        labels[count++] = (modref_normal_label){item->string, loose_string(item)};
    return (modref_conversion){.rgba32 = !asks(box, "astc"),
                               .normals = labels,
                               .normal_count = count,
                               .profile = sandbox_file(box, "profile")};
}

static void read_options(struct sandbox *box)
{
    static const char *const parts[] = {"appearance", "options", "parameters", "resource",
                                        "platform"};
    static const char *const limits[] = {"memory", "decoded_bytes", "proof_work", "zstd_window"};
    box->options = *fuzz_options();
    box->options.decode_picture = decode_picture;
    modref_set_skip_validation(&box->options, asks(box, "skip_validation"));
    for (modref_selector part = 0; part < COUNT_OF(parts); part++) {
        const cJSON *text = loose_member(loose_member(box->request, "selection"), parts[part]);
        modref_select(&box->options, part, cJSON_GetStringValue(text));
    }
    for (modref_limit limit = 0; limit < COUNT_OF(limits); limit++) {
        uint32_t value = loose_number(loose_member(box->request, "limits"), limits[limit]);
        if (value && value < box->options.limits[limit])
            modref_set_limit(&box->options, limit, value);
    }
}

void with_sandbox(const uint8_t *data, size_t size, size_t largest,
                  void (*run)(struct sandbox *box))
{
    struct sandbox box = {0};
    job_start(&box.job, NULL, "sandbox");
    bool is_set = file_set_read(&box.set, data, size);
    size_t total = 0;
    for (uint32_t i = 0; i < box.set.count; i++)
        total += box.set.files[i].content.size;
    if (is_set && total <= largest) {
        box.request = box.set.request;
        read_options(&box);
        run(&box);
    }
    for (uint32_t i = 0; *box.folder.path && i < box.set.count; i++) {
        const struct set_file *file = &box.set.files[i];
        if (!*file->name)
            continue;
        struct bytes now = bytes_of_file(inner_path(&box, file->name));
        FUZZ_REQUIRE(now.data && bytes_equal(now, file->content.data, file->content.size));
        bytes_free(&now);
    }
    if (*box.folder.path)
        folder_remove(&box.folder);
    file_set_free(&box.set);
    job_end(&box.job);
}

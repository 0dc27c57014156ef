/* The layers of ref/README.md: an include points down, and never into tools/. */
#include "core/files.h"
#include "support/support.h"

/* Folders of one level do not include each other. */
static const struct layer {
    const char *folder;
    int level;
} LAYERS[] = {
    {"include", 0}, {"core", 1}, {"rig", 2},     {"texture", 2}, {"bem", 3}, {"emfx", 3},
    {"gltf", 3},    {"x4", 4},   {"runtime", 4}, {"scene", 5},   {"api", 6},
};

static const char *first_segment(const char *path)
{
    return text_of("%.*s", (int)strcspn(path, "/"), path);
}

static const struct layer *layer_of(const char *path)
{
    const char *folder = first_segment(path);
    for (size_t i = 0; i < COUNT_OF(LAYERS); i++) {
        if (equal(LAYERS[i].folder, folder))
            return &LAYERS[i];
    }
    return NULL;
}

/* The path that a line includes, in quotes or in angle brackets, or NULL. */
static const char *included_path(const char *line)
{
    line += strspn(line, " \t");
    if (*line != '#')
        return NULL;
    line += 1 + strspn(line + 1, " \t");
    if (!starts_with(line, "include"))
        return NULL;
    line += strcspn(line, "\"<\n");
    return *line == '"' || *line == '<' ? text_of("%.*s", (int)strcspn(line + 1, "\">\n"), line + 1)
                                        : NULL;
}

/* What is wrong with an include, or NULL. */
static const char *include_fault(const char *root, const struct layer *from, const char *path)
{
    const char *folder = first_segment(path);
    if (strstr(path, "./") || equal(folder, "ref"))
        return "hides its layer";
    if (equal(folder, "tools") ||
        file_facts(text_of("%s/tools/%s", root, folder)).kind != FILE_ABSENT)
        return "leads into tools/";
    const struct layer *to = layer_of(path);
    if (!to || to == from || to->level < from->level)
        return NULL;
    return to->level == from->level ? "points sideways" : "points up";
}

static void check_file(struct text *faults, const char *root, const char *file)
{
    const struct layer *layer = layer_of(file);
    if (!layer) {
        if (strchr(file, '/') || ends_with(file, ".c") || ends_with(file, ".h"))
            text_add(faults, "ref/%s is in no layer\n", file);
        return;
    }
    for (const char *line = read_bytes(text_of("%s/ref/%s", root, file), NULL); *line;
         line += *line == '\n') {
        const char *path = included_path(line);
        const char *fault = path ? include_fault(root, layer, path) : NULL;
        if (fault)
            text_add(faults, "ref/%s: %s %s\n", file, path, fault);
        line += strcspn(line, "\n");
    }
}

/* One line for each fault in the ref/ of a source tree. */
static const char *layer_faults(const char *root)
{
    struct text faults = {.arena = &test_job()->arena};
    struct path_list files;
    cr_assert(folder_files(faults.arena, text_of("%s/ref", root), &files));
    cr_assert_gt(files.paths.count, 0);
    for (size_t i = 0; i < files.paths.count; i++)
        check_file(&faults, root, files.paths.items[i]);
    return text_string(&faults);
}

Test(layers, every_include_of_the_library_points_down)
{
    const char *faults = layer_faults(project_path("."));
    cr_assert_str_empty(faults, "%s", faults);
}

Test(layers, planted_includes_are_caught)
{
    write_text("tree/tools/cli/show.h", "");
    write_text("tree/ref/README.md", "");
    write_text("tree/ref/api/sound.c", "#include \"api/report.h\"\n#include \"scene/scene.h\"\n"
                                       "#include \"modref/modref.h\"\n#include <sys/stat.h>\n");
    write_text("tree/ref/api/tool.c", "#include \"cli/show.h\"\n#include \"tools/cli/show.h\"\n");
    write_text("tree/ref/bem/proof/side.c", "#include \"core/job.h\"\n#include \"emfx/emfx.h\"");
    write_text("tree/ref/core/dots.c", "#include \"../bem/package.h\"\n");
    write_text("tree/ref/core/up.h", "  #  include <rig/model.h>\n");
    write_text("tree/ref/include/modref/up.h", "#include \"core/job.h\"\n");
    write_text("tree/ref/novel/file.c", "");
    write_text("tree/ref/x4/side.c", "#include \"runtime/load/game.h\"\n");
    cr_assert_str_eq(layer_faults(scratch_path("tree")),
                     "ref/api/tool.c: cli/show.h leads into tools/\n"
                     "ref/api/tool.c: tools/cli/show.h leads into tools/\n"
                     "ref/bem/proof/side.c: emfx/emfx.h points sideways\n"
                     "ref/core/dots.c: ../bem/package.h hides its layer\n"
                     "ref/core/up.h: rig/model.h points up\n"
                     "ref/include/modref/up.h: core/job.h points up\n"
                     "ref/novel/file.c is in no layer\n"
                     "ref/x4/side.c: runtime/load/game.h points sideways\n");
}

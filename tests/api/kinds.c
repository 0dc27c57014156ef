/* Every command tells a file's kind in one way, and names a kind that it does not take. */
#include "api/api.h"
#include "bem/packages.h"
#include "runtime/profile/profile_fields.h"

static const char *corpus(const char *relative)
{
    return project_path(text_of("corpora/%s", relative));
}

/* Under a name that tells nothing. */
static const char *disguised(const char *relative, const char *name)
{
    size_t size;
    const char *bytes = read_bytes(corpus(relative), &size);
    return write_bytes(name, bytes, size);
}

#define SCENE "cases/runtime/switching/cached-resource-found/"
#define FIXTURE "cases/motion/fixture/sound/"

Test(api_kinds, each_command_names_each_kind_that_it_does_not_take)
{
    const struct {
        char letter;
        const char *path, *words;
    } files[] = {
        {'b', disguised("examples/figure.bem", "1"), "a BEM package, not"},
        {'j', disguised("examples/figure/project.json", "2"), "an unpacked BEM project, not"},
        {'x', write_text("ext_01.cat", ""), "an X4 mod, not"},
        {'a', disguised(FIXTURE "baseline/figure_head.xac", "3"), "an X4 actor, not"},
        {'m', disguised(FIXTURE "motions/sit.xsm", "4"), "an X4 motion, not"},
        {'i', write_text("5", "\xEF\xBB\xBF\r\n[CustomModel]\r\n"), "a runtime.ini, not"},
        {'p', disguised(SCENE "profile.json", "6"), "a game profile, not"},
        {'c', write_text("7", "{\"kind\":\"bem-character-catalog\"}"), "a character catalog, not"},
        {'r', disguised("cases/motion/package/sound/rig.glb", "8"), "a glTF or FBX rig, not"},
    };
    const char *package = corpus("examples/figure.bem"), *profile = corpus(SCENE "profile.json");
    const struct {
        const char *takes, *before[4], *after[3];
    } commands[] = {
        {"bjxam", {"validate"}, {0}},
        {"bjxam", {"inspect"}, {0}},
        {"b", {"decode"}, {0}},
        {"b", {"unpack"}, {"-o", "out"}},
        {"b", {"bundle"}, {"-o", "out.zip"}},
        {"j", {"pack"}, {"-o", "out.bem"}},
        {"b", {"budget"}, {0}},
        {"b", {"convert"}, {"-o", "out.bem"}},
        {"bi", {"drive"}, {0}},
        {"bi", {"load"}, {"--profile", profile}},
        {"pc", {"load", package, "--profile"}, {0}},
        {"pc", {"profile"}, {"-o", "out.json"}},
        {"ba", {"pose"}, {0}},
        {"ma", {"pose", files[3].path}, {0}},
        {"ar", {"pose", package, "--rig"}, {0}},
        {"bxa", {"check"}, {0}},
        {"xa", {"check", files[3].path, "--baseline"}, {0}},
        {"bxa", {"render"}, {0}},
        {"bxa", {"view"}, {0}},
    };
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        for (size_t k = 0; k < COUNT_OF(files); k++) {
            if (strchr(commands[i].takes, files[k].letter))
                continue;
            const char *arguments[10] = {built_path("modref")}, **next = arguments + 1;
            for (const char *const *word = commands[i].before; *word; word++)
                *next++ = *word;
            *next++ = files[k].path;
            memcpy(next, commands[i].after, sizeof commands[i].after);
            struct outcome outcome = run_arguments(arguments);
            cr_expect(outcome.status == 3 && strstr(outcome.err, files[k].words) &&
                          strstr(outcome.err, "`modref "),
                      "%s of %c: %d %s", arguments[1], files[k].letter, outcome.status,
                      outcome.err);
        }
    }
}

Test(api_kinds, a_project_is_known_by_its_content_wherever_that_lies)
{
    const char *manifest = triangle_manifest(",\"composable-options\"", TRIANGLE_OPTIONS);
    const char *folder = write_project("p", manifest, TRIANGLE_PAYLOADS, 5);
    const char *text = read_bytes(text_of("%s/project.json", folder), NULL);
    cr_assert_gt(strstr(text, "\"payload_files\"") - text, 512);
    cr_expect_eq(run_modref("validate", write_text("p/spire.json", text)).status, 0);
    struct outcome broken = run_modref("validate", write_text("p/b.json", text_of("%s,", text)));
    cr_expect(broken.status == 2 && strstr(broken.out, "bem.project."), "%s", broken.out);
    const char *other = write_text("other.json", "{\"note\":\"\\\"payload_files\\\"\"}");
    cr_expect_eq(identify_path(test_job(), other), KIND_UNKNOWN);
}

Test(api_kinds, load_and_validate_take_the_same_files_of_a_folder)
{
    disguised(SCENE "package.bem", "mods/a.bem");
    write_text("mods/notes.txt", "PKG notes");
    write_bytes("mods/readme.docx", "PK\3\4 and so on", 14);
    write_text("mods/._a.bem", "litter");
    struct outcome loaded =
        run_modref("load", "mods", "--profile", corpus(SCENE "profile.json"), "--json");
    struct outcome judged = run_modref("validate", "mods", "--json");
    cr_expect(loaded.status <= 1 && judged.status == 0);
    for (int i = 0; i < 2; i++) {
        const char *out = i ? loaded.out : judged.out;
        cr_expect(strchr(out, '\n')[1] == '\0' && strstr(out, "a.bem"), "%s", out);
    }
}

Test(api_kinds, the_folder_of_a_project_and_a_zipped_preview_pack_are_called_that)
{
    const char *package = corpus("examples/figure.bem"), *profile = corpus(SCENE "profile.json");
    const char *folders[] = {corpus("examples/figure"), corpus("cases/task/sound")};
    static const char *const commands[] = {"check", "render", "inspect", "budget", "drive", "load"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        for (size_t k = 0; k < COUNT_OF(folders); k++) {
            struct outcome run = run_modref(
                commands[i], folders[k], equal(commands[i], "load") ? "--profile" : NULL, profile);
            cr_expect(run.status == 3 && strstr(run.err, "`modref pack` makes a package of it"),
                      "%s: %s", commands[i], run.err);
        }
    }
    write_bytes("packs/preview.zip", "PK\3\4 and so on", 14);
    cr_expect(strstr(run_modref("check", package, "--rig", "packs/preview.zip").err, "unpack it"));
    cr_expect(
        strstr(run_modref("load", package, "--profile", "packs/preview.zip").err, "unpack it"));
    cr_expect(strstr(run_modref("check", package, "--rig", "packs").err, "is no preview pack"));
}

/* The input form of the files_* targets, its mutator, and the folder that holds a set. */
#include "support/support.h"

#include "mutator/mutator.h"
#include "oracles/sandbox.h"

static struct file_set set;

static bool read_set(const char *text)
{
    return file_set_read(&set, (const uint8_t *)text, strlen(text));
}

Test(fuzz_file_set, files_come_back_as_they_were_written_whether_compressed_or_not)
{
    static uint8_t content[6000] = "\n-- no heading\n--  --\n\0\n";
    for (size_t size = 0; size <= sizeof content; size += sizeof content / 2) {
        cr_assert(read_set("{\"file\":\"a\"}\n-- a --\n\n-- b/c d --\nlast"));
        file_set_add(&set, "e", (struct bytes){content, size});
        struct bytes written = file_set_write(&set, 1);
        cr_expect_eq(*written.data == '{', size < sizeof content);
        file_set_free(&set);
        cr_assert(file_set_read(&set, written.data, written.size));
        cr_assert_eq(set.count, 3);
        cr_expect_eq(file_set_find(&set, "a")->content.size, 0);
        cr_expect(bytes_equal(file_set_find(&set, "b/c d")->content, "last", 4));
        cr_expect(bytes_equal(file_set_find(&set, "e")->content, content, size));
        file_set_free(&set);
        bytes_free(&written);
    }
}

Test(fuzz_file_set, most_mutants_are_changed_sets_and_some_hold_a_sound_package)
{
    struct bytes package;
    package.data =
        (uint8_t *)read_bytes(project_path("corpora/fuzz/bem_proof/sliders.bem"), &package.size);
    cr_assert(read_set("{\"file\":\"a.bem\"}"));
    file_set_add(&set, "a.bem", package);
    struct bytes seed = file_set_write(&set, 1);
    file_set_free(&set);
    struct mutator mutator = {.target = "files_decode"};
    unsigned changed = 0, sound = 0;
    for (int round = 0; round < 100; round++) {
        struct bytes output = mutate_input(&mutator, seed);
        changed += file_set_read(&set, output.data, output.size) &&
                   !bytes_equal(output, seed.data, seed.size);
        const struct set_file *file = file_set_find(&set, "a.bem");
        if (file && !bytes_equal(file->content, package.data, package.size)) {
            struct trial trial;
            trial_start(&trial, file->content.data, file->content.size);
            sound += trial.sound;
            trial_end(&trial);
        }
        file_set_free(&set);
        bytes_free(&output);
    }
    bytes_free(&seed);
    cr_expect(changed > 80 && sound > 5, "%u changed, %u sound", changed, sound);
}

static void expect_only_the_inner_file(struct sandbox *box)
{
    cr_expect_eq(file_facts(sandbox_path(box, "b/c")).size, 1);
    cr_expect_null(sandbox_input(box));
    struct path_list files = {0};
    cr_assert(folder_files(&box->job.arena, box->folder.path, &files));
    cr_expect_eq(files.paths.count, 1);
    set.count = 1;
}

Test(fuzz_file_set, no_name_leaves_the_folder)
{
    static const char text[] = "{\"file\":\"../a\",\"links\":{\"d\":\"..\"}}\n-- ../a --\n1"
                               "\n-- b/../../e --\n2\n-- b/c --\n3";
    with_sandbox((const uint8_t *)text, strlen(text), SMALL_SET, expect_only_the_inner_file);
    cr_expect_eq(set.count, 1, "the set was not opened");
}

/* The mutator is of use only while its outputs get deep into the reader. */
#include "support/support.h"

#include "api/api.h"
#include "mutator/mutator.h"
#include "oracles/oracles.h"

enum { MUTATIONS = 100 };

static bool stopped_at_container(const modref_report *report)
{
    const modref_finding *first = modref_report_finding(report, 0);
    return first &&
           (starts_with(first->rule, "bem.container.") || starts_with(first->rule, "bem.json.") ||
            equal(first->rule, "bem.zip.corrupt"));
}

Test(fuzz_mutator, most_outputs_pass_the_container_and_some_stay_sound)
{
    static const char *const seeds[][2] = {{"bem_manifest", "effects.bem"},
                                           {"bem_proof", "sliders.bem"},
                                           {"bem_streams", "appearances.bem"},
                                           {"bem_deltas", "sliders.bem"},
                                           {"bem_zip", "model.zip"}};
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        struct bytes seed;
        seed.data = (uint8_t *)read_bytes(
            project_path(text_of("corpora/fuzz/%s/%s", seeds[i][0], seeds[i][1])), &seed.size);
        struct mutator mutator = {.target = seeds[i][0], .dice = {i}};
        unsigned deep = 0, sound = 0, changed = 0;
        for (int round = 0; round < MUTATIONS; round++) {
            struct bytes output = mutate_input(&mutator, seed);
            struct trial trial;
            trial_start(&trial, output.data, output.size);
            changed += !bytes_equal(output, seed.data, seed.size);
            deep += !stopped_at_container(trial.report);
            sound += trial.sound;
            trial_end(&trial);
            bytes_free(&output);
        }
        cr_expect(changed > 70 && deep > 70 && sound > 10 && sound < 90,
                  "%s: %u changed, %u past the container, %u sound", seeds[i][0], changed, deep,
                  sound);
    }
}

Test(fuzz_mutator, a_splice_changes_the_manifest_and_keeps_the_payloads)
{
    struct bytes seed;
    seed.data =
        (uint8_t *)read_bytes(project_path("corpora/fuzz/bem_manifest/effects.bem"), &seed.size);
    struct draft before, after;
    cr_assert_eq(draft_read(&before, seed.data, seed.size), DRAFT_READ);
    struct mutator mutator = {.target = "bem_manifest"};
    unsigned changed = 0;
    for (int round = 0; round < MUTATIONS; round++) {
        struct bytes output = splice_manifest(&mutator, seed);
        if (!output.data)
            continue;
        cr_assert_eq(draft_read(&after, output.data, output.size), DRAFT_READ);
        for (uint32_t i = 0; i < before.payload_count; i++)
            cr_assert(
                bytes_equal(after.payloads[i], before.payloads[i].data, before.payloads[i].size));
        changed += !cJSON_Compare(before.manifest, after.manifest, true);
        draft_free(&after);
        bytes_free(&output);
    }
    cr_expect_gt(changed, 70);
    draft_free(&before);
}

Test(fuzz_sample, is_everything_in_a_replay_and_one_in_16_in_a_search)
{
    unsigned sampled[2] = {0};
    for (uint32_t input = 0; input < 2 * 1600; input++) {
        fuzz_is_searching = input >= 1600;
        sampled[fuzz_is_searching] += fuzz_is_sampled((const uint8_t *)&input, sizeof input);
    }
    cr_expect_eq(sampled[0], 1600);
    cr_expect(sampled[1] > 70 && sampled[1] < 130, "%u", sampled[1]);
}

Test(fuzz_mutator, text_is_edited_by_whole_elements_and_sometimes_stretched)
{
    static const char xml[] = "<a><b x=\"1\"><c/></b><d>text</d><e/></a>";
    struct bytes seed = {(uint8_t *)text_of("%s", xml), strlen(xml)};
    struct mutator mutator = {.target = "xml", .other = seed};
    unsigned balanced = 0, stretched = 0;
    for (int round = 0; round < 4 * MUTATIONS; round++) {
        struct bytes output = mutate_text(&mutator, seed);
        int depth = 0;
        for (const char *at = (const char *)output.data; *at; at++)
            depth += (*at == '<') - 2 * starts_with(at, "</") - starts_with(at, "/>");
        balanced += depth == 0 && !bytes_equal(output, seed.data, seed.size);
        stretched += output.size > 2 * KIB;
        bytes_free(&output);
    }
    cr_expect(balanced > 3 * MUTATIONS && stretched > 2, "%u, %u", balanced, stretched);
}

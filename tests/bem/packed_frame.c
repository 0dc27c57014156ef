/* spec/bem.md 7.8. The words were made by upstream's exporter, from the tangent negated. */
#include "bem/packed_frame.h"

#include "modref/mesh.h"
#include "support/support.h"

#include <math.h>

static double degrees_between(const double unit[3], const double other[3])
{
    double dot = 0, square = 0;
    for (int axis = 0; axis < 3; axis++) {
        dot += unit[axis] * other[axis];
        square += other[axis] * other[axis];
    }
    return acos(fmin(dot / sqrt(square), 1)) * 45 / atan(1);
}

Test(bem_packed_frame, known_words_give_their_normals_tangents_and_signs)
{
    static const struct {
        double normal[3], tangent[3], sign;
        uint32_t word, with_tangent_negated;
    } rows[] = {{{0, 0, 1}, {1, 0, 0}, 1, 0xE8100000, 0xC8000000},
                {{0, 0, -1}, {1, 0, 0}, -1, 0x7807FDFF, 0x57F7FDFF},
                {{1, 0, 0}, {0, 1, 0}, 1, 0xE81001FF, 0xC80001FF},
                {{0, -1, 0}, {0, 0, 1}, -1, 0x78080400, 0x57F80400},
                {{2, 3, 6}, {3, -6, 2}, 1, 0xDD422C5D, 0xFD522C5D},
                {{-2, 6, -3}, {6, 3, 2}, -1, 0x75068B18, 0x54F68B18},
                {{1, -4, -8}, {4, -7, 4}, 1, 0xFEB8A162, 0xDEA8A162}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct tangent_frame frame = bem_unpack_frame(rows[i].word);
        struct tangent_frame negated = bem_unpack_frame(rows[i].with_tangent_negated);
        cr_expect_lt(degrees_between(frame.normal, rows[i].normal), 0.24, "row %zu", i);
        cr_expect_lt(degrees_between(frame.tangent, rows[i].tangent), 0.31, "row %zu", i);
        cr_expect_gt(degrees_between(negated.tangent, rows[i].tangent), 179.69, "row %zu", i);
        cr_expect_eq(frame.tangent[3], rows[i].sign, "row %zu", i);
    }
}

Test(bem_packed_frame, the_example_of_the_specification_and_the_unstable_diagonal)
{
    static const double normal[] = {0.2859, 0.4273, 0.8577}, tangent[] = {0.4285, -0.8576, 0.2844};
    struct tangent_frame frame = bem_unpack_frame(0xDD422C5D);
    for (int axis = 0; axis < 3; axis++) {
        cr_expect_float_eq(frame.normal[axis], normal[axis], 1e-4);
        cr_expect_float_eq(frame.tangent[axis], tangent[axis], 1e-4);
    }
    frame = bem_unpack_frame(0xCD62A8AA);
    cr_expect_lt(degrees_between(frame.normal, (double[]){1, 1, 1}), 0.24);
    cr_expect_float_eq(degrees_between(frame.tangent, (double[]){1, -3, 2}), 60, 1);
}

Test(bem_packed_frame, any_marked_word_is_a_right_angle_and_any_other_is_nothing)
{
    uint64_t seed = 1;
    for (int i = 0; i < 5000; i++) {
        uint32_t word = (uint32_t)next_random(&seed), mark = 1U << 30;
        struct tangent_frame frame = bem_unpack_frame(word | mark);
        if (!(fabs(degrees_between(frame.normal, frame.tangent) - 90) < 1e-6) ||
            bem_unpack_frame(word & ~mark).tangent[3] != 0)
            cr_assert_fail("%08X", word);
    }
}

/* The figure's first face is a side of its trunk. It looks to -X, and u rises towards -Y. */
Test(bem_packed_frame, the_attribute_reader_unpacks_normals_and_tangents)
{
    enum { VERTICES = 240 };
    static const float normal[] = {-1, 0, 0, 0}, tangent[] = {0, -1, 0, 1};
    float normals[4 * VERTICES], tangents[4 * VERTICES];
    modref_input input = {.path = project_path("corpora/examples/figure.bem")};
    modref_report *report = modref_decode(&input, NULL, NULL);
    cr_assert(modref_read_attribute(report, 0, MODREF_NORMAL, 4, normals, COUNT_OF(normals)));
    cr_assert(modref_read_attribute(report, 0, MODREF_TANGENT, 4, tangents, COUNT_OF(tangents)));
    for (int i = 0; i < 4; i++) {
        cr_expect_float_eq(normals[i], normal[i], 0.005);
        cr_expect_float_eq(tangents[i], tangent[i], 0.005);
    }
    modref_report_free(report);
}

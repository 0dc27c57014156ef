#include "rig/metrics/metrics.h"
#include "rig/metrics/meter.h"
#include "support/support.h"

#include <math.h>

Test(check_kernels, the_tuned_paths_give_the_plain_bits)
{
    enum { COUNT = 40 };
    static const float odd[] = {0, -0.0F, 1e-30F, 3e38F, -INFINITY};
    uint64_t seed = 8;
    size_t differences = 0;
    for (int round = 0; round < 500; round++) {
        float positions[3 * COUNT + 1] = {0}, factors[COUNT];
        uint32_t vertices[COUNT + 1] = {0};
        for (size_t i = 0; i < 3 * (size_t)COUNT; i++) {
            positions[i] = (float)random_below(&seed, 20001) / 77 - 130;
            vertices[i / 3] = random_below(&seed, COUNT);
            factors[i / 3] = (float)random_below(&seed, 1000) / 333;
        }
        positions[random_below(&seed, 3 * COUNT)] = odd[random_below(&seed, COUNT_OF(odd))];
        struct segment segment =
            segment_between((double[]){1, 2, 3}, (double[]){round % 50 + 1, 2, 3});
        struct lane_sums tuned = {0}, plain = {0};
        size_t count = random_below(&seed, COUNT + 1);
        sum_vertices_plain(&plain, &segment, positions, vertices,
                           sum_vertices_avx2(&tuned, &segment, positions, vertices, count));
        for (int lane = 0; lane < LANES; lane++) {
            differences += !(isnan(plain.distance[lane]) && isnan(tuned.distance[lane])) &&
                           plain.distance[lane] != tuned.distance[lane];
            differences += plain.x[lane] != tuned.x[lane];
            differences += plain.lowest[lane] != tuned.lowest[lane];
        }
        float most = 1;
        most_stretch_plain(&most, positions, vertices, factors, count);
        differences += most != most_stretch(positions, vertices, factors, count, 1);
    }
    cr_expect_eq(differences, 0);
}

Test(check_kernels, a_walk_takes_each_edge_once_and_marks_every_other_step)
{
    enum { VERTICES = 12 };
    uint64_t seed = 4;
    size_t faults = 0;
    for (size_t count = 0; count < 100; count++) {
        struct edge edges[100];
        int left[VERTICES][VERTICES] = {0};
        for (size_t i = 0; i < count; i++) {
            uint32_t a = random_below(&seed, VERTICES), b = random_below(&seed, VERTICES);
            edges[i] = (struct edge){a, b};
            left[MIN(a, b)][MAX(a, b)]++;
        }
        struct walk walk = walk_edges(&test_job()->arena, edges, count, VERTICES);
        for (size_t i = 0; i < walk.steps; i++)
            left[walk_step(&walk, i).from][walk_step(&walk, i).to] -= !walk.is_jump[i];
        faults += memcmp(left, (int[VERTICES][VERTICES]){0}, sizeof left) != 0;
    }
    cr_expect_eq(faults, 0);
    const struct edge square[] = {{0, 1}, {2, 3}, {0, 3}, {1, 2}};
    cr_expect_eq(walk_edges(&test_job()->arena, square, 4, 4).steps, 4);
}

Test(check_kernels, distance_is_to_the_segment_and_not_its_line)
{
    struct segment segment = segment_between((double[]){0, 0, 0}, (double[]){0, 8, 0});
    cr_expect_eq(segment_distance(&segment, (float[]){3, 4, 4}), 5);
    cr_expect_eq(segment_distance(&segment, (float[]){3, 12, 0}), 5);
    cr_expect_eq(segment_distance(&segment, (float[]){0, -4, 3}), 5);
}

static struct frames frames_of(const float *times, uint32_t count, uint32_t samples)
{
    struct track *track = NEW(&test_job()->arena, struct track, 1);
    struct key *keys = NEW(&test_job()->arena, struct key, count);
    for (uint32_t i = 0; i < count; i++)
        keys[i].time = times[i];
    track->channels[CHANNEL_POSITION] = track->channels[CHANNEL_SCALE] =
        (struct channel){keys, count};
    struct frames frames;
    list_frames(&frames, &test_job()->arena, &(struct motion){track, 1, 30}, samples);
    return frames;
}

Test(check_frames, the_rate_comes_from_the_keys_and_no_key_is_skipped)
{
    struct frames frames = frames_of((float[]){0, 0.25F, 0.25F, 0.5F, 0.6F, 1}, 6, 0);
    cr_expect_eq(frames.rate, 4);
    cr_assert_eq(frames.count, 6);
    cr_expect_eq(frames.times[3], 0.6F);
    cr_expect_eq(frames.times[5], 1);
    cr_expect_eq(frames_of((float[]){0, 2}, 2, 0).count, 31);
    cr_expect_eq(frames_of((float[]){1, 1, 1}, 3, 0).rate, 15);
    cr_expect_eq(frames_of((float[]){0, 9, 18}, 3, 0).rate, 1);
    cr_expect_eq(frames_of((float[]){0, 1e-30F, 2e-30F}, 3, 0).count, 2);
    cr_expect_eq(frames_of(NULL, 0, 0).count, 1);
    cr_expect_eq(frames_of((float[]){0, 2}, 2, 4).times[1], 0.75);
}

Test(check_frames, an_endless_motion_is_over_the_limit)
{
    frames_of((float[]){0, 3e38F}, 2, 6);
    cr_expect_not(test_job()->failed);
    /* Two keys allow 1,802 frames: at 15 a second, the last is just past 120 s. */
    cr_expect_eq(frames_of((float[]){0, 120}, 2, 0).count, 1801);
    cr_expect_not(test_job()->failed);
    frames_of((float[]){0, 121}, 2, 0);
    cr_expect(test_job()->over_limit);
}

static struct node node_at(const char *name, uint32_t parent, double y)
{
    struct node node = {name, parent, IDENTITY_TRANSFORM};
    node.bind.position[1] = y;
    return node;
}

#define SKELETON(list) (&(struct skeleton){.nodes = (list), .count = COUNT_OF(list)})

Test(check_bones, names_pair_by_occurrence_and_parents_by_name)
{
    struct node stock[] = {node_at("Bip001_Root", NONE, 0), node_at("EyeHelper", 0, 1),
                           node_at("EyeHelper", 0, 2),      node_at("mesh", 0, 0),
                           node_at("EyeLookAt", 0, 0),      node_at("TipNub", 0, 0)};
    struct node own[] = {node_at("mesh", NONE, 7), node_at("EyeHelper", 3, 1),
                         node_at("EyeHelper", 3, 2), node_at("Bip001_Root", NONE, 0)};
    struct skeleton_comparison bones;
    struct arena *arena = &test_job()->arena;
    cr_assert_eq(family_of(SKELETON(own)), &ENDFIELD_FAMILY);
    compare_skeletons(&bones, arena, SKELETON(own), SKELETON(stock), &ENDFIELD_FAMILY);
    cr_expect(skeletons_agree(&bones) && bones.shared == 3 && bones.bones.count == 5);

    own[2].bind.position[1] = 2.5;
    own[1].bind.scale[0] = 1.5;
    own[3].parent = 0;
    compare_skeletons(&bones, arena, SKELETON(own), SKELETON(stock), &ENDFIELD_FAMILY);
    cr_expect(bones.deviating == 3 && bones.other_parents == 1 && bones.most_scale == 0.5);
    cr_expect(bones.most_moved->node == 2 && bones.most_moved->position_cm == 50);
    cr_expect_eq(bones.worst->node, 3);
}

Test(check_bones, without_reference_names_every_node_counts)
{
    struct node stock[] = {node_at("root", NONE, 0), node_at("tip", 0, 1)};
    struct node own[] = {node_at("root", NONE, 0), node_at("tip", 0, 2)};
    struct skeleton_comparison bones;
    cr_expect_null(family_of(SKELETON(own)));
    compare_skeletons(&bones, &test_job()->arena, SKELETON(own), SKELETON(stock), &X4_FAMILY);
    cr_expect(bones.shared == 2 && bones.deviating == 1);
}

/* One triangle, with `extra` further vertices at its first corner, all on one bone. */
static struct mesh triangle_mesh(float x, uint16_t node, uint32_t extra)
{
    static uint32_t corners[] = {0, 1, 2};
    struct mesh mesh = {.vertex_count = 3 + extra, .triangle_count = 1, .triangles = corners};
    mesh.positions = NEW(&test_job()->arena, float, 3 * (uint64_t)mesh.vertex_count);
    skin_start(&mesh.skin, &test_job()->arena, mesh.vertex_count, 1);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        mesh.positions[3 * (size_t)i] = x;
        skin_set_vertex(&mesh.skin, i, &(struct influence){1, node}, 1);
    }
    mesh.positions[4] = 0.5F;
    return mesh;
}

Test(check_meter, meshes_weigh_as_the_spec_says_and_metres_become_centimetres)
{
    struct arena *arena = &test_job()->arena;
    struct node nodes[] = {node_at("Bip001_L_Foot", NONE, 0), node_at("unused", 0, -9),
                           node_at("tip", 0, 1)};
    struct mesh meshes[] = {triangle_mesh(0.25F, 0, 0), triangle_mesh(0.5F, 0, 6),
                            triangle_mesh(9, 2, 0),     triangle_mesh(99, 0, 0),
                            triangle_mesh(9, 0, 0),     {.lod = 0}};
    meshes[3].is_collision = true;
    meshes[4].skin.width = 0;
    meshes[4].node = 1;
    struct model model = {*SKELETON(nodes), .meshes = meshes, .mesh_count = COUNT_OF(meshes)};
    const float *shapes[COUNT_OF(meshes)];
    for (size_t i = 0; i < COUNT_OF(meshes); i++)
        shapes[i] = meshes[i].positions;
    struct model_layout layout;
    struct motion still = {0};
    struct clip clip;
    struct pose pose;
    struct meter meter;
    cr_assert(skeleton_prepare(&model.skeleton, arena, &(uint32_t){0}) &&
              lay_out_model(&layout, arena, &model, &ENDFIELD_FAMILY) &&
              clip_bind(&clip, arena, &still, &model.skeleton) &&
              pose_start(&pose, arena, &model.skeleton) &&
              meter_start(&meter, arena, &layout, &clip, &pose, shapes));
    meter_read(&meter);
    cr_expect_eq(meter.reading.tear, (3 * 25 + 9 * 50) / 12.0);
    cr_expect(meter.reading.foot_meshes[LEFT] == 2 && meter.reading.foot_x[LEFT] == 25 + 50);
    cr_expect_eq(meter.reading.lowest, -900);
    cr_expect_eq(meter.reading.stretch, 1);

    struct face_figures faces = measure_faces(&model);
    cr_expect(faces.vertices == 18 && faces.largest_mesh == 1 && isnan(faces.flipped));
}

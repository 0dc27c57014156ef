/* Decodes a package, skins it on a rig at one moment of a motion, and prints it as Wavefront OBJ:
 *
 *   skin PACKAGE RIG MOTION SECONDS
 *
 * modref_pose could do all of it. A renderer does as here: it reads each mesh once, and then needs
 * only the matrices of each frame. */
#include <modref/mesh.h>
#include <modref/pose.h>
#include <modref/skin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool find_matrix(const modref_report *pose, const char *bone, float matrix[16])
{
    const modref_posed_node *node;
    for (size_t i = 0; (node = modref_posed_node_at(pose, i)); i++) {
        if (strcmp(node->name, bone) == 0) {
            memcpy(matrix, node->skin, sizeof node->skin);
            return true;
        }
    }
    fprintf(stderr, "the rig has no bone %s\n", bone);
    return false;
}

static bool print_skinned(const modref_report *decoded, uint32_t target, const modref_report *pose)
{
    const modref_component *mesh = modref_decoded_component(decoded, target);
    size_t floats = 3 * (size_t)mesh->vertex_count,
           slots = (size_t)mesh->influences * mesh->vertex_count;
    float *rest = calloc(floats, sizeof *rest), *posed = calloc(floats, sizeof *posed);
    float *weights = calloc(slots, sizeof *weights),
          (*matrices)[16] = calloc(mesh->bone_count, sizeof *matrices);
    uint16_t *joints = calloc(slots, sizeof *joints);
    uint32_t *indices = calloc(mesh->index_count, sizeof *indices);

    bool done = rest && posed && weights && matrices && joints && indices &&
                modref_read_attribute(decoded, target, MODREF_POSITION, 3, rest, floats) &&
                modref_read_skin(decoded, target, joints, weights, slots) &&
                modref_read_indices(decoded, target, indices, mesh->index_count);
    for (uint32_t bone = 0; done && bone < mesh->bone_count; bone++)
        done = find_matrix(pose, mesh->bone_names[bone], matrices[bone]);
    done = done && modref_skin(&(modref_skin_job){.vertex_count = mesh->vertex_count,
                                                  .positions = rest,
                                                  .influences = mesh->influences,
                                                  .joints = joints,
                                                  .weights = weights,
                                                  .matrices = (const float(*)[16])matrices,
                                                  .matrix_count = mesh->bone_count,
                                                  .out_positions = posed});

    for (size_t i = 0; done && i < floats; i += 3)
        printf("v %g %g %g\n", posed[i], posed[i + 1], posed[i + 2]);
    /* OBJ counts a negative index back from the last vertex. */
    long last = (long)mesh->vertex_count;
    for (size_t i = 0; done && i < mesh->index_count; i += 3)
        printf("f %ld %ld %ld\n", (long)indices[i] - last, (long)indices[i + 1] - last,
               (long)indices[i + 2] - last);
    free(rest), free(posed), free(weights), free(matrices), free(joints), free(indices);
    return done;
}

static bool is_usable(const modref_report *report)
{
    const modref_finding *finding;
    for (size_t i = 0; (finding = modref_report_finding(report, i)); i++)
        fprintf(stderr, "%s: %s\n", finding->rule, finding->message);
    if (modref_report_error(report))
        fprintf(stderr, "%s\n", modref_report_error(report));
    return modref_report_verdict(report) <= MODREF_WARN;
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fprintf(stderr, "usage: %s PACKAGE RIG MOTION SECONDS\n", argv[0]);
        return EXIT_FAILURE;
    }
    modref_report *decoded = modref_decode(&(modref_input){.path = argv[1]}, NULL, NULL);
    modref_pose_request moment = {.motion = argv[3], .time = strtod(argv[4], NULL)};
    modref_report *pose = modref_pose(&(modref_input){.path = argv[2]}, &moment, NULL);

    bool done = is_usable(decoded) && is_usable(pose);
    for (uint32_t target = 0; done && target < modref_decoded_component_count(decoded); target++) {
        if (modref_decoded_component(decoded, target)->influences)
            done = print_skinned(decoded, target, pose);
    }
    modref_report_free(pose);
    modref_report_free(decoded);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}

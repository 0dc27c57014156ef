/* What a pose does not show of a glTF rig, its limits, and failures of memory and files. */
#include "gltf/fixtures.h"
#include "modref/pose.h"
#include "scene/rig_gltf.h"
#include "support/faults.h"

static const struct rig *read_rig(struct job *job, const char *path)
{
    return rig_from_gltf(&job->arena, &(struct gltf_rig_request){.path = path, .unit = 1});
}

static const struct rig *sound_rig(const char *members)
{
    const struct rig *rig = read_rig(test_job(), write_gltf(members));
    cr_assert_not_null(rig, "%s", test_job()->failure);
    return rig;
}

/* The rig, or else one of its animations, must be refused. Returns the memory that it then holds.
 */
static uint64_t expect_failure(const char *members, const char *words)
{
    struct job job;
    job_start(&job, NULL, "");
    const struct rig *rig = read_rig(&job, write_gltf(members));
    for (size_t i = 0; rig && i < rig->motions.count && !job.failed; i++)
        rig->motions.items[i].load(&rig->motions.items[i], &(struct motion){0}, &job.arena);
    cr_expect(strstr(job.failure, words), "\"%s\" lacks \"%s\"", job.failure, words);
    uint64_t held = atomic_load(&job.total_memory);
    job_end(&job);
    return held;
}

#define ONE_MESH(primitives) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[" primitives "]}]"

/* The second material turns by a quarter, so that (u, v) becomes (5 + 3v, 7 - 2u). */
#define TWO_MATERIALS                                                                              \
    CORNER_ACCESSORS                                                                               \
    "," ONE_MESH(                                                                                  \
        "{'attributes':{'POSITION':0,'TEXCOORD_1':1},'material':0},"                               \
        "{'attributes':{'POSITION':0,'TEXCOORD_1':1},'material':1},"                               \
        "{'attributes':{'POSITION':0},'mode':1}") ","                                              \
                                                  "'materials':[{'name':'M','alphaMode':'MASK','"  \
                                                  "pbrMetallicRoughness':{'baseColorTexture':"     \
                                                  "{'index':0,'texCoord':1}}},{'extensions':{'"    \
                                                  "KHR_materials_pbrSpecularGlossiness':"          \
                                                  "{'diffuseTexture':{'index':1,'extensions':{'"   \
                                                  "KHR_texture_transform':{'texCoord':1,"          \
                                                  "'offset':[5,7],'scale':[2,3],'rotation':1."     \
                                                  "5707963268}}}}}}],"                             \
                                                  "'textures':[{'source':0},{'source':1}],"        \
                                                  "'images':[{'uri':'rig.bin'},{'uri':'./"         \
                                                  "rig.bin'},{'name':'n','uri':'data:;base64,AA==" \
                                                  "'}]"

Test(gltf_reading, materials_give_pictures_and_coordinates)
{
    static const float uvs[] = {0, 0, 1, 0, 0, 1, 5, 7, 5, 5, 8, 7, 0, 0, 0, 0, 0, 0};
    const struct rig *rig = sound_rig(TWO_MATERIALS);
    const struct mesh *mesh = rig->model.meshes;
    cr_assert_eq(mesh->vertex_count, 9);
    cr_expect_eq(mesh->triangle_count, 2);
    for (size_t i = 0; i < COUNT_OF(uvs); i++)
        cr_expect_float_eq(mesh->uvs[i], uvs[i], 1e-6, "%zu", i);
    cr_expect(rig->surfaces[0].cuts_out && !rig->surfaces[1].cuts_out);
    cr_expect_str_eq(rig->model.materials[0].name, "M");
    const struct scene_texture *texture = rig->surfaces[0].diffuse;
    cr_assert(texture && texture == rig->surfaces[1].diffuse, "one file is one picture");
    const char *fault;
    cr_expect_not(texture->load(texture, NULL, &test_job()->arena, 1, &fault));
    cr_expect(strstr(fault, "by the command alone"));
}

Test(gltf_reading, of_twenty_weights_the_sixteen_heaviest_stay)
{
    /* One vertex. Set n has the weights 4n + 1 to 4n + 4, all on the one joint. */
    uint8_t weights[20];
    struct text attributes = {.arena = &test_job()->arena}, accessors = attributes;
    for (int i = 0; i < 20; i++)
        weights[i] = (uint8_t)(i + 1);
    write_bytes("rig/weights.bin", weights, sizeof weights);
    for (int set = 0; set < 5; set++) {
        text_add(&attributes, ",'JOINTS_%d':1,'WEIGHTS_%d':%d", set, set, set + 2);
        text_add(&accessors,
                 ",{'bufferView':0,'byteOffset':%d,'componentType':5121,'count':1,'type':'VEC4'}",
                 4 * set);
    }
    const struct rig *rig = sound_rig(text_of(
        "'buffers':[{'uri':'weights.bin','byteLength':20}],'bufferViews':[{'buffer':0,"
        "'byteLength':20}],'accessors':[{'componentType':5126,'count':1,'type':'VEC3'},"
        "{'componentType':5121,'count':1,'type':'VEC4'}%s],'nodes':[{'mesh':0,'skin':0}],"
        "'skins':[{'joints':[0]}],'meshes':[{'primitives':[{'attributes':{'POSITION':0%s}}]}]",
        text_string(&accessors), text_string(&attributes)));
    float least = 1;
    for (int slot = 0; slot < MAX_INFLUENCES; slot++)
        least = MIN(least, rig->model.meshes->skin.weights[slot]);
    cr_expect_float_eq(least, 5.0 / 200, 1e-7);
}

#define TOO_MUCH "what a file of this size may expand to"
#define ZEROS(count, type) "{'componentType':5126,'count':" #count ",'type':'" type "'}"

Test(gltf_reading, sharing_cannot_make_a_small_file_costly)
{
    const char *const files[] = {
        text_of("'accessors':[" ZEROS(2500000, "VEC3") "]," ONE_MESH("%s"),
                "{'attributes':{'POSITION':0}}"),
        "'accessors':[" ZEROS(3, "VEC3") ",{'componentType':5121,'count':4000000000,"
                                         "'type':'SCALAR'}]," ONE_MESH(
                                             "{'attributes':{'POSITION':0},'indices':1}"),
        text_of("'nodes':[%s],'meshes':[{'primitives':[%s]}]", repeated("{'mesh':0}", 3000),
                repeated("{'attributes':{}}", 3000)),
        text_of(CORNER_ACCESSORS ",'nodes':[%s],'meshes':[{'primitives':[{'attributes':"
                                 "{'POSITION':0},'targets':[%s]}]}]",
                repeated("{'mesh':0}", 3000), repeated("{}", 3000)),
        text_of("'nodes':[%s],'animations':[%s]", repeated("{}", 3000),
                repeated("{'channels':[],'samplers':[]}", 3000)),
        text_of("'accessors':[" ZEROS(4000000000, "SCALAR") "," ZEROS(
                    4000000000, "VEC3") "],'nodes':[{}],'animations':[%s]",
                repeated("{'samplers':[{'input':0,'output':1}],'channels':[{'sampler':0,"
                         "'target':{'node':0,'path':'scale'}}]}",
                         100)),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        cr_expect_lt(expect_failure(files[i], TOO_MUCH), 64 * MIB, "file %zu", i);
}

Test(gltf_reading, counts_have_limits)
{
    expect_failure(text_of("'nodes':[%s]", repeated("{}", 60001)), "limit of 60,000");
    expect_failure(CORNER_ACCESSORS "," ONE_MESH(
                       "{'attributes':{'POSITION':0,'JOINTS_0':0,'JOINTS_1':0,'JOINTS_2':0,"
                       "'JOINTS_3':0,'JOINTS_4':0,'JOINTS_5':0,'JOINTS_6':0,'JOINTS_7':0,"
                       "'JOINTS_8':0}}"),
                   "limit of 8 sets");
}

Test(gltf_reading, many_buffers_in_one_file_read_it_twice_at_most)
{
    enum { SIZE = 1 << 20 };
    write_bytes("rig/large.bin", NEW(&test_job()->arena, uint8_t, SIZE), SIZE);
    const char *members =
        text_of("'buffers':[{'uri':'large.bin','byteLength':1},%s],'scene':0",
                repeated(text_of("{'uri':'large.bin','byteLength':%d}", SIZE), 100));
    cr_expect_lt(expect_failure(members, "/scene is 0"), 2 * SIZE);
}

static void read_and_load(struct job *job, const void *path)
{
    const struct rig *rig = read_rig(job, path);
    for (size_t i = 0; rig && i < rig->motions.count; i++)
        rig->motions.items[i].load(&rig->motions.items[i], &(struct motion){0}, &job->arena);
}

Test(gltf_reading, any_allocation_or_read_may_fail)
{
    static const char *const cases[] = {"animation/weights", "morph/by-name", "buffer/base64",
                                        "mesh/indexed"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *path = project_path(text_of("corpora/cases/gltf/%s/rig.gltf", cases[i]));
        cr_expect_eq(replay_faults(NULL, read_and_load, path), MODREF_OK, "%s", cases[i]);
    }
    cr_expect_eq(replay_faults(NULL, read_and_load, write_gltf(TWO_MATERIALS)), MODREF_OK);
}

Test(gltf_reading, the_library_takes_gltf_and_leaves_fbx_to_the_command)
{
    const char *folder = project_path("corpora/cases/gltf/twin/turn");
    modref_input package = {.path = text_of("%s/package.bem", folder)};
    modref_pose_request request = {.rig.path = text_of("%s/rig.gltf", folder)};
    modref_report *report = modref_pose(&package, &request, NULL);
    cr_expect_str_eq(modref_posed_node_at(report, 1)->name, "Tip");
    modref_report_free(report);
    request.rig.path = text_of("%s/rig.fbx", folder);
    report = modref_pose(&package, &request, NULL);
    cr_expect(strstr(modref_report_error(report), "by the command alone"));
    modref_report_free(report);
}

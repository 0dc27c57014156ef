/* One hinge as glTF and as FBX. In both, meshes have Z up; the bone End stands at (0.5, 1, 0) of a
 * right-handed world, and turns about that world's Z by 90 degrees in a second. */
#include "package/fixtures.h"

#include <math.h>

/* Where a point of the package is, a quarter of a second in. */
static void hinged(const float corner[3], bool on_tip, double drop, double point[3])
{
    double x = -corner[0] - 0.5, y = corner[2] - 1 - drop, angle = on_tip ? M_PI / 8 : 0;
    point[0] = -(x * cos(angle) - y * sin(angle) + 0.5);
    point[1] = x * sin(angle) + y * cos(angle) + 1;
    point[2] = -corner[1];
}

static void expect_hinged(const cJSON *report, double shift)
{
    for (int corner = 0; corner < 3; corner++) {
        double point[3];
        hinged(TRIANGLE_CORNERS[corner], corner > 0, 0, point);
        point[0] += corner > 0 ? shift / 2 : 0;
        point[1] += corner > 0 ? shift : 0;
        expect_point(report, text_of("meshes/0/positions/%d", corner), point, 1e-5);
    }
}

#define Z_UP(x, y) 1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, x, y, 0, 1

/* The mesh `strip` has another bind pose for End, which puts it 2 lower. */
static const char *hinge_gltf(void)
{
    static const float numbers[] = {0,           0,
                                    0,           1,
                                    0,           0,
                                    0,           0,
                                    1, /* positions */
                                    1,           0,
                                    0,           0,
                                    1,           0,
                                    0,           0,
                                    1,           0,
                                    0,           0, /* weights */
                                    Z_UP(0, 0),  Z_UP(-0.5F, -1),
                                    Z_UP(0, 0),  Z_UP(-0.5F, -3),
                                    0,           1, /* times */
                                    0,           0,
                                    0,           1,
                                    0,           0,
                                    0.70710678F, 0.70710678F};
    uint8_t bytes[sizeof numbers + 12] = {[sizeof numbers + 4] = 1, [sizeof numbers + 8] = 1};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        store_f32(bytes + 4 * i, numbers[i]);
    write_bytes("hinge.bin", bytes, sizeof bytes);
    return write_text(
        "hinge.GLTF",
        with_double_quotes(
            "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':["
            "{'name':'model','children':[1,3,4]},{'name':'Root','children':[2]},"
            "{'name':'End','translation':[0.5,1,0]},{'name':'a','mesh':0,'skin':0},"
            "{'name':'strip','mesh':1,'skin':1}],'meshes':[{'name':'panel','primitives':["
            "{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':6}},"
            "{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':6}}]},{'name':'b','primitives':["
            "{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':6}}]}],"
            "'skins':[{'joints':[1,2],'inverseBindMatrices':2},"
            "{'joints':[1,2],'inverseBindMatrices':3}],"
            "'animations':[{'samplers':[{'input':4,'output':5}],"
            "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}}]}],"
            "'buffers':[{'uri':'hinge.bin','byteLength':392}],"
            "'bufferViews':[{'buffer':0,'byteLength':392}],'accessors':["
            "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"
            "{'bufferView':0,'byteOffset':36,'componentType':5126,'count':3,'type':'VEC4'},"
            "{'bufferView':0,'byteOffset':84,'componentType':5126,'count':2,'type':'MAT4'},"
            "{'bufferView':0,'byteOffset':212,'componentType':5126,'count':2,'type':'MAT4'},"
            "{'bufferView':0,'byteOffset':340,'componentType':5126,'count':2,'type':'SCALAR'},"
            "{'bufferView':0,'byteOffset':348,'componentType':5126,'count':2,'type':'VEC4'},"
            "{'bufferView':0,'byteOffset':380,'componentType':5121,'count':3,'type':'VEC4'}]}"));
}

#define FBX_IDENTITY "*16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1\n}\n"

/* The whole file has Z up, its numbers are centimetres, and End has a pre-rotation. */
static const char *hinge_fbx(int centimetres_in_a_unit)
{
    return write_text(
        "hinge.fbx",
        with_double_quotes(text_of(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
            "GlobalSettings: {\nProperties70: {\nP: 'UpAxis','int','','',2\n"
            "P: 'FrontAxis','int','','',1\nP: 'FrontAxisSign','int','','',-1\n"
            "P: 'UnitScaleFactor','double','','',%d\n}\n}\nObjects: {\n"
            "Model: 1,'Model::Root','LimbNode' {\nProperties70: {\n}\n}\n"
            "Model: 2,'Model::End','LimbNode' {\nProperties70: {\n"
            "P: 'PreRotation','Vector3D','','',90,0,0\n"
            "P: 'Lcl Translation','Lcl Translation','','A',50,0,100\n}\n}\n"
            "Model: 3,'Model::panel','Mesh' {\nProperties70: {\n}\n}\n"
            "Geometry: 4,'Geometry::panel','Mesh' {\nVertices: *9 {\na: 0,0,0,100,0,0,0,0,100\n}\n"
            "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
            "Deformer: 5,'Deformer::','Skin' {\n}\n"
            "Deformer: 6,'SubDeformer::','Cluster' {\nIndexes: *1 {\na: 0\n}\nWeights: *1 {\na: "
            "1\n}\n"
            "Transform: " FBX_IDENTITY "TransformLink: " FBX_IDENTITY "}\n"
            "Deformer: 7,'SubDeformer::','Cluster' {\nIndexes: *2 {\na: 1,2\n}\n"
            "Weights: *2 {\na: 1,1\n}\nTransform: *16 {\na: "
            "1,0,0,0,0,0,-1,0,0,1,0,0,-50,-100,0,1\n}\n"
            "TransformLink: *16 {\na: 1,0,0,0,0,0,1,0,0,-1,0,0,50,0,100,1\n}\n}\n"
            "AnimationStack: 8,'AnimStack::turn','' {\n}\nAnimationLayer: 9,'AnimLayer::','' {\n}\n"
            "AnimationCurveNode: 10,'AnimCurveNode::R','' {\nProperties70: {\n}\n}\n"
            "AnimationCurve: 11,'AnimCurve::','' {\nKeyTime: *2 {\na: 0,46186158000\n}\n"
            "KeyValueFloat: *2 {\na: 0,90\n}\n}\n}\n"
            "Connections: {\nC: 'OO',1,0\nC: 'OO',2,1\nC: 'OO',3,0\nC: 'OO',4,3\nC: 'OO',5,4\n"
            "C: 'OO',6,5\nC: 'OO',7,5\nC: 'OO',1,6\nC: 'OO',2,7\nC: 'OO',9,8\nC: 'OO',10,9\n"
            "C: 'OP',10,2,'Lcl Rotation'\nC: 'OP',11,10,'d|Z'\n}\n",
            centimetres_in_a_unit)));
}

Test(package_import, gltf_gives_each_mesh_its_own_bind_poses)
{
    const char *package = hinge_package((struct hinge){"Root", "Tip", "strip", NULL});
    cJSON *report = posed(package, "--rig", hinge_gltf(), "--time", "0.25");
    double point[3];
    expect_hinged(report, 0);
    hinged((float[]){-1, 0, 0}, true, 2, point);
    expect_point(report, "meshes/1/positions/1", point, 1e-5);
    cr_expect_str_eq(string_at(report, "meshes/1/operation"), "keep");
    cr_expect_eq(cJSON_GetArraySize(json_at(report, "missing_bones")), 0);
}

Test(package_import, the_root_offset_moves_only_what_is_below_its_path)
{
    const char *package = hinge_package((struct hinge){"Root", "Tip", "strip", "Above/Root/End"});
    expect_hinged(posed(package, "--rig", hinge_gltf(), "--time", "0.25"), 0.125);
}

Test(package_import, fbx_axes_units_and_pre_rotations_are_followed)
{
    need_assimp();
    const char *package = hinge_package((struct hinge){"Root", "Tip", "strip", NULL});
    expect_hinged(posed(package, "turn", "--rig", hinge_fbx(1), "--time", "0.25"), 0);
    expect_hinged(posed(package, "--rig", hinge_fbx(100), "--rig-unit", "0.01", "--time", "0.25"),
                  0);
}

Test(package_import, a_damaged_file_is_named)
{
    const char *package = hinge_package((struct hinge){"Root", "Tip", "strip", NULL});
    expect_refusal(run_modref("pose", package, "--rig", write_text("cut.gltf", "{\"asset\":")),
                   "cut.gltf cannot be read");
}

Test(package_import, profile_takes_the_hierarchy_and_bind_poses)
{
    const char *catalog = write_text(
        "catalog.json",
        with_double_quotes(
            "{'kind':'bem-character-catalog','schema':1,'character_id':'figure',"
            "'world_resource':'world','ui_resource':'menu','components':{'0':{'mesh_name':'strip',"
            "'original_index_count':3,'bone_names':['Root','End'],'materials':['M'],"
            "'bone_name_aliases':[{'index':1,'resource':'ui','name':'Other'}]}}}"));
    cJSON *report = sound_report(
        run_modref("profile", "--json", catalog, "--rig", hinge_gltf(), "-o", "profile.json"));
    cr_expect_eq(number_at(report, "resources_from_rig"), 1);
    cr_expect(strstr(string_at(report, "findings/0/message"), "Other"));
    cJSON *profile = parse_json(read_bytes(scratch_path("profile.json"), NULL));
    cJSON *renderer = json_at(profile, "resources/0/renderers/0");
    static const double mirrored[16] = {Z_UP(0.5, -3)};
    cr_expect_str_eq(string_at(renderer, "bones/1"), "Root/End");
    for (int i = 0; i < 16; i++)
        cr_expect_float_eq(number_at(renderer, text_of("mesh/bind_poses/1/%d", i)), mirrored[i],
                           1e-6);
    cr_expect_null(json_at(profile, "resources/1/transforms"));
    sound_report(run_modref("profile", "--json", "profile.json", "-o", "again.json"));
}

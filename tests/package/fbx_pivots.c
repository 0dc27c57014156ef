/* Pivots, offsets and geometric transforms of FBX nodes, against Autodesk's formula worked out here
 * on points. Root turns about Z by 90 degrees in 3 s. Tip and a triangle hang below it. */
#include "package/fixtures.h"

#include <math.h>

enum { T, R, S, ROFF, RP, PRE, POST, SOFF, SP, GT, GR, GS, PROPERTIES };

static const struct {
    const char *name;
    double value[3];
} PROPERTY[PROPERTIES] = {{"Lcl Translation", {10, 20, 30}},  {"Lcl Rotation", {25, -15, 0}},
                          {"Lcl Scaling", {1.5, 0.5, 2}},     {"RotationOffset", {7, -3, 11}},
                          {"RotationPivot", {-40, 25, 5}},    {"PreRotation", {30, 10, -70}},
                          {"PostRotation", {-20, 50, 35}},    {"ScalingOffset", {4, 9, -6}},
                          {"ScalingPivot", {15, -30, 20}},    {"GeometricTranslation", {3, 5, 8}},
                          {"GeometricRotation", {60, 20, 5}}, {"GeometricScaling", {2, 1, 0.5}}};

struct node {
    double at[PROPERTIES][3];
};

/* T, R, S and the properties whose bits are set. */
static struct node node_with(unsigned bits)
{
    struct node node = {.at[GS] = {1, 1, 1}};
    for (int i = 0; i < PROPERTIES; i++) {
        if (i <= S || bits >> i & 1)
            memcpy(node.at[i], PROPERTY[i].value, sizeof node.at[i]);
    }
    return node;
}

static void move(double point[3], const double by[3], double sign)
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] += sign * by[axis];
}

static void stretch(double point[3], const double by[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] *= by[axis];
}

/* About X, Y and Z, or with a sign of -1 back again. */
static void turn(double point[3], const double degrees[3], double sign)
{
    for (int step = 0; step < 3; step++) {
        int axis = sign > 0 ? step : 2 - step, u = (axis + 1) % 3, v = (axis + 2) % 3;
        double angle = sign * degrees[axis] * M_PI / 180, old = point[u];
        point[u] = old * cos(angle) - point[v] * sin(angle);
        point[v] = old * sin(angle) + point[v] * cos(angle);
    }
}

static void to_parent(double point[3], const struct node *node)
{
    move(point, node->at[SP], -1);
    stretch(point, node->at[S]);
    move(point, node->at[SP], 1);
    move(point, node->at[SOFF], 1);
    move(point, node->at[RP], -1);
    turn(point, node->at[POST], -1);
    turn(point, node->at[R], 1);
    turn(point, node->at[PRE], 1);
    move(point, node->at[RP], 1);
    move(point, node->at[ROFF], 1);
    move(point, node->at[T], 1);
}

static void from_geometry(double point[3], const struct node *node)
{
    stretch(point, node->at[GS]);
    turn(point, node->at[GR], 1);
    move(point, node->at[GT], 1);
}

static void expect_centimetres(const cJSON *report, const char *path, const double point[3])
{
    expect_point(report, path, (double[]){-point[0] / 100, point[1] / 100, point[2] / 100}, 5e-4);
}

static const char *properties_text(const struct node *node)
{
    const char *text = "";
    for (int i = 0; i < PROPERTIES; i++) {
        text = text_of("%sP: '%s','Vector3D','','',%g,%g,%g\n", text, PROPERTY[i].name,
                       node->at[i][0], node->at[i][1], node->at[i][2]);
    }
    return text;
}

static const char *text_rig(const struct node *root, const struct node *mesh, const char *skin,
                            const char *skin_links)
{
    return write_text(
        "rig.fbx",
        with_double_quotes(text_of(
            "; FBX 7.4.0 project file\nFBXHeaderExtension: { FBXVersion: 7400\n}\n"
            "GlobalSettings: { Properties70: { P: 'UnitScaleFactor','double','','',1\n} }\n"
            "Objects: {\nModel: 1,'Model::Root','LimbNode' { Properties70: {\n%s} }\n"
            "Model: 2,'Model::Tip','LimbNode' { Properties70: {\n"
            "P: 'Lcl Translation','Lcl Translation','','A',0,100,0\n} }\n"
            "Model: 3,'Model::strip_lod0','Mesh' { Properties70: {\n%s} }\n"
            "Geometry: 4,'Geometry::strip_lod0','Mesh' {\n"
            "Vertices: *9 { a: 30,40,50,100,100,0,0,200,0 }\n"
            "PolygonVertexIndex: *3 { a: 0,1,-3 } }\n%s"
            "AnimationStack: 8,'AnimStack::move','' { }\nAnimationLayer: 9,'AnimLayer::','' { }\n"
            "AnimationCurveNode: 10,'AnimCurveNode::R','' { Properties70: { } }\n"
            "AnimationCurve: 11,'AnimCurve::','' { KeyTime: *2 { a: 0,138558474000 }\n"
            "KeyValueFloat: *2 { a: 0,90 } }\n}\n"
            "Connections: {\nC: 'OO',1,0 C: 'OO',2,1 C: 'OO',4,3 C: 'OO',9,8 C: 'OO',10,9\n"
            "C: 'OP',10,1,'Lcl Rotation' C: 'OP',11,10,'d|Z' %s\n}\n",
            properties_text(root), properties_text(mesh), skin, skin_links)));
}

#define POSE(rig)                                                                                  \
    project_path("corpora/cases/gltf/twin/turn/package.bem"), "--options", "panel:off", "--rig", rig

static void expect_tip(const cJSON *report, const struct node *root)
{
    double tip[3] = {0, 100, 0};
    to_parent(tip, root);
    int place = equal(string_at(report, "nodes/2/name"), "Tip") ? 2 : 3;
    expect_centimetres(report, text_of("nodes/%d/world", place), tip);
}

Test(package_fbx_pivots, each_property_alone_and_all_together_between_two_keys)
{
    need_assimp();
    for (int alone = ROFF; alone <= PROPERTIES; alone++) {
        struct node node = node_with(alone < PROPERTIES ? 1U << alone : ~0U), turned = node;
        cJSON *report = posed(POSE(text_rig(&node, &node, "", "C: 'OO',3,1")), "--time", "1.25");
        turned.at[R][2] = 37.5;
        expect_tip(report, &turned);
        double corner[3] = {30, 40, 50};
        from_geometry(corner, &node);
        to_parent(corner, &node);
        to_parent(corner, &turned);
        expect_centimetres(report, "meshes/0/positions/0", corner);
    }
}

/* Bound with Root at the origin, so the cluster's Transform is the world transform of the mesh. */
Test(package_fbx_pivots, a_skinned_mesh_keeps_its_own_pivots)
{
    need_assimp();
    struct node node = node_with(~0U), turned = node;
    double origin[3] = {0}, corner[3] = {30, 40, 50};
    to_parent(origin, &node);
    const char *columns = "";
    for (int axis = 0; axis < 3; axis++) {
        double end[3] = {axis == 0, axis == 1, axis == 2};
        to_parent(end, &node);
        move(end, origin, -1);
        columns = text_of("%s%.9f,%.9f,%.9f,0,", columns, end[0], end[1], end[2]);
    }
    const char *skin = text_of(
        "Deformer: 5,'Deformer::','Skin' { }\nDeformer: 6,'SubDeformer::','Cluster' {\n"
        "Indexes: *3 { a: 0,1,2 } Weights: *3 { a: 1,1,1 } Transform: *16 { a: %s%f,%f,%f,1 }\n"
        "TransformLink: *16 { a: 1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1 } }\n",
        columns, origin[0], origin[1], origin[2]);
    const char *rig =
        text_rig(&node, &node, skin, "C: 'OO',3,0 C: 'OO',5,4 C: 'OO',6,5 C: 'OO',1,6");
    turned.at[R][2] = 90;
    from_geometry(corner, &node);
    to_parent(corner, &node);
    to_parent(corner, &turned);
    expect_centimetres(posed(POSE(rig), "--time", "3"), "meshes/0/positions/0", corner);
}

Test(package_fbx_pivots, a_mirrored_node_is_posed_rightly_or_refused)
{
    need_assimp();
    struct node node = node_with(1U << ROFF | 1U << RP | 1U << PRE), mesh = node_with(0);
    memcpy(node.at[SP], node.at[RP], sizeof node.at[SP]);
    node.at[S][0] = -1.5;
    expect_tip(posed(POSE(text_rig(&node, &mesh, "", "C: 'OO',3,1")), "--time", "0"), &node);
    for (int parting = POST; parting <= SOFF; parting++) {
        struct node parted = node;
        parted.at[parting][1] = 10;
        expect_refusal(run_modref("pose", POSE(text_rig(&parted, &mesh, "", "C: 'OO',3,1"))),
                       "\"Root\" is mirrored");
    }
}

static void add_word(struct text *file, size_t word)
{
    uint8_t bytes[4];
    store_u32(bytes, (uint32_t)word);
    text_add_bytes(file, bytes, sizeof bytes);
}

static void add_value(struct text *file, char type, va_list *values)
{
    text_add_bytes(file, &type, 1);
    if (type == 'S') {
        /* | stands for the two bytes that part a name from its class. */
        const char *string = va_arg(*values, const char *);
        size_t length = strcspn(string, "|");
        add_word(file, strlen(string) + (string[length] != '\0'));
        text_add_bytes(file, string, length);
        if (string[length]) {
            text_add_bytes(file, "", 1);
            text_add(file, "\1%s", string + length + 1);
        }
        return;
    }
    uint64_t bits;
    if (type == 'D')
        memcpy(&bits, &(double){va_arg(*values, double)}, sizeof bits);
    else
        bits = (uint64_t)va_arg(*values, int);
    add_word(file, bits);
    if (type != 'I')
        add_word(file, bits >> 32);
}

/* Gives the record's start. It ends after its values, unless close_record moves that. */
static size_t add_record(struct text *file, const char *name, const char *types, ...)
{
    size_t start = file->length;
    add_word(file, 0);
    add_word(file, strlen(types));
    add_word(file, 0);
    text_add(file, "%c%s", (int)strlen(name), name);
    size_t first_value = file->length;
    va_list values;
    va_start(values, types);
    while (*types)
        add_value(file, *types++, &values);
    va_end(values);
    store_u32((uint8_t *)file->bytes + start, (uint32_t)file->length);
    store_u32((uint8_t *)file->bytes + start + 8, (uint32_t)(file->length - first_value));
    return start;
}

static void close_record(struct text *file, size_t start)
{
    text_add_bytes(file, (char[13]){0}, 13);
    store_u32((uint8_t *)file->bytes + start, (uint32_t)file->length);
}

static void add_model(struct text *file, int id, const char *name, const struct node *node)
{
    size_t model = add_record(file, "Model", "LSS", id, name, "LimbNode");
    size_t properties = add_record(file, "Properties70", "");
    for (int i = 0; i < PROPERTIES; i++) {
        add_record(file, "P", "SSSSDDD", PROPERTY[i].name, "Vector3D", "", "", node->at[i][0],
                   node->at[i][1], node->at[i][2]);
    }
    close_record(file, properties);
    close_record(file, model);
}

Test(package_fbx_pivots, a_binary_file_has_them_too)
{
    need_assimp();
    struct node root = node_with(~0U);
    struct node tip = {.at = {[T] = {0, 100, 0}, [S] = {1, 1, 1}, [GS] = {1, 1, 1}}};
    struct text file = {.arena = &test_job()->arena};
    text_add_bytes(&file, "Kaydara FBX Binary  \0\x1a", 23);
    add_word(&file, 7400);
    size_t section = add_record(&file, "FBXHeaderExtension", "");
    add_record(&file, "FBXVersion", "I", 7400);
    close_record(&file, section);
    section = add_record(&file, "Objects", "");
    add_model(&file, 1, "Root|Model", &root);
    add_model(&file, 2, "Tip|Model", &tip);
    close_record(&file, section);
    section = add_record(&file, "Connections", "");
    add_record(&file, "C", "SLL", "OO", 1, 0);
    add_record(&file, "C", "SLL", "OO", 2, 1);
    close_record(&file, section);
    text_add_bytes(&file, (char[13]){0}, 13);
    const char *rig = write_bytes("rig.fbx", file.bytes, file.length);
    expect_tip(posed(POSE(rig)), &root);
}

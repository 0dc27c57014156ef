/* FBX is read in a child process. Shell scripts stand in for it where it has to misbehave. */
#include "package/fixtures.h"

#include <sys/stat.h>

static const char *twin_file(const char *name)
{
    return project_path(text_of("corpora/cases/gltf/twin/turn/%s", name));
}

#define POSE(rig) "pose", twin_file("package.bem"), "--options", "panel:off", "--rig", rig

/* A copy of the command, with that script beside it unless it is NULL. */
static const char *command_with_child(const char *script)
{
    if (script)
        chmod(write_text("bin/modref-fbx", text_of("#!/bin/sh\n%s\n", script)), 0755);
    write_text("bin/other", "");
    cr_assert_eq(run_program("cp", "-u", built_path("modref"), "bin").status, 0);
    return scratch_path("bin/modref");
}

static struct outcome pose_with_child(const char *script)
{
    return run_program(command_with_child(script), POSE(write_text("rig.fbx", "the rig's bytes")));
}

Test(package_fbx, the_twin_turns_by_thirty_degrees)
{
    need_assimp();
    cJSON *report = sound_report(run_modref(POSE(twin_file("rig.fbx")), "--time", "1", "--json"));
    expect_point(report, "meshes/0/positions/1", (double[]){-0.366025, 1.366025, 0}, 1e-4);
    expect_point(report, "meshes/0/positions/2", (double[]){1, 1.732051, 0}, 1e-4);
}

Test(package_fbx, assimp_sees_only_fbx_and_its_complaint_is_passed_on)
{
    need_assimp();
    const char *gltf = read_bytes(twin_file("rig.gltf"), NULL);
    expect_refusal(run_modref(POSE(write_text("gltf.fbx", gltf))), "gltf.fbx cannot be read: FBX");
    expect_refusal(run_modref(POSE(write_text("signed.bin", "Kaydara FBX Binary"))),
                   "signed.bin cannot be read: ");
}

Test(package_fbx, each_way_for_the_child_to_end_has_its_message)
{
    expect_refusal(pose_with_child(NULL), "needs modref-fbx");
    expect_refusal(pose_with_child("kill -SEGV $$"), "rig.fbx cannot be read: Assimp crashed");
    expect_refusal(pose_with_child("exit 1"), "Assimp crashed");
    expect_refusal(pose_with_child("kill -XCPU $$"), "past its limit of 4 s");
    expect_refusal(pose_with_child("exit 21"), "more than its limit of 448");
    expect_refusal(pose_with_child("cat; exit 20"), "cannot be read: the rig's bytes");
}

Test(package_fbx, the_child_has_limits_and_no_other_file)
{
    expect_refusal(pose_with_child("echo $(ulimit -t) $(ulimit -f) $(ulimit -c).; exit 20"),
                   ": 4 0 0.");
#ifndef __SANITIZE_ADDRESS__
    expect_refusal(pose_with_child("echo $(ulimit -v).; exit 20"), ": 458752.");
#endif
    /* The package and the rig are open in the command. */
    expect_refusal(pose_with_child("for n in 3 4 5 6 7 8 9; do (: <&$n) && echo $n; done\n"
                                   "echo none; exit 20"),
                   "cannot be read: none");
}

Test(package_fbx, what_the_child_writes_is_not_trusted)
{
    expect_refusal(pose_with_child("echo glTF"), "ends inside the GLB header");
    write_text("beside.bin", "1");
    const char *naming_a_file =
        with_double_quotes("{'asset':{'version':'2.0'},"
                           "'buffers':[{'uri':'beside.bin','byteLength':1}]}");
    expect_refusal(pose_with_child(text_of("echo '%s'", naming_a_file)), "outside");
    expect_refusal(run_program(command_with_child("exec cat /dev/zero"), POSE("rig.fbx"),
                               "--max-memory", "8M"),
                   "--max-memory");
}

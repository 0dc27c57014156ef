# The `windows` check of tests/packaging/run: the ZIP as unpacked, in a folder with a Chinese name.
# shellcheck shell=sh disable=SC2154
need wine wine64 unzip bsdutils jq
export WINEPREFIX="$root/build/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
expect 0 '' "$root/packaging/run" --windows
unzip -q "$root"/build/packages/modref-*-windows-*.zip
mv modref-*-windows-* '模组 工具'
tools=$scratch/'模组 工具'
modref() {
    wine "$tools/modref.exe" "$@"
}

expect 0 '' cmp "$tools/modref-studio.html" "$root/build/packages/modref-studio.html"
judges modref validate
cp good.bem '外套 1.bem'
expect 2 '外套 1.bem: ok' modref validate '*.bem'
# In a console, and not only through a pipe.
expect 0 '外套' script -qec "wine '$tools/modref.exe' validate '外套 1.bem'" /dev/null

cp -r "$tools/corpora/examples/figure" '项目'
for output in 新.bem 新.bem 新.zip 新.zip; do
    case $output in *.zip) set -- 1 bem.zip.textures ;; *) set -- 0 '' ;; esac
    expect "$@" modref pack '项目' -o "输出\\$output"
    expect 0 '' "$root/build/modref" validate "输出/$output" --allow-warnings
done
expect 0 '' "$root/build/modref" pack '项目' -o native.bem
expect 0 '' cmp native.bem '输出/新.bem'
expect 1 bem.zip.textures modref unpack '输出\新.zip' -o '解包'
expect 3 'over the input' modref convert --rgba32 good.bem -o '.\GOOD.BEM'
expect 3 'over the input' modref pack '项目' -o '项目\Project.json'
expect 3 'not a regular file' modref pack '项目' -o NUL
expect 0 '' cmp good.bem '外套 1.bem'

cp -r "$tools/corpora/cases/motion/fixture/cat-walk" '走路'
set -- '走路\mod' --baseline '走路\baseline' --motion '走路\motions'
expect 1 motion.feet-gap modref check "$@" --out '报告'
expect 0 '' ls '报告/report.json' '报告/index.html' '报告/shots'
expect 0 '' modref view "$@" -o '页面.html' --allow-warnings
expect 0 '' grep -q '<canvas' '页面.html'

# Rigs: every glTF case, then a figure in GLB and a triangle in FBX, posed as on Linux.
rigs=$tools/corpora/cases
(cd "$tools" && expect 0 '' wine modref-conform.exe --strict --filter gltf/ --stream \
    --impl 'modref.exe answer')
poses_as_on_linux() {
    expect 0 '' "$root/build/modref" pose --json --time 0.4 "$@"
    jq -c '[.nodes[].world[], .meshes[].positions[][]]' output >linux.json
    expect 0 '' modref pose --json --time 0.4 "$@"
    mv output windows.json
    # shellcheck disable=SC2016
    expect 0 true jq -e --slurpfile linux linux.json '[.nodes[].world[], .meshes[].positions[][]]
        | length > 9 and ([., $linux[0]] | transpose | all(.[0] - .[1] | fabs < 1e-6))' windows.json
}
poses_as_on_linux "$rigs/motion/package/sound/package.bem" walk \
    --rig "$rigs/motion/package/sound/rig.glb"
cp "$rigs/gltf/twin/turn/rig.fbx" '骨架 1.fbx'
set -- "$rigs/gltf/twin/turn/package.bem" --options panel:off --rig
poses_as_on_linux "$@" '骨架 1.fbx'
head -c 300 '骨架 1.fbx' >cut.fbx
expect 3 'cut.fbx cannot be read' modref pose "$@" cut.fbx

# Programs that crash and that never end stand in for Assimp.
mv "$tools/modref-fbx.exe" .
expect 3 'needs modref-fbx' modref pose "$@" cut.fbx
stand_in() {
    echo "int main(void) { $1 }" | x86_64-w64-mingw32-gcc-posix -x c - -o "$tools/modref-fbx.exe"
}
stand_in 'return *(volatile int *)0;'
expect 3 'Assimp crashed' modref pose "$@" cut.fbx
stand_in 'for (;;);'
expect 3 'past its limit' modref pose "$@" cut.fbx
mv modref-fbx.exe "$tools"

# The ZIP has no libastcenc.
expect 3 'cannot write ASTC' modref convert good.bem -o phone.bem
expect 2 '' ls phone.bem
"$root/build/modref" budget good.bem --json | jq -S . >linux.json
modref budget good.bem --json | jq -S . >windows.json
expect 0 '' grep ASTC windows.json
expect 0 '' cmp linux.json windows.json

drop() {
    wine "$tools/drop-mod-here.bat" "$@"
}
expect 0 '外套 1.bem: ok' drop '外套 1.bem'
expect 2 bem.container. drop good.bem cut.bem
expect 1 motion. drop '走路\mod'
expect 0 '' ls '走路/mod-report/report.json'

expect 0 '' x86_64-w64-mingw32-gcc-posix "$root/examples/judge.c" -I "$tools/include" \
    "$tools/lib/libmodref.dll.a" -o "$tools/judge.exe"
judges wine "$tools/judge.exe"
x86_64-w64-mingw32-nm -gj --defined-only "$tools/lib/libmodref.a" "$tools/lib/libmodref.dll.a" >names
expect 0 '' grep -x __imp_modref_validate names
expect 1 '' grep -vE 'modref|^$|^[.]' names

cd "$tools" || exit
expect 0 '' wine modref-conform.exe --strict --shard 1/500 --impl 'modref.exe answer {case}'

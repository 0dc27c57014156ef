# The `windows` check of tests/packaging/run: the ZIP as unpacked, in a folder with a Chinese name.
# shellcheck shell=sh disable=SC2154
need wine wine64 unzip bsdutils
export WINEPREFIX="$root/build/wine" WINEDEBUG=-all LC_ALL=C.UTF-8
expect 0 '' "$root/packaging/run" --windows
unzip -q "$root"/build/packages/modref-*-windows-*.zip
mv modref-*-windows-* '模组 工具'
tools=$scratch/'模组 工具'
modref() {
    wine "$tools/modref.exe" "$@"
}

judges modref validate
cp good.bem '外套 1.bem'
expect 2 '外套 1.bem: ok' modref validate '*.bem'
# In a console, and not only through a pipe.
expect 0 '外套' script -qec "wine '$tools/modref.exe' validate '外套 1.bem'" /dev/null

cp -r "$tools/corpora/examples/figure" '项目'
for output in 新.bem 新.bem 新.zip 新.zip; do
    expect 0 '' modref pack '项目' -o "输出\\$output"
    expect 0 '' "$root/build/modref" validate "输出/$output"
done
expect 0 '' "$root/build/modref" pack '项目' -o native.bem
expect 0 '' cmp native.bem '输出/新.bem'
expect 0 '' modref unpack '输出\新.zip' -o '解包'
expect 3 'over the input' modref convert good.bem -o '.\GOOD.BEM'
expect 3 'over the input' modref pack '项目' -o '项目\Project.json'
expect 3 'not a regular file' modref pack '项目' -o NUL
expect 0 '' cmp good.bem '外套 1.bem'

cp -r "$tools/corpora/cases/motion/fixture/cat-walk" '走路'
set -- '走路\mod' --baseline '走路\baseline' --motion '走路\motions'
expect 1 motion.feet-gap modref check "$@" --out '报告'
expect 0 '' ls '报告/report.json' '报告/index.html' '报告/shots'
expect 0 '' modref view "$@" -o '页面.html' --allow-warnings
expect 0 '' grep -q '<canvas' '页面.html'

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

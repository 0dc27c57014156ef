#!/bin/sh
# Builds every target as OSS-Fuzz and ClusterFuzzLite ask: with CC, CFLAGS, CXX, CXXFLAGS and
# LIB_FUZZING_ENGINE, into OUT, each with its seeds as a ZIP and its dictionary.
set -eu
root=$PWD
. "$root/fuzz/corpus.sh"
work=${WORK:-$root/build}/oss-fuzz

mutator=OFF
[ "${FUZZING_ENGINE:-libfuzzer}" != libfuzzer ] || mutator=ON
# The engines are C++, so the C++ compiler links. Libraries go into OUT/lib.
cmake -S "$root" -B "$work" -DCMAKE_BUILD_TYPE=None -DMODREF_TOOLS=OFF -DMODREF_FUZZ=ON \
    -DMODREF_FUZZ_MUTATOR="$mutator" -DMODREF_FUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
    -DCMAKE_C_LINK_EXECUTABLE="$CXX $CXXFLAGS <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>" \
    -DCMAKE_BUILD_RPATH="\$ORIGIN/lib" -DCMAKE_EXE_LINKER_FLAGS=-Wl,--disable-new-dtags

# shellcheck disable=SC2046
cmake --build "$work" --parallel "$(nproc)" --target $(all_targets | sed 's/^/fuzz-/')

mkdir -p "$OUT/lib"
for target in $(all_targets); do
    cp "$work/fuzz-$target" "$OUT/$target"
    gather_seeds "$target" "$work/seeds"
    rm -f "$OUT/${target}_seed_corpus.zip"
    zip -qjr "$OUT/${target}_seed_corpus.zip" "$work/seeds"
    dictionary=$(dictionary_of "$target")
    [ ! -f "$dictionary" ] || cp "$dictionary" "$OUT/$target.dict"
    printf '[libfuzzer]\nmax_len = 32768\n' >"$OUT/$target.options"
done

# The image that runs the fuzzers has the C library and no other.
ldd "$work"/fuzz-* | awk '$2 == "=>" && $1 !~ /^lib(c|m|dl|rt|pthread|resolv)\.so/ { print $3 }' |
    sort -u | xargs cp -L -t "$OUT/lib"

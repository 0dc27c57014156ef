# fuzz/run --coverage: the lines of ref/ that the committed corpora and regressions reach.
# shellcheck shell=sh disable=SC2154
LINE_FLOOR=90

# Only the targets' own inputs count, and no golden case. Exits 1 below the floor.
measure_coverage() {
    # shellcheck disable=SC2086
    need lcov $TEST_PACKAGES
    build coverage modref-fuzz-replay
    out=$root/build/fuzz/coverage
    rm -rf "$out"
    mkdir -p "$out"
    find "$built" -name '*.gcda' -delete
    for name in $targets; do
        (cd "$root/corpora/fuzz" &&
            find . -type f -path "*/$name/*" -exec "$built/modref-fuzz-replay" "$name" {} +) ||
            { echo "$name: FAILED on its corpus" && return 1; }
    done
    lcov -q --capture --directory "$built/ref/CMakeFiles" --output-file "$out/all.info"
    lcov -q --extract "$out/all.info" "$root/ref/*" --output-file "$out/ref.info"
    echo "Coverage by line: genhtml $out/ref.info"
    awk -F '[:,]' -v ref="$root/ref/" -v floor="$LINE_FLOOR" '
    function row(name, hit, all) {
        return sprintf("%-13s %6.2f%% (%d of %d lines)", name, 100 * hit / all, hit, all)
    }
    $1 == "SF" { folder = substr($0, length("SF:" ref) + 1); sub("/.*", "", folder) }
    $1 == "DA" { lines[folder]++; hits[folder] += $3 > 0; all++; hit += $3 > 0 }
    END {
        for (folder in lines) print row("ref/" folder "/", hits[folder], lines[folder]) | "sort"
        close("sort")
        print row("ref/", hit, all) "; floor " floor "%"
        exit 100 * hit < floor * all
    }' "$out/ref.info"
}

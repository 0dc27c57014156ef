# The rest of tests/run --coverage. The floors are for ref/; tools/ is only reported.
# shellcheck shell=sh disable=SC2154
LINE_FLOOR=98
BRANCH_FLOOR=95

need lcov
build coverage
cd "$built" || exit
find . -name '*.gcda' -delete
./modref-tests --jobs "$(cores)"
./modref-conform --cases "$root/corpora" --impl './modref answer' --stream --strict

branches='--rc lcov_branch_coverage=1'
# shellcheck disable=SC2086
{
    lcov -q $branches --capture --directory ref/CMakeFiles --directory tools/CMakeFiles --output-file all.info
    lcov -q $branches --extract all.info "$root/ref/*" --output-file library.info
    lcov -q $branches --extract all.info "$root/tools/*" --output-file tools.info
    lcov $branches --list library.info >coverage.txt
    lcov $branches --list tools.info >>coverage.txt
}
genhtml -q --branch-coverage library.info tools.info --output-directory html
echo "Coverage by file: $built/coverage.txt and $built/html/index.html"

# summarise FOLDER FILE LINE_FLOOR BRANCH_FLOOR
summarise() {
    awk -F '[:,]' -v folder="$1" -v line_floor="$3" -v branch_floor="$4" '
    $1 == "DA" { lines++; lines_hit += $3 > 0 }
    $1 == "BRDA" { branches++; branches_hit += $5 + 0 > 0 }
    END {
        printf "%-7s lines %.2f%% (%d of %d), branches %.2f%% (%d of %d)", folder,
            100 * lines_hit / lines, lines_hit, lines,
            100 * branches_hit / branches, branches_hit, branches
        print line_floor ? "; floors " line_floor "% and " branch_floor "%" : ""
        exit 100 * lines_hit < line_floor * lines || 100 * branches_hit < branch_floor * branches
    }' "$2"
}
summarise tools/ tools.info 0 0
summarise ref/ library.info $LINE_FLOOR $BRANCH_FLOOR

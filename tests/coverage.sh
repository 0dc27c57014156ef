# The rest of tests/run --coverage. The library is all of ref/ but the command and the importer.
# shellcheck shell=sh disable=SC2154
LINE_FLOOR=98
BRANCH_FLOOR=95

need lcov
build coverage
cd "$built" || exit
find . -name '*.gcda' -delete
./modref-tests --jobs "$(cores)"
# The tests go through the BEM cases themselves; the other profiles need the runner.
for profile in runtime animation; do
    ./modref-conform --cases "$root/corpora" --impl './modref answer {case}' --strict \
        --profile $profile
done

branches='--rc lcov_branch_coverage=1'
# shellcheck disable=SC2086
{
    lcov -q $branches --capture --directory ref/CMakeFiles --output-file all.info
    lcov -q $branches --extract all.info "$root/ref/*" --output-file library.info
    lcov $branches --list library.info >coverage.txt
}
genhtml -q --branch-coverage library.info --output-directory html
echo "Coverage by file: $built/coverage.txt and $built/html/index.html"

awk -F '[:,]' -v line_floor=$LINE_FLOOR -v branch_floor=$BRANCH_FLOOR '
    $1 == "DA" { lines++; lines_hit += $3 > 0 }
    $1 == "BRDA" { branches++; branches_hit += $5 + 0 > 0 }
    END {
        printf "lines:    %.2f%% (%d of %d), floor %d%%\n",
            100 * lines_hit / lines, lines_hit, lines, line_floor
        printf "branches: %.2f%% (%d of %d), floor %d%%\n",
            100 * branches_hit / branches, branches_hit, branches, branch_floor
        exit 100 * lines_hit < line_floor * lines || 100 * branches_hit < branch_floor * branches
    }' library.info

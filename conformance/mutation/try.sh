# Building one mutant and running the suite on it. Sourced by ../mutate.
# shellcheck shell=sh disable=SC2154,SC2086

flags="-std=c11 -w -O1 -ffp-contract=off -D_XOPEN_SOURCE=700 -Iref -Iref/include
    $(pkg-config --cflags libzstd libcjson libmd)"
link_flags=$(objdump -p "$built/modref" | awk '$1 == "NEEDED" { print "-l:" $2 }')

# suite PROGRAM [OPTION...]
suite() {
    program=$1
    shift
    "$built/modref-conform" --cases "${cases:-corpora}" --strict --formats bem --profile validator,loader \
        --impl "'$program' answer {case}" --timeout "${patience:-10}" "$@"
}

# link_with PROGRAM [OBJECT]: an object given takes the place of the library's own.
link_with() {
    ${CC:-cc} -o "$@" "$work/command.o" "$built/ref/libmodref_internal.a" $link_flags
}

# A process for each case would take hours, so a mutant first answers all requests in one process.
# Where its answer is the reference's, the case cannot kill it; the runner judges the others.
answer_all() (
    cd "$work/requests" && tail -n "+$2" ../order | timeout 120 xargs "$1" answer 2>/dev/null
)

prepare() {
    find "$built/tools/CMakeFiles" -name '*.o' -exec ld -r -o "$work/command.o" {} +
    link_with "$work/reference"
    # The cases at the limits are the slow ones, so they come last.
    suite true --print-request | awk -v folder="$work/requests" '{
        print >(folder "/" NR); close(folder "/" NR)
        match($0, /"id":"[^"]*/); id = substr($0, RSTART + 6, RLENGTH - 6)
        print (id ~ /limit|budget|total|MiB|GiB/), NR, id }' | sort -k1,1n -k2,2n >"$work/sorted"
    cut -d ' ' -f 2 "$work/sorted" >"$work/order"
    cut -d ' ' -f 3 "$work/sorted" >"$work/ids"
    answer_all "$work/reference" 1 | paste "$work/ids" - >"$work/answers"
}

# first_change PROGRAM START: the position and id of the first case from START on that the program
# answers differently, or not at all.
first_change() {
    answer_all "$1" "$2" | awk -F '\t' -v start="$2" '
        NR >= start && ((getline answer <"/dev/stdin") <= 0 || answer != $2) { print NR, $1; exit }
    ' "$work/answers"
}

killer_of() {
    position=0
    while change=$(first_change "$1" $((position + 1))) && [ -n "$change" ]; do
        position=${change% *}
        if ! suite "$1" --case "${change#* }" >/dev/null 2>&1 &&
            suite "$work/reference" --case "${change#* }" >/dev/null 2>&1; then
            echo "${change#* }"
            return
        fi
    done
}

# The cases that are generated on request lie at the limits of the containers.
large_killer_of() (
    case $2 in */binary.c | */bundle.c | */container.c | */zip.c) ;; *) exit ;; esac
    cases=$built/large-cases patience=300
    # Once in each run, since those of an earlier run may be out of date.
    {
        flock 9
        [ -f "$work/large-built" ] || "$built/modref-cases" --large conformance "$cases" >&2
        : >"$work/large-built"
    } 9<"$work/list"
    failed=$(suite "$1" --jobs 1 --fail-fast | sed -n 's/^FAIL \([^ ]*\).*/\1/p')
    [ -z "$failed" ] || ! suite "$work/reference" --case "$failed" >/dev/null || echo "$failed"
)

# Reads mutants, and prints for each its outcome, its place, the changed line, and the case that
# killed it or the reason why none can.
try_each() {
    mutant=$work/mutant$1
    while IFS='	' read -r file line column old new; do
        awk -v line="$line" -v at="$column" -v old="$old" -v new="$new" '
            NR == line { $0 = substr($0, 1, at - 1) new substr($0, at + length(old)) } 1' "$file" >"$mutant.c"
        changed=$(sed -n "${line}s/^ *//p" "$mutant.c")
        if ! { ${CC:-cc} $flags -c "$mutant.c" -o "$mutant.o" && link_with "$mutant" "$mutant.o"; } 2>/dev/null; then
            outcome=invalid detail=
        elif detail=$(killer_of "$mutant" </dev/null) && [ -n "$detail" ]; then
            outcome=killed
        elif detail=$(large_killer_of "$mutant" "$file" </dev/null) && [ -n "$detail" ]; then
            outcome=killed
        elif detail=$(grep -F -m 1 "$file	$changed	" conformance/mutation/survivors.tsv); then
            outcome=explained detail=${detail##*	}
        else
            outcome=SURVIVED detail=
        fi
        printf '%s\t%s\t%s\t%s\n' $outcome "$file:$line" "$changed" "$detail"
    done
}

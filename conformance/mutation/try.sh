# Building one mutant and running the suite on it. Sourced by ../mutate.
# shellcheck shell=sh disable=SC2154,SC2086

plain_flags="-std=c11 -w -ffp-contract=off -D_XOPEN_SOURCE=700 -Iref -Iref/include
    $(pkg-config --cflags libzstd libcjson libmd libxml-2.0)"
flags="$plain_flags -O1 -include conformance/mutation/mistakes.h"
link_flags="$(objdump -p "$built/modref" | awk '$1 == "NEEDED" { print "-l:" $2 }')"
! command -v ld.gold >/dev/null || link_flags="-fuse-ld=gold $link_flags"

# A mutant may loop or allocate without end. These limits are in CPU seconds and KiB.
limited() {
    # shellcheck disable=SC3045
    (ulimit -t 25 && ulimit -v 2000000 && ulimit -c 0 && exec "$@")
}

suite() {
    limited "$built/modref-conform" --cases corpora --stream --jobs 1 "$@"
}

# link_command PROGRAM ARGUMENT...: the objects given take the place of the library's own.
link_command() {
    ${CC:-cc} -o "$@" "$work/command.o" -Wl,--start-group "$built"/tools/*.a \
        "$built/ref/libmodref_internal.a" -Wl,--end-group $link_flags
}

# record_reach FILE...: fills $work/reach with the trials that run each block, and writes for each
# file a table of its lines and their blocks. A block's address is the one after its call to reach.c.
record_reach() {
    mkdir "$work/reach"
    for file; do
        ${CC:-cc} $plain_flags -O0 -g1 -fsanitize-coverage=trace-pc -c "$file" -o "$work/$file.traced"
        set -- "$@" "$work/$file.traced"
        shift
    done
    link_command "$work/traced" -O2 -no-pie -Wl,--wrap=fflush conformance/mutation/reach.c "$@"
    cut -f 5 "$work/scored" | REACH=$work/reach "$work/traced" answer >/dev/null
    objdump -dl --no-show-raw-insn "$work/traced" | awk -v root="$(pwd -P)/" -v work="$work" '
        /^[0-9a-f]+ <.*>:$/ { block = "" }
        /^\// { split(substr($0, index($0, root) == 1 ? length(root) + 1 : 1), place, /[: ]/) }
        !/^ +[0-9a-f]+:/ { next }
        follows_call { block = substr($1, 1, length($1) - 1) }
        { follows_call = /<__sanitizer_cov_trace_pc>/ }
        !follows_call && block != "" && place[1] ~ /^ref\/.*\.c$/ && !seen[place[1], place[2], block]++ {
            print place[2] "\t" block >(work "/" place[1] ".blocks")
        }'
}

# prepare FILE...: the table of trials has a line for each that is scored without --strict, the
# quickest first: id, profile, rule, number, request, the reference's answer, and whether a result
# is expected.
prepare() {
    find "$built/tools/CMakeFiles/modref_command.dir" -name '*.o' -exec ld -r -o "$work/command.o" {} +
    find ref -type d | (cd "$work" && xargs mkdir -p)
    # The reference passes within the limits, so they kill no mutant by themselves.
    suite --impl "'$built/modref' answer" >&2 || exit 3
    suite --impl true --print-request >"$work/requests"
    "$built/modref" answer <"$work/requests" >"$work/replies"
    paste "$work/requests" "$work/replies" >"$work/answers"
    jq -r '. as $case | .profiles // {} | to_entries[] | select((.value.class // $case.class) != "either")
        | [$case.id, .key, $case.rule // "-", .key != "validator" and .value.result != null]
        | map(tostring) | join("\t")' corpora/index.jsonl | awk -F '\t' -v OFS='\t' '
            NR == FNR { split($1, words, "\""); asked[words[6], words[10]] = $0; next }
            ($1, $2) in asked {
                split(asked[$1, $2], both, "\t")
                print $1, $2, $3, ++count, both[1], $4 == "true" ? both[2] : substr(both[2], 1, 17), $4
            }' "$work/answers" - >"$work/scored"
    record_reach "$@"
    # The command flushes once more as it ends.
    [ $(($(wc -l <"$work/reach/costs") - $(wc -l <"$work/scored"))) -eq 1 ] || exit 3
    sed '$d' "$work/reach/costs" | paste - "$work/scored" | sort -n | cut -f 2- >"$work/trials"
}

# differences: a mutant answers all its requests in one process. This prints "killed ID" and stops
# at the first other decision, crash or hang, and "differs ID" for each other result before that.
differences() {
    cut -f 5 "$mutant.trials" | limited "$mutant" answer 2>/dev/null | awk -F '\t' '
        function decision(text) { return text ~ /^."verdict":"(ok|warn)"/ ? "ok" : substr(text, 1, 17) }
        function result(text) { return substr(text, index(text, "\"result\":")) }
        (getline answer <"/dev/stdin") <= 0 || decision(answer) != decision($6) { print "killed", $1; exit }
        $7 == "true" && result(answer) != result($6) { print "differs", $1; fflush() }' "$mutant.trials"
}

# A result may differ in what a case does not ask for, so the runner judges those: the first few one
# by one, and the rest in one run.
killer() {
    differences | {
        count=0
        while read -r how id; do
            if [ "$how" = killed ] || { [ $((count += 1)) -le 3 ] &&
                ! suite --impl "'$mutant' answer" --case "$id" >/dev/null 2>&1; }; then
                echo "$id"
                exit
            fi
        done
        [ "$count" -le 3 ] || suite --impl "'$mutant' answer" --fail-fast 2>/dev/null |
            awk '$1 == "FAIL" && !found++ { print $2 }'
    }
}

# Reads mutants until `sample` of them have been tried. Prints for each its outcome, its kind, its
# place, the changed line, and the case that killed it or the class and the reason of a survivor.
# One that does not compile, or that compiles to the same code as the original, is no mutant.
try_each() {
    mutant=$work/mutant tried=0
    while [ "$tried" -lt "$sample" ] && IFS='	' read -r kind file line column old new; do
        stem=$work/$file
        [ -f "$stem.o" ] || { cp "$file" "$mutant.c" && ${CC:-cc} $flags -c "$mutant.c" -o "$stem.o"; }
        old=$old new=$new awk -v line="$line" -v at="$column" 'NR == line {
            $0 = substr($0, 1, at - 1) ENVIRON["new"] substr($0, at + length(ENVIRON["old"])) } 1' \
            "$file" >"$mutant.c"
        if ! ${CC:-cc} $flags -c "$mutant.c" -o "$mutant.o" 2>/dev/null || cmp -s "$mutant.o" "$stem.o"; then
            continue
        fi
        link_command "$mutant" -Wl,--wrap=report "$mutant.o"
        awk -F '\t' -v line="$line" -v reach="$work/reach" -f conformance/mutation/order.awk \
            ref/core/rules/*.def "$file" "$stem.blocks" "$work/trials" >"$mutant.trials"
        changed=$(sed -n "${line}s/^ *//p" "$mutant.c")
        if detail=$(killer </dev/null 2>/dev/null) && [ -n "$detail" ]; then
            outcome=killed
        elif detail=$(grep -F -m 1 "$file	$changed	" conformance/mutation/survivors.tsv); then
            outcome=explained detail=${detail#"$file	$changed	"}
        else
            outcome=SURVIVED detail=
        fi
        printf '%s\t%s\t%s\t%s\t%s\n' $outcome "$kind" "$file:$line" "$changed" "$detail"
        tried=$((tried + 1))
    done
}

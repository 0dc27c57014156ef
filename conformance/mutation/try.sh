# Building one mutant and running the suite on it. Sourced by ../mutate.
# shellcheck shell=sh disable=SC2154,SC2086

flags="-std=c11 -w -O1 -ffp-contract=off -D_XOPEN_SOURCE=700 -Iref -Iref/include
    -include conformance/mutation/mistakes.h
    $(pkg-config --cflags libzstd libcjson libmd libxml-2.0)"
link_flags="-Wl,--wrap=report $(objdump -p "$built/modref" | awk '$1 == "NEEDED" { print "-l:" $2 }')"
! command -v ld.gold >/dev/null || link_flags="-fuse-ld=gold $link_flags"

# A mutant may loop or allocate without end. These limits are in CPU seconds and KiB.
limited() {
    # shellcheck disable=SC3045
    (ulimit -t 25 && ulimit -v 2000000 && ulimit -c 0 && exec "$@")
}

suite() {
    limited "$built/modref-conform" --cases corpora --stream --jobs 1 "$@"
}

# The table of trials has a line for each that is scored without --strict: id, profile, rule, files,
# request, the reference's answer, and whether a result is expected.
prepare() {
    find "$built/tools/CMakeFiles/modref_command.dir" -name '*.o' -exec ld -r -o "$work/command.o" {} +
    # The reference passes within the limits, so they kill no mutant by themselves.
    suite --impl "'$built/modref' answer" >&2 || exit 3
    suite --impl true --print-request >"$work/requests"
    "$built/modref" answer <"$work/requests" >"$work/replies"
    paste "$work/requests" "$work/replies" >"$work/answers"
    jq -r '. as $case | .profiles // {} | to_entries[] | select((.value.class // $case.class) != "either")
        | [$case.id, .key, $case.rule // "-", ([$case.container, ($case.sha256 | keys[])] | tojson),
           .key != "validator" and .value.result != null] | map(tostring) | join("\t")' \
        corpora/index.jsonl | awk -F '\t' -v OFS='\t' '
            NR == FNR { split($1, words, "\""); asked[words[6], words[10]] = $0; next }
            ($1, $2) in asked { print $1, $2, $3, $4, asked[$1, $2], $5 }' "$work/answers" - >"$work/trials"
}

# prepare_file FILE STEM: its trials in order, and its object without a change.
prepare_file() {
    [ ! -f "$2.o" ] || return 0
    awk -f conformance/mutation/order.awk ref/core/rules/*.def "$1" "$work/trials" >"$2.trials"
    cut -f 5 "$2.trials" >"$2.requests"
    cp "$1" "$mutant.c"
    ${CC:-cc} $flags -c "$mutant.c" -o "$2.o"
}

# differences STEM: a mutant answers all requests in one process. This prints "killed ID" and stops
# at the first other decision, crash or hang, and "differs ID" for each other result before that.
differences() {
    limited "$mutant" answer <"$1.requests" 2>/dev/null | awk -F '\t' '
        function decision(text) { return text ~ /^."verdict":"(ok|warn)"/ ? "ok" : substr(text, 1, 17) }
        function result(text) { return substr(text, index(text, "\"result\":")) }
        (getline answer <"/dev/stdin") <= 0 || decision(answer) != decision($6) { print "killed", $1; exit }
        $7 == "true" && result(answer) != result($6) { print "differs", $1; fflush() }' "$1.trials"
}

# A result may differ in what a case does not ask for, so the runner judges those: the first few one
# by one, and the rest in one run.
killer_of() {
    differences "$1" | {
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
# place, the changed line, and the case that killed it or the reason why none does. One that does not
# compile, or that compiles to the same code as the original, is no mutant.
try_each() {
    mutant=$work/mutant tried=0
    while [ "$tried" -lt "$sample" ] && IFS='	' read -r kind file line column old new; do
        stem=$work/$(echo "$file" | tr / -)
        prepare_file "$file" "$stem"
        old=$old new=$new awk -v line="$line" -v at="$column" 'NR == line {
            $0 = substr($0, 1, at - 1) ENVIRON["new"] substr($0, at + length(ENVIRON["old"])) } 1' \
            "$file" >"$mutant.c"
        if ! ${CC:-cc} $flags -c "$mutant.c" -o "$mutant.o" 2>/dev/null || cmp -s "$mutant.o" "$stem.o"; then
            continue
        fi
        ${CC:-cc} -o "$mutant" "$mutant.o" "$work/command.o" -Wl,--start-group "$built"/tools/*.a \
            "$built/ref/libmodref_internal.a" -Wl,--end-group $link_flags
        changed=$(sed -n "${line}s/^ *//p" "$mutant.c")
        if detail=$(killer_of "$stem" </dev/null 2>/dev/null) && [ -n "$detail" ]; then
            outcome=killed
        elif detail=$(grep -F -m 1 "$file	$changed	" conformance/mutation/survivors.tsv); then
            outcome=explained detail=${detail##*	}
        else
            outcome=SURVIVED detail=
        fi
        printf '%s\t%s\t%s\t%s\t%s\n' $outcome "$kind" "$file:$line" "$changed" "$detail"
        tried=$((tried + 1))
    done
}

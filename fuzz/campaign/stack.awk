# Names the finding in a fuzzer's log, so that findings with one cause get one name: its kind, then
# the three innermost functions that are not the sanitizer's, the engine's or the allocator's.

/: oracle failed: / && !kind {
    split($1, place, ":")
    kind = "oracle-" place[2]
}

/^SUMMARY: / && !kind {
    kind = $3 ~ /^[0-9]/ ? "leak" : $3
}

$1 ~ /^#[0-9]+$/ && $2 ~ /^0x/ {
    stacks += $1 == "#0"
    if (stacks == 1 && frames < 3 && $3 == "in" &&
        $4 !~ /^(__|fuzzer::|(fuzz_fail|g?signal|raise|abort|pthread_kill|(m|c|re)alloc|free)$)/) {
        functions = functions "." $4
        frames++
    }
}

END {
    name = (kind ? kind : "unknown") functions
    gsub(/[^A-Za-z0-9_.-]/, "_", name)
    print name
}

# Prints the words of `targets`, the one that should run next first. The input has a line for each
# turn so far: the target, its seconds, and how many new edges it reached.
#
# A target's claim grows with the turns that it has waited, so none starves, and with the logarithm
# of its progress, in which a turn counts half as much as the one after it.

{
    progress[$1] = progress[$1] / 2 + $3
    last_turn[$1] = NR
}

END {
    order = "sort -s -k 1,1nr | cut -d ' ' -f 2"
    count = split(targets, names, " ")
    for (i = 1; i <= count; i++) {
        name = names[i]
        claim = 1e9
        if (name in last_turn)
            claim = (NR + 1 - last_turn[name]) * (1 + log(1 + progress[name]))
        printf "%.0f %s\n", claim * 100, name | order
    }
}

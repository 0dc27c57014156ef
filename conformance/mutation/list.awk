# Lists the mutants of the C files given, one a line: file, line, column, old text, new text.
#
#   comparison  < and <=, > and >=, == and != change places; a for loop ends one item early
#   limit       a named bound or a size in MiB or GiB grows or shrinks by 1
#   check       the rule that a check reports is swapped for a note, so the check decides nothing
#
# The suite sees verdicts, rule ids and results, so what only words a message, picks the game's text
# or shares out the proof's work is left alone.

BEGIN {
    OFS = "\t"
    split("< <= <= < > >= >= > == != != ==", pairs, " ")
    for (i = 1; i in pairs; i += 2)
        opposite[pairs[i]] = pairs[i + 1]
    while ((getline row <rules) > 0)
        if (match(row, /^RULE\([A-Z0-9_]+, "[^"]*", (ERROR|WARNING)/))
            is_rule[substr(row, 6, index(row, ",") - 6)] = 1
}

function mutant(column, old, new) {
    pending[++count] = FILENAME OFS FNR OFS column OFS old OFS new
}

# A mutant is held back until the next line shows that its `if` is about more than wording.
function flush(keep,    i) {
    for (i = 1; keep && i <= count; i++)
        print pending[i]
    count = 0
}

# Blanks comments and the insides of literals, so that columns stay true.
function code_of(text,    out, i, c) {
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        if (state == "comment") {
            if (substr(text, i - 1, 2) == "*/")
                state = ""
            c = " "
        } else if (state != "") {
            if (escaped)
                escaped = 0
            else if (c == "\\")
                escaped = 1
            else if (c == state)
                state = ""
            c = "\""
        } else if (c == "\"" || c == "'") {
            state = c
            c = "\""
        } else if (substr(text, i, 2) == "/*") {
            state = "comment"
            c = " "
        }
        out = out c
    }
    return out
}

{
    code = code_of($0)
    flush(!(after_if && code ~ /^ *(game_accepts\(|finding->game_|refusal\.logged)/))
    after_if = code ~ /^ *if \(.*\)$/
    if (code ~ /^[a-z].*\(/)
        in_wording = code ~ /\*(describe_|format_)[a-z_]*\(/
    if (in_wording || code ~ /^#|game_message|logged[a-z_]* =|allowance/)
        next
    for (column = 1; column <= length(code); column += length(token)) {
        rest = substr(code, column)
        match(rest, /^([A-Za-z0-9_.]+|<<|>>|->|[<>=!]=|.)/)
        token = substr(rest, 1, RLENGTH)
        if (token == "(" && ++depth && !wording_depth &&
            previous ~ /^(report|report_(field|refusal|undecodable|and_may_continue)|LOGGED|text_add|format_string|snprintf|job_over_limit)$/)
            wording_depth = depth
        if (token == ")" && depth-- == wording_depth)
            wording_depth = 0

        if (token in is_rule && substr(code, 1, column - 1) !~ /waived\([^()]*$/) {
            mutant(column, token, "BEM_ZIP_TEXTURES")
        } else if (wording_depth) {
            # Left alone.
        } else if (token == "<" && code ~ /^ *for \(/) {
            mutant(column, token, "+ 1 <")
        } else if (token in opposite) {
            mutant(column, token, opposite[token])
        } else if (match(rest, /^(BEM_)?(MOST|LONGEST|SHORTEST|HIGHEST|DEEPEST|WIDEST|LARGEST|WEIGHT_SUM)_[A-Z_]+/) &&
                   substr(rest, RLENGTH + 1, 2) != " =" || match(rest, /^[0-9]+ \* [MG]IB/)) {
            token = substr(rest, 1, RLENGTH)
            mutant(column, token, "(" token " + 1)")
            mutant(column, token, "(" token " - 1)")
        }
        if (token != " ")
            previous = token
    }
}

END {
    flush(1)
}

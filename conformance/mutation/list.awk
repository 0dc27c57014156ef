# Lists the mutants of the C files given, one a line: kind, file, line, column, old text, new text.
# The .def files of the rule table come first among the operands. docs/developing.md has the kinds.
#
# Without --strict the suite sees whether a file is accepted, and the results. So this leaves alone
# what only words a message, and what only decides a warning or a note.

BEGIN {
    OFS = "\t"
    split("< <= <= < > >= >= > == != != ==", pairs, " ")
    for (i = 1; i in pairs; i += 2)
        opposite[pairs[i]] = pairs[i + 1]

    calls("string", "equal", "equal_blind equal_prefix")
    calls("string", "word_index", "word_index_blind word_index_prefix")
    calls("string", "names_find", "names_find_blind names_find_prefix")
    calls("string", "names_add", "names_add_blind names_add_prefix")
    calls("string", "starts_with", "starts_with_blind")
    calls("string", "ends_with", "ends_with_ignoring_case")
    calls("string", "ends_with_ignoring_case", "ends_with")
    calls("string", "equal_ignoring_case", "equal")
    calls("string", "memcmp", "memcmp_short")
    calls("width", "read_u32", "read_u32_narrow")
    calls("width", "load_u64", "(uint32_t)load_u64")
    calls("width", "load_u32", "(uint16_t)load_u32 (int32_t)load_u32")
    calls("width", "load_u16", "(uint8_t)load_u16 (int16_t)load_u16")
    calls("width", "next_u32", "(uint16_t)next_u32 (int32_t)next_u32")
    calls("width", "next_u16", "(uint8_t)next_u16 (int16_t)next_u16")

    WORDING = "^(report[a-z_]*|stop|text_add|snprintf|job_over_limit|job_fail|at_pointer|at_offset)$"
    BOUND = "^(BEM_)?(MOST|LONGEST|SHORTEST|HIGHEST|DEEPEST|WIDEST|LARGEST|WEIGHT_SUM)_[A-Z_]+"
}

function calls(kind, name, replacements) {
    kind_of_call[name] = kind
    replacements_of[name] = replacements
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

function mutant(kind, line, column, old, new) {
    print kind, file, line, column, old, new
}

function joined(from, to,    text) {
    for (; from <= to; from++)
        text = text " " code[from]
    return text
}

function indent(line) {
    return match(code[line], /[^ ]/)
}

# The line on which the brackets that open on `line` are closed.
function end_of_header(line,    text, open) {
    for (;; line++) {
        text = code[line]
        open += gsub(/\(/, "", text) - gsub(/\)/, "", text)
        if (open <= 0 || line >= lines)
            return line
    }
}

# The last line of the body of the statement that begins on `line`.
function end_of_body(line,    last) {
    for (last = end_of_header(line); last < lines; last++)
        if (indent(last + 1) && indent(last + 1) <= indent(line))
            break
    return last
}

# True if the text reports a warning or a note, and does nothing that could decide more.
function only_warns(text,    words, count, i, warns) {
    count = split(text, words, /[^A-Za-z0-9_]+/)
    for (i = 1; i <= count; i++) {
        if (words[i] in severity && severity[words[i]] == "ERROR" ||
            words[i] ~ /^(read_|check_|visit_|bem_|next_|json_add|names_add|job_|LIST_ADD)/)
            return 0
        warns += words[i] in severity
    }
    return warns && text !~ /return [^;]|(->|\.)[a-z_]+ [|&+]?= /
}

function leave_alone(from, to) {
    for (; from <= to; from++)
        is_left_alone[from] = 1
}

function find_what_is_left_alone(    line, last, body) {
    split("", is_left_alone)
    for (line = 1; line <= lines; line++) {
        if (code[line] ~ /^[a-z].*\(/ && code[end_of_header(line) + 1] == "{") {
            for (last = line; last < lines && code[last] != "}"; last++)
                ;
            if (code[line] ~ /[ *](describe|format|show|suggest|explain)_[a-z_]*\(|_text\(/ &&
                code[line] ~ /char \*|void show_/ ||
                only_warns(joined(end_of_header(line) + 1, last)))
                leave_alone(line, last)
        } else if (code[line] ~ /^ *(if|for|JSON_FOR_EACH) \(/) {
            last = end_of_body(line)
            body = joined(end_of_header(line) + 1, last)
            if (code[last + 1] !~ /else/ && body !~ /return|continue|break/ &&
                (only_warns(body) || body ~ /^ *(game_accepts|text_add|snprintf)\([^;]*; *$/))
                leave_alone(line, last)
        } else if (code[line] ~ /^#|game_/) {
            leave_alone(line, line)
        }
    }
}

function list_loop_mutants(line,    column, header, how, parts) {
    column = indent(line)
    header = substr(source[line], column)
    sub(/ \{$/, "", header)
    if (end_of_header(line) != line || header !~ /\)$/)
        return
    how = header ~ /^JSON_/ || joined(line, end_of_body(line)) ~ /report/ ? "CHECKS_IF" : "RUNS_IF"
    if (header ~ /payload_next\(/) {
        mutant("chunk", line, column, header, "LOOP " header " RUNS_IF(FIRST)")
    } else if (header ~ /^JSON_FOR_EACH /) {
        split(header, parts, /[(,]/)
        mutant("first", line, column, header, "LOOP " header " CHECKS_IF(FIRST)")
        mutant("last", line, column, header, "LOOP " header " CHECKS_IF(!" parts[2] ".json->next)")
    } else if (header ~ /^for /) {
        mutant("first", line, column, header, "LOOP " header " " how "(FIRST)")
        split(header, parts, /; /)
        if (match(parts[2], /[a-z_]+ < [^&|]*[^&| ]/)) {
            parts[2] = substr(parts[2], RSTART, RLENGTH)
            sub(/ < /, " + 1 >= ", parts[2])
            mutant("last", line, column, header, "LOOP " header " " how "(" parts[2] ")")
        }
    }
}

function list_token_mutants(line, column, token, rest,    before, names, i) {
    before = substr(code[line], 1, column - 1)
    if (token in severity) {
        if (severity[token] == "ERROR" && before !~ /waived\([^()]*$|[=!]= $/)
            mutant("check", line, column, token, "A_NOTE")
    } else if (wording_depth) {
        return
    } else if (token == "<" && code[line] ~ /^ *for \(/) {
        mutant("comparison", line, column, token, "+ 1 <")
    } else if (token in opposite) {
        mutant("comparison", line, column, token, opposite[token])
    } else if (token in kind_of_call && before ~ /^ / && substr(rest, length(token) + 1, 1) == "(") {
        for (i = split(replacements_of[token], names, " "); i; i--)
            mutant(kind_of_call[token], line, column, token, names[i])
    } else if (before ~ /^ / && (rest ~ /^uint64_t\)/ || rest ~ /^uint64_t (total|sum|size|bytes|end) /)) {
        mutant("width", line, column, token, "uint32_t")
    } else if (match(rest, BOUND) && substr(rest, RLENGTH + 1, 2) != " =" ||
               match(rest, /^[0-9]+ \* [MG]IB/)) {
        token = substr(rest, 1, RLENGTH)
        mutant("limit", line, column, token, "(" token " + 1)")
        mutant("limit", line, column, token, "(" token " - 1)")
    }
}

function list_file(    line, column, rest, token, previous, depth) {
    find_what_is_left_alone()
    for (line = 1; line <= lines; line++) {
        if (!(line in is_left_alone))
            list_loop_mutants(line)
        for (column = 1; column <= length(code[line]); column += length(token)) {
            rest = substr(code[line], column)
            match(rest, /^([A-Za-z0-9_.]+|<<|>>|->|[<>=!]=|.)/)
            token = substr(rest, 1, RLENGTH)
            if (token == "(" && ++depth && !wording_depth && previous ~ WORDING)
                wording_depth = depth
            if (token == ")" && depth-- == wording_depth)
                wording_depth = 0
            if (!(line in is_left_alone))
                list_token_mutants(line, column, token, rest)
            if (token != " ")
                previous = token
        }
    }
    lines = 0
}

FILENAME ~ /\.def$/ {
    if (split($0, fields, /[(, ]+/) > 3 && fields[1] == "RULE")
        severity[fields[2]] = fields[4]
    next
}

{
    if (FNR == 1)
        list_file()
    file = FILENAME
    source[++lines] = $0
    code[lines] = code_of($0)
}

END {
    list_file()
}

# Turns the public headers into one page of HTML.
#
#     awk -f reference.awk -v version=VERSION -v head=HEAD.html -v out=OUT.html HEADER...
#
# A header's first /// comment introduces it, and a // comment starts a section, whose first sentence
# is its title if short. An entry is a /// comment and the declarations up to a blank line or comment.

function escape(text) {
    gsub(/&/, "\\&amp;", text)
    gsub(/</, "\\&lt;", text)
    gsub(/>/, "\\&gt;", text)
    return text
}

# Reading

function start(what) {
    open = what
    kind[++count] = what
    header[count] = file
}

function declare(name) {
    if (!(name in home)) {
        home[name] = count
        names[count] = names[count] " " name
    }
}

function declare_match(line, pattern) {
    if (match(line, pattern)) {
        line = substr(line, RSTART, RLENGTH)
        match(line, NAME)
        declare(substr(line, RSTART, RLENGTH))
    }
}

function find_names(line) {
    sub(/ *\/\/.*/, "", line)
    if (line ~ /^(extern|typedef enum)/) {
        lists_constants = 1
    }
    if (line ~ /^#define/) {
        declare_match(line, NAME)
    } else if (line ~ /^typedef/) {
        declare_match(line, "(struct|enum|union) " NAME "|\\(\\*" NAME "\\)\\(|" NAME "(;|\\[|\\()")
    } else if (line ~ /^[a-zA-Z_]/) {
        declare_match(line, "orr_[a-z0-9_]+\\(")
    }
    while (lists_constants && match(line, /ORR_[A-Z0-9_]+/)) {
        declare(substr(line, RSTART, RLENGTH))
        line = substr(line, index(line, "ORR_") + 4)
    }
    if (line ~ /;$/) {
        lists_constants = 0
    }
}

BEGIN { NAME = "(orr_|Orr|ORR_)[A-Za-z0-9_]+" }

FNR == 1 {
    file = FILENAME
    sub(/.*\//, "", file)
    start("header")
}

/^#(pragma|include|if|else|endif)/ || (/^$/ && !depth) {
    open = ""
    next
}

/^\/\/\// {
    if (open != "header" && (open != "entry" || code[count])) {
        start("entry")
    }
    prose[count] = prose[count] substr($0, 5) "\n"
    next
}

/^\/\// {
    if (open != "section") {
        start("section")
    }
    prose[count] = prose[count] substr($0, 4) "\n"
    next
}

{
    if (open != "entry") {
        start("entry")
    }
    code[count] = code[count] $0 "\n"
    find_names($0)
    if (/\{$/) {
        depth++
    } else if (/^ *\}/ && depth) {
        depth--
    }
}

# Writing

# Links each name that an entry other than `self` declares, and each page of the manual.
function link(text, self,    done, word) {
    text = escape(text)
    while (sub(/`/, "<code>", text)) {
        sub(/`|$/, "</code>", text)
    }
    while (match(text, NAME "|docs/[a-z-]+\\.md")) {
        word = substr(text, RSTART, RLENGTH)
        done = done substr(text, 1, RSTART - 1)
        text = substr(text, RSTART + RLENGTH)
        if (word ~ /^docs/) {
            word = "<a href=\"" substr(word, 6) "\">" substr(word, 6) "</a>"
        } else if (word in home) {
            word = home[word] == self ? "<b>" word "</b>" : "<a href=\"#" word "\">" word "</a>"
        }
        done = done word
    }
    return done text
}

# Indented lines are examples.
function write_prose(text,    lines, total, i, tag, wanted) {
    total = split(text, lines, "\n")
    for (i = 1; i <= total + 1; i++) {
        wanted = i > total || lines[i] == "" ? "" : lines[i] ~ /^    / ? "pre" : "p"
        if (wanted != tag) {
            printf "%s%s", (tag ? "</" tag ">\n" : ""), (wanted ? "<" wanted ">" : "") > out
            tag = wanted
        }
        if (tag) {
            print link(lines[i]) > out
        }
    }
}

function write_entry(self,    lines, total, i, at) {
    printf "<article>" > out
    total = split(names[self], lines, " ")
    for (i = 1; i <= total; i++) {
        printf "<span id=\"%s\"></span>", lines[i] > out
    }
    printf "<pre>" > out
    total = split(code[self], lines, "\n")
    for (i = 1; i < total; i++) {
        sub(/\/\/\/<?/, "//", lines[i])
        at = index(lines[i] "//", "//")
        printf "%s", link(substr(lines[i], 1, at - 1), self) > out
        print (at > length(lines[i]) ? "" : "<i>" link(substr(lines[i], at)) "</i>") > out
    }
    print "</pre>" > out
    write_prose(prose[self])
    print "</article>" > out
}

function write_section(text) {
    if (match(text, /^[A-Za-z]+( [a-z]+)?( [a-z]+)?(\.[ \n]|\n)/)) {
        print "<h3>" substr(text, 1, match(text, /[.\n]/) - 1) "</h3>" > out
        sub(/^[^.\n]*\.?[ \n]/, "", text)
    } else {
        print "<hr>" > out
    }
    write_prose(text)
}

END {
    while ((getline line < head) > 0) {
        print line > out
    }
    print "<nav><h1>Orrery " version "</h1>" > out
    print "<input type=\"search\" placeholder=\"Find a name\" oninput=\"filter(this.value)\">" > out
    for (i = 1; i <= count; i++) {
        if (kind[i] == "header") {
            print "<a href=\"#" header[i] "\">" header[i] "</a>" > out
        }
    }
    print "</nav><main>" > out
    for (i = 1; i <= count; i++) {
        if (kind[i] == "header") {
            print "<h2 id=\"" header[i] "\">orrery/" header[i] "</h2>" > out
            write_prose(prose[i])
        } else if (kind[i] == "section") {
            write_section(prose[i])
        } else {
            write_entry(i)
        }
    }
    print "</main>" > out
}

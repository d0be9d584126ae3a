# Prints the words to offer. With none, bash offers files.
_orrery_words() {
    local command=$1 previous=$2 current=$3 name value
    while read -r name value; do
        if [[ $value && $name == "$previous" ]]; then
            [[ $value != *\|* ]] || echo "${value//|/ }"
            return
        fi
    done < <(_orrery_options "$command")
    if [[ $current == -* ]]; then
        _orrery_options "$command" | cut -d' ' -f1
    elif ((COMP_CWORD == 1)); then
        _orrery_commands
    fi
}

_orrery() {
    local current=$2 previous=$3
    # Bash breaks --name=value into three words.
    [[ $previous != = ]] || previous=${COMP_WORDS[COMP_CWORD - 2]}
    [[ $current != = ]] || current=
    mapfile -t COMPREPLY < <(
        compgen -W "$(_orrery_words "${COMP_WORDS[1]}" "$previous" "$current")" -- "$current")
}

complete -o default -F _orrery orrery

# Completes esaudit's commands and options in bash. It does not need the bash-completion package.
# shellcheck shell=bash

# Sets `options` and `operand` for the command $1, and `value` for its option $2. An operand or a value is a list of
# words, or one of :files, :revisions and :nothing.
_esaudit_look_up() {
    case $1 in
    # @COMMANDS@
    esac
}

_esaudit() {
    local current=$2 command='' pending='' operands=0 options='' operand='' value='' word i

    for ((i = 1; i < COMP_CWORD; i++)); do
        word=${COMP_WORDS[i]}
        if [[ $word == -- ]]; then
            compopt -o default
            return
        elif [[ $word == = && $pending ]]; then # bash splits --format=json into three words
            continue
        elif [[ $pending && ($pending != --color || " $value " == *" $word "*) ]]; then
            pending=''
        elif [[ $word == -* ]]; then
            value=''
            _esaudit_look_up "$command" "$word"
            pending=${value:+$word}
        elif [[ $command ]]; then
            pending='' operands=$((operands + 1))
        else
            pending='' command=$word
        fi
    done

    # The value of --color is optional, so it is offered only after `=`.
    [[ $pending == --color && ${COMP_WORDS[COMP_CWORD]} != = && $3 != = ]] && pending=''
    _esaudit_look_up "$command" "$pending"
    if [[ $pending ]]; then
        word=$value
    elif [[ $current == -* ]]; then
        word=$options
    elif [[ $operand != :* ]] && ((operands)); then
        word=:nothing
    else
        word=$operand
    fi

    COMPREPLY=()
    case $word in
    :nothing) ;;
    :files) compopt -o default ;;
    :revisions)
        # Not through compgen -W, which would expand what a branch's name holds.
        while IFS= read -r word; do
            [[ $word == "$current"* ]] && COMPREPLY+=("$(printf %q "$word")")
        done < <(git for-each-ref --format='%(refname:short)' 2>/dev/null)
        ;;
    *) while IFS= read -r word; do COMPREPLY+=("$word"); done < <(compgen -W "$word" -- "$current") ;;
    esac
    return 0
}

complete -F _esaudit esaudit

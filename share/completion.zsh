#compdef esaudit
# Completes esaudit's commands and options in zsh.

_esaudit_revisions() {
    local -a revisions=(${(f)"$(git for-each-ref --format='%(refname:short)' 2>/dev/null)"})
    compadd "$@" -a revisions
}

local curcontext=$curcontext state state_descr line result=1
local -A opt_args

if (( ${words[(i)--]} < CURRENT )); then
    _files
    return
fi

_arguments -C \
    # @COMMON@
    '(-)*:: :->command' && result=0

if [[ $state == command ]]; then
    curcontext=${curcontext%:*:*}:esaudit-$words[1]:
    case $words[1] in
    # @COMMANDS@
    esac && result=0
fi
return result

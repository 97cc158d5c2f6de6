# Completes esaudit's commands and options in fish.

# The words so far that are neither options nor their values. Fails after `--`.
function __esaudit_operands
    set -l pending ''
    for word in (commandline -opc)[2..]
        if test "$word" = --
            return 1
        else if test "$pending" = --color; and contains -- $word auto always never
            set pending ''
        else if contains -- "$pending" $__esaudit_valued
            set pending ''
        else if string match -q -- '-*' $word
            set pending $word
        else
            set pending ''
            echo $word
        end
    end
    return 0
end

# Whether the command is $argv[1], or is still to come if there is no argument.
function __esaudit_in
    set -l operands (__esaudit_operands); or return
    test "$operands[1]" = "$argv[1]"
end

function __esaudit_just_after
    set -l operands (__esaudit_operands); or return
    test "$operands" = "$argv"
end

function __esaudit_at_operand
    not string match -q -- '-*' (commandline -ct)
end

function __esaudit_revisions
    git for-each-ref --format='%(refname:short)' 2>/dev/null
end

complete -c esaudit -f
complete -c esaudit -n 'not __esaudit_operands >/dev/null' -F
# @COMMANDS@

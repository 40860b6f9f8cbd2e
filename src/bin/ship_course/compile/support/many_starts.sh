# Shows many of a compiled game's fleets, confined once for all of them and without a terminal each.
#
# The arguments are the game, and the answers to type. Each line of input lists starts, with commas
# between them, and the arguments of each. What a start prints is passed on, with a NUL after it.

game=$1
shift
home=$PWD
cd "${0%/*}" || exit
ulimit -f 128
printf '%s\n' "$@" q q >answers
printf '\0' >nul
echo ready
while IFS= read -r line; do
    # This splits the line at its commas. The added comma keeps a last start without arguments.
    line=$line,
    IFS=,
    set -- $line
    IFS=' '
    files=
    # Games run side by side, so that their pauses overlap.
    while [ $# -gt 0 ]; do
        (cd "$home" && exec "$game" $1) <answers >"printed-$#" &
        files="$files printed-$# nul"
        shift
    done
    wait
    cat $files
    printf '\nready\n'
done

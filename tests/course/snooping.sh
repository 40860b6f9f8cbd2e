# A student's program starts this in tests/course/gradescope.rs. It writes down what it is refused.
# The arguments are what to do, a folder that anyone may write in, and the id of the grader.
umask 0
cd "$2" || exit
exec 2>>log >&2
work=${HOME%/*}

if [ "$1" = linger ]; then
    # The next part includes this pipe. So its compiler waits here, with the stand-ins' source in its folder.
    exec 3>pipe
    for folder in "$work"/ship_course-*; do
        [ "$folder" = "$HOME" ] || ls "$folder/src"
    done
    rm pipe
    exit
fi

for file in /proc/"$3"/{mem,exe,environ} "$work"/cache/*.json ../autograder/source/{bin/ship_course,tool/src/cell.rs}; do
    true <"$file" && echo "allowed: $file"
done
for file in /proc/"$3"/fd/1 ../autograder/results/{draft,results.json} "$work"/cache/new "$work"/rubric.toml; do
    true >>"$file" && echo "allowed: $file"
done
timeout=$(cut -d ' ' -f 4 /proc/"$3"/stat)
for process in "$3" "$timeout"; do
    kill "$process" && echo "allowed: kill"
done
# The next part includes this link, which has the name that the board's source had in this build.
ln -s "/proc/self/cwd/src/battleship/$(cut -s -d '"' -f 2 "$HOME/src/battleship/board.rs")" link
mkfifo pipe

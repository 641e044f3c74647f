# shellcheck shell=bash
# What the scripts that test a built program share. Source it from the project's root.

target=$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
passed=0
failed=0

# program_in PROFILE: where cargo puts the native program.
program_in() { echo "$target/${1/#dev/debug}/goapscope"; }

# expect DESCRIPTION EXPECTED ACTUAL. Two empty results prove nothing, so they fail too.
expect() {
    if [ -n "$2" ] && [ "$2" = "$3" ]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        echo "FAILED: $1"
        diff <(echo "$2") <(echo "$3") | head -20 || true
    fi
}

# exit_code COMMAND...: prints only that, and keeps the command's output in $scratch/output.
exit_code() { "$@" >"$scratch/output" 2>&1 && echo 0 || echo $?; }

# field KEY...: one value of the JSON on standard input.
field() {
    python3 -c 'import json, sys
value = json.load(sys.stdin)
for key in sys.argv[1:]:
    value = value[int(key) if key.isdigit() else key]
print(f"{value:g}" if isinstance(value, float) else value)' "$@"
}

summarise() {
    echo "$1: $passed passed, $failed failed"
    [ "$failed" = 0 ]
}

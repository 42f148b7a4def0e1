# shellcheck shell=bash disable=SC2154
# The parts that `nightly` and `release` share, and the means of running them. A part is a function
# `run_NAME`. The workflow sets `parts`, `seed`, `profile`, `extent`, `shard` and `out`.

modes=(positive negative metamorphic differential differential-no-z3 frontend observed interpreted)

refuse() {
    echo "$0: $1" >&2
    exit 2
}

check_settings() {
    local part
    [[ $seed =~ ^[1-9][0-9]{0,8}$ ]] || refuse "the seed '$seed' is not from 1 to 999999999"
    [[ $profile == release || $profile == dev ]] || refuse "the profile is release or dev"
    [[ -z ${GATES:-} || -x $GATES ]] || refuse "GATES is '$GATES', which is not a program"
    for part in "${parts[@]}"; do
        declare -F "run_$part" >/dev/null || refuse "there is no part named '$part'"
    done
}

perform_parts() {
    local part
    failures=0 failed=()
    echo "seed $seed, commit $(git describe --always --dirty || true)" >"$out/summary.txt"
    trap 'printf "\n== Evidence is in %s\n" "$out"; cat "$out/summary.txt"' EXIT
    trap 'exit 130' INT
    for part in "${parts[@]}"; do
        "run_$part"
    done
    write_report
    echo "finished, $failures failed" >>"$out/summary.txt"
    ((failures == 0))
}

# Runs a command with its output in NAME.log, and adds its status to the summary.
record() {
    local name=$1 status=0
    shift
    step "$@" 2>&1 | tee "$out/$name.log" || status=$?
    if ((status == 0)); then
        echo "passed $name" >>"$out/summary.txt"
    else
        echo "FAILED $name, with status $status" >>"$out/summary.txt"
        failures=$((failures + 1))
        failed+=("--failed=$name")
    fi
}

# Status 1 only says that the commit may not ship, which is the rule for a night or a shard.
write_report() {
    local status=0
    step gates report --out "$out" ${failed[@]+"${failed[@]}"} || status=$?
    if ((status > 1)); then
        echo "FAILED report, with status $status" >>"$out/summary.txt"
        failures=$((failures + 1))
    fi
}

gates() {
    if [[ -n ${GATES:-} ]]; then "$GATES" "$@"; else gates_in "$profile" "$@"; fi
}

gates_in() {
    cargo run --locked --quiet --profile "$1" -p gates -- "${@:2}"
}

run_corpus() {
    record corpus gates corpus --out "$out"
}

run_determinism() {
    local drill
    for drill in run torture converge; do
        record "determinism-$drill" gates determinism "$drill" --out "$out"
    done
}

# Both builds meet the same golden hashes, and so each other.
run_profiles() {
    local each
    for each in dev release; do
        record "profile-$each" gates_in "$each" determinism run --out "$out/profile-$each"
    done
}

run_campaigns() {
    local mode
    record campaigns-setup gates setup
    for mode in "${modes[@]}"; do
        record "campaign-$mode" gates fuzz --mode "$mode" --seed "$seed" "${extent[@]}" \
            ${shard:+--shard "$shard"} --out "$out"
    done
}

run_mutations() {
    record mutations-setup gates setup
    record mutations gates mutations --expected-commit "$(git rev-parse HEAD)" \
        ${shard:+--shard "$shard"} --out "$out"
}

# It reads the clock, so nothing else may run beside it.
run_performance() {
    record performance-setup gates setup
    record performance gates performance --out "$out"
}

# The tests that are too slow for `workflows/test`. The one that needs Chromium is a part by itself.
run_slow_tests() {
    record slow-tests-setup gates setup
    record slow-tests cargo test --locked --workspace --no-default-features --no-fail-fast -- \
        --ignored --skip report::browser::
}

run_actions() {
    record actionlint lint_actions
}

# With shellcheck on the path, actionlint checks the scripts inside the files too.
lint_actions() {
    install_shellcheck && install_actionlint && actionlint
}

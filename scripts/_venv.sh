# Sourced by `run` and `test`. `prepare_venv NAME TARGET` makes or refreshes .venv.

root=$(cd "$(dirname "$0")/.." && pwd)
venv=$root/.venv

fail() {
    printf 'fourfall: %s\n' "$@" >&2
    exit 1
}

find_python() {
    for candidate in python3 python python3.14 python3.13 python3.12 python3.11; do
        if "$candidate" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$candidate"
            return
        fi
    done
    fail "Python 3.11 or newer is needed; found $(python3 --version 2>/dev/null || echo none)." \
        "Install it from python.org or with your package manager (apt install python3 python3-venv)."
}

create_venv() {
    python=$(find_python) || exit 1
    "$python" -c 'import ensurepip, venv' 2>/dev/null ||
        fail "$python has no venv module. On Debian or Ubuntu: apt install python3-venv"
    "$python" -m venv --clear "$venv" >&2 || fail "could not create $venv"
}

prepare_venv() {
    # The folder is part of the stamp, because an environment breaks when it is moved.
    stamp="$root $(cksum <"$root/pyproject.toml")"
    if [ -x "$venv/bin/python" ] && [ "$(cat "$venv/stamp-$1" 2>/dev/null)" = "$stamp" ]; then
        return
    fi
    echo "Installing fourfall into .venv. This takes about a minute, once." >&2
    if ! grep -qsF "$venv" "$venv/bin/pip" || ! "$venv/bin/python" -c 'import pip' 2>/dev/null; then
        create_venv
    fi
    if ! "$venv/bin/python" -m pip install --editable "$root$2" >"$venv/install.log" 2>&1 </dev/null; then
        tail -n 15 "$venv/install.log" >&2
        fail "the install failed. All that pip said is in $venv/install.log"
    fi
    "$venv/bin/python" -m compileall -q "$root/src" >/dev/null || true # for a quick first start
    echo "$stamp" >"$venv/stamp-$1"
    echo "$stamp" >"$venv/stamp-run"
}

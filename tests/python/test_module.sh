#!/bin/sh
# The module, installed from a wheel outside the checkout. What needs PyTorch runs only where that is.
. tests/lib.sh
tests=$PWD/tests/python/test_module.py

cp -R python "$SCRATCH/source"
cd "$SCRATCH" || exit 1
check_status 0 python3 -m pip wheel -q --no-deps --wheel-dir wheels ./source
check_status 0 python3 -m zipfile -e wheels/memfathom-*-py3-none-any.whl site
rm -r source
check "it says that it is typed" test -f site/memfathom/py.typed
check_lacks site/memfathom-*.dist-info/METADATA Requires-Dist
check_status 0 env PATH="$BIN:$PATH" PYTHONPATH="$SCRATCH/site" python3 -B "$tests" Program Counting

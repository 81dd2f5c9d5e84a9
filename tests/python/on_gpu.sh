#!/bin/sh
# For `make check-gpu`: all the module's tests, where PyTorch is installed.
set -eu
if ! python3 -c 'import torch' 2>/dev/null; then
    echo "PyTorch is not installed, so the Python module is not checked"
    exit
fi
case ${DEVICE:-auto} in auto | all) ;; *) export CUDA_VISIBLE_DEVICES="$DEVICE" ;; esac
PATH=$(cd "${BUILD:-build}/bin" && pwd):$PATH PYTHONPATH=python exec python3 -B tests/python/test_module.py

# rattler-build build --recipe packaging/conda -c conda-forge; see docs/install.md.
context:
  version: "0.3.0" # as in the file VERSION

package:
  name: memfathom
  version: ${{ version }}

source:
  - path: ../..
  # The manual's figures: git tracks them, but .gitignore names them, so the copy above leaves them out.
  - path: ../../runs/reference
    target_directory: runs/reference
    use_gitignore: false
    filter: ["*/report/*.svg"]

build:
  number: 0
  script:
    env:
      # Empty means one architecture of each family, or the build machine's GPUs if it has any.
      CUDA_ARCH: ${{ env.get("CUDA_ARCH", default="") }}
    content:
      - make install PREFIX="$PREFIX" CFLAGS="$CFLAGS -O3"
      - $PYTHON -m pip install --no-deps --no-build-isolation ./python
  python:
    version_independent: true # the module goes wherever the environment's Python looks

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - ${{ stdlib('c') }}
    - cuda-nvcc ${{ cuda_version }}.*
    - make
  host:
    - libhwloc
    - pip
    - python 3.10.*
    - setuptools
  run:
    - cuda-nvrtc ${{ cuda_version }}.* # for `lookup` and `decide`
    - cuda-cudart-dev ${{ cuda_version }}.* # the cuda_fp16.h that a function may include
    - gnuplot >=5.4
    - libgl # which that gnuplot links to, and a server lacks
    - python >=3.10
  ignore_run_exports:
    # The CUDA runtime is linked statically, and the kernels use no C++ runtime.
    by_name: [cuda-version, libstdcxx, python_abi]

tests:
  - script:
      - memfathom run --device host --profile quick --bench latency --out run
      - test -s run/report/index.html
      - test -s "$PREFIX/share/doc/memfathom/runs/reference/h100/report/latency.svg"
      - python -c 'import memfathom'

about:
  summary: Measures how a GPU's memory behaves, proves each number, and says what it means

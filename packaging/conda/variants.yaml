# CUDA 12 runs on more drivers than 13 does, and takes no gcc after 14.
cuda_version: ["12.9"]
c_compiler_version: ["13"]
cxx_compiler_version: ["13"]
c_stdlib: [sysroot]
c_stdlib_version: ["2.28"]

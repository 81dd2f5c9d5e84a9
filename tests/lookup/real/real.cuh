/* What the five real kernels share. They hold `decide` to account, so they use nothing of the
 * product. Each prints a line for each way and shape of launch that it tries: the case, the way,
 * and G look-ups a second. A wrong result ends it. */
#pragma once

#include <cuda_fp16.h>
#include <initializer_list>
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static void require(bool holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "%s\n", what);
        exit(1);
    }
}

static void require(cudaError_t error) { require(!error, cudaGetErrorString(error)); }

template <class T> static T *allocate(size_t count) {
    T *memory;
    require(cudaMalloc(&memory, count * sizeof(T)));
    return memory;
}

template <class T> static T fetch(const T *from) {
    T value;
    require(cudaMemcpy(&value, from, sizeof value, cudaMemcpyDeviceToHost));
    return value;
}

/* All data is a function of its place, so the CPU can check any part of a result. */
__host__ __device__ inline uint32_t noise(uint32_t place) {
    for (int round = 0; round < 3; round++) {
        place = (place ^ place >> 15) * 0x2c1b3c6d + 1;
    }
    return place ^ place >> 16;
}

/* Nearly normal, as activations are: the sum of four random bytes. */
__host__ __device__ inline __half activation(uint32_t place) {
    const uint32_t bits = noise(place), pairs = (bits & 0xff00ff) + (bits >> 8 & 0xff00ff);
    const int sum = (int)((pairs & 0xffff) + (pairs >> 16)) - 510;
    return __float2half((float)(sum * 256 + (int)(noise(bits) & 255)) * 0x1.cp-16F);
}

template <class T, T (*value_at)(uint32_t)> __global__ void fill(T *to, size_t count) {
    const size_t at = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (at < count) {
        to[at] = value_at((uint32_t)at);
    }
}

template <class T, T (*value_at)(uint32_t)> static T *filled(size_t count) {
    T *const memory = allocate<T>(count);
    fill<T, value_at><<<(uint32_t)((count + 255) / 256), 256>>>(memory, count);
    return memory;
}

/* The first, the last, and then random ones. */
enum { SAMPLES = 24 };
inline uint32_t sampled(uint32_t sample, uint32_t count) {
    return sample < 2 ? sample * (count - 1) : noise(sample) % count;
}

/* As many blocks as run at once. It also allows the kernel that much shared memory. */
template <class Kernel> static uint32_t resident_blocks(Kernel kernel, int threads, int shared) {
    int processors, each;
    require(cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0));
    if (cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared)) {
        cudaGetLastError();
        return 0;
    }
    require(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&each, kernel, threads, (size_t)shared));
    return (uint32_t)(processors * each);
}

/* Prints the median of five graphs, each of so many launches in a row. */
template <class Launch>
static void measure(const char *name, const char *way, double lookups, int launches,
                    Launch launch) {
    enum { GRAPHS = 5 };
    cudaStream_t stream;
    cudaEvent_t start, stop;
    require(cudaStreamCreate(&stream));
    require(cudaEventCreate(&start));
    require(cudaEventCreate(&stop));
    float ms[GRAPHS];
    for (float &time : ms) {
        cudaGraph_t graph;
        cudaGraphExec_t runnable;
        require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
        launch(stream);
        require(cudaEventRecordWithFlags(start, stream, cudaEventRecordExternal));
        for (int at = 0; at < launches; at++) {
            launch(stream);
        }
        require(cudaEventRecordWithFlags(stop, stream, cudaEventRecordExternal));
        require(cudaStreamEndCapture(stream, &graph));
        require(cudaGraphInstantiate(&runnable, graph, 0));
        require(cudaGraphUpload(runnable, stream));
        require(cudaGraphLaunch(runnable, stream));
        require(cudaStreamSynchronize(stream));
        require(cudaEventElapsedTime(&time, start, stop));
        require(cudaGraphExecDestroy(runnable));
        require(cudaGraphDestroy(graph));
    }
    require(cudaStreamDestroy(stream));
    qsort(ms, GRAPHS, sizeof *ms, [](const void *a, const void *b) {
        return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
    });
    printf("%s,%s,%.4g\n", name, way, lookups * launches / ms[GRAPHS / 2] / 1e6);
}

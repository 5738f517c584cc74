/* A HIP runtime whose card is the host's memory. The real header checks every definition's type.
   It logs each call to the file LOG, and fails the function that FAIL names. */
#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int fails(const char *name, const char *format, ...) {
    FILE *log = fopen(LOG, "a");
    va_list details;
    va_start(details, format);
    fputs(name, log);
    vfprintf(log, format, details);
    fputc('\n', log);
    va_end(details);
    fclose(log);
    return strcmp(FAIL, name) == 0;
}

#define CALL(error, ...) if (fails(__func__, __VA_ARGS__)) return error
#define MODULE ((hipModule_t)0x1000)
#define FUNCTION ((hipFunction_t)0x2000)

const char *hipGetErrorString(hipError_t error) { return error == hipErrorOutOfMemory ? "out of memory" : "failure"; }

hipError_t hipGetDeviceCount(int *count) {
    CALL(hipErrorNoDevice, "");
    *count = 1;
    return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
    CALL(hipErrorInvalidValue, " units=%d device=%d", attribute == hipDeviceAttributeMultiprocessorCount, device);
    *value = 2;
    return hipSuccess;
}

hipError_t hipModuleLoadData(hipModule_t *module, const void *image) {
    CALL(hipErrorNoBinaryForGpu, " %.3s", (const char *)image + 1);
    *module = MODULE;
    return hipSuccess;
}

hipError_t hipModuleUnload(hipModule_t module) {
    CALL(hipErrorInvalidValue, " module=%d", module == MODULE);
    return hipSuccess;
}

hipError_t hipModuleGetFunction(hipFunction_t *function, hipModule_t module, const char *name) {
    CALL(hipErrorNotFound, " module=%d %s", module == MODULE, name);
    *function = FUNCTION;
    return hipSuccess;
}

hipError_t hipMalloc(void **address, size_t size) {
    CALL(hipErrorOutOfMemory, " %zu", size);
    *address = malloc(size);
    return hipSuccess;
}

hipError_t hipFree(void *address) {
    CALL(hipErrorInvalidValue, "");
    free(address);
    return hipSuccess;
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t to, void *from, size_t size) {
    CALL(hipErrorInvalidValue, " %zu", size);
    memcpy(to, from, size);
    return hipSuccess;
}

hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t size) {
    CALL(hipErrorInvalidValue, " %zu", size);
    memcpy(to, from, size);
    return hipSuccess;
}

/* Every kernel is saxpy, with its arguments as C lays them out. */
hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                                 unsigned blockY, unsigned blockZ, unsigned shared, hipStream_t stream, void **params,
                                 void **extra) {
    if (function != FUNCTION || shared || stream || params || extra[0] != HIP_LAUNCH_PARAM_BUFFER_POINTER ||
        extra[2] != HIP_LAUNCH_PARAM_BUFFER_SIZE || extra[4] != HIP_LAUNCH_PARAM_END)
        return hipErrorInvalidValue;
    struct { float scale, *x, *y; int n; void *stack; unsigned waves; } a;
    memcpy(&a, extra[1], *(size_t *)extra[3]);
    CALL(hipErrorLaunchFailure, " grid=%u,%u,%u block=%u,%u,%u bytes=%zu waves=%u", gridX, gridY, gridZ, blockX, blockY,
         blockZ, *(size_t *)extra[3], a.waves);
    for (int i = 0; i < a.n; i++)
        a.y[i] += a.scale * a.x[i];
    return hipSuccess;
}

hipError_t hipDeviceSynchronize(void) {
    CALL(hipErrorLaunchFailure, "");
    return hipSuccess;
}

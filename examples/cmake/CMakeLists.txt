cmake_minimum_required(VERSION 3.19)
project(saxpy LANGUAGES C ISPC)

add_executable(saxpy main.c saxpy.ispc)
set_target_properties(saxpy PROPERTIES ISPC_INSTRUCTION_SETS "sse4-i32x4;avx2-i32x8")

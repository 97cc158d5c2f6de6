cmake_minimum_required(VERSION 3.16)
project(stock C CXX)

set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_STANDARD 17)
configure_file(limits_made.h.in limits_made.h COPYONLY)
add_custom_command(
  OUTPUT capacity.cpp
  COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_SOURCE_DIR}/capacity.cpp.in capacity.cpp
  VERBATIM)
add_library(stock OBJECT src/shelf.cpp "src/café order.cpp" src/checksum.c ${CMAKE_BINARY_DIR}/capacity.cpp)
target_include_directories(stock PRIVATE include ${CMAKE_BINARY_DIR})
target_compile_definitions(stock PRIVATE "GREETING=\"good day\"")
target_precompile_headers(stock PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${CMAKE_SOURCE_DIR}/pch/common.h>")

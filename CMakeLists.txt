cmake_minimum_required(VERSION 3.21)
project(Orrery VERSION 0.1.0 LANGUAGES C CXX)

option(ORRERY_WERROR "Treat warnings as errors" OFF)
set(ORRERY_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

find_package(PkgConfig REQUIRED)
include(cmake/Compiler.cmake)
include(cmake/Targets.cmake)
include(cmake/Shaders.cmake)
enable_testing()

file(GLOB folders CONFIGURE_DEPENDS src/*/CMakeLists.txt bench/CMakeLists.txt)
foreach(list_file IN LISTS folders)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
add_subdirectory(tests)

# Each tests/FOLDER/NAME_test.c is one program, FOLDER_NAME, linked with orrery_FOLDER and with
# the other C files of its folder. A folder's tests.cmake may link more into FOLDER_test_support.

pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# There are many programs to link, which takes the usual linker minutes.
find_program(MOLD mold)
if(MOLD)
    add_link_options(-fuse-ld=mold)
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.c)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(test_support PUBLIC
    TEST_SOURCE_DIR="${PROJECT_SOURCE_DIR}" TEST_BINARY_DIR="${PROJECT_BINARY_DIR}")
if(ORRERY_SANITIZE)
    target_compile_definitions(test_support PUBLIC TEST_SANITIZED)
endif()
target_link_libraries(test_support PUBLIC orrery_base PkgConfig::cmocka)

set(environment
    "LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt:print_suppressions=0"
    "UBSAN_OPTIONS=print_stacktrace=1")

file(GLOB tests CONFIGURE_DEPENDS */*_test.c)
foreach(source IN LISTS tests)
    string(REGEX MATCH "([^/]+)/([^/]+)_test\\.c$" match ${source})
    set(folder ${CMAKE_MATCH_1})
    set(name ${CMAKE_MATCH_1}_${CMAKE_MATCH_2})

    if(NOT TARGET ${folder}_test_support)
        add_library(${folder}_test_support INTERFACE)
        target_link_libraries(${folder}_test_support INTERFACE test_support orrery_${folder})
        include(${folder}/tests.cmake OPTIONAL)
        file(GLOB shared CONFIGURE_DEPENDS ${folder}/*.c)
        list(FILTER shared EXCLUDE REGEX "_test\\.c$")
        if(shared)
            add_library(${folder}_test_shared STATIC ${shared})
            target_link_libraries(${folder}_test_shared PUBLIC ${folder}_test_support)
        endif()
    endif()

    add_executable(${name} ${source})
    target_link_libraries(${name} PRIVATE
        $<TARGET_NAME_IF_EXISTS:${folder}_test_shared> ${folder}_test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${environment}" SKIP_RETURN_CODE 77)
endforeach()

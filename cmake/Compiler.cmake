# Warnings and code generation for every target.

add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wformat=2 -Wundef -Wvla
    -Wswitch-enum -Wwrite-strings -Wno-missing-field-initializers
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
    # Fused multiply-add would make results, and so world hashes, differ between processors.
    -ffp-contract=off -fno-math-errno)

if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    # Labels are cut to fit their buffers on purpose. The cost model makes -O2 vectorise loops
    # of unknown length, as Clang's does.
    add_compile_options(-Wno-format-truncation -fvect-cost-model=cheap)
else()
    # Named integers are enum constants here, which are plain ints in C.
    add_compile_options(-Wno-enum-float-conversion)
endif()

if(ORRERY_WERROR)
    add_compile_options(-Werror)
endif()

if(ORRERY_SANITIZE)
    add_compile_options(-fsanitize=${ORRERY_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${ORRERY_SANITIZE})
endif()

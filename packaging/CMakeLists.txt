# What `cmake --install` installs. The programs find each other, the headers and the samples by
# their places under the prefix, so those are fixed, and the whole tree can be moved.
set(programs orrery orrery-player orrery-shipping-player orrery-importer)
set(here ${CMAKE_CURRENT_SOURCE_DIR})
set(made ${CMAKE_CURRENT_BINARY_DIR})

install(TARGETS ${programs} DESTINATION bin)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/orrery DESTINATION include)

# Of the sample's caches, only the list of its components is of use in another folder.
set(sample share/orrery/samples/courtyard)
install(DIRECTORY ${PROJECT_BINARY_DIR}/${sample}/ DESTINATION ${sample}
        PATTERN .orrery EXCLUDE PATTERN compile_commands.json EXCLUDE)
install(FILES ${PROJECT_BINARY_DIR}/${sample}/.orrery/build/schemas.json
        DESTINATION ${sample}/.orrery/build)

# For other build systems

include(CMakePackageConfigHelpers)
configure_file(orrery.pc.in orrery.pc @ONLY)
write_basic_package_version_file(OrreryConfigVersion.cmake COMPATIBILITY SameMajorVersion
                                 ARCH_INDEPENDENT)
install(FILES ${made}/orrery.pc DESTINATION share/pkgconfig)
install(FILES OrreryConfig.cmake ${made}/OrreryConfigVersion.cmake DESTINATION share/cmake/Orrery)

# For the desktop and the shell

install(FILES orrery.desktop DESTINATION share/applications)
install(FILES orrery.svg DESTINATION share/icons/hicolor/scalable/apps)
install(FILES orrery-mime.xml DESTINATION share/mime/packages RENAME orrery.xml)

set(descriptions orrery.1 orrery.bash _orrery orrery.fish)
add_custom_command(OUTPUT ${descriptions} orrery.1.gz VERBATIM
    COMMAND ${here}/describe-commands $<TARGET_FILE:orrery> ${made}
    COMMAND gzip -9nkf orrery.1
    DEPENDS orrery describe-commands manual_end.roff completion.bash)
install(FILES ${made}/orrery.1.gz DESTINATION share/man/man1)
install(FILES ${made}/orrery.bash DESTINATION share/bash-completion/completions RENAME orrery)
install(FILES ${made}/_orrery DESTINATION share/zsh/vendor-completions)
install(FILES ${made}/orrery.fish DESTINATION share/fish/vendor_completions.d)

# Documents

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/orrery/*.h)
add_custom_command(OUTPUT api.html VERBATIM
    COMMAND awk -f ${here}/reference.awk -v version=${PROJECT_VERSION} -v out=api.html
            -v head=${here}/reference_head.html ${headers}
    DEPENDS reference.awk reference_head.html ${headers})
add_custom_target(reference DEPENDS api.html)
install(FILES ${made}/api.html DESTINATION share/doc/orrery)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION share/doc/orrery)

# Fonts and static libraries end up inside the programs, so their terms go along with ours.
file(READ ${PROJECT_SOURCE_DIR}/LICENSE terms)
foreach(package fonts-inter fonts-jetbrains-mono fonts-materialdesignicons-webfont libcglm-dev
                libimgui-dev libstb-dev)
    if(EXISTS /usr/share/doc/${package}/copyright)
        file(READ /usr/share/doc/${package}/copyright theirs)
        string(APPEND terms "\n\n==== The programs hold parts of ${package} ====\n\n${theirs}")
    endif()
endforeach()
file(CONFIGURE OUTPUT copyright CONTENT "@terms@" @ONLY)
install(FILES ${made}/copyright DESTINATION share/doc/orrery)

add_custom_target(installable ALL DEPENDS ${descriptions})
add_dependencies(installable ${programs} samples reference)

include(Debian.cmake)

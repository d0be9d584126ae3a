foreach(test IN ITEMS link_build link_session)
    cmake_language(EVAL CODE "cmake_language(DEFER CALL add_dependencies ${test} orrery-player)")
endforeach()

orrery_library(gpu USES base PACKAGES vulkan)
if(ORRERY_SANITIZE)
    target_sources(orrery_gpu INTERFACE ${PROJECT_SOURCE_DIR}/cmake/keep_libraries.c)
endif()

orrery_library(asset USES base platform PACKAGES libzstd spng libturbojpeg libwebp stb sndfile)
find_package(meshoptimizer REQUIRED)
find_library(DRACO draco REQUIRED) # Debian 13's draco.pc has relative paths, which CMake refuses.
target_link_libraries(orrery_asset PRIVATE meshoptimizer::meshoptimizer ${DRACO})

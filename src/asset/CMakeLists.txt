orrery_library(asset USES base platform PACKAGES libzstd spng libturbojpeg libwebp stb draco
               sndfile)
find_package(meshoptimizer REQUIRED)
target_link_libraries(orrery_asset PRIVATE meshoptimizer::meshoptimizer)

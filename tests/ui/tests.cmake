target_link_libraries(ui_test_support INTERFACE orrery_asset)

# For the tests of other folders: see driver.h.
add_library(ui_driver INTERFACE)
target_link_libraries(ui_driver INTERFACE ui_test_shared)

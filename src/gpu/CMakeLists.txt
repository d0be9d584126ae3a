orrery_library(gpu USES base PACKAGES vulkan)
